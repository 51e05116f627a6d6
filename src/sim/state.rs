//! The bodies, the dice and the frame, as formulas read them.

use super::grid::Grids;
use super::members::Members;
use super::tree::Nearest;
use crate::diagnostic::{Result, Span};
use crate::formula::{
    Access, Body, Dice, Env, Expr, Fault, Focus, GroupId, KeyId, MemoId, Noise, Slot, Value, Who, with_stack,
};
use crate::limits;
use crate::scene::{Key, Model, row};
use crate::vector::Vec2;

/// Working out another body's key takes about as long as this many pair tests.
const TESTS_FOR_A_CHAINED_KEY: usize = 8;

pub struct State<'s> {
    pub model: &'s Model,
    frame: u32,
    pub(super) groups: Vec<Members>,
    pub(super) dice: Dice,
    noise: Option<Noise>,
    /// Goes up at each change, which makes everything remembered stale.
    pub(super) version: u64,
    memos: Vec<(u64, Body, Value)>,
    key_depth: usize,
    pub(super) fault: Option<Fault>,
    pair_tests: u64,
    nearest: Vec<Nearest>,
    pub(super) grids: Vec<Grids>,
    /// The bodies that actions have changed, for a collision to look at again.
    pub(super) touched: Vec<Body>,
}

impl<'s> State<'s> {
    pub(super) fn new(model: &'s Model) -> Self {
        let mut groups: Vec<_> = model.groups.iter().map(|group| Members::new(group.stride)).collect();
        groups[Body::WORLD.group].push();
        groups[Body::WORLD.group].reveal();
        Self {
            model,
            frame: 0,
            dice: Dice::new(model.seed),
            noise: None,
            version: 1,
            memos: vec![(0, Body::WORLD, Value::default()); model.memos],
            key_depth: 0,
            fault: None,
            pair_tests: 0,
            nearest: groups.iter().map(|_| Nearest::default()).collect(),
            grids: groups.iter().map(|_| Grids::default()).collect(),
            groups,
            touched: Vec::new(),
        }
    }

    /// A group's living members, oldest first.
    pub fn members(&self, group: GroupId) -> impl DoubleEndedIterator<Item = Body> {
        let members = &self.groups[group];
        (0..members.len()).filter(|index| members.is_alive(*index)).map(move |index| Body { group, index })
    }

    /// A group's members in the order that they are drawn and visited, with any that were removed
    /// in the present step. It does not borrow the state.
    pub fn in_turn(&self, group: GroupId) -> impl ExactSizeIterator<Item = Body> + use<> {
        let count = self.groups[group].len();
        let backwards = self.model.groups[group].runs_backwards();
        (0..count).map(move |turn| Body { group, index: if backwards { count - 1 - turn } else { turn } })
    }

    /// A number that is this body's for life. Younger members have larger ones.
    pub fn id(&self, body: Body) -> u64 {
        self.groups[body.group].id(body.index)
    }

    #[inline]
    pub fn vector(&self, body: Body, slot: Slot) -> Vec2 {
        self.groups[body.group].vector(body.index, slot)
    }

    #[inline]
    pub(super) fn set(&mut self, body: Body, slot: Slot, value: impl Into<Value>) {
        self.groups[body.group].set(body.index, slot, value.into());
        self.version += 1;
    }

    /// Stores what a formula gave, unless it is NaN or would put a body at infinity.
    pub(super) fn assign(&mut self, body: Body, slot: Slot, value: Value, span: &Span) -> Result<()> {
        if !value.is_finite() {
            self.refuse_meaningless(body, slot, value, span)?;
        }
        self.set(body, slot, value);
        Ok(())
    }

    pub(super) fn is_alive(&self, body: Body) -> bool {
        self.groups[body.group].is_alive(body.index)
    }

    pub(super) fn remove(&mut self, body: Body) {
        self.groups[body.group].remove(body.index);
        self.version += 1;
    }

