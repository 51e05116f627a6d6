//! What a glyph looks like: one outline, or several in colours of their own.

use std::sync::Arc;

use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

use super::colour_glyph::{Tint, colour_layers};
use super::cut::Cut;
use super::embolden::{area, embolden};
use crate::picture::{Glyph, Outline};

/// One outline of a glyph, one unit to the em and with y down.
#[derive(Clone)]
pub struct GlyphLayer {
    pub outline: Arc<Outline>,
    /// Without one, it has the text's colour.
    pub tint: Option<Tint>,
}

/// A glyph as we draw it.
pub struct GlyphArt {
    /// From back to front. A space has none.
    pub layers: Vec<GlyphLayer>,
    /// Whether the font has colours for it that we cannot draw.
    pub is_too_rich: bool,
}

impl GlyphArt {
    /// Its first outline is told what it stands for, if anything.
    pub fn new(cut: &Cut, id: GlyphId, mut meaning: Option<Glyph>) -> Self {
        let per_unit = 1.0 / f32::from(cut.units_per_em());
        let to_ems = Transform::from_scale(per_unit, -per_unit);
        let coloured = cut.has_pictures.then(|| colour_layers(cut, id)).flatten();
        if let Some(Ok(layers)) = coloured {
            let layers = layers.into_iter().filter_map(|layer| {
                let path = path_of(cut, layer.glyph)?.transform(to_ems.pre_concat(layer.transform))?;
                let meaning = meaning.take().map(|glyph| Glyph { in_font: None, ..glyph });
                Some(GlyphLayer { outline: Outline::of_glyph(path, meaning), tint: Some(layer.tint) })
            });
            return Self { layers: layers.collect(), is_too_rich: false };
        }
        // A bitmap font may mark a glyph's corners with an outline that has no inside.
        let path = path_of(cut, id).filter(|path| !cut.has_pictures || area(path) != 0.0);
        let path = path.and_then(|path| path.transform(to_ems));
        let path = if cut.needs_emboldening() { path.as_ref().and_then(embolden) } else { path };
        let layer = path.map(|path| GlyphLayer { outline: Outline::of_glyph(path, meaning), tint: None });
        Self { layers: layer.into_iter().collect(), is_too_rich: coloured.is_some() }
    }
}

/// A glyph's own outline, in the font's units.
fn path_of(cut: &Cut, id: GlyphId) -> Option<Path> {
    let mut pen = PathPen(PathBuilder::new());
    let settings = DrawSettings::unhinted(Size::unscaled(), cut.location());
    cut.tables().outline_glyphs().get(id)?.draw(settings, &mut pen).ok()?;
    pen.0.finish()
}

/// Collects a glyph's outline as a path.
struct PathPen(PathBuilder);

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
