//! Evaluates formulas against the store, within the limits on depth and pair tests, and caches costly values.

use std::sync::Arc;

use super::circle::Circle;
use super::column::Column;
use super::grid::{Grid, Grids};
use super::nearest::NearestFinder;
use super::store::Store;
use crate::diagnostic::Span;
use crate::formula::{
    Access, Body, ColumnId, Dice, Env, Expr, Fault, Focus, GroupId, KeyId, MemoId, Noise, Slot, Value, Who, with_stack,
};
use crate::limits;
use crate::scene::{Key, Model, row};
use crate::vector::Vec2;

/// Working out another body's key takes about as long as this many pair tests.
const TESTS_FOR_A_CHAINED_KEY: usize = 8;

/// What evaluating keeps from one formula to the next. None of it changes any value.
pub struct Cache {
    noise: Option<Noise>,
    memos: Vec<Option<Memo>>,
    columns: Vec<Column>,
    /// Room to work out a column in.
    stack: Vec<Value>,
    /// One of each for each group.
    nearest: Vec<NearestFinder>,
    grids: Vec<Grids>,
    /// How many have been made in this frame.
    pair_tests: u64,
}

/// A value, which holds for one body and one version of the store.
#[derive(Clone, Copy)]
struct Memo {
    version: u64,
    body: Body,
    value: Value,
}

impl Cache {
    pub fn new(model: &Model) -> Self {
        Self {
            noise: None,
            memos: vec![None; model.memos],
            columns: (0..model.columns).map(|_| Column::default()).collect(),
            stack: Vec::new(),
            nearest: model.groups.iter().map(|_| NearestFinder::default()).collect(),
            grids: model.groups.iter().map(|_| Grids::default()).collect(),
            pair_tests: 0,
        }
    }

    pub fn begin_frame(&mut self) {
        self.pair_tests = 0;
    }
}

/// Evaluates formulas against a store that stands still. After a fault it goes on with zeros, so that the dice
/// are rolled alike whether or not a body is there.
pub struct Evaluator<'a> {
    store: &'a Store<'a>,
    cache: &'a mut Cache,
    /// Drawing has none.
    dice: Option<&'a mut Dice>,
    key_depth: usize,
    fault: Option<Box<Fault>>,
}

impl<'a> Evaluator<'a> {
    /// The only way to get an evaluator. What `work` gives is handed on only if there was no fault.
    #[inline(always)]
    pub(super) fn run<T>(
        store: &'a Store<'a>,
        cache: &'a mut Cache,
        dice: Option<&'a mut Dice>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Box<Fault>> {
        let mut evaluator = Self { store, cache, dice, key_depth: 0, fault: None };
        let value = work(&mut evaluator);
        match evaluator.fault {
            None => Ok(value),
            Some(fault) => Err(fault),
        }
    }

    #[inline]
    pub fn store(&self) -> &'a Store<'a> {
        self.store
    }

    #[inline(always)]
    pub fn value(&mut self, expr: &Expr, focus: &Focus) -> Value {
        expr.eval(self, focus)
    }

    #[inline(always)]
    pub fn number(&mut self, expr: &Expr, focus: &Focus) -> f64 {
        self.value(expr, focus).number()
    }

    /// Where a body is, and how far it reaches.
    #[inline]
    pub(super) fn circle(&mut self, body: Body) -> Circle {
        let group = &self.store.model().groups[body.group];
        let mut size = self.number(&group.size, &Focus::on(body));
        if size.is_nan() {
            self.fail(Fault::NotANumber(group.span.clone(), "size".into(), body));
            size = 0.0;
        }
        Circle { centre: self.store.vector(body, row::POS), radius: size / 2.0 }
    }

    /// Whether a fault has been met, so that values are no longer true.
    #[inline]
    pub(super) fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    /// If the fault so far is a body that is not there, forgets it and gives its place.
    #[cold]
    pub(super) fn take_missing(&mut self) -> Option<Span> {
        let Fault::MissingBody(span) = self.fault.as_deref()? else { return None };
        let span = span.clone();
        self.fault = None;
        Some(span)
    }

