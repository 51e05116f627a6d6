//! One frame as flat lists of discs, paths and images: all that a painter or a vector file needs.

mod area;
mod blend;
mod crossing;
mod effects;
mod mark;
mod moved;
mod outline;
mod pane;
mod soft_disc;
mod stencil;
mod writing;

pub use area::{Area, Viewport};
pub use blend::Blend;
pub use effects::{Clip, Effects, Gradient, GradientCourse};
pub use mark::{Coat, Disc, Geometry, Mark, Paint};
pub use moved::whole_pixel;
pub use outline::{FillRule, Outline};
pub use pane::{OldPaint, Pane, Picture};
pub use soft_disc::SoftDisc;
pub use stencil::{Stencil, StencilSpan};
pub use writing::{FontFile, Glyph, TextWriter, WrittenText};
