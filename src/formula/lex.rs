//! Cuts a formula into tokens.

use std::ops::Range;

use super::ast::Quoted;
use super::foreign_hints;
use crate::diagnostic::Result;

/// The smallest part of a formula.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Number(f64),
    Text(&'a str),
    Name(&'a str),
    /// An operator, a bracket, or one of the words `and`, `or` and `not`.
    Symbol(&'a str),
    End,
}

/// Longer symbols come first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 23] = [
    "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]",
    ",", ".",
];

/// The first token in `within`, and where it stands.
pub fn next_token<'a>(quoted: &Quoted<'a>, within: Range<usize>) -> Result<(Token<'a>, Range<usize>)> {
    let rest = quoted.text[within.clone()].trim_start();
    let start = within.end - rest.len();
    let span = |length: usize| quoted.locate(start..start + length);
    if let Some((wrong, hint)) = foreign_hints::symbol(rest) {
        return Err(span(wrong.len()).error(format!("a formula cannot hold `{wrong}`")).hint(hint).into());
    }
    let (token, length) = match rest.chars().next() {
        None => (Token::End, 0),
        Some(_) if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) => {
            let length = number_length(rest);
            if rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).trim_start().starts_with("..") {
                let error = span(length).error("a formula cannot hold a span of frames");
                let hint = "write `frame >= 10 and frame <= 50`, or give the span alone: when = \"10..50\"";
                return Err(error.hint(hint).into());
            }
            let number = rest[..length].parse().ok().filter(|number: &f64| number.is_finite());
            let too_large = || span(length).error("this number is too large").hint("numbers reach 1e308");
            (Token::Number(number.ok_or_else(too_large)?), length)
        }
        Some(quote @ ('\'' | '"')) => {
            let unclosed = || span(1).error("this text is never closed").hint(format!("end it with {quote}"));
            let length = rest[1..].find(quote).ok_or_else(unclosed)?;
            (Token::Text(&rest[1..=length]), length + 2)
        }
        Some(letter) if starts_name(letter) => {
            let word = rest.split(|letter| !continues_name(letter)).next().unwrap_or(rest);
            (if matches!(word, "and" | "or" | "not") { Token::Symbol(word) } else { Token::Name(word) }, word.len())
        }
        Some(stray) => {
            let unknown = || {
                let message = format!("a formula cannot hold `{stray}` (U+{:04X})", u32::from(stray));
                span(stray.len_utf8()).error(message).hint("text inside a formula goes in single quotes: 'cat'")
            };
            let symbol = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol)).ok_or_else(unknown)?;
            (Token::Symbol(symbol), symbol.len())
        }
    };
    Ok((token, start..start + length))
}

/// Whether a formula would read `text` as one name.
pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && text.chars().all(continues_name)
}

fn starts_name(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

fn continues_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let digits_from = |start: usize| start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits_from(0);
    if bytes.get(end) == Some(&b'.') {
        end = digits_from(end + 1);
    }
    match bytes[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits_from(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits_from(end + 2),
        _ => end,
    }
}
