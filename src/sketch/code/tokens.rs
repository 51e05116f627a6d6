//! Cuts JavaScript into tokens, and finds the ends of an operand. It judges nothing: the engine parses the code.

use std::ops::Range;

/// The words after which an operand starts, so that a slash there opens a regular expression.
const KEYWORDS: [&str; 21] = [
    "await",
    "case",
    "const",
    "delete",
    "do",
    "else",
    "for",
    "if",
    "in",
    "instanceof",
    "let",
    "new",
    "of",
    "return",
    "switch",
    "throw",
    "typeof",
    "var",
    "void",
    "while",
    "yield",
];
/// Longest first. Other operators are taken a character at a time.
const OPERATORS: [&str; 7] = ["**=", "...", "**", "++", "--", "?.", "=>"];
/// Of the calls that end after an error, no more are looked at, since each may be the end of a long chain.
const MOST_CALLS: usize = 256;

/// What a token is, as far as finding operands needs to know.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JsTokenKind {
    /// A name, a number or a regular expression.
    Word,
    Keyword,
    /// A string in quotes.
    Quoted,
    /// A bracket, or a template with all that is written before its first value.
    Open,
    Close,
    Operator,
}

/// One token of a script.
#[derive(Clone, Debug)]
pub struct JsToken<'a> {
    pub kind: JsTokenKind,
    pub text: &'a str,
    pub start: usize,
    /// For a bracket, the number of the token that matches it. For any other, its own.
    pub partner: usize,
    pub starts_line: bool,
}

impl JsToken<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether an operand may end with it.
    pub fn ends_operand(&self) -> bool {
        matches!(self.kind, JsTokenKind::Word | JsTokenKind::Quoted | JsTokenKind::Close)
    }

    pub fn is_step(&self) -> bool {
        matches!(self.text, "++" | "--")
    }

    fn is_dot(&self) -> bool {
        matches!(self.text, "." | "?.")
    }

    /// Whether it opens the arguments or the index of what stands before it.
    fn opens_suffix(&self) -> bool {
        matches!(self.text, "(" | "[")
    }
}

pub fn tokens_of(code: &str) -> Vec<JsToken<'_>> {
    let mut tokens: Vec<JsToken> = Vec::new();
    let mut open = Vec::new();
    let mut done = 0;
    loop {
        let start = done + gap_length(&code[done..]);
        let rest = &code[start..];
        if rest.is_empty() {
            return tokens;
        }
        let is_in_template = open.last().is_some_and(|open: &usize| tokens[*open].text.starts_with('`'));
        let (kind, length) = first_token(rest, &tokens, is_in_template);
        let text = &rest[..rest.ceil_char_boundary(length)];
        let mut partner = tokens.len();
        if kind == JsTokenKind::Open {
            open.push(partner);
        } else if kind == JsTokenKind::Close
            && let Some(opener) = open.pop()
        {
            tokens[opener].partner = std::mem::replace(&mut partner, opener);
        }
        tokens.push(JsToken { kind, text, start, partner, starts_line: code[done..start].contains('\n') });
        done = start + text.len();
    }
}

