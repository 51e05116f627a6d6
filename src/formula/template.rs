//! Displayed text with formulas, maths and emphasis in it: `"length {mag(vel):.2}"`, `'$v = \val{mag(vel)}$'`.

use std::ops::Range;
use std::sync::Arc;

use super::ast::{Ast, Quoted, Syntax};
use super::check::Checker;
use super::eval::{Env, Fault, Focus};
use super::expr::Expr;
use super::parse::parse_part;
use super::printing::{NumberFormat, write_value};
use super::scope::Scope;
use super::template_tokens::{Emphasis, TextToken, maths_at, text_tokens};
use super::typed::{Reads, Texts, Typed};
use super::value::Type;
use crate::colour::{Colour, Rgba};
use crate::diagnostic::{Checked, Result, Span};
use crate::text::{FilledMaths, FontStyle, Maths, Prose, TexMistake, unquoted};

const MOST_DECIMALS: usize = 20;

/// A displayed text, as words and the formulas between them.
#[derive(Clone, Debug, Default)]
pub struct Template {
    pub parts: Vec<TemplatePart>,
    pub reads: Reads,
    /// Its number among the texts that keep room for their numbers, if it is one.
    pub steady_id: Option<usize>,
}

/// How a scene wants its texts read.
#[derive(Clone, Copy)]
pub struct TemplateSettings {
    pub has_markup: bool,
    pub decimal_mark: char,
}

/// Some fixed words, a live value, or maths.
#[derive(Clone, Debug)]
pub enum TemplatePart {
    Words { words: String, style: FontStyle, span: Span },
    Value { value: LiveValue, style: FontStyle },
    Maths { maths: Arc<Maths>, values: Vec<LiveValue>, colours: Vec<Expr>, span: Span },
}

/// A formula in a text, and the way to print it.
#[derive(Clone, Debug)]
pub struct LiveValue {
    expr: Expr,
    kind: Type,
    format: NumberFormat,
    /// The texts that it may give.
    pub texts: Vec<usize>,
    pub span: Span,
}

/// A number that has just been added to a text.
pub struct PrintedNumber<'a> {
    pub text: &'a mut String,
    /// Where the number starts.
    pub start: usize,
    pub is_in_maths: bool,
}

/// Compiles the parts of one text.
struct PartCompiler<'a, 'c, S> {
    quoted: &'a Quoted<'a>,
    checker: &'a mut Checker<'c, S>,
    decimal_mark: char,
    reads: Reads,
}

impl Template {
    pub fn compile(quoted: &Quoted, settings: TemplateSettings, checker: &mut Checker<impl Scope>) -> Checked<Self> {
        let mut compiler = PartCompiler { quoted, checker, decimal_mark: settings.decimal_mark, reads: Reads::NOTHING };
        let mut parts = Vec::new();
        let mut style = FontStyle::PLAIN;
        for token in text_tokens(quoted, settings.has_markup)? {
            match token {
                TextToken::Words(range) => {
                    let words = quoted.text[range.clone()].into();
                    parts.push(TemplatePart::Words { words, style, span: quoted.locate(range) });
                }
                TextToken::Formula(range) => parts.push(TemplatePart::Value { value: compiler.value(range)?, style }),
                TextToken::Maths { tex, is_display } => parts.push(compiler.maths(tex, is_display)?),
                TextToken::Toggle(Emphasis::Bold) => style.is_bold ^= true,
                TextToken::Toggle(Emphasis::Italic) => style.is_italic ^= true,
                TextToken::Toggle(Emphasis::Code) => style.is_mono ^= true,
            }
        }
        Ok(Self { parts, reads: compiler.reads, steady_id: None })
    }

    /// Whether it shows a number that may change.
    pub fn has_live_numbers(&self) -> bool {
        self.parts.iter().flat_map(TemplatePart::values).any(LiveValue::is_live_number)
    }

    /// Whether its maths does.
    pub fn has_live_maths(&self) -> bool {
        let maths = self.parts.iter().filter(|part| matches!(part, TemplatePart::Maths { .. }));
        maths.flat_map(TemplatePart::values).any(LiveValue::is_live_number)
    }

    /// `adjust` is given each number as soon as it is printed.
    pub fn fill(
        &self,
        env: &mut impl Env,
        focus: &Focus,
        texts: &Texts,
        mut adjust: impl FnMut(PrintedNumber),
    ) -> Prose {
        let print = |env: &mut _, live: &LiveValue, is_in_maths| {
            let value = live.expr.eval(env, focus);
            if !value.is_finite() {
                Env::fail(env, Fault::Unprintable(live.span.clone()));
            }
            let mut text = String::new();
            write_value(&mut text, value, live.kind, texts, live.format, |text, start| {
                adjust(PrintedNumber { text, start, is_in_maths })
            });
            text
        };
        self.fill_with(env, print, |env, colour| colour.eval(env, focus).colour().to_bytes(255.0))
    }

    /// With three digits in place of each value, to tell how much room it needs before it has any.
    pub fn sample(&self) -> Prose {
        self.fill_with(&mut (), |(), _, _| "000".into(), |(), _| Rgba::WHITE)
    }

