//! What a wall does to a ball that hits it.

use super::ball::{Ball, Reaction};
use super::segment::WallSegment;
use crate::vector::Vec2;

/// The sine of the sharpest bend that stands for a smooth curve, which is 10°.
const SMOOTH_BEND: f64 = 0.1736;
/// A ball that nears a wall by no more than this share of its speed is going along it, but for rounding.
const GLANCING: f64 = 1e-9;

/// A ball that meets a wall no faster than this does not rebound.
pub fn resting_speed(ball: &Ball, reaction: &Reaction) -> f64 {
    ball.creep + ball.stride.mag() * if reaction.gliding.is_some() { SMOOTH_BEND } else { GLANCING }
}

/// Gives a ball that has followed a smooth bend the speed that the joints took from it: a curve does no work.
pub fn keep_speed(ball: &mut Ball, reaction: &mut Reaction) {
    let Some(before) = reaction.gliding else { return };
    let loss = -reaction.normal.dot(before + ball.vel) / ball.vel.mag_squared();
    let is_smooth = -before.dot(reaction.normal) <= SMOOTH_BEND * before.mag() * reaction.normal.mag();
    if is_smooth && loss > GLANCING * GLANCING {
        let gain = ball.vel * ((1.0 + loss.min(SMOOTH_BEND * SMOOTH_BEND)).sqrt() - 1.0);
        ball.vel += gain;
        reaction.normal += gain;
    }
}

/// Changes the velocity of a ball that meets a segment at `time`, and notes by how much.
pub fn rebound(ball: &mut Ball, reaction: &mut Reaction, segment: &WallSegment, time: f64) {
    let touch = segment.touch(ball.at(time));
    reaction.refuge = touch.stride;
    let vel = ball.vel - touch.stride;
    let closing = -vel.dot(touch.normal);
    if closing <= 0.0 {
        return;
    }
    // A step's velocity is that of its middle. Using the one at the impact keeps the height of a bounce.
    let at_impact = closing - ball.acc.dot(touch.normal) * (time - 0.5);
    let rebounds = closing > resting_speed(ball, reaction) && segment.restitution > 0.0;
    let push = if rebounds { ((1.0 + segment.restitution) * at_impact).max(closing) } else { closing };
    let sliding: Vec2 = vel + touch.normal * closing;
    let grip = -sliding.limit(segment.friction * push);
    ball.vel += touch.normal * push + grip;
    reaction.normal += touch.normal * push;
    reaction.grip += grip;
}
