//! Writes one text into a PDF's drawing commands, so that it can be searched and copied.
//!
//! A glyph is typed in its own font where that can be done. Any other is drawn as an outline, under blank characters.

use std::collections::{BTreeMap, HashSet};

use pdf_writer::types::TextRenderingMode;
use pdf_writer::{Name, Str, TextStr};
use tiny_skia::Transform;

use super::fonts::{GlyphCode, PageFonts};
use super::page::PageContent;
use super::reading::{Passage, TextGlyph, offset, passages};
use crate::colour::Rgba;
use crate::encode::vector_still::share_a_group;
use crate::fingerprint::placed;
use crate::pen::Bounds;
use crate::picture::Mark;

/// Baselines that differ by fewer ems than this are one.
const SAME_BASELINE: f64 = 1e-3;
/// In ems.
const NARROWEST_BLANK: f32 = 0.01;
const BLANK_SPACE: f32 = 0.25;

/// One code in its place.
#[derive(Clone, Copy)]
struct TypedGlyph {
    code: GlyphCode,
    at: Transform,
    /// Without one, it is blank.
    colour: Option<Rgba>,
}

impl<'a> PageContent<'a> {
    /// The marks of one text.
    pub(super) fn text(&mut self, marks: &'a [Mark], words: &str, size: [u32; 2]) {
        let mut glyphs = glyphs_of(marks);
        let codes = codes_of(marks, &glyphs, &self.fonts);
        let untyped = marks.iter().zip(&codes).filter(|(mark, code)| code.is_none() && !mark.paint.is_invisible());
        let untyped: Vec<_> = untyped.map(|(mark, _)| mark).collect();
        for group in untyped.chunk_by(|a, b| share_a_group(a, b)) {
            self.in_group_of(group[0], size, |page| group.iter().for_each(|mark| page.mark(mark, size)));
        }

        let passages = passages(&mut glyphs, words);
        self.in_group_of(&marks[marks.len() - 1], size, |page| {
            let typed = |glyph: &TextGlyph| {
                Some(TypedGlyph {
                    code: codes[glyph.mark]?,
                    at: glyph.at,
                    colour: Some(marks[glyph.mark].paint.colour()),
                })
            };
            page.content.begin_text();
            page.passages(&passages, &glyphs, typed);
            page.content.end_text();
        });
    }

    fn passages(
        &mut self,
        passages: &[Passage],
        glyphs: &[TextGlyph],
        typed: impl Fn(&TextGlyph) -> Option<TypedGlyph>,
    ) {
        let mut waiting = Vec::new();
        for passage in passages {
            let own = &glyphs[passage.glyphs.clone()];
            if let Some(reading) = &passage.reading {
                self.type_out(&mut waiting);
                let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
                span.properties().actual_text(TextStr(reading));
            }
            for glyph in own {
                match typed(glyph) {
                    Some(typed) => waiting.push(typed),
                    None => waiting.extend(blanks_for(glyph, &mut self.fonts)),
                }
            }
            if passage.reading.is_some() {
                self.type_out(&mut waiting);
                self.content.end_marked_content();
            }
            let last = &own[own.len() - 1];
            if glyphs.get(passage.glyphs.end).is_some_and(|next| last.gap_to(next).is_some()) {
                waiting.push(space_after(last, typed(last), &mut self.fonts));
            }
        }
        self.type_out(&mut waiting);
    }

    /// Writes the glyphs that are waiting, with one command for each stretch of a line.
    fn type_out(&mut self, waiting: &mut Vec<TypedGlyph>) {
        for alike in std::mem::take(waiting).chunk_by(|a, b| (a.code.font, a.colour) == (b.code.font, b.colour)) {
            self.content.set_font(Name(format!("F{}", alike[0].code.font).as_bytes()), 1.0);
            match alike[0].colour {
                Some(colour) => self.use_colour(colour),
                None => _ = self.content.set_text_rendering_mode(TextRenderingMode::Invisible),
            }
            alike.chunk_by(share_a_baseline).for_each(|stretch| self.type_stretch(stretch));
            if alike[0].colour.is_none() {
                self.content.set_text_rendering_mode(TextRenderingMode::Fill);
            }
        }
    }

