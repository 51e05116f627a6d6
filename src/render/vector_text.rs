//! Decides which marks a vector file holds as text, so that it says what a reader sees, and says it once.

use super::shown_texts::shown_texts;
use crate::colour::Rgba;
use crate::picture::{Mark, Pane};

/// Makes plain shapes of the texts that are hidden, and of those that repeat a later one in its place.
pub fn keep_shown_texts(pane: &mut Pane) {
    let mut end = pane.marks.len();
    for shown in shown_texts(pane).into_iter().chain(std::iter::once(0..0)) {
        pane.marks[shown.end..end].iter_mut().for_each(|mark| mark.set_text(None));
        end = shown.start;
    }
}

/// Marks that paint nothing, to stand for the texts of those that become pixels.
pub fn unseen_texts(marks: &[Mark]) -> Vec<Mark> {
    let unseen = |mark: &Mark| {
        let mut unseen = Mark::solid(mark.geometry.clone(), Rgba::CLEAR);
        unseen.set_text(Some(mark.text()?));
        Some(unseen)
    };
    marks.iter().filter_map(unseen).collect()
}
