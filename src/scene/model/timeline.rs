//! The model of `[[timeline]]`: where the playing pauses, or changes its speed.

use crate::diagnostic::Span;
use crate::formula::{Ease, Expr};

/// One entry of `[[timeline]]`.
pub struct TimelineEntry {
    /// Nothing if it is switched off.
    pub start: Option<Trigger>,
    pub length: EntryLength,
    pub speed: f64,
    pub ease: Ease,
    pub span: Span,
}

/// The frame at which an entry starts or ends.
pub struct Trigger {
    pub kind: TriggerKind,
    pub span: Span,
}

/// How a trigger gives its frame.
pub enum TriggerKind {
    Frame(u32),
    /// The first at which this holds.
    When(Expr),
}

/// How long an entry lasts.
pub enum EntryLength {
    /// Seconds for which the simulation stands still. An entry that only marks an instant has 0.
    Pause(f64),
    Frames(u32),
    Until(Trigger),
}

impl TimelineEntry {
    /// Whether only a run can tell when it happens.
    pub fn has_condition(&self) -> bool {
        let end = if let EntryLength::Until(trigger) = &self.length { Some(trigger) } else { None };
        self.start.iter().chain(end).any(|trigger| matches!(trigger.kind, TriggerKind::When(_)))
    }
}
