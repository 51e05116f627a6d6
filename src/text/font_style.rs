//! Bold, italic and monospace letters, in any mix.

use std::ops::BitOr;

/// Which kind of letter a text has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontStyle {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_mono: bool,
}

impl FontStyle {
    pub const PLAIN: Self = Self { is_bold: false, is_italic: false, is_mono: false };
    pub const BOLD: Self = Self { is_bold: true, ..Self::PLAIN };
    pub const ITALIC: Self = Self { is_italic: true, ..Self::PLAIN };
    pub const MONO: Self = Self { is_mono: true, ..Self::PLAIN };
}

impl BitOr for FontStyle {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            is_bold: self.is_bold || other.is_bold,
            is_italic: self.is_italic || other.is_italic,
            is_mono: self.is_mono || other.is_mono,
        }
    }
}
