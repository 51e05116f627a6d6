//! Catches a force that overshoots further at each step, because the step is too long to follow it.

use super::evaluator::Evaluator;
use crate::formula::{Body, Focus};
use crate::vector::Vec2;

/// The two keys of a body that hold its speed down.
fn limits(evaluator: &mut Evaluator, body: Body) -> [f64; 2] {
    let group = &evaluator.store().model().groups[body.group];
    let [max_speed, damping] = [&group.max_speed, &group.damping].map(|key| evaluator.number(key, &Focus::on(body)));
    [max_speed, evaluator.store().substep().share_of_damping(damping)]
}

/// Whether drag that takes `loss` from a body's `speed` throws it back as fast as it came.
#[inline]
pub fn drag_blows_up(evaluator: &mut Evaluator, body: Body, speed: f64, loss: f64) -> bool {
    loss > 2.0 * speed && {
        let [max_speed, damping] = limits(evaluator, body);
        (loss - speed).min(max_speed) * damping >= speed
    }
}

/// Whether the swings of a body's springs would grow at each step. `stiffness` is their sum, for each unit of mass,
/// times the square of the step.
#[inline]
pub fn spring_blows_up(evaluator: &mut Evaluator, body: Body, stiffness: f64) -> bool {
    stiffness > 4.0 && {
        let [_, damping] = limits(evaluator, body);
        stiffness * damping > 2.0 * (1.0 + damping)
    }
}

/// Whether a body that crosses the whole canvas in a step is being thrown back faster still, by any forces at all.
/// Time is counted in steps.
#[inline]
pub fn is_thrown_back(vel: Vec2, acc: impl FnOnce() -> Vec2, canvas: Vec2) -> bool {
    vel.mag_squared() > canvas.mag_squared() && {
        let next = vel + acc();
        next.dot(vel) < 0.0 && next.mag_squared() > vel.mag_squared()
    }
}
