//! Compiles the gradients and the `soft` of shapes and bodies.

use std::borrow::Cow;
use std::sync::Arc;

use super::compiler::Compiler;
use super::declared_key::{DeclaredKey, Origin};
use super::scope::FormulaScope;
use crate::colour::Colour;
use crate::diagnostic::{Checked, Result, Span};
use crate::formula::{Expr, GroupId, refuse_share};
use crate::limits;
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::fields::{self, Kind, ShapeType};
use crate::scene::model::{GradientFormulas, StyleFormulas};
use crate::words::AnyWord;

/// The keys that are formulas, besides the colours.
const FORMULA_KEYS: [&str; 4] = ["from", "to", "radius", "alpha"];

/// A gradient's table, whose formulas have not compiled yet.
pub struct WrittenGradient<'d> {
    table: &'d Node,
    colours: &'d [Node],
}

/// One formula of a gradient.
struct GradientPart<'d> {
    /// As a key of the body that has the gradient.
    name: String,
    node: &'d Node,
    kind: Kind,
}

impl<'d> WrittenGradient<'d> {
    /// The gradient that a value is, if it is one.
    pub fn of(table: &'d Node) -> Result<Option<Self>> {
        let Some(listed) = table.get("gradient") else { return Ok(None) };
        let Some(colours) = listed.as_list().filter(|colours| colours.len() >= 2) else {
            let error = listed.span.error("a gradient needs a list of at least two colours");
            return Err(error.hint("write gradient = [\"navy\", \"orange\"]").into());
        };
        if colours.len() > limits::GRADIENT_COLOURS {
            let message = format!("this is past the limit of {} colours in a gradient", limits::GRADIENT_COLOURS);
            return Err(listed.span.error(message).hint("leave some out; the colours between two are blended").into());
        }
        if let (Some(_), Some(radius)) = (table.get("to"), table.get("radius")) {
            let error = radius.span.error("a gradient has a `to` if it is linear, or a `radius` if it is radial");
            return Err(error.hint("keep one of them").into());
        }
        Ok(Some(Self { table, colours }))
    }

    /// The place of the colour that stands for the whole: the first that is not `none`.
    fn main_colour(&self) -> usize {
        self.colours.iter().position(|node| node.as_text().and_then(Colour::parse) != Some(Colour::None)).unwrap_or(0)
    }

    fn colour(&self, number: usize) -> GradientPart<'d> {
        let name = if number == self.main_colour() { "fill".into() } else { format!("fill.{number}") };
        GradientPart { name, node: &self.colours[number], kind: fields::COLOUR }
    }

    fn key(&self, key: &str) -> Option<GradientPart<'d>> {
        Some(GradientPart {
            name: format!("fill.{key}"),
            node: self.table.get(key)?,
            kind: fields::GRADIENT.kind_of(key)?,
        })
    }

    fn places(&self) -> Result<Vec<f32>> {
        let count = self.colours.len();
        let Some(stops) = self.table.get("stops") else {
            return Ok((0..count).map(|number| number as f32 / (count - 1) as f32).collect());
        };
        if stops.one_or_many().len() != count {
            let error = stops.span.error(format!("this gradient has {count} colours, so it needs {count} stops"));
            return Err(error.hint("give each colour its place, from 0 to 1").into());
        }
        let places = stops.one_or_many().iter().map(|stop| Ok(stop.number_within(0.0, 1.0)? as f32));
        let places = places.collect::<Result<Vec<_>>>()?;
        if !places.is_sorted() {
            return Err(stops.span.error("these stops are out of order").hint("list them from the lowest up").into());
        }
        Ok(places)
    }

    fn compile(&self, mut formula: impl FnMut(GradientPart<'d>) -> Checked<Expr>) -> Checked<GradientFormulas> {
        let colours = (0..self.colours.len()).map(|number| formula(self.colour(number)));
        let stops = self.places()?.into_iter().zip(colours.collect::<Checked<Vec<_>>>()?).collect();
        let [from, to, radius, alpha] = FORMULA_KEYS.map(|key| self.key(key).map(&mut formula).transpose());
        let gradient = GradientFormulas { stops, from: from?, to: to?, radius: radius?, alpha: alpha? };
        self.refuse_slips(&gradient)?;
        Ok(gradient)
    }

    fn refuse_slips(&self, gradient: &GradientFormulas) -> Checked<()> {
        let span_of = |key| &self.table.get(key).unwrap_or(self.table).span;
        let constant = |expr: &Option<Expr>| expr.as_ref().and_then(Expr::as_constant);
        if constant(&gradient.to).is_some_and(|to| Some(to) == constant(&gradient.from)) {
            let hint = "move `to` away from `from`, or leave both out to run down the shape";
            return Err(span_of("to").error("this gradient ends where it starts").hint(hint).into());
        }
        if constant(&gradient.radius).is_some_and(|radius| radius.number() <= 0.0) {
            let hint = "give the distance, in pixels, at which it reaches its last colour";
            return Err(span_of("radius").error("a gradient's radius must be above 0").hint(hint).into());
        }
        gradient.alpha.iter().try_for_each(|alpha| Ok(refuse_share(alpha, span_of("alpha"))?))
    }
}

