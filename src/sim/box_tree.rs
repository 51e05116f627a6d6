//! A tree of upright boxes, which finds those that overlap an area and the one that is nearest to a point.
//!
//! A node has up to eight children, whose boxes are tested at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8, mask64x8};

use crate::pen::Bounds;
use crate::vector::Vec2;

const WIDTH: usize = 8;
/// So many centres are enough to tell which way they all spread.
const SAMPLES: usize = 32;

/// Finds boxes by their places in the list that it was made from.
#[derive(Default)]
pub struct BoxTree {
    /// The root is last.
    nodes: Vec<BoxNode>,
    bounds: Option<Bounds>,
}

/// The boxes around some children, along x and along y.
#[derive(Default)]
struct BoxNode {
    low: [[f64; WIDTH]; 2],
    high: [[f64; WIDTH]; 2],
    /// The places of nodes, or in a leaf those of boxes.
    children: [u32; WIDTH],
    count: usize,
    is_leaf: bool,
}

/// The centre of a box, and its place.
type Centre = (Vec2, u32);

/// A search for the nearest box. Of equals, the first in the list wins.
pub struct NearestSearch<F> {
    pub to: Vec2,
    /// Whether the box at a place counts.
    pub accepts: F,
    /// The square of its distance, and its place.
    pub best: Option<(f64, usize)>,
    pub tests: usize,
}

impl<F: Fn(usize) -> bool> NearestSearch<F> {
    #[inline(always)]
    pub fn offer(&mut self, squared: f64, place: usize) {
        self.tests += 1;
        if self.best.is_none_or(|best| (squared, place) < best) && (self.accepts)(place) {
            self.best = Some((squared, place));
        }
    }
}

impl BoxTree {
    pub fn new(boxes: &[Bounds]) -> Self {
        let mut tree = Self::default();
        if !boxes.is_empty() {
            let mut centres: Vec<_> = boxes.iter().map(|bounds| bounds.centre()).zip(0..).collect();
            tree.bounds = Some(tree.add_node(boxes, &mut centres));
        }
        tree
    }

    /// Around all the boxes, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    /// Adds a node for the boxes with these centres, and gives the box around them.
    fn add_node(&mut self, boxes: &[Bounds], centres: &mut [Centre]) -> Bounds {
        let mut node = BoxNode { is_leaf: centres.len() <= WIDTH, ..BoxNode::default() };
        if node.is_leaf {
            centres.iter().for_each(|(_, place)| node.adopt(*place, boxes[*place as usize]));
        } else {
            let most_in_a_child = WIDTH.pow((centres.len() - 1).ilog(WIDTH));
            divide(centres, centres.len().div_ceil(most_in_a_child), &mut |centres| {
                let bounds = self.add_node(boxes, centres);
                node.adopt(self.nodes.len() as u32 - 1, bounds);
            });
        }
        let corner = |sides: &[[f64; WIDTH]; 2], lane: usize| Vec2 { x: sides[0][lane], y: sides[1][lane] };
        let bounds =
            Bounds::around((0..node.count).flat_map(|lane| [corner(&node.low, lane), corner(&node.high, lane)]));
        self.nodes.push(node);
        bounds
    }

    /// Visits the place of each box that overlaps `area`, in no order.
    #[inline]
    pub fn visit(&self, area: Bounds, mut visit: impl FnMut(usize)) {
        if let Some(root) = self.nodes.last() {
            self.visit_under(root, &area, &mut visit);
        }
    }

    fn visit_under(&self, node: &BoxNode, area: &Bounds, visit: &mut impl FnMut(usize)) {
        let mut lanes = dispatch!(Level::new(), simd => node.overlapping(simd, area));
        while lanes != 0 {
            let child = node.children[lanes.trailing_zeros() as usize] as usize;
            lanes &= lanes - 1;
            if node.is_leaf { visit(child) } else { self.visit_under(&self.nodes[child], area, visit) }
        }
    }

    /// Offers a search every box that may be the nearest to its point, which is finite.
    pub fn search(&self, search: &mut NearestSearch<impl Fn(usize) -> bool>) {
        if let Some(root) = self.nodes.last() {
            self.search_under(root, search);
        }
    }

    fn search_under(&self, node: &BoxNode, search: &mut NearestSearch<impl Fn(usize) -> bool>) {
        dispatch!(Level::new(), simd => self.search_children(simd, node, search));
    }

