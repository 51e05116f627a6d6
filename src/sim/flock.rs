//! The `flock` force, with Reynolds' three steerings: separation, alignment and cohesion.

use rayon::prelude::*;

use super::evaluator::Evaluator;
use super::neighbours::{Neighbours, PARTY, Sight};
use crate::diagnostic::Span;
use crate::formula::{Body, Env, Focus, GroupId, Reads};
use crate::scene::{Flock, Force, row};
use crate::vector::Vec2;

/// Fewer parties are not worth a thread.
const FEWEST_TO_SHARE: usize = 48;

/// What the first member to look leaves for the others, for one step.
#[derive(Clone, Default)]
pub struct Survey {
    motions: Vec<[Vec2; 2]>,
    /// Those of every member, if they all see alike.
    neighbours: Option<Vec<Neighbours>>,
}

/// Whether all the members are sure to look, and equally far.
fn see_alike(force: &Force, flock: &Flock) -> bool {
    !force.reads.any(Reads::OWN | Reads::DICE | Reads::FORCES)
        || [&force.when, &flock.range, &flock.spacing].iter().all(|key| key.as_constant().is_some())
}

/// Every member's neighbours at once, on all cores. It gives none if that is past the limit on pair tests.
fn survey_all(evaluator: &mut Evaluator, group: GroupId, sight: &Sight, span: &Span) -> Vec<Neighbours> {
    let motions = sight.motions;
    let grid = evaluator.grid(group, sight.range.max(sight.spacing));
    let tests = motions.iter().map(|[pos, _]| grid.near(*pos).len()).sum();
    if !evaluator.spend(tests, span) {
        return Vec::new();
    }

    // The members of a party lie in one cell, and so have the same candidates.
    let mut order: Vec<_> = (0..).zip(motions).map(|(index, [pos, _])| (grid.place_of(*pos), index)).collect();
    order.sort_unstable_by_key(|((cell, within), _)| u64::from(*cell) << 32 | u64::from(*within));
    let parties: Vec<_> = order.chunk_by(|(a, _), (b, _)| a.0 == b.0).flat_map(|cell| cell.chunks(PARTY)).collect();
    let look = |party: &&[(_, u32)]| {
        let indices = std::array::from_fn(|lane| party[lane.min(party.len() - 1)].1);
        sight.look(indices, grid.near(motions[indices[0] as usize][0]))
    };
    let sights: Vec<_> = parties.par_iter().with_min_len(FEWEST_TO_SHARE).map(look).collect();

    let mut survey = vec![Neighbours::default(); motions.len()];
    for ((_, index), found) in parties.iter().zip(&sights).flat_map(|(party, found)| party.iter().zip(found)) {
        survey[*index as usize] = *found;
    }
    survey
}

fn look_alone(evaluator: &mut Evaluator, body: Body, sight: &Sight, span: &Span) -> Neighbours {
    let grid = evaluator.grid(body.group, sight.range.max(sight.spacing));
    let candidates = grid.near(sight.motions[body.index][0]);
    if !evaluator.spend(candidates.len(), span) {
        return Neighbours::default();
    }
    sight.look([body.index as u32; PARTY], candidates)[0]
}

/// The force on one member.
pub fn steer(evaluator: &mut Evaluator, force: &Force, flock: &Flock, body: Body, survey: &mut Survey) -> Vec2 {
    let store = evaluator.store();
    let focus = &Focus::on(body);
    let range = evaluator.number(&flock.range, focus);
    let spacing = evaluator.number(&flock.spacing, focus);
    let separation = evaluator.number(&flock.separation, focus);
    let alignment = evaluator.number(&flock.alignment, focus);
    let cohesion = evaluator.number(&flock.cohesion, focus);
    let max_force = evaluator.number(&flock.max_force, focus);
    let max_speed = evaluator.number(&store.model().groups[body.group].max_speed, focus);

    if survey.motions.is_empty() {
        let [positions, velocities] = [row::POS, row::VEL].map(|slot| store.group(body.group).vectors(slot));
        survey.motions.extend(positions.iter().zip(velocities.iter()).map(<[Vec2; 2]>::from));
    }
    let sight = &Sight { motions: &survey.motions, range, spacing };
    let found = if evaluator.has_failed() {
        Neighbours::default()
    } else if see_alike(force, flock) {
        let all = survey.neighbours.get_or_insert_with(|| survey_all(evaluator, body.group, sight, &force.span));
        all.get(body.index).copied().unwrap_or_default()
    } else {
        look_alone(evaluator, body, sight, &force.span)
    };

    let [pos, vel] = survey.motions[body.index];
    let steer = |desired: Vec2| (desired.set_mag(max_speed) - vel).limit(max_force);
    let mut force = Vec2::ZERO;
    if found.away != Vec2::ZERO {
        force += steer(found.away / found.crowding) * separation;
    }
    if found.seen > 0.0 {
        force += steer(found.velocities / found.seen) * alignment;
        force += steer(found.positions / found.seen - pos) * cohesion;
    }
    force
}
