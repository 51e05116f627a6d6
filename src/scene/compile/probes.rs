//! Declares the keys of a probe, which the sketch fills in, and builds its group.

use super::compiler::Compiler;
use super::declared_key::{DeclaredKey, Origin};
use crate::diagnostic::Checked;
use crate::formula::{Expr, GroupId, Type, Value};
use crate::scene::entry::Entry;
use crate::scene::model::{Group, Role, row};
use crate::scene::sketch::probed_keys;

impl<'d> Compiler<'d> {
    /// Those of its keys that are not formulas.
    pub fn declare_probed_keys(&mut self, group: GroupId, entry: &Entry<'d>) -> Checked<()> {
        if self.document.get("sketch").is_none() {
            let error = entry.span.error("a probe reads a sketch, and this scene has none");
            return Err(error.hint("add a [sketch], or make it one of the [[targets]]").into());
        }
        for (name, item) in entry.given("vars").and_then(|variables| variables.as_table()).into_iter().flatten() {
            self.allow_variable(group, name, &item.key_span)?;
        }
        let fixed = [("pos", row::POS), ("vel", row::VEL), ("acc", row::ACC), ("life", row::LIFE)];
        for key in probed_keys(entry) {
            let kind = if key.is_vector { Type::Vector } else { Type::Number };
            let slot = fixed
                .iter()
                .find(|fixed| fixed.0 == key.name)
                .map_or_else(|| self.groups[group].allocate(kind), |fixed| fixed.1);
            self.add_key(DeclaredKey::new(
                group,
                key.name,
                key.node.span.clone(),
                Origin::Simulated,
                Some(kind),
                Some(slot),
            ))?;
        }
        for (name, slot) in [
            ("pos", Some(row::POS)),
            ("vel", Some(row::VEL)),
            ("life", Some(row::LIFE)),
            ("size", None),
            ("mass", None),
        ] {
            if self.find_key(group, name).is_none() {
                let default = entry.get(name).and_then(|node| node.number_within(0.0, f64::MAX).ok());
                let origin = default.map_or(Origin::Simulated, |number| Origin::Fixed(Value::from(number)));
                let kind = if default.is_some() { Type::Number } else { Type::Vector };
                self.add_key(DeclaredKey::new(group, name, entry.span.clone(), origin, Some(kind), slot))?;
            }
        }
        Ok(())
    }

    pub fn probe_group(&mut self, id: GroupId, entry: &Entry) -> Checked<Group> {
        let mut slots = Vec::new();
        for key in probed_keys(entry) {
            let declared = &self.keys[self.groups[id].keys[key.name]];
            if declared.is_assigned {
                let error =
                    key.node.span.error(format!("`{}` is read from the sketch, so no action can change it", key.name));
                return Err(error.hint("change the sketch's own code, with `sketch.replace`").into());
            }
            slots.push(declared.slot.expect("it is declared with a slot"));
        }
        let appearance = Some(self.appearance(id)?);
        Ok(Group {
            role: Role::Probe { slots, displaced: self.groups[id].allocate(Type::Vector) },
            count: Expr::constant(0.0),
            mass: self.own_key(id, "mass")?.expr,
            size: self.own_key(id, "size")?.expr,
            last_step: self.groups[id].last_step,
            appearance,
            ..Group::world(self.groups[id].name.clone(), entry.span.clone())
        })
    }
}
