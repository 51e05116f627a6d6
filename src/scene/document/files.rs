//! Reads the files that a scene is made of, and remembers which they were.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::node::Node;
use crate::diagnostic::{Diagnostic, Result, Source, Span, closest};
use crate::limits;
use crate::scene::budget::Budget;

/// The files that one scene has asked for, and what loading them has cost.
#[derive(Default)]
pub struct Files {
    /// Every path that was asked for, even in vain, so that a preview can watch it.
    pub opened: Vec<PathBuf>,
    pub budget: Budget,
}

/// A file, and the place that asked for it.
pub struct Wanted {
    pub path: PathBuf,
    pub by: Option<Span>,
}

/// The file that a scene in `folder` means by a name.
pub fn file_in(folder: &Path, name: &str) -> PathBuf {
    let name = name.replace('\\', "/");
    // The letters of a name on disk may be composed or not, whichever the scene's are.
    let composed = folder.join(name.nfc().collect::<String>());
    let decomposed = folder.join(name.nfd().collect::<String>());
    if !composed.exists() && decomposed.exists() { decomposed } else { composed }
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
        let folder = self.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let siblings =
            folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let mut siblings: Vec<_> = siblings.collect();
        siblings.sort();
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let siblings: Vec<_> = siblings.iter().map(String::as_str).collect();
        let lacks_extension = |sibling: &&str| Path::new(sibling).file_stem() == Some(name.as_ref().as_ref());
        let hint = match siblings.iter().copied().find(lacks_extension).or_else(|| closest(&name, &siblings)) {
            Some(sibling) if sibling != name => format!("did you mean `{sibling}`?"),
            _ if self.by.is_some() => "a path is relative to the file that it is written in".into(),
            _ => "check the path; `chickrender new FILE` starts a scene".into(),
        };
        let path = self.path.display();
        let message = match cause.kind() {
            io::ErrorKind::NotFound => format!("cannot find the {what} {path}"),
            _ => format!("cannot read the {what} {path}: {cause}"),
        };
        self.error(message).hint(hint)
    }
}

impl Files {
    pub fn read(&mut self, wanted: &Wanted, what: &str, most_bytes: u64) -> Result<Vec<u8>> {
        if !self.opened.contains(&wanted.path) {
            self.opened.push(wanted.path.clone());
        }
        let mut bytes = Vec::new();
        let read = File::open(&wanted.path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| wanted.unreadable(what, &cause))? as u64 > most_bytes {
            let message = format!("the {what} {} is past the limit of {} MiB", wanted.path.display(), most_bytes >> 20);
            return Err(wanted.error(message).hint("make it smaller, or split it").into());
        }
        Ok(bytes)
    }

    pub fn read_source(&mut self, wanted: &Wanted) -> Result<Arc<Source>> {
        let bytes = self.read(wanted, "scene", limits::SCENE_BYTES)?;
        let source = |text: &str| {
            Source::new(wanted.path.display().to_string(), wanted.path.parent().unwrap_or(Path::new("")), text)
        };
        // UTF-16 without its mark passes for UTF-8, but for its zeros.
        if let Some(text) = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0')) {
            return Ok(source(text));
        }
        let lossy = source(&String::from_utf8_lossy(&bytes));
        let (at, letter) = lossy.text.match_indices(['\0', char::REPLACEMENT_CHARACTER]).next().unwrap_or_default();
        let error = Span::new(&lossy, at..at + letter.len()).error("this file is not UTF-8");
        Err(error.hint("save it again with the encoding UTF-8").into())
    }
}
