//! Draws the scripted pointer and key caps, so that a reader sees the cause as well as the effect.

use std::ops::RangeInclusive;

use crate::colour::Rgba;
use crate::pen::shapes::{circle, polygon, rect};
use crate::pen::{Bounds, Pen, Stroke, Style};
use crate::scene::Model;
use crate::text::{Align, CAP_HEIGHT, Lettering, Typesetter};
use crate::theme::Theme;
use crate::vector::{Vec2, vec2};

/// How many frames a click's ring spreads for, and a tapped key stays lit.
const AFTERGLOW: u32 = 16;
const POINTER: [[f64; 2]; 7] =
    [[0.0, 0.0], [0.0, 17.0], [4.2, 13.2], [7.2, 19.8], [10.0, 18.5], [7.1, 12.2], [12.6, 12.2]];

/// The last span that has begun by `frame`.
fn latest(spans: &[RangeInclusive<u32>], frame: u32) -> Option<&RangeInclusive<u32>> {
    spans[..spans.partition_point(|span| *span.start() <= frame)].last()
}

pub fn pointer(pen: &mut Pen, model: &Model, frame: u32, tip: Vec2, theme: &Theme) {
    if let Some(press) = latest(&model.input.presses, frame) {
        let spread = f64::from(frame - press.start()) / f64::from(AFTERGLOW);
        if press.contains(&frame) {
            pen.disc(tip, 9.0, 0.0, theme.tint(0).with_alpha(130).into());
        }
        if spread < 1.0 {
            let ring = Stroke::solid(theme.tint(0).with_alpha((255.0 * (1.0 - spread)) as u8), 2.5);
            circle(pen, tip, 9.0 + 18.0 * spread.sqrt(), &Style { fill: None, stroke: Some(ring) });
        }
    }
    let style = Style { fill: Some(Rgba::WHITE.into()), stroke: Some(Stroke::solid(Rgba::opaque(20, 20, 20), 1.3)) };
    polygon(pen, &POINTER.map(|[x, y]| tip + vec2(x, y)), true, &style);
}

/// A row of caps along the bottom. One that is down sinks and lights up.
pub fn key_caps(pen: &mut Pen, typesetter: &mut Typesetter, model: &Model, frame: u32, theme: &Theme) {
    const HEIGHT: f64 = 24.0;
    const DEPTH: f64 = 3.0;
    const GAP: f64 = 6.0;
    let lettering = Lettering::new(&model.fonts, 13.0, Align::Center);
    let names: Vec<_> = model.input.keys.iter().map(|key| legend(&key.name)).collect();
    let width_of = |name: &&str| {
        let least = if *name == "space" { 84.0 } else { 0.0 };
        (typesetter.width(name, &lettering) + 20.0).max(least)
    };
    let widths: Vec<_> = names.iter().map(width_of).collect();
    let with_gaps: f64 = widths.iter().map(|width| width + GAP).sum();
    let mut corner = vec2((model.size.x - with_gaps + GAP) / 2.0, model.size.y - HEIGHT - DEPTH - 10.0);
    for ((name, width), key) in names.iter().zip(widths).zip(&model.input.keys) {
        let press = latest(&key.presses, frame);
        let is_down = press.is_some_and(|press| press.contains(&frame) || frame - press.start() < AFTERGLOW);
        let face = if is_down { theme.tint(0) } else { theme.card() };
        let letters = if is_down { Theme::on(face).ink } else { theme.ink };
        let cap = |sunk: f64| Bounds::at(corner + vec2(0.0, sunk), vec2(width, HEIGHT));
        let top = cap(if is_down { DEPTH } else { 0.0 });
        let edge = Stroke::solid(theme.faint(0.6), 1.0);
        rect(pen, cap(DEPTH), 5.0, &Style { fill: Some(edge.ink), stroke: Some(edge) });
        rect(pen, top, 5.0, &Style { fill: Some(face.into()), stroke: Some(edge) });
        let baseline = top.low + vec2(width, HEIGHT + lettering.size * CAP_HEIGHT - 2.0) / 2.0;
        typesetter.write(pen, name, baseline, &lettering, &Style::filled(letters));
        corner.x += width + GAP;
    }
}

fn legend(name: &str) -> &str {
    match name {
        "left" => "←",
        "up" => "↑",
        "right" => "→",
        "down" => "↓",
        _ => name,
    }
}
