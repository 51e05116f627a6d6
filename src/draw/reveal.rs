//! Draws as much of a shape as its `reveal` says, in the way that suits its type.

use super::pass::DrawPass;
use super::progress::RevealProgress;
use super::reader::ValueReader;
use super::shapes;
use crate::formula::Expr;
use crate::pen::Bounds;
use crate::picture::Mark;
use crate::scene::{Form, Shape};
use crate::vector::vec2;

/// The share of the time for which each mark fades, where a shape's marks come in one after another.
const SWEEP_FADE: f64 = 0.35;
/// The share of the time in which a chart fades in, before its data starts to grow.
const FRAME_SHARE: f64 = 0.3;

/// How a shape comes in.
enum Entrance {
    /// Its lines are drawn from their start to their end, and its fill fades in.
    Trace,
    /// Its own code reads the pass's progress.
    Grow,
    Fade,
    /// Its marks fade in from the top left of the canvas to the bottom right.
    Sweep,
    /// Its marks appear in the order that they are made.
    InTurn,
    /// Its paper and lettering fade in, and then its own code makes its data grow.
    Chart,
}

impl Entrance {
    fn of(shape: &Shape) -> Self {
        match &shape.form {
            Form::Trail { every: Some(_), .. } => Self::InTurn,
            // Its dashes would slide as it grew.
            Form::Brace { .. } if shape.style.dash.is_some() => Self::Trace,
            Form::Circle { .. }
            | Form::Rect { .. }
            | Form::Line { .. }
            | Form::Spring { .. }
            | Form::Polygon { .. }
            | Form::Curve { .. }
            | Form::Arc(_)
            | Form::Links { .. }
            | Form::Trail { .. } => Self::Trace,
            Form::Arrow(_) | Form::Brace { .. } | Form::Dimension(_) | Form::Axes(_) => Self::Grow,
            Form::Text(_) | Form::Image { .. } | Form::Code(_) => Self::Fade,
            Form::Grid { .. } | Form::Field { .. } => Self::Sweep,
            Form::Chart(_) => Self::Chart,
        }
    }
}

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, shape: &Shape, reveal: &Expr) {
    let progress = RevealProgress::new(read.number(reveal));
    if progress == RevealProgress::NOT_BEGUN {
        return;
    }
    // Labels are laid out around the whole shape, so they stand from the start where they will end up.
    if progress == RevealProgress::COMPLETE || pass.obstacles.are_wanted() {
        return shapes::draw(pass, read, shape);
    }
    let before = pass.checkpoint();
    draw_in_part(pass, read, shape, progress);
    pass.labels[before.labels..].iter_mut().for_each(|label| label.opacity = progress.share());
}

fn draw_in_part(pass: &mut DrawPass, read: &mut ValueReader, shape: &Shape, progress: RevealProgress) {
    let first = pass.pen.marks().len();
    match Entrance::of(shape) {
        Entrance::Trace => trace(pass, read, shape, progress),
        Entrance::Grow => grow(pass, read, shape, progress),
        Entrance::Fade => {
            shapes::draw(pass, read, shape);
            pass.pen.fade_since(first, |_, _| progress.share());
        }
        Entrance::Sweep => sweep(pass, read, shape, progress),
        Entrance::InTurn => {
            shapes::draw(pass, read, shape);
            let count = (pass.pen.marks().len() - first) as f64;
            pass.pen.fade_since(first, |number, _| (progress.share() * count - number as f64).max(0.0));
        }
        Entrance::Chart => {
            grow(pass, read, shape, progress.during(FRAME_SHARE, 1.0));
            pass.pen.fade_since(first, |_, _| progress.during(0.0, FRAME_SHARE).share());
        }
    }
}

fn grow(pass: &mut DrawPass, read: &mut ValueReader, shape: &Shape, progress: RevealProgress) {
    pass.progress = progress;
    shapes::draw(pass, read, shape);
    pass.progress = RevealProgress::COMPLETE;
}

fn sweep(pass: &mut DrawPass, read: &mut ValueReader, shape: &Shape, progress: RevealProgress) {
    let first = pass.pen.marks().len();
    shapes::draw(pass, read, shape);
    let place_of = |mark: &Mark| Bounds::of_mark(mark).centre().dot(vec2(1.0, 1.0));
    let places = pass.pen.marks()[first..].iter().map(place_of);
    let [least, most] = [places.clone().fold(f64::MAX, f64::min), places.fold(f64::MIN, f64::max)];
    pass.pen.fade_since(first, |_, mark| {
        let start = (1.0 - SWEEP_FADE) * (place_of(mark) - least) / (most - least).max(1.0);
        progress.during(start, start + SWEEP_FADE).share()
    });
}

fn trace(pass: &mut DrawPass, read: &mut ValueReader, shape: &Shape, progress: RevealProgress) {
    let first = pass.pen.marks().len();
    pass.pen.hold_lines();
    shapes::draw(pass, read, shape);
    let pen = &mut *pass.pen;
    let mut lines = pen.release_lines();
    pen.fade_since(first, |_, _| progress.share());

    // A line's gradient spans all of it, so that its colours stay put.
    let whole = lines.bounds();
    pen.shorten(&mut lines, progress.share());
    let gradient = read.gradient(&shape.style).map(|gradient| (pen.start_gradient(), gradient));
    pen.draw_held(&lines);
    if let Some((start, gradient)) = gradient {
        pen.finish_gradient(start, &pass.projection.gradient(gradient), Some(whole));
    }
}
