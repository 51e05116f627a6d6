//! Errors as values: where, what, and how to mend it.

mod error;
mod report;
mod sink;
mod source;
mod spelling;
mod unreadable;

pub use error::{Diagnostic, Error, Location, Result};
pub use sink::{CheckError, Checked, ErrorSink, Reported};
pub use source::{Source, Span};
pub use spelling::{closest, did_you_mean, listed};
pub use unreadable::unreadable;
