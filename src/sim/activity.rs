//! Records how far each force, rule, check and shape has ever got, and explains those that never act.

use crate::diagnostic::{Diagnostic, Span};
use crate::outcome::{Duty, Outcome};
use crate::scene::{Condition, EntryKind, Model, WatchId, WatchedEntry};

/// How far one attempt at an entry got, from the least to the most.
#[derive(Clone)]
pub enum Attempt {
    /// It had no body to act on.
    None,
    /// Its `when` read this body, which was not there.
    MissedInCondition(Span),
    /// Its `when` was false.
    Waited,
    /// These keyframes of its `reveal` gave 0.
    Unrevealed(Span),
    /// It was due, and read this body, which was not there.
    Missed(Span),
    /// It gave a value that cannot be shown.
    Unshown,
    Acted,
}

impl Attempt {
    /// Of one that read a body which is not there, before or after its `when` had held.
    pub fn missing(body: Span, was_due: bool) -> Self {
        if was_due { Self::Missed(body) } else { Self::MissedInCondition(body) }
    }

    /// Keeps whichever of the two got further.
    #[inline]
    pub fn raise_to(&mut self, other: Self) {
        if other.rank() > self.rank() {
            *self = other;
        }
    }

    const fn rank(&self) -> u8 {
        match self {
            Self::None => 0,
            Self::MissedInCondition(_) => 1,
            Self::Waited => 2,
            Self::Unrevealed(_) => 3,
            Self::Missed(_) => 4,
            Self::Unshown => 5,
            Self::Acted => 6,
        }
    }
}

/// The best attempt so far at each of a model's watched entries.
pub struct Activity<'m> {
    model: &'m Model,
    best: Vec<Attempt>,
}

impl<'m> Activity<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self { model, best: vec![Attempt::None; model.watched.len()] }
    }

    #[inline]
    pub fn note(&mut self, entry: WatchId, attempt: Attempt) {
        self.best[entry].raise_to(attempt);
    }

    /// Whether further attempts at an entry would tell nothing new.
    pub fn is_settled(&self, entry: WatchId) -> bool {
        matches!(self.best[entry], Attempt::Acted) || self.model.watched[entry].condition == Condition::Off
    }

    pub fn is_all_settled(&self) -> bool {
        (0..self.best.len()).all(|entry| self.is_settled(entry))
    }

    /// Whether it would be an error if the run ended now.
    pub fn has_idle_entries(&self) -> bool {
        self.attempts().any(|(entry, best)| is_mistake(entry, best))
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        let outcome = |(entry, best): (&WatchedEntry, &Attempt)| {
            let idleness = is_mistake(entry, best).then(|| explain(entry, best, self.model.frames));
            Outcome { part: entry.span.clone(), duty: Duty::Act, idleness }
        };
        self.attempts().map(outcome).collect()
    }

    /// Nothing is expected of a run that was cut short.
    fn attempts(&self) -> impl Iterator<Item = (&WatchedEntry, &Attempt)> {
        let all = self.model.watched.iter().zip(&self.best);
        all.filter(|(entry, _)| entry.condition != Condition::Off && !self.model.is_shortened)
    }
}

fn is_mistake(entry: &WatchedEntry, best: &Attempt) -> bool {
    match best {
        Attempt::None | Attempt::Unrevealed(_) => entry.kind != EntryKind::WornShape,
        Attempt::Waited => entry.kind != EntryKind::WornShape && matches!(entry.condition, Condition::MustHold(_)),
        Attempt::MissedInCondition(_) | Attempt::Missed(_) | Attempt::Unshown => true,
        Attempt::Acted => false,
    }
}

fn explain(entry: &WatchedEntry, best: &Attempt, frames: u32) -> Diagnostic {
    const SWITCH_OFF: &str = "to switch it off, write when = false";
    let result = match entry.kind {
        EntryKind::Emitter => "this emitter is never on",
        EntryKind::Force => "this force never acts",
        EntryKind::Wall => "this wall is never there",
        EntryKind::Link => "this link is never made",
        EntryKind::Collision => "this collision can never happen",
        EntryKind::Rule => "this rule never runs to its end",
        EntryKind::Check => "this check is never tested",
        EntryKind::Shape | EntryKind::WornShape => "this shape is never drawn",
        EntryKind::Series => "this series is never plotted",
        EntryKind::Histogram => "this histogram never counts a member",
        EntryKind::Caption => "this caption is never written",
    };
    match (best, &entry.condition) {
        (Attempt::Missed(body) | Attempt::MissedInCondition(body), _) => body
            .error(format!("{result}, because the body that it needs is never there"))
            .hint("members count from 0; check the index, and the group's `count` or `rate`"),
        (Attempt::Waited, Condition::MustHold(when)) => {
            let error =
                when.error(format!("{result}, because its `when` does not hold at any frame where it is asked"));
            let frames = match entry.kind {
                EntryKind::Check => {
                    format!("the run has frames 1 to {frames}, and `finally` is asked only at the last")
                }
                _ => format!("the run has frames 1 to {frames}; check them, and those under [mouse] and [keys]"),
            };
            error.hint(frames).hint(SWITCH_OFF)
        }
        (Attempt::Unrevealed(keyframes), _) => keyframes
            .error(format!("{result}, because its `reveal` never rises above 0"))
            .hint(format!("the run has frames 1 to {frames}; move the keyframes there, or raise `frames`"))
            .hint(SWITCH_OFF),
        (Attempt::Unshown, _) => entry
            .span
            .error(format!("{result}, because its value is always NaN, infinite or outside the range"))
            .hint("look for a division by zero, or give the chart no range"),
        _ if entry.kind == EntryKind::Link => entry
            .span
            .error(format!("{result}, because the bodies that it joins are never there"))
            .hint("members count from 0; check each index, and the groups' `count`")
            .hint(SWITCH_OFF),
        _ => entry
            .span
            .error(format!("{result}, because the bodies that it is for are never there"))
            .hint("give their group enough members: with its `count`, its `rate`, or an `emit` that runs")
            .hint(SWITCH_OFF),
    }
}
