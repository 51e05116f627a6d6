//! Declares the groups and their keys, before any formula is compiled.

use std::borrow::Cow;

use indexmap::IndexSet;

use super::compiler::Compiler;
use super::declared_group::{DeclaredGroup, GROUP_KEYS, GroupKind, WORLD};
use super::declared_key::{DeclaredKey, Origin};
use super::gradients::WrittenGradient;
use crate::diagnostic::{Checked, Result};
use crate::formula::{GroupId, KeyId, Type};
use crate::limits;
use crate::scene::document::{Item, Node, Table};
use crate::scene::entry::Entry;
use crate::scene::fields::{self, Kind};
use crate::scene::model::row;

impl<'d> Compiler<'d> {
    pub fn declare_groups(&mut self) -> Checked<()> {
        let document = self.document;
        let world = Entry::new(None, &fields::SCENE, &document.span);
        self.groups.push(DeclaredGroup::new("the scene".into(), None, GroupKind::World, world));
        for key in document.root.keys() {
            let (section, kind) = match key.as_str() {
                "chick" => (&fields::CHICK, GroupKind::Movers),
                "targets" => (&fields::TARGETS, GroupKind::Targets),
                "probes" => (&fields::PROBES, GroupKind::Probes),
                "bodies" => (&fields::BODIES, GroupKind::Movers),
                "emitters" => (&fields::EMITTERS, GroupKind::Emitters),
                _ => continue,
            };
            for (place, entry) in Entry::list(document, key, section).into_iter().enumerate() {
                if self.groups.len() > limits::GROUPS {
                    let message =
                        format!("this is past the limit of {} groups of bodies", limits::grouped(limits::GROUPS));
                    return Err(entry.span.error(message).hint("give one entry a `count`, or a list in `pos`").into());
                }
                let name = entry.name.clone().unwrap_or_else(|| format!("{key}.{place}"));
                self.groups.push(DeclaredGroup::new(name, Some(key), kind, entry));
            }
        }
        let mut outcomes = Vec::new();
        // A given name wins over a section's default one.
        for is_given in [true, false] {
            for group in 1..self.groups.len() {
                if self.groups[group].entry.written("name").is_some() == is_given {
                    outcomes.push(self.attempt(|compiler| compiler.name_group(group, is_given)));
                }
            }
        }
        let variables = document.get("vars").and_then(Node::as_table);
        outcomes.push(self.attempt(|compiler| compiler.declare_variables(WORLD, variables)));
        for group in 1..self.groups.len() {
            let entry = self.groups[group].entry.clone();
            outcomes.push(self.attempt(|compiler| compiler.declare_keys(group, &entry)));
        }
        Ok(outcomes.into_iter().collect::<Result<(), _>>()?)
    }

    pub fn add_key(&mut self, key: DeclaredKey<'d>) -> Checked<KeyId> {
        const BYTES_FOR_A_KEY: usize = 16;
        self.assets.files.budget.charge(BYTES_FOR_A_KEY, &key.span)?;
        self.groups[key.group].keys.insert(key.name.clone(), self.keys.len());
        self.keys.push(key);
        Ok(self.keys.len() - 1)
    }

    fn declare_variables(&mut self, group: GroupId, variables: Option<&'d Table>) -> Checked<()> {
        let mut outcome = Ok(());
        for (name, Item { key_span, node }) in variables.into_iter().flatten() {
            let allowed = self.errors.report(self.allow_variable(group, name, key_span));
            if allowed.is_ok() && self.find_key(group, name).is_none() {
                self.add_key(DeclaredKey::new(group, name, node.span.clone(), Origin::Variable(node), None, None))?;
            }
            outcome = outcome.and(allowed);
        }
        Ok(outcome?)
    }

    fn declare_keys(&mut self, group: GroupId, entry: &Entry<'d>) -> Checked<()> {
        let given =
            [entry.table, entry.house_style].into_iter().flatten().flat_map(|table| table.keys().map(String::as_str));
        let is_probe = self.groups[group].kind == GroupKind::Probes;
        let section = if is_probe { &fields::PROBES } else { &fields::CHICK };
        let mut names: IndexSet<_> = given.chain(section.fields(None).map(|field| field.name)).collect();
        if is_probe {
            self.declare_probed_keys(group, entry)?;
            names.retain(|name| !["each", "vars", "acc"].contains(name));
        }
        // A body that gives no `soft` may have a variable of that name.
        names.retain(|name| *name != "soft" || entry.given(name).is_some());
        for name in names {
            if name == "vars" {
                for table in [entry.table, entry.house_style].into_iter().flatten() {
                    self.declare_variables(group, table.get("vars").and_then(|item| item.node.as_table()))?;
                }
            } else if name == "edges" {
                self.declare_edges(group, entry.given(name).and_then(Node::as_table))?;
            } else if name == "fill"
                && let Some(gradient) = entry.given(name).map(WrittenGradient::of).transpose()?.flatten()
            {
                self.declare_gradient(group, &gradient)?;
            } else if !GROUP_KEYS.contains(&name) && self.find_key(group, name).is_none() {
                self.add_key(standard_key(group, entry, if name == "radius" { "size" } else { name }))?;
            }
        }
        for (name, kind, slot) in
            [("acc", Type::Vector, row::ACC), ("age", Type::Number, row::AGE), ("i", Type::Number, row::NUMBER)]
        {
            if !is_probe || self.find_key(group, name).is_none() {
                self.add_key(DeclaredKey::new(
                    group,
                    name,
                    entry.span.clone(),
                    Origin::Simulated,
                    Some(kind),
                    Some(slot),
                ))?;
            }
        }
        Ok(())
    }

    /// The values in an `edges` table are keys like any other, such as `edges.margin`.
    fn declare_edges(&mut self, group: GroupId, edges: Option<&'d Table>) -> Checked<()> {
        for (name, Item { node, .. }) in edges.into_iter().flatten() {
            if let Some(kind @ Kind::Value(value_type)) = fields::EDGES.kind_of(name) {
                let origin = Origin::Written(Cow::Borrowed(node), kind);
                let name = format!("edges.{name}");
                self.add_key(DeclaredKey::new(group, &name, node.span.clone(), origin, Some(value_type), None))?;
            }
        }
        Ok(())
    }
}

fn standard_key<'d>(group: GroupId, entry: &Entry<'d>, name: &str) -> DeclaredKey<'d> {
    let kind = entry.kind(name);
    let origin = match (name, entry.given("radius"), entry.get(name)) {
        ("size", Some(radius), _) => Origin::Radius(radius),
        (_, _, Some(node)) => Origin::Written(node, kind),
        ("fill", ..) => Origin::LookColour,
        _ => Origin::Fixed(f64::INFINITY.into()),
    };
    let span = entry.span_of(if matches!(origin, Origin::Radius(_)) { "radius" } else { name });
    let value_type = match kind {
        Kind::Value(value_type) => value_type,
        Kind::Paint => Type::Colour,
        Kind::Points => Type::Vector,
        _ => Type::Text,
    };
    let slot = [("pos", row::POS), ("vel", row::VEL), ("life", row::LIFE)].into_iter().find(|state| state.0 == name);
    DeclaredKey::new(group, name, span, origin, Some(value_type), slot.map(|state| state.1))
}
