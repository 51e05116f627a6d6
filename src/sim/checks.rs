//! Tests what a scene claims about its run.

use super::State;
use crate::diagnostic::Result;
use crate::formula::{Env, Focus};
use crate::scene::{Claim, Model};

/// For each check, whether it has held yet.
pub struct Verdicts(Vec<bool>);

impl Verdicts {
    pub fn new(model: &Model) -> Self {
        Self(vec![false; model.checks.len()])
    }

    pub fn judge(&mut self, state: &mut State) -> Result<()> {
        let is_last = state.frame() == state.model.frames;
        for (check, has_held) in state.model.checks.iter().zip(&mut self.0) {
            let is_due = match check.claim {
                Claim::Always => true,
                Claim::Ever => !*has_held,
                Claim::Finally => is_last,
            };
            let counts = is_due && state.value(&check.when, &Focus::WORLD)?.is_true();
            let holds = counts && state.value(&check.holds, &Focus::WORLD)?.is_true();
            *has_held |= holds;
            let failure = match check.claim {
                Claim::Ever if is_last && !*has_held => "the run is over, and this check never held",
                Claim::Always | Claim::Finally if counts && !holds => "this check is false",
                _ => continue,
            };
            let hint = "the figure does not show what it claims: mend the scene, or the claim";
            return Err(state.error(&check.span, failure).hint(hint).into());
        }
        Ok(())
    }
}
