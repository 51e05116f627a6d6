//! The scripted mouse and keyboard, and what they are at a frame.

use std::ops::RangeInclusive;

use crate::diagnostic::Span;
use crate::formula::{Expr, Slot, at_frame, is_during};
use crate::sketch::FrameInput;
use crate::vector::Vec2;

/// The scripted mouse and keyboard.
pub struct Input {
    pub mouse: ScriptedMouse,
    pub presses: Vec<RangeInclusive<u32>>,
    pub keys: Vec<ScriptedKey>,
    pub shows_mouse: bool,
    pub shows_keys: bool,
}

/// The formula that the mouse follows.
pub struct ScriptedMouse {
    /// Where the world stores `mouse`.
    pub slot: Slot,
    pub pos: Expr,
    pub span: Span,
}

/// A key of the keyboard, and the frames when it is down.
pub struct ScriptedKey {
    pub name: String,
    pub presses: Vec<RangeInclusive<u32>>,
}

impl Input {
    /// Where the mouse will be at a frame, if that depends on nothing else.
    pub fn foreseen_mouse(&self, frame: u32) -> Option<Vec2> {
        at_frame(&self.mouse.pos, frame).map(|pos| pos.vector()).filter(|pos| pos.is_finite())
    }

    /// What a sketch is given at a frame, with the mouse at `pointer`.
    pub fn for_sketch(&self, frame: u32, pointer: Vec2) -> FrameInput {
        FrameInput {
            pointer,
            is_pressed: is_during(&self.presses, frame),
            keys: self.keys.iter().filter(|key| is_during(&key.presses, frame)).map(|key| key.name.clone()).collect(),
            starts_lap: false,
            keeps_words: true,
        }
    }
}
