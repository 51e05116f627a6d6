//! Reads a glyph of a COLR font as layers of flat colour.

use skrifa::color::{Brush, Color, ColorGlyphFormat, ColorPainter, CompositeMode};
use skrifa::raw::types::BoundingBox;
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::Transform;

use super::cut::Cut;
use crate::colour::Rgba;
use crate::pen::Ink;

/// The palette index that stands for the text's colour.
const TEXT_COLOUR: u16 = 0xffff;
const MOST_LAYERS: usize = 4096;

/// The colour of one layer.
#[derive(Clone, Copy)]
pub struct Tint {
    /// Without one, the text's.
    rgb: Option<[u8; 3]>,
    /// From 0 to 1.
    opacity: f32,
}

impl From<Rgba> for Tint {
    fn from(Rgba([r, g, b, alpha]): Rgba) -> Self {
        Self { rgb: Some([r, g, b]), opacity: f32::from(alpha) / 255.0 }
    }
}

impl Tint {
    /// The text's ink in this colour. The text's alpha still counts.
    pub fn apply(self, ink: Ink) -> Ink {
        let tinted = |Rgba([r, g, b, alpha])| {
            let [r, g, b] = self.rgb.unwrap_or([r, g, b]);
            Rgba([r, g, b, (f32::from(alpha) * self.opacity + 0.5) as u8])
        };
        Ink { paint: ink.paint.map_colours(tinted), ..ink }
    }
}

/// Another glyph's outline, as a part of a colour glyph.
pub struct ColourLayer {
    pub glyph: GlyphId,
    pub transform: Transform,
    pub tint: Tint,
}

/// A glyph needs more than flat layers, such as a gradient or a mask.
pub struct TooRich;

/// From back to front, if the glyph has colours at all.
pub fn colour_layers(cut: &Cut, id: GlyphId) -> Option<Result<Vec<ColourLayer>, TooRich>> {
    let tables = cut.tables();
    let palettes = tables.color_palettes();
    let palette = palettes.get(0);
    let palette = palette.as_ref().map_or(&[][..], |palette| palette.colors());
    // A font may have a flat version of a rich glyph, for programs like this one.
    let formats = [ColorGlyphFormat::ColrV1, ColorGlyphFormat::ColrV0];
    let versions = formats.into_iter().filter_map(|format| tables.color_glyphs().get_with_format(id, format));
    let layers = versions.map(|glyph| {
        let mut list = LayerList { palette, transforms: Vec::new(), layers: Vec::new(), is_flat: true };
        let is_sound = glyph.paint(cut.location(), &mut list).is_ok();
        if is_sound && list.is_flat { Ok(list.layers) } else { Err(TooRich) }
    });
    layers.reduce(Result::or)
}

/// Collects the layers of a glyph as the font paints them.
struct LayerList<'a> {
    palette: &'a [Color],
    transforms: Vec<Transform>,
    layers: Vec<ColourLayer>,
    is_flat: bool,
}

impl LayerList<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn tint(&self, brush: &Brush) -> Option<Tint> {
        let Brush::Solid { palette_index, alpha } = *brush else { return None };
        let opacity = alpha.clamp(0.0, 1.0);
        if palette_index == TEXT_COLOUR {
            return Some(Tint { rgb: None, opacity });
        }
        let colour = self.palette.get(usize::from(palette_index))?;
        let opacity = opacity * f32::from(colour.alpha) / 255.0;
        Some(Tint { rgb: Some([colour.red, colour.green, colour.blue]), opacity })
    }
}

impl ColorPainter for LayerList<'_> {
    fn fill_glyph(&mut self, glyph: GlyphId, _: Option<skrifa::color::Transform>, brush: Brush) {
        match self.tint(&brush).filter(|_| self.layers.len() < MOST_LAYERS) {
            Some(tint) => self.layers.push(ColourLayer { glyph, transform: self.transform(), tint }),
            None => self.is_flat = false,
        }
    }

    fn push_transform(&mut self, by: skrifa::color::Transform) {
        // A matrix in the file is in 65,536ths. Any other came from an angle, by the platform's maths.
        self.is_flat &= [by.xy, by.yx].iter().all(|entry| (entry * 65536.0).fract() == 0.0);
        let by = Transform::from_row(by.xx, by.yx, by.xy, by.yy, by.dx, by.dy);
        self.transforms.push(self.transform().pre_concat(by));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.is_flat &= mode == CompositeMode::SrcOver;
    }

    fn push_clip_glyph(&mut self, _: GlyphId) {
        self.is_flat = false;
    }

    fn fill(&mut self, _: Brush) {
        self.is_flat = false;
    }

    // The box only bounds the layers.
    fn push_clip_box(&mut self, _: BoundingBox<f32>) {}

    fn pop_clip(&mut self) {}
}
