//! A panel's sketch: its program, what its first frames have shown, and the run that showed them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::colour::Rgba;
use crate::diagnostic::Error;
use crate::sketch::{CanvasSize, FrameInput, Program, Session, SketchFrame};

/// The sketch that a panel runs.
pub struct Sketch {
    pub program: Arc<Program>,
    pub opening: Opening,
    /// The first render takes it, so that the set-up runs only once.
    pub head_start: Mutex<Option<HeadStart>>,
    /// The step that ran out of time, if one has. No other format of the figure need wait for it again.
    pub timeout: Mutex<Option<(u32, Error)>>,
}

/// What a sketch is like at the end of frame 1.
pub struct Opening {
    pub size: CanvasSize,
    pub frame_rate: f64,
    pub description: Option<String>,
    /// The colour that most of its canvas has, unless that is not opaque.
    pub paper: Option<Rgba>,
    /// Whether it covers its canvas after the set-up, and after frame 1.
    pub is_opaque: [bool; 2],
}

/// The run that loading has begun.
pub struct HeadStart {
    pub session: Session,
    pub scale: f64,
    /// What frame 1 was given.
    pub input: FrameInput,
    /// The set-up, and frame 1.
    pub frames: VecDeque<SketchFrame>,
}
