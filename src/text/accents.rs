//! Moves an accent that its font leaves beside its letter, or in it, as many do the arrow of F⃗.

use tiny_skia::Rect;
use unicode_normalization::char::canonical_combining_class;

use crate::vector::{Vec2, vec2};

/// An accent that is nearer than this to its letter, in ems, runs into it.
const LEAST_GAP: f32 = 0.035;
/// The gap that a moved accent gets.
const GAP: f32 = 0.06;

/// Where on its letter an accent belongs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Perch {
    Above,
    Below,
    /// Through it or around it.
    Across,
}

impl Perch {
    /// For the accents that go on any letter. Those of one script are left to that script's fonts.
    pub fn of(letter: char) -> Option<Self> {
        let is_general = matches!(letter as u32, 0x300..=0x36f | 0x1ab0..=0x1aff | 0x1dc0..=0x1dff | 0x20d0..=0x20f0);
        match is_general.then(|| canonical_combining_class(letter))? {
            230 => Some(Self::Above),
            220 => Some(Self::Below),
            1 => Some(Self::Across),
            _ => matches!(letter, '\u{20dd}'..='\u{20e4}').then_some(Self::Across),
        }
    }
}

/// The ink of a letter, and how high and low its accents reach so far.
pub struct AccentStack {
    letter: Rect,
    top: f32,
    bottom: f32,
}

impl AccentStack {
    pub fn on(letter: Rect) -> Self {
        Self { letter, top: letter.top(), bottom: letter.bottom() }
    }

    /// Adds an accent with this ink, and says how far it must move. An anchored one moves only if it has to.
    pub fn add(&mut self, ink: Rect, perch: Perch, is_anchored: bool) -> Vec2 {
        let middle = |ink: Rect| (ink.left() + ink.right()) / 2.0;
        let is_over_letter = (self.letter.left()..=self.letter.right()).contains(&middle(ink));
        let across = if is_anchored && is_over_letter { 0.0 } else { middle(self.letter) - middle(ink) };
        let push = |gap: f32| if gap < LEAST_GAP { GAP - gap } else { 0.0 };
        let down = match perch {
            Perch::Above => -push(self.top - ink.bottom()),
            Perch::Below => push(ink.top() - self.bottom),
            Perch::Across => 0.0,
        };
        self.cover(ink.top() + down, ink.bottom() + down);
        vec2(across.into(), down.into())
    }

    /// Makes later accents clear these heights too.
    pub fn cover(&mut self, top: f32, bottom: f32) {
        self.top = self.top.min(top);
        self.bottom = self.bottom.max(bottom);
    }
}
