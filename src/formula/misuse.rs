//! The error messages for a name or a call that the checker cannot accept.

use super::ast::Ast;
use super::foreign_hints;
use super::functions::{self, SPECIAL_FUNCTIONS, overloads};
use super::scope::Scope;
use super::value::Type;
use crate::colour::Colour;
use crate::diagnostic::{Diagnostic, Span, closest, did_you_mean};

pub fn unknown_name(scope: &impl Scope, name: &str, span: &Span) -> Diagnostic {
    if name == "other" || scope.group_names().contains(&name) {
        return whole_body(span);
    }
    let known = scope.names();
    let hint = match foreign_hints::name(name) {
        Some(cure) => cure.into(),
        None if functions::names().contains(&name) => format!("`{name}` is a function: write `{name}(...)`"),
        None if closest(name, &known).is_some() => did_you_mean(name, &known),
        None => format!("declare it under [vars]; or, if it is text, put it in single quotes: '{name}'"),
    };
    span.error(format!("unknown name `{name}`")).hint(hint)
}

pub fn unknown_group(scope: &impl Scope, ast: &Ast) -> Diagnostic {
    let name = ast.name().unwrap_or(ast.span.text());
    ast.span.error(format!("unknown group `{name}`")).hint(did_you_mean(name, &scope.group_names()))
}

pub fn unknown_function(name: &str, span: &Span) -> Diagnostic {
    span.error(format!("unknown function `{name}`")).hint(foreign_hints::function(name))
}

pub fn unknown_colour(text: &str, span: &Span) -> Diagnostic {
    const COMMON: &str = "black white gray silver red orange yellow gold green lime teal cyan blue navy skyblue purple \
        magenta violet pink brown tan beige crimson coral tomato salmon turquoise indigo olive maroon steelblue \
        lightblue lightgray darkgray darkgreen darkblue darkred transparent none";
    let joined = text.replace([' ', '_', '-'], "");
    let meant = Colour::parse(&joined).map(|_| joined.as_str());
    let hint = match meant.or_else(|| closest(text, &COMMON.split_whitespace().collect::<Vec<_>>())) {
        Some(name) => format!("did you mean `{name}`?"),
        None => "give a CSS name, \"#ff8c00\" or [255, 140, 0]".into(),
    };
    span.error(format!("unknown colour `{text}`")).hint(hint)
}

/// An unknown name where a colour belongs.
pub fn unquoted_colour(name: &str, span: &Span) -> Diagnostic {
    if Colour::parse(name).is_none() {
        return unknown_colour(name, span);
    }
    let hint = format!("a colour inside a formula goes in single quotes: '{name}'");
    span.error(format!("unknown name `{name}`")).hint(hint)
}

pub fn whole_body(span: &Span) -> Diagnostic {
    span.error("this is a body, not a value").hint(format!("take one of its values, such as `{}.pos`", span.text()))
}

/// A call with too few or too many arguments.
pub fn miscounted(name: &str, count: usize, call: &Span) -> Diagnostic {
    let special = SPECIAL_FUNCTIONS.iter().filter(|special| special.0 == name).map(|special| special.1.into());
    let plain = overloads(name).map(|function| format!("`{name}({})`", function.parameters.join(", ")));
    let mut forms: Vec<String> = special.chain(plain).collect();
    forms.dedup();
    let message = format!("`{name}` cannot take {count} argument{}", if count == 1 { "" } else { "s" });
    let error = call.error(message).hint(format!("write {}", forms.join(" or ")));
    if has_decimal_comma(call.text()) { error.hint("decimals take a point, as in 0.5") } else { error }
}

/// A call or an operator with the right number of arguments, of the wrong types.
pub fn mistyped(name: &str, found: &[Type], span: &Span) -> Diagnostic {
    let fitting = overloads(name).filter(|function| function.takes.len() == found.len());
    let forms: Vec<_> = fitting.map(|function| described(function.takes)).collect();
    let message = format!("`{name}` cannot take {}", described(found));
    let error = span.error(message).hint(format!("it takes {}", forms.join(", or ")));
    if found.contains(&Type::Vector) { error.hint(PARTS_OF_A_VECTOR) } else { error }
}

pub const PARTS_OF_A_VECTOR: &str = "to get a number from a vector, take its `.x`, its `.y` or `mag(...)`";

pub fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes().windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']))
}

fn described(kinds: &[Type]) -> String {
    let kinds: Vec<_> = kinds.iter().map(Type::to_string).collect();
    match kinds.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => kinds.concat(),
    }
}