/// Fails for a constant `soft` that is no share.
fn require_softness(soft: &Expr, span: &Span) -> Result<()> {
    if soft.as_constant().is_some_and(|soft| !(0.0..=1.0).contains(&soft.number())) {
        let error = span.error("`soft` is a share of the radius, from 0 to 1");
        return Err(error.hint("write soft = 1 to fade all the way from the centre, or 0.2 for a blurred rim").into());
    }
    Ok(())
}

/// Fails for a circle whose `soft` could do nothing.
pub fn require_something_to_soften(entry: &Entry, style: &StyleFormulas) -> Result<()> {
    if let Some(node) = entry.written("soft").filter(|_| style.fill.is_none()) {
        let error = node.span.error("`soft` fades a circle's fill, and this one has only an outline");
        return Err(error.hint("give it a `fill`").into());
    }
    entry.given("soft").zip(style.soft.as_ref()).map_or(Ok(()), |(node, soft)| require_softness(soft, &node.span))
}

impl FormulaScope<'_, '_> {
    pub fn gradient(&mut self, written: &WrittenGradient) -> Checked<GradientFormulas> {
        written.compile(|part| Ok(self.value(part.node, part.kind)?.expr))
    }

    /// A shape's `fill`. If that is a gradient, the colour is the one that stands for it.
    pub fn fill(
        &mut self,
        entry: &Entry,
        shape_type: ShapeType,
    ) -> Checked<(Option<Expr>, Option<Arc<GradientFormulas>>)> {
        use ShapeType::{Axes, Bars, Field, Grid, Histogram, Image, Plot};
        let Some(written) = entry.given("fill").map(WrittenGradient::of).transpose()?.flatten() else {
            return Ok((self.optional(entry, "fill"), None));
        };
        if matches!(shape_type, Axes | Bars | Field | Grid | Histogram | Image | Plot) {
            let error =
                written.table.span.error(format!("this `{}` takes one colour, not a gradient", shape_type.word()));
            return Err(error.hint("give it a colour, or draw a `rect` with the gradient under it").into());
        }
        let gradient = self.gradient(&written)?;
        Ok((Some(gradient.stops[written.main_colour()].1.clone()), Some(Arc::new(gradient))))
    }
}

impl<'d> Compiler<'d> {
    /// Each formula of a body's gradient is a key like any other, so its dice are rolled at birth. The colour that
    /// stands for the whole is the body's `fill`.
    pub fn declare_gradient(&mut self, group: GroupId, written: &WrittenGradient<'d>) -> Checked<()> {
        let colours = (0..written.colours.len()).map(|number| written.colour(number));
        for GradientPart { name, node, kind } in colours.chain(FORMULA_KEYS.iter().filter_map(|key| written.key(key))) {
            let Kind::Value(value_type) = kind else { unreachable!("each part of a gradient is a formula") };
            let origin = Origin::Written(Cow::Borrowed(node), kind);
            self.add_key(DeclaredKey::new(group, &name, node.span.clone(), origin, Some(value_type), None))?;
        }
        Ok(())
    }

    pub fn body_gradient(&mut self, group: GroupId) -> Checked<Option<Arc<GradientFormulas>>> {
        let written = self.groups[group].entry.given("fill").map(WrittenGradient::of).transpose()?.flatten();
        let compiled = written.map(|written| written.compile(|part| Ok(self.own_key(group, &part.name)?.expr)));
        Ok(compiled.transpose()?.map(Arc::new))
    }

    pub fn body_softness(&mut self, group: GroupId) -> Checked<Option<Expr>> {
        let Some(node) = self.groups[group].entry.given("soft") else { return Ok(None) };
        let soft = self.own_key(group, "soft")?.expr;
        require_softness(&soft, &node.span)?;
        Ok(Some(soft))
    }
}
