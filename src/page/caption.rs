//! Measures and writes the words under a panel.

use crate::colour::Rgba;
use crate::pen::{Pen, Style};
use crate::picture::Area;
use crate::text::{CAP_HEIGHT, Caption, LINE_HEIGHT, Typesetter};
use crate::theme::Theme;
use crate::vector::{Vec2, vec2};

/// Above, below and beside a caption, in ems.
const MARGIN: f64 = 0.6;
/// From the top of a caption to its first baseline, in ems.
pub const BASELINE: f64 = MARGIN + CAP_HEIGHT;
/// From one scale that a caption is tried at to the next.
const SHRINK_STEP: f64 = 0.95;
/// The last scale to try.
const LEAST_REWRAPPED: f64 = 0.1;

pub fn height(lines: usize, size: f64) -> f64 {
    size * (2.0 * MARGIN + 0.9 + LINE_HEIGHT * (lines.max(1) - 1) as f64)
}

/// The height that a caption needs under a canvas of this width.
pub fn height_under(caption: &Caption, width: f64, typesetter: &mut Typesetter) -> f64 {
    let size = caption.lettering.size;
    let wrapped = typesetter.wrap(&caption.words, &caption.lettering, width - 2.0 * MARGIN * size);
    height(wrapped.lines().count(), size)
}

/// Writes a caption with a pen whose canvas is `area`.
pub fn write(pen: &mut Pen, typesetter: &mut Typesetter, caption: &Caption, area: Area, paper: Rgba) {
    let mut lettering = caption.lettering;
    let margin = MARGIN * lettering.size;
    let room = vec2(area.width.into(), area.height.into()) / pen.pixels_per_unit() - vec2(2.0 * margin, 0.0);
    let (words, scale) = fit(typesetter, caption, room);
    lettering.size *= scale;
    let pos = vec2(margin + room.x * lettering.align.share(), BASELINE * lettering.size);
    let colour = caption.colour.unwrap_or_else(|| Theme::on(paper).ink);
    typesetter.write(pen, &words, pos, &lettering, &Style::filled(colour));
}

/// The wrapped words, and their scale. A value that is longer than was allowed for makes the letters smaller.
fn fit(typesetter: &mut Typesetter, caption: &Caption, room: Vec2) -> (String, f64) {
    let lettering = &caption.lettering;
    let mut wrapped_to = |width: f64| {
        let words = typesetter.wrap(&caption.words, lettering, width);
        let needed = vec2(typesetter.width(&words, lettering), height(words.lines().count(), lettering.size));
        (words, (room.x / needed.x).min(room.y / needed.y).min(1.0))
    };
    let mut best = wrapped_to(room.x);
    // Smaller letters make longer lines, and so fewer.
    let mut scale = SHRINK_STEP;
    while scale > best.1.max(LEAST_REWRAPPED) {
        let other = wrapped_to(room.x / scale);
        if other.1 > best.1 {
            best = other;
        }
        scale *= SHRINK_STEP;
    }
    best
}
