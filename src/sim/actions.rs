//! Runs rules, and the actions that rules and collisions take.

use super::activity::Attempt;
use super::evaluator::Evaluator;
use super::spawning::{self, Arrival};
use super::state::State;
use crate::diagnostic::{Result, Span};
use crate::formula::{Body, Focus, GroupId, Slot, Value};
use crate::scene::{Action, Rule};

/// What becomes of a list of actions when one reads a body which is not there.
#[derive(Clone, Copy)]
pub enum IfMissing {
    SkipTheRest,
    Fail,
}

/// An action whose formulas have been evaluated.
enum Effect<'a> {
    Assign { body: Body, slot: Slot, value: Value, span: &'a Span },
    Remove(Body),
    Emit { group: GroupId, count: f64, span: &'a Span },
}

pub fn run_rule(state: &mut State, rule: &Rule) -> Result<()> {
    for part in &rule.parts {
        for body in state.store().in_turn(part.group) {
            if !state.store().is_alive(body) {
                continue;
            }
            let focus = Focus::on(body);
            let attempt = match state.with_dice().attempt(|evaluator| evaluator.value(&part.when, &focus))? {
                Ok(when) if when.is_true() => run(state, &part.actions, &focus, IfMissing::SkipTheRest, |_| ())?,
                Ok(_) => Attempt::Waited,
                Err(body) => Attempt::MissedInCondition(body),
            };
            state.activity.note(part.watch, attempt);
        }
    }
    state.store_mut().apply_births_and_removals();
    Ok(())
}

/// Runs actions in turn, and tells `changed` of each body that they change or remove.
pub fn run(
    state: &mut State,
    actions: &[Action],
    focus: &Focus,
    if_missing: IfMissing,
    mut changed: impl FnMut(Body),
) -> Result<Attempt> {
    for action in actions {
        let evaluate = |evaluator: &mut Evaluator| effect_of(evaluator, action, focus);
        let effect = match if_missing {
            IfMissing::SkipTheRest => match state.with_dice().attempt(evaluate)? {
                Ok(effect) => effect,
                Err(body) => return Ok(Attempt::Missed(body)),
            },
            IfMissing::Fail => state.with_dice().require(evaluate)?,
        };
        match effect {
            None => break,
            Some(Effect::Assign { body, slot, value, span }) => {
                state.assign(body, slot, value, span)?;
                changed(body);
            }
            Some(Effect::Remove(body)) => {
                state.store_mut().remove(body);
                changed(body);
            }
            Some(Effect::Emit { group, count, span }) => {
                let parent = Some(focus.own).filter(|parent| *parent != Body::WORLD);
                spawning::spawn(state, group, count, Arrival::Emitted { parent }, span)?;
            }
        }
    }
    Ok(Attempt::Acted)
}

/// Nothing if the body that it acts on is not there.
fn effect_of<'a>(evaluator: &mut Evaluator, action: &'a Action, focus: &Focus) -> Option<Effect<'a>> {
    match action {
        Action::Assign { who, slots, value, span } => {
            let body = who.find(evaluator, focus, span);
            // Its dice are rolled even if the body is missing.
            let value = evaluator.value(value, focus);
            let body = body?;
            let slot = slots.iter().find(|(group, _)| *group == body.group).expect("each possible group has a slot").1;
            Some(Effect::Assign { body, slot, value, span })
        }
        Action::Remove { who, span } => who.find(evaluator, focus, span).map(Effect::Remove),
        Action::Emit { group, count, span } => {
            Some(Effect::Emit { group: *group, count: evaluator.number(count, focus), span })
        }
    }
}
