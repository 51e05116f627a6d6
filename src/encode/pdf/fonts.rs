//! Gives a PDF its fonts: a subset of each that it may hold, and a blank one for text that is drawn as outlines.

use indexmap::{IndexMap, IndexSet};
use pdf_writer::{Pdf, Ref};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};

use super::subset::{FontSubset, thousandths};
use crate::fingerprint::mix;
use crate::picture::{FontFile, Glyph, Mark, Picture};
use crate::text::Fonts;

/// The glyph that stands, unpainted, for every character of the blank font. Chromium passes over one with no outline.
const FULL_BLOCK: char = '\u{2588}';
/// A font starts with the checksums of its tables, which are within so many bytes.
const HEADER_BYTES: usize = 512;

/// The fonts of a page. Each is named `F`, and then its number.
pub struct PageFonts<'a> {
    /// By their files' fingerprints.
    subsets: IndexMap<u64, FontSubset<'a>>,
    /// The characters of the blank font, which comes after the others.
    blanks: IndexSet<char>,
}

/// How a page asks for one glyph.
#[derive(Clone, Copy)]
pub struct GlyphCode {
    pub font: usize,
    pub code: u16,
    /// In thousandths of an em, as the font's dictionary has it.
    pub width: f32,
}

impl<'a> PageFonts<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let marks = picture.panes.iter().flat_map(|pane| &pane.marks);
        let glyphs = marks.filter(|mark| mark.text().is_some() && can_be_typed(mark)).filter_map(Mark::glyph);
        let mut used = IndexMap::new();
        for (glyph, _) in glyphs {
            let Some((file, id)) = &glyph.in_font else { continue };
            let (_, characters) = used.entry(fingerprint(file)).or_insert_with(|| (&**file, with_space(file)));
            characters.entry(*id).or_insert(&*glyph.characters);
        }
        // The letters of a font that cannot be subset stay outlines.
        let subsets = used.into_iter().filter_map(|(key, (file, glyphs))| Some((key, FontSubset::new(file, glyphs)?)));
        Self { subsets: subsets.collect(), blanks: IndexSet::new() }
    }

    /// The code that both draws a mark and says its characters, if there is one.
    pub fn code_of(&self, mark: &Mark) -> Option<GlyphCode> {
        let (Glyph { in_font, characters, .. }, _) = mark.glyph().filter(|_| can_be_typed(mark))?;
        let (file, id) = in_font.as_ref()?;
        self.code_in(self.subsets.get_index_of(&fingerprint(file))?, *id, characters)
    }

    pub fn space_in(&self, font: usize) -> Option<GlyphCode> {
        self.code_in(font, glyph_for(self.subsets[font].file, ' ')?, " ")
    }

    /// A glyph can stand for only one thing, and is there for the first.
    fn code_in(&self, font: usize, id: u16, characters: &str) -> Option<GlyphCode> {
        let subset = &self.subsets[font];
        let (code, meaning) = subset.get(id)?;
        (meaning == characters).then(|| GlyphCode { font, code, width: thousandths(subset.file, id) })
    }

    /// A code that says a character, and must not be painted.
    pub fn blank(&mut self, letter: char) -> GlyphCode {
        let code = u16::try_from(1 + self.blanks.insert_full(letter).0).unwrap_or(0);
        let (file, id) = blank_glyph();
        GlyphCode { font: self.subsets.len(), code, width: thousandths(file, id) }
    }

    /// Gives each font's object, in the order of their numbers.
    pub fn write(&self, pdf: &mut Pdf, next: &mut Ref) -> Vec<Ref> {
        let mut fonts: Vec<_> = self.subsets.values().map(|subset| subset.write(pdf, next)).collect();
        if !self.blanks.is_empty() {
            let (file, id) = blank_glyph();
            let subset = FontSubset::new(file, [(id, " ")].into()).expect("a built-in font is sound");
            fonts.push(subset.write_as_blank(pdf, next, &self.blanks));
        }
        fonts
    }
}

/// Whether a font could show it. Readers disagree on the order within a right-to-left ligature, so that is spelt out.
fn can_be_typed(mark: &Mark) -> bool {
    let is_ambiguous = |glyph: &Glyph| glyph.is_right_to_left && glyph.characters.chars().count() > 1;
    !mark.paint.is_invisible()
        && mark.gradient().is_none()
        && mark.glyph().is_some_and(|(glyph, _)| !is_ambiguous(glyph))
}

/// The same for every copy of a font, however often it was loaded.
fn fingerprint(file: &FontFile) -> u64 {
    let header = file.bytes.iter().take(HEADER_BYTES).map(|byte| u64::from(*byte));
    header.fold(mix(file.bytes.len() as u64, file.index.into()), mix)
}

/// A list of glyphs that starts with the font's space, unless that leaves a mark.
fn with_space(file: &FontFile) -> IndexMap<u16, &'static str> {
    let metrics = file.tables().glyph_metrics(Size::unscaled(), LocationRef::default());
    let is_blank = |id: &u16| metrics.bounds((*id).into()).is_none_or(|bounds| bounds.x_min == bounds.x_max);
    glyph_for(file, ' ').filter(is_blank).map(|id| (id, " ")).into_iter().collect()
}

fn glyph_for(file: &FontFile, letter: char) -> Option<u16> {
    file.tables().charmap().map(letter)?.to_u32().try_into().ok()
}

fn blank_glyph() -> (&'static FontFile, u16) {
    let file = Fonts::first_built_in();
    (file, glyph_for(file, FULL_BLOCK).expect("the built-in font has a full block"))
}
