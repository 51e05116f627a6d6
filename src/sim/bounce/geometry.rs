//! When balls on straight paths touch each other and their edges.

use super::ball::Ball;

/// Balls that are nearer than this share of their reach lie in each other, and are not just touching.
const DEEP: f64 = 0.9;

/// Whether two balls end the step in contact, or nearly.
#[inline]
pub fn ends_near([a, b]: [&Ball; 2]) -> bool {
    let reach = a.radius + b.radius + a.margin() + b.margin();
    reach > 0.0 && (b.end() - a.end()).mag_squared() < reach * reach
}

#[inline]
pub fn is_deep([a, b]: [&Ball; 2], time: f64) -> bool {
    let reach = DEEP * (a.radius + b.radius);
    (b.at(time) - a.at(time)).mag_squared() < reach * reach
}

/// When two balls will touch, if they do so in this step and faster than `resting_speed`.
#[inline]
pub fn time_to_touch([a, b]: [&Ball; 2], now: f64, resting_speed: f64) -> Option<f64> {
    let offset = b.at(now) - a.at(now);
    let stride = a.stride - b.stride;
    let reach = a.radius + b.radius;
    let approach = offset.dot(stride);
    let clearance = offset.mag_squared() - reach * reach;
    let discriminant = approach * approach - stride.mag_squared() * clearance;
    // One branch is quicker than several, since most pairs fail one test or another at random.
    if (approach <= 0.0) | (discriminant <= 0.0) | (clearance > 2.0 * approach * (1.0 - now)) | (reach <= 0.0) {
        return None;
    }
    if clearance <= 0.0 {
        return (approach > resting_speed * offset.mag()).then_some(now);
    }
    // This is the speed at which they close, times their reach.
    let root = discriminant.sqrt();
    let time = now + clearance / (approach + root);
    (root > resting_speed * reach && time < 1.0).then_some(time)
}

/// When a ball will reach an edge, if it does so in this step, and along which axis.
#[inline]
pub fn time_to_edge(ball: &Ball, now: f64) -> Option<(f64, u8)> {
    let end = ball.end();
    let past = end - ball.edges.inside.nearest_to(end);
    let time = |axis: u8| {
        let [past, stride] = [past, ball.stride].map(|vector| vector[axis.into()]);
        (past * stride > 0.0).then(|| ((1.0 - past / stride).max(now), axis))
    };
    [0, 1].into_iter().filter_map(time).min_by(|a, b| a.0.total_cmp(&b.0))
}
