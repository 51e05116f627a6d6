//! The formula language: text is parsed to an [`Ast`], checked to an [`Expr`], and evaluated.
//!
//! This stage knows no scene. A [`Scope`] tells the checker what names mean, and an [`Env`] gives
//! the evaluator their values.

mod ast;
mod check;
mod coerce;
mod columns;
mod dice;
mod eval;
mod expr;
mod foreign_hints;
mod foresight;
mod functions;
mod keyframes;
mod lex;
mod misuse;
mod noise;
mod operation;
mod parse;
mod printing;
mod scope;
mod stack;
mod template;
mod template_tokens;
mod typed;
mod value;
mod written_alpha;

pub use ast::{Ast, BodyName, Quoted, Statement, Syntax};
pub use check::Checker;
pub use dice::Dice;
pub use eval::{Env, Fault, Focus, is_during};
pub use expr::{Access, Body, ColumnId, Expr, GroupId, Kept, KeyId, MemoId, Slot, Who};
pub use foresight::{at_frame, at_moment};
pub use functions::hypot;
pub use keyframes::Ease;
pub use lex::is_name;
pub use noise::Noise;
pub use parse::{parse, parse_statement};
pub use scope::{Reach, Scope, Subject};
pub use stack::with_stack;
pub use template::{PrintedNumber, Template, TemplatePart, TemplateSettings, plain_reading};
pub use typed::{Reads, Texts, Typed};
pub use value::{Type, Value};
pub use written_alpha::refuse_share;
