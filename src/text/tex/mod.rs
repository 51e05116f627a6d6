//! TeX between dollars. `ratex` parses it and lays it out as KaTeX does, and we draw its glyphs as any others.
//!
//! Live values, and words in scripts that TeX's fonts lack, are cut out of the `source` and set as ordinary text.
//! TeX sees each such insert as one character of the right size. So a formula is parsed once, and its layout
//! is worked out again only when a value changes its width.

mod fonts;
mod mistakes;
mod parsed;
mod reading;
mod source;
mod subscripts;

pub use fonts::{for_inserts, glyph_source, is_in_serif};
pub use mistakes::{TexMistake, starts_with_command};
pub use parsed::{FilledMaths, Maths};
pub use source::{Insert, InsertContent, unquoted};
