//! Balls that rest or slide on walls: the push that holds each up, Coulomb's friction, and keeping each on its side.

use super::ball::{Ball, Balls};
use super::segment::{Course, Touch, WallSegment};
use super::wall_impacts::keep_speed;
use super::walls::Walls;
use crate::vector::Vec2;

/// A wall within this many radii of a ball's centre may yet have to hold it.
const RANGE: f64 = 1.5;
/// A ball is held by no more segments than this at once.
const MOST_CONTACTS: usize = 4;
/// How often a ball that is moved may turn along a wall, and how often it is lifted out of one.
const MOST_SLIDES: usize = 4;
/// The square of the angle within which two walls count as parallel.
const PARALLEL: f64 = 1e-4;
/// A ball with a gap of no more than this share of its radius touches a wall.
const IN_TOUCH: f64 = 1e-6;
/// A share of a radius that is only rounding.
const ROUNDING: f64 = 1e-9;

/// The contacts of one step.
#[derive(Default)]
pub struct WallContacts {
    contacts: Vec<WallContact>,
    /// The last step's, in the order of their keys.
    earlier: Vec<WallContact>,
    /// Where the sweep left each ball that walls stop.
    swept: Vec<SweptBall>,
    touches: Vec<(WallSegment, Touch)>,
}

/// A ball, where it is known to be on the right side of every wall.
struct SweptBall {
    number: usize,
    pos: Vec2,
    /// No wall is nearer to its centre than this.
    clearance: f64,
}

/// A ball against a segment. Its pushes are changes of the ball's velocity.
struct WallContact {
    /// The identities of the two.
    key: (u64, u32),
    ball: usize,
    /// Towards the ball.
    normal: Vec2,
    /// How much nearer it may come. It is negative if it must give way.
    room: f64,
    /// How fast it moves along the wall, before any push.
    sliding: f64,
    friction: f64,
    push: f64,
    grip: f64,
}

impl WallContact {
    fn new(ball: &Ball, number: usize, reach: f64, (segment, touch): &(WallSegment, Touch)) -> Self {
        let vel = ball.vel - touch.stride;
        // An overlap from before this step is not for a push to undo, or the ball would be thrown off.
        let least = reach.min(segment.after(-1.0).touch(ball.start).distance);
        Self {
            key: (ball.identity, segment.identity),
            ball: number,
            normal: touch.normal,
            room: (touch.distance - least).max(vel.dot(touch.normal).min(0.0)),
            sliding: vel.dot(touch.normal.quarter_turn()),
            friction: segment.friction,
            push: 0.0,
            grip: 0.0,
        }
    }

    /// Pushes just hard enough, and grips as hard as that push allows. Gives how far that moved the ball.
    fn correct(&mut self, shift: &mut Vec2) -> f64 {
        let along = self.normal.quarter_turn();
        let push = (self.push - self.room - shift.dot(self.normal)).max(0.0);
        let most = self.friction * push;
        let grip = (self.grip - self.sliding - shift.dot(along)).min(most).max(-most);
        let [more_push, more_grip] = [push - self.push, grip - self.grip];
        *shift += self.normal * more_push + along * more_grip;
        [self.push, self.grip] = [push, grip];
        more_push.abs() + more_grip.abs()
    }
}

impl WallContacts {
    pub fn is_empty(&self) -> bool {
        self.contacts.is_empty()
    }

    /// Readies the balls for the sweep.
    pub fn begin_step(&mut self, balls: &mut Balls, walls: &Walls) {
        for (ball, reaction) in
            balls.all.iter_mut().zip(&mut balls.reactions).filter(|(ball, _)| walls.stop(ball.body.group))
        {
            walls.find_near(ball, ball.start, walls.reach(ball) * (1.0 + IN_TOUCH), 0.0, &mut self.touches);
            walls.choose_side(ball, &self.touches);
            let is_gliding = self.touches.first().is_some_and(|(_, touch)| touch.stride == Vec2::ZERO);
            reaction.gliding = is_gliding.then_some(ball.vel - ball.acc);
        }
    }

    /// Finds the contacts of the balls as the sweep has left them.
    pub fn find(&mut self, balls: &Balls, walls: &Walls) {
        std::mem::swap(&mut self.contacts, &mut self.earlier);
        self.earlier.sort_unstable_by_key(|contact| contact.key);
        self.contacts.clear();
        self.swept.clear();
        for (number, ball) in balls.all.iter().enumerate().filter(|(_, ball)| walls.stop(ball.body.group)) {
            let reach = walls.reach(ball);
            walls.find_near(ball, ball.end(), RANGE * reach, 1.0, &mut self.touches);
            let clearance = self.touches.first().map_or(RANGE * reach, |(_, touch)| touch.distance);
            self.swept.push(SweptBall { number, pos: ball.end(), clearance });
            drop_hidden(&mut self.touches, reach);
            self.contacts.extend(self.touches.iter().map(|touch| WallContact::new(ball, number, reach, touch)));
        }
    }

