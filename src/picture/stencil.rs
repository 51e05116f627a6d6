//! How much of each pixel a path covers, in a form that is painted again without tracing the path.

use std::ops::Range;

/// The coverage of a path, which may be moved by whole pixels.
#[derive(Default)]
pub struct Stencil {
    /// The column and the row from which its spans are placed.
    pub corner: [i32; 2],
    /// From the top down. None overlaps another, and what lies between them is not covered.
    pub spans: Vec<StencilSpan>,
}

/// Eight pixels of one row.
#[derive(Clone, Copy)]
pub struct StencilSpan {
    pub x: u16,
    pub y: u16,
    /// From 0 to `u16::MAX`, which is all of a pixel.
    pub coverage: [u16; 8],
}

impl Stencil {
    /// The spans that reach into these columns and rows, once it is moved by `shift`.
    #[inline(always)]
    pub fn spans_in(
        &self,
        shift: [i32; 2],
        columns: &Range<usize>,
        rows: &Range<usize>,
    ) -> impl Iterator<Item = StencilSpan> {
        let [left, top] = [self.corner[0] + shift[0], self.corner[1] + shift[1]];
        let columns = columns.start as i32 - 7..columns.end as i32;
        let rows = rows.start as i32 - top..rows.end as i32 - top;
        // A search by halves would wait for memory at each step.
        let from_first = self.spans.iter().skip_while(move |span| i32::from(span.y) < rows.start);
        from_first.take_while(move |span| i32::from(span.y) < rows.end).filter_map(move |span| {
            let x = left + i32::from(span.x);
            columns.contains(&x).then(|| span.at(x, top + i32::from(span.y)))
        })
    }
}

impl StencilSpan {
    /// The same coverage in another place, but for any pixels left of column 0.
    #[inline(always)]
    fn at(&self, x: i32, y: i32) -> Self {
        let coverage = if x < 0 { self.without_first(x.unsigned_abs() as usize) } else { self.coverage };
        Self { x: x.max(0) as u16, y: y as u16, coverage }
    }

    #[cold]
    fn without_first(&self, count: usize) -> [u16; 8] {
        std::array::from_fn(|place| self.coverage.get(place + count).copied().unwrap_or(0))
    }
}
