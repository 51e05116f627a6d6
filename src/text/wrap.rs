//! Breaks paragraphs into lines, where Unicode's rules (UAX #14) allow it.

use std::ops::Range;

use unicode_linebreak::{BreakClass, break_property, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

use super::clusters::{LINE_SEPARATOR, MINUS, paragraphs, split_ranges};
use super::prose::{OBJECT, Prose};

const SOFT_HYPHEN: char = '\u{ad}';

/// The text with line breaks added, so that `measure` finds no line wider than `width`.
pub fn wrap(source: &Prose, width: f64, measure: &mut dyn FnMut(Prose) -> f64) -> Prose {
    let mut filler = LineFiller { source, wrapped: Prose::default(), line_start: 0, used: 0.0, width, measure };
    let start = source.text.len() - source.text.trim_start_matches([' ', '\r', '\n']).len();
    for paragraph in paragraphs(&source.text).filter(|paragraph| paragraph.end > start) {
        if paragraph.start > start {
            filler.start_line('\n');
        }
        let paragraph = paragraph.start.max(start)..paragraph.end;
        for (number, line) in split_ranges(&source.text, paragraph, &[LINE_SEPARATOR]).enumerate() {
            if number > 0 {
                filler.start_line(LINE_SEPARATOR);
            }
            filler.add_all(line, Grain::Words);
            if filler.used > width {
                filler.trim();
            }
        }
    }
    filler.wrapped
}

/// How finely text is cut. What is too wide for a line is cut again, more finely.
#[derive(Clone, Copy)]
enum Grain {
    Words,
    /// Graphemes, but for those that cling together, such as the digits of a number.
    Letters,
    Graphemes,
}

/// Puts as much on each line as fits.
struct LineFiller<'a> {
    source: &'a Prose,
    wrapped: Prose,
    /// The byte where the last line starts.
    line_start: usize,
    /// The width of the last line, with any space at its end.
    used: f64,
    width: f64,
    measure: &'a mut dyn FnMut(Prose) -> f64,
}

impl LineFiller<'_> {
    fn add_all(&mut self, range: Range<usize>, grain: Grain) {
        let text = &self.source.text[range.clone()];
        let mut start = range.start;
        let mut add_up_to = |end: usize| {
            self.add(start..range.start + end, grain);
            start = range.start + end;
        };
        let allows = |end: usize, rule: fn(char, char) -> bool| {
            text[..end].chars().next_back().zip(text[end..].chars().next()).is_none_or(|(a, b)| rule(a, b))
        };
        let grapheme_ends = text.grapheme_indices(true).map(|(at, grapheme)| at + grapheme.len());
        match grain {
            Grain::Words => linebreaks(text).map(|it| it.0).filter(|end| allows(*end, parts_words)).for_each(add_up_to),
            Grain::Letters => grapheme_ends.filter(|end| allows(*end, parts_letters)).for_each(add_up_to),
            Grain::Graphemes => grapheme_ends.for_each(&mut add_up_to),
        }
    }

    /// Adds a piece that a line may end with. Space at its end may hang over.
    fn add(&mut self, piece: Range<usize>, grain: Grain) {
        let text = &self.source.text[piece.clone()];
        let ink = piece.start..piece.start + text.trim_end_matches(is_breaking_space).len();
        let ink_width = (self.measure)(self.source.slice(ink.clone()));
        let needed = ink_width + if text.ends_with(SOFT_HYPHEN) { (self.measure)("-".into()) } else { 0.0 };
        if needed > 0.0 && self.used + needed > self.width {
            self.break_line();
        }
        match grain {
            Grain::Words if needed > self.width => self.add_all(piece, Grain::Letters),
            Grain::Letters if needed > self.width => self.add_all(piece, Grain::Graphemes),
            _ => {
                self.wrapped.append(self.source, piece.clone());
                self.used += if ink == piece { ink_width } else { (self.measure)(self.source.slice(piece)) };
            }
        }
    }

    fn break_line(&mut self) {
        if self.wrapped.text.ends_with(SOFT_HYPHEN) {
            self.wrapped.text.push('-');
        }
        self.trim();
        if self.wrapped.text.len() > self.line_start {
            // A line takes its direction from its paragraph, so it must not start a new one.
            self.start_line(LINE_SEPARATOR);
        }
        self.used = 0.0;
    }

    fn trim(&mut self) {
        let kept = self.wrapped.text[self.line_start..].trim_end_matches(is_breaking_space).len();
        self.wrapped.truncate(self.line_start + kept);
    }

    fn start_line(&mut self, line_end: char) {
        self.wrapped.text.push(line_end);
        self.line_start = self.wrapped.text.len();
        self.used = 0.0;
    }
}

/// Whether a break that Unicode allows leaves words whole: Korean ones, `m/s`, `|v|` and `$n$th`.
fn parts_words(before: char, after: char) -> bool {
    use BreakClass::{After, BeforeAndAfter, ClosePunctuation, Hyphen, Space, ZeroWidthSpace};
    let is_after_gap =
        matches!(class(before), Space | ZeroWidthSpace | After | Hyphen | BeforeAndAfter | ClosePunctuation);
    let clings = |letter: char| is_hangul(letter) || letter == OBJECT;
    !matches!(before, '/' | '|') && !clings(before) && (is_after_gap || !clings(after))
}

/// Whether a word that is too long may break between two characters.
fn parts_letters(before: char, after: char) -> bool {
    use BreakClass::{CloseParenthesis, ClosePunctuation, Exclamation, InfixSeparator, OpenPunctuation};
    let is_numeric = |letter: char| letter.is_numeric() || matches!(letter, '.' | ',' | MINUS);
    // Thai and Lao write some vowels as letters before or after their consonant.
    let leads = matches!(before, 'เ'..='ไ' | 'ເ'..='ໄ') || class(before) == OpenPunctuation;
    let trails = matches!(after, 'ะ' | 'า' | 'ๅ' | 'ๆ' | 'ະ' | 'າ' | 'ໆ')
        || matches!(class(after), ClosePunctuation | CloseParenthesis | Exclamation | InfixSeparator);
    !(leads || trails || is_glue(before) || is_glue(after) || (is_numeric(before) && is_numeric(after)))
}

fn class(letter: char) -> BreakClass {
    break_property(letter.into())
}

fn is_hangul(letter: char) -> bool {
    use BreakClass::{HangulLJamo, HangulLvSyllable, HangulLvtSyllable, HangulTJamo, HangulVJamo};
    matches!(class(letter), HangulLvSyllable | HangulLvtSyllable | HangulLJamo | HangulVJamo | HangulTJamo)
}

/// No-break spaces, the figure space and the word joiner.
fn is_glue(letter: char) -> bool {
    matches!(class(letter), BreakClass::NonBreakingGlue | BreakClass::WordJoiner)
}

fn is_breaking_space(letter: char) -> bool {
    letter.is_whitespace() && !is_glue(letter)
}
