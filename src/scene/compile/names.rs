//! The names that an author gives to groups and variables: which are allowed, and finding a group by one.

use indexmap::IndexSet;

use super::compiler::Compiler;
use super::declared_group::{GROUP_KEYS, WORLD};
use super::declared_key::DeclaredKey;
use super::scope::{KEYWORDS, OWN_NAMES, WORLD_NAMES};
use crate::diagnostic::{CheckError, Checked, Error, Span, did_you_mean};
use crate::formula::{GroupId, KeyId, is_name};
use crate::scene::document::Node;
use crate::scene::fields;

fn is_reserved(name: &str) -> bool {
    WORLD_NAMES.contains(&name) || KEYWORDS.contains(&name)
}

fn taken(name: &str, by: &str, span: &Span) -> CheckError {
    span.error(format!("`{name}` already means {by}")).hint("choose another name").into()
}

impl Compiler<'_> {
    pub fn name_group(&mut self, group: GroupId, is_given: bool) -> Checked<()> {
        let entry = &self.groups[group].entry;
        let Some(name) = &entry.name else { return Ok(()) };
        let span = entry.span_of("name");
        if is_reserved(name) {
            return Err(taken(name, "something in formulas", &span));
        }
        if *self.group_ids.entry(name.clone()).or_insert(group) != group && is_given {
            return Err(taken(name, "another group of bodies", &span));
        }
        Ok(())
    }

    pub fn allow_variable(&self, group: GroupId, name: &str, span: &Span) -> Checked<()> {
        let is_key = || match name {
            "soft" => self.groups[group].entry.given(name).is_some(),
            _ => fields::CHICK.kind_of(name).is_some() && !GROUP_KEYS.contains(&name),
        };
        let is_own = || OWN_NAMES.contains(&name) || is_key();
        if !is_name(name) {
            let hint = "use letters, digits and `_`, and start with a letter";
            Err(span.error(format!("a formula could not read `{name}` as one name")).hint(hint).into())
        } else if is_reserved(name) && fields::is_setting(name) {
            Err(fields::misplaced(name, "[vars]", span).into())
        } else if is_reserved(name) {
            Err(taken(name, "something in formulas", span))
        } else if self.group_ids.contains_key(name) {
            Err(taken(name, "a group of bodies", span))
        } else if group != WORLD && is_own() {
            Err(taken(name, "one of a body's own values", span))
        } else {
            Ok(())
        }
    }

    /// The groups that an `on` names.
    pub fn groups_in(&self, node: &Node) -> Checked<Vec<GroupId>> {
        let mut groups = IndexSet::new();
        for (group, name) in self.groups_named(node)?.into_iter().zip(node.one_or_many()) {
            if !groups.insert(group) {
                return Err(name.span.error("this group is in the list twice").hint("name it once").into());
            }
        }
        Ok(groups.into_iter().collect())
    }

    /// The group that each name in a list stands for.
    pub fn groups_named(&self, node: &Node) -> Checked<Vec<GroupId>> {
        if node.one_or_many().is_empty() {
            return Err(node.span.error("this list is empty").hint("name at least one group").into());
        }
        node.one_or_many().iter().map(|name| self.group_named(name)).collect()
    }

    pub fn group_named(&self, node: &Node) -> Checked<GroupId> {
        let name = node.text()?.trim();
        self.group_ids.get(name).copied().ok_or_else(|| self.unknown_group(name, &node.span))
    }

    pub fn unknown_group(&self, name: &str, span: &Span) -> CheckError {
        let known: Vec<_> = self.group_ids.keys().map(String::as_str).collect();
        let mut error = span.error(format!("unknown group `{name}`"));
        let has_nameless = self.groups[1..].iter().any(|group| group.entry.name.is_none());
        if !known.is_empty() || !has_nameless {
            error = error.hint(did_you_mean(name, &known));
        }
        if has_nameless {
            error = error.hint("where a section has several entries, give each a `name`");
        }
        error.into()
    }

    /// The error for a variable that is really a setting, which slid under a `vars` header.
    pub fn misplaced_setting(&self, key: KeyId) -> Error {
        let DeclaredKey { group, name, span, .. } = &self.keys[key];
        let variables =
            if *group == WORLD { self.document.get("vars") } else { self.groups[*group].entry.given("vars") };
        let item = variables.and_then(Node::as_table).and_then(|table| table.get(name));
        fields::misplaced(name, "[vars]", item.map_or(span, |item| &item.key_span)).into()
    }

    /// A variable that has a setting's name and is never read has most likely slid there.
    pub fn refuse_misplaced_settings(&self) -> Checked<()> {
        // Scenes of format version 1 were free to call a variable by these names.
        let is_taken = |name: &str| fields::is_setting(name) && !["blocks", "decimal", "text_scale"].contains(&name);
        let is_misplaced = |key: &DeclaredKey| key.is_variable() && !key.is_read && is_taken(&key.name);
        self.keys.iter().position(is_misplaced).map_or(Ok(()), |key| Err(self.misplaced_setting(key).into()))
    }
}
