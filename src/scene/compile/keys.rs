//! Compiles the keys of bodies and of the world, each when another first needs it.

use super::compiler::{Compiler, next_number};
use super::context::{FormulaContext, Timing};
use super::declared_group::{DeclaredGroup, GroupKind, WORLD};
use super::declared_key::{DeclaredKey, KeyStatus, Need, Origin};
use super::scope::FormulaScope;
use super::values::is_colour;
use crate::diagnostic::{CheckError, Checked, Error, Span};
use crate::formula::{Checker, Expr, Kept, KeyId, MemoId, Reach, Reads, Scope, Type, Typed, is_name, with_stack};
use crate::limits;
use crate::scene::document::{Data, Node};
use crate::scene::fields::{self, Kind};
use crate::scene::model::{Init, row};
use crate::vector::vec2;

impl Compiler<'_> {
    pub fn compile_keys(&mut self) {
        // Only its type tells whether a formula in `pos` is a coordinate or a point, and other keys ask if a body is alone.
        let has_formulas = |group: &&DeclaredGroup| group.pos_items().iter().any(|item| item.as_text().is_some());
        let positions: Vec<_> = self.groups.iter().filter(has_formulas).map(|group| group.keys["pos"]).collect();
        for key in positions.into_iter().chain(0..self.keys.len()) {
            let _ = self.attempt(|compiler| compiler.compile_key(key));
        }
    }

    /// Works `value` out at birth, and gives the hidden slot that keeps it.
    pub fn keep(&mut self, key: KeyId, value: Typed, reach: Reach, span: &Span) -> Typed {
        if value.expr.as_constant().is_some() {
            return value;
        }
        let group = self.keys[key].group;
        let slot = self.groups[group].allocate(value.kind);
        self.keys[key].inits.push(Init { slot, expr: value.expr, only: None, reach, span: span.clone() });
        let mut stored = Typed::stored(group, slot, value.kind);
        if reach == Reach::Maybe {
            stored.expr = Expr::Kept(Box::new(Kept { stored: stored.expr, span: span.clone() }));
        }
        Typed { texts: value.texts, ..stored }
    }

    pub fn memo(&mut self, reads: Reads) -> MemoId {
        self.memos_read_forces |= reads.any(Reads::FORCES);
        next_number(&mut self.memos)
    }

    /// Has a formula evaluated for many bodies at once, if it can be.
    pub fn in_columns(&mut self, formula: Typed) -> Typed {
        if !formula.suits_columns() {
            return formula;
        }
        Typed { expr: Expr::Columns(next_number(&mut self.columns), Box::new(formula.expr)), ..formula }
    }

    /// Names the keys that lead from `key` back to it.
    pub fn cycle(&self, key: KeyId, span: &Span) -> Error {
        let name = &self.keys[key].name;
        let others = self.open_keys.iter().skip_while(|open| **open != key).skip(1);
        let others: Vec<_> = others.map(|open| format!("`{}`", self.keys[*open].name)).collect();
        let error = if others.is_empty() {
            let rule = format!("start it with a plain value, and write a rule: do = \"{name} = ...\"");
            let message = format!("`{name}` depends on itself: this is a cycle");
            span.error(message).hint(format!("to change it step by step, {rule}"))
        } else {
            let chain = others.join(", which needs ");
            let message = format!("`{name}` needs {chain}, which needs `{name}`: this is a cycle");
            span.error(message).hint("a formula holds at every moment, so give one of them a plain value")
        };
        error.into()
    }

    pub fn compile_key(&mut self, key: KeyId) -> Checked<()> {
        match self.keys[key].status {
            KeyStatus::Done(..) => return Ok(()),
            KeyStatus::Compiling => return Err(self.cycle(key, &self.keys[key].span).into()),
            KeyStatus::Failed(reported) => return Err(reported.into()),
            KeyStatus::Waiting => self.keys[key].status = KeyStatus::Compiling,
        }
        self.open_keys.push(key);
        let formula = match self.open_keys.len() {
            ..=limits::FORMULA_DEPTH => with_stack(|| self.key_formula(key)),
            _ => Err(self.too_deep(key)),
        };
        self.open_keys.pop();
        let status = formula.and_then(|formula| self.classify(key, formula));
        match self.errors.report(status) {
            Ok(status) => {
                self.keys[key].status = status;
                Ok(())
            }
            Err(reported) => {
                self.keys[key].status = KeyStatus::Failed(reported);
                Err(reported.into())
            }
        }
    }

    fn too_deep(&self, key: KeyId) -> CheckError {
        let message = format!("keys use keys here past the limit of {} levels", limits::FORMULA_DEPTH);
        self.keys[key].span.error(message).hint("shorten the chain").into()
    }

    fn key_formula(&mut self, key: KeyId) -> Checked<Typed> {
        let DeclaredKey { group, kind, .. } = self.keys[key];
        let context = FormulaContext {
            others: self.groups[group].emitted_by.clone(),
            ..FormulaContext::new(group, Timing::Birth(key))
        };
        let origin = self.keys[key].origin.clone();
        let mut scope = self.at(context);
        let formula = match origin {
            Origin::Written(node, Kind::Points) => scope.points(key, &node),
            Origin::Written(node, Kind::Look) => scope.look_name(&node),
            Origin::Written(node, Kind::Choice(options)) => scope.word(&node, &options),
            Origin::Written(node, kind) if scope.compiler.keys[key].name == "size" && node.as_list().is_some() => {
                let hint = "a body's `size` is its diameter; the canvas's goes at the top of the file, above the first [section]";
                scope.value(&node, kind).map_err(|_| node.expected("a number", hint).into())
            }
            Origin::Written(node, _) if scope.compiler.keys[key].name == "alpha" => scope.alpha(&node),
            Origin::Written(node, kind) => scope.value(&node, kind),
            Origin::Radius(node) => Ok(scope.value(node, fields::NUMBER)?.scaled(2.0)),
            Origin::Variable(node) => scope.variable(key, node),
            Origin::LookColour => scope.look_colour(),
            Origin::Fixed(value) => Ok(Typed::constant(value, kind.unwrap_or(Type::Number))),
            Origin::Simulated => Ok(Typed::constant(0.0, kind.unwrap_or(Type::Number))),
        };
        self.keys[key].needs = scope.needs;
        formula
    }

    /// Keeps a colour that is mixed from the key's own dice, or drawing would mix it again at every frame.
    fn mix_at_birth(&mut self, key: KeyId, formula: Typed) -> Typed {
        let declared = &self.keys[key];
        let is_mixed = formula.kind == Type::Colour && matches!(formula.expr, Expr::Call(..));
        if is_mixed && !declared.is_assigned && reads_only(&formula.expr, &declared.inits) {
            let span = declared.span.clone();
            return self.keep(key, formula, Reach::Always, &span);
        }
        formula
    }

    /// Decides whether a key is stored, and if so has its formula run once, at birth.
    fn classify(&mut self, key: KeyId, formula: Typed) -> Checked<KeyStatus> {
        let depths = self.keys[key].needs.iter().map(|need| match *need {
            Need::Key(used) => self.keys[used].depth,
            Need::Members(_) => 0,
        });
        self.keys[key].depth = 1 + depths.max().unwrap_or(0);
        if self.keys[key].depth > limits::FORMULA_DEPTH {
            return Err(self.too_deep(key));
        }
        let formula = self.mix_at_birth(key, formula);
        let declared = &mut self.keys[key];
        let group = &mut self.groups[declared.group];
        if declared.is_assigned && declared.slot.is_none() {
            declared.slot = Some(group.allocate(formula.kind));
        }
        let Some(slot) = declared.slot else {
            let memo = (!formula.expr.is_leaf()).then(|| self.memo(formula.reads));
            return Ok(KeyStatus::Done(formula, memo));
        };
        let is_followed = !declared.is_assigned
            && (group.kind == GroupKind::World || (group.kind == GroupKind::Targets && slot == row::POS));
        if formula.reads.any(Reads::CLOCK) && !is_followed && group.kind != GroupKind::Emitters {
            let why = if declared.is_assigned { "an action changes it" } else { "the simulation changes it" };
            let message =
                format!("`{}` is set only once, at the start, because {why}; this would never move on", declared.name);
            let cure = if slot == row::POS {
                "to follow a path or the mouse, make it one of the [[targets]]"
            } else {
                "to keep setting it, write a rule"
            };
            let error = declared.span.error(message).hint(cure);
            return Err(error.hint("to take the value at the start, write `once(...)`").into());
        }
        // With no `pos` of its own, a newborn starts at the body that emitted it.
        let is_left_to_birth = slot == row::POS && group.kind != GroupKind::World && group.entry.given("pos").is_none();
        if !is_left_to_birth && !matches!(declared.origin, Origin::Simulated) {
            declared.inits.push(Init {
                slot,
                expr: formula.expr.clone(),
                only: None,
                reach: Reach::Always,
                span: declared.span.clone(),
            });
        }
        Ok(KeyStatus::Done(formula, None))
    }
}

