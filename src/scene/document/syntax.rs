//! Turns TOML's syntax errors into the mistakes that a teacher probably made.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, ErrorSink, Result, Source, Span};

const QUOTES: [char; 7] = ['“', '”', '„', '«', '»', '‘', '’'];
const DASHES: [char; 3] = ['−', '–', '—'];
const SPACES: [char; 5] = ['\u{a0}', '\u{2009}', '\u{200b}', '\u{202f}', '\u{3000}'];

/// Fails with one diagnostic for each line that TOML refused.
pub fn explain(source: &Arc<Source>, mistakes: &[toml::de::Error]) -> Result<()> {
    let text = &source.text;
    if let Some((at, _)) = text.match_indices('\r').find(|(at, _)| !text[at + 1..].starts_with('\n')) {
        let error = Span::new(source, at..at + 1).error("this line ends in a carriage return alone");
        return Err(error.hint("save the file again with LF or CRLF line endings").into());
    }
    let mut errors = ErrorSink::default();
    let mut explained = Vec::new();
    for mistake in mistakes {
        let range = mistake.span().unwrap_or(0..0);
        let at = text.floor_char_boundary(range.start);
        let spot = Span::new(source, at..text.ceil_char_boundary(range.end));
        let message = mistake.message();
        let is_explained = explained.iter().any(|line: &Span| (line.range.start..=line.range.end).contains(&at));
        if is_explained || is_foreign_name(&spot, message) {
            continue;
        }
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line = Span::new(source, start..start + text[start..].lines().next().unwrap_or_default().len());
        // After an open bracket or a second header, TOML misreads the lines that follow.
        if let Some(bracket) = open_bracket(&line, &spot) {
            let hint = format!("end it with `{}`", if bracket.text() == "[" { ']' } else { '}' });
            errors.add(bracket.error("this bracket is never closed").hint(hint));
            break;
        }
        errors.add(diagnose(&line, &spot, message));
        if errors.is_full() || (message.contains("duplicate key") && line.text().trim_start().starts_with('[')) {
            break;
        }
        explained.push(line);
    }
    errors.finish()
}

/// TOML wants quotes around a key in Cyrillic or Hangul, but reads it rightly without them.
fn is_foreign_name(spot: &Span, message: &str) -> bool {
    let is_word = !spot.text().is_empty() && spot.text().chars().all(char::is_alphanumeric);
    is_word && message.starts_with("invalid unquoted key")
}

/// The bracket that the last line of code left open, if TOML stumbles as the next entry starts.
fn open_bracket(line: &Span, spot: &Span) -> Option<Span> {
    let is_new_entry = line.text().contains('=') || line.text().trim_start().starts_with('[');
    if !spot.starts_line() || !is_new_entry {
        return None;
    }
    let before = line.source.text[..line.range.start].trim_end();
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let last = &before[start..];
    let is_open =
        last.matches(['[', '{']).count() > last.matches([']', '}']).count() && !last.ends_with(['[', '{', ',']);
    let at = start + last.find(['[', '{']).filter(|_| is_open && last.contains('='))?;
    Some(Span::new(&line.source, at..at + 1))
}

fn part(line: &Span, offset: usize, length: usize) -> Span {
    Span::new(&line.source, line.range.start + offset..line.range.start + offset + length)
}

fn diagnose(line: &Span, spot: &Span, message: &str) -> Diagnostic {
    let text = line.text();
    if let Some(error) = typography(line) {
        return error;
    }
    if text.trim_start().starts_with("```") {
        return line.error("this line is Markdown, not part of the scene").hint("delete it");
    }
    if message.contains("duplicate key") {
        let hint = match text.trim_start().starts_with('[') {
            true => "gather its keys under one header; a list takes double brackets at every entry, as in [[forces]]",
            false => "keep one of them, or start a new entry between them",
        };
        return spot.error(format!("`{}` is given twice", spot.text())).hint(hint);
    }
    if text.contains('\\')
        && text.matches('$').count() >= 2
        && (message.contains("escape") || message.contains("unicode"))
    {
        return spot.error("a backslash starts an escape here").hint("put TeX in single quotes: '$\\vec F$'");
    }
    if message.contains("escape") {
        let hint = "write `\\\\` for the backslash itself, and `/` in a path";
        return spot.error("a backslash starts an escape here").hint(hint);
    }
    if message.contains("recurs") {
        return spot.error("tables or lists are nested past the limit of TOML").hint("a scene needs only a few levels");
    }
    if let Some((slashes, _)) = code(text).find(|(offset, _)| text[*offset..].starts_with("//")) {
        return part(line, slashes, 2).error("this is not how a comment starts").hint("start it with #");
    }
    let Some((key, rest)) = text.split_once('=') else {
        return match text.split_once(':') {
            Some((key, _)) => part(line, key.len(), 1).error("a key takes `=`, not a colon").hint("write key = value"),
            None => spot.error(message).hint("a line is `key = value`, a [section], or a # comment"),
        };
    };
    let value = rest.split(" #").next().filter(|value| !value.trim().is_empty()).unwrap_or(rest).trim();
    let value = part(line, text.len() - rest.trim_start().len(), value.len());
    if value.text().is_empty() {
        spot.error(format!("`{}` has no value", key.trim())).hint("give it one, or delete the line")
    } else if spot.range.start >= value.range.start {
        wrong_value(&value, spot, message)
    } else if let Some(("let" | "var" | "const", name)) = key.trim().split_once(' ') {
        part(line, 0, key.trim_end().len())
            .error("a variable needs no declaration")
            .hint(format!("write `{name} = ...`, under [vars]"))
    } else {
        spot.error(message).hint("a key is one word, of letters, digits and `_`")
    }
}

