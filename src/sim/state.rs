//! All that a step of the simulation changes: the store of bodies, and the dice.

use super::evaluator::Cache;
use super::faults;
use super::store::Store;
use super::view::StateView;
use crate::diagnostic::{Result, Span};
use crate::formula::{Body, Dice, Expr, Focus, Slot, Value};
use crate::scene::Model;

/// The state of one panel, to change.
pub struct State<'m> {
    store: Store<'m>,
    dice: Dice,
    cache: Cache,
}

impl<'m> State<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self { store: Store::new(model), dice: Dice::new(model.seed), cache: Cache::new(model) }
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

    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// For drawing and for checks, which must not change what happens next.
    pub fn view(&mut self) -> StateView<'_> {
        StateView::new(&self.store, &mut self.cache, None)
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

    /// Goes back to frame 0 with these dice, and leaves the bodies as they are.
    pub fn rewind(&mut self, dice: Dice) {
        self.dice = dice;
        self.store.set_frame(0);
    }
}
