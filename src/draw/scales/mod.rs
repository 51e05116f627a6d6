//! What charts, axes and grids share: round ticks, numerals that fit between them, and titles.

pub mod inscription;
pub mod ruler;
pub mod ticks;
