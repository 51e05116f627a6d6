//! Reads the `fill` or the `stroke` of an SVG's shape: a colour, `currentColor` or a gradient.

use std::sync::Arc;

use super::css::Property;
use super::fault::{SAVE_AGAIN, SvgFault, SvgResult, XmlNode};
use super::style::{ElementStyle, SvgDocument, split_url, svg_name};
use super::units::{diagonal, opacity, transform};
use super::unsupported::undrawable;
use crate::colour::{Colour, Rgba};
use crate::limits;
use crate::pen::{Affine, Bounds};
use crate::picture::{Gradient, GradientCourse};
use crate::vector::{Vec2, vec2};

/// What a shape's fill or stroke is painted with.
pub enum SvgPaint {
    Colour(Rgba),
    /// Whatever colour the drawing is given when it is drawn.
    Current,
    Gradient(Arc<Gradient>),
}

/// What a gradient needs to know about the shape that it paints.
pub struct PaintedShape {
    /// In its own units, and without its stroke.
    pub bounds: Bounds,
    /// From its own units to the drawing's.
    pub at: Affine,
    pub viewport: Vec2,
}

/// A gradient element, and then each that it takes its missing parts from.
struct GradientChain<'a>(Vec<XmlNode<'a>>);

pub fn alpha_of(opacity: f64) -> u8 {
    (opacity * 255.0).round() as u8
}

/// Nothing stands for the colour that the drawing is given.
fn colour_of(property: Property, style: &ElementStyle) -> SvgResult<Option<Rgba>> {
    let is_current = |property: &Property| property.value.eq_ignore_ascii_case("currentColor");
    let property = if is_current(&property) { style.get("color") } else { Some(property) };
    let Some(property) = property.filter(|property| !is_current(property)) else { return Ok(None) };
    // A colour for print may follow the one for screens.
    let text = property.value.split("icc-color").next().unwrap_or_default();
    Ok(Some(Colour::parse(text).ok_or_else(|| property.unreadable())?.to_bytes(255.0)))
}

/// Nothing if it paints nothing.
pub fn paint_of<'a>(
    document: &mut SvgDocument<'a>,
    mut property: Property<'a>,
    style: &ElementStyle,
    shape: &PaintedShape,
) -> SvgResult<Option<SvgPaint>> {
    if let Some((link, fallback)) = split_url(property.value) {
        match document.find(link, property.home) {
            Ok(server) => return gradient_of(document, server, property, shape),
            Err(fault) if fallback.is_empty() => return Err(fault),
            Err(_) => property.value = fallback,
        }
    }
    Ok(Some(colour_of(property, style)?.map_or(SvgPaint::Current, SvgPaint::Colour)))
}

fn gradient_of<'a>(
    document: &mut SvgDocument<'a>,
    server: XmlNode<'a>,
    user: Property,
    shape: &PaintedShape,
) -> SvgResult<Option<SvgPaint>> {
    let name = svg_name(server).unwrap_or_default();
    if !["linearGradient", "radialGradient"].contains(&name) {
        let cure = "fill the shape with a colour or a linear or radial gradient, or export the drawing as a PNG";
        return Err(user.fault(undrawable(&format!("a `{}`", server.tag_name().name())), cure));
    }
    let chain = GradientChain::from(server, document)?;
    let stops = chain.stops(document)?;
    let Some(&(_, last)) = stops.last() else { return Ok(None) };
    if let Some(spread) = chain.get("spreadMethod").filter(|spread| spread.value != "pad" && stops.len() > 1) {
        let cure = "set the gradient's repeat to none, and give it more stops";
        return Err(spread.fault(undrawable("a gradient that repeats"), cure));
    }
    let is_in_user_space = chain.get("gradientUnits").is_some_and(|units| units.value == "userSpaceOnUse");
    let (units, whole) = match is_in_user_space {
        true => (Affine::IDENTITY, shape.viewport),
        false => (Affine::upright(shape.bounds.low, shape.bounds.size()), vec2(1.0, 1.0)),
    };
    let at = shape.at.after(&units).after(&transform(chain.get("gradientTransform"))?);
    // As in a browser, a gradient across the bounds of a level line paints nothing.
    let Some(at) = at.inverse().and(at.to_transform()) else { return Ok(None) };
    let course = if name == "linearGradient" { chain.line(whole)? } else { chain.circles(whole)? };
    let gradient = Gradient { course, at, stops };
    let is_flat = gradient.is_void() || gradient.stops.len() == 1;
    Ok(Some(if is_flat { SvgPaint::Colour(last) } else { SvgPaint::Gradient(Arc::new(gradient)) }))
}

