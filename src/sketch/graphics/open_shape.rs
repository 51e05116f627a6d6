//! A shape between `beginShape()` and `endShape()`: its kind, contours, Béziers and splines.

use super::state::{CurveSettings, PartStyle};
use crate::pen::Curves;
use crate::vector::Vec2;

/// What `beginShape` takes.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ShapeKind {
    #[default]
    Path,
    Points,
    Lines,
    Triangles,
    TriangleFan,
    TriangleStrip,
    Quads,
    QuadStrip,
}

/// The call that gave a vertex.
#[derive(Clone, Copy, PartialEq)]
pub enum VertexKind {
    Corner,
    /// One of the two points of a quadratic Bézier, or of the three of a cubic one.
    Quadratic,
    Cubic,
    Spline,
    /// p5 1's `curveVertex`, whose first and last points only steer.
    Curve,
}

/// One outline of a shape.
#[derive(Default)]
struct Contour {
    vertices: Vec<(Vec2, VertexKind)>,
    is_closed: bool,
}

/// A shape that is being given its vertices.
#[derive(Default)]
pub struct OpenShape {
    kind: ShapeKind,
    outer: Contour,
    holes: Vec<Contour>,
    is_in_hole: bool,
    /// In p5 1, each piece of a shape that has a kind takes the fill and the stroke of its last vertex.
    styles: Vec<[PartStyle; 2]>,
    count: usize,
}

impl OpenShape {
    pub const VERTEX_BYTES: usize = 2 * size_of::<[PartStyle; 2]>() + size_of::<Contour>();

    pub fn new(kind: ShapeKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// At most.
    pub fn bytes(&self) -> usize {
        (self.count + self.holes.len()) * Self::VERTEX_BYTES
    }

    /// `styles` gives the fill and the stroke of the moment, if each piece is to have its own.
    #[inline]
    pub fn add(&mut self, pos: Vec2, kind: VertexKind, styles: impl FnOnce() -> Option<[PartStyle; 2]>) {
        match self.holes.last_mut().filter(|_| self.is_in_hole) {
            Some(hole) => hole.vertices.push((pos, kind)),
            None => self.outer.vertices.push((pos, kind)),
        }
        if self.kind != ShapeKind::Path {
            self.styles.extend(styles());
        }
        self.count += 1;
    }

    pub fn begin_hole(&mut self) {
        self.holes.push(Contour::default());
        self.is_in_hole = true;
    }

    pub fn has_holes(&self) -> bool {
        !self.holes.is_empty()
    }

    pub fn is_one_path(&self) -> bool {
        self.kind == ShapeKind::Path
    }

    /// Its outline and its holes.
    pub fn into_path(mut self, is_closed: bool, settings: CurveSettings) -> Curves {
        self.outer.is_closed = is_closed;
        let mut path = Curves::default();
        std::iter::once(&self.outer).chain(&self.holes).for_each(|contour| contour.trace(settings, &mut path));
        path
    }

    /// The corners of each separate piece, with its own fill and stroke if it has any.
    pub fn pieces(&self) -> impl Iterator<Item = (Vec<Vec2>, Option<&[PartStyle; 2]>)> {
        self.numbers_of_pieces().into_iter().map(|numbers| {
            let corners = numbers.iter().map(|number| self.outer.vertices[*number].0).collect();
            (corners, self.styles.get(numbers[numbers.len() - 1]))
        })
    }

    pub fn end_hole(&mut self, is_closed: bool) {
        if let Some(hole) = self.holes.last_mut().filter(|_| self.is_in_hole) {
            hole.is_closed = is_closed;
        }
        self.is_in_hole = false;
    }

    fn numbers_of_pieces(&self) -> Vec<Vec<usize>> {
        let count = self.outer.vertices.len();
        let (step, corners): (usize, &[usize]) = match self.kind {
            ShapeKind::Path | ShapeKind::Points => (1, &[0]),
            ShapeKind::Lines => (2, &[0, 1]),
            ShapeKind::Triangles => (3, &[0, 1, 2]),
            ShapeKind::TriangleStrip => (1, &[0, 1, 2]),
            ShapeKind::Quads => (4, &[0, 1, 2, 3]),
            ShapeKind::QuadStrip => (2, &[0, 1, 3, 2]),
            ShapeKind::TriangleFan => return (2..count).map(|last| vec![0, last - 1, last]).collect(),
        };
        let starts = (0..(count + 1).saturating_sub(corners.len())).step_by(step);
        starts.map(|start| corners.iter().map(|corner| start + corner).collect()).collect()
    }
}

impl Contour {
    fn trace(&self, settings: CurveSettings, path: &mut Curves) {
        let Some((&(start, _), rest)) = self.vertices.split_first() else { return };
        let mut own = Curves::default();
        own.move_to(start);
        let runs = || rest.chunk_by(|a, b| a.1 == b.1);
        let is_loop = self.is_closed && runs().count() == 1;
        for run in runs() {
            let points = run.iter().map(|vertex| vertex.0);
            let from_here = own.end().into_iter().chain(points.clone());
            match run[0].1 {
                VertexKind::Corner => points.for_each(|point| own.line_to(point)),
                VertexKind::Quadratic => run.chunks_exact(2).for_each(|two| own.quad_to(two[0].0, two[1].0)),
                VertexKind::Cubic => run.as_chunks().0.iter().for_each(|three| own.cubic_to(three.map(|it| it.0))),
                VertexKind::Spline => spline(&mut own, &steered(from_here.collect(), is_loop, settings), settings),
                VertexKind::Curve => {
                    let ending = self.is_closed.then_some([start; 2]).into_iter().flatten();
                    spline(&mut own, &from_here.chain(ending).collect::<Vec<_>>(), settings);
                }
            }
        }
        if self.is_closed {
            own.close();
        }
        if path.step_count() == 0 {
            *path = own;
        } else {
            path.append(&own, |point| point);
        }
    }
}

/// The points of a spline, with one at either end that only steers it.
fn steered(points: Vec<Vec2>, is_loop: bool, settings: CurveSettings) -> Vec<Vec2> {
    match points[..] {
        [first, second, ..] if is_loop => [&points[points.len() - 1..], &points, &[first, second]].concat(),
        [first, .., last] if !settings.excludes_ends => [&[first], &points[..], &[last]].concat(),
        _ => points,
    }
}

/// A Catmull-Rom curve through all the points but the first and the last.
fn spline(path: &mut Curves, points: &[Vec2], settings: CurveSettings) {
    let pull = (1.0 - settings.tightness) / 6.0;
    if points.len() > 3 && path.end() != Some(points[1]) {
        path.move_to(points[1]);
    }
    for [before, from, to, after] in points.array_windows().copied() {
        path.cubic_to([from + (to - before) * pull, to + (from - after) * pull, to]);
    }
}