    /// Starts each contact from this share of what it needed in the last step.
    pub fn recall(&mut self, share: f64, shifts: &mut [Vec2]) {
        for contact in &mut self.contacts {
            let known = self.earlier.binary_search_by_key(&contact.key, |known| known.key).map(|at| &self.earlier[at]);
            [contact.push, contact.grip] = known.map_or([0.0; 2], |known| [known.push * share, known.grip * share]);
            shifts[contact.ball] += contact.normal * contact.push + contact.normal.quarter_turn() * contact.grip;
        }
    }

    /// One pass. Gives the largest correction.
    pub fn correct(&mut self, shifts: &mut [Vec2]) -> f64 {
        self.contacts.iter_mut().fold(0.0, |largest, contact| contact.correct(&mut shifts[contact.ball]).max(largest))
    }

    /// Ends a step. A ball that has been shifted since the sweep goes there only as far as the walls let it.
    pub fn end_step(&mut self, balls: &mut Balls, walls: &Walls) {
        for contact in &self.contacts {
            let reaction = &mut balls.reactions[contact.ball];
            reaction.normal += contact.normal * contact.push;
            reaction.grip += contact.normal.quarter_turn() * contact.grip;
        }
        for swept in &self.swept {
            let ball = &mut balls.all[swept.number];
            keep_speed(ball, &mut balls.reactions[swept.number]);
            let reach = walls.reach(ball);
            let mut pos = ball.end();
            let moved = pos.dist(swept.pos);
            if swept.clearance - moved >= reach {
                continue;
            }
            if moved > swept.clearance / 2.0 {
                let vel = ball.vel;
                pos = slide(ball, [swept.pos, pos], walls);
                balls.reactions[swept.number].normal += ball.vel - vel;
            }
            for _ in 0..MOST_SLIDES {
                walls.find_near(ball, pos, reach * (1.0 - ROUNDING), 1.0, &mut self.touches);
                let Some(way_out) = way_out(&self.touches, reach) else { break };
                pos = slide(ball, [pos, pos + way_out], walls);
            }
            ball.stop_at(pos);
        }
    }
}

/// The move that lifts a ball out of the walls that it lies in, the deepest of which is first.
fn way_out(touches: &[(WallSegment, Touch)], reach: f64) -> Option<Vec2> {
    let (_, deepest) = touches.first()?;
    let Some((_, facing)) = touches.iter().find(|(_, touch)| touch.normal.dot(deepest.normal) < 0.0) else {
        return Some(deepest.normal * (reach - deepest.distance));
    };
    // In a wedge, it goes to the middle and towards the opening. Parallel walls have none.
    let [across, opening] = [deepest.normal - facing.normal, deepest.normal + facing.normal];
    let to_middle = across * ((facing.distance - deepest.distance) / across.mag_squared());
    let overlap = 2.0 * reach - deepest.distance - facing.distance;
    Some(to_middle + (opening * (overlap / opening.mag_squared().max(PARALLEL))).limit(reach))
}

/// Leaves out each touch that lies behind the surface of a nearer one, as the end of the next segment does.
fn drop_hidden(touches: &mut Vec<(WallSegment, Touch)>, reach: f64) {
    let mut kept = 0;
    for place in 0..touches.len() {
        let point = touches[place].1.point;
        let is_clear_of =
            |(_, nearer): &(WallSegment, Touch)| (point - nearer.point).dot(nearer.normal) > ROUNDING * reach;
        if kept < MOST_CONTACTS && touches[..kept].iter().all(is_clear_of) {
            touches.swap(kept, place);
            kept += 1;
        }
    }
    touches.truncate(kept);
}

/// How far a ball gets from one point towards another, going along any wall that is in its way.
fn slide(ball: &mut Ball, [mut from, to]: [Vec2; 2], walls: &Walls) -> Vec2 {
    let mut stride = to - from;
    for _ in 0..MOST_SLIDES {
        let course = Course { from, stride, duration: 1.0 };
        let Some((time, segment)) = walls.first_hit(ball, course, 1.0, f64::INFINITY) else { return from + stride };
        from = course.at(time);
        let normal = segment.touch(from).normal;
        stride = (stride - normal * stride.dot(normal)) * (1.0 - time);
        ball.vel += normal * (-ball.vel.dot(normal)).max(0.0);
    }
    from
}
