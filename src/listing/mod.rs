//! Sets JavaScript as a coloured listing. It knows no scene.
//!
//! `syntax` says what each stretch of a script is, an `excerpt` takes some of its lines, and a `block` lays them out.

mod block;
mod colours;
mod excerpt;
mod syntax;

pub use block::{CodeInks, Listing};
pub use colours::CodeColours;
pub use excerpt::{CodeLine, NumberedCode};
