//! Compiles collisions, rules and checks.
//!
//! Actions are read twice. The first pass only finds the keys that they assign, because that
//! decides how those keys compile.

use super::compiler::Compiler;
use super::context::FormulaContext;
use super::declared_group::{GroupKind, WORLD};
use super::scope::FormulaScope;
use crate::diagnostic::{CheckError, Checked, Result, Span};
use crate::formula::{
    Ast, BodyName, Checker, Expr, GroupId, KeyId, Quoted, Scope, Statement, Syntax, Type, parse_statement,
};
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::fields::{self, Stage};
use crate::scene::model::{Action, Check, Claim, Collision, Events, Response, Rule, RulePart};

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

/// The left side of an assignment: `owner.name.lane`.
struct Assignee<'a> {
    owner: Option<&'a Ast>,
    name: &'a str,
    span: &'a Span,
    lane: Option<usize>,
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
        let when = self.at(context.clone()).expr(&event.entry, "when");
        let action = |statement| self.attempt(|compiler| compiler.at(context.clone()).action(statement)).ok();
        RulePart { group: context.own, when, actions: event.statements.iter().filter_map(action).collect() }
    }

    fn collision(&mut self, event: &DeclaredEvent, part: RulePart) -> Checked<Collision> {
        let entry = &event.entry;
        let context = &event.contexts[0];
        let response = entry.word("response")?;
        if response == Response::Reverse && !self.groups[part.group].is_pushed() {
            let message = "`reverse` turns the first body back, and a target is never pushed";
            return Err(entry.span_of("between").error(message).hint("name the moving group first").into());
        }
        Ok(Collision {
            between: [part.group, context.others[0]],
            response,
            restitution: self.at(context.clone()).expr(entry, "restitution"),
            when: part.when,
            actions: part.actions,
            span: entry.span_of("between"),
        })
    }

    pub fn checks(&mut self) -> Vec<Check> {
        let mut checks = Vec::new();
        for entry in Entry::list(self.document, "checks", &fields::CHECK) {
            let mut scope = self.at(FormulaContext::drawing(WORLD));
            let when = scope.expr(&entry, "when");
            let before = checks.len();
            for (key, claim) in [("always", Claim::Always), ("ever", Claim::Ever), ("finally", Claim::Finally)] {
                checks.extend(scope.optional(&entry, key).map(|holds| Check {
                    claim,
                    holds,
                    when: when.clone(),
                    span: entry.span_of(key),
                }));
            }
            if checks.len() == before {
                self.errors
                    .add(entry.span.error("this check claims nothing").hint("add `always`, `ever` or `finally`"));
            }
        }
        checks
    }
}

