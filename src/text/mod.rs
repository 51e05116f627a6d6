//! Fonts, and the setting of text as letters' outlines. It knows no scene.

mod fonts;
mod typesetter;

pub use fonts::{Face, Fonts};
pub use typesetter::{Align, CAP_HEIGHT, Caption, LINE_HEIGHT, Lettering, Typesetter};