    /// A grid that finds every member of a group within `reach` of a point.
    pub(super) fn grid(&mut self, group: GroupId, reach: f64) -> Arc<Grid> {
        self.cache.grids[group].reaching(self.store.group(group), reach)
    }

    #[inline(never)]
    fn fill_column(&mut self, column: ColumnId, expr: &Expr, body: Body) -> Value {
        let version = self.store.version();
        let run = self.cache.columns[column].next_run(version, body, self.store.group(body.group).len());
        let mut stack = std::mem::take(&mut self.cache.stack);
        stack.clear();
        if run.len() == 1 {
            stack.push(expr.eval(self, &Focus::on(body)));
        } else {
            expr.push_column(self, body.group, run.clone(), &mut stack);
        }
        let value = stack[body.index - run.start];
        if self.fault.is_none() {
            self.cache.columns[column].hold(version, Body { index: run.start, ..body }, &stack);
        }
        self.cache.stack = stack;
        value
    }

    fn remember(&mut self, id: MemoId, body: Body, expr: &Expr) -> Value {
        let version = self.store.version();
        match self.cache.memos[id] {
            Some(memo) if memo.version == version && memo.body == body => memo.value,
            _ if self.fault.is_some() => Value::default(),
            _ => {
                let value = with_stack(|| expr.eval(self, &Focus::on(body)));
                if self.fault.is_none() {
                    self.cache.memos[id] = Some(Memo { version, body, value });
                }
                value
            }
        }
    }
}

impl Env for Evaluator<'_> {
    fn frame(&self) -> f64 {
        self.store.clock()
    }

    fn timeline(&self, entry: usize) -> f64 {
        self.store.timeline(entry)
    }

    fn instant(&self) -> f64 {
        self.store.clock() - self.store.substep().share_left()
    }

    #[inline(always)]
    fn stored(&self, body: Body, slot: Slot) -> Value {
        self.store.get(body, slot)
    }

    fn key(&mut self, body: Body, key: KeyId, access: &Access) -> Value {
        match &self.store.model().keys[key] {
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
        self.dice.as_mut().expect("the compiler refuses dice in whatever is drawn or checked")
    }

    fn noise(&mut self) -> &Noise {
        self.cache.noise.get_or_insert_with(|| Noise::new(self.store.model().seed))
    }

    fn count(&self, group: GroupId) -> usize {
        self.store.group(group).living()
    }

    fn member(&mut self, group: GroupId, place: usize, span: &Span) -> Option<Body> {
        let members = self.store.group(group);
        if members.living() == members.len() {
            let index = members.places.get(place).filter(|_| members.places.len() == members.len()).unwrap_or(&place);
            return (place < members.len()).then_some(Body { group, index: *index });
        }
        let (index, steps) = members.nth_living(place);
        self.spend(steps / 16, span);
        index.map(|index| Body { group, index })
    }

    fn member_from(&self, group: GroupId, index: usize) -> Option<Body> {
        let members = self.store.group(group);
        (index..members.len()).find(|index| members.is_alive(*index)).map(|index| Body { group, index })
    }

    fn nearest(&mut self, group: GroupId, to: Vec2, except: Body, span: &Span) -> Option<Body> {
        if self.fault.is_some() {
            return None;
        }
        let except = (except.group == group).then_some(except.index);
        let (index, tests) = self.cache.nearest[group].find(self.store.group(group), to, except);
        self.spend(tests, span);
        index.map(|index| Body { group, index })
    }

    fn remembered(&mut self, memo: MemoId, expr: &Expr) -> Value {
        self.remember(memo, Body::WORLD, expr)
    }

    #[inline]
    fn in_column(&mut self, column: ColumnId, expr: &Expr, body: Body) -> Value {
        self.cache.columns[column]
            .get(self.store.version(), body)
            .unwrap_or_else(|| self.fill_column(column, expr, body))
    }

    #[inline]
    fn spend(&mut self, tests: usize, span: &Span) -> bool {
        self.cache.pair_tests += tests as u64;
        if self.cache.pair_tests > limits::PAIR_TESTS {
            self.fault = Some(Box::new(Fault::TooManyPairs(span.clone())));
        }
        self.fault.is_none()
    }

    fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert_with(|| Box::new(fault));
    }
}
