//! Limits a scene's size once it is written out for each group, panel and variant.
//!
//! A small file can stand for a huge scene. So each use is charged, in bytes of text, where all uses of its kind
//! pass: a document when it is read or copied, a key when it is declared or read, and a value when it is compiled.
//! A new kind of entry needs no charge of its own.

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
    pub fn charge(&mut self, bytes: usize, span: &Span) -> Result<()> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent <= limits::EXPANDED_BYTES {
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
