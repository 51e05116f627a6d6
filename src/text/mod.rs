//! Fonts, and the setting of text as letters' outlines. It knows no scene.
//!
//! A paragraph is cut into `clusters`, which `bidi` gives a direction and `runs` a font and a script.
//! The `shaper` turns each run into glyphs, and the `typesetter` lines them up with any `maths`, as a `block`.

mod accents;
mod bidi;
mod block;
mod clusters;
mod colour_glyph;
mod cut;
mod embolden;
mod face;
mod font_style;
mod fonts;
mod glyph;
mod maths;
mod paragraphs;
mod proof;
mod prose;
mod runs;
mod shaper;
mod spelling;
mod tex;
mod typefaces;
mod typesetter;
mod typography;
mod wrap;

pub use block::{Align, CAP_HEIGHT, TextBlock, VerticalAlign};
pub use clusters::{FIGURE_SPACE, MINUS, PUNCTUATION_SPACE, WORD_JOINER, is_ignorable};
pub use face::Face;
pub use font_style::FontStyle;
pub use fonts::Fonts;
pub use glyph::GlyphLayer;
pub use proof::{Unwritable, first_unwritable};
pub use prose::Prose;
pub use tex::{FilledMaths, Maths, TexMistake, starts_with_command, unquoted};
pub use typefaces::Typeface;
pub use typesetter::{Caption, Lettering, Typesetter};
pub use typography::Typography;
