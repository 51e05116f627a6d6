//! Finds the scenes among files, lessons and folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::lessons;
use super::report::Failure;
use crate::diagnostic::{Diagnostic, Result};
use crate::lesson::LessonScene;
use crate::paths::{is_lesson, is_toml};
use crate::scene::{Loader, Scene};

/// The files of other tools that often lie among a book's, each with the sections that give it away.
const OTHER_TOOLS: [(&str, &[&str]); 3] = [
    ("book.toml", &["book", "build", "preprocessor"]),
    ("Cargo.toml", &["package", "workspace"]),
    ("pyproject.toml", &["project", "tool", "build-system"]),
];

/// A scene that was named or found: a file of its own, a sketch, or a comment in a lesson.
#[derive(Clone, PartialEq)]
pub struct FoundScene {
    /// Its file, which may be a lesson.
    pub path: PathBuf,
    /// Where that stands below the folder that was named, or just its name.
    pub(super) relative: PathBuf,
    pub(super) comment: Option<Arc<LessonScene>>,
}

impl FoundScene {
    /// Its file. In a lesson, its first figure follows, as in `orbits.md: figures/moon.gif`.
    pub fn name(&self) -> String {
        match &self.comment {
            Some(comment) => format!("{}: {}", self.path.display(), comment.figures[0].name),
            None => self.path.display().to_string(),
        }
    }

    /// Whether it is a comment in a lesson.
    pub const fn is_in_lesson(&self) -> bool {
        self.comment.is_some()
    }

    /// Whether it is the comment that a scene was loaded from, in a later save of the lesson that left that figure as
    /// it was. Its lines may have moved.
    pub fn is_same_figure_as(&self, scene: &Scene) -> bool {
        self.comment.as_deref().is_some_and(|comment| scene.is_unchanged_in(comment))
    }

    /// Reads it, and lists the files that it asked for, even if it failed.
    pub fn load(&self, loader: &Loader) -> (Result<Scene>, Vec<PathBuf>) {
        match &self.comment {
            Some(comment) => loader.load_from_lesson(comment, &self.path),
            None => loader.load_and_list(&self.path),
        }
    }
}

/// The scenes in some files and folders, by name within each folder, and whatever could not be searched.
pub fn find_scenes(inputs: &[PathBuf]) -> (Vec<FoundScene>, Vec<Failure>) {
    let mut search = SceneSearch::default();
    for input in inputs {
        let before = search.count;
        let nothing_found = if input.is_dir() {
            search.add_folder(input);
            Diagnostic::new(format!("there are no scenes in {}", input.display()))
                .hint("a scene's name ends in .toml, and does not start with `_`")
                .hint("a lesson counts once it has a <!-- chickrender sketch --> comment, and a sketch must be named itself")
        } else {
            search.add_file(input, name_of(input), input.parent().unwrap_or(input));
            Diagnostic::new(format!("there are no figures in {}", input.display()))
                .hint("below a block of code, write <!-- chickrender sketch --> and then a link to an image")
        };
        if search.count == before {
            search.failures.push(Failure { scene: input.clone(), error: nothing_found.into() });
        }
    }
    (search.found, search.failures)
}

/// What has been found so far.
#[derive(Default)]
struct SceneSearch {
    found: Vec<FoundScene>,
    failures: Vec<Failure>,
    /// Of scenes and failures, with those that were met twice.
    count: usize,
    /// A lesson's figures have one place, however often it is named.
    lessons: BTreeSet<PathBuf>,
}

impl SceneSearch {
    fn add_folder(&mut self, folder: &Path) {
        // Other people's packages hold scenes and lessons too.
        let is_searched = |entry: &DirEntry| {
            entry.depth() == 0 || !(starts_with(entry.path(), b'.') || entry.file_name() == "node_modules")
        };
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_searched) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && may_hold_scenes(entry.path()) => {
                    let path = entry.path();
                    if !is_for_another_tool(path) {
                        self.add_file(path, path.strip_prefix(folder).unwrap_or(path).into(), folder);
                    }
                }
                // A link that leads nowhere matters only if it might have led to a scene.
                Err(cause) if cause.path().is_none_or(|path| may_hold_scenes(path) || path.is_dir()) => {
                    self.count += 1;
                    let error = Diagnostic::new(cause.to_string()).hint("mend the link or the permissions");
                    self.failures.push(Failure { scene: cause.path().unwrap_or(folder).into(), error: error.into() });
                }
                _ => {}
            }
        }
    }

    /// `folder` is the one that was named, or else the file's own.
    fn add_file(&mut self, path: &Path, relative: PathBuf, folder: &Path) {
        let found = |comment| FoundScene { path: path.into(), relative: relative.clone(), comment };
        if !is_lesson(path) {
            self.count += 1;
            return self.found.push(found(None));
        }
        let scenes = lessons::read(path, folder);
        self.count += scenes.len();
        if !self.lessons.insert(std::path::absolute(path).unwrap_or_else(|_| path.into())) {
            return;
        }
        for scene in scenes {
            match scene {
                Ok(scene) => self.found.push(found(Some(Arc::new(scene)))),
                Err(error) => self.failures.push(Failure { scene: path.into(), error }),
            }
        }
    }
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

/// Site generators give `_` to pages that are shown, such as `_index.md`, so it hides only a scene file.
fn may_hold_scenes(path: &Path) -> bool {
    !starts_with(path, b'.') && (is_lesson(path) || (is_toml(path) && !starts_with(path, b'_')))
}

/// The name is not enough, since a scene may well be about a book.
fn is_for_another_tool(path: &Path) -> bool {
    let Some((_, sections)) = OTHER_TOOLS.iter().find(|(name, _)| path.ends_with(name)) else { return false };
    let table = std::fs::read_to_string(path).ok().and_then(|text| text.parse::<toml::Table>().ok());
    table.is_some_and(|table| sections.iter().any(|section| table.contains_key(*section)))
}
