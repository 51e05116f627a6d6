//! All that a step of the simulation changes: the store of bodies, and the dice.

use super::activity::Activity;
use super::batch::BodyBatch;
use super::evaluator::Cache;
use super::faults;
use super::store::Store;
use super::view::StateView;
use crate::diagnostic::{Result, Span};
use crate::formula::{Body, Dice, Expr, Focus, GroupId, Slot, Value};
use crate::scene::Model;

/// The state of one panel, to change.
pub struct State<'m> {
    store: Store<'m>,
    dice: Dice,
    /// For each group, the point of its `pos` whose turn is next.
    turns: Vec<usize>,
    cache: Cache,
    pub activity: Activity<'m>,
}

/// What a lap starts from, besides the bodies.
#[derive(Clone)]
pub struct LapStart {
    dice: Dice,
    turns: Vec<usize>,
}

impl<'m> State<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self {
            store: Store::new(model),
            dice: Dice::new(model.seed),
            turns: vec![0; model.groups.len()],
            cache: Cache::new(model),
            activity: Activity::new(model),
        }
    }

    #[inline]
    pub fn model(&self) -> &'m Model {
        self.store.model()
    }

    #[inline]
    pub fn store(&self) -> &Store<'m> {
        &self.store
    }

    #[inline]
    pub fn store_mut(&mut self) -> &mut Store<'m> {
        &mut self.store
    }

    pub fn lap_start(&self) -> LapStart {
        LapStart { dice: self.dice.clone(), turns: self.turns.clone() }
    }

    /// The point at which the first of `count` newborns starts. The next birth goes on from the last of them.
    pub fn take_turns(&mut self, group: GroupId, count: usize) -> usize {
        let first = self.turns[group];
        self.turns[group] = (first + count) % self.model().groups[group].points;
        first
    }

    /// For drawing and for checks, which must not change what happens next.
    pub fn view(&mut self) -> StateView<'_> {
        StateView::new(&self.store, &mut self.cache, None)
    }

    /// For trying what is drawn and checked, and noting how far it got.
    pub fn view_and_activity(&mut self) -> (StateView<'_>, &mut Activity<'m>) {
        (StateView::new(&self.store, &mut self.cache, None), &mut self.activity)
    }

    /// For the formulas of the simulation itself.
    #[inline(always)]
    pub fn with_dice(&mut self) -> StateView<'_> {
        StateView::new(&self.store, &mut self.cache, Some(&mut self.dice))
    }

    /// The value of a formula that must have one, and may roll dice.
    #[inline(always)]
    pub fn value(&mut self, expr: &Expr, focus: &Focus) -> Result<Value> {
        self.with_dice().value(expr, focus)
    }

    /// Fills `numbers` with a key of each member of a batch, oldest first. Keys roll no dice after birth.
    #[inline]
    pub fn read_numbers(&mut self, key: &Expr, batch: &BodyBatch, numbers: &mut Vec<f64>) -> Result<()> {
        numbers.clear();
        if let Some(constant) = key.as_constant() {
            numbers.resize(batch.indices.len(), constant.number());
            return Ok(());
        }
        self.view()
            .require(|evaluator| numbers.extend(batch.bodies().map(|body| evaluator.number(key, &Focus::on(body)))))
    }

    /// What one of a body's keys would be if the clock and the mouse were put back by `lag` frames.
    /// Nothing if it would have no value.
    pub fn value_earlier(&mut self, key: &Expr, body: Body, lag: f64) -> Option<Value> {
        let mouse = &self.model().input.mouse;
        let mouse_now = self.store.get(Body::WORLD, mouse.slot);
        self.store.set_lag(lag);
        let mouse_then = self.view().value(&mouse.pos, &Focus::WORLD).unwrap_or(mouse_now);
        self.store.set(Body::WORLD, mouse.slot, mouse_then);
        let value = self.view().value(key, &Focus::on(body));
        self.store.set(Body::WORLD, mouse.slot, mouse_now);
        self.store.set_lag(0.0);
        value.ok().filter(|value| value.is_finite())
    }

    /// Stores what a formula gave, unless it is NaN or would put a body at infinity.
    pub fn assign(&mut self, body: Body, slot: Slot, value: Value, span: &Span) -> Result<()> {
        if !value.is_finite() {
            faults::refuse_unstorable(&self.store, body, slot, value, span)?;
        }
        self.store.set(body, slot, value);
        Ok(())
    }

    pub fn begin_frame(&mut self) {
        self.store.begin_frame();
        self.cache.begin_frame();
    }

    /// Goes back to frame 0, and leaves the bodies as they are.
    pub fn rewind(&mut self, start: LapStart) {
        self.dice = start.dice;
        self.turns = start.turns;
        self.store.set_frame(0);
    }
}
