//! Turns a run of characters into placed outlines.

use std::collections::HashMap;
use std::sync::Arc;

use harfrust::{Buffer, BufferFlags, ClusterLevel, Direction, Feature, Language, Script, Tag};
use skrifa::GlyphId;
use tiny_skia::Rect;

use super::accents::{AccentStack, Perch};
use super::clusters::is_ignorable;
use super::cut::Cut;
use super::glyph::{GlyphArt, GlyphLayer};
use super::runs::TextRun;
use crate::fingerprint::mix;
use crate::vector::{Vec2, vec2};

/// Shaped words, in ems.
#[derive(Default)]
pub struct ShapedRun {
    pub layers: Vec<(GlyphLayer, Vec2)>,
    pub width: f64,
    /// The first character that its font has only as a picture that we cannot draw.
    pub undrawable: Option<char>,
}

/// One glyph of a run, in ems.
struct PlacedGlyph {
    art: Arc<GlyphArt>,
    /// The first character that it stands for.
    letter: char,
    pos: Vec2,
    /// Whether the font moved it from where it would fall.
    is_anchored: bool,
    is_undrawable: bool,
}

/// Shapes each run once, and reads each glyph once.
#[derive(Default)]
pub struct RunShaper {
    runs: HashMap<u64, Arc<ShapedRun>>,
    glyphs: HashMap<(u64, u32), Arc<GlyphArt>>,
    /// How many runs and placed outlines it keeps.
    pub load: usize,
    /// Whether digits keep the widths that their font gives them.
    has_own_digits: bool,
}

impl RunShaper {
    pub fn with_own_digits() -> Self {
        Self { has_own_digits: true, ..Self::default() }
    }
    pub fn shape(&mut self, run: &TextRun, language: Option<&Language>) -> Arc<ShapedRun> {
        let key = fingerprint(run, language);
        if let Some(shaped) = self.runs.get(&key) {
            return shaped.clone();
        }
        let (mut glyphs, width) = self.place(run.cut, &run.text, buffer(&run.text, run.script, run, language));
        for &(accent, cut) in &run.borrowed {
            let text = accent.to_string();
            let (accents, _) = self.place(cut, &text, buffer(&text, Script::COMMON, run, language));
            glyphs.extend(accents.into_iter().map(|glyph| PlacedGlyph { is_anchored: false, ..glyph }));
        }
        settle_accents(&mut glyphs);
        let layers = glyphs.iter().flat_map(|glyph| glyph.art.layers.iter().map(|layer| (layer.clone(), glyph.pos)));
        let undrawable = glyphs.iter().find(|glyph| glyph.is_undrawable).map(|glyph| glyph.letter);
        let shaped = Arc::new(ShapedRun { layers: layers.collect(), width, undrawable });
        self.load += 1 + shaped.layers.len();
        self.runs.insert(key, shaped.clone());
        shaped
    }

    /// The glyphs of a text in reading order, and their width.
    fn place(&mut self, cut: &Cut, text: &str, mut buffer: Buffer) -> (Vec<PlacedGlyph>, f64) {
        // Digits of one width keep a changing number still.
        let has_digits = !self.has_own_digits && text.contains(|letter: char| letter.is_ascii_digit());
        let is_right_to_left = buffer.direction() == Direction::RightToLeft;
        cut.shape(&mut buffer, &[Feature::new(Tag::new(b"tnum"), has_digits.into(), ..)]);
        let ems = |units: i32| f64::from(units) / f64::from(cut.units_per_em());
        let mut glyphs = Vec::new();
        let mut width = 0.0;
        // Glyph 0 is the box for what a font lacks, which by now is only what needs no glyph.
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()).filter(|it| it.0.glyph_id != 0) {
            let read = || Arc::new(GlyphArt::new(cut, GlyphId::new(info.glyph_id)));
            let art = self.glyphs.entry((cut.address(), info.glyph_id)).or_insert_with(read).clone();
            let letter = text[info.cluster as usize..].chars().next().expect("a cluster starts at a character");
            let is_gap = art.layers.is_empty() && place.x_advance != 0 && !is_blank(letter);
            glyphs.push(PlacedGlyph {
                is_undrawable: art.is_too_rich || (cut.has_pictures && is_gap),
                art,
                letter,
                pos: vec2(width + ems(place.x_offset), -ems(place.y_offset)),
                is_anchored: place.x_offset != 0 || place.y_offset != 0,
            });
            width += ems(place.x_advance);
        }
        if is_right_to_left {
            glyphs.reverse();
        }
        (glyphs, width)
    }
}

fn fingerprint(run: &TextRun, language: Option<&Language>) -> u64 {
    let script = u32::from_be_bytes(run.script.tag().to_be_bytes());
    let settings = [run.cut.address(), script.into(), run.level.is_rtl().into(), run.text.len() as u64];
    let bytes = run.text.as_bytes().iter().chain(language.map_or(&[][..], Language::as_bytes));
    let borrowed = run.borrowed.iter().flat_map(|(accent, cut)| [u64::from(*accent), cut.address()]);
    settings.into_iter().chain(bytes.map(|byte| u64::from(*byte))).chain(borrowed).fold(0, mix)
}

fn buffer(text: &str, script: Script, run: &TextRun, language: Option<&Language>) -> Buffer {
    let mut buffer = Buffer::new();
    buffer.push_str(text);
    buffer.set_direction(if run.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight });
    buffer.set_script((script != Script::COMMON).then_some(script));
    buffer.set_language(language.cloned());
    buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
    // So that the glyph of an accent leads back to the accent, and not to its letter.
    buffer.set_cluster_level(ClusterLevel::Characters);
    buffer
}

fn is_blank(letter: char) -> bool {
    const BLANK_BRAILLE: char = '\u{2800}';
    letter.is_whitespace() || is_ignorable(letter) || letter == BLANK_BRAILLE
}

fn settle_accents(glyphs: &mut [PlacedGlyph]) {
    if glyphs.iter().all(|glyph| Perch::of(glyph.letter).is_none()) {
        return;
    }
    let mut stack: Option<AccentStack> = None;
    for glyph in glyphs {
        match (Perch::of(glyph.letter), glyph.ink(), &mut stack) {
            (Some(perch), Some(ink), Some(stack)) => glyph.pos += stack.add(ink, perch, glyph.is_anchored),
            (Some(_), ..) => {}
            // A mark of the letter's own script is no new letter.
            (None, Some(ink), Some(stack)) if harfrust::unicode::combining_class(glyph.letter.into()) != 0 => {
                stack.cover(ink.top(), ink.bottom());
            }
            (None, ink, _) => stack = ink.map(AccentStack::on),
        }
    }
}

impl PlacedGlyph {
    fn ink(&self) -> Option<Rect> {
        let bounds = self.art.layers.iter().filter_map(|layer| layer.outline.path.compute_tight_bounds());
        let all = bounds.reduce(|all, bounds| all.join(&bounds).unwrap_or(all))?;
        Rect::from_xywh(all.x() + self.pos.x as f32, all.y() + self.pos.y as f32, all.width(), all.height())
    }
}
