//! Matches the glyphs of a text with its words, to find its spaces and the parts that are not read as they are drawn.

use std::ops::Range;

use tiny_skia::Transform;
use unicode_normalization::UnicodeNormalization;

use crate::picture::Glyph;
use crate::text::is_ignorable;
use crate::vector::{Vec2, vec2};

/// Glyphs whose baselines are closer than this many ems are in one line.
const LINE_REACH: f64 = 0.8;
/// Those that are further apart than this are not in one plain word.
const WORD_REACH: f64 = 0.05;
/// The narrowest gap that is a space, in ems.
const LEAST_SPACE: f64 = 0.12;
/// A word of so many letters is taken to end a formula. A shorter one may be a part of it, as `sin` is.
const PLAIN_WORD: usize = 4;
/// How many glyphs ahead such a word is looked for.
const LONGEST_FORMULA: usize = 256;

/// A glyph that says some characters.
#[derive(Clone, Copy)]
pub struct TextGlyph<'a> {
    pub glyph: &'a Glyph,
    /// From its ems to pixels, with the origin where its characters start.
    pub at: Transform,
    /// Its place among the text's marks.
    pub mark: usize,
}

/// The glyphs between two spaces, or those of a formula.
pub struct Passage {
    pub glyphs: Range<usize>,
    /// What they are read as, if that is not just their own characters.
    pub reading: Option<String>,
}

/// Where one placement's origin is, in the units of another.
pub fn offset(from: &Transform, to: &Transform) -> Vec2 {
    let [sx, kx, ky, sy] = [from.sx, from.kx, from.ky, from.sy].map(f64::from);
    let [x, y] = [to.tx - from.tx, to.ty - from.ty].map(f64::from);
    vec2(x * sy - y * kx, y * sx - x * ky) / (sx * sy - kx * ky)
}

impl TextGlyph<'_> {
    /// From its end to the start of a later glyph, in ems, if they are in one line.
    pub fn gap_to(&self, next: &Self) -> Option<f64> {
        let offset = offset(&self.at, &next.at);
        (offset.y.abs() < LINE_REACH).then_some(offset.x - f64::from(self.glyph.advance))
    }
}

/// Cuts a text into passages. It puts right-to-left glyphs from left to right, which is how a PDF's readers expect them.
pub fn passages(glyphs: &mut [TextGlyph], words: &str) -> Vec<Passage> {
    if glyphs.iter().all(|placed| !placed.glyph.is_right_to_left) {
        return as_one_reading(glyphs, words).map_or_else(|| by_words(glyphs, words), |whole| vec![whole]);
    }
    let runs_on = |a: &TextGlyph, b: &TextGlyph| {
        let is_further_left = a.gap_to(b).is_some() && offset(&a.at, &b.at).x < 0.0;
        a.glyph.is_right_to_left && b.glyph.is_right_to_left && is_further_left
    };
    glyphs.chunk_by_mut(runs_on).for_each(<[_]>::reverse);
    by_gaps(glyphs)
}

/// Poppler would take a line of single characters, such as `x = 5`, for one word with wide spacing.
fn as_one_reading(glyphs: &[TextGlyph], words: &str) -> Option<Passage> {
    let has_single_characters = glyphs.len() > 1 && words.split(' ').all(|word| word.chars().count() == 1);
    let is_one_line = || glyphs.windows(2).all(|pair| pair[0].gap_to(&pair[1]).is_some());
    (has_single_characters && is_one_line()).then(|| Passage { glyphs: 0..glyphs.len(), reading: Some(words.into()) })
}

fn by_gaps(glyphs: &[TextGlyph]) -> Vec<Passage> {
    let mut end = 0;
    let words = glyphs.chunk_by(|a, b| a.gap_to(b).is_some_and(|gap| gap < LEAST_SPACE)).map(|word| {
        end += word.len();
        Passage { glyphs: end - word.len()..end, reading: None }
    });
    words.collect()
}

/// Words that the glyphs do not spell become the reading of the glyphs that lie between those that they do.
fn by_words(glyphs: &[TextGlyph], words: &str) -> Vec<Passage> {
    let speller =
        Speller { glyphs, spellings: glyphs.iter().map(|placed| spelling(&placed.glyph.characters)).collect() };
    let mut passages = Vec::new();
    let mut unmatched = Vec::new();
    let mut next = 0;
    for word in words.split(' ') {
        let letters = spelling(word);
        let is_plain = letters.chars().take_while(|letter| letter.is_alphabetic()).count() >= PLAIN_WORD;
        let mut starts = match (unmatched.is_empty(), is_plain) {
            (true, _) => next..next + 1,
            (false, true) => next + 1..next + LONGEST_FORMULA,
            (false, false) => 0..0,
        };
        let Some(found) = starts.find_map(|start| speller.word_from(start, &letters)) else {
            unmatched.push(word);
            continue;
        };
        passages.extend(speller.formula(next..found.start, &std::mem::take(&mut unmatched)));
        next = found.end;
        passages.push(Passage { glyphs: found, reading: None });
    }
    passages.extend(speller.formula(next..glyphs.len(), &unmatched));
    passages.retain(|passage| !passage.glyphs.is_empty());
    passages
}

/// Finds words among the glyphs of a text.
struct Speller<'a> {
    glyphs: &'a [TextGlyph<'a>],
    /// One for each glyph.
    spellings: Vec<String>,
}

impl Speller<'_> {
    /// Some glyphs that are read as these words. The words at its end that they do spell are passages of their own.
    fn formula(&self, mut glyphs: Range<usize>, mut words: &[&str]) -> Vec<Passage> {
        let mut passages = Vec::new();
        while let [earlier @ .., last] = words
            && !earlier.is_empty()
            && let Some(spelt) = self.word_up_to(glyphs.end, &spelling(last))
            && spelt.start > glyphs.start
        {
            (words, glyphs.end) = (earlier, spelt.start);
            passages.push(Passage { glyphs: spelt, reading: None });
        }
        passages.push(Passage { glyphs, reading: (!words.is_empty()).then(|| words.join(" ")) });
        passages.reverse();
        passages
    }

    /// The glyphs from `start` on that have just these letters, if any do.
    fn word_from(&self, start: usize, mut letters: &str) -> Option<Range<usize>> {
        let mut end = start;
        while !letters.is_empty() {
            letters = letters.strip_prefix(self.spellings.get(end)?)?;
            end += 1;
        }
        self.if_level(start..end)
    }

    /// The same for the glyphs just before `end`.
    fn word_up_to(&self, end: usize, mut letters: &str) -> Option<Range<usize>> {
        let mut start = end;
        while !letters.is_empty() {
            start = start.checked_sub(1)?;
            letters = letters.strip_suffix(&self.spellings[start])?;
        }
        self.if_level(start..end)
    }

    fn if_level(&self, word: Range<usize>) -> Option<Range<usize>> {
        let mut pairs = self.glyphs.get(word.clone())?.windows(2);
        pairs.all(|pair| offset(&pair[0].at, &pair[1].at).y.abs() < WORD_REACH).then_some(word)
    }
}

/// The same for any two ways of writing a word.
fn spelling(characters: &str) -> String {
    characters.nfd().filter(|letter| !is_ignorable(*letter) && !letter.is_whitespace()).collect()
}
