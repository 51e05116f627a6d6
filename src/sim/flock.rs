//! Reynolds' three steerings: separation, alignment and cohesion.

use rayon::prelude::*;

use super::State;
use super::members::Members;
use crate::diagnostic::Span;
use crate::formula::{Env, Expr, Focus, GroupId};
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

impl State<'_> {
    /// Every member's neighbours at once, on all cores, if the force is a large flock whose
    /// members all see alike. Otherwise nothing, and each looks in its turn.
    pub(super) fn survey(&mut self, group: GroupId, force: &Force) -> Vec<Neighbours> {
        let Law::Flock(flock) = &force.law else { return Vec::new() };
        let (Expr::Constant(range), Expr::Constant(spacing)) = (&flock.range, &flock.spacing) else {
            return Vec::new();
        };
        let range = range.number();
        let spacing = spacing.number();
        let count = self.groups[group].len();
        if count < FEWEST_TO_SHARE || force.when.as_constant().is_none_or(|when| !when.is_true()) {
            return Vec::new();
        }
        let grid = self.grids[group].reaching(&self.groups[group], range.max(spacing));
        let tests = (0..count).map(|index| grid.near(self.groups[group].vector(index, row::POS)).len()).sum();
        if !self.spend(tests, &force.span) {
            return Vec::new();
        }
        // Packed side by side, these stay in the cache.
        let motions: Vec<_> = (0..count).map(|index| motion_of(&self.groups[group], index)).collect();
        let look =
            |index: usize| Neighbours::of(|other| motions[other], index, grid.near(motions[index][0]), range, spacing);
        (0..count).into_par_iter().with_min_len(FEWEST_TO_SHARE / 4).map(look).collect()
    }

    pub(super) fn flock(&mut self, flock: &Flock, focus: &Focus, surveyed: Option<&Neighbours>, span: &Span) -> Vec2 {
        let body = focus.own;
        let Flock { range, spacing, separation, alignment, cohesion, max_force } = flock;
        let keys =
            [range, spacing, separation, alignment, cohesion, max_force, &self.model.groups[body.group].max_speed];
        let [range, spacing, separation, alignment, cohesion, max_force, max_speed] =
            keys.map(|key| key.eval(self, focus).number());
        let pos = self.vector(body, row::POS);
        let vel = self.vector(body, row::VEL);
        let found = surveyed.copied().unwrap_or_else(|| {
            let grid = self.grids[body.group].reaching(&self.groups[body.group], range.max(spacing));
            let candidates = if self.spend(grid.near(pos).len(), span) { grid.near(pos) } else { &[] };
            Neighbours::of(|other| motion_of(&self.groups[body.group], other), body.index, candidates, range, spacing)
        });
        let steer = |wish: Vec2| (wish.set_mag(max_speed) - vel).limit(max_force);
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
}
