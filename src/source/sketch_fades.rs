//! Folds a sketch's fades into the colours of its marks.
//!
//! Under a camera that moves, every picture paints the whole artwork. A fade for each frame so far would make the cost of a
//! run grow as the square of its length.

use crate::colour::Rgba;
use crate::picture::{Blend, Geometry, Mark, Paint};

/// What is left of paint that can no longer be seen: half a level.
const UNSEEN: f64 = 0.5 / 255.0;

/// Some fades in a row, as one.
struct Veil {
    /// The share of the paint below that it leaves.
    left: f64,
    /// What it adds to red, green and blue.
    added: [f64; 3],
    /// One of the fades, if there is any.
    cover: Option<Mark>,
}

impl Veil {
    const NONE: Self = Self { left: 1.0, added: [0.0; 3], cover: None };

    /// Takes in a fade that comes before the others.
    fn include(&mut self, fade: &Mark) {
        let colour = fade.paint.colour();
        let taken = self.left * f64::from(colour.alpha()) / 255.0;
        self.added.iter_mut().zip(colour.0).for_each(|(added, channel)| *added += taken * f64::from(channel));
        self.left -= taken;
        self.cover = Some(fade.clone());
    }

    /// A plain mark as it looks through the veil.
    fn over(&self, mark: &Mark) -> Mark {
        if self.cover.is_none() {
            return mark.clone();
        }
        let mut colour = mark.paint.colour();
        for (channel, added) in colour.0.iter_mut().zip(self.added) {
            *channel = (self.left * f64::from(*channel) + added).round() as u8;
        }
        Mark { paint: Paint::Solid { colour, is_computed: true }, ..mark.clone() }
    }

    fn into_mark(self, is_opaque: bool) -> Option<Mark> {
        let [red, green, blue] = self.added.map(|added| (added / (1.0 - self.left)).round() as u8);
        let alpha = if is_opaque { 255 } else { (255.0 * (1.0 - self.left)).round() as u8 };
        Some(Mark { paint: Rgba([red, green, blue, alpha]).into(), ..self.cover? })
    }
}

/// The same picture to within a few levels, with few fades or one, and without the marks that have faded away.
pub fn folded<'a>(marks: impl DoubleEndedIterator<Item = &'a Mark>) -> Vec<Mark> {
    let mut from_top = Vec::new();
    let mut veil = Veil::NONE;
    let mut left_in_all = 1.0;
    for mark in marks.rev() {
        if mark.blend == Blend::Fade {
            veil.include(mark);
            left_in_all *= 1.0 - f64::from(mark.paint.colour().alpha()) / 255.0;
        } else if is_plain(mark) {
            from_top.push(veil.over(mark));
        } else {
            from_top.extend(std::mem::replace(&mut veil, Veil::NONE).into_mark(false));
            from_top.push(mark.clone());
        }
        if left_in_all < UNSEEN {
            break;
        }
    }
    from_top.extend(veil.into_mark(left_in_all < UNSEEN));
    from_top.reverse();
    from_top
}

/// Whether a fade over it is the same as a fade under it and a change of its colour.
fn is_plain(mark: &Mark) -> bool {
    mark.blend == Blend::Over && mark.gradient().is_none() && !matches!(mark.geometry, Geometry::Image(..))
}