    /// Takes the nearest child first, until the rest are too far.
    #[inline(always)]
    fn search_children<S: Simd>(&self, simd: S, node: &BoxNode, search: &mut NearestSearch<impl Fn(usize) -> bool>) {
        let [across, down] = [node.gaps(simd, search.to, 0), node.gaps(simd, search.to, 1)];
        let squares = across * across + down * down;
        let mut lanes = node.lanes();
        search.tests += 1;
        while lanes != 0 {
            let least =
                mask64x8::from_bitmask(simd, lanes).select(squares, f64x8::splat(simd, f64::INFINITY)).reduce_min();
            let lane = (squares.simd_eq(least).to_bitmask() & lanes).trailing_zeros() as usize % WIDTH;
            let child = node.children[lane] as usize;
            if node.is_leaf {
                search.offer(least, child)
            } else {
                self.search_under(&self.nodes[child], search)
            }
            let best = search.best.map_or(f64::INFINITY, |best| best.0);
            lanes &= !(1 << lane) & squares.simd_le(best).to_bitmask();
        }
    }
}

impl BoxNode {
    fn adopt(&mut self, child: u32, bounds: Bounds) {
        for axis in 0..2 {
            self.low[axis][self.count] = bounds.low[axis];
            self.high[axis][self.count] = bounds.high[axis];
        }
        self.children[self.count] = child;
        self.count += 1;
    }

    /// A bit for each child.
    #[inline(always)]
    fn lanes(&self) -> u64 {
        (1 << self.count) - 1
    }

    #[inline(always)]
    fn overlapping<S: Simd>(&self, simd: S, area: &Bounds) -> u64 {
        let mut lanes = self.lanes();
        for axis in 0..2 {
            let starts_before = f64x8::from_slice(simd, &self.low[axis]).simd_lt(area.high[axis]);
            let ends_after = f64x8::from_slice(simd, &self.high[axis]).simd_gt(area.low[axis]);
            lanes &= (starts_before & ends_after).to_bitmask();
        }
        lanes
    }

    /// How far each child lies from a point, along one axis.
    #[inline(always)]
    fn gaps<S: Simd>(&self, simd: S, point: Vec2, axis: usize) -> f64x8<S> {
        let low = f64x8::from_slice(simd, &self.low[axis]);
        let high = f64x8::from_slice(simd, &self.high[axis]);
        low.max(high.min(point[axis])) - point[axis]
    }
}

/// Cuts the centres into `parts` of about equal number, each time across the way that they spread most.
fn divide(centres: &mut [Centre], parts: usize, take: &mut dyn FnMut(&mut [Centre])) {
    if parts == 1 {
        return take(centres);
    }
    let spread = Bounds::around(centres.iter().step_by(centres.len().div_ceil(SAMPLES)).map(|centre| centre.0)).size();
    let cut = centres.len() * (parts / 2) / parts;
    if spread.x >= spread.y {
        centres.select_nth_unstable_by(cut, |a, b| a.0.x.total_cmp(&b.0.x));
    } else {
        centres.select_nth_unstable_by(cut, |a, b| a.0.y.total_cmp(&b.0.y));
    }
    let (low, high) = centres.split_at_mut(cut);
    divide(low, parts / 2, take);
    divide(high, parts - parts / 2, take);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vector::vec2;

    #[test]
    fn it_finds_what_a_scan_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        // Whole coordinates make many ties.
        let mut point = |most: u32| vec2(random.u32(..most).into(), random.u32(..most).into());
        for count in [0, 1, 8, 9, 64, 65, 700] {
            let boxes: Vec<_> = (0..count).map(|_| Bounds::at(point(40), point(3))).collect();
            let tree = BoxTree::new(&boxes);
            for _ in 0..200 {
                let area = Bounds::at(point(40), point(9));
                let mut found = Vec::new();
                tree.visit(area, |place| found.push(place));
                found.sort_unstable();
                assert!(found.into_iter().eq((0..count).filter(|place| boxes[*place].overlaps(area))));

                let to = point(60);
                let accepts = |place| place % 3 != 0;
                let [mut search, mut scan] = [(); 2].map(|()| NearestSearch { to, accepts, best: None, tests: 0 });
                tree.search(&mut search);
                (0..count).for_each(|place| scan.offer((boxes[place].nearest_to(to) - to).mag_squared(), place));
                assert_eq!(search.best, scan.best);
            }
        }
    }
}
