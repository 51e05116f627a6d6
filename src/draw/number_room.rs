//! Keeps room for each number of a caption or of live maths at its widest, so that the rest of the text stands still.

use std::collections::BTreeMap;

use super::labels::obstacles::CROWD;
use super::reader::{self, Instance, ValueReader};
use crate::formula::{Focus, PrintedNumber, Template};
use crate::scene::SteadyText;
use crate::sim::StateView;
use crate::text::{FIGURE_SPACE, MINUS, PUNCTUATION_SPACE, Prose, WORD_JOINER};

/// For each steady text, the room for each of its numbers, in the order written.
#[derive(Default)]
pub struct NumberRoom(BTreeMap<Instance, Vec<NumberWidth>>);

/// The width of a number, in digits and in points.
#[derive(Clone, Copy, Default)]
struct NumberWidth {
    digits: usize,
    points: usize,
}

impl NumberWidth {
    /// A minus is as wide as a digit, and in maths as a digit and a point.
    fn of(number: &PrintedNumber) -> Self {
        let letters = || number.text[number.start..].chars();
        let signs = letters().filter(|letter| *letter == MINUS).count();
        let digits = letters().filter(char::is_ascii_alphanumeric).count() + signs;
        Self { digits, points: letters().count() - digits + if number.is_in_maths { signs } else { 0 } }
    }
}

impl NumberRoom {
    /// Makes room for the numbers of a moment of the rehearsal. The members and repeats of a crowd are passed over.
    pub fn observe(&mut self, view: &mut StateView) {
        for text in &view.store().model().steady_texts {
            for body in view.store().in_turn(text.on).take(CROWD) {
                // A text that cannot be written is an error only in a frame that is shown.
                let _ = reader::attempt(view, Focus::on(body), |read| self.observe_repeats(read, text));
            }
        }
    }

    fn observe_repeats(&mut self, read: &mut ValueReader, text: &SteadyText) {
        for repeat in 0..CROWD.min(read.number(&text.count) as usize) {
            read.focus.counter = repeat as f64;
            if !read.flag(&text.when) {
                continue;
            }
            let Some(id) = text.template.steady_id else { return };
            let rooms = self.0.entry(read.instance(id)).or_default();
            let mut widths = Vec::new();
            read.adjusted_words(&text.template, |number| widths.push(NumberWidth::of(&number)));
            rooms.resize(widths.len(), NumberWidth::default());
            for (room, width) in rooms.iter_mut().zip(widths) {
                room.digits = room.digits.max(width.digits);
                room.points = room.points.max(width.points);
            }
        }
    }

    /// A text as it reads now, with blanks before any number that is narrower than its room.
    pub fn words(&self, read: &mut ValueReader, template: &Template) -> Prose {
        let rooms = template.steady_id.and_then(|id| self.0.get(&read.instance(id)));
        let mut rooms = rooms.into_iter().flatten();
        read.adjusted_words(template, |number| {
            let Some(room) = rooms.next() else { return };
            let own = NumberWidth::of(&number);
            let digits = std::iter::repeat_n(FIGURE_SPACE, room.digits.saturating_sub(own.digits));
            let points =
                std::iter::repeat_n([PUNCTUATION_SPACE, WORD_JOINER], room.points.saturating_sub(own.points)).flatten();
            number.text.insert_str(number.start, &points.chain(digits).collect::<String>());
        })
    }
}
