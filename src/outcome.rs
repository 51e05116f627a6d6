//! What became of each part of a scene in one panel's run, and the verdict over all the panels.

use crate::diagnostic::{Diagnostic, ErrorSink, Result, Span};

/// What is expected of a part of a scene.
#[derive(Clone, Copy, PartialEq)]
pub enum Duty {
    /// To run, or to be drawn, at some frame.
    Act,
    /// To be paint that can be seen on its background.
    Show,
    /// To be there in a seamless scene's shown lap.
    Last,
}

/// How one part of a scene fared in one panel.
pub struct Outcome {
    /// Where the part is written. Panels that share it have the same.
    pub part: Span,
    pub duty: Duty,
    /// Why it did nothing, if it did nothing.
    pub idleness: Option<Diagnostic>,
}

/// Fails for each part that acted in no panel. One panel may well show what happens without it.
pub fn require_each_to_act(outcomes: &[Outcome]) -> Result<()> {
    let has_acted = |part: &Span, duty: Duty| {
        outcomes.iter().any(|other| other.idleness.is_none() && other.duty == duty && other.part == *part)
    };
    let mut errors = ErrorSink::default();
    for Outcome { part, duty, idleness } in outcomes {
        if let Some(why) = idleness.as_ref().filter(|_| !errors.is_full() && !has_acted(part, *duty)) {
            errors.add(why.clone());
        }
    }
    errors.finish()
}
