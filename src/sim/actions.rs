//! Runs rules, and the actions that rules and collisions take.

use super::State;
use crate::diagnostic::Result;
use crate::formula::{Body, Focus};
use crate::scene::{Action, Rule};

impl State<'_> {
    pub(super) fn run_rule(&mut self, rule: &Rule) -> Result<()> {
        for (group, when, actions) in &rule.parts {
            for body in self.in_turn(*group) {
                let focus = Focus::on(body);
                if self.is_alive(body) && when.eval(self, &focus).is_true() && !self.has_fault() {
                    self.run_actions(actions, &focus)?;
                }
                self.found_all()?;
                self.touched.clear();
            }
        }
        self.settle();
        Ok(())
    }

    /// Stops at an action that reads a body which is not there, and leaves the fault for the caller.
    pub(super) fn run_actions(&mut self, actions: &[Action], focus: &Focus) -> Result<()> {
        for action in actions {
            match action {
                Action::Assign { who, slots, value, span } => {
                    let body = who.find(self, focus, span);
                    let value = value.eval(self, focus);
                    let Some(body) = body.filter(|_| !self.has_fault()) else { break };
                    let (_, slot) =
                        slots.iter().find(|(group, _)| *group == body.group).expect("each possible group has a slot");
                    self.assign(body, *slot, value, span)?;
                    self.touched.push(body);
                }
                Action::Remove { who, span } => {
                    let Some(body) = who.find(self, focus, span).filter(|_| !self.has_fault()) else { break };
                    self.remove(body);
                    self.touched.push(body);
                }
                Action::Emit { group, count, span } => {
                    let count = count.eval(self, focus).number();
                    if self.has_fault() {
                        break;
                    }
                    self.bear(*group, count, Some(focus.own).filter(|parent| *parent != Body::WORLD), false, span)?;
                }
            }
        }
        Ok(())
    }
}
