//! The coil of a `spring` shape.

use std::f64::consts::TAU;

use crate::draw::arrow::direction;
use crate::pen::length;
use crate::vector::Vec2;

/// A coil seen a little from the side, with a straight lead at each end. It always has the same
/// number of turns, so that they spread as it stretches.
pub fn coil(from: Vec2, to: Vec2, turns: u32, radius: f64) -> Vec<Vec2> {
    let pieces = 20 * turns + 10;
    let Some(along) = direction(from, to) else { return Vec::new() };
    let lead = (0.15 * length(to - from)).min(24.0);
    let depth = (0.5 * lead).min(0.5 * radius);
    let start = from + along * (lead + depth);
    let end = to - along * (lead + depth);
    let turn = |piece: u32| {
        let t = f64::from(piece) / f64::from(pieces);
        let around = Vec2::from_angle(t * (f64::from(turns) + 0.5) * TAU);
        start.lerp(end, t) - along * (around.x * depth) - along.quarter_turn() * (around.y * radius)
    };
    [from].into_iter().chain((0..=pieces).map(turn)).chain([to]).collect()
}
