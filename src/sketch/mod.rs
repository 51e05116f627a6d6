//! Runs a p5.js sketch, and gives each frame as marks and as what its probes read. It knows no scene.
//!
//! A [`Program`] is started as a [`Session`], whose thread holds the `engine`. There the JavaScript in `js` and the
//! `natives` make up p5, and `graphics` does its drawing.

mod artwork;
mod code;
mod console;
mod engine;
mod failure;
mod frame;
mod graphics;
mod installation;
mod keyboard;
mod modules;
mod names;
mod natives;
mod probes;
mod program;
mod sandbox;
mod session;

pub use artwork::{Additions, Artwork, Seen};
pub use code::{HtmlPage, JsToken, JsTokenKind, PageScript, Script, tokens_of, with_portable_powers};
#[cfg(any(fuzzing, test))]
pub use code::{callees_around, expression_around};
pub use frame::{CanvasSize, FrameInput, SketchFrame};
pub use keyboard::{key_named, key_names};
pub use names::p5_reference;
pub use program::{ProbeCode, ProbedValue, Program};
pub use sandbox::Sandbox;
pub use session::Session;
