//! Finds the circles that touch a circle, while collisions keep moving them.

use std::ops::ControlFlow;

use super::circle::{Circle, typical_radius};
use super::grid::{Grid, SIFTED_AT_ONCE, sift};
use crate::limits;

/// With so few circles on either side, looking at every one is quicker than building a grid.
const FEW_CIRCLES: usize = 12;
/// Once there are this many late entries for each circle, a new grid is quicker to search.
const MOST_LATE_ENTRIES: usize = 16;

/// The circles of one group, for those of another, the seekers, to search among.
pub struct Contacts {
    circles: Vec<Circle>,
    /// 0, 1, 2 and so on, for a seeker that must look at every circle.
    places: Vec<u32>,
    /// The grid serves any seeker up to this radius.
    seeker_radius: f64,
    grid: Option<LooseGrid>,
    tests: usize,
}

/// A grid that stays true while its circles move.
struct LooseGrid {
    grid: Grid,
    /// The circles as they were when they were last entered.
    entered: Vec<Circle>,
    /// How far a circle may move or grow and still be found. One that goes further is entered again.
    slack: f64,
}

impl Contacts {
    pub fn new(circles: Vec<Circle>, seekers: &[Circle]) -> Self {
        let largest = seekers.iter().fold(0.0, |largest, seeker| seeker.radius.max(largest));
        let seeker_radius = largest.min(3.0 * typical_radius(seekers));
        let places = (0..circles.len() as u32).collect();
        let mut contacts = Self { circles, places, seeker_radius, grid: None, tests: 0 };
        if seekers.len() > FEW_CIRCLES && contacts.circles.len() > FEW_CIRCLES {
            contacts.build();
        }
        contacts
    }

    fn build(&mut self) {
        let slack = (self.seeker_radius + typical_radius(&self.circles)) / 4.0;
        let widened: Vec<_> = self.circles.iter().map(|circle| circle.grown(self.seeker_radius + slack)).collect();
        self.grid = Some(LooseGrid { grid: Grid::new(&widened), entered: self.circles.clone(), slack });
    }

    /// How many tests these seekers would take if nothing moved, if that is past the limit.
    /// A group that searches itself meets each pair once.
    pub fn tests_past_limit(
        &self,
        seekers: impl ExactSizeIterator<Item = Circle>,
        is_own_group: bool,
    ) -> Option<usize> {
        let is_over = |tests: &usize| *tests as u64 > limits::PAIR_TESTS;
        Some(seekers.len().saturating_mul(self.circles.len())).filter(is_over)?;
        let tests = |seeker: Circle| match &self.grid {
            Some(loose) if seeker.radius <= self.seeker_radius => loose.grid.near(seeker.centre).len(),
            _ => self.circles.len(),
        };
        Some(seekers.map(tests).fold(0, usize::saturating_add) / if is_own_group { 2 } else { 1 }).filter(is_over)
    }

    /// How many circles have been looked at since this was last asked.
    pub fn take_test_count(&mut self) -> usize {
        std::mem::take(&mut self.tests)
    }

    pub fn update(&mut self, place: usize, circle: Circle) {
        self.circles[place] = circle;
        let Some(loose) = &mut self.grid else { return };
        let entered = &mut loose.entered[place];
        if entered.centre.dist(circle.centre) + (circle.radius - entered.radius) > loose.slack {
            *entered = circle;
            if loose.grid.add_late(place as u32, circle.grown(self.seeker_radius + loose.slack))
                > MOST_LATE_ENTRIES * self.circles.len()
            {
                self.build();
            }
        }
    }

    /// The first circle, at `from` or after it, that touches `seeker`.
    pub fn next(&mut self, seeker: Circle, from: usize) -> Option<usize> {
        let grid = self.grid.as_ref().filter(|_| seeker.radius <= self.seeker_radius).map(|loose| &loose.grid);
        let mut touches = |place: &u32| {
            let other = self.circles[*place as usize];
            let offset = other.centre - seeker.centre;
            let reach = seeker.radius + other.radius;
            self.tests += 1;
            offset.mag_squared() <= reach * reach * 1.000_001 && offset.mag() < reach
        };
        let listed = grid.map_or(&self.places[..], |grid| grid.near(seeker.centre));
        let found = places_from(listed, from).iter().copied().find(&mut touches);
        let late = grid.into_iter().flat_map(|grid| grid.late_near(seeker.centre));
        let earlier = late.filter(|place| touches(place) && *place as usize >= from);
        earlier.chain(found).min().map(|place| place as usize)
    }

    /// Visits each circle, at `from` or after it, that touches `seeker`: in no order, and perhaps more than once.
    #[inline]
    pub fn visit(
        &mut self,
        seeker: Circle,
        from: usize,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let grid = self.grid.as_ref().filter(|_| seeker.radius <= self.seeker_radius).map(|loose| &loose.grid);
        let mut tests = 0;
        let mut touches = |place: u32| {
            tests += 1;
            let other = self.circles[place as usize];
            let reach = seeker.radius + other.radius;
            ((other.centre - seeker.centre).mag_squared() < reach * reach) & (place as usize >= from)
        };
        let listed = grid.map_or(&self.places[..], |grid| grid.near(seeker.centre));
        let listed = if listed.len() > SIFTED_AT_ONCE { places_from(listed, from) } else { listed };
        let late = grid.into_iter().flat_map(|grid| grid.late_near(seeker.centre));
        let mut flow = sift(listed, &mut touches, &mut visit);
        if flow.is_continue() {
            flow = late.filter(|place| touches(*place)).try_for_each(|place| visit(place as usize));
        }
        self.tests += tests;
        flow
    }
}

/// Those of the ascending `places` that are at least `from`.
#[inline]
fn places_from(places: &[u32], from: usize) -> &[u32] {
    &places[places.partition_point(|place| (*place as usize) < from)..]
}
