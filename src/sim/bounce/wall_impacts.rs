//! What a wall does to a ball that hits it.

use super::ball::{Ball, Reaction};
use super::segment::Segment;
use crate::vector::Vec2;

/// Changes the velocity of a ball that meets a segment at `time`, and notes by how much.
pub fn rebound(ball: &mut Ball, reaction: &mut Reaction, segment: &Segment, time: f64) {
    let touch = segment.touch(ball.at(time));
    reaction.refuge = touch.stride;
    let vel = ball.vel - touch.stride;
    let closing = -vel.dot(touch.normal);
    if closing <= 0.0 {
        return;
    }
    // A step's velocity is that of its middle. Using the one at the impact keeps the height of a bounce.
    let at_impact = closing - ball.acc.dot(touch.normal) * (time - 0.5);
    let rebounds = closing > ball.creep && segment.restitution > 0.0;
    let push = if rebounds { ((1.0 + segment.restitution) * at_impact).max(closing) } else { closing };
    let sliding: Vec2 = vel + touch.normal * closing;
    let grip = -sliding.limit(segment.friction * push);
    ball.vel += touch.normal * push + grip;
    reaction.normal += touch.normal * push;
    reaction.grip += grip;
}
