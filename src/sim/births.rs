//! Brings bodies into the world.

use super::State;
use crate::diagnostic::{Result, Span};
use crate::formula::{Body, Env, Focus, GroupId};
use crate::limits;
use crate::scene::{Emission, Init, Role, row};

impl State<'_> {
    /// Works out one stored value of a newborn, or of the world.
    pub(super) fn initialise(&mut self, init: &Init, focus: &Focus) -> Result<()> {
        let value = self.value(&init.expr, focus)?;
        self.assign(focus.own, init.slot, value, &init.span)
    }

    /// Makes the members that a group starts with.
    pub(super) fn populate(&mut self, id: GroupId) -> Result<()> {
        let group = &self.model.groups[id];
        let count = self.value(&group.count, &Focus::WORLD)?.number();
        self.bear(id, count, None, true, &group.count_span)
    }

    /// Bears what an emitter owes in this frame.
    pub(super) fn emit_due(&mut self, group: GroupId, emission: &Emission, owed: &mut f64) -> Result<()> {
        if !self.value(&emission.when, &Focus::WORLD)?.is_true() {
            return Ok(());
        }
        let rate = self.value(&emission.rate, &Focus::WORLD)?.number();
        *owed += if rate < 0.0 { 0.0 } else { rate };
        // The small excess lets ten tenths make a whole.
        let due = (*owed + 1e-9).floor();
        *owed -= due;
        self.bear(group, due, None, true, &emission.span)
    }

    /// Bears `count` members, rounded down. Unless they appear `at_once`, they wait for `settle`.
    pub(super) fn bear(
        &mut self,
        id: GroupId,
        count: f64,
        parent: Option<Body>,
        at_once: bool,
        span: &Span,
    ) -> Result<()> {
        if count.is_nan() {
            return Err(self.error(span, "this number of births is NaN").hint("look for a division by zero").into());
        }
        if count < 1.0 {
            return Ok(());
        }
        self.require_room(id, count.floor(), span)?;
        let group = &self.model.groups[id];
        let start = parent.map_or(self.model.size / 2.0, |parent| self.vector(parent, row::POS));
        for number in 0..count as usize {
            let body = Body { group: id, index: self.groups[id].push() };
            self.set(body, row::POS, start);
            self.set(body, row::NUMBER, number);
            let focus = Focus { other: parent, ..Focus::on(body) };
            for init in
                group.birth.iter().filter(|init| init.only.is_none_or(|(place, points)| number % points == place))
            {
                self.initialise(init, &focus)?;
            }
            if let Role::Target { placed, .. } = group.role {
                self.set(body, placed, self.stored(body, row::POS));
            }
            if at_once {
                self.groups[id].reveal();
                self.version += 1;
            }
        }
        Ok(())
    }

    fn require_room(&self, id: GroupId, newborns: f64, span: &Span) -> Result<()> {
        let mut bodies = newborns;
        let mut numbers = newborns * self.model.groups[id].stride as f64;
        for (members, group) in self.groups.iter().zip(&self.model.groups).skip(1) {
            bodies += members.held() as f64;
            numbers += (members.held() * group.stride) as f64;
        }
        let panels = self.model.panels;
        let (limit, what, cure) = if bodies > (limits::BODIES / panels) as f64 {
            (limits::BODIES, "living bodies", "bear fewer, or let them die sooner with `decay`")
        } else if numbers > (limits::STORED_NUMBERS / panels) as f64 {
            (limits::STORED_NUMBERS, "numbers stored in bodies", "bear fewer, or give each fewer `vars` and dice")
        } else {
            return Ok(());
        };
        let shared = if panels > 1 { format!(", which {panels} panels share equally") } else { String::new() };
        let message = format!("this is past the limit of {} {what}{shared}", limits::grouped(limit));
        Err(self.error(span, &message).hint(cure).into())
    }
}