/// The length of the spaces and comments that some code starts with.
fn gap_length(code: &str) -> usize {
    let mut rest = code.trim_start();
    loop {
        let end = match rest.as_bytes() {
            [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => return code.len() - rest.len(),
        };
        rest = rest[2..].split_once(end).map_or("", |(_, after)| after).trim_start();
    }
}

fn first_token(code: &str, before: &[JsToken], is_in_template: bool) -> (JsTokenKind, usize) {
    let is_letter = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$' | '#');
    let follows_operand = ends_with_operand(before);
    match code.as_bytes() {
        [b'`', ..] => match template_length(code) {
            (length, true) => (JsTokenKind::Quoted, length),
            (length, false) => (JsTokenKind::Open, length),
        },
        [b'}', ..] if is_in_template => match template_length(code) {
            (length, true) => (JsTokenKind::Close, length),
            (length, false) => (JsTokenKind::Operator, length),
        },
        [quote @ (b'"' | b'\''), ..] => (JsTokenKind::Quoted, length_until(code, |byte| byte == *quote)),
        [b'/', ..] if !follows_operand => {
            let mut is_in_class = false;
            let length = length_until(code, |byte| {
                is_in_class = byte == b'[' || (is_in_class && byte != b']');
                byte == b'/' && !is_in_class
            });
            (JsTokenKind::Word, length)
        }
        [b'(' | b'[' | b'{', ..] => (JsTokenKind::Open, 1),
        [b')' | b']' | b'}', ..] => (JsTokenKind::Close, 1),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (JsTokenKind::Word, number_length(code)),
        _ if code.starts_with(is_letter) => {
            let length = code.find(|letter| !is_letter(letter)).unwrap_or(code.len());
            let is_keyword = KEYWORDS.contains(&&code[..length]) && !before.last().is_some_and(JsToken::is_dot);
            (if is_keyword { JsTokenKind::Keyword } else { JsTokenKind::Word }, length)
        }
        // In `a?.5:1`, the point belongs to the number.
        [b'?', b'.', b'0'..=b'9', ..] => (JsTokenKind::Operator, 1),
        _ => (
            JsTokenKind::Operator,
            OPERATORS.iter().find(|operator| code.starts_with(**operator)).map_or(1, |it| it.len()),
        ),
    }
}

/// Whether the last of these tokens ends an operand. A block does not, nor does the condition of an `if` or a loop.
pub fn ends_with_operand(tokens: &[JsToken]) -> bool {
    let Some(last) = tokens.last() else { return false };
    let is_condition = || last.partner > 0 && matches!(tokens[last.partner - 1].text, "if" | "while" | "for");
    match last.text {
        "}" => false,
        ")" => !is_condition(),
        _ => last.ends_operand() || last.is_step(),
    }
}

/// Up to the first byte after its opening one that `is_end` and is not escaped, or the end of the code.
fn length_until(code: &str, mut is_end: impl FnMut(u8) -> bool) -> usize {
    let mut length = 1;
    while let Some(&byte) = code.as_bytes().get(length) {
        length += if byte == b'\\' { 2 } else { 1 };
        if is_end(byte) {
            break;
        }
    }
    length.min(code.len())
}

/// The length of a template's words, and whether it ends there rather than at a value.
fn template_length(code: &str) -> (usize, bool) {
    let mut last = 0;
    let length =
        length_until(code, |byte| matches!([std::mem::replace(&mut last, byte), byte], [_, b'`'] | [b'$', b'{']));
    (length, last != b'{')
}

fn number_length(code: &str) -> usize {
    let bytes = code.as_bytes();
    let is_hex = code.starts_with("0x") || code.starts_with("0X");
    let goes_on = |at: usize| match bytes[at] {
        b'+' | b'-' => !is_hex && bytes[at - 1].eq_ignore_ascii_case(&b'e'),
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'),
    };
    (1..bytes.len()).find(|at| !goes_on(*at)).unwrap_or(bytes.len())
}

/// The first token of the chain of names, calls and indices that ends with token `last`, as in `a.b(c)[d]`.
pub fn chain_start(tokens: &[JsToken], last: usize) -> usize {
    let mut first = tokens[last].partner.min(last);
    loop {
        let before = &tokens[..first];
        match before {
            [.., operand, dot] if dot.is_dot() => first = operand.partner.min(first - 2),
            [.., operand] if tokens[first].opens_suffix() && ends_with_operand(before) && !operand.is_step() => {
                first = operand.partner.min(first - 1);
            }
            _ => return first,
        }
    }
}

/// The token after the chain of names, calls and indices that starts with token `first`.
pub fn chain_end(tokens: &[JsToken], first: usize) -> usize {
    let after = |at: usize| tokens.get(at).map_or(tokens.len(), |token| token.partner.max(at) + 1);
    let mut end = after(first);
    loop {
        match tokens.get(end) {
            Some(next) if next.is_dot() => end = after(end + 1),
            Some(next) if next.opens_suffix() => end = after(end),
            _ => return end,
        }
    }
}

/// The bytes of the name at an offset, with the names that dots join to it: `ball.pos.add` in `ball.pos.add(v)`.
pub fn expression_around(code: &str, offset: usize) -> Range<usize> {
    let tokens = tokens_of(code);
    let Some(mut last) = tokens.iter().position(|token| token.end() > offset) else { return offset..offset };
    if tokens[last].kind != JsTokenKind::Word {
        return tokens[last].start..tokens[last].end();
    }
    let first = chain_start(&tokens, last);
    while tokens.get(last + 1).is_some_and(JsToken::is_dot) && last + 2 < tokens.len() {
        last += 2;
    }
    tokens[first].start..tokens[last].end()
}

/// The callee of each call that an offset lies in, innermost first, as far as the statement goes.
pub fn callees_around(code: &str, offset: usize) -> Vec<Range<usize>> {
    let tokens = tokens_of(code);
    let in_block = |token: &JsToken| token.text == "{" && token.start < offset && offset < tokens[token.partner].start;
    let is_function_body = |number: &usize| in_block(&tokens[*number]) && matches!(tokens[number - 1].text, ")" | "=>");
    let first = (1..tokens.len()).rfind(is_function_body).unwrap_or(0);
    let is_call = |open: &usize| tokens[*open].text == "(" && tokens[open - 1].kind == JsTokenKind::Word;
    let ends_later = |open: &usize| offset < tokens[tokens[*open].partner].end();
    let mut calls: Vec<_> = (first + 1..tokens.len()).filter(is_call).filter(ends_later).collect();
    calls.sort_by_key(|open| tokens[*open].partner);
    let callee = |open: usize| tokens[chain_start(&tokens, open - 1)].start..tokens[open - 1].end();
    calls.into_iter().take(MOST_CALLS).map(callee).filter(|callee| callee.start <= offset).collect()
}
