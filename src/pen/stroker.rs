//! Turns strokes into outlines that can be filled, and keeps those of the last frame.

use std::collections::HashMap;
use std::sync::Arc;

use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, PathStroker, StrokeDash};

use super::bounds::{Bounds, LinePart};
use super::ribbon::ribbon;
use super::style::Stroke;
use crate::fingerprint::{mix, pair};
use crate::picture::{Glyph, Outline};
use crate::vector::Vec2;

/// The outlines of one frame are forgotten early if they have more points than this.
const MOST_POINTS: usize = 1 << 21;
/// How finely curves are followed, for each unit of a path that is in pixels.
const DETAIL_IN_PIXELS: f32 = 2.0;
/// The same for a shared outline, which may be drawn at any size.
const DETAIL_OF_OUTLINES: f32 = 200.0;
/// Dashes with a shorter period, in pixels, run together, as their round caps would.
const FINEST_DASH: f64 = 0.25;

/// All that shapes a stroke, in the units of its path.
#[derive(Clone, Copy)]
pub struct StrokeShape {
    pub width: f64,
    /// The lengths of a dash and of a gap.
    pub dash: Option<Vec2>,
    pub dash_offset: f64,
    pub cap: LineCap,
    pub join: LineJoin,
    pub miter_limit: f64,
}

/// By a fingerprint of the path and the stroke. A stroke may have no outline.
type Outlines = HashMap<u64, Option<Arc<Outline>>>;

/// Makes each stroke's outline once, since most do not move from frame to frame.
#[derive(Default)]
pub struct Stroker {
    stroker: PathStroker,
    this_frame: Outlines,
    last_frame: Outlines,
    /// In this frame's outlines.
    points: usize,
}

impl StrokeShape {
    /// A stroke's shape, where one of its units is this long.
    pub fn of(stroke: &Stroke, unit: f64) -> Self {
        let Stroke { weight, dash, dash_offset, cap, join, miter_limit, .. } = *stroke;
        Self {
            width: weight * unit,
            dash: dash.map(|dash| dash * unit),
            dash_offset: dash_offset * unit,
            cap,
            join,
            miter_limit,
        }
    }

    /// How far from its line it may reach, with a margin.
    pub fn reach(&self) -> f64 {
        let widths = if self.join == LineJoin::Miter { self.miter_limit.max(2.0) / 2.0 } else { 1.0 };
        self.width * widths + 2.0
    }

    /// From one dash to the next, if it has dashes.
    pub fn period(&self) -> Option<f64> {
        self.dash.map(|dash| dash.x + dash.y)
    }

    /// The parts of a line whose stroke may reach into `view`.
    pub fn visible_parts(&self, mut points: Vec<Vec2>, is_closed: bool, view: Bounds) -> Vec<LinePart> {
        let bounds = view.grown(self.width * self.miter_limit / 2.0 + 2.0);
        let is_closed = is_closed && points.len() > 2;
        let first_outside = points.iter().position(|point| !bounds.contains(*point));
        if is_closed {
            // Starting outside keeps the first corner's join, should that corner be inside.
            points.rotate_left(first_outside.filter(|_| self.dash.is_none()).unwrap_or(0));
            points.push(points[0]);
        }
        match first_outside {
            None => vec![LinePart { points, start: 0.0, is_closed }],
            Some(_) => bounds.line(&points),
        }
    }

    pub fn fingerprint(&self, of_path: u64) -> u64 {
        let dash = self.dash.unwrap_or_default();
        let lengths = [self.width, dash.x, dash.y, self.dash_offset, self.miter_limit].map(f64::to_bits);
        lengths.into_iter().chain([(self.cap as u64) << 8 | self.join as u64]).fold(of_path, mix)
    }

    fn outline_of_line(mut self, line: &LinePart, stroker: &mut PathStroker) -> Option<Arc<Outline>> {
        self.dash = self.dash.filter(|dash| dash.x + dash.y > FINEST_DASH);
        if self.dash.is_none()
            && !line.is_closed
            && let Some(outline) = ribbon(&line.points, self.width, self.cap)
        {
            return Some(Outline::new(outline));
        }
        let path = path_through(&line.points, line.is_closed)?;
        self.outline(&path, line.start, DETAIL_IN_PIXELS, stroker).map(Outline::new)
    }

