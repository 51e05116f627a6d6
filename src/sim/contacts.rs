//! Finds the circles that touch a circle, in ascending order, while collisions keep moving them.

use super::circle::{Circle, typical_radius};
use super::grid::Grid;

/// With so few circles on either side, looking at every one is quicker than building a grid.
const FEW_CIRCLES: usize = 12;

/// The circles of one group, for those of another, the seekers, to search among.
pub struct Contacts {
    circles: Vec<Circle>,
    /// The grid serves any seeker up to this radius.
    seeker_radius: f64,
    grid: Option<LooseGrid>,
    tests: usize,
}

/// A grid that stays true while its circles move.
struct LooseGrid {
    grid: Grid,
    /// The circles as they were when the grid was built.
    originals: Vec<Circle>,
    /// How far a circle may move or grow and still be found by the grid.
    slack: f64,
    /// Circles that have gone further, in ascending order. Every search looks at them.
    moved: Vec<u32>,
    tests_of_moved: usize,
}

impl Contacts {
    pub fn new(circles: Vec<Circle>, seekers: &[Circle]) -> Self {
        let largest = seekers.iter().fold(0.0, |largest, seeker| seeker.radius.max(largest));
        let seeker_radius = largest.min(3.0 * typical_radius(seekers));
        let mut contacts = Self { circles, seeker_radius, grid: None, tests: 0 };
        if seekers.len() > FEW_CIRCLES && contacts.circles.len() > FEW_CIRCLES {
            contacts.build();
        }
        contacts
    }

    fn build(&mut self) {
        let slack = (self.seeker_radius + typical_radius(&self.circles)) / 4.0;
        let widened = |circle: &Circle| Circle { radius: circle.radius + self.seeker_radius + slack, ..*circle };
        let grid = Grid::new(&self.circles.iter().map(widened).collect::<Vec<_>>());
        self.grid =
            Some(LooseGrid { grid, originals: self.circles.clone(), slack, moved: Vec::new(), tests_of_moved: 0 });
    }

    /// How many tests these seekers would take if nothing moved.
    pub fn forecast(&self, seekers: &[Circle]) -> usize {
        let tests = |seeker: &Circle| match &self.grid {
            Some(loose) if seeker.radius <= self.seeker_radius => loose.grid.near(seeker.centre).len(),
            _ => self.circles.len(),
        };
        seekers.iter().map(tests).fold(0, usize::saturating_add)
    }

    /// How many circles have been looked at since this was last asked.
    pub fn take_test_count(&mut self) -> usize {
        std::mem::take(&mut self.tests)
    }

    pub fn update(&mut self, place: usize, circle: Circle) {
        self.circles[place] = circle;
        let Some(loose) = &mut self.grid else { return };
        let original = loose.originals[place];
        if original.centre.dist(circle.centre) + (circle.radius - original.radius) > loose.slack
            && let Err(gap) = loose.moved.binary_search(&(place as u32))
        {
            loose.moved.insert(gap, place as u32);
        }
    }

    /// The first circle, at `from` or after it, that touches `seeker`.
    pub fn next(&mut self, seeker: Circle, from: usize) -> Option<usize> {
        // Once the circles that have moved have cost about as much as a new grid would, build it.
        if self.grid.as_ref().is_some_and(|loose| loose.tests_of_moved > 32 * self.circles.len()) {
            self.build();
        }
        let tests = &mut self.tests;
        let mut touches = |place: &usize| {
            let other = self.circles[*place];
            let offset = other.centre - seeker.centre;
            let reach = seeker.radius + other.radius;
            *tests += 1;
            offset.mag_squared() <= reach * reach * 1.000_001 && offset.mag() < reach
        };
        let Some(loose) = self.grid.as_mut().filter(|_| seeker.radius <= self.seeker_radius) else {
            return (from..self.circles.len()).find(touches);
        };
        let found = places_from(loose.grid.near(seeker.centre), from).find(&mut touches);
        let earlier = places_from(&loose.moved, from).take_while(|place| found.is_none_or(|found| *place < found));
        earlier.inspect(|_| loose.tests_of_moved += 1).find(touches).or(found)
    }
}

/// Those of the ascending `places` that are at least `from`.
#[inline]
fn places_from(places: &[u32], from: usize) -> impl Iterator<Item = usize> {
    places[places.partition_point(|place| (*place as usize) < from)..].iter().map(|place| *place as usize)
}