    /// Ends an entry's work: removed bodies go, and newborns appear.
    pub(super) fn settle(&mut self) {
        for members in &mut self.groups {
            members.sweep();
            members.reveal();
        }
        self.touched.clear();
        self.version += 1;
    }

    /// Ends the last frame, whose dying bodies have now been drawn, and starts the next.
    pub(super) fn begin_frame(&mut self) {
        for members in &mut self.groups {
            for index in 0..members.len() {
                if members.get(index, row::LIFE).number() < 0.0 {
                    members.remove(index);
                }
            }
        }
        self.settle();
        self.frame += 1;
        self.pair_tests = 0;
    }

    pub(super) fn rewind(&mut self, dice: Dice) {
        self.dice = dice;
        self.frame = 0;
        self.version += 1;
    }

    fn remember(&mut self, memo: MemoId, body: Body, expr: &Expr) -> Value {
        match self.memos[memo] {
            (version, owner, value) if version == self.version && owner == body => value,
            _ if self.fault.is_some() => Value::default(),
            _ => {
                let value = with_stack(|| expr.eval(self, &Focus::on(body)));
                if self.fault.is_none() {
                    self.memos[memo] = (self.version, body, value);
                }
                value
            }
        }
    }
}

impl Env for State<'_> {
    fn frame(&self) -> u32 {
        self.frame
    }

    #[inline]
    fn stored(&self, body: Body, slot: Slot) -> Value {
        self.groups[body.group].get(body.index, slot)
    }

    fn key(&mut self, body: Body, key: KeyId, access: &Access) -> Value {
        match &self.model.keys[key] {
            Key::Stored(slot) => self.stored(body, *slot),
            Key::Plain(expr) => expr.eval(self, &Focus::on(body)),
            Key::Derived(..) if self.key_depth > limits::FORMULA_DEPTH => {
                self.fail(Fault::TooDeep(access.span.clone()));
                Value::default()
            }
            Key::Derived(expr, memo) => {
                // Keys that read several other bodies' keys can branch without end.
                if self.key_depth > 0 && matches!(access.who, Who::Member(..) | Who::Nearest(..)) {
                    self.spend(TESTS_FOR_A_CHAINED_KEY, &access.span);
                }
                self.key_depth += 1;
                let value = self.remember(*memo, body, expr);
                self.key_depth -= 1;
                value
            }
        }
    }

    fn dice(&mut self) -> &mut Dice {
        &mut self.dice
    }

    fn noise(&mut self) -> &Noise {
        self.noise.get_or_insert_with(|| Noise::new(self.model.seed))
    }

    fn count(&self, group: GroupId) -> usize {
        self.groups[group].living()
    }

    fn member(&mut self, group: GroupId, place: usize, span: &Span) -> Option<Body> {
        let members = &self.groups[group];
        if members.living() == members.len() {
            return (place < members.len()).then_some(Body { group, index: place });
        }
        let (index, steps) = self.groups[group].nth_living(place);
        self.spend(steps / 16, span);
        index.map(|index| Body { group, index })
    }

    fn member_from(&self, group: GroupId, index: usize) -> Option<Body> {
        let members = &self.groups[group];
        (index..members.len()).find(|index| members.is_alive(*index)).map(|index| Body { group, index })
    }

    fn nearest(&mut self, group: GroupId, to: Vec2, except: Body, span: &Span) -> Option<Body> {
        if self.fault.is_some() {
            return None;
        }
        let except = (except.group == group).then_some(except.index);
        let (index, tests) = self.nearest[group].find(&self.groups[group], to, except);
        self.spend(tests, span);
        index.map(|index| Body { group, index })
    }

    fn remembered(&mut self, memo: MemoId, expr: &Expr) -> Value {
        self.remember(memo, Body::WORLD, expr)
    }

    #[inline]
    fn spend(&mut self, tests: usize, span: &Span) -> bool {
        self.pair_tests += tests as u64;
        if self.pair_tests > limits::PAIR_TESTS {
            self.fault = Some(Fault::TooManyPairs(span.clone()));
        }
        self.fault.is_none()
    }

    fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }
}
