//! Compiles `[physics]`, and what walls and links share: the groups that they hold, their forces and their style.

use super::compiler::{Compiler, REACTIONS};
use super::context::FormulaContext;
use super::declared_group::{GroupKind, WORLD};
use super::scope::FormulaScope;
use super::watching::WatchedWhen;
use crate::diagnostic::Checked;
use crate::formula::{Expr, GroupId, Reads, Type, Typed};
use crate::scene::document::Data;
use crate::scene::entry::Entry;
use crate::scene::fields::{self, ShapeType};
use crate::scene::model::{Form, Layer, LayerContent, ReactionSlots, Shape, StepClock};

impl Compiler<'_> {
    pub fn declare_clock(&mut self) -> Checked<()> {
        let entry = Entry::section(self.document, "physics", &fields::PHYSICS);
        if entry.given("dt").is_some_and(|dt| matches!(dt.data, Data::Number(..=0.0))) {
            let hint = "give how long a frame lasts: dt = 0.02 is 50 frames a second";
            return Err(entry.span_of("dt").error("`dt` must be above 0").hint(hint).into());
        }
        self.clock = StepClock::new(entry.number("dt")?, entry.whole("substeps")?);
        if self.clock != StepClock::FRAMES && self.groups.iter().any(|group| group.kind == GroupKind::Probes) {
            let span = entry.span_of(if self.clock.substeps > 1 { "substeps" } else { "dt" });
            let error = span.error("a sketch takes one step a frame, so its [[probes]] cannot follow this clock");
            return Err(error.hint("leave [physics] out, and take smaller steps in the sketch's own code").into());
        }
        if self.clock.substeps > 1 {
            // Targets glide along their steps.
            self.groups
                .iter_mut()
                .filter(|group| group.kind == GroupKind::Targets)
                .for_each(|group| group.record_steps());
        }
        Ok(())
    }

    /// Whether `forces.NAME` is measured by the solver. An author's own force of that name hides it.
    pub fn is_reaction(&self, name: &str) -> bool {
        let is_measured = |(force, section): &(&str, &str)| *force == name && self.document.get(section).is_some();
        !self.forces.names.contains(name) && REACTIONS.iter().any(is_measured)
    }

    /// Prepares a group for walls or links to act on.
    pub fn hold(&mut self, group: GroupId) {
        let group = &mut self.groups[group];
        group.record_steps();
        if group.is_pushed() && group.reactions.is_none() {
            let [normal_sum, grip_sum, change_sum] = [Type::Vector; 3].map(|kind| group.allocate(kind));
            group.reactions =
                Some(ReactionSlots { normal_sum, grip_sum, change_sum, normal: None, grip: None, tension: None });
        }
    }

    /// Known only when every formula has compiled.
    pub fn reaction_slots(&self, group: GroupId) -> Option<ReactionSlots> {
        let [normal, grip, tension] = REACTIONS.map(|(name, _)| {
            let key = self.find_key(group, &format!("forces.{name}")).filter(|_| self.is_reaction(name))?;
            self.keys[key].slot
        });
        Some(ReactionSlots { normal, grip, tension, ..self.groups[group].reactions? })
    }

    /// The layer that draws an entry of walls or links. The `reads` of `when` are those of the form too.
    pub fn line_layer(&mut self, entry: &Entry, form: Form, when: WatchedWhen, count: usize) -> Checked<Layer> {
        let WatchedWhen { when, reads, id: watch } = when;
        let count = Expr::constant(count);
        let mut scope = self.at(FormulaContext::drawing(WORLD));
        let z = scope.expr(entry, "z");
        scope.context.repeats = entry.given("count").is_some();
        let style = scope.style(entry, ShapeType::Polygon)?;
        let is_still = (reads | scope.reads).without(Reads::SHAPE) == Reads::NOTHING;
        let shape = Shape {
            form,
            style,
            when,
            count,
            angle: None,
            reveal: None,
            is_fixed: false,
            is_still,
            watch,
            span: entry.span.clone(),
        };
        Ok(Layer { on: WORLD, z, content: LayerContent::Shape(Box::new(shape)) })
    }
}

impl FormulaScope<'_, '_> {
    /// `time` and `dt`, which any name of the author's hides.
    pub fn clock_name(&self, name: &str) -> Option<Typed> {
        let dt = self.compiler.clock.dt;
        match name {
            _ if self.compiler.group_ids.contains_key(name) => None,
            "time" => Some(Typed::new(Expr::Instant, Type::Number, Reads::CLOCK).scaled(dt)),
            "dt" => Some(Typed::constant(dt, Type::Number)),
            _ => None,
        }
    }
}
