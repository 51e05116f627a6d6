//! The grid that panels and sheets share: canvases in rows, each with room for a caption.

use crate::colour::Rgba;
use crate::diagnostic::Result;
use crate::limits;
use crate::pen::Pen;
use crate::picture::{Area, Pane};
use crate::scene::Scene;
use crate::theme::Theme;
use crate::vector::vec2;

/// Between panels, in the scene's units.
const GUTTER: f64 = 8.0;

/// What a cell must hold, in pixels.
#[derive(Clone, Copy)]
pub struct CellSize {
    pub width: f64,
    pub height: f64,
    pub caption_height: f64,
}

/// Where one canvas and its caption lie in the picture.
pub struct Cell {
    pub canvas: Area,
    pub caption: Area,
}

/// Sets cells out in rows, and gives the size of the whole.
pub fn arrange(scene: &Scene, sizes: &[CellSize], columns: usize, scale: f64) -> Result<([u32; 2], Vec<Cell>)> {
    let gutter = (GUTTER * scale).round();
    let widest = |column: usize| sizes.iter().skip(column).step_by(columns).map(|size| size.width).fold(0.0, f64::max);
    let column_widths: Vec<_> = (0..columns).map(widest).collect();
    let mut cells = Vec::new();
    let mut top = 0.0;
    for row in sizes.chunks(columns) {
        let height = row.iter().map(|size| size.height).fold(0.0, f64::max);
        let caption_height = row.iter().map(|size| size.caption_height).fold(0.0, f64::max);
        let mut left = 0.0;
        for (size, room) in row.iter().zip(&column_widths) {
            cells.push(Cell {
                canvas: area(left + (room - size.width) / 2.0, top + height - size.height, size.width, size.height),
                caption: area(left, top + height, *room, caption_height),
            });
            left += room + gutter;
        }
        top += height + caption_height + gutter;
    }
    let width = column_widths.iter().map(|width| width + gutter).sum::<f64>() - gutter;
    let height = top - gutter;
    limits::check_picture(width, height)
        .map_err(|cause| scene.output.size_span.error(cause).hint("use a smaller canvas or scale, or fewer panels"))?;
    Ok(([width as u32, height as u32], cells))
}

fn area(left: f64, top: f64, width: f64, height: f64) -> Area {
    Area { left: left as u32, top: top as u32, width: width as u32, height: height as u32 }
}

/// The most pixels that an outline takes from each side of a canvas.
pub fn outline_width(scale: f64) -> u32 {
    scale.ceil() as u32 + 1
}

/// Outlines a canvas that would be hard to tell from the page.
pub fn outline(pane: &mut Pane, paper: Rgba, scale: f64) {
    let page = Theme::on(paper);
    let own = Theme::on(pane.background);
    if page.paper.contrast(own.paper) < 1.1 {
        let mut pen = Pen::new(pane.area.size(), scale);
        let low = vec2(0.5, 0.5);
        let high = vec2(pane.area.width.into(), pane.area.height.into()) / scale - vec2(0.5, 0.5);
        for corner in [vec2(high.x, low.y), vec2(low.x, high.y)] {
            pen.rule(low, corner, 1.0, page.faint(0.2).into());
            pen.rule(corner, high, 1.0, page.faint(0.2).into());
        }
        pane.marks.append(&mut pen.finish());
    }
}
