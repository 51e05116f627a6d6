//! Cuts a font down to the glyphs that a PDF uses, and writes it with the characters that they stand for.

use std::panic::{AssertUnwindSafe, catch_unwind};

use indexmap::{IndexMap, IndexSet};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::writers::CidFont;
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};
use subsetter::GlyphRemapper;

use super::deflate::deflate;
use crate::fingerprint::mix;
use crate::picture::FontFile;

/// Says that codes follow no standard list of characters.
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A PDF gives a font's lengths in thousandths of an em.
const EM: f32 = 1000.0;
/// The width of stems must be given, but serves only to choose a substitute for a font that is missing.
const USUAL_STEM: f32 = 80.0;
/// PostScript's limit on a font's name.
const LONGEST_NAME: usize = 63;

/// Some glyphs of a font.
pub struct FontSubset<'a> {
    pub file: &'a FontFile,
    /// The characters of each, by its number in the file.
    glyphs: IndexMap<u16, &'a str>,
    codes: GlyphRemapper,
    /// A TrueType file, or a bare CFF table.
    program: Vec<u8>,
    is_cff: bool,
}

/// A glyph's advance. Some readers drop the fractions of one, so it has none.
pub fn thousandths(file: &FontFile, id: u16) -> f32 {
    let metrics = file.tables().glyph_metrics(Size::new(EM), LocationRef::default());
    metrics.advance_width(id.into()).unwrap_or(0.0).round()
}

impl<'a> FontSubset<'a> {
    /// There is none of a font that is damaged, or of a kind that a PDF cannot hold.
    pub fn new(file: &'a FontFile, glyphs: IndexMap<u16, &'a str>) -> Option<Self> {
        let codes = GlyphRemapper::new_from_glyphs(&glyphs.keys().copied().collect::<Vec<_>>());
        // The subsetter may panic at a damaged table that drawing never reads.
        let font = catch_unwind(AssertUnwindSafe(|| subsetter::subset(&file.bytes, file.index, &codes))).ok()?.ok()?;
        let cff = FontRef::new(&font).ok()?.table_data(Tag::new(b"CFF ")).map(|table| table.as_bytes().to_vec());
        Some(Self { file, glyphs, codes, is_cff: cff.is_some(), program: cff.unwrap_or(font) })
    }

    /// The code and the characters of one of the file's glyphs.
    pub fn get(&self, id: u16) -> Option<(u16, &str)> {
        self.codes.get(id).zip(self.glyphs.get(&id).copied())
    }

    pub fn write(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let mut meanings = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        for (code, characters) in self.glyphs.keys().filter_map(|id| self.get(*id)) {
            meanings.pair_with_multiple(code, characters.chars());
        }
        self.write_font(pdf, next, meanings, |font| {
            font.widths().consecutive(0, self.codes.remapped_gids().map(|id| thousandths(self.file, id)));
            if !self.is_cff {
                font.cid_to_gid_map_predefined(Name(b"Identity"));
            }
        })
    }

    /// Writes a font that shows its one TrueType glyph for each of these characters, whose codes count from 1.
    pub fn write_as_blank(&self, pdf: &mut Pdf, next: &mut Ref, characters: &IndexSet<char>) -> Ref {
        let mut meanings = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        (1..=u16::MAX).zip(characters).for_each(|(code, letter)| meanings.pair(code, *letter));
        let glyph_of_each = next.bump();
        pdf.stream(glyph_of_each, &deflate(&1_u16.to_be_bytes().repeat(1 + characters.len())))
            .filter(Filter::FlateDecode);
        let width = self.glyphs.first().map_or(0.0, |(id, _)| thousandths(self.file, *id));
        self.write_font(pdf, next, meanings, |font| _ = font.default_width(width).cid_to_gid_map_stream(glyph_of_each))
    }

    fn write_font(
        &self,
        pdf: &mut Pdf,
        next: &mut Ref,
        meanings: UnicodeCmap,
        add_glyphs: impl FnOnce(&mut CidFont),
    ) -> Ref {
        let [font, glyphs, characters] = [next.bump(), next.bump(), next.bump()];
        let meanings = meanings.finish();
        let name = self.name(&meanings);
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(characters);
        pdf.stream(characters, &deflate(&meanings)).filter(Filter::FlateDecode);
        let descriptor = self.write_descriptor(pdf, next, name);
        let kind = if self.is_cff { CidFontType::Type0 } else { CidFontType::Type2 };
        add_glyphs(
            pdf.cid_font(glyphs).subtype(kind).base_font(name).system_info(IDENTITY).font_descriptor(descriptor),
        );
        font
    }

    fn write_descriptor(&self, pdf: &mut Pdf, next: &mut Ref, name: Name) -> Ref {
        let [id, program] = [next.bump(), next.bump()];
        let metrics = self.file.tables().metrics(Size::new(EM), LocationRef::default());
        let bounds = metrics.bounds.unwrap_or_default();
        let [left, bottom, right, top] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(f32::round);
        let mut flags = FontFlags::SYMBOLIC;
        flags.set(FontFlags::ITALIC, metrics.italic_angle != 0.0);
        flags.set(FontFlags::FIXED_PITCH, metrics.is_monospace);
        let mut descriptor = pdf.font_descriptor(id);
        descriptor
            .name(name)
            .flags(flags)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(metrics.italic_angle)
            .ascent(metrics.ascent.round())
            .descent(metrics.descent.round())
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent).round())
            .stem_v(USUAL_STEM);
        if self.is_cff {
            descriptor.font_file3(program);
        } else {
            descriptor.font_file2(program);
        }
        descriptor.finish();

        let packed = deflate(&self.program);
        let mut stream = pdf.stream(program, &packed);
        stream.filter(Filter::FlateDecode);
        if self.is_cff {
            stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        } else {
            stream.pair(Name(b"Length1"), self.program.len() as i32);
        }
        id
    }

    /// Six capitals, which tell it from other subsets in a book, and then the font's own name.
    fn name(&self, meanings: &[u8]) -> String {
        let content = self.program.iter().chain(meanings).map(|byte| u64::from(*byte)).fold(0, mix);
        let tag = content.to_le_bytes().into_iter().take(6).map(|byte| char::from(b'A' + byte % 26));
        let own = self.file.tables().localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
        let own = own.map_or_else(|| "Unnamed".into(), |name| name.to_string());
        let own = own.chars().filter(|letter| letter.is_ascii_alphanumeric() || "-_".contains(*letter));
        tag.chain(['+']).chain(own.take(LONGEST_NAME)).collect()
    }
}
