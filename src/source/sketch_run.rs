//! Feeds a sketch its input, as far ahead as that is known, so that it runs while its earlier frames are painted.

use std::collections::VecDeque;
use std::time::Instant;

use crate::diagnostic::Result;
use crate::scene::{HeadStart, Model, Sketch};
use crate::sketch::{FrameInput, Session, SketchFrame};
use crate::vector::Vec2;

/// Two windows of pictures.
const FRAMES_AHEAD: usize = 64;

/// One run of a panel's sketch.
pub struct SketchRun<'m> {
    model: &'m Model,
    sketch: &'m Sketch,
    session: Session,
    scale: f64,
    keeps_words: bool,
    /// Frames that loading has run already.
    ready: VecDeque<SketchFrame>,
    /// The input of each frame that has been asked for, and not yet handed on.
    asked: VecDeque<FrameInput>,
    starts_lap: bool,
    /// In all laps.
    steps: u32,
}

impl<'m> SketchRun<'m> {
    pub fn start(model: &'m Model, sketch: &'m Sketch, scale: f64, keeps_words: bool) -> Result<Self> {
        let head_start = sketch.head_start.lock().ok().and_then(|mut head_start| head_start.take());
        let (session, ready, asked) = match head_start.filter(|head_start| head_start.scale == scale) {
            Some(HeadStart { session, frames, input, .. }) => (session, frames, [input].into()),
            None => (Session::start(&sketch.program, scale)?, VecDeque::new(), VecDeque::new()),
        };
        Ok(Self { model, sketch, session, scale, keeps_words, ready, asked, starts_lap: false, steps: 0 })
    }

    pub fn set_up(&mut self) -> Result<SketchFrame> {
        self.ask_ahead(1);
        self.receive()
    }

    pub fn start_lap(&mut self) {
        self.starts_lap = true;
    }

    pub fn step(&mut self, frame: u32, pointer: Vec2) -> Result<SketchFrame> {
        let input = FrameInput { starts_lap: std::mem::take(&mut self.starts_lap), ..self.input(frame, pointer) };
        // Loading had to guess at a mouse that follows something in the scene.
        if self.asked.front().is_some_and(|guessed| *guessed != input) {
            debug_assert_eq!(self.steps, 0, "only the input of frame 1 is guessed");
            let program = &self.sketch.program;
            program.monitor.iter().for_each(|monitor| monitor.take_back_first_step(program.panel));
            *self = Self::start(self.model, self.sketch, self.scale, self.keeps_words)?;
            self.receive()?;
        }
        if self.asked.pop_front().is_none() {
            self.session.ask(input);
        }
        self.ask_ahead(frame + 1);
        self.steps += 1;
        let done = self.receive()?;
        if done.size == self.sketch.opening.size {
            return Ok(done);
        }
        let [[old_width, old_height], [width, height]] =
            [self.sketch.opening.size, done.size].map(|size| size.pixels());
        let message =
            format!("at frame {frame}, the canvas changes from {old_width} x {old_height} to {width} x {height}");
        let error = done.resized_at.as_ref().unwrap_or(&self.sketch.program.span).error(message);
        Err(error.hint("a figure has one size, so set it in setup(), or end the run before this frame").into())
    }

    fn input(&self, frame: u32, pointer: Vec2) -> FrameInput {
        // Loading runs frame 1 before the format is known.
        FrameInput { keeps_words: self.keeps_words || frame == 1, ..self.model.input.for_sketch(frame, pointer) }
    }

    /// `next` is the first frame that has not been handed on.
    fn ask_ahead(&mut self, next: u32) {
        let input = &self.model.input;
        let first = next + self.asked.len() as u32;
        for frame in (first..=self.model.frames).take(FRAMES_AHEAD.saturating_sub(self.asked.len())) {
            let Some(pointer) = input.foreseen_mouse(frame) else { return };
            self.asked.push_back(self.input(frame, pointer));
            self.session.ask(self.input(frame, pointer));
        }
    }

    fn receive(&mut self) -> Result<SketchFrame> {
        if let Some(frame) = self.ready.pop_front() {
            return Ok(frame);
        }
        let timeout = || self.sketch.timeout.lock().expect("nothing panics while it holds this");
        if let Some((_, error)) = timeout().as_ref().filter(|timeout| timeout.0 == self.steps) {
            return Err(error.clone());
        }
        let start = Instant::now();
        self.session.next().inspect_err(|error| {
            if start.elapsed() > self.sketch.program.time_limit / 2 {
                *timeout() = Some((self.steps, error.clone()));
            }
        })
    }
}
