//! Keeps the settled pieces of growing lines from one frame to the next.

use std::cell::OnceCell;
use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use super::bounds::Bounds;
use crate::picture::Outline;

/// The lines of this frame and of the last, each by its id and its repeat.
#[derive(Default)]
pub struct KeptLines {
    this_frame: HashMap<[u64; 2], KeptPieces>,
    last_frame: HashMap<[u64; 2], KeptPieces>,
}

/// The settled pieces of one line, oldest first.
#[derive(Default)]
pub struct KeptPieces {
    /// Of all that shapes them but their points.
    fingerprint: u64,
    next_section: usize,
    pub pieces: VecDeque<StrokePiece>,
}

/// An unbroken stretch of one section. Its pixels are counted from the whole pixel at its line's origin.
pub struct StrokePiece {
    pub section: usize,
    pub points: Range<usize>,
    /// Its outline is measured from their low corner, which is a whole pixel.
    pub bounds: Bounds,
    pub dashes: f64,
    /// It is made when the piece first shows.
    pub outline: OnceCell<Option<Arc<Outline>>>,
}

impl KeptLines {
    /// What the last frame kept of a line, if that was stroked and mapped in the same way.
    pub fn take(&mut self, line: [u64; 2], fingerprint: u64) -> KeptPieces {
        let kept = self.last_frame.remove(&line).filter(|kept| kept.fingerprint == fingerprint);
        kept.unwrap_or(KeptPieces { fingerprint, ..KeptPieces::default() })
    }

    pub fn keep(&mut self, line: [u64; 2], pieces: KeptPieces) {
        self.this_frame.insert(line, pieces);
    }

    /// Forgets the lines that the frame which has ended did not draw.
    pub fn end_frame(&mut self) {
        std::mem::swap(&mut self.this_frame, &mut self.last_frame);
        self.this_frame.clear();
    }
}

impl KeptPieces {
    /// Makes it hold just the `settled` sections. `cut` gives the pieces of those that it lacks.
    pub fn update<I: Iterator<Item = StrokePiece>>(
        &mut self,
        settled: &Range<usize>,
        cut: impl FnOnce(Range<usize>) -> I,
    ) {
        while self.pieces.pop_front_if(|piece| piece.section < settled.start).is_some() {}
        self.pieces.extend(cut(self.next_section.max(settled.start)..settled.end));
        self.next_section = settled.end;
    }
}
