//! The `flock` force, with Reynolds' three steerings: separation, alignment and cohesion.

use rayon::prelude::*;

use super::evaluator::Evaluator;
use super::members::Members;
use crate::diagnostic::Span;
use crate::formula::{Body, Env, Focus, GroupId};
use crate::scene::{Flock, Force, Law, row};
use crate::vector::Vec2;

/// A smaller flock is not worth sharing among threads.
const FEWEST_TO_SHARE: usize = 256;

/// What one body sees of its flock. Sums run from the oldest member up, as a lesson's loop does.
#[derive(Clone, Copy, Default)]
pub struct Neighbours {
    seen: usize,
    positions: Vec2,
    velocities: Vec2,
    crowding: usize,
    away: Vec2,
}

impl Neighbours {
    /// `motion` gives any member's position and velocity.
    #[inline]
    fn of(motion: impl Fn(usize) -> [Vec2; 2], index: usize, candidates: &[u32], range: f64, spacing: f64) -> Self {
        const BATCH: usize = 128;
        let [pos, _] = motion(index);
        let [range, spacing] = [range, spacing].map(|distance| distance * distance.abs());
        let reach = range.max(spacing);
        let mut found = Self::default();
        let mut near = [(0, 0.0); BATCH];
        // Sifting first, without a branch, is several times faster than testing as the sums go.
        for batch in candidates.chunks(BATCH) {
            let mut near_count = 0;
            for other in batch.iter().map(|other| *other as usize) {
                let squared = (pos - motion(other)[0]).mag_squared();
                near[near_count % BATCH] = (other, squared);
                near_count += usize::from(squared < reach);
            }
            let mut crowding_count = 0;
            for place in 0..near_count {
                let (other, squared) = near[place % BATCH];
                if squared < range && other != index {
                    let [other_pos, other_vel] = motion(other);
                    found.positions += other_pos;
                    found.velocities += other_vel;
                    found.seen += 1;
                }
                near[crowding_count % BATCH] = (other, squared);
                crowding_count += usize::from((squared < spacing) & (squared > 0.0));
            }
            for &(other, squared) in &near[..crowding_count] {
                let distance = squared.sqrt();
                found.away += (pos - motion(other)[0]) * (1.0 / distance) / distance;
            }
            found.crowding += crowding_count;
        }
        found
    }
}

fn motion_of(members: &Members, index: usize) -> [Vec2; 2] {
    [members.vector(index, row::POS), members.vector(index, row::VEL)]
}

/// Every member's neighbours at once, on all cores, if the force is a large flock whose
/// members all see alike. Otherwise nothing, and each looks in its turn.
pub fn survey(evaluator: &mut Evaluator, group: GroupId, force: &Force) -> Option<Vec<Neighbours>> {
    let Law::Flock(flock) = &force.law else { return None };
    let range = flock.range.as_constant()?.number();
    let spacing = flock.spacing.as_constant()?.number();
    let members = evaluator.store().group(group);
    if members.len() < FEWEST_TO_SHARE || !force.when.as_constant()?.is_true() {
        return None;
    }
    let grid = evaluator.grid(group, range.max(spacing));
    // Packed side by side, these stay in the cache.
    let motions: Vec<_> = (0..members.len()).map(|index| motion_of(members, index)).collect();
    let tests = motions.iter().map(|[pos, _]| grid.near(*pos).len()).sum();
    if !evaluator.spend(tests, &force.span) {
        return None;
    }
    let look =
        |index: usize| Neighbours::of(|other| motions[other], index, grid.near(motions[index][0]), range, spacing);
    Some((0..motions.len()).into_par_iter().with_min_len(FEWEST_TO_SHARE / 4).map(look).collect())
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
        Neighbours::of(|other| motion_of(members, other), body.index, candidates, range, spacing)
    });
    let steer = |desired: Vec2| (desired.set_mag(max_speed) - vel).limit(max_force);
    let mut force = Vec2::ZERO;
    if found.away != Vec2::ZERO {
        force += steer(found.away / found.crowding as f64) * separation;
    }
    if found.seen > 0 {
        force += steer(found.velocities / found.seen as f64) * alignment;
        force += steer(found.positions / found.seen as f64 - pos) * cohesion;
    }
    force
}
