//! Replaces the files of a PNG sequence together, once all its pictures are made.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use tempfile::TempDir;

use super::options::Mode;
use super::pattern::Pattern;
use super::real_path::resolve;
use super::report::Status;
use super::staging::{Staged, cannot_write};
use super::temporary::{Temporary, uninterrupted};

/// Pictures on their way to their files. Those that differ wait in a temporary folder until all are made.
pub struct StagedSequence<'a> {
    pattern: &'a Pattern,
    count: usize,
    mode: Mode,
    waiting: OnceLock<io::Result<Temporary<TempDir>>>,
    is_stale: AtomicBool,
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
            is_stale: false.into(),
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
            Ok(_) => self.is_stale.store(true, Relaxed),
            Err(_) => self.is_missing.store(true, Relaxed),
        }
        if self.mode == Mode::Write { self.set_aside(number, bytes).map_err(cannot_write(&path)) } else { Ok(()) }
    }

    fn set_aside(&self, number: usize, bytes: &[u8]) -> io::Result<()> {
        let folder = self.waiting.get_or_init(|| {
            Temporary::beside(&resolve(self.pattern.as_path()), |builder, folder| builder.tempdir_in(folder))
        });
        let folder = folder.as_ref().map_err(|cause| io::Error::new(cause.kind(), cause.to_string()))?;
        let _held = uninterrupted();
        fs::write(folder.inner.path().join(number.to_string()), bytes)
    }

    pub fn commit(self) -> io::Result<Status> {
        let Some(Ok(folder)) = self.waiting.into_inner() else {
            return Ok(match (self.is_stale.into_inner(), self.is_missing.into_inner()) {
                (true, _) => Status::Stale,
                (_, true) => Status::Missing,
                _ => Status::Unchanged,
            });
        };
        let changed = (1..=self.count)
            .map(|number| (folder.inner.path().join(number.to_string()), self.pattern.file(number, self.count)))
            .filter(|(new, _)| new.exists());
        let mut renames = Vec::new();
        for (new, path) in changed {
            match fs::symlink_metadata(&path) {
                Ok(there) if !there.is_file() => write_through(&new, &path)?,
                Ok(there) => {
                    fs::set_permissions(&new, there.permissions()).map_err(cannot_write(&path))?;
                    renames.push((new, path));
                }
                Err(_) => renames.push((new, path)),
            }
        }
        // Ctrl-C waits, so that it cannot leave some pictures old and some new.
        let _held = uninterrupted();
        renames.iter().try_for_each(|(new, path)| fs::rename(new, path).map_err(cannot_write(path)))?;
        Ok(Status::Written)
    }
}

/// Gives a picture to a link or a device, as any other figure would be given.
fn write_through(new: &Path, path: &Path) -> io::Result<()> {
    let mut staged = Staged::new(path, Mode::Write)?;
    staged.write_all(&fs::read(new)?)?;
    staged.commit().map(drop)
}
