//! One figure as of one save: its scene, and what has been found out about it.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Instant;

use chickrender::batch::FoundScene;
use chickrender::{Error, Format, Loader, Monitor, Placement, Result, Scene, SpeedChange, Timeline};
use serde_json::{Value, json};

use super::changes::{ChangeCounter, locked};
use super::options::RevisionOptions;
use super::revision_monitor::RevisionMonitor;
use crate::cli::messages;

/// A figure as of one save. Whatever needs its scene first loads it.
pub struct Revision {
    /// No other has it, even in another run of the program.
    pub id: String,
    pub monitor: Arc<RevisionMonitor>,
    found: Result<FoundScene>,
    loader: Loader,
    asks_for_still: bool,
    scene: OnceLock<Result<Scene>>,
    /// Every poll asks for it, and it takes a pass over all the ticks.
    description: OnceLock<Value>,
    state: Mutex<RevisionState>,
}

/// What is known of a revision so far.
#[derive(Default)]
pub struct RevisionState {
    pub dry_run: DryRunStage,
    /// Whether one of its files has changed, so that another revision must follow it.
    pub is_outdated: bool,
    /// When a page last asked for its pictures, which it does only for figures in view.
    pub asked_at: Option<Instant>,
    /// Whether it gets far enough to show anything.
    pub has_pictures: bool,
    pub error: Option<Error>,
    /// From this frame on, it has no pictures.
    pub fails_from: Option<u32>,
    pub has_failed_still: bool,
    pub canvases: Vec<Placement>,
    notes: Vec<String>,
}

/// How far the run has got that looks for a revision's errors.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum DryRunStage {
    #[default]
    Waiting,
    Running {
        percent: u32,
    },
    Done,
}

impl Revision {
    pub fn new(id: String, found: Result<FoundScene>, options: &RevisionOptions, changes: Arc<ChangeCounter>) -> Self {
        let monitor = Arc::new(RevisionMonitor::new(changes));
        found.iter().for_each(|found| monitor.will_read(&found.path));
        Self {
            id,
            loader: options.loader.clone().monitor(monitor.clone()),
            monitor,
            found,
            asks_for_still: options.asks_for_still,
            scene: OnceLock::new(),
            description: OnceLock::new(),
            state: Mutex::default(),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, RevisionState> {
        locked(&self.state)
    }

    /// Changes what is known, and tells the page.
    pub fn learn(&self, change: impl FnOnce(&mut RevisionState)) {
        change(&mut self.state());
        self.monitor.changes.add_one();
    }

    pub fn note_picture(&self) {
        if !self.state().has_pictures {
            self.learn(|state| state.has_pictures = true);
        }
    }

    pub fn note_no_pictures_from(&self, frame: u32) {
        self.learn(|state| state.fails_from = Some(state.fails_from.map_or(frame, |known| known.min(frame))));
    }

    /// Loads it, or waits for the thread that is doing so.
    pub fn scene(&self) -> Result<&Scene> {
        let is_new = self.scene.get().is_none();
        let scene = self.scene.get_or_init(|| {
            let scene = self.found.clone()?.load(&self.loader).0?;
            // This may take a run, which must not happen while the page waits for an answer.
            scene.timeline();
            Ok(scene)
        });
        if is_new {
            self.learn(|state| state.error = state.error.take().or_else(|| scene.as_ref().err().cloned()));
        }
        scene.as_ref().map_err(Error::clone)
    }

    /// Its scene, if that has run to its end without an error.
    pub fn scene_if_sound(&self) -> Option<&Scene> {
        let state = self.state();
        self.scene.get()?.as_ref().ok().filter(|_| state.dry_run == DryRunStage::Done && state.error.is_none())
    }

    /// Runs it to the end, to find what a render would say.
    pub fn run_dry(&self) {
        let outcome = self.scene().and_then(|scene| {
            if has_only_stills(scene) {
                scene.render(Format::Png, io::sink()).inspect(|_| self.note_picture()).map(|still| still.notes)
            } else {
                self.run_through(scene)
            }
        });
        if self.monitor.is_stopped() {
            return;
        }
        if !self.state().is_outdated {
            outcome.as_ref().err().into_iter().for_each(messages::report);
        }
        self.learn(|state| {
            state.dry_run = DryRunStage::Done;
            match outcome {
                Ok(notes) => state.notes = notes,
                Err(error) => state.error = Some(error),
            }
        });
    }

    fn run_through(&self, scene: &Scene) -> Result<Vec<String>> {
        let Timeline { first, ticks, .. } = scene.timeline();
        let mut run = scene.dry_run().inspect_err(|_| self.note_no_pictures_from(0))?;
        while run.advance().inspect_err(|_| self.note_no_pictures_from(run.tick().map_or(0, |tick| tick + 1)))? {
            if self.state().is_outdated {
                return Ok(Vec::new());
            }
            let Some(tick) = run.tick().filter(|tick| *tick >= first) else { continue };
            self.note_picture();
            let stage = DryRunStage::Running { percent: 100 * tick / ticks };
            if self.state().dry_run != stage {
                self.learn(|state| state.dry_run = stage);
            }
        }
        run.finish()
    }

    /// What the page needs, as `Revision` in `page/server.js` describes it.
    pub fn to_json(&self) -> Value {
        let printed = locked(&self.monitor.printout).version;
        let state = self.state();
        let scene = self.scene.get().and_then(|scene| scene.as_ref().ok());
        let canvases = state.canvases.iter().map(|canvas| json!({ "area": canvas.area, "size": canvas.size }));
        json!({
            "id": self.id,
            "scene": scene.map(|scene| self.description.get_or_init(|| self.describe(scene))),
            "canvases": canvases.collect::<Value>(),
            "isDone": state.dry_run == DryRunStage::Done,
            "percent": if let DryRunStage::Running { percent } = state.dry_run { Some(percent) } else { None },
            "hasPictures": state.has_pictures,
            "failsFrom": state.fails_from,
            "hasFailedStill": state.has_failed_still,
            "error": state.error.as_ref().map(Error::to_string),
            "notes": state.notes,
            "printed": printed,
        })
    }

    fn describe(&self, scene: &Scene) -> Value {
        let Timeline { first, every, last, ticks, seconds, loops } = scene.timeline();
        let change = |SpeedChange { tick, frame, speed }| json!({ "tick": tick, "frame": frame, "speed": speed });
        json!({
            "title": scene.title(),
            "description": scene.description(),
            "frames": scene.frames(),
            "ticks": ticks,
            "speedChanges": scene.speed_changes().into_iter().map(change).collect::<Value>(),
            "fps": scene.fps(),
            "first": first,
            "every": every,
            "last": last,
            "seconds": seconds,
            "loops": loops,
            "opensAsStill": self.asks_for_still || has_only_stills(scene),
        })
    }
}

fn has_only_stills(scene: &Scene) -> bool {
    let is_still = |format: &Format| matches!(format, Format::Png | Format::Svg | Format::Pdf);
    scene.formats().iter().any(is_still) && !scene.formats().iter().any(|format| format.is_animated())
}
