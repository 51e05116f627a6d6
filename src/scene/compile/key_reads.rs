//! Compiles a formula's reference to a key, and that key first if need be.

use std::collections::BTreeSet;

use super::compiler::Compiler;
use super::declared_group::WORLD;
use super::declared_key::{DeclaredKey, Origin};
use crate::diagnostic::{Checked, Span};
use crate::formula::{Access, Expr, GroupId, KeyId, Reads, Subject, Type, Typed, Who};

/// What a formula that reads a key needs to know about it.
struct KeySummary {
    kind: Type,
    reads: Reads,
    /// The texts that it may hold.
    texts: Vec<usize>,
    /// Its expression, if that costs no more to evaluate than to look up.
    leaf: Option<Expr>,
}

impl Compiler<'_> {
    /// `radius` is found as `size`; whoever reads or assigns it converts.
    pub fn find_key(&self, group: GroupId, name: &str) -> Option<KeyId> {
        self.groups[group].keys.get(if name == "radius" && group != WORLD { "size" } else { name }).copied()
    }

    /// A copy of one of a group's standard keys, for the simulation or the drawing to evaluate directly.
    pub fn own_key(&mut self, group: GroupId, name: &str) -> Checked<Typed> {
        let key = self.groups[group].keys[name];
        let KeySummary { kind, reads, texts, leaf } = self.summarise(key, self.keys[key].bytes_to_copy())?;
        let expr = leaf.unwrap_or_else(|| self.keys[key].formula().expect("it has just compiled").expr.clone());
        Ok(self.in_columns(Typed { expr, kind, reads, texts }))
    }

    /// Reads a key of a body, given as the key in each group that the body may belong to.
    pub fn read(&mut self, subject: Subject, keys: Vec<(GroupId, KeyId)>, span: &Span) -> Checked<Typed> {
        let is_direct = matches!(subject.who, Who::Own | Who::World);
        // `links[i - 1].size` may stand in `size` itself, since it is another body's.
        let may_recur = !is_direct && !matches!(subject.who, Who::Member(_, Expr::Constant(_)));
        let mut summaries = Vec::new();
        for &(_, key) in &keys {
            let declared = &mut self.keys[key];
            declared.is_read = true;
            let is_another_body = may_recur || (!is_direct && declared.slot.is_some());
            let summary = match declared.kind {
                _ if !declared.is_open() => self.summarise(key, 0)?,
                Some(kind) if is_another_body => KeySummary { kind, reads: Reads::WORLD, texts: vec![], leaf: None },
                _ => return Err(self.cycle(key, span).into()),
            };
            match summary {
                KeySummary { kind, reads, texts, leaf: Some(expr) } if is_direct => {
                    return Ok(Typed { expr, kind, reads, texts });
                }
                summary => summaries.push(summary),
            }
        }
        let kind = summaries[0].kind;
        if summaries.iter().any(|summary| summary.kind != kind) {
            let message = "this has different types in the groups that it may come from";
            return Err(span.error(message).hint("give it one type in all of them").into());
        }
        let mut reads = summaries.iter().fold(Reads::NOTHING, |reads, summary| reads | summary.reads);
        if !is_direct {
            reads = reads.without(Reads::OWN) | subject.reads | Reads::WORLD;
        }
        let texts: BTreeSet<_> = summaries.into_iter().flat_map(|summary| summary.texts).collect();
        let formula = self.keys[keys[0].1].formula();
        let is_named = is_direct && kind == Type::Colour && formula.is_some_and(|formula| formula.expr.is_named());
        let access = Access { who: subject.who, keys, span: subject.span, is_named };
        Ok(Typed { expr: Expr::Key(Box::new(access)), kind, reads, texts: texts.into_iter().collect() })
    }

    /// The key that stores `forces.NAME` for a group.
    pub fn record_force(&mut self, group: GroupId, force: &str) -> Checked<KeyId> {
        let name = format!("forces.{force}");
        if let Some(key) = self.find_key(group, &name) {
            return Ok(key);
        }
        let slot = self.groups[group].allocate(Type::Vector);
        let span = self.groups[group].entry.span.clone();
        self.add_key(DeclaredKey::new(group, &name, span, Origin::Simulated, Some(Type::Vector), Some(slot)))
    }

    /// Compiles a key if need be, and charges the budget for this use of it, which copies `copied_bytes` of it.
    fn summarise(&mut self, key: KeyId, copied_bytes: usize) -> Checked<KeySummary> {
        self.compile_key(key)?;
        let declared = &self.keys[key];
        let formula = declared.formula().expect("it has just compiled");
        let mut summary = KeySummary { kind: formula.kind, reads: formula.reads, texts: Vec::new(), leaf: None };
        if let Some(slot) = declared.slot {
            let stored = Typed::stored(declared.group, slot, formula.kind);
            summary.reads = stored.reads | declared.changes_with();
            summary.leaf = Some(stored.expr);
        } else if formula.expr.is_leaf() {
            summary.leaf = Some(formula.expr.clone());
        }
        let mut bytes = 1 + copied_bytes;
        if summary.kind == Type::Text {
            let sources = self.sources_of(key);
            let texts = || sources.iter().flat_map(|source| self.keys[*source].own_texts());
            summary.texts = texts().collect::<BTreeSet<_>>().into_iter().collect();
            bytes += sources.iter().map(|source| self.keys[*source].assigned_from.len()).sum::<usize>();
            bytes += texts().count();
            // Reading a text may stand for writing it out, as in a template.
            bytes += summary.texts.iter().map(|text| self.texts.get(*text).len()).sum::<usize>();
        }
        self.assets.files.budget.charge(bytes, &self.keys[key].span)?;
        Ok(summary)
    }

    /// A key, and all those whose values actions may copy into it, compiled as far as they can be.
    fn sources_of(&mut self, key: KeyId) -> BTreeSet<KeyId> {
        let mut sources = BTreeSet::from([key]);
        let mut waiting = vec![key];
        while let Some(key) = waiting.pop() {
            if !self.keys[key].is_open() {
                let _ = self.attempt(|compiler| compiler.compile_key(key));
            }
            waiting.extend(self.keys[key].assigned_from.iter().filter(|source| sources.insert(**source)));
        }
        sources
    }
}
