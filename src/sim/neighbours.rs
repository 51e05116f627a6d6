//! Sums what members of a flock see of their neighbours, for eight members at once.
//!
//! Each of the eight has a lane, and so its sums run from the oldest neighbour up, as a lesson's loop does.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8, mask64x8};

use crate::pen::Bounds;
use crate::vector::{Vec2, vec2};

/// How many members look at once.
pub const PARTY: usize = 8;
/// How many candidates are sifted at once.
const SIFTED: usize = 128;

/// What one body sees of its flock.
#[derive(Clone, Copy, Default)]
pub struct Neighbours {
    pub seen: f64,
    pub positions: Vec2,
    pub velocities: Vec2,
    /// How many are too near, and the sum of the ways from them.
    pub crowding: f64,
    pub away: Vec2,
}

/// How a flock is looked at.
pub struct Sight<'a> {
    /// The position and the velocity of each member. Packed side by side, they stay in the cache.
    pub motions: &'a [[Vec2; 2]],
    pub range: f64,
    pub spacing: f64,
}

/// A vector in each lane.
#[derive(Clone, Copy)]
struct Vectors<S: Simd> {
    x: f64x8<S>,
    y: f64x8<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    fn splat(simd: S, vector: Vec2) -> Self {
        Self { x: f64x8::splat(simd, vector.x), y: f64x8::splat(simd, vector.y) }
    }

    /// The way from `point` to each, and the square of its length.
    #[inline(always)]
    fn seen_from(self, point: Vec2) -> (Self, f64x8<S>) {
        let offset = Self { x: self.x - point.x, y: self.y - point.y };
        (offset, offset.x * offset.x + offset.y * offset.y)
    }

    #[inline(always)]
    fn add_where(&mut self, lanes: mask64x8<S>, more: Self) {
        self.x = lanes.select(self.x + more.x, self.x);
        self.y = lanes.select(self.y + more.y, self.y);
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Vec2 {
        vec2(self.x[lane], self.y[lane])
    }
}

impl Sight<'_> {
    /// What each member of a party sees among the ascending `candidates`. A smaller party repeats a member.
    pub fn look(&self, party: [u32; PARTY], candidates: &[u32]) -> [Neighbours; PARTY] {
        dispatch!(Level::new(), simd => self.look_with(simd, party, candidates))
    }

    #[inline(always)]
    fn look_with<S: Simd>(&self, simd: S, party: [u32; PARTY], candidates: &[u32]) -> [Neighbours; PARTY] {
        let [range, spacing] = [self.range, self.spacing].map(|distance| distance * distance.abs());
        let places = party.map(|index| self.motions[index as usize][0]);
        let bounds = Bounds::around(places);
        let pos = Vectors { x: f64x8::from_fn(simd, |n| places[n].x), y: f64x8::from_fn(simd, |n| places[n].y) };
        let indices = f64x8::from_fn(simd, |n| party[n].into());

        let [mut seen, mut crowding] = [f64x8::splat(simd, 0.0); 2];
        let [mut positions, mut velocities, mut away] = [Vectors::splat(simd, Vec2::ZERO); 3];
        let [mut in_range, mut too_near] = [[0; SIFTED]; 2];
        for some in candidates.chunks(SIFTED) {
            // This leaves out, without a branch, those that are far from the whole party.
            let [mut in_range_count, mut too_near_count] = [0; 2];
            for &other in some {
                let squared = squared_gap(bounds, self.motions[other as usize][0]);
                in_range[in_range_count % SIFTED] = other;
                in_range_count += usize::from(squared < range);
                too_near[too_near_count % SIFTED] = other;
                too_near_count += usize::from(squared < spacing);
            }
            for &other in &in_range[..in_range_count] {
                let [other_pos, other_vel] = self.motions[other as usize];
                let sees = pos.seen_from(other_pos).1.simd_lt(range) & !indices.simd_eq(f64::from(other));
                positions.add_where(sees, Vectors::splat(simd, other_pos));
                velocities.add_where(sees, Vectors::splat(simd, other_vel));
                seen = sees.select(seen + 1.0, seen);
            }
            for &other in &too_near[..too_near_count] {
                let (offset, squared) = pos.seen_from(self.motions[other as usize][0]);
                let is_crowded = squared.simd_lt(spacing) & squared.simd_gt(0.0);
                let distance = squared.sqrt();
                let inverse = f64x8::splat(simd, 1.0) / distance;
                away.add_where(
                    is_crowded,
                    Vectors { x: offset.x * inverse / distance, y: offset.y * inverse / distance },
                );
                crowding = is_crowded.select(crowding + 1.0, crowding);
            }
        }
        std::array::from_fn(|lane| Neighbours {
            seen: seen[lane],
            positions: positions.lane(lane),
            velocities: velocities.lane(lane),
            crowding: crowding[lane],
            away: away.lane(lane),
        })
    }
}

/// The square of the distance from a point to the nearest one in `bounds`.
#[inline(always)]
fn squared_gap(bounds: Bounds, point: Vec2) -> f64 {
    // Unlike `min` and `max`, which must look for NaN, each of these is one instruction.
    let held = |at: f64, low: f64, high: f64| {
        let at = if at < high { at } else { high };
        if at > low { at } else { low }
    };
    (vec2(held(point.x, bounds.low.x, bounds.high.x), held(point.y, bounds.low.y, bounds.high.y)) - point).mag_squared()
}
