//! What becomes of a formula that has no value: an error that names the frame, or a skipped entry.

use super::State;
use crate::diagnostic::{Diagnostic, Error, Result, Span};
use crate::formula::{Body, Env, Expr, Fault, Focus, Slot, Value};
use crate::limits;
use crate::scene::row;

pub(super) const ARITHMETIC: &str =
    "look for a division by zero, the root of a negative, or a value that grows without end";

impl State<'_> {
    pub fn name_of(&self, body: Body) -> String {
        let group = &self.model.groups[body.group];
        let is_alone = body.index == 0 && self.groups[body.group].held() <= 1 && !group.runs_backwards();
        if is_alone { group.name.clone() } else { format!("{}[{}]", group.name, body.index) }
    }

    /// An error at the present frame.
    pub fn error(&self, span: &Span, message: &str) -> Diagnostic {
        span.error(format!("at frame {}, {message}", self.frame()))
    }

    /// The value of a formula that must have one.
    #[inline]
    pub fn value(&mut self, expr: &Expr, focus: &Focus) -> Result<Value> {
        let value = expr.eval(self, focus);
        self.require()?;
        Ok(value)
    }

    #[inline]
    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    /// Fails if any formula since the last such question had no value.
    #[inline]
    pub fn require(&mut self) -> Result<()> {
        if self.fault.is_none() { Ok(()) } else { Err(self.take_fault()) }
    }

    /// Whether the formulas since the last such question found all their bodies. If not, whatever
    /// they belong to is skipped.
    #[inline]
    pub fn found_all(&mut self) -> Result<bool> {
        match self.fault {
            None => Ok(true),
            Some(Fault::MissingBody(_)) => {
                self.fault = None;
                Ok(false)
            }
            Some(_) => Err(self.take_fault()),
        }
    }

    #[cold]
    fn take_fault(&mut self) -> Error {
        let (span, message, hint) = match self.fault.take().expect("the caller saw a fault") {
            Fault::MissingBody(span) => (
                span,
                "this body is not there".into(),
                "it may be gone, or not born yet; ask `count(group)` first, in an `if` or a `when`",
            ),
            Fault::Meaningless(span, text) => (
                span,
                format!("the text `{}` means nothing here", self.model.texts.get(text)),
                "assign the text itself, in quotes",
            ),
            Fault::NotANumber(span, key, Body::WORLD) => (span, format!("`{key}` became NaN"), ARITHMETIC),
            Fault::NotANumber(span, key, body) => {
                (span, format!("the `{key}` of `{}` became NaN", self.name_of(body)), ARITHMETIC)
            }
            Fault::Unprintable(span) => (span, "this would show as NaN or infinity".into(), ARITHMETIC),
            Fault::TooDeep(span) => {
                let message = format!("keys use keys past the limit of {} levels", limits::FORMULA_DEPTH);
                (span, message, "look for a cycle, or keep the value with `once(...)`")
            }
            Fault::TooManyPairs(span) => {
                let message =
                    format!("this is past the limit of {} pair tests in a frame", limits::grouped(limits::PAIR_TESTS));
                (span, message, "use fewer bodies, spread them out, or give the force a `range`")
            }
        };
        self.error(&span, &message).hint(hint).into()
    }

    /// Of the values that are not finite, only infinity may be stored, and not in `pos` or `vel`.
    #[cold]
    pub(super) fn refuse_meaningless(&self, body: Body, slot: Slot, value: Value, span: &Span) -> Result<()> {
        if body != Body::WORLD && slot.offset < row::ACC.offset {
            return Err(self.not_finite(body, if slot.offset < row::VEL.offset { "pos" } else { "vel" }, span));
        }
        if value.0.iter().any(|lane| lane.is_nan()) {
            return Err(self.error(span, "this became NaN").hint(ARITHMETIC).into());
        }
        Ok(())
    }

    #[cold]
    pub(super) fn not_finite(&self, body: Body, key: &str, span: &Span) -> Error {
        let message = format!("the `{key}` of `{}` became NaN or infinite", self.name_of(body));
        self.error(span, &message).hint(ARITHMETIC).into()
    }
}