impl FormulaScope<'_, '_> {
    fn assignee<'a>(&self, place: &'a Ast) -> Option<Assignee<'a>> {
        match &place.syntax {
            Syntax::Name(name) => Some(Assignee { owner: None, name, span: &place.span, lane: None }),
            Syntax::Member { of, name, name_span } if self.named_groups(of).is_some() => {
                Some(Assignee { owner: Some(of), name, span: name_span, lane: None })
            }
            Syntax::Member { of, name, .. } => {
                let lane = ["x", "y"].iter().position(|lane| lane == name)?;
                self.assignee(of)
                    .filter(|whole| whole.lane.is_none())
                    .map(|whole| Assignee { lane: Some(lane), ..whole })
            }
            _ => None,
        }
    }

    /// The groups of the body that `ast` names, found without compiling anything.
    fn named_groups(&self, ast: &Ast) -> Option<Vec<GroupId>> {
        let group = match ast.body_name()? {
            BodyName::Other => return Some(self.context.others.clone()),
            BodyName::First { group } | BodyName::Indexed { group, .. } | BodyName::Nearest { group, .. } => group,
        };
        self.compiler.group_ids.get(group.name()?).map(|group| vec![*group])
    }

    /// The key that `ast` names, in each group that it may belong to, found likewise.
    fn named_keys(&self, ast: &Ast) -> Vec<KeyId> {
        let Some(Assignee { owner, name, span, .. }) = self.assignee(ast) else { return Vec::new() };
        let groups =
            owner.map_or_else(|| Some(self.owner_of(name, span).ok()??.groups), |owner| self.named_groups(owner));
        groups.into_iter().flatten().filter_map(|group| self.compiler.find_key(group, name)).collect()
    }

    /// The first pass. It passes over mistakes, which the second reports.
    fn declare(&mut self, statement: &Statement) {
        match statement {
            Statement::Assign { place, value } => {
                let mut texts = Vec::new();
                let mut sources = Vec::new();
                for outcome in value.outcomes() {
                    match &outcome.syntax {
                        Syntax::Text(text) => texts.push(self.compiler.texts.quote(text, &outcome.span)),
                        _ => sources.extend(self.named_keys(outcome)),
                    }
                }
                for key in self.named_keys(place) {
                    let declared = &mut self.compiler.keys[key];
                    declared.is_assigned = (declared.group, declared.name.as_str()) != (WORLD, "mouse");
                    declared.assigned_texts.extend(&texts);
                    declared.assigned_from.extend(&sources);
                }
            }
            Statement::Call(call) => {
                let emitter =
                    call.call_of("emit").and_then(|arguments| self.compiler.group_ids.get(arguments.first()?.name()?));
                let Some(emitter) = emitter.map(|group| &mut self.compiler.groups[*group]) else { return };
                emitter.is_emitted = true;
                if self.context.own != WORLD && !emitter.emitted_by.contains(&self.context.own) {
                    emitter.emitted_by.push(self.context.own);
                }
            }
        }
    }

    fn action(&mut self, statement: &Statement) -> Checked<Action> {
        let call = match statement {
            Statement::Assign { place, value } => return self.assignment(place, value),
            Statement::Call(call) => call,
        };
        let span = call.span.clone();
        match (call.call_of("remove"), call.call_of("emit")) {
            (Some([]), _) => Ok(Action::Remove { who: self.own(&span)?.who, span }),
            (Some([body]), _) => Ok(Action::Remove { who: Checker::new(self).body(body)?.who, span }),
            (_, Some([emitter, count @ ..])) if count.len() <= 1 => {
                let group = Checker::new(self).group(emitter)?;
                if self.compiler.groups[group].kind != GroupKind::Emitters {
                    let hint = "declare this group under [[emitters]]";
                    return Err(emitter.span.error("only an emitter can emit").hint(hint).into());
                }
                let count = count.first().map(|count| Checker::new(self).expect(count, Type::Number)).transpose()?;
                Ok(Action::Emit { group, count: count.map_or(Expr::constant(1.0), |count| count.expr), span })
            }
            _ => {
                let hint = match call.call_of("==") {
                    Some(_) => "`==` only compares; assign with one `=`",
                    None => "write `NAME = x`, `NAME += x`, `remove()`, `remove(other)` or `emit(sparks, 20)`",
                };
                Err(span.error("this is not an action").hint(hint).into())
            }
        }
    }

    fn assignment(&mut self, place: &Ast, value: &Ast) -> Checked<Action> {
        // Reading the place first reports an unknown name or part as any formula would.
        let kind = Checker::new(self).check(place)?.kind;
        let fixed = |hint: &str| CheckError::from(place.span.error("this cannot be assigned").hint(hint));
        let changeable = "an action can change a name in [vars], or a body's value such as `pos.y`";
        let Assignee { owner, name, span, lane } = self.assignee(place).ok_or_else(|| fixed(changeable))?;
        let subject = match owner {
            Some(owner) => Checker::new(self).body(owner)?,
            None => self.owner_of(name, span)?.ok_or_else(|| fixed(changeable))?,
        };
        let is_body = subject.groups != [WORLD];
        match name {
            "mouse" => return Err(fixed("move it with `pos` under [mouse]")),
            "acc" if is_body => return Err(fixed("`acc` is summed afresh at each step: add a force, or change `vel`")),
            "age" | "i" if is_body => return Err(fixed("give the body a counter of its own, in its `vars`")),
            _ => {}
        }
        let slot_of = |(group, key): (GroupId, KeyId)| {
            let slot = self.compiler.keys[key].slot.ok_or_else(|| fixed(changeable))?;
            Ok((group, lane.map_or(slot, |lane| slot.part(lane))))
        };
        let slots = self.keys_of(&subject, name, span)?.into_iter().map(slot_of).collect::<Checked<_>>()?;
        let value = Checker::new(self).expect(value, kind)?;
        let value = if name == "radius" && is_body { value.scaled(2.0) } else { value };
        Ok(Action::Assign { who: subject.who, slots, value: value.expr, span: place.span.clone() })
    }
}
