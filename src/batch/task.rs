//! One edition of one scene, and all the figures that it is to make.

use std::path::PathBuf;

use super::deliver::{Delivered, deliver};
use super::destination::{Destination, OutputRequest};
use super::edition::Edition;
use super::find::FoundScene;
use super::options::{Batch, Mode};
use super::report::{Failure, Figure};
use crate::diagnostic::{ErrorSink, Result};
use crate::render::Render;
use crate::scene::{Loader, Scene};

/// One edition of one scene, with its destinations.
pub struct Task {
    pub path: PathBuf,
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

impl Task {
    /// Reads a scene and places its figures. If any are asked for, it also lists the files that they must not
    /// overwrite, even if it fails.
    pub fn new(
        batch: &Batch,
        found: &FoundScene,
        edition: &Edition,
        requests: &[OutputRequest],
        keeps_scene: bool,
    ) -> (Result<Self, Failure>, Vec<PathBuf>) {
        let path = found.path.clone();
        let loader = edition.loader(&batch.loader);
        let (scene, inputs) =
            if requests.is_empty() { (loader.load(&path), Vec::new()) } else { loader.load_and_list_named(&path) };
        let scene = match scene {
            Ok(scene) => scene,
            Err(error) => return (Err(Failure { scene: path, error }), inputs),
        };
        let formats = if batch.formats.is_empty() { scene.formats() } else { &batch.formats };
        let places = |request: &OutputRequest| request.destinations(found, edition, formats);
        let destinations: Vec<_> = requests.iter().flat_map(places).collect();
        let laps = if scene.output.seamless { 2 } else { 1 };
        let task = Self {
            path,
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
    pub fn run(mut self, mode: Mode, progress: &(dyn Fn() + Sync)) -> (Vec<Figure>, Option<Failure>) {
        let mut figures = Vec::new();
        let scene = self.scene.take().map_or_else(|| self.loader.load(&self.path), Ok);
        let result =
            scene.and_then(|scene| self.deliver(&Render { progress, ..Render::new(&scene) }, mode, &mut figures));
        (figures, result.err().map(|error| Failure { scene: self.path, error }))
    }

    fn deliver(&self, render: &Render, mode: Mode, figures: &mut Vec<Figure>) -> Result<()> {
        if mode == Mode::Validate {
            return render.scene.validate();
        }
        let mut errors = ErrorSink::default();
        for destination in &self.destinations {
            let Some(Delivered { rendered, status, cause, bytes, leftovers }) =
                errors.keep(deliver(render, destination, mode))
            else {
                continue;
            };
            figures.push(Figure {
                scene: self.path.clone(),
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
            });
        }
        errors.finish()
    }
}
