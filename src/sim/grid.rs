//! A uniform grid, which finds the circles that may hold a point.
//!
//! Each cell lists every circle that reaches into it, in ascending order. So a search is one look-up,
//! and it meets bodies in the order that a loop over all of them would.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::circle::{Circle, typical_radius};
use super::members::Members;
use crate::pen::Bounds;
use crate::scene::row;
use crate::vector::Vec2;

/// The column and the row of (0, 0), so that those of other points are positive too.
const ORIGIN: f64 = 1e9;
pub const SIFTED_AT_ONCE: usize = 32;

/// The grids over one group as it lies now, each with the reach that it was made for.
#[derive(Default)]
pub struct Grids {
    layout: u64,
    grids: Vec<(f64, Arc<Grid>)>,
}

impl Grids {
    /// A grid that finds every member within `reach` of a point, and not many more.
    pub fn reaching(&mut self, members: &Members, reach: f64) -> Arc<Grid> {
        if self.layout != members.layout() {
            self.layout = members.layout();
            self.grids.clear();
        }
        // These bounds, and the room to spare below, keep the grids few when each body has its own reach.
        let reach = if reach > 1e6 { f64::INFINITY } else { reach.max(1.0) };
        if let Some((_, grid)) = self.grids.iter().find(|(built, _)| (reach..=2.0 * reach).contains(built)) {
            return grid.clone();
        }
        let reach = if self.grids.is_empty() { reach } else { 1.4 * reach };
        let circles: Vec<_> =
            (0..members.len()).map(|index| Circle { centre: members.vector(index, row::POS), radius: reach }).collect();
        let grid = Arc::new(Grid::new(&circles));
        self.grids.push((reach, grid.clone()));
        grid
    }
}

/// Square cells that each list the circles which reach into them.
pub struct Grid {
    cells_per_pixel: f64,
    /// Powers of two. The plane wraps around them, so a far body costs no memory.
    dimensions: [usize; 2],
    starts: Vec<u32>,
    circles: Vec<u32>,
    /// Entries made since it was built, and the newest of them in each cell.
    late: Vec<LateEntry>,
    newest_late: Vec<u32>,
}

/// A circle in one cell, and the entry that was made there before it. Entries count from 1.
#[derive(Clone, Copy)]
struct LateEntry {
    circle: u32,
    earlier: u32,
}

impl Grid {
    pub fn new(circles: &[Circle]) -> Self {
        // With cells of this size, all the circles together cover a bounded number of cells each.
        let typical = typical_radius(circles);
        let cells_per_pixel = if typical.is_finite() { 1.0 / typical.max(1e-3) } else { 0.0 };
        let mut grid = Self {
            cells_per_pixel,
            dimensions: dimensions(circles, cells_per_pixel),
            starts: Vec::new(),
            circles: Vec::new(),
            late: Vec::new(),
            newest_late: Vec::new(),
        };
        let mut ends = vec![0; grid.dimensions[0] * grid.dimensions[1] + 1];
        circles.iter().for_each(|circle| grid.cover(*circle, |cell| ends[cell + 1] += 1));
        (1..ends.len()).for_each(|cell| ends[cell] += ends[cell - 1]);
        grid.starts = ends.clone();
        let mut listed = vec![0; ends[ends.len() - 1] as usize];
        for (index, circle) in (0..).zip(circles) {
            grid.cover(*circle, |cell| {
                listed[ends[cell] as usize] = index;
                ends[cell] += 1;
            });
        }
        Self { circles: listed, ..grid }
    }

    /// The circles that may reach `point`, in ascending order.
    #[inline]
    pub fn near(&self, point: Vec2) -> &[u32] {
        let cell = self.cell(self.line(point.x), self.line(point.y));
        &self.circles[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// Points with the same first number share their [`Grid::near`]. The second runs to and fro over the cell in three
    /// strips, so points that are neighbours in this order lie close together.
    pub fn place_of(&self, point: Vec2) -> (u32, u32) {
        let part =
            |coordinate: f64, parts: u64| ((coordinate * self.cells_per_pixel + ORIGIN) * parts as f64) as u64 % parts;
        let strip = part(point.y, 3);
        let along = if strip == 1 { 63 - part(point.x, 64) } else { part(point.x, 64) };
        (self.cell(self.line(point.x), self.line(point.y)) as u32, (64 * strip + along) as u32)
    }

    /// Enters a circle that has moved, and gives how many such entries there are. Its old ones stay.
    pub fn add_late(&mut self, number: u32, circle: Circle) -> usize {
        let mut late = std::mem::take(&mut self.late);
        let mut newest = std::mem::take(&mut self.newest_late);
        newest.resize(self.starts.len(), 0);
        self.cover(circle, |cell| {
            late.push(LateEntry { circle: number, earlier: newest[cell] });
            newest[cell] = late.len() as u32;
        });
        self.late = late;
        self.newest_late = newest;
        self.late.len()
    }

    /// The circles that may reach `point` by their late entries.
    #[inline]
    pub fn late_near(&self, point: Vec2) -> impl Iterator<Item = u32> {
        let entry = |number: u32| self.late.get((number as usize).checked_sub(1)?);
        let newest = self.newest_late.get(self.cell(self.line(point.x), self.line(point.y)));
        std::iter::successors(newest.and_then(|number| entry(*number)), move |late| entry(late.earlier))
            .map(|late| late.circle)
    }

    /// The column or row of a coordinate. It never falls as the coordinate rises.
    #[inline]
    fn line(&self, coordinate: f64) -> i64 {
        i64::from((coordinate * self.cells_per_pixel + ORIGIN) as u32)
    }

    #[inline]
    fn cell(&self, column: i64, row: i64) -> usize {
        let [columns, rows] = self.dimensions;
        (row as usize & (rows - 1)) * columns + (column as usize & (columns - 1))
    }

    fn cover(&self, Circle { centre, radius }: Circle, mut visit: impl FnMut(usize)) {
        let span = |middle: f64, most: usize| -> Range<i64> {
            // The excess covers rounding in the distance that the caller will work out.
            let reach = radius.max(0.0) * (1.0 + 1e-9);
            let first = self.line(middle - reach);
            first..(self.line(middle + reach) + 1).min(first + most as i64)
        };
        let columns = span(centre.x, self.dimensions[0]);
        for row in span(centre.y, self.dimensions[1]) {
            columns.clone().for_each(|column| visit(self.cell(column, row)));
        }
    }
}

/// Visits the `candidates` that pass a test, in order. Sifting them first, without a branch, is several times faster.
#[inline(always)]
pub fn sift(
    candidates: &[u32],
    mut passes: impl FnMut(u32) -> bool,
    mut visit: impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut passed = [0; SIFTED_AT_ONCE];
    for some in candidates.chunks(SIFTED_AT_ONCE) {
        let mut count = 0;
        for &candidate in some {
            passed[count % SIFTED_AT_ONCE] = candidate;
            count += usize::from(passes(candidate));
        }
        passed[..count].iter().try_for_each(|candidate| visit(*candidate as usize))?;
    }
    ControlFlow::Continue(())
}

/// Columns and rows in the proportions of the circles' spread, with a few cells for each circle at most.
fn dimensions(circles: &[Circle], cells_per_pixel: f64) -> [usize; 2] {
    let Bounds { low, high } = Bounds::around(circles.iter().map(|circle| circle.centre));
    let most = 4 * circles.len() + 1;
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
