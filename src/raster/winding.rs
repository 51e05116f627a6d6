//! Applies the fill rule to one row of a path that crosses itself: keeps only the edges of what is inside.
//!
//! Each row is worked out from its own edges alone, so the result never depends on where a band cuts.

use crate::picture::FillRule;

/// A tangle is cut into slabs at each corner. With more corners than this, it is cut evenly instead.
const MOST_CORNERS: usize = 24;
/// The height of those even slabs, and the least to which a slab is halved where edges cross.
const THINNEST: f32 = 1.0 / 16.0;
/// Edges that are nearer than this, in pixels, may meet but for rounding.
const TOUCHING: f32 = 0.01;

/// The part of an edge that lies in one row.
#[derive(Clone, Copy)]
pub struct RowEdge {
    /// From the top down.
    pub ys: [f32; 2],
    pub xs: [f32; 2],
    /// 1 if it runs down, -1 if up, and 0 if it is level.
    pub direction: i32,
}

impl RowEdge {
    #[inline]
    pub fn left(&self) -> f32 {
        self.xs[0].min(self.xs[1])
    }

    #[inline]
    pub fn right(&self) -> f32 {
        self.xs[0].max(self.xs[1])
    }

    #[inline]
    fn signed_height(&self) -> f32 {
        (self.ys[1] - self.ys[0]) * self.direction as f32
    }

    /// Its part between two heights, or its nearest end where it does not reach them.
    #[inline]
    fn between(&self, ys: [f32; 2]) -> Self {
        let slant = (self.xs[1] - self.xs[0]) / (self.ys[1] - self.ys[0]);
        let xs = ys.map(|y| self.xs[0] + (y.max(self.ys[0]).min(self.ys[1]) - self.ys[0]) * slant);
        Self { ys, xs, ..*self }
    }
}

/// Holds the buffers that are needed from one row to the next.
#[derive(Default)]
pub struct Winding {
    rule: FillRule,
    corners: Vec<f32>,
    across: Vec<RowEdge>,
}

impl Winding {
    /// Gives `keep` the edges that have the inside on just one side, with a direction of 1 if that is their right.
    pub fn resolve(&mut self, edges: &mut [RowEdge], top: f32, rule: FillRule, mut keep: impl FnMut(RowEdge)) {
        self.rule = rule;
        edges.sort_by(|a, b| a.left().total_cmp(&b.left()));
        let mut rest = &*edges;
        // No edge lies between two tangles, so there the winding is the same all the way down the row.
        let mut winding = 0;
        while !rest.is_empty() {
            let tangle;
            (tangle, rest) = rest.split_at(tangle_length(rest));
            let change = tangle.iter().map(RowEdge::signed_height).sum::<f32>().round() as i32;
            let is_one_line = change.abs() == 1 && tangle.iter().all(|edge| edge.direction != -change);
            if !is_one_line {
                self.untangle(tangle, top, winding, &mut keep);
            } else if let Some(direction) = border(rule, winding, change) {
                tangle.iter().filter(|edge| edge.direction != 0).for_each(|edge| keep(RowEdge { direction, ..*edge }));
            }
            winding += change;
        }
    }

    fn untangle(&mut self, tangle: &[RowEdge], top: f32, winding: i32, keep: &mut impl FnMut(RowEdge)) {
        self.corners.clear();
        self.corners.extend([top, top + 1.0]);
        for y in tangle.iter().flat_map(|edge| edge.ys) {
            if let Err(place) = self.corners.binary_search_by(|corner| corner.total_cmp(&y)) {
                self.corners.insert(place, y);
            }
            if self.corners.len() > MOST_CORNERS {
                self.corners.clear();
                self.corners.extend((0..=16_u8).map(|slab| top + f32::from(slab) * THINNEST));
                break;
            }
        }
        for slab in 1..self.corners.len() {
            self.slab(tangle, [self.corners[slab - 1], self.corners[slab]], winding, keep);
        }
    }

    /// Goes along the middle of a slab from the left, counting the edges that it passes.
    fn slab(&mut self, tangle: &[RowEdge], ys: [f32; 2], mut winding: i32, keep: &mut impl FnMut(RowEdge)) {
        let middle = (ys[0] + ys[1]) / 2.0;
        self.across.clear();
        self.across.extend(
            tangle.iter().filter(|edge| edge.ys[0] <= middle && middle < edge.ys[1]).map(|edge| edge.between(ys)),
        );
        self.across.sort_by(|a, b| (a.xs[0] + a.xs[1]).total_cmp(&(b.xs[0] + b.xs[1])));

        let cross = |pair: &[RowEdge]| (0..2).any(|end| pair[0].xs[end] > pair[1].xs[end] + TOUCHING);
        if ys[1] - ys[0] > THINNEST && self.across.windows(2).any(cross) {
            self.slab(tangle, [ys[0], middle], winding, keep);
            return self.slab(tangle, [middle, ys[1]], winding, keep);
        }
        for edge in &self.across {
            if let Some(direction) = border(self.rule, winding, edge.direction) {
                keep(RowEdge { direction, ..*edge });
            }
            winding += edge.direction;
        }
    }
}

/// How many of these edges, in order from the left, follow each other with no gap.
fn tangle_length(edges: &[RowEdge]) -> usize {
    let mut right = edges[0].right();
    let joins = |edge: &&RowEdge| {
        let joins = edge.left() <= right + TOUCHING;
        right = right.max(edge.right());
        joins
    };
    1 + edges[1..].iter().take_while(joins).count()
}

/// 1 if a change of the winding goes inside, and -1 if it comes out.
fn border(rule: FillRule, winding: i32, change: i32) -> Option<i32> {
    let is_inside = |winding: i32| match rule {
        FillRule::NonZero => winding != 0,
        FillRule::EvenOdd => winding % 2 != 0,
    };
    match (is_inside(winding), is_inside(winding + change)) {
        (false, true) => Some(1),
        (true, false) => Some(-1),
        _ => None,
    }
}
