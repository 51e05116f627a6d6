//! Converts a value to the type that is wanted, such as a number or a name to a colour.

use super::check::Checker;
use super::expr::{Expr, Lookup};
use super::misuse::{PARTS_OF_A_VECTOR, has_decimal_comma, unknown_colour};
use super::scope::Scope;
use super::typed::Typed;
use super::value::{Type, Value};
use super::written_alpha::refuse_share;
use crate::colour::Colour;
use crate::diagnostic::{Checked, Diagnostic, Result, Span};
use crate::words;

impl<S: Scope> Checker<'_, S> {
    /// `typed` as a `wanted`. A colour may be a gray, a gray with alpha, or a CSS name.
    pub fn coerce(&mut self, typed: Typed, wanted: Type, span: &Span) -> Checked<Typed> {
        let gray = |v: &[Value]| Colour::Rgb([v[0].number(); 3]).into();
        let gray_with_alpha = |v: &[Value]| Colour::Rgba([v[0].vector().x; 3], v[0].vector().y).into();
        match (typed.kind, wanted) {
            (found, _) if found == wanted => Ok(typed),
            (Type::Number, Type::Colour) => Ok(Typed::call(gray, vec![typed], wanted)),
            (Type::Vector, Type::Colour) => {
                if let Some(pair) = typed.expr.as_constant() {
                    refuse_share(&Expr::constant(pair.vector().y), span)?;
                }
                Ok(Typed::call(gray_with_alpha, vec![typed], wanted))
            }
            (Type::Text, Type::Colour) => self.interpret(typed, wanted, span, |text, span| {
                Colour::parse(text).map(Value::from).ok_or_else(|| unknown_colour(text, span))
            }),
            (found, _) => Err(mismatch(found, wanted, span).into()),
        }
    }

    /// A text as its index among `options`.
    pub fn choice(&mut self, typed: Typed, what: &str, options: &[&str], span: &Span) -> Checked<Typed> {
        let typed = self.coerce(typed, Type::Text, span)?;
        self.interpret(typed, Type::Number, span, |text, span| {
            words::choose(text, what, options, span).map(Value::from)
        })
    }

    /// Settles now what each text that `typed` may give stands for.
    fn interpret(
        &mut self,
        typed: Typed,
        kind: Type,
        span: &Span,
        meaning: impl Fn(&str, &Span) -> Result<Value, Diagnostic>,
    ) -> Checked<Typed> {
        let texts = self.scope.texts();
        let meaning = |index: usize| {
            // The text may have been written far from here, in a variable or in an action.
            let text = texts.get(index);
            meaning(text, texts.first_quoted(index).filter(|_| !span.text().contains(text)).unwrap_or(span))
        };
        if let Some(text) = typed.expr.as_constant() {
            return Ok(Typed::constant(meaning(text.index())?, kind));
        }
        let meanings = typed.texts.iter().map(|text| Ok((*text, meaning(*text)?))).collect::<Result<_>>()?;
        let lookup = Lookup { text: typed.expr, meanings, span: span.clone() };
        Ok(Typed::new(Expr::Lookup(Box::new(lookup)), kind, typed.reads))
    }
}

fn mismatch(found: Type, wanted: Type, span: &Span) -> Diagnostic {
    if (found, wanted) == (Type::Colour, Type::Vector) && span.text().starts_with('[') {
        let error = span.error("a vector has two parts, and this list has more").hint("write [x, y]");
        return if has_decimal_comma(span.text()) { error.hint("decimals take a point, as in 0.5") } else { error };
    }
    span.error(format!("expected {wanted}, but this is {found}")).hint(match (found, wanted) {
        (Type::Vector, Type::Number) => PARTS_OF_A_VECTOR,
        (_, Type::Vector) => "a vector has two parts: [x, y]",
        (Type::Bool, Type::Number) => "write `if(condition, 1, 0)`",
        (Type::Colour, Type::Number) if span.text().starts_with('[') => {
            "to give each member its own number, pick from the list: \"[5, 10, 20][i]\""
        }
        (_, Type::Number) => "give a number, or a formula such as \"life / 20\"",
        (_, Type::Bool) => "make it a comparison, such as \"pos.y > height\"",
        (_, Type::Colour) => "give a gray, [r, g, b], [r, g, b, alpha] or a CSS colour",
        (_, Type::Text) => "text inside a formula goes in single quotes: 'cat'",
    })
}
