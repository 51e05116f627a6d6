//! Checks the types in a formula and resolves its names.

use super::ast::{Ast, BodyName, Syntax};
use super::expr::{Expr, GroupId, Keyframes, Total, Who};
use super::functions::{self, Function, Implementation, overloads};
use super::keyframes::Ease;
use super::misuse::{
    PARTS_OF_A_VECTOR, miscounted, mistyped, unknown_function, unknown_group, unknown_name, unquoted_colour, whole_body,
};
use super::scope::{Reach, Scope, Subject};
use super::typed::{Reads, Typed};
use super::value::Type;
use super::written_alpha::refuse_share;
use crate::diagnostic::{Checked, Span, closest};
use crate::vector::vec2;

/// Turns syntax trees into typed expressions, with the names that a scope gives.
pub struct Checker<'s, S> {
    pub scope: &'s mut S,
    /// The group of the innermost `count`, `sum` or `mean`.
    summing: Option<GroupId>,
    /// Of the part that is being checked.
    reach: Reach,
}

impl<'s, S: Scope> Checker<'s, S> {
    pub fn new(scope: &'s mut S) -> Self {
        Self { scope, summing: None, reach: Reach::Always }
    }

    /// Checks a part that evaluating may pass over.
    fn in_branch<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.reach, Reach::Maybe);
        let checked = check(self);
        self.reach = outer;
        checked
    }

    pub fn expect(&mut self, ast: &Ast, wanted: Type) -> Checked<Typed> {
        let typed = match (&ast.syntax, ast.call_of("if")) {
            (Syntax::Keyframes { keys, ease }, _) => self.keyframes(keys, *ease, Some(wanted))?,
            (_, Some(arguments)) => self.branches(arguments, Some(wanted), &ast.span)?,
            (Syntax::List(items), _) if wanted == Type::Colour && items.len() == 2 => self.colour(items, &ast.span)?,
            (Syntax::Name(name), _) if wanted == Type::Colour => self.check(ast).map_err(|error| {
                if closest(name, &self.scope.names()).is_some() {
                    error
                } else {
                    unquoted_colour(name, &ast.span).into()
                }
            })?,
            _ => self.check(ast)?,
        };
        self.coerce(typed, wanted, &ast.span)
    }

    pub fn check(&mut self, ast: &Ast) -> Checked<Typed> {
        let span = &ast.span;
        match &ast.syntax {
            Syntax::Number(number) => Ok(Typed::constant(*number, Type::Number)),
            Syntax::Bool(truth) => Ok(Typed::constant(*truth, Type::Bool)),
            Syntax::Text(text) => {
                let index = self.scope.texts().quote(text, span);
                Ok(Typed { texts: vec![index], ..Typed::constant(index, Type::Text) })
            }
            Syntax::Name(name) => {
                self.scope.name(name, span)?.ok_or_else(|| unknown_name(self.scope, name, span).into())
            }
            Syntax::List(items) => self.list(items, span),
            Syntax::Member { of, name, name_span } => self.member(of, name, name_span),
            Syntax::Index { of, index } => match &of.syntax {
                Syntax::List(items) if items.is_empty() => self.list(items, &of.span),
                Syntax::List(items) => {
                    let items = self.in_branch(|checker| checker.alike(&items.iter().collect::<Vec<_>>(), None))?;
                    self.item(items, index)
                }
                Syntax::Name(name) if let Some(items) = self.scope.list(name, &of.span)? => self.item(items, index),
                _ => self.subject(ast).and(Err(whole_body(span).into())),
            },
            Syntax::Call { name, name_span, arguments } => self.call(name, name_span, arguments, span),
            Syntax::Keyframes { keys, ease } => self.keyframes(keys, *ease, None),
        }
    }

    /// The body that `ast` names, if it names one.
    pub fn subject(&mut self, ast: &Ast) -> Checked<Option<Subject>> {
        let span = ast.span.clone();
        let member =
            |group, who, reads| Subject { who, groups: vec![group], reads: reads | Reads::WORLD, span: span.clone() };
        let Some(name) = ast.body_name() else { return Ok(None) };
        Ok(match name {
            BodyName::Other => Some(self.other(&span)?),
            BodyName::First { group } => {
                let group = group.name().and_then(|name| self.scope.group(name));
                group.map(|group| member(group, Who::Member(group, Expr::constant(0.0)), Reads::NOTHING))
            }
            BodyName::Indexed { group, index } => {
                let group = self.group(group).map_err(|error| error.hint("the parts of a vector are `.x` and `.y`"))?;
                let index = self.expect(index, Type::Number)?;
                Some(member(group, Who::Member(group, index.expr), index.reads))
            }
            BodyName::Nearest { group, point } => {
                let group = self.group(group)?;
                let point = match point {
                    Some(point) => self.expect(point, Type::Vector)?,
                    None => self.own_position(&span)?,
                };
                // A body is never its own nearest, so the answer may depend on who asks.
                let asks = self.scope.own(&span).map_or(Reads::NOTHING, |own| own.reads);
                Some(member(group, Who::Nearest(group, point.expr), point.reads | asks))
            }
        })
    }

    /// The body that `ast` must name.
    pub fn body(&mut self, ast: &Ast) -> Checked<Subject> {
        self.subject(ast)?.ok_or_else(|| unknown_group(self.scope, ast).into())
    }

    fn other(&self, span: &Span) -> Checked<Subject> {
        let groups = self.summing.map_or_else(|| self.scope.others().to_vec(), |group| vec![group]);
        if groups.is_empty() {
            let hint = "`other` is the second body of a collision, a force's target group, \
                each member in `count`, `sum` and `mean`, or the body that ran `emit`";
            return Err(span.error("there is no `other` here").hint(hint).into());
        }
        Ok(Subject { who: Who::Other, groups, reads: Reads::OTHER, span: span.clone() })
    }

    fn own_position(&mut self, span: &Span) -> Checked<Typed> {
        let own = self.scope.own(span).map_err(|error| error.hint("or give a point: `nearest(grains, chick.pos)`"))?;
        self.scope.key(own, "pos", span)
    }

    pub fn group(&mut self, ast: &Ast) -> Checked<GroupId> {
        ast.name().and_then(|name| self.scope.group(name)).ok_or_else(|| unknown_group(self.scope, ast).into())
    }

    fn member(&mut self, of: &Ast, name: &str, span: &Span) -> Checked<Typed> {
        if of.name() == Some("timeline")
            && let Some(progress) = self.scope.timeline(name, span)?
        {
            return Ok(progress);
        }
        let force_owner = match &of.syntax {
            Syntax::Name(owner) if owner == "keys" => return self.scope.keyboard(name, span),
            Syntax::Name(owner) if owner == "forces" => Some(self.scope.own(&of.span)?),
            Syntax::Member { of, name, .. } if name == "forces" => self.subject(of)?,
            _ => None,
        };
        if let Some(subject) = force_owner {
            return self.value_of(subject, |scope, subject| scope.force(subject, name, span));
        }
        if let Some(subject) = self.subject(of)? {
            return self.value_of(subject, |scope, subject| scope.key(subject, name, span));
        }
        let vector = self.check(of)?;
        let lane = match (vector.kind, name) {
            (Type::Vector, "x") => 0,
            (Type::Vector, "y") => 1,
            (kind, _) => {
                let hint = if kind == Type::Vector { PARTS_OF_A_VECTOR } else { "only bodies and vectors have parts" };
                return Err(span.error(format!("{kind} has no `{name}`")).hint(hint).into());
            }
        };
        Ok(match vector.expr {
            Expr::Own(slot) => Typed::new(Expr::Own(slot.part(lane)), Type::Number, vector.reads),
            _ => Typed::call(move |v| v[0].vector()[lane].into(), vec![vector], Type::Number),
        })
    }

    /// Reads a value of a body, and lets the scope see it if the body is `other`.
    fn value_of(&mut self, subject: Subject, read: impl FnOnce(&mut S, Subject) -> Checked<Typed>) -> Checked<Typed> {
        let is_other = matches!(subject.who, Who::Other) && self.summing.is_none();
        let value = read(self.scope, subject)?;
        Ok(if is_other { self.scope.value_of_other(value, self.reach) } else { value })
    }

    fn list(&mut self, items: &[Ast], span: &Span) -> Checked<Typed> {
        if !(2..=4).contains(&items.len()) {
            let hint = "a vector is [x, y], and a colour is [r, g, b] or [r, g, b, alpha]";
            return Err(span.error(format!("a list of {} is not a value", items.len())).hint(hint).into());
        }
        if items.len() > 2 {
            return self.colour(items, span);
        }
        Ok(Typed::call(|v| vec2(v[0].number(), v[1].number()).into(), self.numbers(items)?, Type::Vector))
    }

    fn numbers(&mut self, items: &[Ast]) -> Checked<Vec<Typed>> {
        items.iter().map(|item| self.expect(item, Type::Number)).collect()
    }

    fn colour(&mut self, channels: &[Ast], span: &Span) -> Checked<Typed> {
        let channels = self.numbers(channels)?;
        self.apply("rgb", span, channels, span)
    }

    /// `[a, b, c][index]`, counting round and round.
    fn item(&mut self, items: Vec<Typed>, index: &Ast) -> Checked<Typed> {
        let parts = vec![self.expect(index, Type::Number)?, Typed::constant(items.len(), Type::Number)];
        let place = Typed::call(|v| v[0].number().floor().rem_euclid(v[1].number()).into(), parts, Type::Number);
        if place.expr.as_constant().is_some_and(|place| !place.is_finite()) {
            return Err(index.span.error("this index is NaN or infinite").hint("look for a division by zero").into());
        }
        let reads = place.reads;
        Ok(Typed::pick(Typed::new(place.guarded("index", &index.span), Type::Number, reads), items))
    }

    fn keyframes(&mut self, keys: &[(f64, Ast)], ease: Ease, wanted: Option<Type>) -> Checked<Typed> {
        let values = self.alike(&keys.iter().map(|key| &key.1).collect::<Vec<_>>(), wanted)?;
        let kind = values[0].kind;
        let ease = if matches!(kind, Type::Bool | Type::Text) { Ease::Step } else { ease };
        let frames = keys.iter().map(|key| key.0).collect();
        let keyframes = |values| Expr::Keyframes(Box::new(Keyframes { frames, values, ease, kind }));
        Ok(Typed::join(values, kind, keyframes).reading(Reads::CLOCK))
    }

    /// Checks values that must be of one type.
    fn alike(&mut self, asts: &[&Ast], wanted: Option<Type>) -> Checked<Vec<Typed>> {
        if let Some(wanted) = wanted {
            return asts.iter().map(|ast| self.expect(ast, wanted)).collect();
        }
        let values = asts.iter().map(|ast| self.check(ast)).collect::<Checked<Vec<_>>>()?;
        let kind = if values.iter().any(|value| value.kind == Type::Colour) { Type::Colour } else { values[0].kind };
        values.into_iter().zip(asts).map(|(value, ast)| self.coerce(value, kind, &ast.span)).collect()
    }

    fn branches(&mut self, arguments: &[Ast], wanted: Option<Type>, span: &Span) -> Checked<Typed> {
        let [condition, yes, no] = arguments else { return Err(miscounted("if", arguments.len(), span).into()) };
        let condition = self.expect(condition, Type::Bool)?;
        let mut options = self.in_branch(|checker| checker.alike(&[yes, no], wanted))?;
        options.reverse();
        Ok(Typed::pick(condition, options))
    }

    fn call(&mut self, name: &str, name_span: &Span, arguments: &[Ast], span: &Span) -> Checked<Typed> {
        match (name, arguments) {
            ("if", _) => self.branches(arguments, None, span),
            ("and" | "or", [left, right]) => {
                let left = self.expect(left, Type::Bool)?;
                let right = self.in_branch(|checker| checker.expect(right, Type::Bool))?;
                let settled = Typed::constant(name == "or", Type::Bool);
                Ok(Typed::pick(left, if name == "or" { vec![right, settled] } else { vec![settled, right] }))
            }
            ("once", [value]) => {
                let value = self.check(value)?;
                self.outside_sums(&value, span)?;
                self.scope.once(value, self.reach, span)
            }
            ("ease", [t, how]) => {
                let t = self.expect(t, Type::Number)?;
                let text = self.check(how)?;
                let how = self.choice(text, "ease", &Ease::NAMES, &how.span)?;
                Ok(Typed::call(|v| v[1].word::<Ease>().apply(v[0].number()).into(), vec![t, how], Type::Number))
            }
            ("count", [group]) => Ok(Typed::new(Expr::Count(self.group(group)?), Type::Number, Reads::WORLD)),
            ("count" | "sum" | "mean", [group, term]) => self.total(name, group, term, span),
            ("nearest", [_] | [_, _]) => Err(whole_body(span).into()),
            ("min" | "max", [_, _, _, ..]) => self.extreme(name, name_span, arguments, span),
            _ if overloads(name).any(|function| function.takes.len() == arguments.len()) => {
                let values = arguments.iter().map(|argument| self.check(argument)).collect::<Checked<Vec<_>>>()?;
                self.apply(name, name_span, values, span)
            }
            _ if functions::names().contains(&name) => Err(miscounted(name, arguments.len(), span).into()),
            _ => Err(unknown_function(name, name_span).into()),
        }
    }

    /// `min` or `max` of many, by halves, so that the tree stays shallow.
    fn extreme(&mut self, name: &str, name_span: &Span, arguments: &[Ast], span: &Span) -> Checked<Typed> {
        if let [only] = arguments {
            return self.expect(only, Type::Number);
        }
        let (first, second) = arguments.split_at(arguments.len() / 2);
        let halves = vec![self.extreme(name, name_span, first, span)?, self.extreme(name, name_span, second, span)?];
        self.apply(name, name_span, halves, span)
    }

    fn apply(&mut self, name: &str, name_span: &Span, values: Vec<Typed>, span: &Span) -> Checked<Typed> {
        let has_colour = values.iter().any(|value| matches!(value.kind, Type::Colour | Type::Text));
        let fits = |function: &&Function| {
            let takes = |(value, kind): (&Typed, &Type)| value.kind == *kind || (has_colour && *kind == Type::Colour);
            function.takes.len() == values.len() && values.iter().zip(function.takes).all(takes)
        };
        let Some(function) = overloads(name).find(fits) else {
            let found: Vec<_> = values.iter().map(|value| value.kind).collect();
            return Err(mistyped(name, &found, name_span).into());
        };
        let values = values.into_iter().zip(function.takes).map(|(value, kind)| self.coerce(value, *kind, span));
        let values = values.collect::<Checked<Vec<_>>>()?;
        if function.parameters.last() == Some(&"alpha") {
            refuse_share(&values[values.len() - 1].expr, span)?;
        }
        match function.body {
            Implementation::Pure(operation) => Ok(Typed::operate(operation(), values, function.gives)),
            Implementation::Noise => Ok(Typed::join(values, function.gives, Expr::Noise)),
            Implementation::Dice(body) => {
                let call = Typed::join(values, function.gives, |values| Expr::Roll(body, values)).reading(Reads::DICE);
                let reads_other = call.reads.any(Reads::OTHER);
                let rolled = self.scope.roll(call, self.reach, span)?;
                if reads_other && !rolled.reads.any(Reads::DICE) {
                    self.outside_sums(&rolled.clone().reading(Reads::OTHER), span)?;
                }
                Ok(rolled)
            }
        }
    }

    /// Refuses to keep one value where a sum needs a value for each member.
    fn outside_sums(&self, kept: &Typed, span: &Span) -> Checked<()> {
        if self.summing.is_some() && kept.reads.any(Reads::OTHER) {
            let hint = "give the members a variable, and read it as `other.NAME`";
            return Err(span.error("this is kept from birth, so it cannot differ for each `other`").hint(hint).into());
        }
        Ok(())
    }

    fn total(&mut self, name: &str, group: &Ast, term: &Ast, span: &Span) -> Checked<Typed> {
        let group = self.group(group)?;
        let outer = self.summing.replace(group);
        let value = if name == "count" { self.expect(term, Type::Bool) } else { self.check(term) };
        self.summing = outer;
        let mut value = value?;
        if name != "count" && value.kind != Type::Vector {
            value = self.coerce(value, Type::Number, &term.span)?;
        }
        let kind = if value.kind == Type::Vector { Type::Vector } else { Type::Number };
        let reads = value.reads.without(Reads::OTHER) | Reads::WORLD;
        let mut expr =
            Expr::Total(Box::new(Total { group, term: value.expr, is_mean: name == "mean", span: span.clone() }));
        // A total that is the same for every asker is worked out once, not once for each of them.
        if !reads.any(Reads::OWN | Reads::DICE | Reads::SHAPE) {
            expr = Expr::Memo(self.scope.memo(reads), Box::new(expr));
        }
        Ok(Typed::new(expr, kind, reads))
    }
}
