//! Refuses an alpha that was written as a share of 1, which would paint nothing.

use super::expr::Expr;
use crate::diagnostic::{Diagnostic, Span};

/// Fails if a formula spells out a value strictly between 0 and 1, or keyframes that go from 0 no further than 1.
pub fn refuse_share(alpha: &Expr, span: &Span) -> Result<(), Diagnostic> {
    let mut written = Vec::new();
    add_written(alpha, &mut written);
    let fades_to_one = matches!(alpha, Expr::Keyframes(keys) if keys.values.len() == written.len())
        && written.iter().all(|alpha| *alpha <= 1.0);
    let is_share = |alpha: &f64| *alpha > 0.0 && (*alpha < 1.0 || fades_to_one);
    let Some(share) = written.into_iter().find(is_share) else { return Ok(()) };
    let error = span.error(format!("an alpha of {share} would not show, because alpha runs from 0 to 255"));
    Err(error.hint(format!("for that share of full strength, write {}", (share * 255.0).round().max(1.0))))
}

fn add_written(formula: &Expr, written: &mut Vec<f64>) {
    match formula {
        Expr::Constant(value) => written.push(value.number()),
        Expr::Pick(_, options) => options.iter().for_each(|option| add_written(option, written)),
        Expr::Keyframes(keys) => keys.values.iter().for_each(|key| add_written(key, written)),
        _ => {}
    }
}
