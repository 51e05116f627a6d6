//! The pen itself: places discs, polygons, lines, outlines and images on a canvas, through an affine map.

use std::f64::consts::{PI, TAU};
use std::num::NonZeroU32;
use std::sync::Arc;

use tiny_skia::Transform;

use super::affine::{Affine, Stretch};
use super::bounds::{Bounds, length};
use super::held_lines::HeldLine;
use super::kept_lines::KeptLines;
use super::mark_list::MarkList;
use super::snap::snap_edges;
use super::stroker::{StrokeShape, Stroker, path_through};
use super::style::{Ink, Stroke};
use crate::bitmap::Bitmap;
use crate::picture::{Coat, Disc, Geometry, Mark, Outline, SoftDisc};
use crate::vector::{Vec2, vec2};

/// How far, in pixels, the straight pieces of an arc may stray from it.
const FLATNESS: f64 = 0.03;
/// Beyond this radius, a rim is straight across any canvas, and f32 could not place it.
const LARGEST_RADIUS: f64 = 1e6;
/// A shared outline is taken to reach at least this many of its units from its origin.
const LEAST_REACH: f32 = 4.0;

/// Draws on one canvas, frame after frame. What cannot show leaves no mark.
pub struct Pen {
    /// The canvas, in pixels.
    view: Bounds,
    /// Pixels for each of the canvas's units.
    scale: f64,
    /// From the units that it is given to the canvas's.
    transform: Affine,
    stretch: Stretch,
    marks: MarkList,
    stroker: Stroker,
    pub(super) kept_lines: KeptLines,
    last_coat: Coat,
    /// While a shape is being traced, its lines gather here and make no marks.
    pub(super) held_lines: Option<Vec<HeldLine>>,
    /// Whether its marks are told which text they are part of.
    pub keeps_words: bool,
    /// Whether it keeps the edges of tiles on whole pixels. Under a camera that moves, they would shake.
    pub snaps_tiles: bool,
}

impl Pen {
    pub fn new([width, height]: [u32; 2], scale: f64) -> Self {
        Self {
            view: Bounds::at(Vec2::ZERO, vec2(width.into(), height.into())),
            scale,
            transform: Affine::IDENTITY,
            stretch: Affine::IDENTITY.stretch(),
            marks: MarkList::default(),
            stroker: Stroker::default(),
            kept_lines: KeptLines::default(),
            last_coat: Coat(NonZeroU32::MIN),
            held_lines: None,
            keeps_words: false,
            snaps_tiles: true,
        }
    }

    pub fn transform(&self) -> Affine {
        self.transform
    }

    /// Maps all that is drawn from now on, with the widths of its lines.
    #[inline]
    pub fn set_transform(&mut self, transform: Affine) {
        self.transform = transform;
        self.stretch = transform.stretch();
    }

    /// The most pixels that a unit of length becomes.
    #[inline]
    pub fn pixels_per_unit(&self) -> f64 {
        self.scale * self.stretch.most
    }

