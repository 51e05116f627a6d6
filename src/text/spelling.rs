//! Works out which characters of a run its glyphs stand for.

use std::ops::Range;

use super::clusters::is_ignorable;

/// Glyphs that stand for some characters together, such as a ligature, a letter with its accents, or a syllable.
pub struct GlyphCluster<'a> {
    /// Their places in reading order.
    pub glyphs: Range<usize>,
    pub characters: &'a str,
}

/// `glyphs` gives, in reading order, the byte of `text` that each glyph comes from, and whether it has an advance.
pub fn glyph_clusters<'a>(text: &'a str, glyphs: &[(usize, bool)]) -> Vec<GlyphCluster<'a>> {
    let mut clusters = Vec::new();
    let (mut end, mut end_byte) = (glyphs.len(), text.len());
    let latest_so_far = glyphs.iter().scan(0, |latest, (byte, _)| {
        *latest = *byte.max(latest);
        Some(*latest)
    });
    let latest_so_far: Vec<_> = latest_so_far.collect();
    let mut earliest = text.len();
    for (place, &(byte, has_advance)) in glyphs.iter().enumerate().rev() {
        earliest = earliest.min(byte);
        // Some scripts draw a vowel before the consonant that it follows.
        if place == 0 || (has_advance && latest_so_far[place - 1] < earliest) {
            let characters = text[earliest..end_byte].trim_matches(is_unspelt);
            clusters.push(GlyphCluster { glyphs: place..end, characters });
            (end, end_byte) = (place, earliest);
        }
    }
    clusters.reverse();
    clusters
}

/// Whether it only steers the layout. Joiners and variation selectors are a part of a word's spelling.
fn is_unspelt(letter: char) -> bool {
    letter.is_whitespace()
        || (is_ignorable(letter) && !matches!(letter, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt<'a>(text: &'a str, glyphs: &[(usize, bool)]) -> Vec<(Range<usize>, &'a str)> {
        glyph_clusters(text, glyphs).into_iter().map(|cluster| (cluster.glyphs, cluster.characters)).collect()
    }

    #[test]
    fn a_ligature_has_all_its_letters_and_a_letter_its_accents() {
        let glyphs = [(0, true), (2, true), (3, false), (5, true)];
        assert_eq!(spelt("fiq\u{307}x", &glyphs), [(0..1, "fi"), (1..3, "q\u{307}"), (3..4, "x")]);
    }

    #[test]
    fn a_syllable_that_is_drawn_out_of_order_stays_whole() {
        assert_eq!(spelt("किन", &[(3, true), (0, true), (6, true)]), [(0..2, "कि"), (2..3, "न")]);
    }
}
