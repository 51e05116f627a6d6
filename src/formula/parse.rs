//! Parses formulas and actions by precedence climbing.

use std::ops::Range;

use super::ast::{Ast, Quoted, Statement, Syntax};
use super::foreign_hints;
use super::lex::{Token, next_token};
use crate::diagnostic::{Error, Result, Span};
use crate::limits;

pub fn parse(quoted: &Quoted) -> Result<Ast> {
    parse_part(quoted, 0..quoted.text.len())
}

pub(super) fn parse_part(quoted: &Quoted, part: Range<usize>) -> Result<Ast> {
    let mut parser = Parser::new(quoted, part)?;
    let formula = parser.formula(0)?;
    parser.finish()?;
    Ok(formula.ast)
}

pub fn parse_statement(quoted: &Quoted) -> Result<Statement> {
    let mut parser = Parser::new(quoted, 0..quoted.text.len())?;
    let place = parser.formula(0)?;
    let Token::Symbol(symbol @ ("=" | "+=" | "-=" | "*=" | "/=")) = parser.token else {
        parser.finish()?;
        return Ok(Statement::Call(place.ast));
    };
    let symbol_span = parser.advance()?;
    let mut value = parser.formula(0)?;
    parser.finish()?;
    if symbol != "=" {
        let span = place.ast.span.to(&value.ast.span);
        value = call(&symbol[..1], symbol_span, vec![place.clone(), value], span)?;
    }
    Ok(Statement::Assign { place: place.ast, value: value.ast })
}

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const NEGATION: u8 = 7;
const POWER: u8 = 8;

fn binding(symbol: &str) -> Option<u8> {
    Some(match symbol {
        "or" => 1,
        "and" => 2,
        "<" | "<=" | ">" | ">=" | "==" | "!=" => COMPARISON,
        "+" | "-" => 5,
        "*" | "/" | "%" => 6,
        "^" => POWER,
        _ => return None,
    })
}

/// A tree and its height, which is bounded so that no later stage can overflow the stack.
#[derive(Clone)]
struct Tree {
    ast: Ast,
    height: usize,
}

fn too_deep(span: &Span) -> Error {
    let message = format!("this formula is past the limit of {} levels", limits::FORMULA_DEPTH);
    span.error(message).hint("name its parts in [vars]").into()
}

fn branch(children: Vec<Tree>, span: Span, syntax: impl FnOnce(Vec<Ast>) -> Syntax) -> Result<Tree> {
    let height = 1 + children.iter().map(|child| child.height).max().unwrap_or(0);
    if height > limits::FORMULA_DEPTH {
        return Err(too_deep(&span));
    }
    let syntax = syntax(children.into_iter().map(|child| child.ast).collect());
    Ok(Tree { ast: Ast { syntax, span }, height })
}

fn call(name: &str, name_span: Span, arguments: Vec<Tree>, span: Span) -> Result<Tree> {
    branch(arguments, span, |arguments| Syntax::Call { name: name.into(), name_span, arguments })
}

/// Reads a formula with one token of lookahead.
struct Parser<'q, 'a> {
    quoted: &'q Quoted<'a>,
    token: Token<'a>,
    range: Range<usize>,
    end: usize,
    nesting: usize,
}

impl<'q, 'a> Parser<'q, 'a> {
    fn new(quoted: &'q Quoted<'a>, part: Range<usize>) -> Result<Self> {
        let (token, range) = next_token(quoted, part.clone())?;
        Ok(Self { quoted, token, range, end: part.end, nesting: 0 })
    }

    fn span(&self) -> Span {
        self.quoted.locate(self.range.clone())
    }

    /// Moves on, and gives the span of the token passed.
    fn advance(&mut self) -> Result<Span> {
        let span = self.span();
        (self.token, self.range) = next_token(self.quoted, self.range.end..self.end)?;
        Ok(span)
    }

    fn finish(&self) -> Result<()> {
        if self.token == Token::End { Ok(()) } else { Err(self.unexpected("the end of the formula")) }
    }

    fn unexpected(&self, expected: &str) -> Error {
        let (before, after) = self.quoted.text.split_at(self.range.start);
        let is_digit = |letter: char| letter.is_ascii_digit();
        let hint = match self.token {
            Token::Symbol(",") if before.ends_with(is_digit) && after[1..].starts_with(is_digit) => {
                "decimals take a point, as in 0.5"
            }
            Token::Symbol(",") => "a vector or a colour goes in square brackets: [x, y] or [r, g, b]",
            Token::Symbol("=") => "compare with `==`; only an action in `do` can assign",
            Token::End if before.trim().is_empty() => "give a value, or leave the key out",
            Token::End if expected.starts_with('`') => "a bracket is still open; close it",
            Token::Name(_) | Token::Symbol("(") if before.ends_with(is_digit) => {
                "numbers take no units, and a product needs its `*`"
            }
            Token::End => "the formula stops too soon",
            Token::Symbol(")" | "]") => "check that the brackets pair up, and that no value is missing",
            Token::Symbol(_) if expected == "a value" => "a number, a name or a bracket goes here",
            _ => "an operator or a comma may be missing before this",
        };
        self.span().error(format!("expected {expected}")).hint(hint).into()
    }

