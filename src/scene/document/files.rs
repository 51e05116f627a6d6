//! Reads the files that a scene is made of, and remembers which they were.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::node::Node;
use crate::diagnostic::{Diagnostic, Result, Source, Span, unreadable};
use crate::lesson::may_hold_scenes;
use crate::limits;
use crate::monitor::Monitor;
use crate::paths::{file_in, is_lesson, is_sketch};
use crate::scene::budget::Budget;

/// The files that one scene has asked for, and what loading them has cost.
#[derive(Default)]
pub struct Files {
    /// Every path that was asked for, even in vain, so that a preview can watch it.
    pub opened: Vec<PathBuf>,
    pub budget: Budget,
    pub monitor: Option<Arc<dyn Monitor>>,
}

/// A file, and the place that asked for it.
pub struct Wanted {
    pub path: PathBuf,
    pub by: Option<Span>,
}

impl Wanted {
    /// The file that a value names, relative to the file that wrote it.
    pub fn by(node: &Node) -> Result<Self> {
        let path = file_in(&node.span.source.folder, node.text()?);
        Ok(Self { path, by: Some(node.span.clone()) })
    }

    pub fn error(&self, message: String) -> Diagnostic {
        self.by.as_ref().map_or_else(|| Diagnostic::new(&message), |span| span.error(&message))
    }

    fn unreadable(&self, what: &str, cause: &io::Error) -> Diagnostic {
        match &self.by {
            Some(span) => {
                unreadable(what, &self.path, cause, "a path is relative to the file that it is written in").or_at(span)
            }
            None => unreadable(what, &self.path, cause, "check the path; `chickrender new FILE` starts a scene"),
        }
    }
}

impl Files {
    /// Counts a file among those that the scene is made of.
    pub fn note(&mut self, path: &Path) {
        if !self.opened.iter().any(|opened| opened == path) {
            self.opened.push(path.into());
            self.monitor.iter().for_each(|monitor| monitor.will_read(path));
        }
    }

    pub fn read(&mut self, wanted: &Wanted, what: &str, most_bytes: u64) -> Result<Vec<u8>> {
        self.note(&wanted.path);
        let mut bytes = Vec::new();
        let read = File::open(&wanted.path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| wanted.unreadable(what, &cause))? as u64 > most_bytes {
            let message = format!("the {what} {} is past the limit of {} MiB", wanted.path.display(), most_bytes >> 20);
            return Err(wanted.error(message).hint("make it smaller, or split it").into());
        }
        Ok(bytes)
    }

    /// The text of a scene. A script or a page stands for a scene that only runs it.
    pub fn read_scene(&mut self, wanted: &Wanted) -> Result<Arc<Source>> {
        if is_lesson(&wanted.path) {
            let error = wanted.error(format!("{} is a lesson, and not one scene", wanted.path.display()));
            return Err(error.hint("name a .toml file, a script or a page").into());
        }
        if !is_sketch(&wanted.path) {
            return self.read_text(wanted, "scene", limits::SCENE_BYTES);
        }
        let sketch = self.read_text(wanted, "sketch", limits::SCRIPT_BYTES)?;
        let name = toml::Value::from(wanted.path.file_name().unwrap_or_default().to_string_lossy().as_ref());
        Ok(Source::new(&sketch.name, &sketch.folder, &format!("sketch.files = {name}\n")))
    }

    pub fn read_text(&mut self, wanted: &Wanted, what: &str, most_bytes: u64) -> Result<Arc<Source>> {
        decode(wanted, &self.read(wanted, what, most_bytes)?)
    }
}

/// The text of a Markdown file. One that plainly has no scene gives nothing, whatever its encoding.
pub fn read_lesson(path: &Path) -> Result<Option<Arc<Source>>> {
    let wanted = Wanted { path: path.into(), by: None };
    let bytes = Files::default().read(&wanted, "lesson", limits::LESSON_BYTES)?;
    // Without its zeros, UTF-16 shows its Latin words.
    let has_scenes = may_hold_scenes(&String::from_utf8_lossy(&bytes).replace('\0', ""));
    has_scenes.then(|| decode(&wanted, &bytes)).transpose()
}

fn decode(wanted: &Wanted, bytes: &[u8]) -> Result<Arc<Source>> {
    let source = |text: &str| {
        Source::new(wanted.path.display().to_string(), wanted.path.parent().unwrap_or(Path::new("")), text)
    };
    // UTF-16 without its mark passes for UTF-8, but for its zeros.
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')) {
        return Ok(source(text));
    }
    let lossy = source(&String::from_utf8_lossy(bytes));
    let (at, letter) = lossy.text.match_indices(['\0', char::REPLACEMENT_CHARACTER]).next().unwrap_or_default();
    let error = Span::new(&lossy, at..at + letter.len()).error("this file is not UTF-8");
    Err(error.hint("save it again with the encoding UTF-8").into())
}
