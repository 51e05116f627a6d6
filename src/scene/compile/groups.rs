//! Declares the groups and their keys, before any formula is compiled.

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};

use super::keys::{DeclaredKey, Need, Origin};
use super::{Compiler, WORLD};
use crate::diagnostic::{Error, Result};
use crate::formula::{GroupId, KeyId, Slot, Type};
use crate::limits;
use crate::scene::document::{Item, Node, Table};
use crate::scene::entry::Entry;
use crate::scene::fields::{self, Kind};
use crate::scene::row;

/// The keys that describe the group as a whole, rather than each member.
pub const GROUP_KEYS: [&str; 5] = ["name", "count", "edges", "rate", "when"];

/// What one key counts for in the budget.
const KEY_BYTES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum GroupKind {
    World,
    Targets,
    Movers,
    Emitters,
}

pub struct DeclaredGroup<'d> {
    pub name: String,
    /// The top-level key that it stands under.
    pub section: &'d str,
    pub kind: GroupKind,
    pub entry: Entry<'d>,
    /// In the order written, which is the order in which they roll their dice.
    pub keys: IndexMap<String, KeyId>,
    /// Whether an action emits from it, and the groups whose members run such an action.
    pub is_emitted: bool,
    pub emitted_by: Vec<GroupId>,
    /// The length of its `pos`, if that is a list of points.
    pub points: Option<usize>,
    /// What its `count` reads.
    pub count_needs: Vec<Need>,
    pub stride: usize,
}

impl DeclaredGroup<'_> {
    pub fn allocate(&mut self, kind: Type) -> Slot {
        self.stride += kind.width();
        Slot { offset: self.stride - kind.width(), width: kind.width() }
    }

    pub fn key_names(&self) -> impl Iterator<Item = &str> {
        let radius = (self.kind != GroupKind::World).then_some("radius");
        self.keys.keys().map(String::as_str).filter(|name| !name.contains('.')).chain(radius)
    }

    pub fn is_lone(&self) -> bool {
        let has_list = self
            .entry
            .given("pos")
            .and_then(Node::as_list)
            .is_some_and(|items| items.iter().any(|item| item.as_list().is_some()));
        self.kind != GroupKind::Emitters && self.entry.given("count").is_none() && !has_list
    }
}

impl<'d> Compiler<'d> {
    pub fn declare_groups(&mut self) -> Result<()> {
        let document = self.document;
        self.add_group("the scene".into(), "", GroupKind::World, Entry::new(None, &fields::SCENE, &document.span));
        for key in document.root.keys() {
            let (section, kind) = match key.as_str() {
                "chick" => (&fields::CHICK, GroupKind::Movers),
                "targets" => (&fields::TARGETS, GroupKind::Targets),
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
                self.add_group(entry.name.clone().unwrap_or_else(|| format!("{key}.{place}")), key, kind, entry);
            }
        }
        let mut errors = Error::default();
        // A given name wins over a section's default one.
        for is_given in [true, false] {
            for group in 1..self.groups.len() {
                if self.groups[group].entry.written("name").is_some() == is_given {
                    errors.keep(self.name_group(group, is_given));
                }
            }
        }
        errors.keep(self.declare_variables(WORLD, document.get("vars").and_then(Node::as_table)));
        for group in 1..self.groups.len() {
            errors.keep(self.declare_keys(group));
        }
        errors.finish()
    }

    fn add_group(&mut self, name: String, section: &'d str, kind: GroupKind, entry: Entry<'d>) {
        let (keys, emitted_by) = Default::default();
        self.groups.push(DeclaredGroup {
            name,
            section,
            kind,
            entry,
            keys,
            is_emitted: false,
            emitted_by,
            points: None,
            count_needs: Vec::new(),
            stride: row::FIXED,
        });
    }

    pub fn add_key(&mut self, key: DeclaredKey<'d>) -> KeyId {
        self.groups[key.group].keys.insert(key.name.clone(), self.keys.len());
        self.keys.push(key);
        self.keys.len() - 1
    }

    fn declare_variables(&mut self, group: GroupId, variables: Option<&'d Table>) -> Result<()> {
        let mut errors = Error::default();
        for (name, Item { key_span, node }) in variables.into_iter().flatten() {
            self.budget().spend(KEY_BYTES, key_span)?;
            if errors.keep(self.allow_variable(group, name, key_span)).is_some() && self.find_key(group, name).is_none()
            {
                self.add_key(DeclaredKey::new(group, name, node.span.clone(), Origin::Variable(node), None, None));
            }
        }
        errors.finish()
    }

    fn declare_keys(&mut self, group: GroupId) -> Result<()> {
        let entry = self.groups[group].entry.clone();
        let given =
            [entry.table, entry.house_style].into_iter().flatten().flat_map(|table| table.keys().map(String::as_str));
        let names: IndexSet<_> = given.chain(fields::CHICK.fields(None).map(|field| field.name)).collect();
        for name in names {
            self.budget().spend(KEY_BYTES, &entry.span)?;
            if name == "vars" {
                for table in [entry.table, entry.house_style].into_iter().flatten() {
                    self.declare_variables(group, table.get("vars").and_then(|item| item.node.as_table()))?;
                }
            } else if name == "edges" {
                self.declare_edges(group, entry.given(name).and_then(Node::as_table));
            } else if !GROUP_KEYS.contains(&name) && self.find_key(group, name).is_none() {
                self.add_key(standard_key(group, &entry, if name == "radius" { "size" } else { name }));
            }
        }
        for (name, kind, slot) in
            [("acc", Type::Vector, row::ACC), ("age", Type::Number, row::AGE), ("i", Type::Number, row::NUMBER)]
        {
            self.add_key(DeclaredKey::new(group, name, entry.span.clone(), Origin::Simulated, Some(kind), Some(slot)));
        }
        Ok(())
    }

    /// The values in an `edges` table are keys like any other, such as `edges.margin`.
    fn declare_edges(&mut self, group: GroupId, edges: Option<&'d Table>) {
        for (name, Item { node, .. }) in edges.into_iter().flatten() {
            if let Some(kind @ Kind::Value(value_type)) = fields::EDGES.kind_of(name) {
                let origin = Origin::Written(Cow::Borrowed(node), kind);
                self.add_key(DeclaredKey::new(
                    group,
                    &format!("edges.{name}"),
                    node.span.clone(),
                    origin,
                    Some(value_type),
                    None,
                ));
            }
        }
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
        Kind::Points => Type::Vector,
        _ => Type::Text,
    };
    let slot = [("pos", row::POS), ("vel", row::VEL), ("life", row::LIFE)].into_iter().find(|state| state.0 == name);
    DeclaredKey::new(group, name, span, origin, Some(value_type), slot.map(|state| state.1))
}
