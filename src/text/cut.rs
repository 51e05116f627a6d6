//! One font at one weight: which characters it has, and which glyphs it gives for them.

use std::sync::Arc;

use harfrust::font::Blob;
use harfrust::{Buffer, Feature, Font, ShapeOptions, ShaperFont, Tag};
use skrifa::attribute::Style;
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::picture::FontFile;

const REGULAR: f32 = 400.0;
const BOLD: f32 = 700.0;
/// From this weight on, a font passes for bold, as in CSS.
const SEMIBOLD: f32 = 600.0;
const WEIGHT_AXIS: Tag = Tag::new(b"wght");
/// The tables that hold glyphs as something other than plain outlines.
const PICTURE_TABLES: [&[u8; 4]; 5] = [b"COLR", b"CBDT", b"EBDT", b"sbix", b"SVG "];

/// One font of a file, as it serves either regular or bold text.
pub struct Cut {
    file: Arc<FontFile>,
    font: Font,
    weight: f32,
    serves_bold: bool,
    pub family: Option<String>,
    pub has_pictures: bool,
    /// Such a font has digits and spaces only as parts of emoji.
    pub is_for_emoji: bool,
}

impl Cut {
    /// Opens a font that has outlines. A variable one is set to the weight that it serves.
    pub fn new(bytes: &Blob, index: u32, serves_bold: bool) -> Option<Self> {
        let tables = FontRef::from_index(bytes, index).ok()?;
        tables.outline_glyphs().format()?;
        let mut font = Font::new(bytes.clone(), index).filter(|font| font.units_per_em() > 0)?;
        let mut weight = tables.attributes().weight.value();
        if let Some(axis) = tables.axes().get_by_tag(WEIGHT_AXIS) {
            weight = wanted_weight(serves_bold).min(axis.max_value()).max(axis.min_value());
            font = font.instance_builder().variations([(WEIGHT_AXIS, weight)]).build();
        }
        let names = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME];
        let family = names.into_iter().find_map(|id| tables.localized_strings(id).english_or_first());
        let family = family.map(|name| name.to_string());
        let has_pictures = PICTURE_TABLES.iter().any(|tag| tables.table_data(Tag::new(tag)).is_some());
        let has = |letter| has_glyph(&font, letter);
        let is_for_emoji = !has('a') && !has('A') && (tables.table_data(Tag::new(b"COLR")).is_some() || has('😀'));
        let file = Arc::new(FontFile { bytes: bytes.clone(), index });
        Some(Self { file, font, weight, serves_bold, family, has_pictures, is_for_emoji })
    }

    pub fn tables(&self) -> FontRef<'_> {
        self.file.tables()
    }

    /// Its file, if that has just the outlines that we draw, and its licence lets a PDF hold some of them.
    pub fn embeddable_file(&self) -> Option<&Arc<FontFile>> {
        let tables = self.tables();
        let is_as_filed = tables.axes().is_empty() && !self.needs_emboldening();
        let is_allowed = tables.os2().map_or(true, |table| allows_subsets(table.fs_type()));
        (is_as_filed && is_allowed).then_some(&self.file)
    }

    /// A glyph's own, in ems.
    pub fn advance(&self, id: GlyphId) -> f32 {
        let units = self.tables().glyph_metrics(Size::unscaled(), self.location()).advance_width(id);
        units.unwrap_or(0.0) / f32::from(self.units_per_em())
    }

    /// Where a variable font's axes stand.
    pub fn location(&self) -> LocationRef<'_> {
        LocationRef::new(self.font.normalized_coords())
    }

    pub fn units_per_em(&self) -> u16 {
        self.font.units_per_em()
    }

    /// Tells it from other cuts, while the program runs.
    pub fn address(&self) -> u64 {
        std::ptr::from_ref(self).addr() as u64
    }

    pub fn is_bold(&self) -> bool {
        self.weight >= SEMIBOLD
    }

    pub fn is_italic(&self) -> bool {
        self.tables().attributes().style != Style::Normal
    }

    /// Whether it is bold even for regular text, as a variable font is not.
    pub fn is_always_bold(&self) -> bool {
        let axis = self.tables().axes().get_by_tag(WEIGHT_AXIS);
        axis.map_or(self.weight, |axis| axis.min_value()) >= SEMIBOLD
    }

    pub fn needs_emboldening(&self) -> bool {
        self.serves_bold && !self.is_bold()
    }

    /// How far it is from upright, of normal width and of the weight that it serves, in that order.
    pub fn oddness(&self) -> [u32; 3] {
        let attributes = self.tables().attributes();
        let width = (attributes.stretch.percentage() - 100.0).abs();
        let weight = (self.weight - wanted_weight(self.serves_bold)).abs();
        [self.is_italic().into(), width as u32, weight as u32]
    }

    pub fn has(&self, letter: char) -> bool {
        has_glyph(&self.font, letter)
    }

    /// Turns a buffer's characters into glyphs.
    pub fn shape(&self, buffer: &mut Buffer, features: &[Feature]) {
        harfrust::shape(&ShaperFont::new(&self.font), buffer, ShapeOptions::new().features(features))
            .expect("a fresh buffer with a direction can be shaped");
    }
}

const fn wanted_weight(is_bold: bool) -> f32 {
    if is_bold { BOLD } else { REGULAR }
}

/// Reads the licence bits of a font, its `fsType`. Of several rights, the widest holds.
const fn allows_subsets(bits: u16) -> bool {
    const RIGHTS: u16 = 0x000e;
    const RESTRICTED: u16 = 0x0002;
    const ONLY_WHOLE: u16 = 0x0100;
    const ONLY_BITMAPS: u16 = 0x0200;
    bits & RIGHTS != RESTRICTED && bits & (ONLY_WHOLE | ONLY_BITMAPS) == 0
}

fn has_glyph(font: &Font, letter: char) -> bool {
    ShaperFont::new(font).nominal_glyph(letter.into()).is_some_and(|glyph| glyph.to_u32() != 0)
}
