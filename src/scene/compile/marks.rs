//! Compiles the marks of a diagram: arcs, braces and dimensions, and the angle that a shape is turned by.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::scope::FormulaScope;
use crate::diagnostic::Checked;
use crate::formula::{Expr, Type, Typed};
use crate::scene::document::Data;
use crate::scene::entry::Entry;
use crate::scene::model::{ArcFormulas, Length, Measure, is_right_angle};

/// The side of a right angle's mark, unless it has a `radius`.
const SQUARE_SIDE: f64 = 12.0;

impl FormulaScope<'_, '_> {
    pub fn arc(&mut self, entry: &Entry, pos: Expr) -> Checked<ArcFormulas> {
        let is_square = entry.flag("square")?;
        let is_implied = |key| is_square && entry.given(key).is_none();
        let radius = if is_implied("radius") {
            Length::Pixels(Expr::constant(SQUARE_SIDE))
        } else {
            self.length(entry, "radius")
        };
        let from = self.typed(entry, "from")?;
        let to = if is_implied("to") {
            Typed::call(|v| (v[0].number() + FRAC_PI_2).into(), vec![from.clone()], Type::Number).expr
        } else {
            self.expr(entry, "to")
        };
        if is_square && let Some((from, to)) = from.expr.as_constant().zip(to.as_constant()) {
            let angle = (to.number() - from.number()).abs();
            if !is_right_angle(angle) {
                let message = format!("`square` marks a right angle, but this one is {:.0}°", angle.to_degrees());
                let hint =
                    "angles are in radians, as in \"radians(90)\"; without `to`, it runs a quarter turn clockwise";
                return Err(entry.span_of("to").error(message).hint(hint).into());
            }
        }
        Ok(ArcFormulas { pos, radius, from: from.expr, to, is_square, label: self.label(entry)? })
    }

    /// A shape's `angle`. A whole number that is more than a turn can only be meant as degrees.
    pub fn turn(&mut self, entry: &Entry) -> Checked<Option<Expr>> {
        let Some(node) = entry.given("angle") else { return Ok(None) };
        if let Data::Number(angle) = node.data
            && angle.abs() > TAU
            && angle.fract() == 0.0
        {
            let error = node.span.error("an angle is in radians, and this is more than a whole turn");
            return Err(error.hint(format!("for degrees, write \"radians({angle})\"")).into());
        }
        Ok(Some(self.expr(entry, "angle")))
    }

    pub fn measure(&mut self, entry: &Entry, from: Expr) -> Checked<Measure> {
        let to = self.expr(entry, "to");
        let offset = self.length(entry, "offset");
        if from.as_constant().zip(to.as_constant()).is_some_and(|(from, to)| from.vector() == to.vector()) {
            let error = entry.span_of("to").error("this ends where it starts, so it has nothing to measure");
            return Err(error.hint("give two points, as in from = [100, 200] and to = [300, 200]").into());
        }
        Ok(Measure { from, to, offset, label: self.label(entry)? })
    }
}
