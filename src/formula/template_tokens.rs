//! Cuts a displayed text into words, formulas in braces, maths between dollars, and the signs of emphasis.

use std::ops::Range;

use super::ast::Quoted;
use crate::diagnostic::{Diagnostic, Result};
use crate::text::{starts_with_command, unquoted};

/// The most dollars inside the braces of one piece of maths, as in `\text{if $x > 0$}`.
const MOST_INNER_DOLLARS: usize = 32;

/// One piece of a displayed text. Its range leaves out its braces or dollars.
pub enum TextToken {
    Words(Range<usize>),
    Formula(Range<usize>),
    Maths {
        tex: Range<usize>,
        is_display: bool,
    },
    /// Turns an emphasis on, or off again.
    Toggle(Emphasis),
}

/// What markup can do to words.
#[derive(Clone, Copy)]
pub enum Emphasis {
    Italic,
    Bold,
    Code,
}

/// Reads a text from left to right.
struct TextScanner<'a> {
    quoted: &'a Quoted<'a>,
    at: usize,
    tokens: Vec<TextToken>,
    has_markup: bool,
    is_in_code: bool,
    /// The tokens of a `*` and of a `**` that wait for their partners. Until then they are words.
    open_stars: [Option<usize>; 2],
}

pub fn text_tokens(quoted: &Quoted, has_markup: bool) -> Result<Vec<TextToken>> {
    let mut scanner =
        TextScanner { quoted, at: 0, tokens: Vec::new(), has_markup, is_in_code: false, open_stars: [None; 2] };
    while scanner.at < quoted.text.len() {
        scanner.read()?;
    }
    Ok(scanner.tokens)
}

impl TextScanner<'_> {
    fn push(&mut self, token: TextToken, length: usize) {
        self.tokens.push(token);
        self.at += length;
    }

    /// Takes `length` bytes as they are, after passing over `skipped` ones.
    fn words(&mut self, skipped: usize, length: usize) {
        let start = self.at + skipped;
        self.push(TextToken::Words(start..start + length), skipped + length);
    }

    fn read(&mut self) -> Result<()> {
        let text = self.quoted.text;
        let rest = &text[self.at..];
        match rest.as_bytes() {
            [b'{', b'{', ..] | [b'}', b'}', ..] => self.words(1, 1),
            [b'}', ..] => return Err(self.lone_brace().into()),
            [b'{', ..] => {
                let close = unquoted(rest, '}').ok_or_else(|| self.lone_brace())?;
                self.push(TextToken::Formula(self.at + 1..self.at + close), close + 1);
            }
            [b'`', after @ ..] if self.has_markup && (self.is_in_code || after.contains(&b'`')) => {
                self.is_in_code = !self.is_in_code;
                self.push(TextToken::Toggle(Emphasis::Code), 1);
            }
            [b'$' | b'\\' | b'*', ..] if self.is_in_code => self.words(0, 1),
            [b'\\', b'$', ..] => self.words(1, 1),
            [b'\\', b'v', b'a', b'l', b'{', ..] => {
                let error = self.quoted.locate(self.at..self.at + 4).error("`\\val` works only in maths");
                return Err(error.hint("put it between dollars, or write the formula in plain braces: {frame}").into());
            }
            [b'\\', b'*' | b'`', ..] if self.has_markup => self.words(1, 1),
            [b'*', ..] if self.has_markup => self.read_stars(rest.len() - rest.trim_start_matches('*').len()),
            [b'$', ..] => match maths_at(self.quoted, self.at)? {
                Some(MathsSpan { tex, end, is_display }) => {
                    self.push(TextToken::Maths { tex, is_display }, end - self.at)
                }
                None => self.words(0, 1),
            },
            [_, after @ ..] => {
                let plain = after.iter().position(|byte| b"{}$\\*`".contains(byte)).unwrap_or(after.len());
                self.words(0, 1 + plain)
            }
            [] => {}
        }
        Ok(())
    }

    /// As in Markdown, stars open before a word and close after one. Any others are stars.
    fn read_stars(&mut self, count: usize) {
        let is_word = |letter: char| !letter.is_whitespace();
        let may_close = self.quoted.text[..self.at].ends_with(is_word);
        let may_open = self.quoted.text[self.at + count..].starts_with(is_word);
        let signs: &[Emphasis] = match count {
            1 => &[Emphasis::Italic],
            2 => &[Emphasis::Bold],
            3 => &[Emphasis::Italic, Emphasis::Bold],
            _ => return self.words(0, count),
        };
        for &emphasis in signs {
            let length = if let Emphasis::Bold = emphasis { 2 } else { 1 };
            let open = &mut self.open_stars[length - 1];
            if let Some(opener) = open.take_if(|_| may_close) {
                self.tokens[opener] = TextToken::Toggle(emphasis);
                self.push(TextToken::Toggle(emphasis), length);
            } else {
                *open = may_open.then_some(self.tokens.len()).or(*open);
                self.words(0, length);
            }
        }
    }

    fn lone_brace(&self) -> Diagnostic {
        let brace = &self.quoted.text[self.at..=self.at];
        let hint = format!("a formula goes between braces; write `{brace}{brace}` for the brace itself");
        self.quoted.locate(self.at..self.at + 1).error(format!("this `{brace}` has no partner")).hint(hint)
    }
}