    /// Whether a circle stays a circle.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.stretch.is_uniform
    }

    /// What it draws on, in pixels.
    #[inline]
    pub fn view(&self) -> Bounds {
        self.view
    }

    /// Draws on another area from now on, as for a shape whose shadow may fall on the canvas.
    pub fn set_view(&mut self, view: Bounds) {
        self.view = view;
    }

    pub(super) fn stroker(&mut self) -> &mut Stroker {
        &mut self.stroker
    }

    /// The marks made so far in this frame.
    #[inline]
    pub fn marks(&self) -> &[Mark] {
        self.marks.as_slice()
    }

    /// All but the first `count` marks.
    pub(super) fn marks_since(&mut self, count: usize) -> &mut [Mark] {
        self.marks.since(count)
    }

    /// Takes back all but the first `count` marks.
    pub fn undo_to(&mut self, count: usize) {
        self.marks.truncate(count);
    }

    /// Makes marks of an earlier frame again.
    pub fn repeat(&mut self, marks: &[Mark]) {
        self.marks.extend(marks);
    }

    /// Says whether `count` more shapes are within the limit. If not, the pen stays full.
    #[inline]
    pub fn has_room(&mut self, count: f64) -> bool {
        self.marks.has_room(count)
    }

    /// Counts shapes that may leave no mark, and says whether they are within the limit.
    pub fn count_shapes(&mut self, count: f64) -> bool {
        self.marks.count_shapes(count)
    }

    /// Hands over the marks so far, in the middle of a frame.
    pub fn take_marks(&mut self) -> Vec<Mark> {
        self.marks.take()
    }

    /// Hands over the marks, and is ready for the next frame.
    pub fn finish(&mut self) -> Vec<Mark> {
        self.stroker.end_frame();
        self.kept_lines.end_frame();
        self.marks.take()
    }

    /// A disc, or a ring if `hole` is above 0.
    #[inline]
    pub fn disc(&mut self, centre: Vec2, radius: f64, hole: f64, ink: Ink) {
        if !self.stretch.is_uniform {
            return self.stretched_disc(centre, radius, hole, ink);
        }
        let centre = self.pixel(centre);
        let radius = radius * self.pixels_per_unit();
        if radius > 0.0 && self.view.grown(radius + 1.0).contains(centre) {
            self.push(Geometry::Disc(disc_in_range(centre, radius, hole * self.pixels_per_unit())), ink);
        }
    }

    #[cold]
    fn stretched_disc(&mut self, centre: Vec2, radius: f64, hole: f64, ink: Ink) {
        if radius > 0.0 {
            let mut rims = self.arc_points(centre, vec2(radius, radius), 0.0, TAU);
            // A rim that runs the other way round is a hole.
            rims.extend(self.arc_points(centre, vec2(hole, hole), TAU, 0.0));
            self.fill_polygon(&rims, ink);
        }
    }

    /// An ellipse that fades out over this share of its radius. A fade of less than a pixel is drawn as an edge.
    #[inline]
    pub fn soft_disc(&mut self, centre: Vec2, radii: Vec2, softness: f64, ink: Ink) {
        let softness = softness.clamp(0.0, 1.0);
        let fade = softness * radii.x.min(radii.y) * self.pixels_per_unit();
        let longest = radii.x.max(radii.y);
        if fade < 1.0 || longest * self.pixels_per_unit() > LARGEST_RADIUS {
            self.hard_ellipse(centre, radii * (1.0 - softness / 2.0), ink);
        } else if self.can_see(centre, longest)
            && let Some(at) = self.placement(centre, radii).to_transform()
        {
            self.push(Geometry::SoftDisc(SoftDisc { at, softness: softness as f32 }), ink);
        }
    }

    fn hard_ellipse(&mut self, centre: Vec2, radii: Vec2, ink: Ink) {
        if radii.x == radii.y {
            self.disc(centre, radii.x, 0.0, ink);
        } else if radii.x > 0.0 && radii.y > 0.0 {
            self.fill_polygon(&self.arc_points(centre, radii, 0.0, TAU)[1..], ink);
        }
    }

    /// Points along part of an ellipse, close enough to pass for a curve.
    pub fn arc_points(&self, centre: Vec2, radii: Vec2, from: f64, to: f64) -> Vec<Vec2> {
        let in_a_turn = PI * (radii.x.max(radii.y) * self.pixels_per_unit() / (2.0 * FLATNESS)).sqrt();
        let pieces = (in_a_turn * (to - from).abs() / TAU).ceil().clamp(2.0, 2048.0);
        let point = |piece: u32| {
            let direction = Vec2::from_angle(from + (to - from) * f64::from(piece) / pieces);
            centre + vec2(direction.x * radii.x, direction.y * radii.y)
        };
        (0..=pieces as u32).map(point).collect()
    }

    pub fn fill_polygon(&mut self, corners: &[Vec2], ink: Ink) {
        self.fill_pixels(corners.iter().map(|corner| self.pixel(*corner)).collect(), ink);
    }

    /// Fills a polygon that may abut another. An edge that is on whole pixels at a scale of 1 is so at any scale.
    pub fn fill_tile(&mut self, corners: &[Vec2], ink: Ink) {
        let mut corners: Vec<_> = corners.iter().map(|corner| self.pixel(*corner)).collect();
        self.snap_tile(&mut corners);
        self.fill_pixels(corners, ink);
    }

    fn snap_tile(&self, corners: &mut [Vec2]) {
        if self.snaps_tiles {
            snap_edges(corners, self.scale);
        }
    }

    fn fill_pixels(&mut self, corners: Vec<Vec2>, ink: Ink) {
        let corners = self.view.grown(2.0).polygon(corners);
        if let Some(path) = path_through(&corners, true) {
            self.push(Geometry::Path(Outline::new(path), Transform::identity()), ink);
        }
    }

    /// Makes the lines that `draw` makes in one ink as one, so that they are no darker where they meet or cross.
    pub fn in_one_coat(&mut self, draw: impl FnOnce(&mut Self)) {
        let first = self.marks().len();
        draw(self);
        if self.marks().len() > first + 1 {
            self.last_coat = Coat(self.last_coat.0.checked_add(1).unwrap_or(NonZeroU32::MIN));
            self.marks.since(first).iter_mut().for_each(|mark| mark.coat = Some(self.last_coat));
        }
    }

    /// Straight pieces from point to point.
    pub fn line(&mut self, points: &[Vec2], is_closed: bool, stroke: &Stroke) {
        if let Some(held) = &mut self.held_lines {
            return held.push(HeldLine::new(points, is_closed, *stroke, self.transform));
        }
        let unit = self.pixels_per_unit();
        let shape = StrokeShape { width: (stroke.weight * unit).min(LARGEST_RADIUS), ..StrokeShape::of(stroke, unit) };
        if self.stretch.is_uniform {
            let points = points.iter().map(|point| self.pixel(*point)).collect();
            return self.stroke_line(points, is_closed, shape, self.view, Transform::identity(), stroke.ink);
        }
        // The width depends on the direction, so the line is stroked first and mapped afterwards.
        let to_pixels = self.placement(Vec2::ZERO, vec2(1.0, 1.0) / unit);
        if let Some((from_pixels, at)) = to_pixels.inverse().zip(to_pixels.to_transform()) {
            let points = points.iter().map(|point| *point * unit).collect();
            self.stroke_line(points, is_closed, shape, self.view.mapped(&from_pixels), at, stroke.ink);
        }
    }

    fn stroke_line(
        &mut self,
        points: Vec<Vec2>,
        is_closed: bool,
        shape: StrokeShape,
        view: Bounds,
        at: Transform,
        ink: Ink,
    ) {
        self.in_one_coat(|pen| {
            for part in shape.visible_parts(points, is_closed, view) {
                let has_room = shape.period().is_none_or(|period| pen.count_shapes(part.length() / period));
                if has_room && let Some(outline) = pen.stroker.along_line(&part, shape) {
                    pen.push(Geometry::Path(outline, at), ink);
                }
            }
        });
    }

    /// A line that is level or upright on the canvas, moved and widened onto whole pixels so that it is crisp.
    pub fn rule(&mut self, from: Vec2, to: Vec2, weight: f64, ink: Ink) {
        let thickness = (weight * self.pixels_per_unit()).round().max(1.0);
        let half = vec2(thickness, thickness) / 2.0;
        let snap = |point: Vec2| vec2((point.x + 0.5).floor(), (point.y + 0.5).floor());
        let low = snap(self.pixel(from) - half);
        let size = snap(self.pixel(to) + half) - low;
        let at = Transform::from_row(size.x as f32, 0.0, 0.0, size.y as f32, low.x as f32, low.y as f32);
        self.push(Geometry::Path(Outline::unit_square().clone(), at), ink);
    }

    /// As [`Self::rule`] where the line lies on a whole pixel. Between two, it glides from one to the next.
    pub fn gliding_rule(&mut self, from: Vec2, to: Vec2, weight: f64, ink: Ink) {
        let thickness = (weight * self.pixels_per_unit()).round().max(1.0);
        let low = self.pixel(from) - vec2(1.0, 1.0) * (thickness / 2.0).floor();
        let size = self.pixel(to) - self.pixel(from) + vec2(thickness, thickness);
        if let Some(at) = Affine::upright(low, size).to_transform() {
            self.push(Geometry::Path(Outline::unit_square().clone(), at), ink);
        }
    }

    /// Fills a path of lines and Béziers, such as a letter, with its origin at `origin` and its unit this long.
    #[inline]
    pub fn fill_outline(&mut self, outline: &Arc<Outline>, origin: Vec2, unit: f64, ink: Ink) {
        let bounds = outline.path.bounds();
        let sides = [-bounds.left(), -bounds.top(), bounds.right(), bounds.bottom()];
        let reach = f64::from(sides.into_iter().fold(LEAST_REACH, f32::max)) * unit;
        if self.can_see(origin, reach)
            && let Some(at) = self.placement(origin, vec2(unit, unit)).to_transform()
        {
            self.push(Geometry::Path(outline.clone(), at), ink);
        }
    }

    /// Draws a line along what [`Self::fill_outline`] would fill.
    pub fn stroke_outline(&mut self, outline: &Outline, origin: Vec2, unit: f64, stroke: &Stroke) {
        let dash = stroke.dash.map(|dash| dash / unit);
        let shape = StrokeShape { width: stroke.weight / unit, dash, ..StrokeShape::of(stroke, 1.0) };
        // A Bézier is no longer than the lines between its points.
        let most_length = || outline.path.points().windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
        let has_room = shape.period().is_none_or(|period| self.count_shapes(f64::from(most_length()) / period));
        if has_room && let Some(stroked) = self.stroker.along_outline(outline, shape) {
            self.fill_outline(&stroked, origin, unit, stroke.ink);
        }
    }

    pub fn image(&mut self, bitmap: &Arc<Bitmap>, corner: Vec2, size: Vec2, ink: Ink) {
        let shows = size.x > 0.0 && size.y > 0.0 && self.can_see(corner, size.mag());
        let mut corners = Bounds::at(corner, size).corners().map(|corner| self.pixel(corner));
        self.snap_tile(&mut corners);
        let placement = Affine { origin: corners[0], across: corners[1] - corners[0], down: corners[3] - corners[0] };
        if shows && let Some(at) = placement.to_transform() {
            self.push(Geometry::Image(bitmap.clone(), at), ink);
        }
    }

    #[inline]
    pub fn pixel(&self, point: Vec2) -> Vec2 {
        self.transform.map_point(point) * self.scale
    }

    #[inline]
    pub(super) fn pixel_vector(&self, vector: Vec2) -> Vec2 {
        self.transform.map_vector(vector) * self.scale
    }

    /// The map from the units that it is given to pixels.
    #[inline]
    pub fn to_pixels(&self) -> Affine {
        self.placement(Vec2::ZERO, vec2(1.0, 1.0))
    }

    /// The map that takes a unit square to the pixels of a rectangle.
    #[inline]
    pub fn placement(&self, corner: Vec2, size: Vec2) -> Affine {
        Affine {
            origin: self.pixel(corner),
            across: self.transform.across * (size.x * self.scale),
            down: self.transform.down * (size.y * self.scale),
        }
    }

    /// Whether anything within `reach` of a point could show.
    #[inline]
    fn can_see(&self, point: Vec2, reach: f64) -> bool {
        self.view.grown(reach * self.pixels_per_unit() + 1.0).contains(self.pixel(point))
    }

    #[inline]
    pub(super) fn push(&mut self, geometry: Geometry, Ink { paint, blend }: Ink) {
        if !paint.is_invisible() {
            self.marks.push(Mark { geometry, paint, blend, effects: None, coat: None });
        }
    }
}

/// The disc, or if it is too large for f32, a smaller one whose rims pass the canvas in the same places.
#[inline]
fn disc_in_range(mut centre: Vec2, mut radius: f64, mut hole: f64) -> Disc {
    if radius > LARGEST_RADIUS {
        let distance = length(centre);
        let direction = if distance > 0.0 { centre / distance } else { vec2(1.0, 0.0) };
        let rim = |radius: f64| LARGEST_RADIUS + (radius - distance).clamp(-LARGEST_RADIUS, LARGEST_RADIUS);
        centre = direction * LARGEST_RADIUS;
        radius = rim(radius);
        hole = if hole > 0.0 { rim(hole) } else { 0.0 };
    }
    Disc { x: centre.x as f32, y: centre.y as f32, radius: radius as f32, hole: hole as f32 }
}
