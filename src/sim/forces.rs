//! Sums the forces on each body.

use super::State;
use super::faults::ARITHMETIC;
use super::flock::Neighbours;
use crate::diagnostic::Result;
use crate::formula::{Body, Env, Expr, Focus, GroupId, Slot};
use crate::scene::{Falloff, Force, Law, Pull, Target, Turn, row};
use crate::vector::Vec2;

impl State<'_> {
    pub(super) fn sum_forces(&mut self, id: GroupId) -> Result<()> {
        let group = &self.model.groups[id];
        if group.forces.is_empty() {
            return Ok(());
        }
        let surveys: Vec<_> = group.forces.iter().map(|force| self.survey(id, force)).collect();
        self.require()?;
        for body in self.in_turn(id) {
            let mass = self.mass(body)?;
            let mut acc = Vec2::ZERO;
            self.set_force(body, row::ACC, acc);
            for (force, survey) in group.forces.iter().zip(&surveys) {
                let focus = Focus::on(body);
                let is_on = force.when.eval(self, &focus).is_true();
                let push = if is_on { self.push(force, &focus, mass, survey.get(body.index)) } else { Vec2::ZERO };
                let push = if self.found_all()? { push } else { Vec2::ZERO };
                acc += if mass == 1.0 { push } else { push / mass };
                if !acc.is_finite() {
                    let message =
                        format!("this force would make the `pos` of `{}` NaN or infinite", self.name_of(body));
                    return Err(self.error(&force.span, &message).hint(ARITHMETIC).into());
                }
                self.set_force(body, row::ACC, acc);
                if let Some(record) = force.record {
                    self.set_force(body, record, push);
                }
            }
        }
        Ok(())
    }

    /// Stores without making remembered values stale, unless they may read it. Otherwise a mean
    /// over the group would be worked out again for each member.
    #[inline]
    fn set_force(&mut self, body: Body, slot: Slot, force: Vec2) {
        self.groups[body.group].set(body.index, slot, force.into());
        self.version += u64::from(self.model.memos_read_forces);
    }

    #[inline]
    pub(super) fn mass(&mut self, body: Body) -> Result<f64> {
        let group = &self.model.groups[body.group];
        let mass = self.value(&group.mass, &Focus::on(body))?.number();
        if mass > 0.0 {
            return Ok(mass);
        }
        let message = format!("the `mass` of `{}` is {mass}, and it must be above 0", self.name_of(body));
        Err(self.error(&group.mass_span, &message).hint("hold it up, as in `max(x, 0.1)`").into())
    }

    #[inline]
    fn push(&mut self, force: &Force, focus: &Focus, mass: f64, neighbours: Option<&Neighbours>) -> Vec2 {
        let vel = self.vector(focus.own, row::VEL);
        match &force.law {
            Law::Gravity(vector) => vector.eval(self, focus).vector() * mass,
            Law::Wind(vector) => vector.eval(self, focus).vector(),
            Law::Friction(strength) => vel.normalize() * -strength.eval(self, focus).number(),
            Law::Drag(strength) => vel.normalize() * -(strength.eval(self, focus).number() * vel.mag() * vel.mag()),
            Law::Flock(flock) => self.flock(flock, focus, neighbours, &force.span),
            Law::Towards(target, pull) => self.towards(force, target, pull, focus),
        }
    }

    fn towards(&mut self, force: &Force, target: &Target, pull: &Pull, focus: &Focus) -> Vec2 {
        let pos = self.vector(focus.own, row::POS);
        let from_member = |state: &mut Self, other: Body| {
            let focus = focus.with(other);
            let is_on = other != focus.own && force.when_other.eval(state, &focus).is_true();
            if is_on { state.pull(pull, state.vector(other, row::POS) - pos, &focus) } else { Vec2::ZERO }
        };
        match *target {
            Target::Point(ref point) => {
                let offset = point.eval(self, focus).vector() - pos;
                self.pull(pull, offset, focus)
            }
            Target::Nearest(group) => {
                self.nearest(group, pos, focus.own, &force.span).map_or(Vec2::ZERO, |other| from_member(self, other))
            }
            Target::All(group) => {
                let reach = if let Pull::Field { range: Expr::Constant(range), .. } = pull {
                    range.number()
                } else {
                    f64::INFINITY
                };
                let grid = self.grids[group].reaching(&self.groups[group], reach);
                let candidates = grid.near(pos);
                if !self.spend(candidates.len(), &force.span) {
                    return Vec2::ZERO;
                }
                candidates
                    .iter()
                    .fold(Vec2::ZERO, |sum, index| sum + from_member(self, Body { group, index: *index as usize }))
            }
        }
    }

    /// The force from one target, which lies at `offset` from the body.
    fn pull(&mut self, pull: &Pull, offset: Vec2, focus: &Focus) -> Vec2 {
        let distance = offset.mag();
        let mut number = |key: &Expr| key.eval(self, focus).number();
        match pull {
            Pull::Field { range, .. } if distance > number(range) => Vec2::ZERO,
            Pull::Field { turn, strength, falloff, min_distance, max_distance, .. } => {
                let strength = number(strength);
                let held = distance.min(number(max_distance)).max(number(min_distance));
                let force = offset.set_mag(match falloff {
                    Falloff::None => strength,
                    Falloff::Inverse => strength / held,
                    Falloff::InverseSquare => strength / (held * held),
                });
                match turn {
                    Turn::Towards => force,
                    Turn::Away => -force,
                    Turn::Clockwise => -force.quarter_turn(),
                }
            }
            Pull::Spring { stiffness, length } => match (number(stiffness), number(length)) {
                // The lesson's rubber band never normalises, and its last digits show it.
                (stiffness, 0.0) => offset * stiffness,
                (stiffness, length) => offset.set_mag(stiffness * (distance - length)),
            },
            Pull::Seek { max_force, slow_within } => {
                let max_force = number(max_force);
                let slow_within = number(slow_within);
                let full_speed = self.model.groups[focus.own.group].max_speed.eval(self, focus).number();
                let speed = if distance < slow_within { distance / slow_within * full_speed } else { full_speed };
                (offset.set_mag(speed) - self.vector(focus.own, row::VEL)).limit(max_force)
            }
        }
    }
}
