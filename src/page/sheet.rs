//! Lays several frames out on one sheet.

use super::caption;
use super::cells::{self, Cell, CellSize};
use super::panels::Page;
use crate::colour::Rgba;
use crate::diagnostic::Result;
use crate::pen::{Pen, Style};
use crate::picture::{Area, Pane, Picture};
use crate::scene::{Scene, frame_word};
use crate::text::{Align, Fonts, Lettering, Typesetter};
use crate::theme::Theme;
use crate::vector::vec2;

/// Several frames of a scene in a grid, each with its number under it.
pub struct Sheet {
    pub picture: Picture,
    /// For each panel, the part of each cell that only it draws on.
    pub canvases: Vec<Vec<Area>>,
    cells: std::vec::IntoIter<Cell>,
    scale: f64,
    label_size: f64,
    /// What the scene's language calls a frame.
    word: &'static str,
    typesetter: Typesetter,
}

impl Sheet {
    pub fn new(scene: &Scene, page: &Page, count: usize) -> Result<Self> {
        let [width, height] = page.size.map(f64::from);
        // As near to a landscape page as whole rows allow, with a preference for leaving no gaps.
        let misfit = |columns: &usize| {
            let rows = count.div_ceil(*columns);
            libm::log(*columns as f64 * width / (rows as f64 * height) / 1.5).abs()
                + 4.5 * (columns * rows - count) as f64 / count as f64
        };
        let columns = (1..=count).min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(1);
        // The whole sheet is printed at the width of one figure, so its labels grow with it.
        let label_size = (width / page.scale * columns as f64 / 50.0).clamp(12.0, 60.0).min(width / page.scale / 7.0);
        let cell = CellSize { width, height, caption_height: (caption::ONE_LINE * label_size * page.scale).ceil() };
        let (size, cells) = cells::arrange(scene, &vec![cell; count], columns, page.scale)?;
        let word = frame_word(scene.lang.as_deref());
        let paper = if page.paper.alpha() == 0 { page.paper } else { Rgba::WHITE };
        let picture = Picture { size, panes: vec![Pane::wiped(Area::of_size(size), paper, Vec::new())] };
        let in_each_cell = |canvas: Area| {
            let canvas = canvas.inset(cells::outline_width(page.scale));
            cells.iter().map(|cell| canvas.within(cell.canvas)).collect()
        };
        Ok(Self {
            picture,
            canvases: page.cells.iter().map(|cell| cell.canvas).map(in_each_cell).collect(),
            cells: cells.into_iter(),
            scale: page.scale,
            label_size,
            word,
            typesetter: Typesetter::default(),
        })
    }

    /// Fills the next cell with a picture that keeps no trails.
    pub fn add(&mut self, frame_number: u32, mut picture: Picture) {
        let Some(Cell { canvas: cell, caption: under }) = self.cells.next() else { return };
        let paper = self.picture.panes[0].background;
        if let [only] = &mut picture.panes[..] {
            cells::outline(only, paper, self.scale);
        }
        let moved = |pane: Pane| Pane { area: pane.area.within(cell), ..pane };
        self.picture.panes.extend(picture.panes.into_iter().map(moved));
        let mut pen = Pen::new(under.size(), self.scale);
        pen.keeps_words = true;
        let pos = vec2(f64::from(under.width) / self.scale / 2.0, caption::BASELINE * self.label_size);
        let text = format!("{} {frame_number}", self.word);
        let fonts = Fonts::default();
        let lettering = Lettering::new(&fonts, self.label_size, Align::Center);
        self.typesetter.write(&mut pen, text, pos, &lettering, &Style::filled(Theme::on(paper).ink));
        self.picture.panes.push(Pane::wiped(under, paper, pen.finish()));
    }
}
