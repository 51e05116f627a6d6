//! Tells whether the files that a figure has read are still as they were.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Some file systems keep times no finer than this, so a file this young may change and keep its time.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);
/// A larger file is judged by its length and its times alone.
const MOST_BYTES_COMPARED: u64 = 1 << 20;

/// Each file as it was just before it was first read. One that was missing has no stamp.
#[derive(Default)]
pub struct FileStamps(BTreeMap<PathBuf, Option<FileStamp>>);

/// What a file was like, at the end of any links.
struct FileStamp {
    outside: FileOutside,
    /// A hash, if it is small and could be read.
    content: Option<u64>,
    /// Whether it was old enough for any later change to show on its outside.
    is_settled: bool,
}

/// What can be known of a file without reading it.
#[derive(PartialEq)]
struct FileOutside {
    length: u64,
    modified: Option<SystemTime>,
    /// Tells it from another file with the same length and time, as in a copy of its folder.
    identity: [u64; 3],
}

impl FileStamps {
    pub fn add(&mut self, path: &Path) {
        self.0.entry(path.into()).or_insert_with(|| FileStamp::of(path));
    }

    /// The files that have changed since they were added, or since the last call.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        self.0.iter_mut().filter_map(|(path, stamp)| renew(stamp, path).then(|| path.clone())).collect()
    }
}

/// Brings a stamp up to date, and says whether the file has changed.
fn renew(stamp: &mut Option<FileStamp>, path: &Path) -> bool {
    if stamp.as_ref().is_some_and(|old| old.is_settled && FileOutside::of(path).as_ref() == Some(&old.outside)) {
        return false;
    }
    match (std::mem::replace(stamp, FileStamp::of(path)), &*stamp) {
        (Some(old), Some(new)) => old.content != new.content || (new.content.is_none() && old.outside != new.outside),
        (old, new) => old.is_some() != new.is_some(),
    }
}

impl FileStamp {
    fn of(path: &Path) -> Option<Self> {
        let outside = FileOutside::of(path)?;
        let is_young = outside.modified.and_then(|time| time.elapsed().ok()).is_some_and(|age| age < COARSEST_CLOCK);
        let bytes = (outside.length <= MOST_BYTES_COMPARED).then(|| fs::read(path).ok()).flatten();
        let content = bytes.map(|bytes| BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes));
        Some(Self { outside, content, is_settled: !is_young })
    }
}

impl FileOutside {
    /// Only an ordinary file has one, since to read a pipe could take for ever.
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok().filter(Metadata::is_file)?;
        Some(Self { length: metadata.len(), modified: metadata.modified().ok(), identity: identity_of(&metadata) })
    }
}

#[cfg(unix)]
fn identity_of(metadata: &Metadata) -> [u64; 3] {
    use std::os::unix::fs::MetadataExt;
    [metadata.ino(), metadata.ctime() as u64, metadata.ctime_nsec() as u64]
}

#[cfg(not(unix))]
fn identity_of(metadata: &Metadata) -> [u64; 3] {
    let created = metadata.created().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    [0, created.unwrap_or_default().as_secs(), created.unwrap_or_default().subsec_nanos().into()]
}
