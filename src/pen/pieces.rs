//! Draws lines that grow in pieces, of which only those at the ends are stroked afresh.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use tiny_skia::Transform;

use super::affine::Affine;
use super::bounds::{Bounds, LinePart, length_along};
use super::growing_line::{GrowingLine, LinePoint, points_of_section, sections_of};
use super::kept_lines::StrokePiece;
use super::primitives::Pen;
use super::stroker::StrokeShape;
use super::style::Stroke;
use crate::fingerprint::mix;
use crate::picture::{Geometry, Outline};
use crate::vector::{Vec2, vec2};

/// A piece with a longer side, in pixels, is clipped and stroked afresh in each frame.
const LONGEST_KEPT: f64 = 4096.0;
/// A line's origin is rounded to this part of a pixel, so that a pan by whole pixels changes no piece.
const FINEST_SHIFT: f64 = 1.0 / 65_536.0;

/// A growing line as it is drawn in one frame.
struct PlacedLine<'a> {
    line: &'a GrowingLine,
    /// A point after its last, for this frame only.
    tip: Option<LinePoint>,
    stroke: &'a Stroke,
    /// From the line's units to the pen's.
    map: Affine,
    /// From the line's units to pixels, which are counted from `origin`.
    to_pixels: Affine,
    origin: Vec2,
    shape: StrokeShape,
}

impl Pen {
    /// As [`Self::line`] within one coat, for a line that will have more points in the next frame.
    pub fn line_in_pieces(&mut self, points: &[Vec2], stroke: &Stroke) {
        let mut dash_offset = stroke.dash_offset;
        for section in sections_of(&(0..points.len())) {
            let Range { start, end } = points_of_section(section);
            self.line(&points[start..end.min(points.len())], false, &Stroke { dash_offset, ..*stroke });
            dash_offset += points.get(start..=points_of_section(section + 1).start).map_or(0.0, length_along);
        }
    }

    /// Draws a line as one coat, and goes on to its `tip`. `map` takes it to the pen's units, and must keep its shape.
    /// Each drawing of the line in one frame has a `repeat` of its own.
    pub fn growing_line(&mut self, line: &GrowingLine, repeat: u64, tip: Vec2, map: Affine, stroke: &Stroke) {
        let placed = PlacedLine::new(self, line, tip, map, stroke);
        if self.held_lines.is_some() || !self.is_uniform() {
            return self.in_one_coat(|pen| placed.runs(placed.numbers()).for_each(|run| placed.draw_run(pen, run)));
        }
        let key = [line.id, repeat];
        let mut kept = self.kept_lines.take(key, placed.fingerprint());
        let settled = line.settled_sections();
        kept.update(&settled, |sections| placed.pieces(sections));
        let all = sections_of(&placed.numbers());
        self.in_one_coat(|pen| {
            placed.pieces(all.start..settled.start.min(all.end)).for_each(|piece| placed.draw_piece(pen, &piece));
            kept.pieces.iter().for_each(|piece| placed.draw_piece(pen, piece));
            placed.pieces(settled.end..all.end).for_each(|piece| placed.draw_piece(pen, &piece));
        });
        self.kept_lines.keep(key, kept);
    }
}

impl<'a> PlacedLine<'a> {
    fn new(pen: &Pen, line: &'a GrowingLine, tip: Vec2, map: Affine, stroke: &'a Stroke) -> Self {
        let tip = line.points.back().filter(|last| last.pos != tip).map(|_| line.next_point(tip, false));
        let exact = pen.to_pixels().after(&map);
        let [x, y] = [exact.origin.x, exact.origin.y].map(|part| (part / FINEST_SHIFT).round() * FINEST_SHIFT);
        let origin = vec2(x.floor(), y.floor());
        let to_pixels = Affine { origin: vec2(x, y) - origin, ..exact };
        Self { line, tip, stroke, map, to_pixels, origin, shape: StrokeShape::of(stroke, pen.pixels_per_unit()) }
    }

    fn fingerprint(&self) -> u64 {
        let Affine { origin, across, down } = self.to_pixels;
        let numbers = [origin, across, down].into_iter().flat_map(|vector| [vector.x, vector.y]);
        self.shape.fingerprint(numbers.map(f64::to_bits).fold(0, mix))
    }

    /// Those of all its points.
    fn numbers(&self) -> Range<usize> {
        self.line.forgotten..self.line.forgotten + self.line.points.len() + usize::from(self.tip.is_some())
    }

    fn point(&self, number: usize) -> &LinePoint {
        self.line.points.get(number - self.line.forgotten).or(self.tip.as_ref()).expect("it has this point")
    }

    /// The stretches between the jumps, among those of these points that it has.
    fn runs(&self, points: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut start = points.start.max(self.numbers().start);
        let last_end = points.end.min(self.numbers().end);
        let ends = (start + 1..=last_end).filter(move |end| *end == last_end || self.point(*end).has_jumped);
        ends.map(move |end| std::mem::replace(&mut start, end)..end).filter(|run| run.len() > 1)
    }

    fn mapped(&self, points: Range<usize>, map: Affine) -> impl Iterator<Item = Vec2> {
        points.map(move |number| map.map_point(self.point(number).pos))
    }

    /// How far along the line a point is, once it is mapped.
    fn travelled(&self, number: usize, map: Affine) -> f64 {
        self.point(number).travelled * map.across.mag()
    }

    fn pieces(&self, sections: Range<usize>) -> impl Iterator<Item = StrokePiece> {
        sections.flat_map(move |section| self.runs(points_of_section(section)).map(move |run| self.piece(section, run)))
    }

    fn piece(&self, section: usize, points: Range<usize>) -> StrokePiece {
        let Bounds { low, high } =
            Bounds::around(self.mapped(points.clone(), self.to_pixels)).grown(self.shape.reach());
        let length = self.travelled(points.end - 1, self.to_pixels) - self.travelled(points.start, self.to_pixels);
        StrokePiece {
            section,
            points,
            bounds: Bounds { low: vec2(low.x.floor(), low.y.floor()), high },
            dashes: self.shape.period().map_or(0.0, |period| length / period),
            outline: OnceCell::new(),
        }
    }

    #[inline]
    fn draw_piece(&self, pen: &mut Pen, piece: &StrokePiece) {
        let size = piece.bounds.size();
        if !(size.x < LONGEST_KEPT && size.y < LONGEST_KEPT) {
            return self.draw_run(pen, piece.points.clone());
        }
        let corner = self.origin + piece.bounds.low;
        if Bounds::at(corner, size).overlaps(pen.view())
            && pen.count_shapes(piece.dashes)
            && let Some(outline) = piece.outline.get_or_init(|| self.outline_of(pen, piece))
        {
            let at = Transform::from_translate(corner.x as f32, corner.y as f32);
            pen.push(Geometry::Path(outline.clone(), at), self.stroke.ink);
        }
    }

    fn outline_of(&self, pen: &mut Pen, piece: &StrokePiece) -> Option<Arc<Outline>> {
        let points = self.mapped(piece.points.clone(), self.to_pixels).map(|point| point - piece.bounds.low).collect();
        let part = LinePart { points, start: self.travelled(piece.points.start, self.to_pixels), is_closed: false };
        pen.stroker().along_new_line(&part, self.shape)
    }

    /// As any other line.
    fn draw_run(&self, pen: &mut Pen, run: Range<usize>) {
        let stroke = Stroke { dash_offset: self.travelled(run.start, self.map), ..*self.stroke };
        pen.line(&self.mapped(run, self.map).collect::<Vec<_>>(), false, &stroke);
    }
}
