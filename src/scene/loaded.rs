//! The library's [`Scene`]: a loaded figure, with a model for each panel and its output settings.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::model::Model;
use super::output::Output;
use crate::colour::Rgba;
use crate::diagnostic::{Error, Result, Source};
use crate::format::Format;
use crate::lesson::LessonScene;
use crate::monitor::Monitor;
use crate::pacing::Pacing;
use crate::pen::GradientFill;

/// A figure that is ready to render: every file read, every name resolved and every type checked.
pub struct Scene {
    pub(super) title: Option<String>,
    pub(super) description: Option<String>,
    /// A lesson's alt text, or else a sketch's `describe()`.
    pub(crate) default_description: Option<String>,
    /// That of the title or the description, if it is known.
    pub(crate) prose_language: Option<String>,
    pub(super) inputs: Vec<PathBuf>,
    /// The `js` blocks of a lesson that it runs.
    pub(super) blocks_run: Vec<Arc<Source>>,
    pub(super) origin: SceneOrigin,
    /// Those that it declares, unless one of them has been chosen.
    pub(crate) variants: Vec<String>,
    pub(crate) lang: Option<String>,
    pub(crate) frames: u32,
    pub(crate) fps: f64,
    pub(crate) output: Output,
    /// One for each panel, or just one.
    pub(crate) models: Vec<Model>,
    pub(crate) panels: Option<Panels>,
    pub(crate) monitor: Option<Arc<dyn Monitor>>,
    /// Rendering fills it in, since a timeline's conditions take a run.
    pub(crate) paced: OnceLock<Result<Pacing>>,
}

/// What a scene was loaded from, so that it can be loaded again in another way.
#[derive(Clone)]
pub struct SceneOrigin {
    pub source: Arc<Source>,
    /// In a lesson, this is read in place of `source`.
    pub comment: Option<Arc<LessonScene>>,
    /// Its file's one true path, if it has a file.
    pub identity: Option<PathBuf>,
    /// Each `PATH=VALUE`, in order.
    pub overrides: Vec<Arc<Source>>,
    pub variant: Option<String>,
}

/// The page that panels are laid out on.
pub struct Panels {
    pub columns: usize,
    pub paper: Option<Rgba>,
    /// The page's gradient, if it has one.
    pub backdrop: Option<GradientFill>,
}

impl Scene {
    /// The title, in the scene's language.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The description, in the scene's language.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref().or(self.default_description.as_deref())
    }

    /// The number of steps that it simulates.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// Steps a second, when it plays.
    pub fn fps(&self) -> f64 {
        self.fps
    }

    /// The formats that its `[output]` table asks for.
    pub fn formats(&self) -> &[Format] {
        &self.output.formats
    }

    /// The files that it was made from: itself, its parents, its fonts and its images.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// Says which panel an error came from, if there are panels.
    pub(crate) fn in_panel(&self, index: usize, error: Error) -> Error {
        if self.panels.is_some() { in_panel(index, error) } else { error }
    }
}

/// Adds the number of a panel to an error.
pub fn in_panel(index: usize, error: Error) -> Error {
    error.hint(&format!("this is in panel {}", index + 1))
}
