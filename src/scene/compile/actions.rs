//! Compiles one statement of a `do`: an assignment, `remove` or `emit`.

use super::declared_group::{GroupKind, WORLD};
use super::scope::FormulaScope;
use crate::diagnostic::{CheckError, Checked, Span};
use crate::formula::{Ast, BodyName, Checker, Expr, GroupId, KeyId, Scope, Statement, Syntax, Type};
use crate::scene::model::Action;

/// The left side of an assignment: `owner.name.lane`.
struct Assignee<'a> {
    owner: Option<&'a Ast>,
    name: &'a str,
    span: &'a Span,
    lane: Option<usize>,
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
    pub fn declare(&mut self, statement: &Statement) {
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

    pub fn action(&mut self, statement: &Statement) -> Checked<Action> {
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
