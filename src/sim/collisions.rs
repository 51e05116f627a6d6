//! What happens when two bodies touch.

use super::State;
use super::contacts::{Contacts, Disc};
use crate::diagnostic::Result;
use crate::formula::{Body, Env, Fault, Focus, GroupId};
use crate::limits;
use crate::scene::{Action, Collision, Response, row};

impl State<'_> {
    pub(super) fn collide(&mut self, collision: &Collision) -> Result<()> {
        let [first, second] = collision.between;
        let askers = self.discs(first);
        let mut contacts = Contacts::new(if first == second { askers.clone() } else { self.discs(second) }, &askers);
        let cost = self.cost_of_a_test(collision, &contacts, &askers)?;
        // An action may change a variable that every size depends on.
        let resizes_all = self.model.groups[second].size_reads_world;
        for own in (0..self.groups[first].len()).map(|index| Body { group: first, index }) {
            let mut from = if first == second { own.index + 1 } else { 0 };
            while self.is_alive(own) {
                let found = contacts.next(self.disc(own), from);
                self.spend(cost * std::mem::take(&mut contacts.tests), &collision.span);
                self.require()?;
                let Some(index) = found else { break };
                from = index + 1;
                if self.is_alive(Body { group: second, index }) {
                    self.respond(collision, &Focus::on(own).with(Body { group: second, index }))?;
                }
                if resizes_all && !self.touched.is_empty() {
                    self.touched = self.in_turn(second).collect();
                    self.spend(self.touched.len(), &collision.span);
                }
                while let Some(body) = self.touched.pop() {
                    if body.group == second {
                        contacts.update(body.index, self.disc(body));
                    }
                }
            }
        }
        self.settle();
        self.require()
    }

    /// What each test counts for. A crowd that would take many seconds to run into the limit is
    /// refused at once, or, if removals may thin it out, is given a fraction of the limit to do so.
    fn cost_of_a_test(&mut self, collision: &Collision, contacts: &Contacts, askers: &[Disc]) -> Result<usize> {
        const COST_IN_A_CROWD: usize = 5;
        let [first, second] = collision.between;
        let is_over = |tests: usize| tests as u64 > limits::PAIR_TESTS;
        let may_be_over = is_over(askers.len().saturating_mul(self.groups[second].len()));
        // A group that collides with itself meets each pair once.
        let tests = if may_be_over { contacts.forecast(askers) / if first == second { 2 } else { 1 } } else { 0 };
        let thins_out = collision.response == Response::Eat
            || collision.actions.iter().any(|action| matches!(action, Action::Remove { .. }));
        if is_over(tests) && !thins_out {
            self.spend(tests, &collision.span);
        }
        self.require().map(|()| if is_over(tests) { COST_IN_A_CROWD } else { 1 })
    }

    #[inline]
    fn disc(&mut self, body: Body) -> Disc {
        let group = &self.model.groups[body.group];
        let size = group.size.eval(self, &Focus::on(body)).number();
        if size.is_nan() {
            self.fail(Fault::NotANumber(group.span.clone(), "size".into(), body));
        }
        (self.vector(body, row::POS), if size.is_nan() { 0.0 } else { size / 2.0 })
    }

    fn discs(&mut self, group: GroupId) -> Vec<Disc> {
        (0..self.groups[group].len()).map(|index| self.disc(Body { group, index })).collect()
    }

    fn respond(&mut self, collision: &Collision, focus: &Focus) -> Result<()> {
        let own = focus.own;
        let other = focus.other.expect("a collision has two bodies");
        let vel = self.vector(own, row::VEL);
        let closing =
            (vel - self.vector(other, row::VEL)).dot(self.vector(other, row::POS) - self.vector(own, row::POS));
        let must_approach = matches!(collision.response, Response::Bounce | Response::Reverse);
        if (must_approach && closing <= 0.0) || !self.value(&collision.when, focus)?.is_true() {
            return Ok(());
        }
        match collision.response {
            Response::Bounce => self.bounce(collision, focus, other)?,
            Response::Reverse => {
                let restitution = self.value(&collision.restitution, focus)?.number();
                self.assign(own, row::VEL, (vel * -restitution).into(), &collision.span)?;
                self.touched.push(own);
            }
            Response::Eat => {
                self.remove(other);
                self.touched.push(other);
            }
            Response::None => {}
        }
        self.run_actions(&collision.actions, focus)?;
        self.require()
    }

    fn bounce(&mut self, collision: &Collision, focus: &Focus, other: Body) -> Result<()> {
        let mut lightness = |body: Body| {
            if self.model.groups[body.group].is_target() { Ok(0.0) } else { self.mass(body).map(|mass| 1.0 / mass) }
        };
        let own_lightness = lightness(focus.own)?;
        let other_lightness = lightness(other)?;
        let restitution = self.value(&collision.restitution, focus)?.number();
        let [(pos, radius), (other_pos, other_radius)] = [focus.own, other].map(|body| self.disc(body));
        let normal = (other_pos - pos).normalize();
        let closing = (self.vector(focus.own, row::VEL) - self.vector(other, row::VEL)).dot(normal);
        let overlap = radius + other_radius - pos.dist(other_pos);
        for (body, lightness, away) in [(focus.own, own_lightness, -normal), (other, other_lightness, normal)] {
            if lightness > 0.0 {
                let share = away * (lightness / (own_lightness + other_lightness));
                let vel = self.vector(body, row::VEL) + share * ((1.0 + restitution) * closing);
                self.assign(body, row::VEL, vel.into(), &collision.span)?;
                self.assign(body, row::POS, (self.vector(body, row::POS) + share * overlap).into(), &collision.span)?;
                self.touched.push(body);
            }
        }
        Ok(())
    }
}
