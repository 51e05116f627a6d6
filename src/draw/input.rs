//! Draws the scripted pointer and key caps, so that a reader sees the cause as well as the effect.

use std::ops::RangeInclusive;

use crate::colour::Rgba;
use crate::pen::shapes::{circle, polygon, rect};
use crate::pen::{Bounds, Pen, Stroke, Style};
use crate::scene::{Model, ScriptedKey};
use crate::text::{Align, CAP_HEIGHT, Lettering, Typesetter};
use crate::theme::Theme;
use crate::vector::{Vec2, vec2};

/// How many frames a click's ring spreads for, and a tapped key stays lit.
const AFTERGLOW: u32 = 16;
const KEY_HEIGHT: f64 = 24.0;
/// How far a key sinks.
const KEY_DEPTH: f64 = 3.0;
const CAP_TEXT_SIZE: f64 = 13.0;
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

/// Where each key's cap is while it is up: in a row along the bottom.
pub fn cap_bounds(typesetter: &mut Typesetter, model: &Model) -> Vec<Bounds> {
    const GAP: f64 = 6.0;
    let lettering = cap_lettering(model);
    let height = KEY_HEIGHT * model.typography.scale;
    let width_of = |key: &ScriptedKey| {
        let least = if key.name == "space" { 84.0 } else { 0.0 };
        (typesetter.width(legend(&key.name), &lettering) + 20.0).max(least)
    };
    let widths: Vec<_> = model.input.keys.iter().map(width_of).collect();
    let with_gaps: f64 = widths.iter().map(|width| width + GAP).sum();
    let mut corner = vec2((model.size.x - with_gaps + GAP) / 2.0, model.size.y - height - KEY_DEPTH - 10.0);
    let place = |width: f64| {
        let cap = Bounds::at(corner, vec2(width, height));
        corner.x += width + GAP;
        cap
    };
    widths.into_iter().map(place).collect()
}

/// A cap for each key. One that is down sinks and lights up.
pub fn key_caps(pen: &mut Pen, typesetter: &mut Typesetter, model: &Model, frame: u32, theme: &Theme) {
    let lettering = cap_lettering(model);
    for (up, key) in cap_bounds(typesetter, model).into_iter().zip(&model.input.keys) {
        let press = latest(&key.presses, frame);
        let is_down = press.is_some_and(|press| press.contains(&frame) || frame - press.start() < AFTERGLOW);
        let face = if is_down { theme.tint(0) } else { theme.card() };
        let letters = if is_down { Theme::on(face).ink } else { theme.ink };
        let down = Bounds::at(up.low + vec2(0.0, KEY_DEPTH), up.size());
        let top = if is_down { down } else { up };
        let edge = Stroke::solid(theme.faint(0.6), 1.0);
        rect(pen, down, 5.0, &Style { fill: Some(edge.ink), stroke: Some(edge) });
        rect(pen, top, 5.0, &Style { fill: Some(face.into()), stroke: Some(edge) });
        let baseline = top.centre() + vec2(0.0, lettering.size * CAP_HEIGHT / 2.0 - 1.0);
        typesetter.write(pen, legend(&key.name), baseline, &lettering, &Style::filled(letters));
    }
}

fn cap_lettering(model: &Model) -> Lettering<'_> {
    Lettering::new(&model.fonts, CAP_TEXT_SIZE * model.typography.scale, Align::Center)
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
