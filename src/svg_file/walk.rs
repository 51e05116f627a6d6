//! Goes through an SVG's elements, and gives the parts that each of them draws.

use roxmltree::Document;
use svgtypes::{PaintOrder, PaintOrderKind};
use tiny_skia::Transform;

use super::clip;
use super::css::Property;
use super::drawing::{FilledPath, SvgDrawing, SvgPart, bounds_of};
use super::fault::{SAVE_AGAIN, SvgFault, SvgResult, XmlNode};
use super::geometry::{SHAPES, curves_of, has_area, mapped};
use super::opacity::fade_as_one;
use super::paint::{PaintedShape, SvgPaint, alpha_of, paint_of};
use super::stroke::ShapeStroker;
use super::style::{ElementStyle, SvgDocument, split_url, svg_name};
use super::units::{fit, length_of, opacity, point_of, transform, translation, view_box};
use super::unsupported::{refuse_content, refuse_effects, refuse_line_effects, refuse_motion, undrawable};
use crate::colour::Rgba;
use crate::limits;
use crate::pen::{Affine, Bounds, Curves};
use crate::picture::{FillRule, Geometry, Mark};
use crate::vector::{Vec2, vec2};

/// Strokes are made as finely as if the drawing were this many pixels across.
const FINE_SIZE: f64 = 4096.0;
/// The elements that may draw something where they stand, besides the shapes.
const DRAWN: [&str; 9] = ["g", "a", "switch", "svg", "use", "text", "flowRoot", "image", "foreignObject"];

/// What an element passes on to its children.
#[derive(Clone)]
struct SvgContext<'a> {
    style: ElementStyle<'a>,
    /// From its units to the drawing's.
    at: Affine,
    /// The size that percentages are of.
    viewport: Vec2,
    depth: usize,
}

/// One pass over a file's elements.
struct SvgWalk<'a> {
    document: SvgDocument<'a>,
    size: Vec2,
}

pub fn drawing_of<'a>(document: &'a Document<'a>) -> SvgResult<SvgDrawing> {
    let root = document.root_element();
    if svg_name(root) != Some("svg") {
        let cure = "give an SVG, PNG or JPEG file; a download may have saved the web page around it";
        return Err(SvgFault::at(root, "this is not an SVG, which starts with `<svg`", cure));
    }
    refuse_motion(document)?;
    let size = size_of(root)?;
    let mut walk = SvgWalk { document: SvgDocument::new(document)?, size };
    let outside = SvgContext { style: ElementStyle::default(), at: Affine::IDENTITY, viewport: size, depth: 0 };
    let parts = walk.element(root, &outside, None)?;
    if !parts.iter().any(|part| part.bounds.overlaps(Bounds::at(Vec2::ZERO, size))) {
        let cure = "see that its shapes are shown, have a fill or a stroke, and lie inside its `viewBox`";
        return Err(SvgFault::at(root, "this SVG draws nothing", cure));
    }
    Ok(SvgDrawing { size, parts })
}

fn size_of(root: XmlNode) -> SvgResult<Vec2> {
    // A percentage is of a page that is not there.
    let side = |name| Ok(length_of(root, name, 0.0)?.filter(|side| *side > 0.0));
    let size = match (side("width")?, side("height")?, view_box(root)?.map(Bounds::size)) {
        (Some(width), Some(height), _) => vec2(width, height),
        (Some(width), None, Some(view)) => view * (width / view.x),
        (None, Some(height), Some(view)) => view * (height / view.y),
        (_, _, view) => view.unwrap_or_default(),
    };
    if !has_area(size) || !size.is_finite() {
        let cure = "give it a `viewBox`, such as viewBox=\"0 0 100 100\"";
        return Err(SvgFault::at(root, "this SVG does not say how large it is", cure));
    }
    Ok(size)
}

fn rule_of(style: &ElementStyle, name: &str) -> FillRule {
    if style.is(name, "evenodd") { FillRule::EvenOdd } else { FillRule::NonZero }
}

