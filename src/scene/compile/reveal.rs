//! Compiles a shape's `reveal`.

use super::scope::FormulaScope;
use crate::diagnostic::Checked;
use crate::formula::Expr;
use crate::scene::entry::Entry;

impl FormulaScope<'_, '_> {
    /// A formula is held to the range when it is read, but a constant outside it can only be a mistake.
    pub fn reveal(&mut self, entry: &Entry) -> Checked<Option<Expr>> {
        let reveal = self.optional(entry, "reveal");
        let constant = reveal.as_ref().and_then(Expr::as_constant).map(|share| share.number());
        let Some(share) = constant.filter(|share| !(0.0..=1.0).contains(share)) else { return Ok(reveal) };
        let mut error = entry.span_of("reveal").error(format!("`reveal` is a share from 0 to 1, and this is {share}"));
        if (1.0..=100.0).contains(&share) {
            error = error.hint(format!("for {share}%, write {}", share / 100.0));
        }
        Err(error.hint("to draw it over some frames, write reveal = { 20 = 0, 50 = 1 }").into())
    }
}
