//! Rewrites `a ** b` as a call, because the engine's operator uses the platform's `pow`, whose last digit varies.

use super::script::Script;
use super::tokens::{JsToken, JsTokenKind, chain_end, chain_start, ends_with_operand, tokens_of};

/// The global that `browser.js` defines for it.
const POWER: &str = " __power(";

pub fn with_portable_powers(script: Script) -> Script {
    let code = script.text();
    // Most pairs of stars belong to comments, and a large library is not worth cutting up for those.
    let is_operator = |(at, _): (usize, &str)| !code[..at].ends_with(['/', '*']) && !code[at + 2..].starts_with('*');
    if !code.match_indices("**").any(is_operator) {
        return script;
    }
    let tokens = tokens_of(code);
    let mut edits = Vec::new();
    for (number, token) in tokens.iter().enumerate().take(tokens.len().saturating_sub(1)).skip(1) {
        let end = match token.text {
            "**" => exponent_end(&tokens, number + 1),
            "**=" => assignment_end(&tokens, number + 1),
            _ => continue,
        };
        let start = tokens[base_start(&tokens, number - 1)].start;
        if token.text == "**" {
            edits.push((start..start, POWER.to_owned()));
            edits.push((token.start..token.end(), ",".to_owned()));
        } else {
            edits.push((token.start..token.end(), format!("= {POWER}{},", &code[start..token.start])));
        }
        let end = tokens[end - 1].end();
        edits.push((end..end, ")".to_owned()));
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    script.edited(edits.into_iter().map(|(range, text)| (range.clone(), script.made_up(text, range.start))))
}

/// The first token of the operand that ends with token `last`.
fn base_start(tokens: &[JsToken], last: usize) -> usize {
    let first = chain_start(tokens, if tokens[last].is_step() { last.saturating_sub(1) } else { last });
    let has_prefix = tokens[..first]
        .last()
        .is_some_and(|before| before.text == "new" || (before.is_step() && !tokens[first].starts_line));
    first - usize::from(has_prefix)
}

/// The token after the exponent that starts with token `first`. Powers group from the right.
fn exponent_end(tokens: &[JsToken], mut first: usize) -> usize {
    loop {
        let is_prefix =
            |token: &JsToken| token.kind == JsTokenKind::Keyword || token.is_step() || "+-~!".contains(token.text);
        let operand = first + tokens[first..].iter().take_while(|token| is_prefix(token)).count();
        let mut end = chain_end(tokens, operand);
        end += usize::from(tokens.get(end).is_some_and(|next| next.is_step() && !next.starts_line));
        if tokens.get(end).is_none_or(|next| next.text != "**") {
            return end;
        }
        first = end + 1;
    }
}

/// The token after the value of an assignment, which starts with token `first`.
fn assignment_end(tokens: &[JsToken], first: usize) -> usize {
    let mut end = first;
    let mut open_conditions = 0;
    while let Some(token) = tokens.get(end) {
        let goes_on = (token.kind == JsTokenKind::Operator && !token.is_step()) || matches!(token.text, "(" | "[");
        let starts_statement = token.starts_line && !goes_on && ends_with_operand(&tokens[..end]);
        open_conditions += i32::from(token.text == "?") - i32::from(token.text == ":");
        let is_separator = matches!(token.text, "," | ";") || token.text.starts_with('}');
        if is_separator || token.kind == JsTokenKind::Close || starts_statement || open_conditions < 0 {
            break;
        }
        end = token.partner.max(end) + 1;
    }
    end
}
