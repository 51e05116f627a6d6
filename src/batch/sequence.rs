//! Replaces the files of a PNG sequence together, once all its pictures are made.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use tempfile::TempDir;

use super::options::Mode;
use super::pattern::Pattern;
use super::real_path::resolve;
use super::report::{StaleCause, Status};
use super::rivals::{SequenceSnapshot, take_turn};
use super::staging::{Staged, cannot_write, make_durable};
use super::stale::Diagnosis;
use super::temporary::{Temporary, uninterrupted};

/// Pictures on their way to their files. Those that differ wait in a temporary folder until all are made.
pub struct StagedSequence<'a> {
    pattern: &'a Pattern,
    count: usize,
    mode: Mode,
    waiting: OnceLock<io::Result<Temporary<TempDir>>>,
    at_start: SequenceSnapshot,
    /// The number of the first picture that a check has found stale, and the cause.
    first_stale: Mutex<Option<(usize, Option<StaleCause>)>>,
    is_missing: AtomicBool,
    pub bytes: AtomicU64,
}

impl<'a> StagedSequence<'a> {
    pub fn new(pattern: &'a Pattern, count: usize, mode: Mode) -> Self {
        Self {
            pattern,
            count,
            mode,
            waiting: OnceLock::new(),
            at_start: if mode == Mode::Write { SequenceSnapshot::take(pattern) } else { SequenceSnapshot::default() },
            first_stale: None.into(),
            is_missing: false.into(),
            bytes: 0.into(),
        }
    }

    pub fn keep(&self, number: usize, bytes: &[u8]) -> io::Result<()> {
        let path = self.pattern.file(number, self.count);
        self.bytes.fetch_add(bytes.len() as u64, Relaxed);
        match fs::metadata(&path) {
            Ok(there)
                if there.is_file()
                    && there.len() == bytes.len() as u64
                    && fs::read(&path).is_ok_and(|old| old == bytes) =>
            {
                return Ok(());
            }
            Ok(there) if there.is_dir() => return Err(cannot_write(&path)(io::ErrorKind::IsADirectory.into())),
            Ok(_) if self.mode == Mode::Write => {}
            Ok(there) => self.note_stale(number, there.is_file().then(|| File::open(&path).ok()).flatten(), bytes),
            Err(_) => self.is_missing.store(true, Relaxed),
        }
        if self.mode == Mode::Write { self.set_aside(number, bytes).map_err(cannot_write(&path)) } else { Ok(()) }
    }

    fn note_stale(&self, number: usize, file: Option<File>, bytes: &[u8]) {
        let mut diagnosis = Diagnosis::new(file.map(BufReader::new));
        diagnosis.follow(bytes);
        let mut first = self.first_stale.lock().expect("noting a picture cannot panic");
        if first.is_none_or(|(first, _)| number < first) {
            *first = Some((number, diagnosis.finish()));
        }
    }

    fn set_aside(&self, number: usize, bytes: &[u8]) -> io::Result<()> {
        let folder = self.waiting.get_or_init(|| {
            Temporary::beside(&resolve(self.pattern.as_path()), |builder, folder| builder.tempdir_in(folder))
        });
        let folder = folder.as_ref().map_err(|cause| io::Error::new(cause.kind(), cause.to_string()))?;
        let _held = uninterrupted();
        fs::write(folder.inner.path().join(number.to_string()), bytes)
    }

    pub fn commit(self) -> io::Result<(Status, Option<StaleCause>)> {
        if self.mode == Mode::Write {
            return Ok((self.replace()?, None));
        }
        Ok(match self.first_stale.into_inner().expect("noting a picture cannot panic") {
            Some((_, cause)) => (Status::Stale, cause),
            None if self.is_missing.into_inner() => (Status::Missing, None),
            None => (Status::Unchanged, None),
        })
    }

    /// Each picture that is waiting, and the file that it is to become.
    fn changes(&self) -> Vec<(PathBuf, PathBuf)> {
        let Some(Ok(folder)) = self.waiting.get() else { return Vec::new() };
        (1..=self.count)
            .map(|number| (folder.inner.path().join(number.to_string()), self.pattern.file(number, self.count)))
            .filter(|(new, _)| new.exists())
            .collect()
    }

    fn replace(&self) -> io::Result<Status> {
        let changes = self.changes();
        let replaced = changes.iter().map(|(_, path)| path.as_path()).collect();
        let _turn = take_turn(&self.pattern.folder());
        self.at_start
            .refuse_mixture(self.pattern, self.count, &replaced)
            .map_err(cannot_write(self.pattern.as_path()))?;
        let mut renames = Vec::new();
        for (new, path) in &changes {
            match fs::symlink_metadata(path) {
                Ok(there) if !there.is_file() => write_through(new, path)?,
                Ok(there) => {
                    prepare_successor(new, &there).map_err(cannot_write(path))?;
                    renames.push((new, path));
                }
                Err(_) => renames.push((new, path)),
            }
        }
        // Ctrl-C waits, so that it cannot leave some pictures old and some new.
        let _held = uninterrupted();
        renames.iter().try_for_each(|(new, path)| fs::rename(new, path).map_err(cannot_write(path)))?;
        Ok(if changes.is_empty() { Status::Unchanged } else { Status::Written })
    }
}

/// Readies a picture to take an old file's place.
fn prepare_successor(new: &Path, old: &fs::Metadata) -> io::Result<()> {
    let file = File::options().write(true).open(new)?;
    file.set_permissions(old.permissions())?;
    make_durable(&file)
}

/// Gives a picture to a link or a device, as any other figure would be given.
fn write_through(new: &Path, path: &Path) -> io::Result<()> {
    let mut staged = Staged::new(path, Mode::Write)?;
    staged.write_all(&fs::read(new)?)?;
    staged.commit().map(drop)
}
