//! Bounds the work of loading a scene.
//!
//! A small file can stand for a huge scene in three ways: its document is copied for each variant and panel, an
//! entry is compiled for each group that it serves, and a key is read by many formulas. Each way is charged in one
//! place, in bytes of text: `Document::copy`, `Compiler::expand` and `Compiler::summarise`.

use crate::diagnostic::{Result, Span};
use crate::limits;

/// How large the scene has turned out to be so far.
#[derive(Default)]
pub struct Budget {
    spent: usize,
    /// Where it ran out. Later failures point there too, and so are reported as one.
    ran_out_at: Option<Span>,
}

impl Budget {
    pub fn is_spent(&self) -> bool {
        self.spent > limits::EXPANDED_BYTES
    }

    pub fn charge(&mut self, bytes: usize, span: &Span) -> Result<()> {
        self.spent = self.spent.saturating_add(bytes);
        if !self.is_spent() {
            return Ok(());
        }
        let message = format!(
            "written out for each group, panel and variant, this scene is past the limit of {} MiB",
            limits::EXPANDED_BYTES >> 20
        );
        let hint = "use `count` in place of many entries, or split the figure";
        Err(self.ran_out_at.get_or_insert_with(|| span.clone()).error(message).hint(hint).into())
    }
}
