//! Which way each character runs, by Unicode's bidirectional algorithm (UAX #9).

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use super::clusters::{FIGURE_SPACE, LINE_SEPARATOR, MINUS, PUNCTUATION_SPACE};

/// Whether anything in a text could run from right to left.
pub fn has_right_to_left(text: &str) -> bool {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    text.chars().any(|letter| letter >= '\u{590}' && matches!(bidi_class(letter), R | AL | AN | RLE | RLI | RLO))
}

/// The embedding level of each byte of a paragraph. An odd one runs from right to left.
pub fn levels(paragraph: &str) -> Vec<Level> {
    if !has_right_to_left(paragraph) {
        return vec![Level::ltr(); paragraph.len()];
    }
    let text = with_whole_numbers(paragraph);
    let info = ParagraphBidiInfo::new(&text, None);
    let mut levels = info.levels.clone();
    // Space at the end of a line runs as the paragraph does, and so does a tab with the space before it.
    let mut is_trailing = true;
    for (at, letter) in text.char_indices().rev() {
        use BidiClass::{BN, FSI, LRE, LRI, LRO, PDF, PDI, RLE, RLI, RLO, S, WS};
        let class = info.original_classes[at];
        is_trailing &= matches!(class, WS | BN | FSI | LRI | RLI | PDI | LRE | RLE | LRO | RLO | PDF);
        is_trailing |= class == S || letter == LINE_SEPARATOR;
        if is_trailing {
            levels[at..at + letter.len_utf8()].fill(info.paragraph_level);
        }
    }
    levels
}

/// From left to right, the places of the runs of a line that have these levels.
pub fn visual_order(levels: &[Level]) -> Vec<usize> {
    ParagraphBidiInfo::reorder_visual(levels)
}

/// The text with digits in place of each number's minus sign and padding, so that they stay on its left.
fn with_whole_numbers(text: &str) -> String {
    let mut whole = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        let is_before_digit = || text[at + letter.len_utf8()..].starts_with(|next: char| next.is_ascii_digit());
        if letter == FIGURE_SPACE || letter == PUNCTUATION_SPACE || (letter == MINUS && is_before_digit()) {
            whole.extend(std::iter::repeat_n('0', letter.len_utf8()));
        } else {
            whole.push(letter);
        }
    }
    whole
}
