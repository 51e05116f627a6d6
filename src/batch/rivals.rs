//! Keeps two runs that write one PNG sequence from mixing their frames.
//!
//! They take turns to put their frames in place, and each first looks for what the other has done meanwhile.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::pattern::Pattern;

/// The files of a sequence at one moment, each with its length and when it was written.
#[derive(Default)]
pub struct SequenceSnapshot(BTreeMap<PathBuf, (u64, Option<SystemTime>)>);

impl SequenceSnapshot {
    pub fn take(pattern: &Pattern) -> Self {
        let stamped = |(_, path)| {
            let there = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
            Some((path, (there.len(), there.modified().ok())))
        };
        Self(pattern.existing().filter_map(stamped).collect())
    }

    /// Fails if replacing only these files would leave a hole, or a frame that another run has written since.
    pub fn refuse_mixture(&self, pattern: &Pattern, count: usize, replaced: &BTreeSet<&Path>) -> io::Result<()> {
        let now = Self::take(pattern);
        let own = (1..=count).map(|number| pattern.file(number, count));
        let mut kept = own.chain(now.0.keys().cloned()).filter(|path| !replaced.contains(path.as_path()));
        let Some(changed) = kept.find(|path| self.0.get(path) != now.0.get(path)) else { return Ok(()) };
        Err(io::Error::other(format!(
            "another run changed {} during this one; give each run a sequence of its own",
            changed.display()
        )))
    }
}

/// Waits for a turn at the files in a folder, which lasts until the result is dropped. The lock is on the folder, so
/// no file is left behind. Some systems cannot lock one, and there nobody waits.
pub fn take_turn(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.lock().is_ok())
}
