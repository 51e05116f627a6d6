//! One edition of one scene, and all the figures that it is to make.

use std::path::PathBuf;

use super::deliver::{Delivered, deliver};
use super::destination::{Destination, OutputRequest, linked_destinations};
use super::edition::Edition;
use super::find::FoundScene;
use super::gallery::FailedFigure;
use super::options::{Batch, Mode};
use super::report::{Failure, Figure};
use crate::diagnostic::{Error, ErrorSink, Result};
use crate::format::Format;
use crate::lesson::LinkedFigure;
use crate::render::Render;
use crate::scene::{Loader, Scene};

/// One edition of one scene, with its destinations.
pub struct Task {
    pub found: FoundScene,
    pub destinations: Vec<Destination>,
    /// How many files a sequence of it has.
    pub pictures: usize,
    /// About how many times it will report progress.
    pub steps: u64,
    edition: Edition,
    loader: Loader,
    /// Without it, the scene is read again when the task is run.
    scene: Option<Scene>,
}

/// A task that failed, for the report and for the galleries.
pub struct TaskFailure {
    pub failure: Failure,
    pub figures: Vec<FailedFigure>,
}

impl TaskFailure {
    fn new(found: &FoundScene, edition: &Edition, not_made: &[Destination], error: Error) -> Self {
        let folder = found.path.ancestors().nth(found.relative.iter().count()).unwrap_or(&found.path);
        let figure = |destination: &Destination| match destination {
            Destination::File(path, _) if !found.is_in_lesson() => Some(FailedFigure {
                path: path.clone(),
                scene: found.path.clone(),
                book: folder.into(),
                variant: edition.variant.clone(),
                lang: edition.lang.clone(),
                error: error.to_string(),
            }),
            _ => None,
        };
        let figures = not_made.iter().filter_map(figure).collect();
        Self { failure: Failure { scene: found.path.clone(), error }, figures }
    }
}

impl Task {
    /// Reads a scene and places its figures. If any are asked for, it also lists the files that they must not
    /// overwrite, even if it fails.
    pub fn new(
        batch: &Batch,
        found: &FoundScene,
        edition: &Edition,
        requests: &[OutputRequest],
        keeps_scene: bool,
    ) -> (Result<Self, TaskFailure>, Vec<PathBuf>) {
        let loader = edition.loader(&batch.loader);
        let (scene, mut inputs) = found.load(&loader);
        if batch.mode != Mode::Validate {
            inputs.extend(loader.named_files(&found.path, found.comment.as_deref(), scene.is_ok()));
        }
        let destinations_in = |formats: &[Format]| match &found.comment {
            Some(comment) => linked_destinations(comment, edition),
            None => requests.iter().flat_map(|request| request.destinations(found, edition, formats)).collect(),
        };
        let scene = match scene {
            Ok(scene) => scene,
            Err(error) => {
                return (Err(TaskFailure::new(found, edition, &destinations_in(&[Format::Gif]), error)), inputs);
            }
        };
        let destinations = destinations_in(if batch.formats.is_empty() { scene.formats() } else { &batch.formats });
        let laps = if scene.output.seamless { 2 } else { 1 };
        let task = Self {
            found: found.clone(),
            pictures: scene.shown_frames().len(),
            steps: u64::from(scene.frames() + 1) * laps * destinations.len() as u64,
            destinations,
            edition: edition.clone(),
            loader,
            scene: keeps_scene.then_some(scene),
        };
        (Ok(task), inputs)
    }

    /// The figures that were made, and what went wrong with any others.
    pub fn run(mut self, mode: Mode, progress: &(dyn Fn() + Sync)) -> (Vec<Figure>, Option<TaskFailure>) {
        let mut figures = Vec::new();
        let scene = self.scene.take().map_or_else(|| self.found.load(&self.loader).0, Ok);
        let result = scene.and_then(|scene| self.deliver(scene, mode, progress, &mut figures));
        let failure = result.err().map(|error| {
            let is_made = |destination: &Destination| figures.iter().any(|figure| figure.path == destination.path());
            let not_made: Vec<_> = self.destinations.into_iter().filter(|destination| !is_made(destination)).collect();
            TaskFailure::new(&self.found, &self.edition, &not_made, error)
        });
        (figures, failure)
    }

    /// The image that one of its destinations is for, if it is in a lesson.
    pub fn link(&self, destination: usize) -> Option<&LinkedFigure> {
        self.found.comment.as_ref().map(|comment| &comment.figures[destination])
    }

    fn deliver(
        &self,
        mut scene: Scene,
        mode: Mode,
        progress: &(dyn Fn() + Sync),
        figures: &mut Vec<Figure>,
    ) -> Result<()> {
        if mode == Mode::Validate {
            return scene.validate();
        }
        let mut errors = ErrorSink::default();
        for (place, destination) in self.destinations.iter().enumerate() {
            if let Some(alt) = self.link(place).and_then(|link| link.alt.clone()) {
                scene.default_description = Some(alt);
            }
            let render = &Render { progress, ..Render::new(&scene) };
            let Some(Delivered { rendered, status, cause, bytes, leftovers }) =
                errors.keep(deliver(render, destination, mode))
            else {
                continue;
            };
            figures.push(Figure {
                scene: self.found.path.clone(),
                line: self.found.comment.as_ref().map(|comment| comment.line),
                variant: self.edition.variant.clone(),
                lang: self.edition.lang.clone(),
                title: render.scene.title().map(String::from),
                description: render.scene.description().map(String::from),
                path: destination.path().into(),
                format: destination.format(),
                bytes,
                rendered,
                status,
                cause,
                leftovers,
                prose_language: scene.prose_language.clone(),
                inputs: scene.inputs().into(),
            });
        }
        errors.finish()
    }
}