impl<'a> SvgWalk<'a> {
    /// The context inside an element, unless it is not displayed.
    fn enter(&mut self, element: XmlNode<'a>, outer: &SvgContext<'a>) -> SvgResult<Option<SvgContext<'a>>> {
        if outer.depth == limits::SVG_DEPTH {
            let message =
                format!("elements hold or use each other here past the limit of {} levels", limits::SVG_DEPTH);
            return Err(SvgFault::at(element, message, "ungroup some, and see that none uses itself"));
        }
        self.document.budget.visit(element)?;
        let style = self.document.style_of(element, &outer.style)?;
        let at = outer.at.after(&transform(style.get("transform"))?);
        let is_shown = !style.is("display", "none") && at.inverse().is_some();
        Ok(is_shown.then(|| SvgContext { style, at, viewport: outer.viewport, depth: outer.depth + 1 }))
    }

    /// `user` is the `use` that asks for it, if one does.
    fn element(
        &mut self,
        element: XmlNode<'a>,
        outer: &SvgContext<'a>,
        user: Option<XmlNode<'a>>,
    ) -> SvgResult<Vec<SvgPart>> {
        let is_drawn =
            |name: &&str| SHAPES.contains(name) || DRAWN.contains(name) || (*name == "symbol" && user.is_some());
        let Some(name) = svg_name(element).filter(is_drawn) else { return Ok(Vec::new()) };
        let Some(mut inner) = self.enter(element, outer)? else { return Ok(Vec::new()) };
        let opacity = opacity(inner.style.get("opacity"))?;
        let mut parts = match name {
            _ if opacity == 0.0 => Vec::new(),
            "g" | "a" => self.children(element, &inner)?,
            "switch" => self.choice(element, &inner)?,
            "svg" | "symbol" => self.viewport(element, &inner, user)?,
            "use" => match self.used_by(element, &mut inner)? {
                Some(used) => self.element(used, &inner, Some(element))?,
                None => Vec::new(),
            },
            _ if inner.style.is_hidden() => Vec::new(),
            _ if SHAPES.contains(&name) => self.shape(element, &inner)?,
            _ => refuse_content(element).map(|()| Vec::new())?,
        };
        // A filter can paint where there is no shape.
        if opacity > 0.0 && (!parts.is_empty() || inner.style.unless_none("filter").is_some()) {
            refuse_effects(&inner.style)?;
        }
        fade_as_one(&mut parts, opacity, element, &mut self.document.budget)?;
        self.clipped(parts, element, &inner)
    }

    fn children(&mut self, parent: XmlNode<'a>, inner: &SvgContext<'a>) -> SvgResult<Vec<SvgPart>> {
        let mut parts = Vec::new();
        for child in parent.children() {
            parts.extend(self.element(child, inner, None)?);
        }
        Ok(parts)
    }

    /// Illustrator puts its own data first in a `switch`, for readers that have its extension.
    fn choice(&mut self, switch: XmlNode<'a>, inner: &SvgContext<'a>) -> SvgResult<Vec<SvgPart>> {
        let is_for_us = |child: &XmlNode| {
            let is_drawn = svg_name(*child).is_some_and(|name| SHAPES.contains(&name) || DRAWN.contains(&name));
            is_drawn && !child.has_attribute("requiredExtensions") && !child.has_attribute("systemLanguage")
        };
        switch.children().find(is_for_us).map_or(Ok(Vec::new()), |child| self.element(child, inner, None))
    }

    /// What a `use` refers to. Its `x` and `y` move the context.
    fn used_by(&self, user: XmlNode<'a>, inner: &mut SvgContext<'a>) -> SvgResult<Option<XmlNode<'a>>> {
        inner.at = inner.at.after(&translation(point_of(user, ["x", "y"], inner.viewport)?));
        self.document.linked_by(user)
    }

    /// An `svg` or a `symbol`. Whoever draws the outermost cuts it to its size.
    fn viewport(
        &mut self,
        element: XmlNode<'a>,
        around: &SvgContext<'a>,
        user: Option<XmlNode<'a>>,
    ) -> SvgResult<Vec<SvgPart>> {
        let is_outermost = around.depth == 1;
        let side = |name, whole: f64| {
            let giver = user.filter(|user| user.has_attribute(name)).unwrap_or(element);
            Ok(length_of(giver, name, whole)?.unwrap_or(whole))
        };
        let area = if is_outermost {
            Bounds::at(Vec2::ZERO, self.size)
        } else {
            let size = vec2(side("width", around.viewport.x)?, side("height", around.viewport.y)?);
            Bounds::at(point_of(element, ["x", "y"], around.viewport)?, size)
        };
        if !has_area(area.size()) {
            return Ok(Vec::new());
        }
        let (fitted, viewport) = fit(element, area)?;
        let parts = self.children(element, &SvgContext { at: around.at.after(&fitted), viewport, ..around.clone() })?;
        if is_outermost || around.style.is("overflow", "visible") || around.style.is("overflow", "auto") {
            return Ok(parts);
        }
        let edge = mapped(&Curves::polygon(&area.corners(), true), &around.at, element)?;
        clip::cut(parts, edge.into_iter().map(|path| FilledPath { path, rule: FillRule::NonZero }).collect(), element)
    }

    fn shape(&mut self, shape: XmlNode<'a>, inner: &SvgContext<'a>) -> SvgResult<Vec<SvgPart>> {
        let SvgContext { style, at, viewport, .. } = inner;
        let curves = curves_of(shape, style, *viewport)?;
        let Some(own_path) = curves.to_path(|point| point) else { return Ok(Vec::new()) };
        refuse_line_effects(shape, style)?;
        let painted = PaintedShape { bounds: bounds_of(&own_path), at: *at, viewport: *viewport };
        let black = Property { name: "fill", value: "black", is_important: false, home: shape };
        let fill = style
            .get("fill")
            .or(Some(black))
            .filter(|_| has_area(painted.bounds.size()) && !shape.has_tag_name("line"));
        let order: PaintOrder = style.get("paint-order").map(|order| order.parse()).transpose()?.unwrap_or_default();
        let mut parts = Vec::new();
        for kind in order.order {
            let (property, opacity_name) = match kind {
                PaintOrderKind::Fill => (fill, "fill-opacity"),
                PaintOrderKind::Stroke => (style.get("stroke"), "stroke-opacity"),
                PaintOrderKind::Markers => continue,
            };
            let alpha = alpha_of(opacity(style.get(opacity_name))?);
            let Some(property) = property.filter(|property| property.value != "none" && alpha > 0) else { continue };
            let Some(paint) = paint_of(&mut self.document, property, style, &painted)? else { continue };
            let outline = if kind == PaintOrderKind::Fill {
                self.outline(&curves, rule_of(style, "fill-rule"), shape, at)?
            } else {
                let magnification = at.stretch().most * FINE_SIZE / self.size.x.max(self.size.y);
                let stroker = ShapeStroker { shape, style, viewport: *viewport, magnification };
                let stroked = stroker.outline(&curves, &mut self.document.budget)?;
                self.outline(&stroked, FillRule::NonZero, shape, at)?
            };
            parts.extend(outline.map(|outline| part_of(outline, paint, alpha)));
        }
        parts.retain(|part| !part.mark.paint.is_invisible());
        Ok(parts)
    }

    fn outline(
        &mut self,
        curves: &Curves,
        rule: FillRule,
        shape: XmlNode,
        at: &Affine,
    ) -> SvgResult<Option<FilledPath>> {
        self.document.budget.add_points(curves.points().count(), shape)?;
        Ok(mapped(curves, at, shape)?.map(|path| FilledPath { path, rule }))
    }

    /// Cuts an element's parts to its `clip-path`, if it has one.
    fn clipped(
        &mut self,
        mut parts: Vec<SvgPart>,
        element: XmlNode<'a>,
        inner: &SvgContext<'a>,
    ) -> SvgResult<Vec<SvgPart>> {
        let Some(property) = inner.style.unless_none("clip-path").filter(|_| !parts.is_empty()) else {
            return Ok(parts);
        };
        let by_shape = || property.fault(undrawable("a clip path in CSS's own shapes"), "use a `clipPath` element");
        let clip_path = self.document.find(split_url(property.value).ok_or_else(by_shape)?.0, property.home)?;
        if svg_name(clip_path) != Some("clipPath") || inner.depth == limits::SVG_DEPTH {
            return Err(property.fault("this must refer to a `clipPath` that does not refer back to it", SAVE_AGAIN));
        }
        if let Some(units) =
            Property::attribute(clip_path, "clipPathUnits").filter(|units| units.value != "userSpaceOnUse")
        {
            return Err(units.fault(undrawable("a clip path in the units of a bounding box"), "use `userSpaceOnUse`"));
        }
        let around = SvgContext { style: self.document.style_in_place(clip_path)?, depth: inner.depth + 1, ..*inner };
        parts = self.clipped(parts, element, &around)?;
        let inside = SvgContext { at: around.at.after(&transform(around.style.get("transform"))?), ..around };
        let mut shapes = Vec::new();
        for child in clip_path.children() {
            shapes.extend(self.clip_shape(child, &inside)?);
        }
        clip::cut(parts, shapes, element)
    }

    fn clip_shape(&mut self, element: XmlNode<'a>, outer: &SvgContext<'a>) -> SvgResult<Option<FilledPath>> {
        let Some(name) = svg_name(element) else { return Ok(None) };
        let Some(mut inner) = self.enter(element, outer)? else { return Ok(None) };
        if let Some(clip) = inner.style.unless_none("clip-path") {
            return Err(clip.fault(undrawable("a clipped shape inside a clip path"), "intersect the two shapes"));
        }
        match name {
            "use" => {
                // As in a browser, it must name a shape directly.
                let used = self.used_by(element, &mut inner)?.filter(|used| !used.has_tag_name("use"));
                used.map_or(Ok(None), |used| self.clip_shape(used, &inner))
            }
            _ if inner.style.is_hidden() => Ok(None),
            _ if SHAPES.contains(&name) => {
                let curves = curves_of(element, &inner.style, inner.viewport)?;
                self.outline(&curves, rule_of(&inner.style, "clip-rule"), element, &inner.at)
            }
            _ => refuse_content(element).map(|()| None),
        }
    }
}

fn part_of(area: FilledPath, paint: SvgPaint, alpha: u8) -> SvgPart {
    let bounds = bounds_of(&area.path);
    let outline = area.into_outline();
    let has_current_colour = matches!(paint, SvgPaint::Current);
    let (colour, gradient) = match paint {
        SvgPaint::Colour(colour) => (colour, None),
        SvgPaint::Current => (Rgba::BLACK, None),
        SvgPaint::Gradient(gradient) => (Rgba::BLACK, Some(gradient)),
    };
    let mark = Mark::solid(Geometry::Path(outline, Transform::identity()), colour.faded(alpha)).shaded(gradient);
    SvgPart { mark, has_current_colour, bounds }
}
