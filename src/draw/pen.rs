//! Turns geometry in a model's units into marks in pixels.

use std::collections::HashMap;
use std::f64::consts::{PI, TAU};
use std::sync::{Arc, LazyLock};

use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, PathStroker, Rect, StrokeDash, Transform};

use super::clip::{Bounds, Piece, length};
use super::pose::Pose;
use super::style::{Stroke, Style};
use super::text::Typesetter;
use crate::bitmap::Bitmap;
use crate::fingerprint::mix;
use crate::limits;
use crate::picture::{Disc, Geometry, Ink, Mark, Outline};
use crate::vector::{Vec2, vec2};

/// p5's.
const MITER_LIMIT: f32 = 10.0;
/// How far, in pixels, the straight pieces of an arc may stray from it.
const FLATNESS: f64 = 0.03;
/// Beyond this radius, a rim is straight across any canvas, and f32 could not place it.
const LARGEST_RADIUS: f64 = 1e6;

static UNIT_SQUARE: LazyLock<Arc<Outline>> = LazyLock::new(|| {
    Outline::new(PathBuilder::from_rect(Rect::from_xywh(0.0, 0.0, 1.0, 1.0).expect("a unit square is a rectangle")))
});

/// By a fingerprint of all that shapes them. A stroke may have no outline.
type Outlines = HashMap<u64, Option<Arc<Outline>>>;

pub struct Pen {
    pub marks: Vec<Mark>,
    pub pose: Pose,
    /// Pixels for each unit.
    pub scale: f64,
    pub typesetter: Typesetter,
    /// The canvas, in pixels.
    view: Bounds,
    /// Shapes that count towards the limit without being marks, such as dashes.
    extra_shapes: f64,
    stroker: PathStroker,
    /// The outlines of this frame's strokes and of the last frame's, since most do not move.
    strokes: Outlines,
    earlier_strokes: Outlines,
}

impl Pen {
    pub fn new([width, height]: [u32; 2], scale: f64) -> Self {
        let view = Bounds::at(Vec2::ZERO, vec2(width.into(), height.into()));
        Self {
            marks: Vec::new(),
            pose: Pose::NONE,
            scale,
            typesetter: Typesetter::default(),
            view,
            extra_shapes: 0.0,
            stroker: PathStroker::new(),
            strokes: Outlines::new(),
            earlier_strokes: Outlines::new(),
        }
    }

    /// Hands over the marks, and is ready for the next frame.
    pub fn finish(&mut self) -> Vec<Mark> {
        std::mem::swap(&mut self.strokes, &mut self.earlier_strokes);
        self.strokes.clear();
        self.extra_shapes = 0.0;
        let room = Vec::with_capacity(self.marks.len() + self.marks.len() / 16);
        std::mem::replace(&mut self.marks, room)
    }

    /// Says whether `count` more shapes are within the limit. If not, the pen stays full.
    pub fn has_room(&mut self, count: f64) -> bool {
        let fits = self.marks.len() as f64 + self.extra_shapes + count <= limits::SHAPES as f64;
        if !fits {
            self.extra_shapes = f64::INFINITY;
        }
        fits
    }

    /// Counts shapes that may leave no mark, and says whether they are within the limit.
    pub fn charge(&mut self, count: f64) -> bool {
        self.extra_shapes += count;
        self.has_room(0.0)
    }

    #[inline]
    fn pixel(&self, point: Vec2) -> Vec2 {
        self.pose.place(point) * self.scale
    }

    /// Whether anything within `reach` of a point could show.
    #[inline]
    fn can_see(&self, point: Vec2, reach: f64) -> bool {
        self.view.grown(reach * self.scale + 1.0).contains(self.pixel(point))
    }

    #[inline]
    fn push(&mut self, geometry: Geometry, ink: Ink) {
        if ink.colour.alpha() > 0 {
            self.marks.push(Mark { geometry, ink });
        }
    }

    /// A disc, or a ring if `hole` is above 0.
    #[inline]
    pub fn disc(&mut self, centre: Vec2, radius: f64, hole: f64, ink: Ink) {
        let mut centre = self.pixel(centre);
        let mut radius = radius * self.scale;
        let mut hole = hole * self.scale;
        if radius <= 0.0 || !self.view.grown(radius + 1.0).contains(centre) {
            return;
        }
        if radius > LARGEST_RADIUS {
            // Draw a smaller one whose rims pass the canvas in the same places.
            let distance = length(centre);
            let direction = if distance > 0.0 { centre / distance } else { vec2(1.0, 0.0) };
            let rim = |radius: f64| LARGEST_RADIUS + (radius - distance).clamp(-LARGEST_RADIUS, LARGEST_RADIUS);
            centre = direction * LARGEST_RADIUS;
            radius = rim(radius);
            hole = if hole > 0.0 { rim(hole) } else { 0.0 };
        }
        self.push(
            Geometry::Disc(Disc { x: centre.x as f32, y: centre.y as f32, radius: radius as f32, hole: hole as f32 }),
            ink,
        );
    }

