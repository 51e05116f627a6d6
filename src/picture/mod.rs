//! One frame as flat lists of discs, paths and images: all that a painter or a vector file needs.

mod area;
mod crossing;
mod mark;
mod pane;

pub use area::{Area, Viewport};
pub use mark::{Blend, Clip, Coat, Disc, Geometry, Mark, Outline, Paint};
pub use pane::{OldPaint, Pane, Picture};
