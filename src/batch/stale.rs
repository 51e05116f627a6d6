//! Tells when a file is stale because of how Git checked it out, and not because its scene changed.

use std::io::{BufRead, Read};

use super::report::StaleCause;
use crate::scene::LFS_POINTER;

/// Follows a figure's bytes from where they part from its file's, for as long as a checkout could explain that.
pub struct Diagnosis<R> {
    /// The rest of the file, while the two differ only in line endings.
    rest: Option<R>,
    is_pointer: bool,
}

impl<R: BufRead> Diagnosis<R> {
    /// A pointer differs from any figure at once, so `rest` is then the whole file.
    pub fn new(mut rest: Option<R>) -> Self {
        let start = rest.as_mut().and_then(|rest| rest.fill_buf().ok());
        Self { is_pointer: start.is_some_and(|start| start.starts_with(LFS_POINTER)), rest }
    }

    /// Takes the next bytes of the figure.
    pub fn follow(&mut self, bytes: &[u8]) {
        self.rest.take_if(|rest| {
            let mut there = without_returns(rest);
            !without_returns(bytes).all(|byte| there.next() == Some(byte))
        });
    }

    pub fn finish(self) -> Option<StaleCause> {
        if self.is_pointer {
            return Some(StaleCause::LfsPointer);
        }
        without_returns(self.rest?).next().is_none().then_some(StaleCause::LineEndings)
    }
}

fn without_returns(bytes: impl BufRead) -> impl Iterator<Item = u8> {
    Read::bytes(bytes).map_while(Result::ok).filter(|byte| *byte != b'\r')
}
