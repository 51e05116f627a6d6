//! What Rust holds for one run of a sketch: its canvases, its dice, and the first thing that it was refused.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::convert::Coerced;
use rquickjs::{FromJs, Value};

use crate::formula::{Dice, Noise};
use crate::sketch::console::Console;
use crate::sketch::frame::AskedFiles;
use crate::sketch::graphics::{Graphics, SharedState};
use crate::sketch::program::Program;

/// `Math.random` is a second stream, whose seed differs by this.
const SECOND_STREAM: u32 = 0x9e37_79b9;

/// The Rust side of a running sketch.
pub struct SketchHost {
    pub program: Arc<Program>,
    pub shared: Rc<SharedState>,
    pub files: AskedFiles,
    pub console: Console,
    pub dice: RefCell<SketchDice>,
    pub noise: RefCell<Noise>,
    /// A refusal ends the run even if the sketch catches it, since the figure would lack something.
    pub refusal: RefCell<Option<Thrown>>,
    canvases: RefCell<HashMap<u32, Rc<RefCell<Graphics>>>>,
    last_id: Cell<u32>,
}

/// A sketch's two streams of random numbers.
#[derive(Clone)]
pub struct SketchDice {
    /// For `random`.
    pub p5: Dice,
    /// For `Math.random`.
    pub browser: Dice,
}

/// Keeps a canvas for as long as the sketch can reach it.
pub struct CanvasLease {
    id: u32,
    host: Rc<SketchHost>,
}

/// Something that JavaScript threw, as text.
#[derive(Clone, Default)]
pub struct Thrown {
    /// Such as `TypeError`. It is empty for what is not an error.
    pub kind: String,
    pub message: String,
    /// One to a line.
    pub cures: String,
    pub stack: String,
}

impl SketchHost {
    pub fn new(program: Arc<Program>, scale: f64, files: AskedFiles) -> Rc<Self> {
        Rc::new(Self {
            shared: SharedState::new(&program, scale),
            files,
            console: Console::default(),
            dice: SketchDice { p5: Dice::new(program.seed), browser: Dice::new(program.seed ^ SECOND_STREAM) }.into(),
            noise: Noise::new(program.seed).into(),
            refusal: None.into(),
            canvases: RefCell::default(),
            last_id: Cell::new(0),
            program,
        })
    }

    /// Does what `randomSeed(seed)` and `noiseSeed(seed)` do.
    pub fn reseed(&self) {
        self.dice.borrow_mut().p5 = Dice::new(self.program.seed);
        self.noise.borrow_mut().reseed(self.program.seed);
    }

    pub fn add_canvas(self: &Rc<Self>, graphics: Graphics) -> CanvasLease {
        self.last_id.update(|id| id + 1);
        self.canvases.borrow_mut().insert(self.last_id.get(), Rc::new(graphics.into()));
        CanvasLease { id: self.last_id.get(), host: self.clone() }
    }

    pub fn canvas(&self, id: u32) -> Option<Rc<RefCell<Graphics>>> {
        self.canvases.borrow().get(&id).cloned()
    }
}

impl CanvasLease {
    pub fn id(&self) -> u32 {
        self.id
    }
}

impl Drop for CanvasLease {
    fn drop(&mut self) {
        self.host.canvases.borrow_mut().remove(&self.id);
    }
}

impl Thrown {
    pub fn from_value(value: &Value) -> Self {
        let Some(error) = value.as_object().filter(|_| value.is_error()) else {
            return Self { message: text_of(value), ..Self::default() };
        };
        let part = |key: &str| match error.get::<_, Value>(key) {
            Ok(part) if part.is_string() => text_of(&part),
            _ => String::new(),
        };
        Self { kind: part("name"), message: part("message"), cures: part("cure"), stack: part("stack") }
    }
}

/// A value as JavaScript would print it. What cannot be printed is empty.
pub fn text_of(value: &Value) -> String {
    let text = Coerced::<rquickjs::String>::from_js(value.ctx(), value.clone()).and_then(|text| text.to_string_lossy());
    text.unwrap_or_else(|_| {
        value.ctx().catch();
        String::new()
    })
}
