//! Compiles each force for each group that it acts on.

use super::compiler::Compiler;
use super::context::FormulaContext;
use super::declared_group::DeclaredGroup;
use super::scope::FormulaScope;
use crate::diagnostic::{Checked, closest, did_you_mean};
use crate::formula::{Expr, GroupId, Reads, Scope, is_name};
use crate::scene::entry::Entry;
use crate::scene::fields::{self, ForceType, Pick};
use crate::scene::model::{EntryKind, Flock, Force, Law, Pull, Target, Turn};
use crate::words::AnyWord;

impl Compiler<'_> {
    pub fn declare_forces(&mut self) {
        for entry in Entry::list(self.document, "forces", &fields::FORCE) {
            self.forces.has_unnamed |= entry.name.is_none();
            self.forces.names.extend(entry.name);
        }
    }

    /// For each group, the forces that act on it.
    pub fn forces(&mut self) -> Vec<Vec<Force>> {
        let mut forces: Vec<Vec<Force>> = self.groups.iter().map(|_| Vec::new()).collect();
        let entries = Entry::list(self.document, "forces", &fields::FORCE);
        if let Some(first) = entries.first() {
            self.errors.keep(self.require_something_to_push(first));
        }
        for entry in &entries {
            for group in self.attempt(|compiler| compiler.pushed_groups(entry)).into_iter().flatten() {
                forces[group].extend(self.attempt(|compiler| compiler.force(entry, group)));
            }
        }
        forces.iter_mut().for_each(|own| own.sort_by_key(|force| matches!(force.law, Law::RestingFriction(_))));
        forces
    }

    /// A force with nothing to push would be compiled for no group, and its mistakes go unseen.
    fn require_something_to_push(&self, force: &Entry) -> Checked<()> {
        if self.groups.iter().any(DeclaredGroup::is_pushed) {
            return Ok(());
        }
        Err(force.span.error("this force has nothing to push").hint("add a [chick], [[bodies]] or [[emitters]]").into())
    }

    pub fn pushed_groups(&mut self, force: &Entry) -> Checked<Vec<GroupId>> {
        let is_pushed = |group: &GroupId| self.groups[*group].is_pushed();
        let Some(on) = force.given("on") else { return Ok((0..self.groups.len()).filter(is_pushed).collect()) };
        let (pushed, targets): (Vec<_>, Vec<_>) = self.groups_in(on)?.into_iter().partition(is_pushed);
        if !targets.is_empty() {
            self.errors.add(on.span.error("a target is placed, never pushed").hint("make it one of the [[bodies]]"));
        }
        Ok(pushed)
    }

    fn force(&mut self, entry: &Entry, group: GroupId) -> Checked<Force> {
        let mut scope = self.at(FormulaContext::event(group));
        let law = scope.law(entry)?;
        let condition = scope.watched_when(entry, EntryKind::Force);
        let mut force = Force {
            name: entry.name.clone(),
            law,
            when: Expr::constant(true),
            when_other: Expr::constant(true),
            reads: scope.reads,
            record: None,
            watch: condition.id,
            span: entry.span.clone(),
        };
        if condition.reads.any(Reads::OTHER) {
            force.when_other = condition.when;
        } else {
            force.when = condition.when;
        }
        Ok(force)
    }
}

impl FormulaScope<'_, '_> {
    fn law(&mut self, entry: &Entry) -> Checked<Law> {
        let force_type: ForceType = entry.subtype();
        Ok(match force_type {
            ForceType::Gravity => Law::Gravity(self.expr(entry, "vector")),
            ForceType::Wind => Law::Wind(self.expr(entry, "vector")),
            ForceType::Friction if entry.flag("rests")? => Law::RestingFriction(self.expr(entry, "strength")),
            ForceType::Friction => Law::Friction(self.expr(entry, "strength")),
            ForceType::Drag => Law::Drag(self.expr(entry, "strength")),
            ForceType::Attract => self.field(entry, Turn::Towards)?,
            ForceType::Repel => self.field(entry, Turn::Away)?,
            ForceType::Vortex => self.field(entry, Turn::Clockwise)?,
            ForceType::Spring => {
                let target = self.target(entry)?;
                let stiffness = self.expr(entry, "stiffness");
                let length = self.expr(entry, "length");
                Law::Towards(target, Box::new(Pull::Spring { stiffness, length }))
            }
            ForceType::Seek => {
                self.require_max_speed(entry, force_type)?;
                let target = self.target(entry)?;
                let max_force = self.expr(entry, "max_force");
                let slow_within = self.expr(entry, "slow_within");
                Law::Towards(target, Box::new(Pull::Seek { max_force, slow_within }))
            }
            ForceType::Flock => {
                self.require_max_speed(entry, force_type)?;
                Law::Flock(Box::new(Flock {
                    range: self.expr(entry, "range"),
                    spacing: self.expr(entry, "spacing"),
                    separation: self.expr(entry, "separation"),
                    alignment: self.expr(entry, "alignment"),
                    cohesion: self.expr(entry, "cohesion"),
                    max_force: self.expr(entry, "max_force"),
                }))
            }
        })
    }

    fn require_max_speed(&mut self, entry: &Entry, steering: ForceType) -> Checked<()> {
        let group = self.context.own;
        let max_speed = self.compiler.own_key(group, "max_speed")?.expr;
        if max_speed.as_constant().is_none_or(|most| most.number().is_finite()) {
            return Ok(());
        }
        let name = &self.compiler.groups[group].name;
        let message = format!("`{}` steers at full speed, and `{name}` has no `max_speed`", steering.word());
        let hint = "give it one, such as max_speed = 4, or limit the force with `on`";
        Err(entry.span_of("type").error(message).hint(hint).into())
    }

    /// From here on, `other` is the member of the target group that acts.
    fn target(&mut self, entry: &Entry) -> Checked<Target> {
        let node = entry.require("target")?;
        let pick: Pick = entry.word("pick")?;
        let name = node.as_text().unwrap_or_default().trim();
        if is_name(name) && !self.knows(name) {
            let points = [self.group_names(), vec!["mouse", "center"]].concat();
            let known = Some(self.names()).filter(|names| closest(name, names).is_some()).unwrap_or(points);
            return Err(node.span.error(format!("unknown target `{name}`")).hint(did_you_mean(name, &known)).into());
        }
        let Some(group) = self.group(name) else { return Ok(Target::Point(self.expr(entry, "target"))) };
        self.context.others = vec![group];
        Ok(match pick {
            Pick::Nearest => Target::Nearest(group),
            Pick::All => Target::All(group),
        })
    }

    fn field(&mut self, entry: &Entry, turn: Turn) -> Checked<Law> {
        let target = self.target(entry)?;
        let unlimited = || Expr::constant(f64::INFINITY);
        let pull = Pull::Field {
            turn,
            max_distance: self.optional(entry, "max_distance").unwrap_or_else(unlimited),
            range: self.optional(entry, "range").unwrap_or_else(unlimited),
            strength: self.expr(entry, "strength"),
            falloff: entry.word("falloff")?,
            min_distance: self.expr(entry, "min_distance"),
        };
        Ok(Law::Towards(target, Box::new(pull)))
    }
}
