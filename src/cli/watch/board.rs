//! All the figures on the page: which take each shows, which must be taken again, and which is tried out next.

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

use super::bell::{Bell, locked};
use super::options::TakeOptions;
use super::take::{Take, TrialStage};

/// How long a request for news waits before it is told that there is none.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// The figures that are being watched.
pub struct Board {
    /// What was named on the command line.
    pub name: String,
    /// Tells this run of the program from any other that a page has known.
    run: String,
    options: TakeOptions,
    bell: Arc<Bell>,
    takes_made: AtomicU64,
    figures: Mutex<Vec<WatchedFigure>>,
}

/// One scene, or one failure to find a scene.
struct WatchedFigure {
    name: String,
    found: Result<FoundScene>,
    take: Arc<Take>,
    /// The last take that had pictures, until the present one has.
    older: Option<Arc<Take>>,
}

impl Board {
    pub fn new(name: String, options: TakeOptions) -> Self {
        let run = format!("{:016x}", RandomState::new().hash_one(std::process::id()));
        Self { name, run, options, bell: Arc::default(), takes_made: 0.into(), figures: Mutex::default() }
    }

    /// Marks each take whose files have changed, and says whether any file has.
    pub fn look_at_files(&self) -> bool {
        let mut has_changed = false;
        for figure in locked(&self.figures).iter() {
            let changes = locked(&figure.take.monitor.files).changes();
            has_changed |= !changes.is_empty();
            // A save of a lesson leaves most of its figures as they were. The next search tells which.
            let lesson = figure.found.as_ref().ok().filter(|found| found.is_in_lesson()).map(|found| &found.path);
            if changes.iter().any(|file| Some(file) != lesson) {
                figure.take.state().is_outdated = true;
            }
        }
        has_changed
    }

    /// Takes in what a search has found. A figure gets a new take only if it has changed.
    pub fn update(&self, search: (Vec<FoundScene>, Vec<Failure>)) {
        let mut figures = locked(&self.figures);
        let ids = |figures: &[WatchedFigure]| figures.iter().map(|figure| figure.take.id.clone()).collect::<Vec<_>>();
        let before = ids(&figures);
        let mut known: HashMap<_, _> = figures.drain(..).map(|figure| (figure.name.clone(), figure)).collect();
        for (name, found) in named(search) {
            figures.push(match known.remove(&name) {
                Some(figure) if figure.is_still_true_to(&found) => WatchedFigure { found, ..figure },
                figure => {
                    let older = figure.and_then(WatchedFigure::into_last_good_take);
                    WatchedFigure { name, take: self.new_take(found.clone()), found, older }
                }
            });
        }
        known.values().flat_map(WatchedFigure::takes).for_each(|take| take.monitor.stop());
        if ids(&figures) != before {
            self.bell.ring();
        }
    }

    fn new_take(&self, found: Result<FoundScene>) -> Arc<Take> {
        let id = format!("{}-{}", self.run, self.takes_made.fetch_add(1, Relaxed));
        Arc::new(Take::new(id, found, &self.options, self.bell.clone()))
    }

    /// Starts to try out as many takes as there is room for, and first those that a page has in view.
    pub fn start_trials(&self) {
        let mut waiting = Vec::new();
        let mut running = 0;
        let mut running_in_view = 0;
        for figure in locked(&self.figures).iter_mut() {
            figure.drop_older_take_if_replaced();
            let state = figure.take.state();
            match state.trial {
                TrialStage::Waiting => waiting.push((state.asked_at, figure.take.clone())),
                TrialStage::Running { .. } => {
                    running += 1;
                    running_in_view += usize::from(state.asked_at.is_some());
                }
                TrialStage::Done => {}
            }
        }
        waiting.sort_by_key(|(asked_at, _)| Reverse(*asked_at));
        // The rest leave half of the cores to the figures in view, which never wait for them.
        let cores = rayon::current_num_threads();
        for (asked_at, take) in waiting {
            let has_room =
                if asked_at.is_some() { running_in_view < cores.max(2) } else { running < cores.div_ceil(2) };
            if has_room {
                running += 1;
                running_in_view += usize::from(asked_at.is_some());
                take.learn(|state| state.trial = TrialStage::Running { percent: 0 });
                thread::spawn(move || take.try_out());
            }
        }
    }

    pub fn take(&self, id: &str) -> Option<Arc<Take>> {
        locked(&self.figures).iter().flat_map(WatchedFigure::takes).find(|take| take.id == id).cloned()
    }

    /// What there is to show, as `News` in `page/server.js` describes it, once it is no longer `known_version`.
    pub fn news(&self, known_version: &str) -> Value {
        let heard = known_version.strip_prefix(&self.run).and_then(|rest| rest.strip_prefix('-')?.parse().ok());
        let version = format!("{}-{}", self.run, self.bell.wait(heard, LONGEST_WAIT));
        let figures: Value = locked(&self.figures).iter().map(WatchedFigure::to_json).collect();
        json!({ "name": self.name, "run": self.run, "version": version, "figures": figures })
    }
}

impl WatchedFigure {
    fn takes(&self) -> impl Iterator<Item = &Arc<Take>> {
        self.older.iter().chain([&self.take])
    }

    fn is_still_true_to(&self, found: &Result<FoundScene>) -> bool {
        let is_same_figure = || {
            // An error would name lines that may have moved.
            let scene = self.take.scene_if_sound();
            found.as_ref().ok().zip(scene).is_some_and(|(found, scene)| found.is_same_figure_as(scene))
        };
        let is_outdated = self.take.state().is_outdated;
        !is_outdated && (self.found == *found || is_same_figure())
    }

    fn drop_older_take_if_replaced(&mut self) {
        if let Some(older) = self.older.take_if(|_| self.take.state().has_pictures) {
            older.monitor.stop();
        }
    }

    /// Stops all its work, except that the take which it gives can still be asked for pictures.
    fn into_last_good_take(self) -> Option<Arc<Take>> {
        self.take.state().is_outdated = true;
        let has_pictures = self.take.state().has_pictures;
        let (kept, dropped) = if has_pictures { (Some(self.take), self.older) } else { (self.older, Some(self.take)) };
        dropped.iter().for_each(|take| take.monitor.stop());
        kept
    }

    fn to_json(&self) -> Value {
        json!({ "name": self.name, "take": self.take.to_json(), "older": self.older.as_deref().map(Take::to_json) })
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
