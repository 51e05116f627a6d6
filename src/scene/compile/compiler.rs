//! The state that all the steps of compiling share, and the way that each step reports its mistakes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::declared_group::DeclaredGroup;
use super::declared_key::DeclaredKey;
use crate::colour::Rgba;
use crate::diagnostic::{Checked, ErrorSink, Reported, Result};
use crate::formula::{GroupId, KeyId, Texts, with_stack};
use crate::scene::assets::Assets;
use crate::scene::document::Document;
use crate::scene::model::{Camera, Linkage, SteadyText, StepClock, Wall, WatchedEntry};
use crate::text::{Fonts, Typography};
use crate::vector::Vec2;

/// One document on its way to a model.
pub struct Compiler<'d> {
    pub document: &'d Document,
    pub assets: &'d mut Assets,
    pub size: Vec2,
    pub frames: u32,
    /// The colour of most of the sketch's canvas, if it has one.
    pub sketch_paper: Option<Rgba>,
    pub paper: PaperStatus,
    pub camera: Option<Camera>,
    pub fonts: Fonts,
    pub typography: Typography,
    pub groups: Vec<DeclaredGroup<'d>>,
    pub group_ids: IndexMap<String, GroupId>,
    pub keys: Vec<DeclaredKey<'d>>,
    /// The keys being compiled, each waiting for the next.
    pub open_keys: Vec<KeyId>,
    pub forces: ForceNames,
    pub clock: StepClock,
    pub walls: Vec<Wall>,
    pub wall_segments: usize,
    pub linkages: Vec<Linkage>,
    pub input: InputFrames,
    pub texts: Texts,
    pub memos: usize,
    pub memos_read_forces: bool,
    pub columns: usize,
    pub shape_counts: ShapeCounts,
    pub steady_texts: Vec<SteadyText>,
    /// By the address of the source that each is written in, and its place there.
    pub watched: IndexMap<(usize, usize), WatchedEntry>,
    pub errors: ErrorSink,
}

/// How far the compiler has got with the colour that the scene's drawing lies on.
#[derive(Clone, Copy, Default)]
pub enum PaperStatus {
    #[default]
    Waiting,
    Compiling,
    Done(Rgba),
}

/// What a formula may name after `forces.`.
#[derive(Default)]
pub struct ForceNames {
    pub names: IndexSet<String>,
    pub has_unnamed: bool,
}

/// Each force that the solver measures, and the section that gives rise to it.
pub const REACTIONS: [(&str, &str); 3] = [("normal", "walls"), ("grip", "walls"), ("tension", "links")];

/// Spans of frames that ascend and do not overlap.
pub type FrameSpans = Arc<[RangeInclusive<u32>]>;

/// The frames at which the mouse button and each key are down.
#[derive(Default)]
pub struct InputFrames {
    pub presses: FrameSpans,
    pub clicks: FrameSpans,
    pub keyboard: IndexMap<String, FrameSpans>,
}

/// How many shapes have been compiled, of the kinds that are numbered.
#[derive(Default)]
pub struct ShapeCounts {
    pub arrows: usize,
    pub trails: usize,
    pub charts: usize,
    pub labels: usize,
}

/// Counts one more, and gives its number from 0.
pub fn next_number(counter: &mut usize) -> usize {
    *counter += 1;
    *counter - 1
}

impl<'d> Compiler<'d> {
    pub fn new(document: &'d Document, size: Vec2, frames: u32, assets: &'d mut Assets, errors: ErrorSink) -> Self {
        Self {
            document,
            assets,
            size,
            frames,
            sketch_paper: None,
            paper: PaperStatus::default(),
            camera: None,
            fonts: Fonts::default(),
            typography: Typography::default(),
            groups: Vec::new(),
            group_ids: IndexMap::new(),
            keys: Vec::new(),
            open_keys: Vec::new(),
            forces: ForceNames::default(),
            clock: StepClock::FRAMES,
            walls: Vec::new(),
            wall_segments: 0,
            linkages: Vec::new(),
            input: InputFrames::default(),
            texts: Texts::default(),
            memos: 0,
            memos_read_forces: false,
            columns: 0,
            shape_counts: ShapeCounts::default(),
            steady_texts: Vec::new(),
            watched: IndexMap::new(),
            errors,
        }
    }

    /// Runs one part of the work. If it fails, the error is kept and the other parts go on.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Checked<T>) -> Result<T, Reported> {
        self.errors.require_room()?;
        let result = with_stack(|| work(self));
        self.errors.report(result)
    }
}
