//! From files and overrides to one merged tree whose keys are all known.

mod audit;
mod blocks;
mod files;
mod merge;
mod merged;
mod node;
mod overrides;
mod syntax;
mod variant_names;

pub use audit::{is_file_look, type_of};
pub use blocks::{named_blocks, nearest_block};
pub use files::{Files, Wanted, read_lesson};
pub use merge::entry_names;
pub use merged::Document;
pub use node::{Data, Item, Node, Table};
pub use overrides::with_paths_spelt_out;
