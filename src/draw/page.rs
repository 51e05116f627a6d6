//! Lays a scene's panels out, with their captions.

use super::caption;
use super::cells::{self, Cell, CellSize};
use super::pen::Pen;
use super::theme::Theme;
use crate::colour::Rgba;
use crate::diagnostic::Result;
use crate::picture::{Area, Pane, Picture};
use crate::scene::{Background, Model, Scene};
use crate::sim::State;

const DARK_PAPER: Rgba = Rgba::opaque(12, 13, 16);

/// Where each model of a scene goes in its picture.
pub struct Page {
    pub size: [u32; 2],
    /// The colour of the first pane.
    pub paper: Rgba,
    pub scale: f64,
    /// One for each model.
    pub cells: Vec<Cell>,
    /// One for each caption, if the scene has panels.
    pens: Option<Vec<Pen>>,
}

/// White, or nearly black beside dark canvases, or clear beside clear ones.
fn paper_for(scene: &Scene) -> Rgba {
    let all = |test: fn(Background) -> bool| scene.models.iter().all(|model| test(model.background));
    match scene.panels.as_ref().and_then(|panels| panels.paper) {
        Some(paper) => paper,
        None if all(|background| background == Background::Clear) => Rgba::CLEAR,
        None if all(|background| Theme::on(background.colour()).is_dark()) => DARK_PAPER,
        None => Rgba::WHITE,
    }
}

impl Page {
    pub fn new(scene: &Scene, scale: f64) -> Result<Self> {
        let mut measure = Pen::new([1, 1], scale);
        let size_of = |model: &Model| {
            let under =
                model.caption.as_ref().map_or(0.0, |caption| caption::room_for(caption, model.size.x, &mut measure));
            let [width, height] = [model.size.x, model.size.y].map(|side| (side * scale).round().max(1.0));
            CellSize { width, height, caption_height: (under * scale).ceil() }
        };
        let sizes: Vec<_> = scene.models.iter().map(size_of).collect();
        let columns = scene.panels.as_ref().map_or(1, |panels| panels.columns);
        let (size, cells) = cells::arrange(scene, &sizes, columns, scale)?;
        let pen_for = |cell: &Cell| Pen::new([cell.caption.width, cell.caption.height], scale);
        let pens = scene.panels.is_some().then(|| cells.iter().map(pen_for).collect());
        let paper = if pens.is_some() { paper_for(scene) } else { scene.models[0].background.colour() };
        Ok(Self { size, paper, scale, cells, pens })
    }

    /// The picture of these canvases, each with the state that its caption reads.
    pub fn compose<'a, 's: 'a>(
        &mut self,
        canvases: impl Iterator<Item = (Pane, &'a mut State<'s>)>,
    ) -> Result<Picture> {
        let Some(pens) = &mut self.pens else {
            return Ok(Picture { size: self.size, panes: canvases.map(|(canvas, _)| canvas).collect() });
        };
        let mut panes = vec![Pane::plain(Area::of_size(self.size), self.paper, Vec::new())];
        for (((mut canvas, state), pen), cell) in canvases.zip(pens).zip(&self.cells) {
            cells::outline(&mut canvas, self.paper, self.scale);
            panes.push(canvas);
            if let Some(caption) = &state.model.caption {
                caption::write(pen, caption, cell.caption, self.paper, state)?;
                panes.push(Pane::plain(cell.caption, self.paper, pen.finish()));
            }
        }
        Ok(Picture { size: self.size, panes })
    }
}
