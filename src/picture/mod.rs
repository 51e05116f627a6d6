//! One frame as flat lists of discs, paths and images: all that a painter or a vector file needs.

mod area;
mod crossing;
mod effects;
mod mark;
mod outline;
mod pane;

pub use area::{Area, Viewport};
pub use effects::{Clip, Effects, Gradient, GradientCourse};
pub use mark::{Blend, Coat, Disc, Geometry, Mark, Paint};
pub use outline::Outline;
pub use pane::{OldPaint, Pane, Picture};
