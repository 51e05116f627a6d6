//! Displayed text with formulas in it: `"length {mag(vel):.2}"`.

use std::ops::Range;

use super::ast::Quoted;
use super::check::Checker;
use super::eval::{Env, Fault, Focus};
use super::expr::Expr;
use super::parse::parse_part;
use super::printing::{write_number, write_value};
use super::scope::Scope;
use super::typed::{Reads, Texts, Typed};
use super::value::Type;
use crate::diagnostic::{Checked, Result, Span};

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

    /// Whether it shows a number that may change.
    pub fn has_live_numbers(&self) -> bool {
        self.parts.iter().any(|part| match part {
            TemplatePart::Words(..) | TemplatePart::Value { kind: Type::Text | Type::Bool, .. } => false,
            TemplatePart::Value { expr, .. } => expr.as_constant().is_none(),
        })
    }

    /// After each number, `adjust` is given the text so far and the place where that number starts.
    pub fn fill(
        &self,
        env: &mut impl Env,
        focus: &Focus,
        texts: &Texts,
        mut adjust: impl FnMut(&mut String, usize),
    ) -> String {
        let mut text = String::new();
        for part in &self.parts {
            match part {
                TemplatePart::Words(words, _) => text.push_str(words),
                TemplatePart::Value { expr, kind, decimals, span, .. } => {
                    let value = expr.eval(env, focus);
                    if !value.is_finite() {
                        env.fail(Fault::Unprintable(span.clone()));
                    }
                    write_value(&mut text, value, *kind, texts, |text, number| {
                        let start = text.len();
                        write_number(text, number, *decimals);
                        adjust(text, start);
                    });
                }
            }
        }
        text
    }
}

/// The place of the first `wanted` that is outside quotes.
fn unquoted(text: &str, wanted: char) -> Option<usize> {
    let mut open_quote = None;
    text.find(|letter| {
        match (open_quote, letter) {
            (None, '\'' | '"') => open_quote = Some(letter),
            (Some(quote), _) if quote == letter => open_quote = None,
            _ => {}
        }
        letter == wanted && open_quote.is_none()
    })
}

fn decimals(format: &str, span: Span) -> Result<usize> {
    let digits = format.trim().strip_prefix('.').map(|digits| digits.trim_end_matches('f'));
    let decimals = digits.and_then(|digits| digits.parse().ok()).filter(|decimals| *decimals <= MOST_DECIMALS);
    decimals
        .ok_or_else(|| span.error("unknown number format").hint("write `:.2` for two decimals, up to `:.20`").into())
}
