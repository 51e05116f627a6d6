//! Measures and writes the words under a panel.

use crate::colour::Rgba;
use crate::pen::{Pen, Style};
use crate::picture::Area;
use crate::text::{CAP_HEIGHT, Caption, Lettering, Prose, TextBlock, Typesetter};
use crate::theme::Theme;
use crate::vector::{Vec2, vec2};

/// Above, below and beside a caption, in ems.
const MARGIN: f64 = 0.6;
/// From the top of a caption to its first baseline, in ems.
pub const BASELINE: f64 = MARGIN + CAP_HEIGHT;
/// The height of the room for one line of plain words, in ems.
pub const ONE_LINE: f64 = 2.0 * MARGIN + 0.9;
/// How far descenders may reach into the margin, in ems.
const OVERHANG: f64 = 0.02;
/// From one scale that a caption is tried at to the next.
const SHRINK_STEP: f64 = 0.95;
/// The last scale to try.
const LEAST_REWRAPPED: f64 = 0.1;

fn height(block: &TextBlock) -> f64 {
    block.height() + (2.0 * MARGIN - OVERHANG) * block.size()
}

/// The height that a caption needs under a canvas of this width.
pub fn height_under(caption: &Caption, width: f64, typesetter: &mut Typesetter) -> f64 {
    let size = caption.lettering.size;
    let wrapped = typesetter.wrap(&caption.words, &caption.lettering, width - 2.0 * MARGIN * size);
    // Without the rounding, a sum that is a hair over a whole number would take another row of pixels.
    (height(&typesetter.set(wrapped, &caption.lettering)) * 1e6).floor() / 1e6
}

/// Writes a caption with a pen whose canvas is `area`.
pub fn write(pen: &mut Pen, typesetter: &mut Typesetter, caption: &Caption, area: Area, paper: Rgba) {
    let margin = MARGIN * caption.lettering.size;
    let room = vec2(area.width.into(), area.height.into()) / pen.pixels_per_unit() - vec2(2.0 * margin, 0.0);
    let (words, scale) = fit(typesetter, caption, room);
    let lettering = Lettering { size: caption.lettering.size * scale, ..caption.lettering };
    let block = typesetter.set(words, &lettering);
    let pos = vec2(margin + room.x * lettering.align.share(), MARGIN * lettering.size + block.ascent());
    let colour = caption.colour.unwrap_or_else(|| Theme::on(paper).ink);
    block.write(pen, pos, &Style::filled(colour));
}

/// The wrapped words, and their scale. A value that is longer than was allowed for makes the letters smaller.
fn fit(typesetter: &mut Typesetter, caption: &Caption, room: Vec2) -> (Prose, f64) {
    let lettering = &caption.lettering;
    let mut wrapped_to = |width: f64| {
        let words = typesetter.wrap(&caption.words, lettering, width);
        let block = typesetter.set(words.clone(), lettering);
        let needed = vec2(block.width(), height(&block));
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
