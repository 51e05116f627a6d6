//! Follows links to what a path really names: one file, however it is spelt, or a stream that is open already.

use std::path::{Component, Path, PathBuf};

/// More links in a row than this are a loop.
const MOST_LINKS: usize = 40;

/// A file that the shell has opened for a program, and that a path such as `/dev/stdout` or `/dev/fd/3` names.
#[derive(Clone, Copy)]
pub enum OpenStream {
    StandardOutput,
    StandardError,
    Other,
}

/// The open stream that a path leads to, through any links, if it leads to one.
pub fn open_stream(path: &Path) -> Option<OpenStream> {
    let own_descriptors = Path::new("/dev/fd").canonicalize().ok()?;
    let mut path = std::path::absolute(path).ok()?;
    for _ in 0..MOST_LINKS {
        let folder = path.parent()?.canonicalize().ok()?;
        let is_own = folder == own_descriptors;
        if is_own || (folder.starts_with("/proc") && folder.ends_with("fd")) {
            return Some(match path.file_name()?.to_str() {
                Some("1") if is_own => OpenStream::StandardOutput,
                Some("2") if is_own => OpenStream::StandardError,
                _ => OpenStream::Other,
            });
        }
        path = folder.join(path.read_link().ok()?);
    }
    None
}

/// The one name of the file that a path leads to, through any links, whether or not it exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    fn follow(path: &Path, links_left: &mut usize) -> PathBuf {
        if let Ok(real) = path.canonicalize() {
            return real;
        }
        let folder =
            follow(path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")), links_left);
        match (path.components().next_back(), path.read_link()) {
            (_, Ok(target)) if *links_left > 0 => {
                *links_left -= 1;
                follow(&folder.join(target), links_left)
            }
            (Some(Component::ParentDir), _) => folder.parent().unwrap_or(&folder).into(),
            (last, _) => folder.join(last.map_or("".as_ref(), Component::as_os_str)),
        }
    }
    // Only a working folder that has been deleted cannot be made absolute.
    std::path::absolute(path).map_or_else(|_| path.into(), |absolute| follow(&absolute, &mut { MOST_LINKS }))
}
