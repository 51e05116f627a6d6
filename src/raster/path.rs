//! Fills paths by exact area.
//!
//! Each edge adds the change in coverage that it causes to the cells that it crosses, and a running
//! sum along each row gives the coverage. Unlike tiny-skia's filler, this gives the same pixels
//! wherever the path is cut, has 256 levels for small text, and accepts any coordinates.
//!
//! Such a sum would count twice where a path lies over itself, so there `winding` first picks the edges that matter.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use tiny_skia::{Path, Point, Transform};
use tiny_skia_path::PathVerb;

use super::blend::Brush;
use super::surface::{LANES, Surface, WHOLE, level};
use super::tiles::BAND_HEIGHT;
use super::winding::{RowEdge, Winding};
use crate::picture::{Outline, StencilSpan};

/// How far, in pixels, a curve's straight pieces may stray from it.
const FLATNESS: f32 = 0.05;
const MOST_PIECES: f32 = 512.0;

#[inline]
pub fn place(point: Point, at: &Transform) -> Point {
    Point { x: point.x * at.sx + point.y * at.kx + at.tx, y: point.x * at.ky + point.y * at.sy + at.ty }
}

/// Calls `edge` with the straight pieces of a path, or at least those between `top` and `bottom`.
#[inline]
fn trace(path: &Path, at: &Transform, top: f32, bottom: f32, mut edge: impl FnMut(Point, Point)) {
    let mut start = Point::zero();
    let mut last = Point::zero();
    // `Path::segments` is not inlined, and would take a tenth of the time.
    let mut points = path.points().iter();
    let mut next = || place(*points.next().expect("each verb has its points"), at);
    for verb in path.verbs() {
        let from = last;
        let [first, second, to] = match verb {
            PathVerb::Move => {
                edge(from, start);
                start = next();
                last = start;
                continue;
            }
            PathVerb::Close => continue,
            PathVerb::Line => {
                last = next();
                edge(from, last);
                continue;
            }
            PathVerb::Quad => {
                let [control, to] = [next(), next()];
                [between(from, control, 2.0 / 3.0), between(to, control, 2.0 / 3.0), to]
            }
            PathVerb::Cubic => [next(), next(), next()],
        };
        last = to;
        let heights = [from.y, first.y, second.y, to.y];
        if heights.iter().all(|y| *y <= top) || heights.iter().all(|y| *y >= bottom) {
            continue;
        }
        let bend = |a: Point, b: Point, c: Point| (a.x - 2.0 * b.x + c.x).abs() + (a.y - 2.0 * b.y + c.y).abs();
        let bend = bend(from, first, second).max(bend(first, second, to));
        let pieces = (bend * (0.75 / FLATNESS)).sqrt().min(MOST_PIECES) as u32 + 1;
        let mut previous = from;
        for piece in 1..pieces {
            let t = piece as f32 / pieces as f32;
            let middle = between(first, second, t);
            let point =
                between(between(between(from, first, t), middle, t), between(middle, between(second, to, t), t), t);
            edge(std::mem::replace(&mut previous, point), point);
        }
        edge(previous, to);
    }
    edge(last, start);
}

#[inline]
fn between(a: Point, b: Point, t: f32) -> Point {
    Point { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t }
}

/// The part of an edge that lies between two heights.
struct Edge {
    high: Point,
    /// The change in x for each pixel down.
    slant: f32,
    from_y: f32,
    to_y: f32,
}

impl Edge {
    #[inline]
    fn within(a: Point, b: Point, top: f32, bottom: f32) -> Option<Self> {
        let [high, low] = if a.y < b.y { [a, b] } else { [b, a] };
        let from_y = if high.y > top { high.y } else { top };
        let to_y = if low.y < bottom { low.y } else { bottom };
        (from_y < to_y).then(|| Self { high, slant: (low.x - high.x) / (low.y - high.y), from_y, to_y })
    }

    #[inline]
    fn x_at(&self, y: f32) -> f32 {
        self.high.x + (y - self.high.y) * self.slant
    }

