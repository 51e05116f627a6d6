//! Finds the discs that touch a disc, in ascending order, while collisions keep moving them.

use super::grid::Grid;
use crate::vector::Vec2;

/// A centre and a radius.
pub type Disc = (Vec2, f64);

/// With so few bodies asking, looking at every disc is quicker than building a grid.
const FEW_ASKERS: usize = 12;

pub struct Contacts {
    discs: Vec<Disc>,
    /// The grid serves any asker up to this radius.
    asker_radius: f64,
    index: Option<Index>,
    /// How many discs have been looked at since this was last reset.
    pub tests: usize,
}

struct Index {
    grid: Grid,
    /// The discs as they were when the grid was built.
    homes: Vec<Disc>,
    /// How far a disc may move or grow and still be found by the grid.
    slack: f64,
    /// Discs that have gone further, in ascending order. Every search looks at them.
    strays: Vec<u32>,
    stray_tests: usize,
}

fn typical_radius(discs: &[Disc]) -> f64 {
    (discs.iter().map(|disc| disc.1 * disc.1).sum::<f64>() / discs.len().max(1) as f64).sqrt()
}

impl Contacts {
    pub fn new(discs: Vec<Disc>, askers: &[Disc]) -> Self {
        let largest = askers.iter().fold(0.0, |largest, asker| asker.1.max(largest));
        let mut contacts =
            Self { discs, asker_radius: largest.min(3.0 * typical_radius(askers)), index: None, tests: 0 };
        if askers.len() > FEW_ASKERS && contacts.discs.len() > FEW_ASKERS {
            contacts.build();
        }
        contacts
    }

    fn build(&mut self) {
        let slack = (self.asker_radius + typical_radius(&self.discs)) / 4.0;
        let reaches: Vec<_> =
            self.discs.iter().map(|(centre, radius)| (*centre, radius + self.asker_radius + slack)).collect();
        self.index = Some(Index {
            grid: Grid::new(&reaches),
            homes: self.discs.clone(),
            slack,
            strays: Vec::new(),
            stray_tests: 0,
        });
    }

    /// How many tests these askers would take if nothing moved.
    pub fn forecast(&self, askers: &[Disc]) -> usize {
        let tests = |(centre, radius): &Disc| match &self.index {
            Some(index) if *radius <= self.asker_radius => index.grid.near(*centre).len(),
            _ => self.discs.len(),
        };
        askers.iter().map(tests).fold(0, usize::saturating_add)
    }

    pub fn update(&mut self, place: usize, disc: Disc) {
        self.discs[place] = disc;
        let Some(index) = &mut self.index else { return };
        let home = index.homes[place];
        if home.0.dist(disc.0) + (disc.1 - home.1) > index.slack
            && let Err(gap) = index.strays.binary_search(&(place as u32))
        {
            index.strays.insert(gap, place as u32);
        }
    }

    /// The first disc, at `from` or after it, that touches `asker`.
    pub fn next(&mut self, (centre, radius): Disc, from: usize) -> Option<usize> {
        // Once the strays have cost about as much as a new grid would, build it.
        if self.index.as_ref().is_some_and(|index| index.stray_tests > 32 * self.discs.len()) {
            self.build();
        }
        let tests = &mut self.tests;
        let mut touches = |place: &usize| {
            let (other, other_radius) = self.discs[*place];
            let offset = other - centre;
            let reach = radius + other_radius;
            *tests += 1;
            offset.mag_squared() <= reach * reach * 1.000_001 && offset.mag() < reach
        };
        let Some(index) = self.index.as_mut().filter(|_| radius <= self.asker_radius) else {
            return (from..self.discs.len()).find(touches);
        };
        let onwards = |places: &[u32]| places.partition_point(|place| (*place as usize) < from);
        let near = index.grid.near(centre);
        let found = near[onwards(near)..].iter().map(|place| *place as usize).find(&mut touches);
        let strays = index.strays[onwards(&index.strays)..].iter().map(|place| *place as usize);
        let strays =
            strays.take_while(|place| found.is_none_or(|found| *place < found)).inspect(|_| index.stray_tests += 1);
        { strays }.find(touches).or(found)
    }
}
