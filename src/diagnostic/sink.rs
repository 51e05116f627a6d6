//! Collects errors, so that one run reports all the mistakes in a scene.

use super::error::{Diagnostic, Error, MOST_REPORTED, Result};
use super::source::Span;

/// After this many errors that it has already, a sink stops the search for more.
const MOST_REPEATS: usize = 200;

/// The errors found so far, one for each place.
#[derive(Default)]
pub struct ErrorSink {
    diagnostics: Vec<Diagnostic>,
    /// How often one of them was met again, as in a force that acts on many groups.
    repeats: usize,
}

/// Proof that an [`ErrorSink`] holds an error. Only a sink can make one.
#[derive(Clone, Copy, Debug)]
pub struct Reported(());

/// Why part of a scene could not be checked. Only a sink turns this into an [`Error`] for users.
#[derive(Debug)]
pub enum CheckError {
    New(Error),
    /// It needs something whose mistake has been reported, and to say more would be noise.
    Reported(Reported),
}

/// The result of checking part of a scene.
pub type Checked<T> = Result<T, CheckError>;

impl ErrorSink {
    pub fn add(&mut self, error: impl Into<CheckError>) -> Reported {
        match error.into() {
            CheckError::New(error) => error.diagnostics.into_iter().for_each(|diagnostic| self.add_one(diagnostic)),
            CheckError::Reported(reported) => return reported,
        }
        Reported(())
    }

    fn add_one(&mut self, diagnostic: Diagnostic) {
        let is_same = |known: &Diagnostic| {
            known.span == diagnostic.span && (known.span.is_some() || known.message == diagnostic.message)
        };
        if self.diagnostics.iter().any(is_same) {
            self.repeats += 1;
        } else if self.diagnostics.len() < MOST_REPORTED {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Collects a failure, and gives proof of it to whatever needs the value.
    pub fn report<T>(&mut self, result: Result<T, impl Into<CheckError>>) -> Result<T, Reported> {
        result.map_err(|error| self.add(error))
    }

    /// Collects a failure of something that the rest can do without.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<CheckError>>) -> Option<T> {
        self.report(result).ok()
    }

    /// Fails if further errors would go unreported, so that looking for them is wasted.
    pub fn require_room(&self) -> Result<(), Reported> {
        if self.is_full() { Err(Reported(())) } else { Ok(()) }
    }

    pub fn is_full(&self) -> bool {
        self.diagnostics.len() >= MOST_REPORTED || self.repeats >= MOST_REPEATS
    }

    /// Fails if anything has been collected.
    pub fn require_empty(&self) -> Result<(), Reported> {
        if self.diagnostics.is_empty() { Ok(()) } else { Err(Reported(())) }
    }

    /// Fails with whatever was collected, in the order of the file.
    pub fn finish(self) -> Result<()> {
        self.finish_with(Ok(()))
    }

    /// The outcome of work that has reported to this sink, unless anything was collected.
    pub fn finish_with<T>(mut self, outcome: Checked<T>) -> Result<T> {
        let outcome = self.report(outcome);
        if self.diagnostics.is_empty() {
            return Ok(outcome.expect("what has been reported is in the sink that made the proof"));
        }
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.as_ref().map(Span::position));
        Err(Error { diagnostics: self.diagnostics })
    }
}

impl CheckError {
    /// Adds a hint, unless the error has been reported already.
    #[must_use]
    pub fn hint(self, hint: &str) -> Self {
        match self {
            Self::New(error) => Self::New(error.hint(hint)),
            Self::Reported(_) => self,
        }
    }
}

impl From<Error> for CheckError {
    fn from(error: Error) -> Self {
        Self::New(error)
    }
}

impl From<Diagnostic> for CheckError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::New(diagnostic.into())
    }
}

impl From<Reported> for CheckError {
    fn from(reported: Reported) -> Self {
        Self::Reported(reported)
    }
}
