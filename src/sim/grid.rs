//! Finds the discs that may hold a point.
//!
//! Each cell lists every disc that reaches into it, in ascending order. So a search is one look-up,
//! and it meets bodies in the order that a loop over all of them would.

use std::ops::Range;
use std::sync::Arc;

use super::members::Members;
use crate::scene::row;
use crate::vector::{Vec2, vec2};

/// The grids over one group as it lies now, each with the reach that it was made for.
#[derive(Default)]
pub struct Grids {
    layout: u64,
    grids: Vec<(f64, Arc<Grid>)>,
}

impl Grids {
    /// A grid that finds every member within `reach` of a point, and not many more.
    pub fn reaching(&mut self, members: &Members, reach: f64) -> Arc<Grid> {
        if std::mem::replace(&mut self.layout, members.layout) != members.layout {
            self.grids.clear();
        }
        // These bounds, and the room to spare below, keep the grids few when each body has its own reach.
        let reach = if reach > 1e6 { f64::INFINITY } else { reach.max(1.0) };
        if let Some((_, grid)) = self.grids.iter().find(|(built, _)| (reach..=2.0 * reach).contains(built)) {
            return grid.clone();
        }
        let reach = if self.grids.is_empty() { reach } else { 1.4 * reach };
        let discs: Vec<_> = (0..members.len()).map(|index| (members.vector(index, row::POS), reach)).collect();
        let grid = Arc::new(Grid::new(&discs));
        self.grids.push((reach, grid.clone()));
        grid
    }
}

pub struct Grid {
    cells_per_pixel: f64,
    /// Powers of two. The plane wraps around them, so a far body costs no memory.
    dimensions: [usize; 2],
    starts: Vec<u32>,
    discs: Vec<u32>,
}

impl Grid {
    /// Takes each disc as its centre and its reach.
    pub fn new(discs: &[(Vec2, f64)]) -> Self {
        // With cells of this size, all the discs together cover a bounded number of cells each.
        let typical = (discs.iter().map(|disc| disc.1 * disc.1).sum::<f64>() / discs.len() as f64).sqrt();
        let cells_per_pixel = if typical.is_finite() { 1.0 / typical.max(1e-3) } else { 0.0 };
        let mut grid = Self {
            cells_per_pixel,
            dimensions: dimensions(discs, cells_per_pixel),
            starts: Vec::new(),
            discs: Vec::new(),
        };
        let mut ends = vec![0; grid.dimensions[0] * grid.dimensions[1] + 1];
        discs.iter().for_each(|disc| grid.cover(*disc, |cell| ends[cell + 1] += 1));
        (1..ends.len()).for_each(|cell| ends[cell] += ends[cell - 1]);
        grid.starts = ends.clone();
        let mut listed = vec![0; ends[ends.len() - 1] as usize];
        for (index, disc) in (0..).zip(discs) {
            grid.cover(*disc, |cell| {
                listed[ends[cell] as usize] = index;
                ends[cell] += 1;
            });
        }
        Self { discs: listed, ..grid }
    }

    /// The discs that may reach `point`, in ascending order.
    #[inline]
    pub fn near(&self, point: Vec2) -> &[u32] {
        let cell = self.cell(self.line(point.x), self.line(point.y));
        &self.discs[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// The column or row of a coordinate. It never falls as the coordinate rises.
    #[inline]
    fn line(&self, coordinate: f64) -> i64 {
        i64::from((coordinate * self.cells_per_pixel + 1e9) as u32)
    }

    #[inline]
    fn cell(&self, column: i64, row: i64) -> usize {
        let [columns, rows] = self.dimensions;
        (row as usize & (rows - 1)) * columns + (column as usize & (columns - 1))
    }

    fn cover(&self, (centre, reach): (Vec2, f64), mut visit: impl FnMut(usize)) {
        let span = |middle: f64, most: usize| -> Range<i64> {
            // The excess covers rounding in the distance that the caller will work out.
            let reach = reach.max(0.0) * (1.0 + 1e-9);
            let first = self.line(middle - reach);
            first..(self.line(middle + reach) + 1).min(first + most as i64)
        };
        let columns = span(centre.x, self.dimensions[0]);
        for row in span(centre.y, self.dimensions[1]) {
            columns.clone().for_each(|column| visit(self.cell(column, row)));
        }
    }
}

/// Columns and rows in the proportions of the discs' spread, with a few cells for each disc at most.
fn dimensions(discs: &[(Vec2, f64)], cells_per_pixel: f64) -> [usize; 2] {
    let mut low = vec2(f64::MAX, f64::MAX);
    let mut high = vec2(f64::MIN, f64::MIN);
    for (centre, _) in discs {
        low = vec2(low.x.min(centre.x), low.y.min(centre.y));
        high = vec2(high.x.max(centre.x), high.y.max(centre.y));
    }
    let most = 4 * discs.len() + 1;
    let lines = |extent: f64| {
        if cells_per_pixel == 0.0 {
            1
        } else {
            ((extent * cells_per_pixel + 3.0) as usize).clamp(1, most).next_power_of_two()
        }
    };
    let mut dimensions = [lines(high.x - low.x), lines(high.y - low.y)];
    while dimensions[0] * dimensions[1] > most {
        dimensions[usize::from(dimensions[1] > dimensions[0])] /= 2;
    }
    dimensions
}
