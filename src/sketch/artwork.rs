//! All that is on a sketch's canvas, as marks, and what has been added since a reader last looked.

use std::sync::Arc;

use crate::colour::Rgba;
use crate::picture::{Blend, Mark};
use crate::raster::Offscreen;

/// Marks that were made one after another. Those who keep the same artwork share them.
pub struct MarkBatch {
    pub marks: Vec<Mark>,
    /// About what they hold, with the images that no earlier batch has.
    pub bytes: usize,
}

/// A background, and every mark since the canvas was last wiped with it.
#[derive(Default)]
pub struct Artwork {
    /// Opaque or clear.
    background: Rgba,
    batches: Vec<Arc<MarkBatch>>,
    mark_count: usize,
    has_holes: bool,
    has_fades: bool,
    wipes: u64,
}

/// How much of an artwork a reader has had. A new one has had nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Seen {
    wipes: Option<u64>,
    batches: usize,
}

/// What takes one state of an artwork to a later one.
#[derive(Default)]
pub struct Additions {
    pub wipe: Option<Rgba>,
    pub batches: Vec<Arc<MarkBatch>>,
}

impl Additions {
    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.batches.iter().flat_map(|batch| &batch.marks)
    }

    pub fn mark_count(&self) -> usize {
        self.batches.iter().map(|batch| batch.marks.len()).sum()
    }

    /// `scale` is the canvas's pixels for each of the marks'.
    pub fn paint_on(&self, offscreen: &mut Offscreen, scale: f64) {
        if let Some(background) = self.wipe {
            offscreen.wipe(background);
        }
        for batch in &self.batches {
            if scale == 1.0 {
                offscreen.paint(&batch.marks);
            } else {
                offscreen.paint(&batch.marks.iter().map(|mark| mark.scaled(scale)).collect::<Vec<_>>());
            }
        }
    }
}

impl Artwork {
    pub fn background(&self) -> Rgba {
        self.background
    }

    pub fn batches(&self) -> &[Arc<MarkBatch>] {
        &self.batches
    }

    pub fn has_fades(&self) -> bool {
        self.has_fades
    }

    pub fn marks(&self) -> impl DoubleEndedIterator<Item = &Mark> {
        self.batches.iter().flat_map(|batch| &batch.marks)
    }

    pub fn mark_count(&self) -> usize {
        self.mark_count
    }

    /// If not, its marks may still cover every pixel.
    pub fn is_surely_opaque(&self) -> bool {
        self.background.alpha() == 255 && !self.has_holes
    }

    pub fn wipe(&mut self, background: Rgba) {
        *self = Self { background, wipes: self.wipes + 1, ..Self::default() };
    }

    pub fn add(&mut self, batch: Arc<MarkBatch>) {
        self.mark_count += batch.marks.len();
        self.has_holes |= batch.marks.iter().any(|mark| matches!(mark.blend, Blend::Erase | Blend::Xor));
        self.has_fades |= batch.marks.iter().any(|mark| mark.blend == Blend::Fade);
        self.batches.push(batch);
    }

    pub fn apply(&mut self, additions: &Additions) {
        if let Some(background) = additions.wipe {
            self.wipe(background);
        }
        additions.batches.iter().for_each(|batch| self.add(batch.clone()));
    }

    /// That of a reader who has had all of it.
    pub fn all_seen(&self) -> Seen {
        Seen { wipes: Some(self.wipes), batches: self.batches.len() }
    }

    /// What a reader lacks, which then counts as had.
    pub fn catch_up(&self, seen: &mut Seen) -> Additions {
        let Seen { wipes, batches } = std::mem::replace(seen, self.all_seen());
        if wipes == Some(self.wipes) {
            Additions { wipe: None, batches: self.batches[batches..].to_vec() }
        } else {
            Additions { wipe: Some(self.background), batches: self.batches.clone() }
        }
    }
}
