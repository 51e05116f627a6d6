//! A view of the simulation that can evaluate formulas, and cannot change a body.

use super::evaluator::{Cache, Evaluator};
use super::faults;
use super::store::Store;
use crate::diagnostic::{Result, Span};
use crate::formula::{Dice, Expr, Fault, Focus, Value};

/// The bodies of one panel, to read. It rolls dice only if the simulation made it for its own formulas.
pub struct StateView<'a> {
    store: &'a Store<'a>,
    cache: &'a mut Cache,
    /// Only the simulation's own views have any.
    dice: Option<&'a mut Dice>,
}

impl<'a> StateView<'a> {
    #[inline(always)]
    pub(super) fn new(store: &'a Store<'a>, cache: &'a mut Cache, dice: Option<&'a mut Dice>) -> Self {
        Self { store, cache, dice }
    }

    #[inline]
    pub fn store(&self) -> &'a Store<'a> {
        self.store
    }

    /// Evaluates formulas that must all have a value.
    #[inline(always)]
    pub fn require<T>(&mut self, work: impl FnOnce(&mut Evaluator) -> T) -> Result<T> {
        let store = self.store;
        Evaluator::run(store, self.cache, self.dice.as_deref_mut(), work)
            .map_err(|fault| faults::explain(store, &fault))
    }

    /// Evaluates formulas, or gives the place where they read a body which is not there.
    #[inline(always)]
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Evaluator) -> T) -> Result<Result<T, Span>> {
        match Evaluator::run(self.store, self.cache, self.dice.as_deref_mut(), work) {
            Ok(value) => Ok(Ok(value)),
            Err(fault) => match *fault {
                Fault::MissingBody(body) => Ok(Err(body)),
                fault => Err(faults::explain(self.store, &fault)),
            },
        }
    }

    /// Evaluates the formulas of something that is skipped if they read a body which is not there.
    #[inline(always)]
    pub fn unless_missing<T>(&mut self, work: impl FnOnce(&mut Evaluator) -> T) -> Result<Option<T>> {
        self.attempt(work).map(Result::ok)
    }

    /// The value of one formula that must have one.
    #[inline(always)]
    pub fn value(&mut self, expr: &Expr, focus: &Focus) -> Result<Value> {
        match expr.as_constant() {
            Some(value) => Ok(value),
            None => self.require(|evaluator| evaluator.value(expr, focus)),
        }
    }
}
