//! Displayed text with formulas in it: `"length {mag(vel):.2}"`.

use std::fmt::Write;
use std::ops::Range;

use super::ast::Quoted;
use super::check::Checker;
use super::eval::{Env, Fault, Focus};
use super::expr::Expr;
use super::parse::parse_part;
use super::scope::Scope;
use super::typed::{Reads, Texts, Typed};
use super::value::{Type, Value};
use crate::diagnostic::{Checked, Result, Span};

/// Decimals for a number that is not whole, unless the template says otherwise.
const USUAL_DECIMALS: usize = 2;
const MOST_DECIMALS: usize = 20;

/// A displayed text, as words and the formulas between them.
#[derive(Clone, Debug, Default)]
pub struct Template {
    pub parts: Vec<TemplatePart>,
    pub reads: Reads,
}

/// Some fixed words, or a formula and the way to print it.
#[derive(Clone, Debug)]
pub enum TemplatePart {
    Words(String, Span),
    Value { expr: Expr, kind: Type, decimals: Option<usize>, texts: Vec<usize>, span: Span },
}

impl Template {
    pub fn compile(quoted: &Quoted, checker: &mut Checker<impl Scope>) -> Checked<Self> {
        let text = quoted.text;
        let mut template = Self::default();
        let mut at = 0;
        while at < text.len() {
            let rest = &text[at..];
            let words = |length: usize| TemplatePart::Words(rest[..length].into(), quoted.locate(at..at + length));
            let lone = |brace: &str| {
                let hint = format!("a formula goes between braces; write `{brace}{brace}` for the brace itself");
                quoted.locate(at..at + 1).error(format!("this `{brace}` has no partner")).hint(hint)
            };
            let (part, length) = match rest.find(['{', '}']).unwrap_or(rest.len()) {
                0 if rest.starts_with("{{") || rest.starts_with("}}") => (words(1), 2),
                0 if rest.starts_with('}') => return Err(lone("}").into()),
                0 => {
                    let close = unquoted(rest, '}').ok_or_else(|| lone("{"))?;
                    (template.value(quoted, at + 1..at + close, checker)?, close + 1)
                }
                length => (words(length), length),
            };
            template.parts.push(part);
            at += length;
        }
        Ok(template)
    }

    /// What stands between two braces: a formula, and perhaps its decimals.
    fn value(
        &mut self,
        quoted: &Quoted,
        part: Range<usize>,
        checker: &mut Checker<impl Scope>,
    ) -> Checked<TemplatePart> {
        let colon = unquoted(&quoted.text[part.clone()], ':').map(|colon| part.start + colon);
        let ast = parse_part(quoted, part.start..colon.unwrap_or(part.end))?;
        let Typed { expr, kind, reads, texts } = checker.check(&ast)?;
        self.reads = self.reads | reads;
        let decimals = colon.map(|colon| decimals(&quoted.text[colon + 1..part.end], quoted.locate(colon..part.end)));
        Ok(TemplatePart::Value { expr, kind, decimals: decimals.transpose()?, texts, span: ast.span })
    }

    pub fn fill(&self, env: &mut impl Env, focus: &Focus, texts: &Texts) -> String {
        let mut text = String::new();
        for part in &self.parts {
            match part {
                TemplatePart::Words(words, _) => text.push_str(words),
                TemplatePart::Value { expr, kind, decimals, span, .. } => {
                    let value = expr.eval(env, focus);
                    if !value.is_finite() {
                        env.fail(Fault::Unprintable(span.clone()));
                    }
                    write_value(&mut text, value, *kind, *decimals, texts);
                }
            }
        }
        text
    }
}

/// The place of the first `wanted` that is outside quotes.
fn unquoted(text: &str, wanted: char) -> Option<usize> {
    let mut quoted = false;
    text.find(|letter| {
        quoted ^= letter == '\'';
        letter == wanted && !quoted
    })
}

fn decimals(format: &str, span: Span) -> Result<usize> {
    let digits = format.trim().strip_prefix('.').map(|digits| digits.trim_end_matches('f'));
    let decimals = digits.and_then(|digits| digits.parse().ok()).filter(|decimals| *decimals <= MOST_DECIMALS);
    decimals
        .ok_or_else(|| span.error("unknown number format").hint("write `:.2` for two decimals, up to `:.20`").into())
}

fn write_value(text: &mut String, value: Value, kind: Type, decimals: Option<usize>, texts: &Texts) {
    match kind {
        Type::Text => text.push_str(texts.get(value.index())),
        Type::Bool => text.push_str(if value.is_true() { "true" } else { "false" }),
        Type::Number => write_number(text, value.number(), decimals),
        Type::Vector => write_list(text, [value.vector().x, value.vector().y], decimals),
        Type::Colour => write_list(text, value.colour().rgb().into_iter().chain(value.colour().alpha()), decimals),
    }
}

fn write_list(text: &mut String, numbers: impl IntoIterator<Item = f64>, decimals: Option<usize>) {
    for (place, number) in numbers.into_iter().enumerate() {
        text.push_str(if place == 0 { "(" } else { ", " });
        write_number(text, number, decimals);
    }
    text.push(')');
}

fn write_number(text: &mut String, number: f64, decimals: Option<usize>) {
    let decimals = decimals.unwrap_or(if number.fract() == 0.0 { 0 } else { USUAL_DECIMALS });
    // JavaScript rounds an exact half up, where Rust would round it to even.
    let is_half = number.abs() * f64::from(2 << decimals) % 2.0 == 1.0;
    let size = if is_half { number.abs().next_up() } else { number.abs() };
    let start = text.len();
    let _ = write!(text, "{size:.decimals$}");
    // A sign on a printed zero would flicker.
    if number < 0.0 && text[start..].contains(|digit| !matches!(digit, '0' | '.')) {
        text.insert(start, '-');
    }
}
