//! The shapes between `beginShape()` and `endShape()`: their kinds, contours, Béziers and splines.

use super::canvas::Graphics;
use super::shapes::Drawn;
use super::state::PartStyle;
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

/// How a canvas joins the vertices of curves.
#[derive(Clone, Copy, Default)]
pub struct CurveSettings {
    pub tightness: f64,
    /// Whether a spline's first and last points only steer.
    pub excludes_ends: bool,
    pub is_quadratic: bool,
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
    const VERTEX_BYTES: usize = 2 * size_of::<[PartStyle; 2]>() + size_of::<Contour>();

    pub fn new(kind: ShapeKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// At most.
    pub fn bytes(&self) -> usize {
        (self.count + self.holes.len()) * Self::VERTEX_BYTES
    }

    pub fn end_hole(&mut self, is_closed: bool) {
        if let Some(hole) = self.holes.last_mut().filter(|_| self.is_in_hole) {
            hole.is_closed = is_closed;
        }
        self.is_in_hole = false;
    }

    /// The corners of each separate piece, by their numbers.
    fn pieces(&self) -> Vec<Vec<usize>> {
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

impl Graphics {
    #[inline]
    pub fn vertex(&mut self, pos: Vec2, kind: VertexKind) {
        let shape = &mut self.shape;
        match shape.holes.last_mut().filter(|_| shape.is_in_hole) {
            Some(hole) => hole.vertices.push((pos, kind)),
            None => shape.outer.vertices.push((pos, kind)),
        }
        if shape.kind != ShapeKind::Path && self.surroundings.is_version_1.get() {
            shape.styles.push([self.state.fill.clone(), self.state.stroke.clone()]);
        }
        shape.count += 1;
        self.took(OpenShape::VERTEX_BYTES);
    }

    pub fn begin_hole(&mut self) {
        self.shape.holes.push(Contour::default());
        self.shape.is_in_hole = true;
        self.took(OpenShape::VERTEX_BYTES);
    }

    pub fn end_shape(&mut self, is_closed: bool) -> Drawn {
        let mut shape = std::mem::take(&mut self.shape);
        if shape.kind != ShapeKind::Path {
            return self.draw_pieces(&shape);
        }
        shape.outer.is_closed = is_closed || (!shape.holes.is_empty() && self.surroundings.is_version_1.get());
        let mut path = Curves::default();
        std::iter::once(&shape.outer)
            .chain(&shape.holes)
            .for_each(|contour| contour.trace(self.state.curves, &mut path));
        self.draw_path(&path)
    }

    /// p5 2 paints all the pieces as one path, and p5 1 each by itself.
    fn draw_pieces(&mut self, shape: &OpenShape) -> Drawn {
        let mut all = Curves::default();
        for piece in shape.pieces() {
            let corners: Vec<_> = piece.iter().map(|corner| shape.outer.vertices[*corner].0).collect();
            let outline = Curves::polygon(&corners, corners.len() > 2);
            let draw = |graphics: &mut Self| {
                match corners[..] {
                    [only] => graphics.point(only),
                    _ => graphics.draw_path(&outline)?,
                }
                graphics.settle()
            };
            match shape.styles.get(piece[piece.len() - 1]) {
                Some(styles) => self.with_settings(|state| [state.fill, state.stroke] = styles.clone(), draw)?,
                None if shape.kind == ShapeKind::Points => draw(self)?,
                None => all.append(&outline, |corner| corner),
            }
        }
        self.draw_path(&all)
    }

    /// A whole shape of one kind of vertex. It leaves an open shape as it is.
    pub fn draw_vertices(&mut self, points: &[Vec2], kind: VertexKind) -> Drawn {
        let contour = Contour { vertices: points.iter().map(|point| (*point, kind)).collect(), is_closed: false };
        let mut path = Curves::default();
        contour.trace(self.state.curves, &mut path);
        self.draw_path(&path)
    }
}
