//! Sets a parsed formula among the words of a line: its glyphs, its rules and its inserts.

mod layout;
mod rules;

pub use layout::MathsCache;