    #[inline]
    pub fn circle(&mut self, centre: Vec2, radius: f64, style: &Style) {
        if let Some(fill) = style.fill {
            self.disc(centre, radius, 0.0, fill);
        }
        match style.stroke {
            Some(stroke) if radius > 0.0 && stroke.dash.is_some() => {
                self.line(&self.arc(centre, vec2(radius, radius), 0.0, TAU), false, &stroke)
            }
            Some(stroke) if radius > 0.0 => {
                self.disc(centre, radius + stroke.weight / 2.0, (radius - stroke.weight / 2.0).max(0.0), stroke.ink)
            }
            _ => {}
        }
    }

    /// Points along part of an ellipse, close enough to pass for a curve.
    pub fn arc(&self, centre: Vec2, radii: Vec2, from: f64, to: f64) -> Vec<Vec2> {
        let in_a_turn = PI * (radii.x.max(radii.y) * self.scale / (2.0 * FLATNESS)).sqrt();
        let pieces = (in_a_turn * (to - from).abs() / TAU).ceil().clamp(2.0, 2048.0);
        let point = |piece: u32| {
            let direction = Vec2::from_angle(from + (to - from) * f64::from(piece) / pieces);
            centre + vec2(direction.x * radii.x, direction.y * radii.y)
        };
        (0..=pieces as u32).map(point).collect()
    }

    pub fn rect(&mut self, Bounds { low, high }: Bounds, round: f64, style: &Style) {
        let round = round.min((high.x - low.x).min(high.y - low.y) / 2.0).max(0.0);
        let near = low + vec2(round, round);
        let far = high - vec2(round, round);
        let corners = [near, vec2(far.x, near.y), far, vec2(near.x, far.y)];
        if round == 0.0 {
            return self.polygon(&corners, true, style);
        }
        let quarter = |(turns, corner): (u8, Vec2)| {
            self.arc(corner, vec2(round, round), f64::from(turns) * PI / 2.0, f64::from(turns + 1) * PI / 2.0)
        };
        self.polygon(&(2..).zip(corners).flat_map(quarter).collect::<Vec<_>>(), true, style);
    }

    /// A level or upright line, moved and widened onto whole pixels so that it is crisp.
    pub fn rule(&mut self, from: Vec2, to: Vec2, weight: f64, ink: Ink) {
        let thickness = (weight * self.scale).round().max(1.0);
        let half = vec2(thickness, thickness) / 2.0;
        let snap = |point: Vec2| vec2((point.x + 0.5).floor(), (point.y + 0.5).floor());
        let low = snap(self.pixel(from) - half);
        let high = snap(self.pixel(to) + half);
        let at =
            Transform::from_row((high.x - low.x) as f32, 0.0, 0.0, (high.y - low.y) as f32, low.x as f32, low.y as f32);
        self.push(Geometry::Path(UNIT_SQUARE.clone(), at), ink);
    }

    pub fn polygon(&mut self, points: &[Vec2], is_closed: bool, style: &Style) {
        if let Some(fill) = style.fill {
            let corners = self.view.grown(2.0).polygon(points.iter().map(|point| self.pixel(*point)).collect());
            if let Some(path) = path_through(&corners, true) {
                self.push(Geometry::Path(Outline::new(path), Transform::identity()), fill);
            }
        }
        if let Some(stroke) = &style.stroke {
            self.line(points, is_closed, stroke);
        }
    }

    pub fn line(&mut self, points: &[Vec2], is_closed: bool, stroke: &Stroke) {
        let mut points: Vec<_> = points.iter().map(|point| self.pixel(*point)).collect();
        let width = (stroke.weight * self.scale).min(LARGEST_RADIUS);
        let dash = stroke.dash.map(|dash| dash * self.scale);
        let bounds = self.view.grown(width * f64::from(MITER_LIMIT) / 2.0 + 2.0);
        let is_closed = is_closed && points.len() > 2;
        let is_whole = points.iter().all(|point| bounds.contains(*point));
        if is_closed {
            if !is_whole && dash.is_none() {
                // Starting outside keeps the first corner's join, should that corner be inside.
                let outside = points.iter().position(|point| !bounds.contains(*point)).unwrap_or(0);
                points.rotate_left(outside);
            }
            points.push(points[0]);
        }
        let pieces = if is_whole { vec![Piece { points, start: 0.0 }] } else { bounds.line(&points) };
        for piece in pieces {
            if let Some(outline) = self.stroked(&piece, is_closed && is_whole, width, dash, stroke.join) {
                self.push(Geometry::Path(outline, Transform::identity()), stroke.ink);
            }
        }
    }

