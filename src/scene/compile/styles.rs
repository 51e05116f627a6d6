//! Compiles the fill and the stroke of a shape, a wall or a link.

use super::scope::FormulaScope;
use crate::colour::Colour;
use crate::diagnostic::Checked;
use crate::formula::Expr;
use crate::scene::entry::Entry;
use crate::scene::fields::ShapeType;
use crate::scene::model::StyleFormulas;

impl FormulaScope<'_, '_> {
    /// The style of an entry that is drawn as a `shape_type` is.
    pub fn style(&mut self, entry: &Entry, shape_type: ShapeType) -> Checked<StyleFormulas> {
        let (fill, gradient) = self.fill(entry, shape_type)?;
        let mut style = StyleFormulas {
            fill,
            gradient,
            soft: self.optional(entry, "soft"),
            stroke: self.optional(entry, "stroke"),
            dash: self.optional(entry, "dash"),
            weight: self.expr(entry, "weight"),
            alpha: self.expr(entry, "alpha"),
            blend: self.expr(entry, "blend"),
            is_computed: false,
        };
        drop_unwanted_none(shape_type, &mut style);
        Ok(style.settled())
    }
}

impl StyleFormulas {
    /// With `is_computed` worked out from its colours.
    #[must_use]
    pub(super) fn settled(self) -> Self {
        Self { is_computed: !self.fill.iter().chain(&self.stroke).all(Expr::is_named), ..self }
    }
}

fn is_none(colour: &Expr) -> bool {
    colour.as_constant().is_some_and(|colour| colour.colour() == Colour::None)
}

/// `"none"` takes away one of a shape's two paints, as `noFill()` and `noStroke()` do. It does not take both.
fn drop_unwanted_none(shape_type: ShapeType, style: &mut StyleFormulas) {
    use ShapeType::*;
    let is_all_line = match shape_type {
        Text | Plot | Bars | Histogram | Code | Image => return,
        Line | Spring | Arrow | Brace | Dimension | Trail | Grid | Field | Axes => true,
        Circle | Rect | Polygon | Curve | Arc => false,
    };
    if style.gradient.is_none() {
        style.fill.take_if(|fill| is_none(fill));
        style.stroke.take_if(|stroke| is_all_line && style.fill.is_some() && is_none(stroke));
    }
}
