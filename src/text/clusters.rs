//! Cuts text into paragraphs, and those into what a reader takes for single characters.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// Ends a line, but not its paragraph.
pub const LINE_SEPARATOR: char = '\u{2028}';
pub const PARAGRAPH_SEPARATOR: char = '\u{2029}';
pub const FIGURE_SPACE: char = '\u{2007}';
pub const PUNCTUATION_SPACE: char = '\u{2008}';
pub const MINUS: char = '\u{2212}';

/// Keeps a line from breaking.
pub const WORD_JOINER: char = '\u{2060}';

/// The paragraphs of a text. Within one, only [`LINE_SEPARATOR`] ends a line.
pub fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ranges =
        split_ranges(text, 0..text.len(), &['\n', PARAGRAPH_SEPARATOR]).filter(|range| range.start < text.len());
    ranges.map(|range| range.start..range.end - usize::from(text[range].ends_with('\r')))
}

/// The parts of `range` between its `separators`.
pub fn split_ranges(text: &str, range: Range<usize>, separators: &[char]) -> impl Iterator<Item = Range<usize>> {
    let mut start = range.start;
    text[range].split(separators).map(move |part| {
        let end = start + part.len();
        let part = start..end;
        start = text.ceil_char_boundary(end + 1).max(end + 1);
        part
    })
}

/// Whether it only keeps room for a number.
pub const fn is_padding(letter: char) -> bool {
    matches!(letter, FIGURE_SPACE | PUNCTUATION_SPACE | WORD_JOINER)
}

/// Whether a digit with no mark on it is at this byte. Any other digit could stand in its place.
#[inline]
pub fn is_bare_digit(text: &str, at: usize) -> bool {
    let is_mark = |next: char| !next.is_ascii() && is_combining_mark(next);
    text.as_bytes()[at].is_ascii_digit() && !text[at + 1..].starts_with(is_mark)
}

/// Each grapheme cluster, after the byte where it starts. A bare digit is always a cluster of its own.
pub fn clusters(text: &str) -> Vec<(usize, &str)> {
    let mut clusters = Vec::new();
    let mut start = 0;
    for end in (0..text.len()).filter(|at| is_bare_digit(text, *at)).chain([text.len()]) {
        clusters.extend(text[start..end].grapheme_indices(true).map(|(at, cluster)| (start + at, cluster)));
        clusters.extend(text.get(end..=end).map(|digit| (end, digit)));
        start = end + 1;
    }
    clusters
}

/// A text as fonts know it: composed, with tabs as spaces, and without the ends of lines.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let kept = text.nfc().filter(|letter| !matches!(*letter, '\r' | '\n' | LINE_SEPARATOR | PARAGRAPH_SEPARATOR));
    kept.map(|letter| if letter == '\t' { ' ' } else { letter }).collect()
}

/// Unicode's Default_Ignorable_Code_Point: it may steer the layout, but needs no glyph.
pub const fn is_ignorable(letter: char) -> bool {
    matches!(
        letter as u32,
        0xad | 0x34f
            | 0x61c
            | 0x115f..=0x1160
            | 0x17b4..=0x17b5
            | 0x180b..=0x180f
            | 0x200b..=0x200f
            | 0x202a..=0x202e
            | 0x2060..=0x206f
            | 0x3164
            | 0xfe00..=0xfe0f
            | 0xfeff
            | 0xffa0
            | 0xfff0..=0xfff8
            | 0x1bca0..=0x1bca3
            | 0x1d173..=0x1d17a
            | 0xe0000..=0xe0fff
    )
}
