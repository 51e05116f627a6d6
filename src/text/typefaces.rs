//! The three built-in kinds of letter, each upright and italic, and the usual names that stand for them.

use std::sync::{Arc, OnceLock};

use super::face::Face;

/// A kind of letter. Each is a Liberation font, with the widths of Arial, Times New Roman or Courier New.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Typeface {
    Sans,
    Serif,
    Mono,
}

macro_rules! liberation {
    ($name:literal) => {
        include_bytes!(concat!("../../assets/fonts/Liberation", $name, ".ttf"))
    };
}

pub(super) static LIBERATION: &[u8] = liberation!("Sans-Regular");
pub(super) static LIBERATION_BOLD: &[u8] = liberation!("Sans-Bold");

/// For each typeface, upright and then italic: the regular file and the bold one.
static FILES: [[[&[u8]; 2]; 2]; 3] = [
    [[LIBERATION, LIBERATION_BOLD], [liberation!("Sans-Italic"), liberation!("Sans-BoldItalic")]],
    [
        [liberation!("Serif-Regular"), liberation!("Serif-Bold")],
        [liberation!("Serif-Italic"), liberation!("Serif-BoldItalic")],
    ],
    [
        [liberation!("Mono-Regular"), liberation!("Mono-Bold")],
        [liberation!("Mono-Italic"), liberation!("Mono-BoldItalic")],
    ],
];

impl Typeface {
    pub const ALL: [Self; 3] = [Self::Sans, Self::Serif, Self::Mono];

    /// The names that a style sheet may ask for it by.
    pub const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Sans => &[
                "sans-serif",
                "Arial",
                "Helvetica",
                "Helvetica Neue",
                "Verdana",
                "Tahoma",
                "Trebuchet MS",
                "Segoe UI",
                "Liberation Sans",
                "system-ui",
                "ui-sans-serif",
                "sans",
            ],
            Self::Serif => &["serif", "Times New Roman", "Times", "Georgia", "Liberation Serif", "ui-serif"],
            Self::Mono => &[
                "monospace",
                "Courier New",
                "Courier",
                "Consolas",
                "Menlo",
                "Monaco",
                "Lucida Console",
                "Liberation Mono",
                "ui-monospace",
            ],
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|typeface| typeface.names().iter().any(|own| own.eq_ignore_ascii_case(name)))
    }

    /// It is opened when it is first asked for.
    pub fn face(self, is_italic: bool, is_bold: bool) -> &'static Arc<Face> {
        static FACES: [[[OnceLock<Arc<Face>>; 2]; 2]; 3] = [const { [const { [const { OnceLock::new() }; 2] }; 2] }; 3];
        let [kind, slant, weight] = [self as usize, is_italic.into(), is_bold.into()];
        FACES[kind][slant][weight]
            .get_or_init(|| Face::new(FILES[kind][slant][weight]).expect("a built-in font is sound"))
    }
}
