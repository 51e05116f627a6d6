//! Runs a sketch's engine on a thread of its own, and gives up on one that does not answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::engine::{self, Engine};
use super::failure::{self, Failed};
use super::frame::{AskedFiles, FrameInput, SketchFrame};
use super::program::Program;
use crate::diagnostic::{Diagnostic, Result};

/// The engine stops itself at the time limit, unless it is inside one long call. This is how much longer that may take.
const GRACE: Duration = Duration::from_secs(2);
/// The engine runs ahead until the frames that wait for a reader may hold this much.
const MOST_BYTES_AHEAD: usize = 48 << 20;

/// One run of a sketch, from its set-up on. Dropping it stops the engine.
pub struct Session {
    program: Arc<Program>,
    inputs: Sender<FrameInput>,
    answers: Receiver<Delivery>,
    is_dropped: Arc<AtomicBool>,
    files: AskedFiles,
    /// The frame that is to come.
    frame: u32,
}

/// A frame, or why there is none.
struct Delivery {
    frame: Result<SketchFrame>,
    /// The engine may wait until this is dropped.
    _receipt: Option<Sender<()>>,
}

impl Session {
    /// Starts the set-up. `scale` is how much sharper than its canvas the figure will be.
    pub fn start(program: &Arc<Program>, scale: f64) -> Result<Self> {
        let (inputs, asked) = channel();
        let (answered, answers) = channel();
        let session = Self {
            program: program.clone(),
            inputs,
            answers,
            is_dropped: Arc::default(),
            files: Arc::default(),
            frame: 0,
        };
        let setting = engine::Setting {
            program: program.clone(),
            scale,
            is_dropped: session.is_dropped.clone(),
            files: session.files.clone(),
        };
        // In a pool of its own, work that it shares out never waits for a thread that is waiting for it.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(engine::THREAD_STACK).panic_handler(drop);
        let pool = pool.build().map_err(|cause| {
            Diagnostic::new(format!("cannot start a thread for the sketch: {cause}"))
                .hint("render fewer figures at once")
        })?;
        pool.spawn(move || serve(setting, &asked, &answered));
        Ok(session)
    }

    /// Asks for one more frame, and does not wait for it.
    pub fn ask(&self, input: FrameInput) {
        // An engine that has stopped has said why.
        let _ = self.inputs.send(input);
    }

    /// Waits for the set-up, and after that for each frame that was asked for.
    pub fn next(&mut self) -> Result<SketchFrame> {
        let frame = self.frame;
        self.frame += 1;
        let failed = match self.answers.recv_timeout(self.program.time_limit + GRACE) {
            Ok(delivery) => return delivery.frame,
            Err(RecvTimeoutError::Timeout) => Failed::TooSlow(None),
            Err(RecvTimeoutError::Disconnected) => Failed::Crashed,
        };
        Err(failure::explain(failed, &self.program, frame).into())
    }

    pub fn files(&self) -> Vec<std::path::PathBuf> {
        self.files.lock().map(|files| files.clone()).unwrap_or_default()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}

fn serve(setting: engine::Setting, asked: &Receiver<FrameInput>, answered: &Sender<Delivery>) {
    let most_ahead = MOST_BYTES_AHEAD / setting.program.panels;
    let is_dropped = setting.is_dropped.clone();
    let outcome = engine::run(setting, |engine: &mut Engine| {
        let mut frame = engine.set_up()?;
        let mut bytes_ahead = 0;
        loop {
            bytes_ahead += frame.bytes();
            let (receipt, taken) = (bytes_ahead > most_ahead).then(channel).unzip();
            let _ = answered.send(Delivery { frame: Ok(frame), _receipt: receipt });
            if let Some(taken) = taken {
                let _ = taken.recv();
                bytes_ahead = 0;
            }
            match asked.recv() {
                Ok(input) if !is_dropped.load(Ordering::Relaxed) => frame = engine.step(&input)?,
                _ => return Ok(()),
            }
        }
    });
    if let Err(error) = outcome {
        let _ = answered.send(Delivery { frame: Err(error), _receipt: None });
    }
}