    /// Calls `visit` with each row that it passes, and its part there.
    #[inline(always)]
    fn by_rows(&self, direction: i32, mut visit: impl FnMut(usize, RowEdge)) {
        let mut y = self.from_y;
        let mut x = self.x_at(y);
        let mut row = y as i32;
        while y < self.to_y {
            let next_y = if ((row + 1) as f32) < self.to_y { (row + 1) as f32 } else { self.to_y };
            let next_x = self.x_at(next_y);
            visit(row as usize, RowEdge { ys: [y, next_y], xs: [x, next_x], direction });
            y = next_y;
            x = next_x;
            row += 1;
        }
    }
}

/// Calls `visit` with each of these rows that a path passes, and each part of an edge there.
#[inline]
fn trace_rows(path: &Path, at: &Transform, rows: &Range<usize>, mut visit: impl FnMut(usize, RowEdge)) {
    let top = rows.start as f32;
    let bottom = rows.end as f32;
    trace(path, at, top, bottom, |a, b| {
        if let Some(edge) = Edge::within(a, b, top, bottom) {
            edge.by_rows(if a.y < b.y { 1 } else { -1 }, &mut visit);
        } else if a.y == b.y && a.x != b.x && a.y > top && a.y < bottom && a.y.fract() != 0.0 {
            visit(a.y as usize, RowEdge { ys: [a.y; 2], xs: [a.x, b.x], direction: 0 });
        }
    });
}

/// Traces paths into coverage, with the buffers that one which crosses itself needs.
#[derive(Default)]
pub struct PathTracer {
    coverage: Coverage,
    row_edges: [Vec<RowEdge>; BAND_HEIGHT],
    winding: Winding,
}

impl PathTracer {
    /// Paints a placed outline. `columns` and `rows` are in the pane's own pixels.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        surface: &mut Surface,
        (outline, at): (&Outline, &Transform),
        brush: Brush<S>,
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        self.trace(outline, at, &rows, surface.pane_width);
        self.coverage.fill(simd, surface, brush, columns, rows);
    }

    /// Adds the spans that a placed outline covers in a band's worth of rows, and left of the column `width`.
    pub fn add_spans(
        &mut self,
        outline: &Outline,
        at: &Transform,
        rows: &Range<usize>,
        width: usize,
        spans: &mut Vec<StencilSpan>,
    ) {
        self.trace(outline, at, rows, width);
        self.coverage.take_spans(rows.clone(), spans);
    }

    /// Adds the edges of an outline.
    fn trace(&mut self, outline: &Outline, at: &Transform, rows: &Range<usize>, pane_width: usize) {
        let Self { coverage, row_edges, winding } = self;
        coverage.start(pane_width);
        if !outline.may_cross_itself() {
            return trace_rows(&outline.path, at, rows, |row, edge| coverage.add(row - rows.start, edge));
        }
        trace_rows(&outline.path, at, rows, |row, edge| row_edges[row - rows.start].push(edge));
        for (row, edges) in rows.clone().zip(row_edges) {
            winding.resolve(edges, row as f32, outline.rule, |edge| coverage.add(row - rows.start, edge));
            edges.clear();
        }
    }
}

/// The left and right of what a path covers between two heights, ready to be rounded down.
pub fn reach(path: &Path, at: &Transform, top: f32, bottom: f32) -> [f32; 2] {
    let mut left = f32::MAX;
    let mut right = 0.0_f32;
    trace(path, at, top, bottom, |a, b| {
        for x in Edge::within(a, b, top, bottom).iter().flat_map(|edge| [edge.x_at(edge.from_y), edge.x_at(edge.to_y)])
        {
            left = left.min(x - 1.0);
            right = right.max(x + 2.0);
        }
    });
    [left, right]
}

/// The changes in coverage along each row of a band. It is all zero between paths.
#[derive(Default)]
struct Coverage {
    cells: Vec<i32>,
    stride: usize,
    width: f32,
    /// For each row, the first cell that has been changed and the one after the last.
    changed: [[usize; 2]; BAND_HEIGHT],
}

