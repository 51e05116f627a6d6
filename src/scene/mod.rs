//! Reads, merges and checks scene files, once, into a [`Scene`].

mod assets;
mod budget;
mod compile;
mod document;
mod entry;
mod fields;
mod loaded;
mod loader;
mod mentions;
mod model;
mod output;
mod sketch;
mod unchanged;
mod unworn;
mod written_script;

pub use assets::LFS_POINTER;
pub use document::read_lesson;
pub use fields::{json_schema, reference};
pub use loaded::Scene;
pub use loader::Loader;
pub use model::*;
pub use output::{Output, Still};
