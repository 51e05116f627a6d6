//! Rewrites `a ** b` as a call, because the engine's operator uses the platform's `pow`, whose last digit varies.

use std::ops::Range;

use super::script::Script;
use super::tokens::{JsToken, JsTokenKind, chain_end, chain_start, ends_with_operand, tokens_of};

/// The globals that `browser.js` defines for it.
const POWER: &str = " __power(";
const RAISE: &str = " __raise(";
/// A target of `**=` that has to be written twice is a name or a private field, and has no more tokens than this.
const LONGEST_TARGET: usize = 16;

/// Some bytes of a script, and what takes their place.
type ScriptEdit = (Range<usize>, String);

pub fn with_portable_powers(script: Script) -> Script {
    let code = script.text();
    // Most pairs of stars belong to comments, and a large library is not worth cutting up for those.
    let is_operator = |(at, _): (usize, &str)| !code[..at].ends_with(['/', '*']) && !code[at + 2..].starts_with('*');
    if !code.match_indices("**").any(is_operator) {
        return script;
    }
    let tokens = tokens_of(code);
    let mut edits = Vec::new();
    // For each power, the token after it. One ends no sooner than those that it holds, so they are found from the right.
    let mut ends = vec![0; tokens.len()];
    for operator in (1..tokens.len().saturating_sub(1)).rev() {
        let (end, opening) = match tokens[operator].text {
            "**" => (exponent_end(&tokens, operator + 1, &ends), Some(open_power(&tokens, operator))),
            "**=" => (assignment_end(&tokens, operator + 1, &ends), open_assignment(&tokens, operator)),
            _ => continue,
        };
        ends[operator] = end;
        if let Some(opening) = opening {
            edits.extend(opening);
            edits.push(insertion(tokens[end - 1].end(), ")"));
        }
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    script.edited(edits.into_iter().map(|(range, text)| (range.clone(), script.made_up(text, range.start))))
}

fn insertion(at: usize, text: &str) -> ScriptEdit {
    (at..at, text.into())
}

fn replacement(token: &JsToken, text: &str) -> ScriptEdit {
    (token.start..token.end(), text.into())
}

/// Turns `a **` into `__power(a,`.
fn open_power(tokens: &[JsToken], operator: usize) -> Vec<ScriptEdit> {
    vec![insertion(tokens[base_start(tokens, operator - 1)].start, POWER), replacement(&tokens[operator], ",")]
}

/// Turns `a[i] **=` into `__raise(a, (i),` so that `a` and `i` are worked out once, and `a **=` into `a = __power(a,`.
fn open_assignment(tokens: &[JsToken], operator: usize) -> Option<Vec<ScriptEdit>> {
    let first = base_start(tokens, operator - 1);
    let target = &tokens[first..operator];
    let mut edits = vec![insertion(target[0].start, RAISE), replacement(&tokens[operator], ",")];
    match target {
        [owner, _, .., close] if owner.text != "super" && close.text == "]" && tokens[close.partner].text == "[" => {
            edits.extend([replacement(&tokens[close.partner], ",("), replacement(close, ")")]);
        }
        [owner, .., dot, name] if owner.text != "super" && dot.text == "." && is_public_name(name) => {
            edits.extend([replacement(dot, ","), replacement(name, &format!("'{}'", name.text))]);
        }
        _ if target.len() <= LONGEST_TARGET => {
            let copy = target.iter().map(|token| token.text).collect::<Vec<_>>().join(" ");
            edits = vec![replacement(&tokens[operator], &format!("= {POWER}{copy},"))];
        }
        _ => return None,
    }
    Some(edits)
}

fn is_public_name(token: &JsToken) -> bool {
    token.kind == JsTokenKind::Word && !token.text.starts_with('#')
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
fn exponent_end(tokens: &[JsToken], first: usize, ends: &[usize]) -> usize {
    let is_prefix =
        |token: &JsToken| token.kind == JsTokenKind::Keyword || token.is_step() || "+-~!".contains(token.text);
    let operand = first + tokens[first..].iter().take_while(|token| is_prefix(token)).count();
    let mut end = chain_end(tokens, operand);
    end += usize::from(tokens.get(end).is_some_and(|next| next.is_step() && !next.starts_line));
    if tokens.get(end).is_some_and(|next| next.text == "**") { ends[end].max(end) } else { end }
}

/// The token after the value of an assignment, which starts with token `first`.
fn assignment_end(tokens: &[JsToken], first: usize, ends: &[usize]) -> usize {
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
        end = ends[end].max(token.partner.max(end) + 1);
    }
    end
}
