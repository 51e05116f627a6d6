//! Compiles the forms that a value may take: a literal, a formula, a list, or keyframes.

use super::context::Timing;
use super::frame_spans::{joined, lists_frames, spans};
use super::scope::FormulaScope;
use crate::colour::Colour;
use crate::diagnostic::Checked;
use crate::formula::{Ast, Checker, Ease, Expr, Quoted, Reads, Syntax, Type, Typed, parse, refuse_share};
use crate::scene::document::{Data, Node, Table};
use crate::scene::entry::Entry;
use crate::scene::fields::{self, Kind};
use crate::{limits, words};

/// Gives the word that a string is, unless it is a formula.
type AsWord<'a> = &'a dyn Fn(&str) -> Option<String>;

fn syntax_of(node: &Node, as_word: AsWord) -> Checked<Ast> {
    let syntax = match &node.data {
        Data::Number(number) => Syntax::Number(*number),
        Data::Bool(truth) => Syntax::Bool(*truth),
        Data::Text(text) if let Some(word) = as_word(text.trim()) => Syntax::Text(word),
        Data::Text(text) => return Ok(parse(&Quoted::new(text, &node.span))?),
        Data::List(items) => Syntax::List(items.iter().map(|item| syntax_of(item, &|_| None)).collect::<Checked<_>>()?),
        Data::Table(table) => keyframes(node, table, as_word)?,
    };
    Ok(Ast { syntax, span: node.span.clone() })
}

fn keyframes(node: &Node, table: &Table, as_word: AsWord) -> Checked<Syntax> {
    const FORM: &str = "a table here holds keyframes, as in { 1 = [0, 0], 60 = [200, 80], ease = \"in-out\" }";
    let mut keys = Vec::new();
    for (key, item) in table.iter().filter(|(key, _)| *key != "ease") {
        let Some(frame) = key.parse::<u32>().ok().filter(|frame| *frame <= limits::FRAMES) else {
            let error = match key.as_str() {
                "x" | "y" => {
                    item.key_span.error("a vector is given whole, not by its parts").hint("write it as [x, y]")
                }
                "gradient" => {
                    let hint = "write it as the `fill` or the `background` itself; its colours may be variables";
                    item.key_span.error("a gradient cannot stand here").hint(hint)
                }
                _ => item.key_span.error(format!("`{key}` is not a frame")).hint(FORM),
            };
            return Err(error.into());
        };
        if item.node.as_table().is_some() {
            return Err(item.key_span.error("a keyframe needs a whole frame and a value").hint(FORM).into());
        }
        keys.push((f64::from(frame), syntax_of(&item.node, as_word)?));
    }
    keys.sort_by(|a, b| a.0.total_cmp(&b.0));
    if keys.is_empty() || keys.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return Err(node.span.error("keyframes need one value for each of their frames").hint(FORM).into());
    }
    let ease = node.get("ease").map(|ease| ease.word("ease")).transpose()?;
    Ok(Syntax::Keyframes { keys, ease: ease.unwrap_or(Ease::Linear) })
}

pub fn is_colour(text: &str) -> bool {
    Colour::parse(text).is_some()
}

/// A CSS colour, or what can only be a failed attempt at one: "#ff8c0", "light blue".
fn as_colour(text: &str) -> Option<String> {
    let is_spaced = text.contains(' ') && !text.contains('(') && is_colour(&text.replace(' ', ""));
    (is_colour(text) || text.starts_with('#') || is_spaced).then(|| text.into())
}

impl FormulaScope<'_, '_> {
    /// Charges the budget for one use of a written value, which is chosen among this many `options`.
    pub fn charge(&mut self, node: &Node, options: usize) -> Checked<()> {
        // About what `key = ` takes, so that a default, which has no text, counts too.
        const FOR_ITS_KEY: usize = 8;
        Ok(self.compiler.assets.files.budget.charge(FOR_ITS_KEY + node.span.range.len() + options, &node.span)?)
    }

