//! The files that a sketch may read: those in its own folder or the working folder that are not hidden.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::diagnostic::{Diagnostic, unreadable};
use crate::html::is_remote;
use crate::limits;
use crate::paths::file_in;

/// Where a sketch's paths start, and how far they may lead.
#[derive(Clone)]
pub struct Sandbox {
    folder: PathBuf,
    /// With their links followed.
    roots: Vec<PathBuf>,
}

/// Why a sketch cannot have a file.
pub enum Denial {
    /// A browser would fail too, and the sketch may have a plan for that.
    Missing(Diagnostic),
    Forbidden(Diagnostic),
}

impl Sandbox {
    pub fn new(folder: &Path) -> Self {
        let roots = [Path::new(".").join(folder), ".".into()];
        Self { folder: folder.into(), roots: roots.iter().flat_map(|root| root.canonicalize()).collect() }
    }

    /// The file that a sketch means by a name, if it may read it. It need not exist.
    pub fn path_of(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        if is_remote(name) {
            let error = Diagnostic::new(format!("`{name}` is on the network, which a sketch cannot reach"));
            return Err(error.hint("save the file beside the sketch, and load it by its name"));
        }
        let path = file_in(&self.folder, name);
        let real = followed(&path);
        let within: Vec<_> = self.roots.iter().flat_map(|root| real.strip_prefix(root)).collect();
        if within.is_empty() {
            let error = Diagnostic::new(format!("`{name}` is outside the sketch's folder and the working folder"));
            return Err(error.hint("copy it beside the sketch, or run from a folder that holds them both"));
        }
        if is_hidden(Path::new(name)) || within.iter().all(|path| is_hidden(path)) {
            let error = Diagnostic::new(format!("`{name}` is hidden, so a sketch may not read it"));
            return Err(error.hint("give the file and its folders names that do not start with a dot"));
        }
        Ok(path)
    }

    /// Fails unless a path that [`Self::path_of`] has allowed is a file. Opening a pipe would wait for ever.
    pub fn require_file(path: &Path) -> Result<(), Denial> {
        let metadata = path.metadata().map_err(|cause| missing(path, &cause))?;
        let (cause, cure) = if !metadata.is_file() {
            ("is not an ordinary file".into(), "give the name of a file")
        } else if metadata.len() > limits::ASSET_BYTES {
            (format!("is past the limit of {} MiB", limits::ASSET_BYTES >> 20), "make it smaller")
        } else {
            return Ok(());
        };
        Err(Denial::Forbidden(Diagnostic::new(format!("{} {cause}", path.display())).hint(cure)))
    }

    /// Reads what [`Self::path_of`] has allowed.
    pub fn read(path: &Path) -> Result<Vec<u8>, Denial> {
        Self::require_file(path)?;
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(limits::ASSET_BYTES).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|cause| missing(path, &cause))
    }
}

impl From<Denial> for Diagnostic {
    fn from(denial: Denial) -> Self {
        let (Denial::Missing(error) | Denial::Forbidden(error)) = denial;
        error
    }
}

fn missing(path: &Path, cause: &io::Error) -> Denial {
    Denial::Missing(unreadable("file", path, cause, "a path is relative to the sketch"))
}

/// Where a path leads, as far as it exists. So a refusal never tells whether a file outside is there.
fn followed(path: &Path) -> PathBuf {
    let mut real = Path::new(".").canonicalize().unwrap_or_default();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}

fn is_hidden(path: &Path) -> bool {
    path.components().any(|part| matches!(part, Component::Normal(name) if name.as_encoded_bytes().starts_with(b".")))
}
