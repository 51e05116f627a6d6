//! Says what each stretch of a script is, for its colour.

use std::ops::Range;

use crate::sketch::{JsToken, JsTokenKind, tokens_of};

/// Those that the scanner takes for names, since an operand does not follow them.
#[rustfmt::skip]
const MORE_KEYWORDS: [&str; 19] = [
    "async", "break", "catch", "class", "continue", "debugger", "default", "enum", "export", "extends", "finally",
    "function", "get", "import", "set", "static", "super", "this", "try",
];
const CONSTANTS: [&str; 6] = ["true", "false", "null", "undefined", "NaN", "Infinity"];

/// What a stretch of code is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CodeRole {
    Plain,
    Keyword,
    /// The name of a function, where it is called or declared.
    Function,
    /// A number, or a constant such as `true`.
    Number,
    /// A string, the words of a template, or a regular expression.
    Quoted,
    Comment,
}

/// Stretches that follow each other and cover all of the code.
pub fn roles_in(code: &str) -> Vec<(Range<usize>, CodeRole)> {
    let tokens = tokens_of(code);
    // Only spaces and comments lie between tokens.
    let gap = |range: Range<usize>| {
        let role = if code[range.clone()].trim().is_empty() { CodeRole::Plain } else { CodeRole::Comment };
        (range, role)
    };
    let mut stretches = Vec::new();
    let mut done = 0;
    for (number, token) in tokens.iter().enumerate() {
        stretches.push(gap(done..token.start));
        stretches.push((token.start..token.end(), role_of(token, tokens[..number].last(), tokens.get(number + 1))));
        done = token.end();
    }
    stretches.push(gap(done..code.len()));
    stretches
}

fn role_of(token: &JsToken, before: Option<&JsToken>, after: Option<&JsToken>) -> CodeRole {
    let is_pattern = |token: &JsToken| token.kind == JsTokenKind::Word && token.text.starts_with('/');
    let is_flags = || before.is_some_and(|before| is_pattern(before) && before.end() == token.start);
    match (token.kind, token.text.as_bytes()) {
        (JsTokenKind::Quoted, _) | (_, [b'`', ..] | [b'}', _, ..]) => CodeRole::Quoted,
        (JsTokenKind::Keyword, _) => CodeRole::Keyword,
        (JsTokenKind::Word, _) if is_pattern(token) || is_flags() => CodeRole::Quoted,
        (JsTokenKind::Word, [b'0'..=b'9' | b'.', ..]) => CodeRole::Number,
        (JsTokenKind::Word, _) => role_of_name(token.text, before, after),
        _ => CodeRole::Plain,
    }
}

fn role_of_name(name: &str, before: Option<&JsToken>, after: Option<&JsToken>) -> CodeRole {
    let is_member = before.is_some_and(|before| matches!(before.text, "." | "?."));
    // These start an accessor, and are also functions of p5's.
    let is_mere_name = matches!(name, "get" | "set") && after.is_none_or(|after| after.kind != JsTokenKind::Word);
    if !is_member && !is_mere_name && MORE_KEYWORDS.contains(&name) {
        CodeRole::Keyword
    } else if !is_member && CONSTANTS.contains(&name) {
        CodeRole::Number
    } else if after.is_some_and(|after| after.text == "(") {
        CodeRole::Function
    } else {
        CodeRole::Plain
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stretches(code: &str, wanted: CodeRole) -> Vec<&str> {
        roles_in(code).into_iter().filter(|(_, role)| *role == wanted).map(|(range, _)| code[range].trim()).collect()
    }

    #[test]
    fn a_slash_divides_or_starts_a_pattern_or_a_comment() {
        let code = "a = b / 2 / c; r = /[/'\"]\\/+/gi; s = 'http://x' // it's\nd /* 1 */";
        assert_eq!(stretches(code, CodeRole::Quoted), ["/[/'\"]\\/+/", "gi", "'http://x'"]);
        assert_eq!(stretches(code, CodeRole::Comment), ["// it's", "/* 1 */"]);
        assert_eq!(stretches(code, CodeRole::Number), ["2"]);
    }

    #[test]
    fn the_values_in_a_template_are_code() {
        let code = "`if ${f({ a: 1 })} // ${`x`}!`; null";
        assert_eq!(stretches(code, CodeRole::Quoted), ["`if ${", "} // ${", "`x`", "}!`"]);
        assert_eq!(stretches(code, CodeRole::Function), ["f"]);
        assert_eq!(stretches(code, CodeRole::Number), ["1", "null"]);
    }

    #[test]
    fn a_member_is_no_keyword() {
        let code = "class A { get x() { return this.class.catch(get(1)) } }";
        assert_eq!(stretches(code, CodeRole::Keyword), ["class", "get", "return", "this"]);
        assert_eq!(stretches(code, CodeRole::Function), ["x", "catch", "get"]);
    }
}
