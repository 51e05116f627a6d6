//! Refuses by name what an SVG may use and a mark cannot show.

use roxmltree::Document;

use super::fault::{SvgFault, SvgResult, XmlNode};
use super::style::{ElementStyle, svg_name};

const ANIMATION_CURE: &str = "draw the poses side by side, and pick from them with `cells` and `cell`";
const FILTER_CURE: &str = "remove the blur or the shadow, or export the drawing as a PNG";
const MASK_CURE: &str = "use a clip path in its place, or export the drawing as a PNG";

/// Each with the value that turns it off, what it is called, and the cure.
const PROPERTIES: [(&str, &str, &str, &str); 8] = [
    ("filter", "none", "a filter", FILTER_CURE),
    ("backdrop-filter", "none", "a filter", FILTER_CURE),
    ("mask", "none", "a mask", MASK_CURE),
    ("mask-image", "none", "a mask", MASK_CURE),
    ("animation", "none", "an animation", ANIMATION_CURE),
    ("animation-name", "none", "an animation", ANIMATION_CURE),
    ("mix-blend-mode", "normal", "a blend mode", "set the blend mode to normal, or export the drawing as a PNG"),
    ("color-interpolation", "sRGB", "linear RGB", "delete `color-interpolation`"),
];

pub fn undrawable(what: &str) -> String {
    format!("cannot draw {what} in this SVG")
}

/// An animation or a script may act on any element, wherever it stands.
pub fn refuse_motion(document: &Document) -> SvgResult<()> {
    document.descendants().try_for_each(|node| match svg_name(node) {
        Some("animate" | "animateColor" | "animateMotion" | "animateTransform" | "set") => {
            Err(SvgFault::at(node, undrawable("an animation"), ANIMATION_CURE))
        }
        Some("script") if node.has_children() || node.attributes().any(|attribute| attribute.name() == "href") => {
            Err(SvgFault::at(node, "cannot run a script in this SVG", "delete the `script` element"))
        }
        _ => Ok(()),
    })
}

/// For an element that is neither a shape nor a group. Editors leave empty texts behind, which show nothing.
pub fn refuse_content(element: XmlNode) -> SvgResult<()> {
    let has_words = || element.descendants().any(|node| node.is_text() && !node.text().unwrap_or("").trim().is_empty());
    let (what, cure) = match element.tag_name().name() {
        "text" | "flowRoot" if has_words() => (
            "text",
            "turn it into paths: Object to Path in Inkscape, Create Outlines in Illustrator, Outline Text in Figma",
        ),
        "image" => ("an `image`", "trace it into paths, or export the whole drawing as a PNG"),
        "foreignObject" => ("a `foreignObject`", "delete it, or export the drawing as a PNG"),
        _ => return Ok(()),
    };
    Err(SvgFault::at(element, undrawable(what), cure))
}

/// For an element that has drawn something.
pub fn refuse_effects(style: &ElementStyle) -> SvgResult<()> {
    for (name, off, what, cure) in PROPERTIES {
        if let Some(property) = style.get(name).filter(|property| ![off, "auto"].contains(&property.value)) {
            return Err(property.fault(undrawable(what), cure));
        }
    }
    let is_at_zero = |origin: &str| origin.split_whitespace().all(|part| ["0", "0px"].contains(&part));
    match style.get("transform-origin").filter(|origin| !is_at_zero(origin.value)) {
        Some(origin) if style.unless_none("transform").is_some() => {
            Err(origin.fault(undrawable("a `transform-origin`"), "write the origin into the transform: rotate(30 x y)"))
        }
        _ => Ok(()),
    }
}

/// For a shape that is shown.
pub fn refuse_line_effects(shape: XmlNode, style: &ElementStyle) -> SvgResult<()> {
    const CURE: &str =
        "turn the stroke into a path: Stroke to Path in Inkscape, Outline Stroke in Illustrator or Figma";
    let takes_markers = ["path", "line", "polyline", "polygon"].contains(&shape.tag_name().name());
    let marker = ["marker", "marker-start", "marker-mid", "marker-end"].iter().find_map(|name| style.unless_none(name));
    if let Some(marker) = marker.filter(|_| takes_markers) {
        return Err(marker.fault(undrawable("a marker"), CURE));
    }
    match style.unless_none("vector-effect").filter(|_| style.unless_none("stroke").is_some()) {
        Some(effect) => Err(effect.fault(undrawable("a stroke that does not scale"), CURE)),
        None => Ok(()),
    }
}
