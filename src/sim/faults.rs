//! The error messages for a formula that has no value, and for a body that has left the finite numbers.

use super::store::Store;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Body, Fault, Slot, Value};
use crate::limits;
use crate::scene::row;

pub const ARITHMETIC: &str = "look for a division by zero, the root of a negative, or a value that grows without end";
const CHOOSE_AT_BIRTH: &str =
    "to choose the branch at birth too, put the whole formula in `once(...)`; to keep setting it, write a rule";
const SOFTEN: &str =
    "one step overshoots, here as in p5: lower its `strength` or `stiffness`, or give the body more `mass`";

/// A fault as an error that names the frame.
#[cold]
pub fn explain(store: &Store, fault: &Fault) -> Error {
    let error = match fault {
        Fault::MissingBody(span) => store
            .error(span, "this body is not there")
            .hint("it may be gone, or not born yet; ask `count(group)` first, in an `if` or a `when`"),
        Fault::Meaningless(span, text) => {
            let message = format!("the text `{}` means nothing here", store.model().texts.get(*text));
            store.error(span, &message).hint("assign the text itself, in quotes")
        }
        Fault::NotANumber(span, key, Body::WORLD) => store.error(span, &format!("`{key}` became NaN")).hint(ARITHMETIC),
        Fault::NotANumber(span, key, body) => {
            let message = format!("the `{key}` of `{}` became NaN", store.name_of(*body));
            store.error(span, &message).hint(ARITHMETIC)
        }
        Fault::NotKept(span) => store
            .error(span, "this is needed, but it is worked out at birth and had no value then")
            .hint(CHOOSE_AT_BIRTH),
        Fault::Unprintable(span) => store.error(span, "this would show as NaN or infinity").hint(ARITHMETIC),
        Fault::BlowsUp(span, body) => {
            let message = format!("this force blows up: it throws `{}` back faster than it came", store.name_of(*body));
            store.error(span, &message).hint(SOFTEN).hint("or take shorter steps, with more `substeps` under [physics]")
        }
        Fault::TooDeep(span) => {
            let message = format!("keys use keys past the limit of {} levels", limits::FORMULA_DEPTH);
            store.error(span, &message).hint("look for a cycle, or keep the value with `once(...)`")
        }
        Fault::TooManyPairs(span) => {
            let limit = limits::grouped(limits::PAIR_TESTS);
            let message = format!("this is past the limit of {limit} pair tests in a frame");
            store.error(span, &message).hint("use fewer bodies, spread them out, or give the force a `range`")
        }
    };
    error.into()
}

/// Of the values that are not finite, only infinity may be stored, and not in `pos` or `vel`.
#[cold]
pub fn refuse_unstorable(store: &Store, body: Body, slot: Slot, value: Value, span: &Span) -> Result<()> {
    if body != Body::WORLD && slot.offset < row::ACC.offset {
        let key = if slot.offset < row::VEL.offset { "pos" } else { "vel" };
        return Err(not_finite(store, body, key, span));
    }
    if value.0.iter().any(|lane| lane.is_nan()) {
        return Err(store.error(span, "this became NaN").hint(ARITHMETIC).into());
    }
    Ok(())
}

#[cold]
pub fn not_finite(store: &Store, body: Body, key: &str, span: &Span) -> Error {
    let message = format!("the `{key}` of `{}` became NaN or infinite", store.name_of(body));
    store.error(span, &message).hint(ARITHMETIC).into()
}
