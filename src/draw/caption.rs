//! Fills in a panel's caption, with room for each number at its widest, so that the words stand still.

use super::reader::{self, ValueReader};
use crate::diagnostic::Result;
use crate::formula::Focus;
use crate::scene::CaptionFormulas;
use crate::sim::StateView;
use crate::text::{Caption, FIGURE_SPACE, PUNCTUATION_SPACE};

/// Keeps a line from breaking after a blank.
const WORD_JOINER: char = '\u{2060}';

/// The room for each number of a caption, in the order written.
#[derive(Default)]
pub struct NumberRoom(Vec<NumberWidth>);

/// The characters of a number. A sign is as wide as a digit.
#[derive(Clone, Copy, Default)]
struct NumberWidth {
    digits: usize,
    points: usize,
}

impl NumberWidth {
    fn of(number: &str) -> Self {
        let points = number.matches('.').count();
        Self { digits: number.chars().count() - points, points }
    }
}

impl NumberRoom {
    /// Makes room for the numbers of the present frame.
    pub fn observe(&mut self, view: &mut StateView, caption: &CaptionFormulas) {
        let measure = |read: &mut ValueReader| {
            let mut widths = Vec::new();
            read.adjusted_words(&caption.text.template, |text, start| widths.push(NumberWidth::of(&text[start..])));
            widths
        };
        // A caption that cannot be written is an error only in a frame that is shown.
        let Ok(Ok(widths)) = reader::attempt(view, Focus::WORLD, measure) else { return };
        self.0.resize(widths.len(), NumberWidth::default());
        for (room, width) in self.0.iter_mut().zip(widths) {
            room.digits = room.digits.max(width.digits);
            room.points = room.points.max(width.points);
        }
    }

    /// The caption as it reads now. There is none while it needs a body which is not there.
    pub fn caption<'m>(&self, view: &mut StateView, caption: &'m CaptionFormulas) -> Result<Option<Caption<'m>>> {
        let mut rooms = self.0.iter();
        let pad = |text: &mut String, start: usize| {
            let room = rooms.next().copied().unwrap_or_default();
            let own = NumberWidth::of(&text[start..]);
            let digits = std::iter::repeat_n(FIGURE_SPACE, room.digits.saturating_sub(own.digits));
            let points =
                std::iter::repeat_n([PUNCTUATION_SPACE, WORD_JOINER], room.points.saturating_sub(own.points)).flatten();
            text.insert_str(start, &points.chain(digits).collect::<String>());
        };
        reader::unless_missing(view, Focus::WORLD, &caption.span, |read| Caption {
            words: read.adjusted_words(&caption.text.template, pad),
            lettering: read.lettering(&caption.text),
            colour: caption.fill.as_ref().map(|fill| read.value(fill).colour().to_bytes(255.0)),
        })
    }
}
