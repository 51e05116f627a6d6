//! All the figures on the page: which revision each shows, which must be loaded again, and which is run next.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use chickrender::Result;
use chickrender::batch::{Failure, FoundScene};
use serde_json::{Value, json};

use super::changes::{ChangeCounter, locked};
use super::options::RevisionOptions;
use super::revision::{DryRunStage, Revision};

/// How long a request for news waits before it is told that there is none.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// The figures that are being watched.
pub struct FigureList {
    /// What was named on the command line.
    pub name: String,
    /// Tells this run of the program from any other that a page has known.
    run: String,
    options: RevisionOptions,
    changes: Arc<ChangeCounter>,
    revisions_made: AtomicU64,
    figures: Mutex<Vec<WatchedFigure>>,
}

/// One scene, or one failure to find a scene.
struct WatchedFigure {
    name: String,
    found: Result<FoundScene>,
    revision: Arc<Revision>,
    /// The last revision that had pictures, until the present one has.
    older: Option<Arc<Revision>>,
}

impl FigureList {
    pub fn new(name: String, options: RevisionOptions) -> Self {
        let run = format!("{:016x}", RandomState::new().hash_one(std::process::id()));
        Self { name, run, options, changes: Arc::default(), revisions_made: 0.into(), figures: Mutex::default() }
    }

    /// Marks each revision whose files have changed, and says whether any file has.
    pub fn look_at_files(&self) -> bool {
        let mut has_changed = false;
        for figure in locked(&self.figures).iter() {
            let changes = locked(&figure.revision.monitor.files).changes();
            has_changed |= !changes.is_empty();
            // A save of a lesson leaves most of its figures as they were. The next search tells which.
            let lesson = figure.found.as_ref().ok().filter(|found| found.is_in_lesson()).map(|found| &found.path);
            if changes.iter().any(|file| Some(file) != lesson) {
                figure.revision.state().is_outdated = true;
            }
        }
        has_changed
    }

    /// Takes in what a search has found. A figure gets a new revision only if it has changed.
    pub fn update(&self, search: (Vec<FoundScene>, Vec<Failure>)) {
        let mut figures = locked(&self.figures);
        let ids =
            |figures: &[WatchedFigure]| figures.iter().map(|figure| figure.revision.id.clone()).collect::<Vec<_>>();
        let before = ids(&figures);
        let mut known: HashMap<_, _> = figures.drain(..).map(|figure| (figure.name.clone(), figure)).collect();
        for (name, found) in named(search) {
            figures.push(match known.remove(&name) {
                Some(figure) if figure.is_still_true_to(&found) => WatchedFigure { found, ..figure },
                figure => {
                    let older = figure.and_then(WatchedFigure::into_last_good_revision);
                    WatchedFigure { name, revision: self.new_revision(found.clone()), found, older }
                }
            });
        }
        known.values().flat_map(WatchedFigure::revisions).for_each(|revision| revision.monitor.stop());
        if ids(&figures) != before {
            self.changes.add_one();
        }
    }

    fn new_revision(&self, found: Result<FoundScene>) -> Arc<Revision> {
        let id = format!("{}-{}", self.run, self.revisions_made.fetch_add(1, Relaxed));
        Arc::new(Revision::new(id, found, &self.options, self.changes.clone()))
    }

    /// Starts the dry runs of as many revisions as there is room for, first those that a page has in view.
    pub fn start_dry_runs(&self) {
        let mut waiting = Vec::new();
        let mut running = 0;
        let mut running_in_view = 0;
        for figure in locked(&self.figures).iter_mut() {
            figure.drop_older_if_replaced();
            let state = figure.revision.state();
            match state.dry_run {
                DryRunStage::Waiting => waiting.push((state.asked_at, figure.revision.clone())),
                DryRunStage::Running { .. } => {
                    running += 1;
                    running_in_view += usize::from(state.asked_at.is_some());
                }
                DryRunStage::Done => {}
            }
        }
        waiting.sort_by_key(|(asked_at, _)| Reverse(*asked_at));
        // The rest leave half of the cores to the figures in view, which never wait for them.
        let cores = rayon::current_num_threads();
        for (asked_at, revision) in waiting {
            let has_room =
                if asked_at.is_some() { running_in_view < cores.max(2) } else { running < cores.div_ceil(2) };
            if has_room {
                running += 1;
                running_in_view += usize::from(asked_at.is_some());
                revision.learn(|state| state.dry_run = DryRunStage::Running { percent: 0 });
                thread::spawn(move || revision.run_dry());
            }
        }
    }

    pub fn revision(&self, id: &str) -> Option<Arc<Revision>> {
        locked(&self.figures).iter().flat_map(WatchedFigure::revisions).find(|revision| revision.id == id).cloned()
    }

    /// What there is to show, as `News` in `page/server.js` describes it, once it is no longer `known_version`.
    pub fn news(&self, known_version: &str) -> Value {
        let known = known_version.strip_prefix(&self.run).and_then(|rest| rest.strip_prefix('-')?.parse().ok());
        let version = format!("{}-{}", self.run, self.changes.wait(known, LONGEST_WAIT));
        let figures: Value = locked(&self.figures).iter().map(WatchedFigure::to_json).collect();
        json!({ "name": self.name, "run": self.run, "version": version, "figures": figures })
    }
}

impl WatchedFigure {
    fn revisions(&self) -> impl Iterator<Item = &Arc<Revision>> {
        self.older.iter().chain([&self.revision])
    }

    fn is_still_true_to(&self, found: &Result<FoundScene>) -> bool {
        let is_same_figure = || {
            // An error would name lines that may have moved.
            let scene = self.revision.scene_if_sound();
            found.as_ref().ok().zip(scene).is_some_and(|(found, scene)| found.is_same_figure_as(scene))
        };
        let is_outdated = self.revision.state().is_outdated;
        !is_outdated && (self.found == *found || is_same_figure())
    }

    fn drop_older_if_replaced(&mut self) {
        if let Some(older) = self.older.take_if(|_| self.revision.state().has_pictures) {
            older.monitor.stop();
        }
    }

    /// Stops all its work, except that the revision which it gives can still be asked for pictures.
    fn into_last_good_revision(self) -> Option<Arc<Revision>> {
        self.revision.state().is_outdated = true;
        let has_pictures = self.revision.state().has_pictures;
        let (kept, dropped) =
            if has_pictures { (Some(self.revision), self.older) } else { (self.older, Some(self.revision)) };
        dropped.iter().for_each(|revision| revision.monitor.stop());
        kept
    }

    fn to_json(&self) -> Value {
        json!({ "name": self.name, "revision": self.revision.to_json(), "older": self.older.as_deref().map(Revision::to_json) })
    }
}

/// The failures and then the scenes, each with a name that no other has.
fn named((scenes, failures): (Vec<FoundScene>, Vec<Failure>)) -> impl Iterator<Item = (String, Result<FoundScene>)> {
    let failures = failures.into_iter().map(|failure| (failure.scene.display().to_string(), Err(failure.error)));
    let mut uses = HashMap::new();
    failures.chain(scenes.into_iter().map(|scene| (scene.name(), Ok(scene)))).map(move |(name, found)| {
        let count = *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        (if count == 1 { name } else { format!("{name} ({count})") }, found)
    })
}
