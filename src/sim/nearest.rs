//! Finds the nearest member of a group, with a tree once that pays.

use super::box_tree::{BoxTree, NearestSearch};
use super::members::Members;
use crate::pen::Bounds;
use crate::scene::row;
use crate::vector::Vec2;

/// Searches that scan the whole group before a tree is built for it.
const SCANS_BEFORE_BUILDING: usize = 16;
/// A group this small is always scanned.
const FEW_MEMBERS: usize = 16;

/// Searches one group, and keeps its tree while the members stand still.
#[derive(Default)]
pub struct NearestFinder {
    layout: u64,
    searches: usize,
    tree: Option<BoxTree>,
}

impl NearestFinder {
    /// The index of the nearest living member, and how many tests that took. Of equals, the oldest wins.
    pub fn find(&mut self, members: &Members, to: Vec2, except: Option<usize>) -> (Option<usize>, usize) {
        if self.layout != members.layout() {
            *self = Self { layout: members.layout(), ..Self::default() };
        }
        self.searches += 1;
        let positions = members.vectors(row::POS);
        let points = positions.iter();
        let accepts = |index| Some(index) != except && members.is_alive(index);
        let mut search = NearestSearch { to, accepts, best: None, tests: 0 };
        if self.searches <= SCANS_BEFORE_BUILDING || members.len() <= FEW_MEMBERS || !to.is_finite() {
            points.enumerate().for_each(|(index, point)| search.offer((point - to).mag_squared(), index));
        } else {
            let boxes = points.map(|point| Bounds::around([point]));
            self.tree.get_or_insert_with(|| BoxTree::new(&boxes.collect::<Vec<_>>())).search(&mut search);
        }
        (search.best.map(|best| best.1), search.tests)
    }
}
