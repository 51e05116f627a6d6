//! A scene with every name resolved and nothing left to validate. The later stages read only this.

mod bodies;
mod physics;
mod shapes;

pub use bodies::{Appearance, EdgeKind, Edges, Emission, Group, Init, Key, Look, Role, row};
pub use physics::{Action, Check, Claim, Collision, Falloff, Flock, Force, Law, Pull, Response, Rule, Target, Turn};
pub use shapes::{
    Arrow, Form, LabelFormulas, Layer, LayerContent, Plot, Series, Shape, StyleFormulas, Text, frame_word,
};

use std::ops::RangeInclusive;

use crate::colour::Rgba;
use crate::diagnostic::Span;
use crate::fonts::Fonts;
use crate::formula::{Expr, GroupId, Slot, Texts};
use crate::vector::Vec2;

/// One simulation and its drawing: a whole scene, or one of its panels.
pub struct Model {
    pub size: Vec2,
    pub frames: u32,
    pub seed: u32,
    /// How many models run side by side, sharing the limits.
    pub panels: usize,
    pub background: Background,
    /// Group 0 is the world, whose one member holds the `[vars]`. The rest are in file order.
    pub groups: Vec<Group>,
    pub keys: Vec<Key>,
    pub setup: Vec<Setup>,
    pub input: Input,
    pub before: Vec<Rule>,
    pub collisions: Vec<Collision>,
    pub after: Vec<Rule>,
    pub checks: Vec<Check>,
    /// In file order.
    pub layers: Vec<Layer>,
    pub caption: Option<Caption>,
    pub texts: Texts,
    pub fonts: Fonts,
    pub memos: usize,
    /// Whether a remembered value reads `acc` or `forces`, and so goes stale with each force.
    pub memos_read_forces: bool,
}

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

pub struct Input {
    /// Where the world stores `mouse`, and the formula that it follows.
    pub mouse: (Slot, Expr, Span),
    pub presses: Vec<RangeInclusive<u32>>,
    pub keys: Vec<(String, Vec<RangeInclusive<u32>>)>,
    pub shows_mouse: bool,
    pub shows_keys: bool,
}

pub struct Caption {
    pub text: Text,
    pub fill: Option<Expr>,
}
