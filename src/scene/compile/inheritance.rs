//! What a shape in a look takes from the style of the body that wears it.

use crate::scene::entry::Entry;
use crate::scene::fields::ShapeType;
use crate::scene::model::StyleFormulas;

/// What a shape in a look takes from the body that wears it.
#[derive(Clone, Copy, PartialEq)]
pub enum Inheritance {
    /// The body's fill and its stroke.
    Area,
    /// The body's stroke, or failing that a fill that the scene gives it.
    Line,
    /// A fill that the scene gives the body, and never its stroke.
    Text,
    /// Neither, in effect: an image has its own colours.
    Image,
}

/// How a shape of this type inherits. Nothing if it cannot be part of a look.
pub const fn inheritance_of(shape_type: ShapeType) -> Option<Inheritance> {
    use ShapeType::*;
    match shape_type {
        Circle | Rect | Polygon => Some(Inheritance::Area),
        Line | Spring | Arrow | Arc | Curve | Brace | Dimension => Some(Inheritance::Line),
        Text => Some(Inheritance::Text),
        Image => Some(Inheritance::Image),
        Trail | Plot | Grid | Field | Axes | Bars | Histogram | Code => None,
    }
}

/// The style of the body that wears a look, as one shape of the look sees it.
pub struct Wearer {
    pub style: StyleFormulas,
    /// Whether the scene gives the body a fill, rather than leaving it to the look.
    pub has_fill: bool,
    pub inheritance: Inheritance,
}

impl Wearer {
    /// Fills in whatever the shape does not write itself.
    pub fn pass_on(self, entry: &Entry, own: &mut StyleFormulas) {
        let Self { style: body, has_fill, inheritance } = self;
        let lacks = |key| entry.written(key).is_none();
        let is_area = inheritance == Inheritance::Area;
        let is_line = inheritance == Inheritance::Line;
        if lacks("fill") && (is_area || (has_fill && !is_line)) {
            own.fill = body.fill.clone();
            own.gradient = body.gradient;
        }
        if lacks("soft") && body.soft.is_some() && entry.subtype::<ShapeType>() == ShapeType::Circle {
            own.soft = body.soft;
        }
        if lacks("stroke") && inheritance != Inheritance::Text && (is_area || lacks("fill")) {
            let body_fill = body.fill.filter(|_| is_line && has_fill);
            let house_stroke = own.stroke.take().filter(|_| is_line);
            own.stroke = body.stroke.or(body_fill).or(house_stroke);
        }
        if lacks("alpha") {
            own.alpha = body.alpha;
        }
        if lacks("blend") {
            own.blend = body.blend;
        }
        let has_weight = body.weight.as_constant().is_none_or(|weight| weight.number() != 1.0);
        if lacks("weight") && has_weight && entry.subtype::<ShapeType>() != ShapeType::Arrow {
            own.weight = body.weight;
        }
    }
}
