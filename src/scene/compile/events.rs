//! Compiles collisions, rules and checks.
//!
//! Actions are read twice. The first pass only finds the keys that they assign, because that
//! decides how those keys compile.

use super::compiler::Compiler;
use super::context::FormulaContext;
use super::declared_group::WORLD;
use super::watching::WatchedWhen;
use crate::diagnostic::{Checked, Result};
use crate::formula::{Quoted, Statement, parse_statement};
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::fields::{self, Stage};
use crate::scene::model::{Check, Claim, Collision, EntryKind, Events, Response, Rule, RulePart, WatchedEntry};

/// A collision or a rule, between the two passes.
pub struct DeclaredEvent<'d> {
    entry: Entry<'d>,
    kind: EventKind,
    /// One for each group that it runs as.
    contexts: Vec<FormulaContext>,
    statements: Vec<Statement>,
}

/// The two kinds of entry that run actions.
#[derive(Clone, Copy, PartialEq)]
enum EventKind {
    Collision,
    Rule,
}

impl<'d> Compiler<'d> {
    pub fn declare_events(&mut self) -> Vec<DeclaredEvent<'d>> {
        let mut events = Vec::new();
        for entry in Entry::list(self.document, "collisions", &fields::COLLISION) {
            events.extend(self.attempt(|compiler| compiler.declare_event(entry, EventKind::Collision)));
        }
        for entry in Entry::list(self.document, "rules", &fields::RULE) {
            events.extend(self.attempt(|compiler| compiler.declare_event(entry, EventKind::Rule)));
        }
        events
    }

    fn declare_event(&mut self, entry: Entry<'d>, kind: EventKind) -> Checked<DeclaredEvent<'d>> {
        let contexts = match (kind, entry.given("on")) {
            (EventKind::Collision, _) => vec![self.collision_context(&entry)?],
            (EventKind::Rule, Some(on)) => self.groups_in(on)?.into_iter().map(FormulaContext::event).collect(),
            (EventKind::Rule, None) => vec![FormulaContext::event(WORLD)],
        };
        let parse = |node: &Node| parse_statement(&Quoted::new(node.text()?, &node.span));
        let written = entry.require("do")?;
        let statements = written.one_or_many().iter().map(parse).collect::<Result<Vec<_>>>()?;
        if statements.is_empty() && kind == EventKind::Rule {
            let hint = "add an action, as in do = \"vel = [0, 0]\"";
            return Err(entry.span.error("this rule does nothing").hint(hint).into());
        }
        for context in &contexts {
            let mut scope = self.at(context.clone());
            for (node, statement) in written.one_or_many().iter().zip(&statements) {
                scope.charge(node, 0)?;
                scope.declare(statement);
            }
        }
        Ok(DeclaredEvent { entry, kind, contexts, statements })
    }

    fn collision_context(&self, entry: &Entry) -> Checked<FormulaContext> {
        let between = entry.require("between")?;
        let [first, second] = self.groups_named(&between)?[..] else {
            let hint = "write [\"chick\", \"grains\"], or one name twice for a group that collides with itself";
            return Err(between.span.error("a collision is between two groups").hint(hint).into());
        };
        Ok(FormulaContext { others: vec![second], ..FormulaContext::event(first) })
    }

    pub fn events(&mut self, declared: Vec<DeclaredEvent>) -> Events {
        let mut events = Events::default();
        for event in declared {
            let mut parts: Vec<_> = event.contexts.iter().map(|context| self.rule_part(&event, context)).collect();
            match event.kind {
                EventKind::Collision => {
                    events.collisions.extend(self.attempt(|compiler| compiler.collision(&event, parts.remove(0))));
                }
                EventKind::Rule => match self.errors.keep(event.entry.word("stage")) {
                    Some(Stage::Before) => events.rules_before.push(Rule { parts }),
                    Some(Stage::After) => events.rules_after.push(Rule { parts }),
                    None => {}
                },
            }
        }
        events
    }

    fn rule_part(&mut self, event: &DeclaredEvent, context: &FormulaContext) -> RulePart {
        let kind = match event.kind {
            EventKind::Collision => EntryKind::Collision,
            EventKind::Rule => EntryKind::Rule,
        };
        let WatchedWhen { when, id: watch, .. } = self.at(context.clone()).watched_when(&event.entry, kind);
        let action = |statement| self.attempt(|compiler| compiler.at(context.clone()).action(statement)).ok();
        RulePart { group: context.own, when, watch, actions: event.statements.iter().filter_map(action).collect() }
    }

    fn collision(&mut self, event: &DeclaredEvent, part: RulePart) -> Checked<Collision> {
        let entry = &event.entry;
        let context = &event.contexts[0];
        let response = entry.word("response")?;
        if response == Response::Reverse && !self.groups[part.group].is_pushed() {
            let message = "`reverse` turns the first body back, and a target is never pushed";
            return Err(entry.span_of("between").error(message).hint("name the moving group first").into());
        }
        let between = [part.group, context.others[0]];
        if response == Response::Bounce {
            between.into_iter().for_each(|group| self.groups[group].record_steps());
        }
        Ok(Collision {
            between,
            response,
            restitution: self.at(context.clone()).expr(entry, "restitution"),
            when: part.when,
            actions: part.actions,
            watch: part.watch,
            span: entry.span_of("between"),
        })
    }

    pub fn checks(&mut self) -> Vec<Check> {
        let mut checks = Vec::new();
        for entry in Entry::list(self.document, "checks", &fields::CHECK) {
            let mut scope = self.at(FormulaContext::watching(WORLD));
            let WatchedWhen { when, id, .. } = scope.watched_when(&entry, EntryKind::Check);
            let condition = scope.compiler.watched[id].condition.clone();
            let before = checks.len();
            for (key, claim) in [("always", Claim::Always), ("ever", Claim::Ever), ("finally", Claim::Finally)] {
                let Some(holds) = scope.optional(&entry, key) else { continue };
                let span = entry.span_of(key);
                // One claim of an entry may be tested while another never is.
                let watch = if checks.len() == before {
                    id
                } else {
                    scope.compiler.watch(WatchedEntry {
                        kind: EntryKind::Check,
                        span: span.clone(),
                        condition: condition.clone(),
                    })
                };
                checks.push(Check { claim, holds, when: when.clone(), watch, span });
            }
            if checks.len() == before {
                self.errors
                    .add(entry.span.error("this check claims nothing").hint("add `always`, `ever` or `finally`"));
            }
        }
        checks
    }
}
