//! Moves bodies by one step, and applies the canvas's edges.

use super::State;
use crate::diagnostic::Result;
use crate::formula::{Body, Env, Focus, GroupId};
use crate::scene::{EdgeKind, Edges, Group, Role, row};
use crate::vector::vec2;

impl State<'_> {
    pub(super) fn place_targets(&mut self, id: GroupId) -> Result<()> {
        let group = &self.model.groups[id];
        let Role::Target { placed, follows } = &group.role else { return Ok(()) };
        for body in self.in_turn(id) {
            let mut pos = self.vector(body, row::POS);
            if let Some(follows) = follows {
                let wanted = self.value(follows, &Focus::on(body))?;
                // Standing still must not spoil the index that finds the nearest target.
                if wanted.vector() != pos {
                    self.assign(body, row::POS, wanted, &group.pos_span)?;
                    pos = wanted.vector();
                }
            }
            self.set(body, row::VEL, pos - self.vector(body, *placed));
            self.set(body, *placed, pos);
            self.grow_older(body, group);
        }
        self.require()
    }

    pub(super) fn advance(&mut self, id: GroupId) -> Result<()> {
        let group = &self.model.groups[id];
        for body in self.in_turn(id) {
            let focus = Focus::on(body);
            let [max_speed, damping] = [&group.max_speed, &group.damping].map(|key| key.eval(self, &focus).number());
            let vel = (self.vector(body, row::VEL) + self.vector(body, row::ACC)).limit(max_speed) * damping;
            let pos = self.vector(body, row::POS) + vel;
            if !pos.is_finite() {
                self.require()?;
                return Err(self.not_finite(body, if vel.is_finite() { "pos" } else { "vel" }, &group.span));
            }
            self.set(body, row::VEL, vel);
            self.set(body, row::POS, pos);
            self.grow_older(body, group);
            if let Some(edges) = &group.edges {
                self.meet_edges(body, edges, group)?;
            }
        }
        self.groups[id].sweep();
        self.version += 1;
        self.require()
    }

    #[inline]
    fn grow_older(&mut self, body: Body, group: &Group) {
        let decay = group.decay.eval(self, &Focus::on(body)).number();
        self.set(body, row::LIFE, self.stored(body, row::LIFE).number() - decay);
        self.set(body, row::AGE, self.stored(body, row::AGE).number() + 1.0);
    }

    fn meet_edges(&mut self, body: Body, edges: &Edges, group: &Group) -> Result<()> {
        let focus = Focus::on(body);
        let margin = edges.margin.eval(self, &focus).number();
        for (axis, extent) in [self.model.size.x, self.model.size.y].into_iter().enumerate() {
            let pos = row::POS.part(axis);
            let vel = row::VEL.part(axis);
            let at = self.stored(body, pos).number();
            let speed = self.stored(body, vel).number();
            let (limit, opposite, is_heading_out) = match edges.sides[axis] {
                [true, _] if at < margin => (margin, extent - margin, speed < 0.0),
                [_, true] if at > extent - margin => (extent - margin, margin, speed > 0.0),
                _ => continue,
            };
            let (at, speed) = match edges.kind {
                EdgeKind::Remove => {
                    self.remove(body);
                    break;
                }
                EdgeKind::Wrap => (opposite, speed),
                EdgeKind::Stop => (limit, if is_heading_out { 0.0 } else { speed }),
                EdgeKind::Bounce if !edges.clamp.eval(self, &focus).is_true() => {
                    (at, speed * -edges.restitution.eval(self, &focus).number())
                }
                EdgeKind::Bounce if is_heading_out => (limit, speed * -edges.restitution.eval(self, &focus).number()),
                EdgeKind::Bounce => (limit, speed),
            };
            if !vec2(at, speed).is_finite() {
                return Err(self.not_finite(body, "edges", &group.span));
            }
            self.set(body, pos, at);
            self.set(body, vel, speed);
        }
        Ok(())
    }
}