    fn parse(&mut self, node: &Node, as_word: AsWord) -> Checked<Ast> {
        self.charge(node, 0)?;
        syntax_of(node, as_word)
    }

    pub fn value(&mut self, node: &Node, kind: Kind) -> Checked<Typed> {
        let typed = match kind {
            Kind::Value(Type::Bool) if lists_frames(node) => {
                self.charge(node, 0)?;
                Typed::new(Expr::During(joined(spans(node)?)), Type::Bool, Reads::CLOCK)
            }
            Kind::Value(wanted) => {
                let ast = self.parse(node, if wanted == Type::Colour { &as_colour } else { &|_| None })?;
                Checker::new(self).expect(&ast, wanted)?
            }
            Kind::Paint => self.value(node, fields::COLOUR)?,
            Kind::Points | Kind::Target => self.value(node, Kind::Value(Type::Vector))?,
            Kind::Extent => match self.any(node)? {
                pair if pair.kind == Type::Vector => pair,
                number => Checker::new(self).coerce(number, Type::Number, &node.span)?.splat(),
            },
            Kind::Choice(options) => {
                let text = self.word(node, &options)?;
                Checker::new(self).choice(text, "word", &options, &node.span)?
            }
            _ => unreachable!("this kind of key is not a formula"),
        };
        self.accept(typed, node)
    }

    /// A value of whatever type it turns out to be.
    pub fn any(&mut self, node: &Node) -> Checked<Typed> {
        let ast = self.parse(node, &|_| None)?;
        let typed = Checker::new(self).check(&ast)?;
        self.accept(typed, node)
    }

    /// Text that should be one of `options`. A lone word that names nothing is taken as a misspelt one.
    pub fn word(&mut self, node: &Node, options: &[&str]) -> Checked<Typed> {
        self.charge(node, options.len())?;
        let as_word = |text: &str| {
            let option = words::find(text, options).map(|place| options[place]);
            let is_lone = text.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'));
            // `center` is a point in formulas, so here it can only be meant as a word.
            option.or((is_lone && (text == "center" || !self.knows(text))).then_some(text)).map(String::from)
        };
        let ast = syntax_of(node, &as_word)?;
        Checker::new(self).expect(&ast, Type::Text)
    }

    fn accept(&mut self, typed: Typed, node: &Node) -> Checked<Typed> {
        if typed.expr.as_constant().is_some_and(|value| !value.is_finite()) {
            let hint = "look for a division by zero, or the root of a negative";
            return Err(node.span.error("this does not come to a finite number").hint(hint).into());
        }
        self.reads = self.reads | typed.reads;
        Ok(typed)
    }

    pub fn alpha(&mut self, node: &Node) -> Checked<Typed> {
        let alpha = self.value(node, fields::NUMBER)?;
        refuse_share(&alpha.expr, &node.span)?;
        Ok(alpha)
    }

    pub fn typed(&mut self, entry: &Entry, key: &str) -> Checked<Typed> {
        let node = entry.require(key)?;
        if key == "alpha" { self.alpha(&node) } else { self.value(&node, entry.kind(key)) }
    }

    /// A key that is required, or has a default. A mistake in it is kept for the report, and
    /// [`Expr::Invalid`] returned, so that the entry's other keys are checked too.
    pub fn expr(&mut self, entry: &Entry, key: &str) -> Expr {
        let typed = self.typed(entry, key).map(|typed| self.compiler.in_columns(typed));
        match self.compiler.errors.report(typed) {
            // Drawing tests the numbers that it reads, but for the depth that it sorts by.
            Ok(typed) if self.context.timing == Timing::Event || key == "z" => typed.guarded(key, &entry.span_of(key)),
            Ok(typed) => typed.expr,
            Err(reported) => Expr::Invalid(reported),
        }
    }

    pub fn optional(&mut self, entry: &Entry, key: &str) -> Option<Expr> {
        entry.given(key).map(|_| self.expr(entry, key))
    }
}
