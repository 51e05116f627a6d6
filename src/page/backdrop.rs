//! A gradient on the page around the panels, which runs on under their captions.

use std::sync::Arc;

use super::cells::Cell;
use crate::colour::Rgba;
use crate::pen::{Bounds, GradientFill};
use crate::picture::{Area, Gradient};
use crate::vector::{Vec2, vec2};

/// One gradient, as each pane of the page sees it.
pub struct PageBackdrop {
    pub whole: Arc<Gradient>,
    /// For each cell, with the colour in the middle of its caption, which the words must stand out against.
    pub under_captions: Vec<(Arc<Gradient>, Rgba)>,
}

impl PageBackdrop {
    pub fn new(fill: &GradientFill, [width, height]: [u32; 2], cells: &[Cell], scale: f64) -> Self {
        let size = vec2(width.into(), height.into()) / scale;
        let whole = fill.over_canvas(size, scale);
        let under_caption = |cell: &Cell| {
            let Area { left, top, width, height } = cell.caption;
            let at = whole.at.post_translate(-(left as f32), -(top as f32));
            let middle = vec2(left.into(), top.into()) + vec2(width.into(), height.into()) / 2.0;
            let colour = fill.colour_at(middle / scale, Bounds::at(Vec2::ZERO, size));
            (Arc::new(Gradient { at, ..Gradient::clone(&whole) }), colour)
        };
        Self { under_captions: cells.iter().map(under_caption).collect(), whole }
    }
}
