//! Compiles collisions, rules and checks.
//!
//! Actions are read twice. The first pass only finds the keys that they assign, because that
//! decides how those keys compile.

use super::groups::GroupKind;
use super::scope::{FormulaContext, FormulaScope};
use super::values::scaled;
use super::{Compiler, WORLD};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{
    Ast, Checker, Expr, GroupId, KeyId, Quoted, Scope, Statement, Subject, Syntax, Type, parse_statement,
};
use crate::scene::entry::Entry;
use crate::scene::{Action, Check, Claim, Collision, Response, Rule, fields};

/// A collision or a rule, between the two passes.
pub struct Event<'d> {
    entry: Entry<'d>,
    is_collision: bool,
    /// One for each group that it runs as.
    places: Vec<FormulaContext>,
    statements: Vec<Statement>,
}

/// The left side of an assignment: `owner.name.lane`.
struct Assignee<'a> {
    owner: Option<&'a Ast>,
    name: &'a str,
    span: &'a Span,
    lane: Option<usize>,
}

impl<'d> Compiler<'d> {
    pub fn declare_events(&mut self) -> Vec<Event<'d>> {
        let collisions =
            Entry::list(self.document, "collisions", &fields::COLLISION).into_iter().map(|entry| (entry, true));
        let rules = Entry::list(self.document, "rules", &fields::RULE).into_iter().map(|entry| (entry, false));
        collisions
            .chain(rules)
            .filter_map(|(entry, is_collision)| self.attempt(|compiler| compiler.declare_event(entry, is_collision)))
            .collect()
    }

    fn declare_event(&mut self, entry: Entry<'d>, is_collision: bool) -> Result<Event<'d>> {
        let places = if is_collision {
            let between = entry.require("between")?;
            let [first, second] = self.groups_named(&between)?[..] else {
                let hint = "write [\"chick\", \"grains\"], or one name twice for a group that collides with itself";
                return Err(between.span.error("a collision is between two groups").hint(hint).into());
            };
            vec![FormulaContext { others: vec![second], ..FormulaContext::event(first) }]
        } else {
            entry
                .given("on")
                .map_or(Ok(vec![WORLD]), |on| self.groups_in(on))?
                .into_iter()
                .map(FormulaContext::event)
                .collect()
        };
        let written = entry.require("do")?;
        let statements =
            written.one_or_many().iter().map(|node| parse_statement(&Quoted::new(node.text()?, &node.span)));
        let statements = statements.collect::<Result<Vec<_>>>()?;
        if statements.is_empty() && !is_collision {
            let hint = "add an action, as in do = \"vel = [0, 0]\"";
            return Err(entry.span.error("this rule does nothing").hint(hint).into());
        }
        for place in &places {
            written.one_or_many().iter().try_for_each(|action| self.budget().spend_on(&action.span))?;
            statements.iter().for_each(|statement| self.at(place.clone()).declare(statement));
        }
        Ok(Event { entry, is_collision, places, statements })
    }

    /// The `before` rules, the collisions and the other rules.
    pub fn events(&mut self, events: Vec<Event>) -> (Vec<Rule>, Vec<Collision>, Vec<Rule>) {
        let mut before = Vec::new();
        let mut collisions = Vec::new();
        let mut after = Vec::new();
        for event in events {
            let mut parts = Vec::new();
            for place in &event.places {
                let when = self.at(place.clone()).expr(&event.entry, "when");
                let action = |statement| self.attempt(|compiler| compiler.at(place.clone()).action(statement));
                parts.push((place.own, when, event.statements.iter().filter_map(action).collect()));
            }
            if event.is_collision {
                collisions.extend(self.attempt(|compiler| compiler.collision(&event, parts.remove(0))));
            } else if let Some(is_early) = self.attempt(|_| event.entry.word("stage", &[true, false])) {
                if is_early { &mut before } else { &mut after }.push(Rule { parts });
            }
        }
        (before, collisions, after)
    }

    fn collision(&mut self, event: &Event, (first, when, actions): (GroupId, Expr, Vec<Action>)) -> Result<Collision> {
        let entry = &event.entry;
        let place = &event.places[0];
        let response = entry.word("response", &[Response::Bounce, Response::Reverse, Response::Eat, Response::None])?;
        if response == Response::Reverse && self.groups[first].kind == GroupKind::Targets {
            let message = "`reverse` turns the first body back, and a target is never pushed";
            return Err(entry.span_of("between").error(message).hint("name the moving group first").into());
        }
        let restitution = self.at(place.clone()).expr(entry, "restitution");
        Ok(Collision {
            between: [first, place.others[0]],
            response,
            restitution,
            when,
            actions,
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
        let group = match (&ast.syntax, ast.call_of("nearest")) {
            (Syntax::Name(name), _) if name == "other" => return Some(self.context.others.clone()),
            (Syntax::Index { of, .. }, _) => of,
            (_, Some([group, ..])) => group,
            _ => ast,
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

    fn action(&mut self, statement: &Statement) -> Result<Action> {
        let call = match statement {
            Statement::Assign { place, value } => return self.assignment(place, value),
            Statement::Call(call) => call,
        };
        let span = call.span.clone();
        match (call.call_of("remove"), call.call_of("emit")) {
            (Some([]), _) => Ok(Action::Remove { who: self.own(&span)?.who, span }),
            (Some([body]), _) => Ok(Action::Remove { who: self.body(body)?.who, span }),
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

    fn body(&mut self, ast: &Ast) -> Result<Subject> {
        let subject = Checker::new(self).subject(ast)?;
        subject.map_or_else(|| Err(Checker::new(self).group(ast).err().unwrap_or_default()), Ok)
    }

    fn assignment(&mut self, place: &Ast, value: &Ast) -> Result<Action> {
        // Reading the place first reports an unknown name or part as any formula would.
        let kind = Checker::new(self).check(place)?.kind;
        let fixed = |hint: &str| Error::from(place.span.error("this cannot be assigned").hint(hint));
        let changeable = "an action can change a name in [vars], or a body's value such as `pos.y`";
        let Assignee { owner, name, span, lane } = self.assignee(place).ok_or_else(|| fixed(changeable))?;
        let subject = match owner {
            Some(owner) => self.body(owner)?,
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
        let slots = self.keys_of(&subject, name, span)?.into_iter().map(slot_of).collect::<Result<_>>()?;
        let value = Checker::new(self).expect(value, kind)?;
        let value = if name == "radius" && is_body { scaled(value, 2.0) } else { value };
        Ok(Action::Assign { who: subject.who, slots, value: value.expr, span: place.span.clone() })
    }
}
