//! TeX between dollars. `ratex` parses it and lays it out as KaTeX does, and we draw its glyphs as any others.
//!
//! Live values, and words in scripts that TeX's fonts lack, are cut out of the `source` and set as ordinary text.
//! TeX sees each such insert as one character of the right size. So a formula is parsed once, and its `layout`
//! is worked out again only when a value changes its width.

mod fonts;
mod layout;
mod mistakes;
mod parsed;
mod reading;
mod rules;
mod source;
mod subscripts;

pub use layout::MathsCache;
pub use mistakes::{TexMistake, is_command};
pub use parsed::{FilledMaths, Maths};
pub use source::unquoted;
