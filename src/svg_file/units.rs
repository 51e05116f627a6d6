//! Reads an SVG's lengths, shares and transforms, and fits a view box into its viewport.

use std::str::FromStr;

use svgtypes::{Align, AspectRatio, Length, LengthUnit, ViewBox};

use super::css::Property;
use super::fault::{SAVE_AGAIN, SvgFault, SvgResult, XmlNode};
use crate::pen::{Affine, Bounds};
use crate::vector::{Vec2, vec2};

const PIXELS_PER_INCH: f64 = 96.0;
/// A browser's default.
const FONT_SIZE: f64 = 16.0;

impl Property<'_> {
    pub fn unreadable(&self) -> SvgFault {
        self.fault(format!("cannot read this `{}` in the SVG", self.name), SAVE_AGAIN)
    }

    pub fn parse<T: FromStr>(&self) -> SvgResult<T> {
        self.value.parse().map_err(|_| self.unreadable())
    }

    /// In pixels. `whole` is what 100% stands for.
    pub fn length(&self, whole: f64) -> SvgResult<f64> {
        Ok(pixels(self.parse()?, whole))
    }

    /// A number or a percentage, from 0 to 1.
    pub fn share(&self) -> SvgResult<f64> {
        Ok(self.length(1.0)?.clamp(0.0, 1.0))
    }
}

pub fn pixels(length: Length, whole: f64) -> f64 {
    length.number
        * match length.unit {
            LengthUnit::None | LengthUnit::Px => 1.0,
            LengthUnit::Em => FONT_SIZE,
            LengthUnit::Ex => FONT_SIZE / 2.0,
            LengthUnit::In => PIXELS_PER_INCH,
            LengthUnit::Cm => PIXELS_PER_INCH / 2.54,
            LengthUnit::Mm => PIXELS_PER_INCH / 25.4,
            LengthUnit::Pt => PIXELS_PER_INCH / 72.0,
            LengthUnit::Pc => PIXELS_PER_INCH / 6.0,
            LengthUnit::Percent => whole / 100.0,
        }
}

/// What 100% stands for in a length that runs neither across nor down.
pub fn diagonal(viewport: Vec2) -> f64 {
    (viewport.mag_squared() / 2.0).sqrt()
}

/// An element's attribute, unless it is absent or `auto`.
pub fn length_of<'a>(element: XmlNode<'a>, name: &'a str, whole: f64) -> SvgResult<Option<f64>> {
    let given = Property::attribute(element, name).filter(|length| !["auto", ""].contains(&length.value));
    given.map(|length| length.length(whole)).transpose()
}

/// Two attributes such as `x` and `y`. Each is 0 by default.
pub fn point_of<'a>(element: XmlNode<'a>, [x, y]: [&'a str; 2], viewport: Vec2) -> SvgResult<Vec2> {
    Ok(vec2(length_of(element, x, viewport.x)?.unwrap_or(0.0), length_of(element, y, viewport.y)?.unwrap_or(0.0)))
}

/// The `opacity` or the like, which is 1 by default.
pub fn opacity(property: Option<Property>) -> SvgResult<f64> {
    property.map_or(Ok(1.0), |property| property.share())
}

pub fn transform(property: Option<Property>) -> SvgResult<Affine> {
    let Some(property) = property.filter(|property| property.value != "none") else { return Ok(Affine::IDENTITY) };
    // CSS spells out the units that an attribute implies.
    let plain = property.value.replace("px", "").replace("deg", "");
    let svgtypes::Transform { a, b, c, d, e, f } = plain.parse().map_err(|_| property.unreadable())?;
    Ok(Affine { origin: vec2(e, f), across: vec2(a, b), down: vec2(c, d) })
}

pub fn translation(by: Vec2) -> Affine {
    Affine { origin: by, ..Affine::IDENTITY }
}

pub fn view_box(element: XmlNode) -> SvgResult<Option<Bounds>> {
    let given = Property::attribute(element, "viewBox").map(|view| view.parse()).transpose()?;
    Ok(given.map(|ViewBox { x, y, w, h }| Bounds::at(vec2(x, y), vec2(w, h))))
}

/// The map from the units of an element's children to those of its viewport, and the size that they see.
pub fn fit(element: XmlNode, viewport: Bounds) -> SvgResult<(Affine, Vec2)> {
    let Some(view) = view_box(element)? else { return Ok((translation(viewport.low), viewport.size())) };
    let ratio = Property::attribute(element, "preserveAspectRatio").map(|ratio| ratio.parse()).transpose()?;
    let AspectRatio { align, slice, .. } = ratio.unwrap_or_default();
    let stretch = vec2(viewport.size().x / view.size().x, viewport.size().y / view.size().y);
    let uniform = if slice { stretch.x.max(stretch.y) } else { stretch.x.min(stretch.y) };
    let scale = if align == Align::None { stretch } else { vec2(uniform, uniform) };
    let [across, down] = match align {
        Align::None | Align::XMinYMin => [0.0, 0.0],
        Align::XMidYMin => [0.5, 0.0],
        Align::XMaxYMin => [1.0, 0.0],
        Align::XMinYMid => [0.0, 0.5],
        Align::XMidYMid => [0.5, 0.5],
        Align::XMaxYMid => [1.0, 0.5],
        Align::XMinYMax => [0.0, 1.0],
        Align::XMidYMax => [0.5, 1.0],
        Align::XMaxYMax => [1.0, 1.0],
    };
    let spare = viewport.size() - vec2(view.size().x * scale.x, view.size().y * scale.y);
    let corner = viewport.low + vec2(spare.x * across, spare.y * down);
    Ok((Affine::upright(corner, scale).after(&translation(-view.low)), view.size()))
}
