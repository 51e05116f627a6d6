//! Fonts, and the setting of text as letters' outlines. It knows no scene.
//!
//! A paragraph is cut into `clusters`, which `bidi` gives a direction and `runs` a font and a script.
//! The `shaper` turns each run into glyphs, and the `typesetter` lines them up.

mod accents;
mod bidi;
mod clusters;
mod colour_glyph;
mod cut;
mod embolden;
mod face;
mod fonts;
mod glyph;
mod proof;
mod runs;
mod shaper;
mod spelling;
mod typefaces;
mod typesetter;
mod typography;
mod wrap;

pub use clusters::{FIGURE_SPACE, PUNCTUATION_SPACE, is_ignorable};
pub use face::Face;
pub use fonts::Fonts;
pub use glyph::GlyphLayer;
pub use proof::{Unwritable, first_unwritable};
pub use typefaces::Typeface;
pub use typesetter::{Align, CAP_HEIGHT, Caption, LINE_HEIGHT, Lettering, Typesetter};
pub use typography::Typography;
