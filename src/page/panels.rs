//! Lays a scene's panels out on a page, with their captions.

use super::backdrop::PageBackdrop;
use super::caption;
use super::cells::{self, Cell, CellSize};
use crate::colour::Rgba;
use crate::diagnostic::Result;
use crate::pen::Pen;
use crate::picture::{Area, Pane, Picture};
use crate::scene::Scene;
use crate::source::{PanelDrawing, PanelInfo};
use crate::text::Typesetter;
use crate::theme::Theme;

const DARK_PAPER: Rgba = Rgba::opaque(12, 13, 16);

/// Where each panel of a scene goes in its picture.
pub struct Page {
    pub size: [u32; 2],
    /// The colour that the first pane starts as.
    pub paper: Rgba,
    /// The page's gradient, if it has one.
    backdrop: Option<PageBackdrop>,
    /// Whether any pixel may be less than opaque.
    pub is_clear: bool,
    pub scale: f64,
    /// Whether marks must say which text they are part of, as those of a still do.
    pub keeps_words: bool,
    /// One for each panel.
    pub cells: Vec<Cell>,
    /// Without `[[panels]]`, the one canvas is the whole picture.
    has_panels: bool,
    /// For each panel, the pen for its caption, if it has one.
    pens: Vec<Option<Pen>>,
    typesetter: Typesetter,
}

/// White, or nearly black beside dark canvases, or clear beside clear ones.
fn default_paper(panels: &[PanelInfo]) -> Rgba {
    if panels.iter().all(|panel| panel.background.alpha() == 0) {
        Rgba::CLEAR
    } else if panels.iter().all(|panel| Theme::on(panel.background).is_dark()) {
        DARK_PAPER
    } else {
        Rgba::WHITE
    }
}

impl Page {
    pub fn new(scene: &Scene, panels: &[PanelInfo], scale: f64) -> Result<Self> {
        let mut typesetter = Typesetter::default();
        let size_of = |panel: &PanelInfo| {
            let [width, height] = [panel.size.x, panel.size.y].map(|side| (side * scale).round().max(1.0));
            let sample = panel.sample_caption.as_ref();
            let under = sample.map_or(0.0, |sample| caption::height_under(sample, panel.size.x, &mut typesetter));
            CellSize { width, height, caption_height: (under * scale).ceil() }
        };
        let sizes: Vec<_> = panels.iter().map(size_of).collect();
        let columns = scene.panels.as_ref().map_or(1, |layout| layout.columns);
        let (size, cells) = cells::arrange(scene, &sizes, columns, scale)?;
        let paper = match &scene.panels {
            Some(layout) => layout.paper.unwrap_or_else(|| default_paper(panels)),
            None => panels[0].background,
        };
        let pen_for = |(panel, cell): (&PanelInfo, &Cell)| {
            panel.sample_caption.is_some().then(|| Pen::new(cell.caption.size(), scale))
        };
        let gradient = scene.panels.as_ref().and_then(|layout| layout.backdrop.as_ref());
        Ok(Self {
            backdrop: gradient.map(|gradient| PageBackdrop::new(gradient, size, &cells, scale)),
            size,
            paper,
            is_clear: paper.alpha() == 0 || panels.iter().any(|panel| panel.background.alpha() == 0),
            scale,
            keeps_words: false,
            pens: panels.iter().zip(&cells).map(pen_for).collect(),
            cells,
            has_panels: scene.panels.is_some(),
            typesetter,
        })
    }

    /// For each panel, the part of its canvas that only it draws on.
    pub fn canvases(&self) -> impl Iterator<Item = Area> {
        let margin = if self.has_panels { cells::outline_width(self.scale) } else { 0 };
        self.cells.iter().map(move |cell| cell.canvas.inset(margin))
    }

    /// The picture of one frame, from a drawing of each panel. Its panes lie in the same places at every frame.
    pub fn compose(&mut self, drawings: Vec<PanelDrawing>) -> Picture {
        if !self.has_panels {
            return Picture { size: self.size, panes: drawings.into_iter().map(|drawing| drawing.canvas).collect() };
        }
        let mut page = Pane::wiped(Area::of_size(self.size), self.paper, Vec::new());
        page.backdrop = self.backdrop.as_ref().map(|backdrop| backdrop.whole.clone());
        let mut panes = vec![page];
        for (number, ((mut drawing, pen), cell)) in
            drawings.into_iter().zip(&mut self.pens).zip(&self.cells).enumerate()
        {
            cells::outline(&mut drawing.canvas, self.paper, self.scale);
            panes.push(drawing.canvas);
            let Some(pen) = pen else { continue };
            let (backdrop, paper) =
                self.backdrop.as_ref().map(|backdrop| backdrop.under_captions[number].clone()).unzip();
            let paper = paper.unwrap_or(self.paper);
            if let Some(caption) = &drawing.caption {
                pen.keeps_words = self.keeps_words;
                caption::write(pen, &mut self.typesetter, caption, cell.caption, paper);
            }
            panes.push(Pane { backdrop, ..Pane::wiped(cell.caption, paper, pen.finish()) });
        }
        Picture { size: self.size, panes }
    }
}
