//! Rectangles of whole pixels, and the place and scale of a canvas in a picture.

use std::ops::Range;

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

/// Where a panel's canvas lies in the picture, and how large it is drawn.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub area: Area,
    /// Pixels for each of the canvas's units.
    pub scale: f64,
    /// Whether marks must say which text they are part of, as those of a still do.
    pub keeps_words: bool,
}

impl Viewport {
    /// For drawing that nobody sees.
    pub const EMPTY: Self = Self { area: Area::of_size([0, 0]), scale: 1.0, keeps_words: false };
}

impl Area {
    pub const fn of_size([width, height]: [u32; 2]) -> Self {
        Self { left: 0, top: 0, width, height }
    }

    pub const fn size(self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub const fn pixel_count(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Without this many pixels along each side.
    pub const fn inset(self, margin: u32) -> Self {
        let width = self.width.saturating_sub(2 * margin);
        let height = self.height.saturating_sub(2 * margin);
        Self { left: self.left + margin, top: self.top + margin, width, height }
    }

    /// The same pixels, when the picture that it lies in is put at `place` in a larger one.
    pub const fn within(self, place: Self) -> Self {
        Self { left: place.left + self.left, top: place.top + self.top, ..self }
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        let left = self.left.min(other.left);
        let top = self.top.min(other.top);
        let right = self.columns().end.max(other.columns().end) as u32;
        let bottom = self.rows().end.max(other.rows().end) as u32;
        Self { left, top, width: right - left, height: bottom - top }
    }

    pub const fn columns(self) -> Range<usize> {
        self.left as usize..(self.left + self.width) as usize
    }

    pub const fn rows(self) -> Range<usize> {
        self.top as usize..(self.top + self.height) as usize
    }
}
