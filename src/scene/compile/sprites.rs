//! Compiles a picture from a file, for a look or an `image`, with the cells of a strip.

use super::scope::FormulaScope;
use crate::diagnostic::{Checked, Result};
use crate::limits;
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::model::Sprite;

impl FormulaScope<'_, '_> {
    pub fn sprite(&mut self, entry: &Entry) -> Checked<Sprite> {
        let grid = entry.given("cells").map(columns_and_rows).transpose()?;
        if let (None, Some(cell)) = (grid, entry.written("cell")) {
            let error = cell.span.error("`cell` picks from a strip, and this file is not cut into cells");
            return Err(error.hint("say how many it has, as in cells = 4").into());
        }
        let file = entry.require("file")?;
        let cells = self.compiler.assets.sprite_cells(&file, grid.unwrap_or([1, 1]), &entry.span_of("cells"))?;
        Ok(Sprite { cells, cell: self.expr(entry, "cell") })
    }
}

fn columns_and_rows(cells: &Node) -> Result<[u32; 2]> {
    let count = |node: &Node| node.whole_within(1, limits::CELLS);
    match cells.one_or_many() {
        [columns] => Ok([count(columns)?, 1]),
        [columns, rows] => Ok([count(columns)?, count(rows)?]),
        _ => {
            let error = cells.span.error("`cells` takes one number, or two");
            Err(error.hint("write cells = 4 for a strip, or cells = [4, 2] for four columns and two rows").into())
        }
    }
}
