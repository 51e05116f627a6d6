//! The `flock` force, with Reynolds' three steerings: separation, alignment and cohesion.

use rayon::prelude::*;

use super::evaluator::Evaluator;
use super::members::Members;
use super::neighbours::{Neighbours, PARTY, Sight};
use crate::diagnostic::Span;
use crate::formula::{Body, Env, Focus, GroupId};
use crate::scene::{Flock, Force, Law, row};
use crate::vector::Vec2;

/// Fewer parties are not worth a thread.
const FEWEST_TO_SHARE: usize = 48;

fn motion_of(members: &Members, index: usize) -> [Vec2; 2] {
    [members.vector(index, row::POS), members.vector(index, row::VEL)]
}

/// Every member's neighbours at once, on all cores, if the force is a flock whose members all see alike.
/// Otherwise nothing, and each looks in its turn.
pub fn survey(evaluator: &mut Evaluator, group: GroupId, force: &Force) -> Option<Vec<Neighbours>> {
    let Law::Flock(flock) = &force.law else { return None };
    let range = flock.range.as_constant()?.number();
    let spacing = flock.spacing.as_constant()?.number();
    let members = evaluator.store().group(group);
    if !force.when.as_constant()?.is_true() {
        return None;
    }
    let grid = evaluator.grid(group, range.max(spacing));
    // Packed side by side, these stay in the cache.
    let motions: Vec<_> = (0..members.len()).map(|index| motion_of(members, index)).collect();
    let tests = motions.iter().map(|[pos, _]| grid.near(*pos).len()).sum();
    if !evaluator.spend(tests, &force.span) {
        return None;
    }

    // The members of a party lie in one cell, and so have the same candidates.
    let mut order: Vec<_> = (0..).zip(&motions).map(|(index, [pos, _])| (grid.place_of(*pos), index)).collect();
    order.sort_unstable_by_key(|((cell, within), _)| u64::from(*cell) << 32 | u64::from(*within));
    let parties: Vec<_> = order.chunk_by(|(a, _), (b, _)| a.0 == b.0).flat_map(|cell| cell.chunks(PARTY)).collect();
    let sight = Sight { motion: |index: usize| motions[index], range, spacing };
    let look = |party: &&[(_, u32)]| {
        let indices = std::array::from_fn(|lane| party[lane.min(party.len() - 1)].1);
        sight.look(indices, grid.near(motions[indices[0] as usize][0]))
    };
    let sights: Vec<_> = parties.par_iter().with_min_len(FEWEST_TO_SHARE).map(look).collect();

    let mut survey = vec![Neighbours::default(); motions.len()];
    for ((_, index), found) in parties.iter().zip(&sights).flat_map(|(party, found)| party.iter().zip(found)) {
        survey[*index as usize] = *found;
    }
    Some(survey)
}

/// The force on one member, whose neighbours a survey may have found already.
pub fn steer(evaluator: &mut Evaluator, flock: &Flock, body: Body, surveyed: Option<&Neighbours>, span: &Span) -> Vec2 {
    let store = evaluator.store();
    let focus = &Focus::on(body);
    let range = evaluator.number(&flock.range, focus);
    let spacing = evaluator.number(&flock.spacing, focus);
    let separation = evaluator.number(&flock.separation, focus);
    let alignment = evaluator.number(&flock.alignment, focus);
    let cohesion = evaluator.number(&flock.cohesion, focus);
    let max_force = evaluator.number(&flock.max_force, focus);
    let max_speed = evaluator.number(&store.model().groups[body.group].max_speed, focus);
    let members = store.group(body.group);
    let [pos, vel] = motion_of(members, body.index);
    let found = surveyed.copied().unwrap_or_else(|| {
        let grid = evaluator.grid(body.group, range.max(spacing));
        let candidates = if evaluator.spend(grid.near(pos).len(), span) { grid.near(pos) } else { &[] };
        Sight { motion: |other| motion_of(members, other), range, spacing }.look([body.index as u32; PARTY], candidates)
            [0]
    });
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
