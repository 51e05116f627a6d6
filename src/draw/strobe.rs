//! The ghosts of a strobe, which show where the bodies have been as fainter copies of them.

use std::collections::HashSet;
use std::sync::Arc;

use super::depth::DepthOrder;
use crate::colour::Rgba;
use crate::picture::{Blend, Geometry, Gradient, Mark};

/// The marks of the bodies' earlier selves, each at the depth that it had.
#[derive(Default)]
pub struct Ghosts {
    marks: Vec<Mark>,
    order: DepthOrder,
}

/// A mark with only `strength` of its colour. It is no longer text, so a file says each word once.
pub fn ghost_of(mut mark: Mark, strength: f64, paper: Rgba) -> Mark {
    mark.set_text(None);
    // Paler is cleaner in print than see-through, and keeps a beak from showing through a head.
    if mark.blend != Blend::Over || matches!(mark.geometry, Geometry::Image(..)) {
        let see_through = |colour: Rgba| colour.with_alpha((f64::from(colour.alpha()) * strength) as u8);
        return Mark { paint: mark.paint.map_colours(see_through), ..mark };
    }
    let pale = |colour: Rgba| colour.mix(paper, 1.0 - strength);
    let gradient = mark.gradient().map(|gradient| {
        let stops = gradient.stops.iter().map(|(place, colour)| (*place, pale(*colour))).collect();
        Arc::new(Gradient { stops, ..*gradient })
    });
    Mark { paint: mark.paint.map_colours(pale), ..mark }.shaded(gradient)
}

impl Ghosts {
    pub fn mark_count(&self) -> usize {
        self.marks.len()
    }

    /// Keeps marks with only `strength` of their colour.
    pub fn add(&mut self, marks: Vec<Mark>, order: DepthOrder, strength: f64, paper: Rgba) {
        self.order.append(order);
        self.marks.extend(marks.into_iter().map(|mark| ghost_of(mark, strength, paper)));
    }

    /// Puts the ghosts before a frame's marks, so that sorting leaves each just under its own layer.
    /// Any that lies just where a present mark does, as those of a body that has not moved do, is left out.
    pub fn insert_before(&self, marks: &mut Vec<Mark>, order: &mut DepthOrder) {
        if self.marks.is_empty() {
            return;
        }
        let present: HashSet<_> = marks[..order.mark_count()].iter().map(|mark| mark.geometry.fingerprint()).collect();
        let mut ghosts = Vec::new();
        let mut all = DepthOrder::default();
        for (depth, run) in self.order.runs() {
            let before = ghosts.len();
            ghosts.extend(
                self.marks[run].iter().filter(|ghost| !present.contains(&ghost.geometry.fingerprint())).cloned(),
            );
            all.add(depth, ghosts.len() - before);
        }
        marks.splice(..0, ghosts);
        all.append(std::mem::take(order));
        *order = all;
    }
}
