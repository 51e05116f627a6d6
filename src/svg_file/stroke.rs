//! Turns the stroke of an SVG's shape into an outline to fill, with its caps, joins and dashes.

use svgtypes::{LengthListParser, Number};
use tiny_skia::{LineCap, LineJoin, Path, PathStroker, Stroke, StrokeDash};

use super::budget::SvgBudget;
use super::css::Property;
use super::fault::{SvgResult, XmlNode};
use super::geometry::mapped;
use super::style::ElementStyle;
use super::units::{diagonal, pixels};
use crate::pen::{Affine, Curves};
use crate::vector::{Vec2, vec2};

/// About the points that the outline of one dash has.
const POINTS_IN_A_DASH: f64 = 16.0;
/// In the units that it is stroked in.
const WIDEST: f64 = 1e6;

/// One shape's stroke, as it is being made.
pub struct ShapeStroker<'r, 'a> {
    pub shape: XmlNode<'a>,
    pub style: &'r ElementStyle<'a>,
    pub viewport: Vec2,
    /// How many times its size the shape is stroked at, since curves are followed to a fixed part of a unit.
    pub magnification: f64,
}

impl ShapeStroker<'_, '_> {
    /// In the shape's own units, as `curves` are.
    pub fn outline(&self, curves: &Curves, budget: &mut SvgBudget) -> SvgResult<Curves> {
        let magnified = Affine::upright(Vec2::ZERO, vec2(self.magnification, self.magnification));
        let stroke = self.stroke()?;
        let path = mapped(curves, &magnified, self.shape)?.filter(|_| stroke.width > 0.0);
        let path = path.map(|path| self.dashed(path, budget)).transpose()?.flatten();
        let outline = path.and_then(|path| PathStroker::new().stroke(&path, &stroke, 1.0));
        Ok(outline.map(|path| Curves::from_path(&path, |point| point / self.magnification)).unwrap_or_default())
    }

    fn length(&self, name: &str, default: f64) -> SvgResult<f64> {
        let length = self.style.get(name).map_or(Ok(default), |length| length.length(diagonal(self.viewport)))?;
        Ok(length * self.magnification)
    }

    fn stroke(&self) -> SvgResult<Stroke> {
        let line_cap = self.style.get("stroke-linecap").map_or(Ok(LineCap::Butt), |cap| match cap.value {
            "butt" => Ok(LineCap::Butt),
            "round" => Ok(LineCap::Round),
            "square" => Ok(LineCap::Square),
            _ => Err(cap.unreadable()),
        })?;
        let line_join = self.style.get("stroke-linejoin").map_or(Ok(LineJoin::Miter), |join| match join.value {
            "miter" | "arcs" => Ok(LineJoin::Miter),
            "miter-clip" => Ok(LineJoin::MiterClip),
            "round" => Ok(LineJoin::Round),
            "bevel" => Ok(LineJoin::Bevel),
            _ => Err(join.unreadable()),
        })?;
        let Number(miter_limit) = self.style.get("stroke-miterlimit").map_or(Ok(Number(4.0)), |limit| limit.parse())?;
        let width = self.length("stroke-width", 1.0)?.min(WIDEST) as f32;
        Ok(Stroke { width, miter_limit: miter_limit.max(1.0) as f32, line_cap, line_join, dash: None })
    }

    fn dashed(&self, path: Path, budget: &mut SvgBudget) -> SvgResult<Option<Path>> {
        let Some(pattern) = self.style.unless_none("stroke-dasharray") else { return Ok(Some(path)) };
        if let Some(length) = Property::attribute(self.shape, "pathLength") {
            let cure = "delete `pathLength`, and give the dashes in the drawing's own units";
            return Err(length.fault("cannot draw dashes that are scaled by `pathLength` in this SVG", cure));
        }
        let length_of = |length| (pixels(length, diagonal(self.viewport)) * self.magnification) as f32;
        let lengths = LengthListParser::from(pattern.value).map(|length| length.map(length_of));
        let lengths = lengths.collect::<Result<Vec<_>, _>>().map_err(|_| pattern.unreadable())?;
        // Twice over, an odd list is even, and an even one is the same.
        let offset = self.length("stroke-dashoffset", 0.0)? as f32;
        let Some(dash) = StrokeDash::new(lengths.repeat(2), offset) else { return Ok(Some(path)) };
        // A Bézier is no longer than the lines between its points, and closing one at most doubles that.
        let most_length: f32 = path.points().array_windows().map(|[from, to]| 2.0 * from.distance(*to)).sum();
        let dashes = f64::from(most_length / lengths.iter().sum::<f32>()) * lengths.len() as f64 / 2.0;
        budget.add_points((dashes * POINTS_IN_A_DASH) as usize, self.shape)?;
        Ok(path.dash(&dash, 1.0))
    }
}
