//! The formula language: text is parsed to an [`Ast`], checked to an [`Expr`], and evaluated.
//!
//! This stage knows no scene. A [`Scope`] tells the checker what names mean, and an [`Env`] gives
//! the evaluator their values.

mod ast;
mod check;
mod coerce;
mod dice;
mod eval;
mod expr;
mod functions;
mod guesses;
mod keyframes;
mod lex;
mod misuse;
mod noise;
mod parse;
mod template;
mod typed;
mod value;

pub use ast::{Ast, Quoted, Statement, Syntax};
pub use check::{Checker, Scope, Subject};
pub use dice::Dice;
pub use eval::{Env, Fault, Focus};
pub use expr::{Access, Body, Expr, GroupId, Guarded, KeyId, MemoId, Slot, Who};
pub use keyframes::Ease;
pub use lex::is_name;
pub use noise::Noise;
pub use parse::{parse, parse_statement};
pub use template::{Template, TemplatePart};
pub use typed::{Reads, Texts, Typed};
pub use value::{Type, Value};

/// Runs `work` with enough stack for one formula of the greatest depth. Keys that use keys go
/// through here, since a chain of deep formulas would not fit an ordinary stack.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 20, 8 << 20, work)
}