impl<'a> GradientChain<'a> {
    fn from(first: XmlNode<'a>, document: &mut SvgDocument<'a>) -> SvgResult<Self> {
        let mut chain = vec![first];
        while let Some(next) = document.linked_by(chain[chain.len() - 1])? {
            if chain.len() > limits::SVG_DEPTH {
                return Err(SvgFault::at(first, "this gradient refers to others without end", SAVE_AGAIN));
            }
            chain.push(next);
        }
        chain.iter().try_for_each(|gradient| document.budget.look_at(*gradient))?;
        Ok(Self(chain))
    }

    fn get(&self, name: &'a str) -> Option<Property<'a>> {
        self.0.iter().find_map(|gradient| Property::attribute(*gradient, name))
    }

    fn length(&self, name: &'a str, whole: f64, default: f64) -> SvgResult<f64> {
        self.get(name).map_or(Ok(default), |length| length.length(whole))
    }

    fn point(&self, [x, y]: [&'a str; 2], whole: Vec2, default: Vec2) -> SvgResult<Vec2> {
        Ok(vec2(self.length(x, whole.x, default.x)?, self.length(y, whole.y, default.y)?))
    }

    fn line(&self, whole: Vec2) -> SvgResult<GradientCourse> {
        let from = self.point(["x1", "y1"], whole, Vec2::ZERO)?;
        Ok(GradientCourse::Linear { from, to: self.point(["x2", "y2"], whole, vec2(whole.x, 0.0))? })
    }

    fn circles(&self, whole: Vec2) -> SvgResult<GradientCourse> {
        let centre = self.point(["cx", "cy"], whole, whole / 2.0)?;
        let focus = self.point(["fx", "fy"], whole, centre)?;
        let across = diagonal(whole);
        let radii = [self.length("fr", across, 0.0)?, self.length("r", across, across / 2.0)?];
        Ok(GradientCourse::Radial { centres: [focus, centre], radii: radii.map(|radius| radius.max(0.0)) })
    }

    fn stops(&self, document: &mut SvgDocument<'a>) -> SvgResult<Vec<(f32, Rgba)>> {
        let stops_of = |gradient: XmlNode<'a>| gradient.children().filter(|child| svg_name(*child) == Some("stop"));
        let Some(&owner) = self.0.iter().find(|gradient| stops_of(**gradient).next().is_some()) else {
            return Ok(Vec::new());
        };
        let inherited = document.style_in_place(owner)?;
        let mut stops = Vec::new();
        let mut place = 0.0_f64;
        for stop in stops_of(owner) {
            document.budget.look_at(stop)?;
            document.budget.add_points(1, stop)?;
            let style = document.style_of(stop, &inherited)?;
            place = place.max(Property::attribute(stop, "offset").map_or(Ok(0.0), |offset| offset.share())?);
            let colour = style.get("stop-color").map_or(Ok(Rgba::BLACK), |given| {
                let current = || given.fault(undrawable("`currentColor` in a gradient"), "give the stop a colour");
                colour_of(given, &style)?.ok_or_else(current)
            })?;
            stops.push((place as f32, colour.faded(alpha_of(opacity(style.get("stop-opacity"))?))));
        }
        Ok(stops)
    }
}
