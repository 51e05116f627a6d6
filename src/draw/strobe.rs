//! The ghosts of a strobe, which show where the bodies have been as fainter copies of them.

use std::collections::HashSet;

use crate::colour::Rgba;
use crate::picture::{Blend, Geometry, Mark};

/// The marks of the bodies' earlier selves.
#[derive(Default)]
pub struct Ghosts(Vec<Mark>);

impl Ghosts {
    pub fn mark_count(&self) -> usize {
        self.0.len()
    }

    /// Keeps marks with only `strength` of their colour.
    pub fn add(&mut self, marks: Vec<Mark>, strength: f64, paper: Rgba) {
        for mut mark in marks {
            // Paler is cleaner in print than see-through, and keeps a beak from showing through a head.
            let can_pale = mark.blend == Blend::Over && !matches!(mark.geometry, Geometry::Image(..));
            mark.paint = mark.paint.map_colours(|colour| {
                let see_through = colour.with_alpha((f64::from(colour.alpha()) * strength) as u8);
                if can_pale { colour.mix(paper, 1.0 - strength) } else { see_through }
            });
            self.0.push(mark);
        }
    }

    /// Puts the ghosts at `place` among a frame's marks, but for any that lie just where one of its first `layered`
    /// marks does, as those of a body that has not moved do.
    pub fn insert_among(&self, marks: &mut Vec<Mark>, place: usize, layered: usize) {
        if !self.0.is_empty() {
            let present: HashSet<_> = marks[..layered].iter().map(|mark| mark.geometry.fingerprint()).collect();
            let ghosts = self.0.iter().filter(|ghost| !present.contains(&ghost.geometry.fingerprint()));
            marks.splice(place..place, ghosts.cloned());
        }
    }
}
