//! Follows links to the one real name of a file, so that two paths to it are known to be the same.

use std::path::{Component, Path, PathBuf};

/// The one name of the file that a path leads to, through any links, whether or not it exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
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