/// Whether a formula is made of nothing but constants and these values from birth.
fn reads_only(expr: &Expr, inits: &[Init]) -> bool {
    match expr {
        Expr::Constant(_) => true,
        Expr::Own(slot) => inits.iter().any(|init| init.slot == *slot),
        Expr::Call(_, arguments) => arguments.iter().all(|argument| reads_only(argument, inits)),
        _ => false,
    }
}

impl FormulaScope<'_, '_> {
    fn variable(&mut self, key: KeyId, node: &Node) -> Checked<Typed> {
        let names_variable = |text: &str| {
            let is_another = |group| self.compiler.find_key(group, text).is_some_and(|found| found != key);
            is_another(self.context.own) || is_another(WORLD)
        };
        let is_css = |node: &Node| node.as_text().is_some_and(|text| is_colour(text) && !names_variable(text.trim()));
        let mut keyframes = node.as_table().into_iter().flat_map(|table| table.values());
        if is_css(node) || keyframes.any(|keyframe| is_css(&keyframe.node)) {
            return self.value(node, fields::COLOUR);
        }
        self.any(node).map_err(|error| {
            let name = &self.compiler.keys[key].name;
            match node.as_text().filter(|text| is_name(text) && !self.knows(text)) {
                _ if fields::is_setting(name) => self.compiler.misplaced_setting(key).into(),
                Some(word) => error.hint(&format!("a text here needs both kinds of quotes: {name} = \"'{word}'\"")),
                None => error,
            }
        })
    }