/// The letters of a line that are outside its strings and its comment, with their places.
fn code(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut quote = None;
    let outside = line.char_indices().filter(move |(_, letter)| {
        let was_outside = quote.is_none();
        match quote {
            None if matches!(letter, '"' | '\'') => quote = Some(*letter),
            Some(open) if open == *letter => quote = None,
            _ => {}
        }
        was_outside
    });
    outside.take_while(|(_, letter)| *letter != '#')
}

/// What a word processor puts in place of plain signs.
fn typography(line: &Span) -> Option<Diagnostic> {
    let text = line.text();
    let is_typeset = |letter: &char| QUOTES.contains(letter) || DASHES.contains(letter) || SPACES.contains(letter);
    let closing = text.char_indices().rfind(|(_, letter)| QUOTES.contains(letter));
    let closing = closing.filter(|_| text.matches('"').count() % 2 == 1);
    let (offset, letter) = code(text).find(|(_, letter)| is_typeset(letter)).or(closing)?;
    let span = part(line, offset, letter.len_utf8());
    Some(if QUOTES.contains(&letter) {
        span.error("this is a typographic quote").hint("type a plain one: \"")
    } else if DASHES.contains(&letter) {
        span.error("this is a typographic dash").hint("type a plain minus: -")
    } else {
        span.error("this is not an ordinary space").hint("delete it and type a space")
    })
}

fn wrong_value(span: &Span, spot: &Span, message: &str) -> Diagnostic {
    let value = span.text();
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    let bare = value.trim_start_matches('(').trim_end_matches(')');
    let unitless = value.trim_end_matches(|letter: char| letter.is_alphabetic() || matches!(letter, '%' | '°'));
    if value.contains(',') && is_number(&value.replacen(',', ".", 1)) {
        let number = value.replace(',', ".");
        span.error("decimals take a point, not a comma").hint(format!("write {}", number.trim_end_matches('.')))
    } else if let Some(bare) = value.strip_suffix(';') {
        span.error("a line does not end with a semicolon").hint(format!("write {bare}"))
    } else if value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false") {
        span.error("true and false take small letters").hint(format!("write {}", value.to_lowercase()))
    } else if let Some(number) = [value, spot.text()].iter().find_map(|text| text.parse::<f64>().ok()) {
        let span = if is_number(value) { span } else { spot };
        span.error("TOML does not take a number in this form").hint(format!("write {number}"))
    } else if is_number(unitless) {
        let hint = format!("write {}; units are pixels, frames and radians", unitless.trim());
        span.error("a number takes no unit").hint(hint)
    } else if bare.contains(',') && bare.split(',').all(is_number) {
        span.error("a vector or a colour goes in square brackets").hint(format!("write [{bare}]"))
    } else if value.starts_with(['"', '\'']) {
        let hint =
            "close the text with the quote that opens it, and use the other kind inside: \"if(a, 'cat', 'seed')\"";
        spot.error("these quotes do not pair up").hint(hint)
    } else if value.starts_with(['[', '{']) {
        let message = if message.contains("must be quoted") { "a formula or a word needs quotes" } else { message };
        let hint = "check the commas and brackets, and put each formula in quotes: [\"random(-1, 1)\", 0]";
        spot.error(message).hint(hint)
    } else {
        span.error("a formula or a word needs quotes").hint(format!("write \"{value}\""))
    }
}