    fn type_stretch(&mut self, glyphs: &[TypedGlyph]) {
        let at = glyphs[0].at;
        // A font's y is up.
        self.content.set_text_matrix([at.sx, at.ky, -at.kx, -at.sy, at.tx, at.ty]);
        let mut command = self.content.show_positioned();
        let mut items = command.items();
        let mut codes = Vec::new();
        let mut cursor = 0.0;
        for glyph in glyphs {
            let shift = (1000.0 * offset(&at, &glyph.at).x).round() as f32 - cursor;
            if shift != 0.0 {
                items.show(Str(&std::mem::take(&mut codes))).adjust(-shift);
            }
            codes.extend(glyph.code.code.to_be_bytes());
            cursor += shift + glyph.code.width;
        }
        items.show(Str(&codes));
    }
}

/// The marks that say characters, in order. A letter's edge says them only if the letter is not filled.
fn glyphs_of(marks: &[Mark]) -> Vec<TextGlyph<'_>> {
    let mut said = HashSet::new();
    let from_the_top = marks.iter().enumerate().rev().filter_map(|(number, mark)| {
        let (glyph, at) = mark.glyph()?;
        let is_new = said.insert((&glyph.characters, placed(0, &at)));
        is_new.then(|| TextGlyph { glyph, at: at.pre_translate(glyph.start[0], glyph.start[1]), mark: number })
    });
    let mut glyphs: Vec<_> = from_the_top.collect();
    glyphs.reverse();
    glyphs
}

/// For each mark, its code if it is to be typed. That is done last, so not to one that another colour lies over.
fn codes_of(marks: &[Mark], glyphs: &[TextGlyph], fonts: &PageFonts) -> Vec<Option<GlyphCode>> {
    let mut codes = vec![None; marks.len()];
    for glyph in glyphs.iter().filter(|glyph| share_a_group(&marks[glyph.mark], &marks[marks.len() - 1])) {
        codes[glyph.mark] = fonts.code_of(&marks[glyph.mark]);
    }
    let mut drawn_later = BTreeMap::<_, Bounds>::new();
    for (mark, code) in marks.iter().zip(&mut codes).rev() {
        let (bounds, colour) = (Bounds::of_mark(mark), mark.paint.colour().0);
        *code = code.filter(|_| drawn_later.iter().all(|(other, area)| *other == colour || !area.overlaps(bounds)));
        if code.is_none() {
            let area = drawn_later.entry(colour).or_insert(bounds);
            *area = Bounds::around([area.low, area.high, bounds.low, bounds.high]);
        }
    }
    codes
}

/// A blank for each of a glyph's characters, which share its width from left to right.
fn blanks_for(placed: &TextGlyph, fonts: &mut PageFonts) -> Vec<TypedGlyph> {
    let mut letters: Vec<_> = placed.glyph.characters.chars().collect();
    if placed.glyph.is_right_to_left {
        letters.reverse();
    }
    let width = (placed.glyph.advance / letters.len() as f32).max(NARROWEST_BLANK);
    let at = |place: usize| placed.at.pre_translate(place as f32 * width, 0.0);
    letters.into_iter().enumerate().map(|(place, letter)| blank(letter, at(place), width, fonts)).collect()
}

/// In the glyph's own font, if it is typed.
fn space_after(placed: &TextGlyph, typed: Option<TypedGlyph>, fonts: &mut PageFonts) -> TypedGlyph {
    let at = placed.at.pre_translate(placed.glyph.advance, 0.0);
    let own = typed.and_then(|typed| Some(TypedGlyph { code: fonts.space_in(typed.code.font)?, at, ..typed }));
    own.unwrap_or_else(|| blank(' ', at, BLANK_SPACE, fonts))
}

/// It is stretched to `width` ems, so that selecting it lights up the outline that it stands for.
fn blank(letter: char, at: Transform, width: f32, fonts: &mut PageFonts) -> TypedGlyph {
    let code = fonts.blank(letter);
    TypedGlyph { code, at: at.pre_scale(1000.0 * width / code.width, 1.0), colour: None }
}

/// Whether they have the same size and slope too.
fn share_a_baseline(a: &TypedGlyph, b: &TypedGlyph) -> bool {
    let axes = |at: &Transform| [at.sx, at.ky, at.kx, at.sy];
    axes(&a.at) == axes(&b.at) && offset(&a.at, &b.at).y.abs() < SAME_BASELINE
}