    /// One point, or a list of them with a member at each.
    fn points(&mut self, key: KeyId, node: &Node) -> Checked<Typed> {
        let is_plain = |item: &Node| matches!(item.data, Data::Number(_));
        let Some(items) = node.as_list().filter(|items| !items.iter().all(is_plain)) else {
            return self.value(node, fields::VECTOR);
        };
        let mut parts = Vec::new();
        let mut inits = Vec::new();
        for item in items {
            parts.push(self.any(item)?);
            inits.push(self.compiler.keys[key].inits.len());
        }
        let kind = if parts[0].kind == Type::Vector || parts.len() != 2 { Type::Vector } else { Type::Number };
        let parts = parts.into_iter().zip(items).map(|(part, item)| Checker::new(self).coerce(part, kind, &item.span));
        let parts = parts.collect::<Checked<Vec<_>>>()?;
        if kind == Type::Number {
            return Ok(Typed::call(|v| vec2(v[0].number(), v[1].number()).into(), parts, Type::Vector));
        }
        // Each member rolls only the dice of its own point.
        for (place, init) in self.compiler.keys[key].inits.iter_mut().enumerate() {
            init.only = Some((inits.partition_point(|end| *end <= place), parts.len()));
        }
        self.compiler.groups[self.context.own].points = Some(parts.len());
        let number = self.key(self.own(&node.span)?, "i", &node.span)?;
        Ok(Typed::pick(number, parts))
    }
}
