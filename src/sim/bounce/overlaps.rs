//! Moves balls that lie in each other apart. It leaves their velocities alone, and so adds no energy.

use super::ball::{Balls, Pair};
use crate::vector::Vec2;

const MOST_PASSES: usize = 4;
/// An overlap of no more than this share of two radii is left, so that balls at rest stay in contact.
const ALLOWED: f64 = 0.002;
/// Balls that are parting this fast, in pixels a frame, need no help: a shot leaves its gun by itself.
const PARTING_SPEED: f64 = 0.5;
/// Successive multiples of it point in directions that are well spread.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

pub fn part(balls: &mut Balls, pairs: &[Pair]) {
    for _ in 0..MOST_PASSES {
        let moved = pairs.iter().filter(|pair| part_pair(balls, **pair)).count();
        if moved == 0 {
            break;
        }
    }
}

/// Says whether it moved them.
fn part_pair(balls: &mut Balls, pair: Pair) -> bool {
    let [a, b] = balls.of(pair);
    let offset = b.end() - a.end();
    let reach = a.radius + b.radius;
    // In a heap, a light ball has nowhere to go, so both move alike.
    let is_in_a_heap = a.is_pressed && b.is_pressed;
    let give = [a, b].map(|ball| if is_in_a_heap && ball.inverse_mass > 0.0 { 1.0 } else { ball.inverse_mass });
    let least = reach * (1.0 - ALLOWED);
    if offset.mag_squared() >= least * least || give == [0.0; 2] {
        return false;
    }

    let distance = offset.mag();
    let normal = if distance > 0.0 {
        offset / distance
    } else {
        Vec2::from_angle(GOLDEN_ANGLE * f64::from(pair.balls[0] + pair.balls[1]))
    };
    if distance > 0.0 && (b.vel - a.vel).dot(normal) > PARTING_SPEED * balls.scale.pixel_a_frame {
        return false;
    }
    let overlap = reach * (1.0 - ALLOWED / 2.0) - distance;
    for (side, away) in [-normal, normal].into_iter().enumerate().filter(|(side, _)| give[*side] > 0.0) {
        let ball = &mut balls.all[pair.balls[side] as usize];
        ball.stop_at(ball.end() + away * (overlap * give[side] / (give[0] + give[1])));
    }
    true
}
