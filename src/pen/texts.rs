//! Tells marks which text they are part of, so that a still can say its words and measure its lettering.

use std::sync::Arc;

use super::primitives::Pen;
use crate::picture::{Effects, TextWriter, WrittenText};

impl Pen {
    /// Makes all that `write` draws one text of this size. `words` gives it as plain text, and is called only for a still.
    #[inline]
    pub fn in_text(&mut self, size: f64, words: impl FnOnce() -> String, write: impl FnOnce(&mut Self)) {
        let writer = TextWriter::Scene { size: size * self.pixels_per_unit() };
        let text = self.keeps_words.then(|| WrittenText::new(&words(), writer));
        self.as_part_of(text.as_ref(), write);
    }

    /// Adds all that `write` draws to a text, if there is one.
    #[inline]
    pub fn as_part_of(&mut self, text: Option<&Arc<WrittenText>>, write: impl FnOnce(&mut Self)) {
        let first = self.marks().len();
        write(self);
        if let Some(text) = text {
            self.add_to_text(first, text);
        }
    }

    fn add_to_text(&mut self, first: usize, text: &Arc<WrittenText>) {
        let shared = Arc::new(Effects { text: Some(text.clone()), ..Effects::default() });
        for mark in self.marks_since(first) {
            match mark.effects {
                None => mark.effects = Some(shared.clone()),
                Some(_) => mark.set_text(Some(text)),
            }
        }
    }
}
