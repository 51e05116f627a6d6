//! Finds the ways between a gallery's folder, its figures and their scenes, and spells them for a page.

use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

const UNSAFE_IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// Symbolic links are not followed, since a page's links go through them too.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into())
}

/// The way from one folder down to a path, if it lies there.
pub fn below(folder: &Path, path: &Path) -> Option<PathBuf> {
    let way = absolute(path).strip_prefix(absolute(folder)).ok()?.to_owned();
    way.components().all(|step| step != Component::ParentDir).then_some(way)
}

/// The way from a folder to a path, if both are in the working folder. Any other might give away a private name.
pub fn way_within_working_folder(folder: &Path, path: &Path) -> Option<PathBuf> {
    let here = Path::new(".");
    let [from, to] = [below(here, folder)?, below(here, path)?];
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    Some(from.iter().skip(shared).map(|_| "..".as_ref()).chain(to.iter().skip(shared)).collect())
}

/// A relative path, spelt alike on every system.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// A relative path as a URL.
pub fn link(path: &Path) -> String {
    let encoded = |part: &std::ffi::OsStr| percent_encode(part.as_encoded_bytes(), UNSAFE_IN_LINKS).to_string();
    path.iter().map(encoded).collect::<Vec<_>>().join("/")
}
