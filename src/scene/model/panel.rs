//! The model of one panel as a whole, with its background and its scripted input.

use super::bodies::{Group, Init, Key};
use super::camera::Camera;
use super::input::Input;
use super::mechanics::Mechanics;
use super::physics::{Check, Events};
use super::shapes::{CaptionFormulas, Form, Layer, LayerContent, Shape, SteadyText};
use super::sketch::Sketch;
use super::timeline::TimelineEntry;
use super::watched::WatchedEntry;
use crate::colour::Rgba;
use crate::diagnostic::Span;
use crate::formula::{GroupId, Texts};
use crate::pen::GradientFill;
use crate::text::{Fonts, Typography};
use crate::vector::Vec2;

/// One simulation and its drawing: a whole scene, or one of its panels.
pub struct Model {
    pub size: Vec2,
    pub frames: u32,
    /// Whether the command line has ended the run before the scene would.
    pub is_shortened: bool,
    pub seed: u32,
    /// How many models run side by side, sharing the limits.
    pub panels: usize,
    pub background: Background,
    /// The background's gradient, if it is one. Its colour is then the mean.
    pub backdrop: Option<GradientFill>,
    /// What its drawing lies on: the background's colour, or that of most of the sketch's canvas.
    pub paper: Rgba,
    pub sketch: Option<Sketch>,
    pub camera: Option<Camera>,
    /// Group 0 is the world, whose one member holds the `[vars]`. The rest are in file order.
    pub groups: Vec<Group>,
    pub keys: Vec<Key>,
    pub setup: Vec<Setup>,
    pub input: Input,
    pub mechanics: Mechanics,
    pub events: Events,
    pub checks: Vec<Check>,
    pub timeline: Vec<TimelineEntry>,
    /// In file order.
    pub layers: Vec<Layer>,
    pub caption: Option<CaptionFormulas>,
    pub steady_texts: Vec<SteadyText>,
    pub watched: Vec<WatchedEntry>,
    pub texts: Texts,
    pub fonts: Fonts,
    pub typography: Typography,
    pub memos: usize,
    /// Whether a remembered value reads `acc` or `forces`, and so goes stale with each force.
    pub memos_read_forces: bool,
    /// How many formulas are evaluated in columns.
    pub columns: usize,
}

impl Model {
    /// Where a layer's shape or group is written.
    pub fn span_of<'m>(&'m self, layer: &'m Layer) -> &'m Span {
        match &layer.content {
            LayerContent::Shape(shape) => &shape.span,
            LayerContent::Bodies => &self.groups[layer.on].span,
        }
    }

    pub fn has_moving_camera(&self) -> bool {
        self.camera.as_ref().is_some_and(Camera::is_moving)
    }

    /// Whether its camera's centre may move.
    pub fn has_panning_camera(&self) -> bool {
        self.camera.as_ref().is_some_and(|camera| camera.center.as_constant().is_none())
    }

    /// The shapes of `[[draw]]`, each with the group that it is drawn for.
    pub fn shapes(&self) -> impl Iterator<Item = (GroupId, &Shape)> {
        self.layers.iter().filter_map(|layer| match &layer.content {
            LayerContent::Shape(shape) => Some((layer.on, &**shape)),
            LayerContent::Bodies => None,
        })
    }

    /// The groups that a cumulative histogram counts.
    pub fn groups_counted_for_good(&self) -> impl Iterator<Item = GroupId> {
        let histograms = self.shapes().filter_map(|(_, shape)| match &shape.form {
            Form::Chart(chart) => chart.histogram().filter(|histogram| histogram.is_cumulative),
            _ => None,
        });
        histograms.flat_map(|histogram| &histogram.values).map(|(group, _)| *group)
    }
}

/// What a scene's `background` does at each frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Background {
    Clear,
    Solid(Rgba),
    /// Earlier frames fade towards the colour, by its alpha.
    Fading(Rgba),
}

impl Background {
    /// The colour of a canvas with nothing on it.
    pub const fn colour(self) -> Rgba {
        match self {
            Self::Clear => Rgba::CLEAR,
            Self::Solid(colour) | Self::Fading(colour) => colour.with_alpha(255),
        }
    }
}

/// One step of frame 0.
pub enum Setup {
    Variable(Init),
    Members(GroupId),
}
