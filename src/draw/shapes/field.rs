//! The `field` shape: an arrow in each cell of a grid.

use crate::draw::arrow;
use crate::draw::projection::Projection;
use crate::draw::reader::ValueReader;
use crate::pen::{Bounds, Pen, Stroke, length};
use crate::picture::Mark;
use crate::scene::Length;
use crate::vector::{Vec2, vec2};

/// A field's vector at one point, both as they are on the canvas.
pub struct FieldSample {
    point: Vec2,
    vector: Vec2,
}

/// The size of a cell, in the world's units. The default halves as the zoom doubles, so that arrows keep their places.
pub fn read_step(read: &mut ValueReader, step: &Length, projection: Projection) -> Vec2 {
    match step {
        Length::World(step) => read.step(step),
        Length::Pixels(step) => read.step(step) / libm::exp2(libm::log2(projection.zoom()).round()),
    }
}

/// The field in the middle of each cell. There is nothing if the pen has no room for so many arrows.
pub fn sample(
    pen: &mut Pen,
    canvas: Vec2,
    step: Vec2,
    projection: Projection,
    mut vector_at: impl FnMut(Vec2) -> Vec2,
) -> Vec<FieldSample> {
    let (first, [columns, rows]) =
        if projection.has_camera() { cells_over(projection.visible(canvas), step) } else { cells_within(canvas, step) };
    // A step of 0 gives no number of cells.
    if !pen.has_room(if step.x.min(step.y) > 0.0 { columns * rows } else { f64::INFINITY }) {
        return Vec::new();
    }
    let point = move |column: u32, row: u32| first + vec2(step.x * f64::from(column), step.y * f64::from(row));
    let points = (0..rows as u32).flat_map(|row| (0..columns as u32).map(move |column| point(column, row)));
    let sample = |point| FieldSample { point: projection.point(point), vector: projection.vector(vector_at(point)) };
    points.map(sample).collect()
}

/// As many whole cells as a canvas holds, centred on it: the middle of the first, and the columns and rows.
fn cells_within(canvas: Vec2, step: Vec2) -> (Vec2, [f64; 2]) {
    let [columns, rows] = [0, 1].map(|axis| (canvas[axis] / step[axis]).floor().max(1.0));
    ((canvas - vec2(step.x * (columns - 1.0), step.y * (rows - 1.0))) / 2.0, [columns, rows])
}

/// The same for the cells of the whole world that reach into a part of it.
fn cells_over(Bounds { low, high }: Bounds, step: Vec2) -> (Vec2, [f64; 2]) {
    let before = [0, 1].map(|axis| (low[axis] / step[axis]).floor());
    let first = vec2((before[0] + 0.5) * step.x, (before[1] + 0.5) * step.y);
    (first, [0, 1].map(|axis| (high[axis] / step[axis]).ceil() - before[axis]))
}

/// Arrows centred on their points. Without a `scale`, all but the longest tenth fit their
/// cells, and those are cut to fit, so that one pole does not shrink the rest to nothing.
pub fn draw(pen: &mut Pen, samples: &[FieldSample], step: Vec2, scale: Option<f64>, stroke: &Stroke) {
    let room = 0.8 * step.x.min(step.y);
    let lengths = samples.iter().map(|sample| sample.vector.mag());
    let mut lengths: Vec<_> = lengths.filter(|length| length.is_normal()).collect();
    if lengths.is_empty() {
        return;
    }
    let rank = lengths.len() * 9 / 10;
    let fitted = room / *lengths.select_nth_unstable_by(rank, f64::total_cmp).1;
    for &FieldSample { point, vector } in samples.iter().filter(|sample| sample.vector.is_finite()) {
        let half = scale.map_or_else(|| (vector * fitted).limit(room), |scale| vector * scale) / 2.0;
        let [from, to] = [point - half, point + half];
        let head = arrow::ArrowHead::in_proportion(0.8 * arrow::head_for(stroke.weight), length(to - from));
        arrow::draw(pen, from, to, head, stroke);
    }
}

/// Fades the arrows that lie under labels, the more the deeper. Each room, in the model's units, has its label's opacity.
pub fn fade_under(arrows: &mut [Mark], rooms: &[(Bounds, f64)], scale: f64) {
    const FULL_DEPTH: f64 = 4.0;
    const MOST_FADED: f64 = 0.85;
    for arrow in arrows {
        let pixels = Bounds::of_mark(arrow);
        let bounds = Bounds { low: pixels.low / scale, high: pixels.high / scale };
        let hidden = rooms.iter().map(|(room, opacity)| (room.depth_in(bounds) / FULL_DEPTH).min(1.0) * opacity);
        let left = 1.0 - MOST_FADED * hidden.fold(0.0, f64::max);
        arrow.paint = arrow.paint.map_colours(|colour| colour.with_alpha((f64::from(colour.alpha()) * left) as u8));
    }
}
