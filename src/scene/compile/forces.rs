//! Compiles each force for each group that it acts on.

use super::Compiler;
use super::groups::GroupKind;
use super::scope::{FormulaContext, FormulaScope};
use crate::diagnostic::{Result, closest, did_you_mean};
use crate::formula::{Expr, GroupId, Reads, Scope, is_name};
use crate::scene::entry::Entry;
use crate::scene::{Falloff, Flock, Force, Law, Pull, Target, Turn};

/// About what the header and the type of a force take to write.
const FORCE_BYTES: usize = 32;

impl Compiler<'_> {
    pub fn forces_on(&mut self, group: GroupId) -> Vec<Force> {
        let mut forces = Vec::new();
        for entry in self.forces.clone().iter() {
            if self.attempt(|compiler| compiler.acts_on(entry, group)) == Some(true) {
                forces.extend(self.attempt(|compiler| compiler.force(entry, group)));
            }
        }
        forces
    }

    /// A force with nothing to push would be compiled for no group, and its mistakes go unseen.
    pub fn refuse_idle_forces(&self) -> Result<()> {
        let can_move = self.groups.iter().any(|group| matches!(group.kind, GroupKind::Movers | GroupKind::Emitters));
        match self.forces.first() {
            Some(force) if !can_move => {
                let hint = "add a [chick], [[bodies]] or [[emitters]]";
                Err(force.span.error("this force has nothing to push").hint(hint).into())
            }
            _ => Ok(()),
        }
    }

    fn acts_on(&mut self, entry: &Entry, group: GroupId) -> Result<bool> {
        self.budget().spend_on(&entry.span_of("on"))?;
        let is_target = self.groups[group].kind == GroupKind::Targets;
        let Some(on) = entry.given("on") else { return Ok(!is_target) };
        let is_named = self.groups_in(on)?.contains(&group);
        if is_named && is_target {
            return Err(on.span.error("a target is placed, never pushed").hint("make it one of the [[bodies]]").into());
        }
        Ok(is_named)
    }

    fn force(&mut self, entry: &Entry, group: GroupId) -> Result<Force> {
        self.budget().spend(FORCE_BYTES, &entry.span)?;
        let is_unlimited = |most: Expr| most.as_constant().is_some_and(|most| most.number().is_infinite());
        if matches!(entry.word, "seek" | "flock") && is_unlimited(self.own_key(group, "max_speed")?.expr) {
            let name = &self.groups[group].name;
            let message = format!("`{}` steers at full speed, and `{name}` has no `max_speed`", entry.word);
            let hint = "give it one, such as max_speed = 4, or limit the force with `on`";
            return Err(entry.span_of("type").error(message).hint(hint).into());
        }
        let mut scope = self.at(FormulaContext::event(group));
        let law = match entry.word {
            "gravity" => Law::Gravity(scope.expr(entry, "vector")),
            "wind" => Law::Wind(scope.expr(entry, "vector")),
            "friction" => Law::Friction(scope.expr(entry, "strength")),
            "drag" => Law::Drag(scope.expr(entry, "strength")),
            "flock" => {
                let keys = ["range", "spacing", "separation", "alignment", "cohesion", "max_force"];
                let [range, spacing, separation, alignment, cohesion, max_force] =
                    keys.map(|key| scope.expr(entry, key));
                Law::Flock(Box::new(Flock { range, spacing, separation, alignment, cohesion, max_force }))
            }
            _ => Law::Towards(scope.target(entry)?, Box::new(scope.pull(entry)?)),
        };
        let when = scope.typed(entry, "when")?;
        let always = Expr::constant(true);
        let (when, when_other) = if when.reads.any(Reads::OTHER) { (always, when.expr) } else { (when.expr, always) };
        Ok(Force { name: entry.name.clone(), law, when, when_other, record: None, span: entry.span.clone() })
    }
}

impl FormulaScope<'_, '_> {
    /// From here on, `other` is the member of the target group that acts.
    fn target(&mut self, entry: &Entry) -> Result<Target> {
        let node = entry.require("target")?;
        let picks_all = entry.word("pick", &[false, true])?;
        let name = node.as_text().unwrap_or_default().trim();
        if is_name(name) && !self.knows(name) {
            let points = [self.group_names(), vec!["mouse", "center"]].concat();
            let known = Some(self.names()).filter(|names| closest(name, names).is_some()).unwrap_or(points);
            return Err(node.span.error(format!("unknown target `{name}`")).hint(did_you_mean(name, &known)).into());
        }
        if self.group(name).is_none() {
            return Ok(Target::Point(self.expr(entry, "target")));
        }
        self.context.others = self.compiler.groups_in(&node)?;
        Ok(if picks_all { Target::All(self.context.others[0]) } else { Target::Nearest(self.context.others[0]) })
    }

    fn pull(&mut self, entry: &Entry) -> Result<Pull> {
        let turn = match entry.word {
            "spring" => {
                return Ok(Pull::Spring {
                    stiffness: self.expr(entry, "stiffness"),
                    length: self.expr(entry, "length"),
                });
            }
            "seek" => {
                return Ok(Pull::Seek {
                    max_force: self.expr(entry, "max_force"),
                    slow_within: self.expr(entry, "slow_within"),
                });
            }
            "attract" => Turn::Towards,
            "repel" => Turn::Away,
            _ => Turn::Clockwise,
        };
        let [max_distance, range] =
            ["max_distance", "range"].map(|key| self.optional(entry, key).unwrap_or(Expr::constant(f64::INFINITY)));
        Ok(Pull::Field {
            turn,
            strength: self.expr(entry, "strength"),
            falloff: entry.word("falloff", &[Falloff::None, Falloff::Inverse, Falloff::InverseSquare])?,
            min_distance: self.expr(entry, "min_distance"),
            max_distance,
            range,
        })
    }
}
