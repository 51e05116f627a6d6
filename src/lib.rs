//! Turns a p5.js sketch or a short TOML scene into the GIF, video or print figure for a lesson.
//!
//! ```
//! use chickrender::{Format, Scene};
//!
//! let scene = Scene::parse(
//!     r#"
//!     frames = 60
//!
//!     [chick]
//!     pos = [200, 40]
//!
//!     [[forces]]
//!     type = "gravity"
//!     "#,
//! )?;
//! let mut gif = Vec::new();
//! let rendered = scene.render(Format::Gif, &mut gif)?;
//!
//! assert!(gif.starts_with(b"GIF89a"));
//! assert_eq!(rendered.seconds, Some(1.2));
//! # Ok::<(), chickrender::Error>(())
//! ```
//!
//! A [`Scene`] is one figure, and a [`Loader`] reads one with overrides. [`batch`] renders many
//! into files, as the command line does. An [`Error`] displays with its file, line and cure.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

// The stages, in the order that data flows.
mod lesson;

mod formula;
mod scene;
mod sketch;

mod sim;

mod draw;

mod source;

mod page;

mod raster;

mod encode;

mod render;

pub mod batch;

// Built for tests too, so that the usual checks keep it in step with the parsers.
#[cfg(any(fuzzing, test))]
pub mod fuzzing;

// What passes from stage to stage.
mod outcome;
mod pacing;
mod picture;
mod plot_ranges;
mod rows;

// What several stages share.
mod bitmap;
mod colour;
mod diagnostic;
mod fingerprint;
mod format;
mod html;
mod image_file;
mod limits;
mod listing;
mod monitor;
mod paths;
mod pen;
mod pixel_ops;
mod svg_file;
mod text;
mod theme;
mod vector;
mod words;
mod xml;

pub use diagnostic::{Diagnostic, Error, Location, Result};
pub use format::Format;
pub use monitor::{Monitor, PrintedLine};
pub use render::{DryRun, Placement, Playback, Rendered, SpeedChange, Timeline, WorldView};
pub use scene::{Loader, Scene, json_schema, reference};
pub use sketch::p5_reference;
