//! Paints the pictures that a page asks for. It works only while the page keeps asking, and keeps none that it has sent.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use chickrender::{Error, Format, Monitor, Playback, Result, Scene, WorldView};

use super::changes::locked;
use super::revision::Revision;

/// How long it works on one order. The page then asks for the rest, or for something else.
const ORDER_TIME: Duration = Duration::from_millis(50);
/// How long a request waits for a tick that takes longer. A browser has few connections to spare.
const LONGEST_WAIT: Duration = Duration::from_millis(300);
/// One that has had no order for this long ends, and frees its run.
const LONGEST_IDLE: Duration = Duration::from_secs(120);
/// With more than this many, the one that was used least lately ends.
const MOST_WORKERS: usize = 32;

/// A picture that a page can ask for.
#[derive(Clone, Copy)]
pub enum PictureName {
    Tick(u32),
    /// What a PNG file of the figure would show, such as a strobe or a sheet.
    Still,
}

/// A picture as a PNG file, and what each of its canvases shows. A still, which may be a sheet, has no views.
pub struct PictureFile {
    pub name: PictureName,
    pub png: Vec<u8>,
    pub views: Vec<WorldView>,
}

/// One worker for each revision on each page, so that two pages do not pull one run back and forth.
#[derive(Default)]
pub struct PictureWorkers {
    /// The one that was used last is at the end.
    running: Mutex<Vec<Arc<PictureWorker>>>,
}

/// A thread with a run of one revision.
struct PictureWorker {
    revision_id: String,
    page_id: String,
    queue: Mutex<WorkerQueue>,
    change: Condvar,
}

/// What passes between a worker and the requests for its pictures.
#[derive(Default)]
struct WorkerQueue {
    /// It stays here until the work on it has ended.
    order: Option<Vec<PictureName>>,
    files: Vec<PictureFile>,
    is_closed: bool,
}

impl PictureWorkers {
    /// As many of some pictures as can be had soon, or those that are left from the last order.
    pub fn files(&self, revision: &Arc<Revision>, page_id: &str, names: Vec<PictureName>) -> Vec<PictureFile> {
        revision.state().asked_at = Some(Instant::now());
        let worker = self.find_or_start(revision, page_id);
        let mut queue = locked(&worker.queue);
        if queue.order.is_none() && queue.files.is_empty() {
            queue.order = Some(names);
            worker.change.notify_all();
        }
        std::mem::take(&mut worker.wait(queue, LONGEST_WAIT, |queue| queue.order.is_none()).files)
    }

    fn find_or_start(&self, revision: &Arc<Revision>, page_id: &str) -> Arc<PictureWorker> {
        let mut running = locked(&self.running);
        running.retain(|worker| !locked(&worker.queue).is_closed);
        let place = running.iter().position(|worker| worker.revision_id == revision.id && worker.page_id == page_id);
        let worker =
            place.map_or_else(|| PictureWorker::start(revision.clone(), page_id), |place| running.remove(place));
        if running.len() >= MOST_WORKERS {
            running.remove(0).close();
        }
        running.push(worker.clone());
        worker
    }
}

impl PictureWorker {
    fn start(revision: Arc<Revision>, page_id: &str) -> Arc<Self> {
        let worker = Arc::new(Self {
            revision_id: revision.id.clone(),
            page_id: page_id.into(),
            queue: Mutex::default(),
            change: Condvar::new(),
        });
        let own = worker.clone();
        thread::spawn(move || {
            if let Ok(scene) = revision.scene() {
                own.serve(&revision, scene);
            }
            own.close();
        });
        worker
    }

    fn close(&self) {
        locked(&self.queue).is_closed = true;
        self.change.notify_all();
    }

    fn wait<'a>(
        &self,
        queue: MutexGuard<'a, WorkerQueue>,
        longest: Duration,
        is_ready: impl Fn(&WorkerQueue) -> bool,
    ) -> MutexGuard<'a, WorkerQueue> {
        let waited = self.change.wait_timeout_while(queue, longest, |queue| !queue.is_closed && !is_ready(queue));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn serve(&self, revision: &Revision, scene: &Scene) {
        let mut playback = None;
        while let Some(order) = self.next_order(revision) {
            let deadline = Instant::now() + ORDER_TIME;
            for name in order {
                let file = match name {
                    PictureName::Tick(tick) => tick_file(revision, scene, &mut playback, tick, deadline),
                    PictureName::Still => still_file(revision, scene),
                };
                let Some(file) = file else { break };
                revision.note_picture();
                locked(&self.queue).files.push(file);
                if Instant::now() >= deadline {
                    break;
                }
            }
            locked(&self.queue).order = None;
            self.change.notify_all();
        }
    }

    /// Nothing if it should end.
    fn next_order(&self, revision: &Revision) -> Option<Vec<PictureName>> {
        let idle_since = Instant::now();
        // Nothing tells it when its revision is stopped, so it looks now and then.
        while !revision.monitor.is_stopped() && idle_since.elapsed() < LONGEST_IDLE {
            let queue = self.wait(locked(&self.queue), LONGEST_WAIT, |queue| queue.order.is_some());
            if queue.is_closed || queue.order.is_some() {
                return queue.order.clone().filter(|_| !queue.is_closed);
            }
        }
        None
    }
}

/// Nothing if the tick is not reached in time, or cannot be.
fn tick_file<'a>(
    revision: &Revision,
    scene: &'a Scene,
    playback: &mut Option<Playback<'a>>,
    tick: u32,
    deadline: Instant,
) -> Option<PictureFile> {
    if tick > scene.timeline().ticks || revision.state().fails_from.is_some_and(|first_bad| tick >= first_bad) {
        return None;
    }
    seek(revision, scene, playback, tick, deadline).unwrap_or_else(|error| {
        let reached = playback.take().and_then(|failed| failed.tick());
        revision.note_no_pictures_from(reached.map_or(0, |reached| tick.min(reached + 1)));
        note_error(revision, error);
        None
    })
}

fn seek<'a>(
    revision: &Revision,
    scene: &'a Scene,
    playback: &mut Option<Playback<'a>>,
    tick: u32,
    deadline: Instant,
) -> Result<Option<PictureFile>> {
    let playback = match playback {
        Some(playback) => playback,
        None => {
            let playback = playback.insert(scene.play()?);
            revision.learn(|state| state.canvases = playback.canvases());
            playback
        }
    };
    if !playback.seek(tick, deadline)? {
        return Ok(None);
    }
    Ok(Some(PictureFile { name: PictureName::Tick(tick), png: playback.png()?, views: playback.views()? }))
}

fn still_file(revision: &Revision, scene: &Scene) -> Option<PictureFile> {
    let mut file = PictureFile { name: PictureName::Still, png: Vec::new(), views: Vec::new() };
    let Err(error) = scene.render(Format::Png, &mut file.png) else { return Some(file) };
    revision.learn(|state| state.has_failed_still = true);
    note_error(revision, error);
    None
}

/// The dry run's error is the one that a render would give, so it is never replaced.
fn note_error(revision: &Revision, error: Error) {
    if !revision.monitor.is_stopped() {
        revision.learn(|state| _ = state.error.get_or_insert(error));
    }
}
