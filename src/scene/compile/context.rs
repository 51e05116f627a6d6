//! Where a formula stands in a scene, which decides what it may read and when it rolls dice.

use crate::formula::{GroupId, KeyId};

/// Where a formula stands.
#[derive(Clone)]
pub struct FormulaContext {
    pub own: GroupId,
    pub others: Vec<GroupId>,
    pub timing: Timing,
    /// Whether `n` counts a shape's repeats.
    pub repeats: bool,
    /// The name under which a shape's samples run: `t` or `pos`.
    pub sample: Option<&'static str>,
    /// Whether stars and backticks in its texts are emphasis.
    pub has_markup: bool,
}

/// When a formula is evaluated, which decides when its dice are rolled.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    /// In this key of a body or of the world: dice are rolled at birth and kept.
    Birth(KeyId),
    /// Dice are rolled at each use.
    Event,
    /// No dice, so that drawing never changes the simulation.
    Drawing,
    /// No dice, and no timeline: a check, a wall, a link, or a condition of the timeline itself.
    Watching,
}

impl FormulaContext {
    pub const fn new(own: GroupId, timing: Timing) -> Self {
        Self { own, others: Vec::new(), timing, repeats: false, sample: None, has_markup: false }
    }

    pub const fn event(own: GroupId) -> Self {
        Self::new(own, Timing::Event)
    }

    pub const fn watching(own: GroupId) -> Self {
        Self::new(own, Timing::Watching)
    }

    pub const fn drawing(own: GroupId) -> Self {
        Self::new(own, Timing::Drawing)
    }
}
