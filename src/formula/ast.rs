//! The syntax tree of a formula or an action, and the way back from it to the file.

use std::ops::Range;

use super::keyframes::Ease;
use crate::diagnostic::Span;

/// A node of a formula's syntax tree, and where it was written.
#[derive(Clone, Debug)]
pub struct Ast {
    pub syntax: Syntax,
    pub span: Span,
}

/// The kinds of node in a syntax tree.
#[derive(Clone, Debug)]
pub enum Syntax {
    Number(f64),
    Bool(bool),
    Text(String),
    Name(String),
    List(Vec<Ast>),
    /// `of.name`
    Member {
        of: Box<Ast>,
        name: String,
        name_span: Span,
    },
    /// `of[index]`
    Index {
        of: Box<Ast>,
        index: Box<Ast>,
    },
    /// A function, or an operator under its symbol.
    Call {
        name: String,
        name_span: Span,
        arguments: Vec<Ast>,
    },
    Keyframes {
        keys: Vec<(f64, Ast)>,
        ease: Ease,
    },
}

impl Ast {
    pub fn name(&self) -> Option<&str> {
        match &self.syntax {
            Syntax::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The arguments, if this is a call of `function`.
    pub fn call_of(&self, function: &str) -> Option<&[Self]> {
        match &self.syntax {
            Syntax::Call { name, arguments, .. } if name == function => Some(arguments),
            _ => None,
        }
    }

    /// How it would name a body, if it has such a form. Whether the group exists is not asked.
    pub fn body_name(&self) -> Option<BodyName<'_>> {
        match (&self.syntax, self.call_of("nearest")) {
            (Syntax::Name(name), _) if name == "other" => Some(BodyName::Other),
            (Syntax::Name(_), _) => Some(BodyName::First { group: self }),
            (Syntax::Index { of, .. }, _) if matches!(of.syntax, Syntax::List(_)) => None,
            (Syntax::Index { of, index }, _) => Some(BodyName::Indexed { group: of, index }),
            (_, Some([group])) => Some(BodyName::Nearest { group, point: None }),
            (_, Some([group, point])) => Some(BodyName::Nearest { group, point: Some(point) }),
            _ => None,
        }
    }

    /// What it may give: itself, or the branches of its `if`s.
    pub fn outcomes(&self) -> Vec<&Self> {
        match self.call_of("if") {
            Some([_, yes, no]) => [yes.outcomes(), no.outcomes()].concat(),
            _ => vec![self],
        }
    }
}

/// The ways in which a formula names a body.
pub enum BodyName<'a> {
    /// `other`
    Other,
    /// `chick`
    First { group: &'a Ast },
    /// `links[i - 1]`
    Indexed { group: &'a Ast, index: &'a Ast },
    /// `nearest(grains)` or `nearest(grains, mouse)`
    Nearest { group: &'a Ast, point: Option<&'a Ast> },
}

/// An action as it was written.
#[derive(Clone, Debug)]
pub enum Statement {
    /// `place = value`, with `place += x` already spelt out as `place = place + x`.
    Assign {
        place: Ast,
        value: Ast,
    },
    Call(Ast),
}

/// The content of a string, and the way back from it to the file.
pub struct Quoted<'a> {
    pub text: &'a str,
    span: Span,
    /// Where each byte was written. Empty if escapes did not move any.
    offsets: Vec<usize>,
}

impl<'a> Quoted<'a> {
    /// `span` covers the string as it was written, with its quotes if it has any.
    pub fn new(text: &'a str, span: &Span) -> Self {
        let written = span.text();
        let quotes =
            ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quotes| written != text && written.starts_with(quotes));
        let quotes = quotes.map_or(0, str::len);
        let inside = Span::new(&span.source, span.range.start + quotes..span.range.end - quotes);
        let offsets = if inside.text() == text { Vec::new() } else { align(text, inside.text()) };
        Self { text, span: inside, offsets }
    }

    pub fn locate(&self, range: Range<usize>) -> Span {
        let place = |offset: usize| {
            let moved = self.offsets.get(offset).copied().unwrap_or(offset);
            (self.span.range.start + moved).min(self.span.range.end)
        };
        Span::new(&self.span.source, place(range.start)..place(range.end))
    }
}

/// Pairs each byte of `text` with its place in `written`, which may hold escapes and line breaks.
fn align(text: &str, written: &str) -> Vec<usize> {
    let mut offsets = Vec::with_capacity(text.len() + 1);
    let mut rest = written;
    for letter in text.chars() {
        if !letter.is_whitespace() {
            let unfolded = rest.strip_prefix('\\').filter(|after| after.starts_with(char::is_whitespace));
            rest = unfolded.unwrap_or(rest).trim_start();
        }
        offsets.extend(std::iter::repeat_n(written.len() - rest.len(), letter.len_utf8()));
        let length = match rest.as_bytes() {
            [b'\\', b'x', ..] => 4,
            [b'\\', b'u', ..] => 6,
            [b'\\', b'U', ..] => 10,
            [b'\\', ..] => 2,
            _ => 1,
        };
        rest = &rest[rest.ceil_char_boundary(length)..];
    }
    offsets.push(written.len());
    offsets
}
