//! Reads a key from another formula, compiling the key first if need be.

use std::collections::BTreeSet;

use super::keys::{DeclaredKey, Origin};
use super::{Compiler, WORLD};
use crate::diagnostic::{Result, Span};
use crate::formula::{Access, Expr, GroupId, KeyId, Reads, Slot, Subject, Type, Typed, Who};

impl Compiler<'_> {
    /// `radius` is found as `size`; whoever reads or assigns it converts.
    pub fn find_key(&self, group: GroupId, name: &str) -> Option<KeyId> {
        self.groups[group].keys.get(if name == "radius" && group != WORLD { "size" } else { name }).copied()
    }

    /// One of a group's standard keys, for the simulation or the drawing to evaluate directly.
    pub fn own_key(&mut self, group: GroupId, name: &str) -> Result<Typed> {
        let key = self.groups[group].keys[name];
        let (mut value, is_whole) = self.outline(key)?;
        if let Some(formula) = self.keys[key].formula().filter(|_| !is_whole) {
            value.expr = formula.expr.clone();
            self.assets.files.budget.spend_on(&self.keys[key].span)?;
        }
        Ok(value)
    }

    /// Reads a key of a body, given as the key in each group that the body may belong to.
    pub fn read(&mut self, subject: Subject, keys: Vec<(GroupId, KeyId)>, span: &Span) -> Result<Typed> {
        let is_direct = matches!(subject.who, Who::Own | Who::World);
        // `links[i - 1].size` may stand in `size` itself, since it is another body's.
        let may_recur = !is_direct && !matches!(subject.who, Who::Member(_, Expr::Constant(_)));
        let mut seen = Vec::new();
        for &(_, key) in &keys {
            let declared = &mut self.keys[key];
            declared.is_read = true;
            let (value, is_whole) = match (declared.kind, declared.is_open()) {
                (Some(kind), true) if may_recur || (!is_direct && declared.slot.is_some()) => {
                    (Typed::new(Expr::Frame, kind, Reads::WORLD), false)
                }
                (_, true) => return Err(self.cycle(key, span)),
                _ => self.outline(key)?,
            };
            // Reading a text may stand for writing it out, as in a template.
            let letters: usize = value.texts.iter().map(|text| self.texts.get(*text).len()).sum();
            self.budget().spend(1 + letters, span)?;
            if is_direct && is_whole {
                return Ok(value);
            }
            seen.push(value);
        }
        let kind = seen[0].kind;
        if seen.iter().any(|value| value.kind != kind) {
            let message = "this has different types in the groups that it may come from";
            return Err(span.error(message).hint("give it one type in all of them").into());
        }
        let formula = self.keys[keys[0].1].formula();
        let is_named = is_direct && kind == Type::Colour && formula.is_some_and(|formula| formula.expr.is_named());
        let access = Access { who: subject.who, keys, span: subject.span, is_named };
        let value = Typed::join(seen, kind, |_| Expr::Key(Box::new(access)));
        let reads =
            if is_direct { value.reads } else { value.reads.without(Reads::OWN) | subject.reads | Reads::WORLD };
        Ok(Typed { reads, ..value })
    }

    /// The key that stores `forces.NAME` for a group.
    pub fn record_force(&mut self, group: GroupId, force: &str) -> KeyId {
        let name = format!("forces.{force}");
        self.find_key(group, &name).unwrap_or_else(|| {
            let slot = self.groups[group].allocate(Type::Vector);
            let span = self.groups[group].entry.span.clone();
            self.add_key(DeclaredKey::new(group, &name, span, Origin::Simulated, Some(Type::Vector), Some(slot)))
        })
    }

    /// What is known of a key, and whether that includes its expression. A long one is not copied.
    fn outline(&mut self, key: KeyId) -> Result<(Typed, bool)> {
        self.compile_key(key)?;
        let declared = &self.keys[key];
        let formula = declared.formula().expect("it has just compiled");
        let (value, is_whole) = match declared.slot {
            Some(slot) => {
                let more = match declared.name.as_str() {
                    "mouse" if declared.group == WORLD => Reads::CLOCK,
                    name if !declared.is_variable() && (name == "acc" || name.starts_with("forces.")) => Reads::FORCES,
                    _ => Reads::NOTHING,
                };
                (in_slot(declared.group, slot, formula.kind).reading(more), true)
            }
            None if formula.expr.is_leaf() => (formula.clone(), true),
            None => (Typed::new(Expr::Frame, formula.kind, formula.reads), false),
        };
        let texts = if value.kind == Type::Text { self.possible_texts(key)? } else { Vec::new() };
        Ok((Typed { texts, ..value }, is_whole))
    }

    /// The texts that a key may hold: from its formula, from actions, and from the keys that they copy.
    fn possible_texts(&mut self, key: KeyId) -> Result<Vec<usize>> {
        let mut texts = BTreeSet::new();
        let mut seen = BTreeSet::from([key]);
        let mut waiting = vec![key];
        while let Some(key) = waiting.pop() {
            if !self.keys[key].is_open() {
                self.attempt(|compiler| compiler.compile_key(key));
            }
            let declared = &self.keys[key];
            self.assets
                .files
                .budget
                .spend(declared.assigned_texts.len() + declared.assigned_from.len(), &declared.span)?;
            texts.extend(declared.formula().iter().flat_map(|formula| &formula.texts).chain(&declared.assigned_texts));
            waiting.extend(declared.assigned_from.iter().filter(|source| seen.insert(**source)));
        }
        Ok(texts.into_iter().collect())
    }
}

pub fn in_slot(group: GroupId, slot: Slot, kind: Type) -> Typed {
    if group == WORLD {
        Typed::new(Expr::World(slot), kind, Reads::WORLD)
    } else {
        Typed::new(Expr::Own(slot), kind, Reads::OWN)
    }
}