    /// `print` is told whether its value is in maths.
    fn fill_with<E>(
        &self,
        env: &mut E,
        mut print: impl FnMut(&mut E, &LiveValue, bool) -> String,
        colour_of: impl Fn(&mut E, &Expr) -> Rgba,
    ) -> Prose {
        let mut prose = Prose::default();
        for part in &self.parts {
            match part {
                TemplatePart::Words { words, style, .. } => prose.push_words(words, *style),
                TemplatePart::Value { value, style } => prose.push_words(&print(env, value, false), *style),
                TemplatePart::Maths { maths, values, colours, .. } => prose.push_maths(FilledMaths {
                    maths: maths.clone(),
                    values: values.iter().map(|value| print(env, value, true)).collect(),
                    colours: colours.iter().map(|colour| colour_of(env, colour)).collect(),
                }),
            }
        }
        prose
    }
}

impl TemplatePart {
    pub fn values(&self) -> &[LiveValue] {
        match self {
            Self::Words { .. } => &[],
            Self::Value { value, .. } => std::slice::from_ref(value),
            Self::Maths { values, .. } => values,
        }
    }
}

impl LiveValue {
    fn is_live_number(&self) -> bool {
        !matches!(self.kind, Type::Text | Type::Bool) && self.expr.as_constant().is_none()
    }
}

impl<S: Scope> PartCompiler<'_, '_, S> {
    /// What stands between two braces: a formula, and perhaps its decimals.
    fn value(&mut self, part: Range<usize>) -> Checked<LiveValue> {
        let quoted = self.quoted;
        let colon = unquoted(&quoted.text[part.clone()], ':').map(|colon| part.start + colon);
        let ast = parse_part(quoted, part.start..colon.unwrap_or(part.end))?;
        let Typed { expr, kind, reads, texts } = self.checker.check(&ast)?;
        self.reads = self.reads | reads;
        let decimals = colon.map(|colon| decimals(&quoted.text[colon + 1..part.end], quoted.locate(colon..part.end)));
        let format = NumberFormat { decimals: decimals.transpose()?, mark: self.decimal_mark };
        Ok(LiveValue { expr, kind, format, texts, span: ast.span })
    }

    /// A colour's name, or a formula that gives one.
    fn colour(&mut self, part: Range<usize>) -> Checked<Expr> {
        let written = self.quoted.text[part.clone()].trim();
        let ast = match Colour::parse(written) {
            Some(_) => Ast { syntax: Syntax::Text(written.into()), span: self.quoted.locate(part) },
            None => parse_part(self.quoted, part)?,
        };
        let colour = self.checker.expect(&ast, Type::Colour)?;
        self.reads = self.reads | colour.reads;
        Ok(colour.expr)
    }

    fn maths(&mut self, tex: Range<usize>, is_display: bool) -> Checked<TemplatePart> {
        let maths = parse_maths(self.quoted, tex.clone(), is_display, self.decimal_mark)?;
        let in_text = |range: &Range<usize>| tex.start + range.start..tex.start + range.end;
        Ok(TemplatePart::Maths {
            values: maths.values.iter().map(|range| self.value(in_text(range))).collect::<Checked<_>>()?,
            colours: maths.colours.iter().map(|range| self.colour(in_text(range))).collect::<Checked<_>>()?,
            span: self.quoted.locate(tex),
            maths,
        })
    }
}

fn parse_maths(quoted: &Quoted, tex: Range<usize>, is_display: bool, decimal_mark: char) -> Result<Arc<Maths>> {
    let located = |TexMistake { range, message, hint }| {
        quoted.locate(tex.start + range.start..tex.start + range.end).error(message).hint(hint).into()
    };
    Maths::parse(&quoted.text[tex.clone()], is_display, decimal_mark).map(Arc::new).map_err(located)
}

/// A text that is never drawn, such as a description, with its maths as plain text. Its braces are only braces.
pub fn plain_reading(quoted: &Quoted) -> Result<String> {
    let mut reading = String::new();
    let mut at = 0;
    while let Some(dollar) = quoted.text[at..].find('$').map(|offset| at + offset) {
        let before = &quoted.text[at..dollar];
        let escaped = before.strip_suffix('\\');
        reading += escaped.unwrap_or(before);
        let span = if escaped.is_some() { None } else { maths_at(quoted, dollar)? };
        let Some(span) = span else {
            reading.push('$');
            at = dollar + 1;
            continue;
        };
        let maths = parse_maths(quoted, span.tex.clone(), false, '.')?;
        if !maths.values.is_empty() {
            let error = quoted.locate(span.tex).error("this text belongs to no frame, so it can have no `\\val`");
            return Err(error.hint("write the number itself, or show the value in a `text` or a caption").into());
        }
        reading += &FilledMaths { maths, values: Vec::new(), colours: Vec::new() }.reading();
        at = span.end;
    }
    Ok(reading + &quoted.text[at..])
}

fn decimals(format: &str, span: Span) -> Result<usize> {
    let digits = format.trim().strip_prefix('.').map(|digits| digits.trim_end_matches('f'));
    let decimals = digits.and_then(|digits| digits.parse().ok()).filter(|decimals| *decimals <= MOST_DECIMALS);
    decimals
        .ok_or_else(|| span.error("unknown number format").hint("write `:.2` for two decimals, up to `:.20`").into())
}
