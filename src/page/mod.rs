//! Lays canvases out in one picture: a scene's panels with their captions, or the frames of a sheet.

mod backdrop;
mod caption;
mod cells;
mod panels;
mod sheet;

pub use panels::Page;
pub use sheet::Sheet;