    fn stroked(
        &mut self,
        piece: &Piece,
        is_closed: bool,
        width: f64,
        dash: Option<Vec2>,
        join: LineJoin,
    ) -> Option<Arc<Outline>> {
        let period = dash.map_or(f64::INFINITY, |dash| dash.x + dash.y);
        if dash.is_some() {
            let length: f64 = piece.points.windows(2).map(|pair| pair[0].dist(pair[1])).sum();
            if !self.charge(length / period) {
                return None;
            }
        }
        let settings = [
            width,
            dash.map_or(0.0, |dash| dash.x),
            period,
            piece.start,
            f64::from(u8::from(is_closed) + 2 * join as u8),
        ];
        let numbers = piece.points.iter().flat_map(|point| [point.x, point.y]).chain(settings);
        let key = numbers.fold(0, |key, number| mix(key, number.to_bits()));
        self.remembered(key, |stroker| {
            let mut path = path_through(&piece.points, is_closed)?;
            // Dashes too fine to tell apart run together, as their round caps would.
            if let Some(dash) = dash.filter(|_| period > 0.25) {
                let pattern = StrokeDash::new(
                    vec![dash.x.min(1e9) as f32, dash.y.min(1e9) as f32],
                    (piece.start % period) as f32,
                )?;
                path = path.dash(&pattern, 1.0).unwrap_or(path);
            }
            let stroke = tiny_skia::Stroke {
                width: width as f32,
                miter_limit: MITER_LIMIT,
                line_cap: LineCap::Round,
                line_join: join,
                dash: None,
            };
            stroker.stroke(&path, &stroke, 2.0)
        })
    }

    /// The outline of a stroke, made only if neither this frame nor the last had one with this key.
    fn remembered(&mut self, key: u64, make: impl FnOnce(&mut PathStroker) -> Option<Path>) -> Option<Arc<Outline>> {
        let reuse_or_make =
            || self.earlier_strokes.remove(&key).unwrap_or_else(|| make(&mut self.stroker).map(Outline::new));
        self.strokes.entry(key).or_insert_with(reuse_or_make).clone()
    }

    /// Places a unit square at `corner`, with this size.
    fn placement(&self, corner: Vec2, size: Vec2) -> Option<Transform> {
        let [across, down, corner] =
            [self.pose.across * (size.x * self.scale), self.pose.down * (size.y * self.scale), self.pixel(corner)];
        let at = Transform::from_row(
            across.x as f32,
            across.y as f32,
            down.x as f32,
            down.y as f32,
            corner.x as f32,
            corner.y as f32,
        );
        Some(at).filter(Transform::is_finite)
    }

    /// A shared outline, such as a letter, with its origin at `origin` and its unit this long.
    #[inline]
    pub fn stamp(&mut self, outline: &Arc<Outline>, origin: Vec2, unit: f64, ink: Ink) {
        if let Some(at) = self.placement(origin, vec2(unit, unit)).filter(|_| self.can_see(origin, 4.0 * unit)) {
            self.push(Geometry::Path(outline.clone(), at), ink);
        }
    }

    /// A line along the edge of what [`Self::stamp`] would draw.
    pub fn stamp_edge(&mut self, outline: &Arc<Outline>, origin: Vec2, unit: f64, stroke: &Stroke) {
        let width = (stroke.weight / unit).min(4.0) as f32;
        let line = tiny_skia::Stroke { width, line_join: LineJoin::Round, ..Default::default() };
        let key = mix(outline.fingerprint, width.to_bits().into());
        if let Some(edge) = self.remembered(key, |stroker| stroker.stroke(&outline.path, &line, 200.0)) {
            self.stamp(&edge, origin, unit, stroke.ink);
        }
    }

    pub fn image(&mut self, bitmap: &Arc<Bitmap>, corner: Vec2, size: Vec2, ink: Ink) {
        if let Some(at) =
            self.placement(corner, size).filter(|_| size.x > 0.0 && size.y > 0.0 && self.can_see(corner, size.mag()))
        {
            self.push(Geometry::Image(bitmap.clone(), at), ink);
        }
    }
}

fn path_through(points: &[Vec2], is_closed: bool) -> Option<Path> {
    let mut path = PathBuilder::with_capacity(points.len() + 1, points.len());
    let (first, rest) = points.split_first()?;
    path.move_to(first.x as f32, first.y as f32);
    rest.iter().for_each(|point| path.line_to(point.x as f32, point.y as f32));
    if is_closed {
        path.close();
    }
    path.finish()
}
