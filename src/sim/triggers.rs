//! Notes the frames at which the entries of a timeline start and end.

use super::view::StateView;
use crate::diagnostic::Result;
use crate::formula::Focus;
use crate::scene::{EntryLength, Model, Trigger, TriggerKind};

/// The first and the last frame of an entry, as far as they are known.
#[derive(Clone, Copy, Default)]
pub struct EntryFrames {
    pub first: Option<u32>,
    /// Only an entry with an `until` has one.
    pub last: Option<u32>,
}

/// For each entry, what can be told without a run.
pub fn known_beforehand(model: &Model) -> Vec<EntryFrames> {
    let frame_of = |trigger: &Trigger| if let TriggerKind::Frame(frame) = trigger.kind { Some(frame) } else { None };
    let frames = model.timeline.iter().map(|entry| EntryFrames {
        first: entry.start.as_ref().and_then(frame_of),
        last: if let EntryLength::Until(end) = &entry.length { frame_of(end) } else { None },
    });
    frames.collect()
}

/// Tests the conditions that are still waited for. One that needs a body which is not there does not hold.
pub fn test(view: &mut StateView, known: &mut [EntryFrames]) -> Result<()> {
    let store = view.store();
    let mut now_if = |trigger: &Trigger| -> Result<Option<u32>> {
        let TriggerKind::When(condition) = &trigger.kind else { return Ok(None) };
        let holds = view.unless_missing(|evaluator| evaluator.value(condition, &Focus::WORLD).is_true())?;
        Ok((holds == Some(true)).then_some(store.frame()))
    };
    for (entry, frames) in store.model().timeline.iter().zip(known) {
        if let (None, Some(start)) = (frames.first, &entry.start) {
            frames.first = now_if(start)?;
        }
        if let (None, EntryLength::Until(end)) = (frames.last, &entry.length)
            && frames.first.is_some_and(|first| first <= store.frame())
        {
            frames.last = now_if(end)?;
        }
    }
    Ok(())
}
