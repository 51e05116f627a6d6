//! Lists the entries that are expected to act, for the run to watch.

use std::sync::Arc;

use super::compiler::Compiler;
use super::scope::FormulaScope;
use crate::formula::{Expr, Reads};
use crate::scene::entry::Entry;
use crate::scene::model::{Condition, EntryKind, WatchId, WatchedEntry};

impl Compiler<'_> {
    /// An entry is compiled once for each group that it serves, and is watched as one.
    pub fn watch(&mut self, entry: WatchedEntry) -> WatchId {
        let place = (Arc::as_ptr(&entry.span.source).addr(), entry.span.range.start);
        let listed = self.watched.entry(place);
        let id = listed.index();
        let known = listed.and_modify(|known| {
            if known.condition == Condition::Off {
                known.condition = entry.condition.clone();
            }
        });
        known.or_insert(entry);
        id
    }
}

/// An entry's compiled `when`, and the number under which the entry is watched.
pub struct WatchedWhen {
    pub when: Expr,
    pub reads: Reads,
    pub id: WatchId,
}

impl FormulaScope<'_, '_> {
    pub fn watched_when(&mut self, entry: &Entry, kind: EntryKind) -> WatchedWhen {
        let earlier = std::mem::take(&mut self.reads);
        let when = self.expr(entry, "when");
        let reads = self.reads;
        self.reads = reads | earlier;

        let is_false = when.as_constant().is_some_and(|when| !when.is_true());
        let is_written_false =
            entry.given("when").is_some_and(|node| node.span.text().trim_matches(['"', '\'']) == "false");
        let condition = match kind {
            EntryKind::Check if !is_written_false => Condition::MustHold(entry.span_of("when")),
            _ if is_false => Condition::Off,
            // A collision's is asked only when two bodies touch.
            EntryKind::Collision => Condition::MayNeverHold,
            _ if reads.without(Reads::SHAPE) == Reads::CLOCK => Condition::MustHold(entry.span_of("when")),
            _ => Condition::MayNeverHold,
        };
        let id = self.compiler.watch(WatchedEntry { kind, span: entry.span.clone(), condition });
        WatchedWhen { when, reads, id }
    }
}
