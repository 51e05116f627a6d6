//! Evaluates a formula for a frame that is yet to come, if the frame is all that it reads.

use super::dice::Dice;
use super::eval::{Env, Fault, Focus};
use super::expr::{Access, Body, ColumnId, Expr, GroupId, KeyId, MemoId, Slot};
use super::noise::Noise;
use super::value::Value;
use crate::diagnostic::Span;
use crate::vector::Vec2;

/// Nothing if the formula asks for anything but the frame.
pub fn at_frame(expr: &Expr, frame: u32) -> Option<Value> {
    at_moment(expr, frame, &|_| None)
}

/// The same for a formula that may also ask how far an entry of the timeline has got, if `progress` knows.
pub fn at_moment(expr: &Expr, frame: u32, progress: &dyn Fn(usize) -> Option<f64>) -> Option<Value> {
    let clock = &mut BareClock { frame, progress, is_enough: true.into(), dice: Dice::new(0), noise: None };
    let value = expr.eval(clock, &Focus::WORLD);
    clock.is_enough.get().then_some(value)
}

/// A world that has only a frame, and notes whether it was asked for more.
struct BareClock<'a> {
    frame: u32,
    progress: &'a dyn Fn(usize) -> Option<f64>,
    is_enough: std::cell::Cell<bool>,
    dice: Dice,
    noise: Option<Noise>,
}

impl BareClock<'_> {
    fn lacks<T: Default>(&self) -> T {
        self.is_enough.set(false);
        T::default()
    }
}

impl Env for BareClock<'_> {
    fn frame(&self) -> f64 {
        self.frame.into()
    }

    fn timeline(&self, entry: usize) -> f64 {
        (self.progress)(entry).unwrap_or_else(|| self.lacks())
    }

    fn stored(&self, _: Body, _: Slot) -> Value {
        self.lacks()
    }

    fn key(&mut self, _: Body, _: KeyId, _: &Access) -> Value {
        self.lacks()
    }

    fn dice(&mut self) -> &mut Dice {
        self.lacks::<()>();
        &mut self.dice
    }

    fn noise(&mut self) -> &Noise {
        self.lacks::<()>();
        self.noise.get_or_insert_with(|| Noise::new(0))
    }

    fn count(&self, _: GroupId) -> usize {
        self.lacks()
    }

    fn member(&mut self, _: GroupId, _: usize, _: &Span) -> Option<Body> {
        self.lacks()
    }

    fn member_from(&self, _: GroupId, _: usize) -> Option<Body> {
        self.lacks()
    }

    fn nearest(&mut self, _: GroupId, _: Vec2, _: Body, _: &Span) -> Option<Body> {
        self.lacks()
    }

    fn remembered(&mut self, _: MemoId, expr: &Expr) -> Value {
        expr.eval(self, &Focus::WORLD)
    }

    fn in_column(&mut self, _: ColumnId, _: &Expr, _: Body) -> Value {
        self.lacks()
    }

    fn spend(&mut self, _: usize, _: &Span) -> bool {
        self.lacks()
    }

    fn fail(&mut self, _: Fault) {
        self.lacks()
    }
}
