//! The report of a batch: what became of each figure and each scene, as values and as JSON.

use std::path::PathBuf;

use serde_json::json;

use crate::diagnostic::Error;
use crate::format::Format;
use crate::render::Rendered;

/// What became of each figure, in the order that their scenes were found.
#[derive(Debug, Default)]
pub struct Report {
    /// The figures that rendered, whether or not their files were up to date.
    pub figures: Vec<Figure>,
    /// The scenes that did not.
    pub failures: Vec<Failure>,
    /// How many scenes were run without a fault, counting each variant and language.
    pub sound_scenes: usize,
    /// What the author should know about the batch as a whole.
    pub notes: Vec<String>,
}

/// One file, or one sequence of them.
#[derive(Debug)]
pub struct Figure {
    /// The scene file, or the lesson.
    pub scene: PathBuf,
    /// In a lesson, the line of the scene's comment.
    pub line: Option<usize>,
    /// The variant, if one was asked for.
    pub variant: Option<String>,
    /// The language, if one was asked for.
    pub lang: Option<String>,
    /// The scene's title.
    pub title: Option<String>,
    /// The scene's description.
    pub description: Option<String>,
    /// The file, or the pattern of a sequence.
    pub path: PathBuf,
    /// The format of the file.
    pub format: Format,
    /// The length of the file, or of all the files.
    pub bytes: u64,
    /// Its size and duration.
    pub rendered: Rendered,
    /// How it compares with what was there.
    pub status: Status,
    /// Why it is stale, if a checkout is to blame.
    pub cause: Option<StaleCause>,
    /// Frames that a longer run left beside a sequence.
    pub leftovers: Vec<PathBuf>,
    /// That of the title and the description, if it is known.
    pub(super) prose_language: Option<String>,
    /// The files that the scene was made from.
    pub(super) inputs: Vec<PathBuf>,
}

/// How a figure compares with its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The file is new, or has been replaced.
    Written,
    /// The file had these bytes already.
    Unchanged,
    /// A check found other bytes, or frames left over.
    Stale,
    /// A check found no file.
    Missing,
}

/// How a checkout made a file stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StaleCause {
    /// The file differs from its figure only in line endings.
    LineEndings,
    /// The file is the note that Git LFS leaves in place of one that it has not fetched.
    LfsPointer,
}

/// A scene that could not be read, run or written.
#[derive(Debug)]
pub struct Failure {
    /// The scene file.
    pub scene: PathBuf,
    /// What went wrong.
    pub error: Error,
}

impl Status {
    /// Every status.
    pub const ALL: [Self; 4] = [Self::Written, Self::Unchanged, Self::Stale, Self::Missing];

    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Written => "written",
            Self::Unchanged => "unchanged",
            Self::Stale => "stale",
            Self::Missing => "missing",
        }
    }

    /// Whether the file now holds the figure.
    pub const fn is_current(self) -> bool {
        matches!(self, Self::Written | Self::Unchanged)
    }
}

impl StaleCause {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::LineEndings => "line endings",
            Self::LfsPointer => "Git LFS pointer",
        }
    }
}

impl Report {
    /// Whether nothing failed, and every file now holds its figure.
    pub fn is_success(&self) -> bool {
        self.failures.is_empty() && self.figures.iter().all(|figure| figure.status.is_current())
    }

    /// The report as `--json` prints it.
    pub fn to_json(&self) -> String {
        let figures = self.figures.iter().map(|figure| {
            let mut entry = json!({
                "scene": figure.scene.to_string_lossy(),
                "variant": figure.variant,
                "path": figure.path.to_string_lossy(),
                "format": figure.format.extension(),
                "status": figure.status.name(),
                "title": figure.title,
                "description": figure.description,
                "width": figure.rendered.size.map(|size| size[0]),
                "height": figure.rendered.size.map(|size| size[1]),
                "bytes": figure.bytes,
                "pictures": figure.rendered.pictures,
                "duration": figure.rendered.seconds,
                "notes": figure.rendered.notes,
                "leftovers": figure.leftovers.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
            });
            for (key, value) in [("lang", figure.lang.as_deref()), ("cause", figure.cause.map(StaleCause::name))] {
                if let Some(value) = value {
                    entry[key] = value.into();
                }
            }
            if let Some(line) = figure.line {
                entry["line"] = line.into();
            }
            entry
        });
        let failures = self
            .failures
            .iter()
            .map(|failure| json!({ "scene": failure.scene.to_string_lossy(), "message": failure.error.to_string() }));
        format!(
            "{:#}\n",
            json!({ "ok": self.is_success(), "figures": figures.collect::<Vec<_>>(), "errors": failures.collect::<Vec<_>>() })
        )
    }
}
