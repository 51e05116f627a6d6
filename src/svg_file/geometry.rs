//! Gives the outline of an SVG's path or basic shape, in the element's own units.

use std::f64::consts::FRAC_PI_2;

use svgtypes::PointsParser;
use tiny_skia::Path;

use super::fault::{SAVE_AGAIN, SvgFault, SvgResult, XmlNode};
use super::path_data::curves_of_path;
use super::style::ElementStyle;
use super::units::{diagonal, length_of, point_of};
use crate::pen::{Affine, Bounds, Curves};
use crate::vector::{Vec2, vec2};

pub const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];
/// Past this, an `f32` could not place a point within a pixel.
const FARTHEST: f64 = 1e7;

/// A shape with no size has no curves.
pub fn curves_of(shape: XmlNode, style: &ElementStyle, viewport: Vec2) -> SvgResult<Curves> {
    let point = |names| point_of(shape, names, viewport);
    let ellipse =
        |centre, radii: Vec2| if has_area(radii) { Curves::ellipse(centre, radii) } else { Curves::default() };
    Ok(match shape.tag_name().name() {
        "path" => style.unless_none("d").map(curves_of_path).transpose()?.unwrap_or_default(),
        "rect" => rect(Bounds::at(point(["x", "y"])?, point(["width", "height"])?), radii_of(shape, viewport)?),
        "circle" => {
            let radius = length_of(shape, "r", diagonal(viewport))?.unwrap_or(0.0);
            ellipse(point(["cx", "cy"])?, vec2(radius, radius))
        }
        "ellipse" => ellipse(point(["cx", "cy"])?, radii_of(shape, viewport)?),
        "line" => Curves::polygon(&[point(["x1", "y1"])?, point(["x2", "y2"])?], false),
        name => {
            let points = PointsParser::from(shape.attribute("points").unwrap_or_default());
            Curves::polygon(&points.map(|(x, y)| vec2(x, y)).collect::<Vec<_>>(), name == "polygon")
        }
    })
}

/// The curves under a map. Too few points make no path.
pub fn mapped(curves: &Curves, map: &Affine, shape: XmlNode) -> SvgResult<Option<Path>> {
    if !curves.points().all(|point| map.map_point(point).mag() < FARTHEST) {
        return Err(SvgFault::at(shape, "this shape reaches too far outside the SVG to be drawn", SAVE_AGAIN));
    }
    Ok(curves.to_path(|point| map.map_point(point)))
}

pub fn has_area(size: Vec2) -> bool {
    size.x > 0.0 && size.y > 0.0
}

/// Either of `rx` and `ry` stands for the other.
fn radii_of(shape: XmlNode, viewport: Vec2) -> SvgResult<Vec2> {
    let across = length_of(shape, "rx", viewport.x)?;
    let down = length_of(shape, "ry", viewport.y)?;
    Ok(vec2(across.or(down).unwrap_or(0.0), down.or(across).unwrap_or(0.0)))
}

fn rect(bounds: Bounds, radii: Vec2) -> Curves {
    let size = bounds.size();
    if !has_area(size) {
        return Curves::default();
    }
    if !has_area(radii) {
        return Curves::polygon(&bounds.corners(), true);
    }
    let radii = vec2(radii.x.min(size.x / 2.0), radii.y.min(size.y / 2.0));
    let centres = Bounds { low: bounds.low + radii, high: bounds.high - radii }.corners();
    let mut curves = Curves::default();
    // Dashes are counted from here.
    curves.move_to(vec2(centres[0].x, bounds.low.y));
    for corner in 1..=4 {
        curves.arc(centres[corner % 4], radii, (corner as f64 + 2.0) * FRAC_PI_2, FRAC_PI_2);
    }
    curves.close();
    curves
}
