//! Compiles a shape's `reveal`.

use super::scope::FormulaScope;
use crate::diagnostic::Checked;
use crate::scene::entry::Entry;
use crate::scene::model::Reveal;

impl FormulaScope<'_, '_> {
    /// A formula is held to the range when it is read, but a constant outside it can only be a mistake.
    pub fn reveal(&mut self, entry: &Entry) -> Checked<Option<Reveal>> {
        let Some(node) = entry.given("reveal") else { return Ok(None) };
        let reveal =
            Reveal { share: self.expr(entry, "reveal"), keyframes: node.as_table().map(|_| node.span.clone()) };
        let constant = reveal.share.as_constant().map(|share| share.number());
        let Some(share) = constant.filter(|share| !(0.0..=1.0).contains(share)) else { return Ok(Some(reveal)) };
        let mut error = node.span.error(format!("`reveal` is a share from 0 to 1, and this is {share}"));
        if (1.0..=100.0).contains(&share) {
            error = error.hint(format!("for {share}%, write {}", share / 100.0));
        }
        Err(error.hint("to draw it over some frames, write reveal = { 20 = 0, 50 = 1 }").into())
    }
}
