//! Counts the memory that a sketch holds outside its engine, against the limit.

use std::cell::Cell;
use std::rc::Rc;

use crate::diagnostic::Diagnostic;

/// The bytes that all of one sketch's canvases may take.
pub struct Allowance {
    limit: usize,
    used: Cell<usize>,
}

/// Part of an allowance, which is given back when this is dropped.
pub struct Charge {
    allowance: Rc<Allowance>,
    bytes: usize,
}

impl Allowance {
    pub fn new(limit: usize) -> Rc<Self> {
        Rc::new(Self { limit, used: Cell::new(0) })
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn is_half_used(&self) -> bool {
        self.used.get() > self.limit / 2
    }
}

impl Charge {
    pub fn new(allowance: &Rc<Allowance>, bytes: usize) -> Result<Self, Diagnostic> {
        let mut charge = Self { allowance: allowance.clone(), bytes: 0 };
        charge.set(bytes).map(|()| charge)
    }

    pub fn set(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        let Allowance { limit, used } = &*self.allowance;
        let wanted = (used.get() - self.bytes).saturating_add(bytes);
        if wanted > *limit {
            let message = format!("the sketch's canvases, images and shapes are past the limit of {} MiB", limit >> 20);
            return Err(Diagnostic::new(message).hint("make them smaller, and make each one once, in setup()"));
        }
        used.set(wanted);
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.allowance.used.update(|used| used - self.bytes);
    }
}
