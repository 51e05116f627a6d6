//! Many scenes into many files: find them, plan their destinations, render or check, and report.
//!
//! ```no_run
//! use chickrender::batch::Batch;
//!
//! let batch = Batch { inputs: vec!["scenes".into()], outputs: vec!["out".into()], ..Batch::default() };
//! let report = batch.plan()?.run(&|| ());
//! assert!(report.is_success());
//! # Ok::<(), chickrender::batch::Refusal>(())
//! ```

mod clashes;
mod deliver;
mod destination;
mod edition;
mod find;
mod gallery;
mod lessons;
mod options;
mod pattern;
mod plan;
mod portable_name;
mod real_path;
mod report;
mod rivals;
mod sequence;
mod staging;
mod stale;
mod task;
mod temporary;

pub use find::{FoundScene, find_scenes};
pub use options::{Batch, Mode};
pub use plan::{Plan, Refusal};
pub use report::{Failure, Figure, Report, StaleCause, Status};
pub use temporary::remove_temporary_files;
