//! What the preview page shows, shared between the renderer and the server.

use std::io;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use chickrender::{Diagnostic, Error, Result, Scene};
use serde_json::{Value, json};

/// The most that a preview's pictures may take.
const MOST_BYTES: usize = 1 << 30;
/// How long a request for news waits before it is told that there is none.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// The latest figure of a watched scene, which requests can wait for.
pub struct Preview {
    name: String,
    /// Counts saves, so that the render of an older one can give up.
    saves: AtomicU64,
    shown: Mutex<Shown>,
    news: Condvar,
}

/// What the page should show now.
#[derive(Default)]
struct Shown {
    /// Goes up at each new figure and at each error.
    version: u64,
    /// The last good figure: its description for the page, and a PNG file for each picture.
    figure: Value,
    pictures: Vec<Vec<u8>>,
    error: Option<String>,
}

impl Preview {
    pub fn new(name: String) -> Self {
        Self { name, saves: AtomicU64::new(0), shown: Mutex::default(), news: Condvar::new() }
    }

    fn shown(&self) -> MutexGuard<'_, Shown> {
        self.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Renders a scene in the background, and shows it unless a newer one has come by then.
    pub fn show(self: &Arc<Self>, scene: Result<Scene>, report: fn(&Error)) {
        let preview = self.clone();
        let save = self.saves.fetch_add(1, Relaxed) + 1;
        std::thread::spawn(move || {
            let rendered = scene.and_then(|scene| preview.render(&scene, save));
            let mut shown = preview.shown();
            if preview.saves.load(Relaxed) == save {
                shown.version += 1;
                match rendered {
                    Ok((figure, pictures)) => *shown = Shown { version: shown.version, figure, pictures, error: None },
                    Err(error) => {
                        report(&error);
                        shown.error = Some(error.to_string());
                    }
                }
                preview.news.notify_all();
            }
        });
    }

    fn render(&self, scene: &Scene, save: u64) -> Result<(Value, Vec<Vec<u8>>)> {
        let frames: Vec<_> = scene.shown_frames().collect();
        let pictures = Mutex::new(vec![Vec::new(); frames.len()]);
        let bytes = AtomicUsize::new(0);
        let rendered = scene.render_frames(|number, file| {
            if self.saves.load(Relaxed) != save || bytes.fetch_add(file.len(), Relaxed) > MOST_BYTES {
                return Err(io::ErrorKind::Interrupted.into());
            }
            pictures.lock().unwrap_or_else(PoisonError::into_inner)[number - 1] = file.to_vec();
            Ok(())
        });
        if bytes.into_inner() > MOST_BYTES {
            return Err(Diagnostic::new("this is past the preview's limit of 1 GiB of pictures")
                .hint("watch part of it, with --frames or --every")
                .into());
        }
        let rendered = rendered?;
        let canvases: Vec<_> =
            scene.canvases()?.iter().map(|canvas| json!({ "area": canvas.area, "size": canvas.size })).collect();
        let step = frames.get(1).map_or(1, |second| second - frames[0]);
        let figure = json!({
            "save": save,
            "title": scene.title(),
            "size": rendered.size,
            "canvases": canvases,
            "first": frames[0],
            "step": step,
            "count": frames.len(),
            "rate": scene.fps() / f64::from(step),
            "notes": rendered.notes,
        });
        Ok((figure, pictures.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    /// What there is to show, as JSON, once it is no longer `known_version`.
    pub fn news(&self, known_version: u64) -> String {
        let waited = self.news.wait_timeout_while(self.shown(), LONGEST_WAIT, |shown| shown.version == known_version);
        let shown = waited.unwrap_or_else(PoisonError::into_inner).0;
        json!({ "name": self.name, "version": shown.version, "figure": shown.figure, "error": shown.error }).to_string()
    }

    /// Every picture's file, each after its length as four bytes, lowest first.
    pub fn pictures(&self) -> Vec<u8> {
        let mut all = Vec::new();
        for file in &self.shown().pictures {
            all.extend((file.len() as u32).to_le_bytes());
            all.extend_from_slice(file);
        }
        all
    }
}
