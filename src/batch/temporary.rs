//! Temporary files and folders, listed so that a signal can remove them.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};
use std::{fs, io};

use tempfile::Builder;

/// The temporary files and folders that exist now.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// Held to read while a temporary file is made or renamed, and to write when the program is stopped.
static STOP: RwLock<()> = RwLock::new(());

/// For a program that is about to exit on a signal. Renders that are under way go no further.
pub fn remove_temporary_files() {
    std::mem::forget(STOP.write());
    for path in TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
}

/// Keeps [`remove_temporary_files`] waiting.
pub fn uninterrupted() -> RwLockReadGuard<'static, ()> {
    STOP.read().unwrap_or_else(PoisonError::into_inner)
}

/// A temporary file or folder beside its destination, which a signal will not leave behind.
pub struct Temporary<T> {
    pub inner: T,
    _listed: Listed,
}

/// Takes a path off the list of temporary ones when it is dropped.
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner).retain(|path| *path != self.0);
    }
}

impl<T: AsRef<Path>> Temporary<T> {
    pub fn beside(path: &Path, make: impl FnOnce(&mut Builder, &Path) -> io::Result<T>) -> io::Result<Self> {
        let _held = uninterrupted();
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let inner = make(Builder::new().prefix(".chickrender-").suffix(".tmp"), folder)?;
        TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner).push(inner.as_ref().into());
        Ok(Self { _listed: Listed(inner.as_ref().into()), inner })
    }
}
