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
use super::spelling::glyph_clusters;
use crate::fingerprint::{mix, pair};
use crate::picture::Glyph;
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

/// What one glyph of a run stands for.
#[derive(Clone, Copy)]
struct GlyphMeaning<'a> {
    characters: &'a str,
    is_right_to_left: bool,
    /// If other glyphs help it: where they all start from its origin, and their advance, in ems.
    cluster: Option<([f32; 2], f32)>,
}

/// Shapes each run once, and reads each glyph once for each thing that it stands for.
#[derive(Default)]
pub struct RunShaper {
    runs: HashMap<u64, Arc<ShapedRun>>,
    glyphs: HashMap<u64, Arc<GlyphArt>>,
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
        let mut width = 0.0;
        // Glyph 0 is the box for what a font lacks, which by now is only what needs no glyph.
        let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).filter(|it| it.0.glyph_id != 0);
        let with_left = shaped.map(|(info, place)| {
            let left = width;
            width += ems(place.x_advance);
            (info, place, left)
        });
        let mut shaped: Vec<_> = with_left.collect();
        if is_right_to_left {
            shaped.reverse();
        }
        let sources: Vec<_> =
            shaped.iter().map(|(info, place, _)| (info.cluster as usize, place.x_advance != 0)).collect();
        let mut glyphs = Vec::new();
        for cluster in glyph_clusters(text, &sources) {
            let members = &shaped[cluster.glyphs];
            let start = vec2(members.iter().map(|(.., left)| *left).fold(f64::INFINITY, f64::min), 0.0);
            let advance: f64 = members.iter().map(|(_, place, _)| ems(place.x_advance)).sum();
            let mut unsaid = Some(cluster.characters).filter(|characters| !characters.is_empty());
            for (info, place, left) in members {
                let pos = vec2(left + ems(place.x_offset), -ems(place.y_offset));
                let to_start = start - pos;
                let cluster = (members.len() > 1).then_some(([to_start.x as f32, to_start.y as f32], advance as f32));
                let meaning = unsaid.map(|characters| GlyphMeaning { characters, is_right_to_left, cluster });
                let art = self.art(cut, GlyphId::new(info.glyph_id), meaning);
                unsaid = unsaid.filter(|_| art.layers.is_empty());
                let letter = text[info.cluster as usize..].chars().next().expect("a cluster starts at a character");
                let is_gap = art.layers.is_empty() && place.x_advance != 0 && !is_blank(letter);
                glyphs.push(PlacedGlyph {
                    is_undrawable: art.is_too_rich || (cut.has_pictures && is_gap),
                    art,
                    letter,
                    pos,
                    is_anchored: place.x_offset != 0 || place.y_offset != 0,
                });
            }
        }
        (glyphs, width)
    }

    fn art(&mut self, cut: &Cut, id: GlyphId, meaning: Option<GlyphMeaning>) -> Arc<GlyphArt> {
        let key = [cut.address(), id.to_u32().into(), meaning.map_or(0, GlyphMeaning::fingerprint)];
        let read = || Arc::new(GlyphArt::new(cut, id, meaning.map(|meaning| meaning.of(cut, id))));
        self.glyphs.entry(key.into_iter().fold(0, mix)).or_insert_with(read).clone()
    }
}

impl GlyphMeaning<'_> {
    fn fingerprint(self) -> u64 {
        let cluster = self.cluster.map_or(0, |([x, y], advance)| mix(pair(x, y), pair(advance, 1.0)));
        self.characters.bytes().map(u64::from).fold(mix(cluster, self.is_right_to_left.into()), mix)
    }

    fn of(self, cut: &Cut, id: GlyphId) -> Glyph {
        let (start, advance) = self.cluster.unwrap_or_else(|| ([0.0; 2], cut.advance(id)));
        let file = cut.embeddable_file().filter(|_| self.cluster.is_none());
        Glyph {
            characters: self.characters.into(),
            start,
            advance,
            is_right_to_left: self.is_right_to_left,
            in_font: file.cloned().zip(id.to_u32().try_into().ok()),
        }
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
