//! Finds the nearest member of a group, with a k-d tree once that pays.

use super::members::Members;
use crate::scene::row;
use crate::vector::Vec2;

/// Searches that scan the whole group before a tree is built for it.
const SCANS_BEFORE_BUILDING: usize = 16;
const LEAF: usize = 8;

/// Searches one group, and keeps its tree while the members stand still.
#[derive(Default)]
pub struct NearestFinder {
    layout: u64,
    searches: usize,
    /// Each slice has its median in the middle, along x and y by turns.
    tree: Vec<(Vec2, u32)>,
}

/// One search that is under way.
struct NearestSearch<'a> {
    members: &'a Members,
    to: Vec2,
    except: Option<usize>,
    /// The squared distance and the index. Of equals, the oldest wins.
    best: Option<(f64, usize)>,
    tests: usize,
}

impl NearestFinder {
    /// The index of the nearest living member, and how many were looked at.
    pub fn find(&mut self, members: &Members, to: Vec2, except: Option<usize>) -> (Option<usize>, usize) {
        if self.layout != members.layout() {
            *self = Self { layout: members.layout(), ..Self::default() };
        }
        self.searches += 1;
        let points = || (0..members.len()).map(|index| (members.vector(index, row::POS), index as u32));
        let mut search = NearestSearch { members, to, except, best: None, tests: 0 };
        if self.searches <= SCANS_BEFORE_BUILDING || members.len() <= 2 * LEAF {
            points().for_each(|point| search.test(point));
        } else {
            if self.tree.is_empty() {
                self.tree = points().collect();
                build(&mut self.tree, 0);
            }
            search.descend(&self.tree, 0);
        }
        (search.best.map(|best| best.1), search.tests)
    }
}

fn build(points: &mut [(Vec2, u32)], axis: usize) {
    if points.len() > LEAF {
        let (low, _, high) = points.select_nth_unstable_by(points.len() / 2, |a, b| a.0[axis].total_cmp(&b.0[axis]));
        build(low, 1 - axis);
        build(high, 1 - axis);
    }
}

impl NearestSearch<'_> {
    #[inline]
    fn test(&mut self, (point, index): (Vec2, u32)) {
        let found = ((point - self.to).mag_squared(), index as usize);
        self.tests += 1;
        if self.best.is_none_or(|best| found < best) && Some(found.1) != self.except && self.members.is_alive(found.1) {
            self.best = Some(found);
        }
    }

    fn descend(&mut self, points: &[(Vec2, u32)], axis: usize) {
        if points.len() <= LEAF {
            return points.iter().for_each(|point| self.test(*point));
        }
        let middle = points.len() / 2;
        let gap = self.to[axis] - points[middle].0[axis];
        let low = &points[..middle];
        let high = &points[middle + 1..];
        let (near, far) = if gap < 0.0 { (low, high) } else { (high, low) };
        self.descend(near, 1 - axis);
        if self.best.is_none_or(|best| gap * gap <= best.0) {
            self.test(points[middle]);
            self.descend(far, 1 - axis);
        }
    }
}
