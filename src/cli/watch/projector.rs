//! Paints the pictures that a page asks for. It works only while the page keeps asking, and keeps none that it has sent.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use chickrender::{Error, Format, Monitor, Playback, Result, Scene};

use super::bell::locked;
use super::take::Take;

/// How long it works on one order. The page then asks for the rest, or for something else.
const ORDER_TIME: Duration = Duration::from_millis(50);
/// How long a request waits for a frame that takes longer. A browser has few connections to spare.
const LONGEST_WAIT: Duration = Duration::from_millis(300);
/// One that has had no order for this long ends, and frees its run.
const LONGEST_IDLE: Duration = Duration::from_secs(120);
/// With more than this many, the one that was used least lately ends.
const MOST_PROJECTORS: usize = 32;

/// A picture that a page can ask for.
#[derive(Clone, Copy)]
pub enum Shot {
    Frame(u32),
    /// What a PNG file of the figure would show, such as a strobe or a sheet.
    Still,
}

/// A picture as a PNG file.
pub type Slide = (Shot, Vec<u8>);

/// One projector for each take on each page, so that two pages do not pull one run back and forth.
#[derive(Default)]
pub struct Projectors {
    /// The one that was used last is at the end.
    running: Mutex<Vec<Arc<Projector>>>,
}

/// A thread with a run of one take.
struct Projector {
    take_id: String,
    page_id: String,
    desk: Mutex<ProjectorDesk>,
    change: Condvar,
}

/// What passes between a projector and the requests for its pictures.
#[derive(Default)]
struct ProjectorDesk {
    /// It stays here until the work on it has ended.
    order: Option<Vec<Shot>>,
    slides: Vec<Slide>,
    is_closed: bool,
}

impl Projectors {
    /// As many of some pictures as can be had soon, or those that are left from the last order.
    pub fn slides(&self, take: &Arc<Take>, page_id: &str, shots: Vec<Shot>) -> Vec<Slide> {
        take.state().asked_at = Some(Instant::now());
        let projector = self.find_or_start(take, page_id);
        let mut desk = locked(&projector.desk);
        if desk.order.is_none() && desk.slides.is_empty() {
            desk.order = Some(shots);
            projector.change.notify_all();
        }
        std::mem::take(&mut projector.wait(desk, LONGEST_WAIT, |desk| desk.order.is_none()).slides)
    }

    fn find_or_start(&self, take: &Arc<Take>, page_id: &str) -> Arc<Projector> {
        let mut running = locked(&self.running);
        running.retain(|projector| !locked(&projector.desk).is_closed);
        let place = running.iter().position(|projector| projector.take_id == take.id && projector.page_id == page_id);
        let projector = place.map_or_else(|| Projector::start(take.clone(), page_id), |place| running.remove(place));
        if running.len() >= MOST_PROJECTORS {
            running.remove(0).close();
        }
        running.push(projector.clone());
        projector
    }
}

impl Projector {
    fn start(take: Arc<Take>, page_id: &str) -> Arc<Self> {
        let projector = Arc::new(Self {
            take_id: take.id.clone(),
            page_id: page_id.into(),
            desk: Mutex::default(),
            change: Condvar::new(),
        });
        let own = projector.clone();
        thread::spawn(move || {
            if let Ok(scene) = take.scene() {
                own.serve(&take, scene);
            }
            own.close();
        });
        projector
    }

    fn close(&self) {
        locked(&self.desk).is_closed = true;
        self.change.notify_all();
    }

    fn wait<'a>(
        &self,
        desk: MutexGuard<'a, ProjectorDesk>,
        longest: Duration,
        is_ready: impl Fn(&ProjectorDesk) -> bool,
    ) -> MutexGuard<'a, ProjectorDesk> {
        let waited = self.change.wait_timeout_while(desk, longest, |desk| !desk.is_closed && !is_ready(desk));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn serve(&self, take: &Take, scene: &Scene) {
        let mut playback = None;
        while let Some(order) = self.next_order(take) {
            let deadline = Instant::now() + ORDER_TIME;
            for shot in order {
                let file = match shot {
                    Shot::Frame(frame) => frame_file(take, scene, &mut playback, frame, deadline),
                    Shot::Still => still_file(take, scene),
                };
                let Some(file) = file else { break };
                take.note_picture();
                locked(&self.desk).slides.push((shot, file));
                if Instant::now() >= deadline {
                    break;
                }
            }
            locked(&self.desk).order = None;
            self.change.notify_all();
        }
    }

    /// Nothing if it should end.
    fn next_order(&self, take: &Take) -> Option<Vec<Shot>> {
        let idle_since = Instant::now();
        // Nothing tells it when its take is stopped, so it looks now and then.
        while !take.monitor.is_stopped() && idle_since.elapsed() < LONGEST_IDLE {
            let desk = self.wait(locked(&self.desk), LONGEST_WAIT, |desk| desk.order.is_some());
            if desk.is_closed || desk.order.is_some() {
                return desk.order.clone().filter(|_| !desk.is_closed);
            }
        }
        None
    }
}

/// Nothing if the frame is not reached in time, or cannot be.
fn frame_file<'a>(
    take: &Take,
    scene: &'a Scene,
    playback: &mut Option<Playback<'a>>,
    frame: u32,
    deadline: Instant,
) -> Option<Vec<u8>> {
    if frame > scene.frames() || take.state().fails_from.is_some_and(|first_bad| frame >= first_bad) {
        return None;
    }
    seek(take, scene, playback, frame, deadline).unwrap_or_else(|error| {
        let reached = playback.take().and_then(|failed| failed.frame());
        take.note_no_pictures_from(reached.map_or(0, |reached| frame.min(reached + 1)));
        note_error(take, error);
        None
    })
}

fn seek<'a>(
    take: &Take,
    scene: &'a Scene,
    playback: &mut Option<Playback<'a>>,
    frame: u32,
    deadline: Instant,
) -> Result<Option<Vec<u8>>> {
    let playback = match playback {
        Some(playback) => playback,
        None => {
            let playback = playback.insert(scene.play()?);
            take.learn(|state| state.canvases = playback.canvases());
            playback
        }
    };
    playback.seek(frame, deadline)?.then(|| playback.png()).transpose()
}

fn still_file(take: &Take, scene: &Scene) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    let Err(error) = scene.render(Format::Png, &mut file) else { return Some(file) };
    take.learn(|state| state.has_failed_still = true);
    note_error(take, error);
    None
}

/// The trial's error is the one that a render would give, so it is never replaced.
fn note_error(take: &Take, error: Error) {
    if !take.monitor.is_stopped() {
        take.learn(|state| _ = state.error.get_or_insert(error));
    }
}
