//! Finds the scenes among files and folders.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::report::Failure;
use crate::diagnostic::Diagnostic;

/// A scene file that was named, or found in a folder.
pub struct FoundScene {
    pub path: PathBuf,
    /// Where it stands below the folder that was named, or just its name.
    pub relative: PathBuf,
}

/// The scenes, by name within each folder, and whatever could not be searched.
pub fn scenes(inputs: &[PathBuf]) -> (Vec<FoundScene>, Vec<Failure>) {
    let mut found = Vec::new();
    let mut failures = Vec::new();
    let mut fail =
        |scene: &Path, problem: Diagnostic| failures.push(Failure { scene: scene.into(), error: problem.into() });
    for input in inputs {
        if !input.is_dir() {
            found.push(FoundScene { path: input.clone(), relative: name_of(input) });
            continue;
        }
        let before = found.len();
        let is_visible = |entry: &DirEntry| entry.depth() == 0 || !starts_with(entry.path(), b'.');
        for entry in WalkDir::new(input).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_scene(entry.path()) => {
                    found.push(FoundScene {
                        relative: entry.path().strip_prefix(input).unwrap_or(entry.path()).into(),
                        path: entry.into_path(),
                    });
                }
                // A link that leads nowhere matters only if it might have been a scene.
                Err(cause) if cause.path().is_none_or(|path| is_scene(path) || path.is_dir()) => {
                    fail(
                        cause.path().unwrap_or(input),
                        Diagnostic::new(cause.to_string()).hint("mend the link or the permissions"),
                    );
                }
                _ => {}
            }
        }
        if found.len() == before {
            let hint = "a scene's name ends in .toml, and does not start with `_`";
            fail(input, Diagnostic::new(format!("there are no scenes in {}", input.display())).hint(hint));
        }
    }
    (found, failures)
}

/// The name that its figures take. Every sketch's folder has a `sketch.js` or an `index.html`, so those take the folder's.
fn name_of(scene: &Path) -> PathBuf {
    let name = scene.file_name().unwrap_or_default();
    let is_usual = ["sketch.js", "index.html"].iter().any(|usual| name.eq_ignore_ascii_case(usual));
    let folder = || Path::new(".").join(scene).parent()?.canonicalize().ok()?.file_name().map(PathBuf::from);
    // The extension is there to be replaced, whatever dots the folder's name has.
    is_usual.then(folder).flatten().map_or_else(|| name.into(), |folder| folder.with_added_extension("js"))
}

fn starts_with(path: &Path, byte: u8) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().first() == Some(&byte))
}

fn is_scene(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        && !starts_with(path, b'_')
        && !starts_with(path, b'.')
}
