//! What all the canvases of one sketch have in common.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::allowance::{Allowance, Charge};
use super::fonts::FontShelf;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::sketch::program::Program;

/// The settings and the resources of one run of a sketch.
pub struct SharedState {
    /// How much sharper than the canvas the figure is.
    pub scale: f64,
    /// Whether it was written for p5 1.x.
    pub is_version_1: Cell<bool>,
    /// The angle mode of the sketch's own canvas.
    pub is_in_degrees: Cell<bool>,
    pub allowance: Rc<Allowance>,
    pub fonts: RefCell<FontShelf>,
    /// How many marks of one canvas have been copied to another in this frame.
    pub copied_marks: Cell<usize>,
    /// Whether marks must say which text they are part of.
    pub keeps_words: Cell<bool>,
}

impl SharedState {
    pub fn new(program: &Program, scale: f64) -> Rc<Self> {
        Rc::new(Self {
            scale,
            is_version_1: program.is_version_1.into(),
            is_in_degrees: false.into(),
            allowance: Allowance::new(limits::SKETCH_CANVAS_BYTES / program.panels),
            fonts: FontShelf::new(program).into(),
            copied_marks: 0.into(),
            keeps_words: true.into(),
        })
    }

    pub fn charge(&self, bytes: usize) -> Result<Charge, Diagnostic> {
        Charge::new(&self.allowance, bytes)
    }
}