/// Where a piece of maths is in a text.
pub struct MathsSpan {
    /// Without its dollars.
    pub tex: Range<usize>,
    /// Just past its last dollar.
    pub end: usize,
    pub is_display: bool,
}

/// The maths that the dollar at `at` opens, unless that is a dollar sign.
pub fn maths_at(quoted: &Quoted, at: usize) -> Result<Option<MathsSpan>> {
    let text = quoted.text;
    let rest = &text[at + 1..];
    let doubled = rest.strip_prefix('$').filter(|inside| !inside.starts_with(['$', '{']));
    let next = next_dollar(doubled.unwrap_or(rest));
    let start = at + 1 + usize::from(doubled.is_some());
    let tex = start..next.map_or(text.len(), |next| start + next);
    refuse_swallowed_backslash(quoted, tex.clone(), next.is_some())?;

    let inside = &text[tex.clone()];
    let after = text.get(tex.end + 1..).unwrap_or_default();
    if doubled.is_some() && after.starts_with('$') && !inside.trim().is_empty() {
        return Ok(Some(MathsSpan { end: tex.end + 2, tex, is_display: true }));
    }
    // `${price}` is a dollar and a formula, but empty braces hold none: `${}^{14}C$`.
    let is_price = inside.starts_with('{') && !inside.starts_with("{}");
    let opens = doubled.is_none() && inside.starts_with(|first: char| !first.is_whitespace()) && !is_price;
    let closes = next.is_some()
        && !inside.ends_with(char::is_whitespace)
        && !after.starts_with(|first: char| first.is_ascii_digit());
    if opens && closes {
        // A book sets a formula that has a line to itself larger than one among words.
        let starts_line = text[..at].trim_end_matches(' ').chars().next_back().is_none_or(|last| last == '\n');
        let ends_line = after.trim_start_matches([' ', '\r']).chars().next().is_none_or(|first| first == '\n');
        return Ok(Some(MathsSpan { end: tex.end + 1, tex, is_display: starts_line && ends_line }));
    }
    if inside.trim_start().strip_prefix('\\').is_some_and(starts_with_command) {
        let error = quoted.locate(at..at + 1).error("this `$` opens no maths, though TeX follows it");
        let hint = "maths has a `$` at each end, with no space just inside them and no digit just after";
        return Err(error.hint(hint).hint("write `\\$` for a dollar sign").into());
    }
    Ok(None)
}

/// The next dollar that is not escaped and is outside braces. If the braces do not pair up, it is the first.
fn next_dollar(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let mut inner = Vec::new();
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next().filter(|_| inner.len() <= MOST_INNER_DOLLARS) {
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            b'$' if depth == 0 => return Some(at),
            b'$' => inner.push(at),
            _ => {}
        }
    }
    inner.first().copied()
}

/// Between double quotes, TOML reads the `\t` of `\theta` as a tab. That is refused, if it is between dollars.
fn refuse_swallowed_backslash(quoted: &Quoted, tex: Range<usize>, is_closed: bool) -> Result<()> {
    let controls =
        quoted.text[tex.clone()].match_indices(|letter: char| letter.is_ascii_control()).filter(|_| is_closed);
    for at in controls.map(|(offset, _)| tex.start + offset) {
        let letters = quoted.text[at + 1..].bytes().take_while(u8::is_ascii_alphabetic).count();
        let span = quoted.locate(at..at + 1 + letters);
        if let Some(name) = span.text().strip_prefix('\\').filter(|name| starts_with_command(name)) {
            let message = format!("between double quotes, TOML takes `\\{}` for a control character", &name[..1]);
            return Err(span.error(message).hint("put the text in single quotes: '$\\theta$'").into());
        }
    }
    Ok(())
}