    /// `travelled` is how far along its whole line the path starts.
    fn outline(&self, path: &Path, travelled: f64, detail: f32, stroker: &mut PathStroker) -> Option<Path> {
        let mut dashed = None;
        if let Some(dash) = self.dash {
            let lengths = vec![dash.x.min(1e9) as f32, dash.y.min(1e9) as f32];
            let pattern = StrokeDash::new(lengths, ((self.dash_offset + travelled) % (dash.x + dash.y)) as f32)?;
            dashed = path.dash(&pattern, detail / 2.0);
        }
        let stroke = tiny_skia::Stroke {
            width: self.width as f32,
            miter_limit: self.miter_limit as f32,
            line_cap: self.cap,
            line_join: self.join,
            dash: None,
        };
        stroker.stroke(dashed.as_ref().unwrap_or(path), &stroke, detail)
    }
}

impl Stroker {
    /// The outline of a stroke along straight pieces, in pixels.
    pub fn along_line(&mut self, line: &LinePart, shape: StrokeShape) -> Option<Arc<Outline>> {
        let numbers = line.points.iter().flat_map(|point| [point.x, point.y]).chain([line.start]);
        let of_path = numbers.map(f64::to_bits).fold(line.is_closed.into(), mix);
        self.cached(shape.fingerprint(of_path), |stroker| shape.outline_of_line(line, stroker))
    }

    /// The same, for a caller that keeps the outline itself.
    pub fn along_new_line(&mut self, line: &LinePart, shape: StrokeShape) -> Option<Arc<Outline>> {
        shape.outline_of_line(line, &mut self.stroker)
    }

    /// The outline of a stroke along a shared outline, in its units.
    pub fn along_outline(&mut self, outline: &Outline, shape: StrokeShape) -> Option<Arc<Outline>> {
        // Two characters may look alike, and the edge of each must still say which it is.
        let characters = outline.glyph.iter().flat_map(|glyph| glyph.characters.bytes());
        let key = shape.fingerprint(characters.map(u64::from).fold(outline.fingerprint, mix));
        self.cached(key, |stroker| {
            let edge = shape.outline(&outline.path, 0.0, DETAIL_OF_OUTLINES, stroker)?;
            Some(Outline::of_glyph(
                edge,
                outline.glyph.as_deref().map(|glyph| Glyph { in_font: None, ..glyph.clone() }),
            ))
        })
    }

    /// The outline of a stroke along a path that is finer than pixels.
    pub fn along_path(&mut self, path: &Path, shape: StrokeShape) -> Option<Arc<Outline>> {
        let of_verbs = path.verbs().iter().map(|verb| *verb as u64).fold(0, mix);
        let of_path = path.points().iter().map(|point| pair(point.x, point.y)).fold(of_verbs, mix);
        self.cached(shape.fingerprint(of_path), |stroker| shape.outline(path, 0.0, 1.0, stroker).map(Outline::new))
    }

    /// Forgets whatever the frame that has ended did not use.
    pub fn end_frame(&mut self) {
        std::mem::swap(&mut self.this_frame, &mut self.last_frame);
        self.this_frame.clear();
        self.points = 0;
    }

    fn cached(
        &mut self,
        key: u64,
        make: impl FnOnce(&mut PathStroker) -> Option<Arc<Outline>>,
    ) -> Option<Arc<Outline>> {
        if self.points > MOST_POINTS {
            self.end_frame();
        }
        let reuse_or_make = || {
            let outline = self.last_frame.remove(&key).unwrap_or_else(|| make(&mut self.stroker));
            self.points += outline.as_ref().map_or(1, |outline| outline.path.points().len());
            outline
        };
        self.this_frame.entry(key).or_insert_with(reuse_or_make).clone()
    }
}

/// Straight pieces from point to point. Too few points make no path.
pub fn path_through(points: &[Vec2], is_closed: bool) -> Option<Path> {
    let mut path = PathBuilder::with_capacity(points.len() + 1, points.len());
    let (first, rest) = points.split_first()?;
    path.move_to(first.x as f32, first.y as f32);
    rest.iter().for_each(|point| path.line_to(point.x as f32, point.y as f32));
    if is_closed {
        path.close();
    }
    path.finish()
}
