//! The entries of a scene that are expected to act at some time in its run.

use crate::diagnostic::Span;

/// A [`WatchedEntry`], by its place in the model.
pub type WatchId = usize;

/// One entry as it was written, however many groups it serves.
pub struct WatchedEntry {
    pub kind: EntryKind,
    pub span: Span,
    pub condition: Condition,
}

/// The kinds of entry that are watched.
#[derive(Clone, Copy, PartialEq)]
pub enum EntryKind {
    Emitter,
    Force,
    Wall,
    Link,
    Collision,
    Rule,
    Check,
    Shape,
    /// A shape in a look, which no body need ever wear.
    WornShape,
    Series,
    /// The `value` of a histogram.
    Histogram,
    Caption,
}

/// What decides an entry's `when`, and so whether it is a mistake that it never holds.
#[derive(Clone, PartialEq)]
pub enum Condition {
    /// It is switched off, as a variant may do to what it inherits.
    Off,
    /// It waits for something that need not happen in this run.
    MayNeverHold,
    /// It waits for a frame or for scripted input, or it is a check's.
    MustHold(Span),
}