    fn close(&mut self, bracket: &str) -> Result<Span> {
        if self.token == Token::Symbol(bracket) {
            self.advance()
        } else {
            Err(self.unexpected(&format!("`{bracket}`")))
        }
    }

    /// A formula whose operators all bind at least as tightly as `weakest`.
    fn formula(&mut self, weakest: u8) -> Result<Tree> {
        self.nesting += 1;
        if self.nesting > limits::FORMULA_DEPTH {
            return Err(too_deep(&self.span()));
        }
        let mut left = self.operand()?;
        let mut compared = false;
        while let Token::Symbol(symbol) = self.token
            && let Some(strength) = binding(symbol).filter(|strength| *strength >= weakest)
        {
            let symbol_span = self.advance()?;
            if strength == COMPARISON && std::mem::replace(&mut compared, true) {
                return Err(symbol_span.error("comparisons do not chain").hint("write `a < b and b < c`").into());
            }
            let right = self.formula(if strength == POWER { NEGATION } else { strength + 1 })?;
            let span = left.ast.span.to(&right.ast.span);
            left = call(symbol, symbol_span, vec![left, right], span)?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Tree> {
        if let Token::Symbol(symbol @ ("-" | "+" | "not")) = self.token {
            let symbol_span = self.advance()?;
            let operand = self.formula(if symbol == "not" { NOT } else { NEGATION })?;
            let span = symbol_span.to(&operand.ast.span);
            return call(symbol, symbol_span, vec![operand], span);
        }
        let mut tree = self.atom()?;
        loop {
            tree = match self.token {
                Token::Symbol(".") => self.member(tree)?,
                Token::Symbol("[") => {
                    self.advance()?;
                    let index = self.formula(0)?;
                    let span = tree.ast.span.to(&self.close("]")?);
                    branch(vec![tree, index], span, |mut parts| Syntax::Index {
                        index: Box::new(parts.remove(1)),
                        of: Box::new(parts.remove(0)),
                    })?
                }
                _ => return Ok(tree),
            };
        }
    }

    fn member(&mut self, of: Tree) -> Result<Tree> {
        self.advance()?;
        let name = match self.token {
            Token::Name(name) => name,
            _ => return Err(self.unexpected("a name after the dot")),
        };
        let name_span = self.advance()?;
        if self.token == Token::Symbol("(") {
            let cure = foreign_hints::method(of.ast.span.text(), name);
            return Err(name_span.error("formulas have functions, not methods").hint(cure).into());
        }
        let span = of.ast.span.to(&name_span);
        branch(vec![of], span, |mut parts| Syntax::Member {
            of: Box::new(parts.remove(0)),
            name: name.into(),
            name_span,
        })
    }

    fn atom(&mut self) -> Result<Tree> {
        let token = self.token;
        if matches!(token, Token::End) || matches!(token, Token::Symbol(symbol) if symbol != "(" && symbol != "[") {
            return Err(self.unexpected("a value"));
        }
        let start = self.advance()?;
        let syntax = match token {
            Token::Number(number) => Syntax::Number(number),
            Token::Text(text) => Syntax::Text(text.into()),
            Token::Name(word @ ("true" | "false")) => Syntax::Bool(word == "true"),
            Token::Name(name) if self.token == Token::Symbol("(") => {
                self.advance()?;
                let (arguments, end) = self.list(")")?;
                return call(name, start.clone(), arguments, start.to(&end));
            }
            Token::Name(name) => Syntax::Name(name.into()),
            Token::Symbol("[") => {
                let (items, end) = self.list("]")?;
                return branch(items, start.to(&end), Syntax::List);
            }
            _ => {
                let mut inner = self.formula(0)?;
                inner.ast.span = start.to(&self.close(")")?);
                return Ok(inner);
            }
        };
        Ok(Tree { ast: Ast { syntax, span: start }, height: 1 })
    }

    fn list(&mut self, bracket: &str) -> Result<(Vec<Tree>, Span)> {
        let mut items = Vec::new();
        while self.token != Token::Symbol(bracket) {
            items.push(self.formula(0)?);
            if self.token != Token::Symbol(",") {
                break;
            }
            self.advance()?;
        }
        Ok((items, self.close(bracket)?))
    }
}
