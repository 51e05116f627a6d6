//! Tests what a scene's `[[checks]]` claim about its run.

use super::activity::{Activity, Attempt};
use super::view::StateView;
use crate::diagnostic::Result;
use crate::formula::Focus;
use crate::scene::{Claim, Condition, Model};

/// For each check, whether it has held yet.
pub struct CheckResults(Vec<bool>);

impl CheckResults {
    pub fn new(model: &Model) -> Self {
        Self(vec![false; model.checks.len()])
    }

    /// Tests the claims that are due at the present frame.
    pub fn test(&mut self, view: &mut StateView, activity: &mut Activity) -> Result<()> {
        let store = view.store();
        let is_last = store.frame() == store.model().frames;
        for (check, has_held) in store.model().checks.iter().zip(&mut self.0) {
            if store.model().watched[check.watch].condition == Condition::Off {
                continue;
            }
            let is_due = match check.claim {
                Claim::Always => true,
                Claim::Ever => !*has_held,
                Claim::Finally => is_last,
            };
            let counts = is_due && view.value(&check.when, &Focus::WORLD)?.is_true();
            let holds = counts && view.value(&check.holds, &Focus::WORLD)?.is_true();
            *has_held |= holds;
            activity.note(check.watch, if counts { Attempt::Acted } else { Attempt::Waited });
            let failure = match check.claim {
                Claim::Ever if is_last && !*has_held => "the run is over, and this check never held",
                Claim::Always | Claim::Finally if counts && !holds => "this check is false",
                _ => continue,
            };
            let hint = "the figure does not show what it claims: mend the scene, or the claim";
            return Err(store.error(&check.span, failure).hint(hint).into());
        }
        Ok(())
    }
}