impl Coverage {
    fn start(&mut self, pane_width: usize) {
        self.stride = pane_width + 2 * LANES;
        self.width = pane_width as f32;
        self.cells.resize(self.cells.len().max(self.stride * BAND_HEIGHT), 0);
        self.changed.fill([usize::MAX, 0]);
    }

    /// Adds the part of an edge within one row, which changes the coverage to its right by its height.
    #[inline(always)]
    fn add(&mut self, row: usize, edge: RowEdge) {
        let rise = (level(edge.ys[1]) - level(edge.ys[0])) * edge.direction;
        if rise == 0 {
            return;
        }
        let [left, right] = if edge.xs[0] < edge.xs[1] { edge.xs } else { [edge.xs[1], edge.xs[0]] };
        let width = self.width;
        let cells = &mut self.cells[row * self.stride..][..self.stride];
        let cell_of = |x: f32| if x < width { x as u32 } else { width as u32 } as usize;
        let first = cell_of(left);
        let mut last = cell_of(right);
        let mut risen = 0;
        if right - left < 0.01 || (first == last && left >= 0.0) {
            last = first;
            risen = ((first as i32 as f32 + 1.0 - 0.5 * (left + right)).clamp(0.0, 1.0) * rise as f32) as i32;
            cells[first] += risen;
        } else {
            // The area right of the edge, up to `u` pixels on from where the edge starts or ends.
            let swept = |u: f32| if u < 1.0 { 0.5 * u.max(0.0) * u } else { u - 0.5 };
            let per_pixel = 1.0 / (right - left);
            for (cell, change) in (first as i32..).zip(&mut cells[first..=last.max(first)]) {
                let end = (cell + 1) as f32;
                let covered =
                    (((swept(end - left) - swept(end - right)) * per_pixel).clamp(0.0, 1.0) * rise as f32) as i32;
                *change += covered - std::mem::replace(&mut risen, covered);
            }
            last = last.max(first);
        }
        cells[last + 1] += rise - risen;
        let [from, to] = &mut self.changed[row];
        *from = first.min(*from);
        *to = (last + 2).max(*to);
    }

    /// Adds what has been traced to `spans`, and forgets it.
    fn take_spans(&mut self, rows: Range<usize>, spans: &mut Vec<StencilSpan>) {
        for (y, (cells, [mut x, to])) in rows.zip(self.cells.chunks_exact_mut(self.stride).zip(self.changed)) {
            let mut so_far = 0;
            while x < to {
                if so_far + cells[x] == 0 {
                    so_far += std::mem::take(&mut cells[x]);
                    x += 1;
                    continue;
                }
                let changes: [i32; LANES] =
                    std::mem::take(cells[x..].first_chunk_mut().expect("a row has spare lanes"));
                let coverage = changes.map(|change| {
                    so_far += change;
                    so_far.unsigned_abs().min(u16::MAX.into()) as u16
                });
                spans.push(StencilSpan { x: x as u16, y: y as u16, coverage });
                x += LANES;
            }
        }
    }

    /// Paints what has been traced, within `columns`, and forgets it.
    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        surface: &mut Surface,
        brush: Brush<S>,
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        for (y, (cells, [from, to])) in rows.zip(self.cells.chunks_exact_mut(self.stride).zip(self.changed)) {
            let mut so_far = 0;
            for x in (from..to).step_by(LANES) {
                let cells = &mut cells[x..x + LANES];
                let mut sums = i32x8::from_slice(simd, cells);
                cells.fill(0);
                sums += sums.shift_elements_right::<1>(0);
                sums += sums.shift_elements_right::<2>(0);
                sums += sums.shift_elements_right::<4>(0) + so_far;
                so_far = sums[LANES - 1];
                if x < columns.end && x + LANES > columns.start {
                    let weights = sums.abs().to_float::<f32x8<S>>().min(WHOLE) * (brush.strength / WHOLE);
                    brush.apply_before(simd, surface, [x, y], weights, columns.end);
                }
            }
        }
    }
}
