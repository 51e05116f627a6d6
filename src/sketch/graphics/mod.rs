//! p5's drawing, on the sketch's own canvas, on a `p5.Graphics` or on a `p5.Image`. It knows no JavaScript.
//!
//! A [`Graphics`] holds p5's settings, and draws with a pen into a `backing`, which paints pixels only when asked.
//! Its marks are in the canvas's own pixels whatever `--scale` is, so the scale can change no number.

mod allowance;
mod backing;
mod canvas;
mod colours;
mod fonts;
mod images;
mod open_shape;
mod shadow;
mod shapes;
mod shared;
mod state;
mod text;
mod vertices;

pub use backing::bitmap_of;
pub use canvas::Graphics;
pub use colours::{ColourMode, ColourSettings, ModalColour};
pub use fonts::TextSettings;
pub use images::{ImageFit, ImageSource};
pub use open_shape::{OpenShape, ShapeKind, VertexKind};
pub use shared::SharedState;
pub use state::{BoxMode, DrawState, PaintStyle, ShapePart};
pub use text::{TextBox, TextExtent};
