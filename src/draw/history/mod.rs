//! What trails and charts remember of earlier steps.

pub mod bins;
pub mod charts;

use std::collections::BTreeMap;

use crate::diagnostic::Result;
use crate::formula::{Focus, GroupId};
use crate::limits;
use crate::pen::GrowingLine;
use crate::plot_ranges::PlotRanges;
use crate::scene::{Form, row};
use crate::sim::{StateView, Store, is_too_far};
use charts::{ChartHistory, most_points};

/// The earlier positions and values that one panel's trails and charts show.
#[derive(Default)]
pub struct History {
    /// For each trail, a track for each member, oldest first.
    tracks: BTreeMap<usize, Vec<Track>>,
    /// How many tracks have ever been started.
    track_count: u64,
    pub charts: ChartHistory,
}

/// Where one body has been.
struct Track {
    body_id: u64,
    path: GrowingLine,
    speed: f64,
}

impl History {
    /// Takes note of the present step, whether or not it will be drawn. `ranges` are those of the whole run.
    /// The camera's `zoom` decides how long a step must be to pass for a jump.
    pub fn observe(&mut self, view: &mut StateView, ranges: &PlotRanges, zoom: f64) -> Result<()> {
        let store = view.store();
        let model = store.model();
        self.charts.begin_step(store.frame());
        let most = limits::SHAPES / model.panels;
        let mut points = 0;
        for (group, shape) in model.shapes() {
            match &shape.form {
                Form::Trail { id, length, .. } => {
                    points += self.extend_tracks(*id, store, group, *length as usize, zoom);
                }
                Form::Chart(chart) => {
                    for body in store.in_turn(group) {
                        let repeats = self.charts.repeats(view, shape, chart, body)?;
                        points += repeats * most_points(chart, model.frames);
                        if points > most {
                            break;
                        }
                        for repeat in 0..repeats {
                            let focus = Focus { counter: repeat as f64, ..Focus::on(body) };
                            self.charts.measure(view, chart, focus, ranges)?;
                        }
                    }
                }
                _ => {}
            }
            if points > most {
                let message = format!("trails and plots are past the limit of {} points", limits::grouped(most));
                let hint = "draw them for fewer bodies, or give the trails a shorter `length`";
                return Err(store.error(&shape.span, &message).hint(hint).into());
            }
        }
        Ok(())
    }

    /// Where a body has been, as far back as one trail remembers.
    pub fn path(&self, trail: usize, body_id: u64) -> Option<&GrowingLine> {
        let tracks = self.tracks.get(&trail)?;
        tracks.binary_search_by_key(&body_id, |track| track.body_id).ok().map(|place| &tracks[place].path)
    }

    /// Adds each member's position to its track, and returns how many points there are in all.
    fn extend_tracks(&mut self, trail: usize, store: &Store, group: GroupId, length: usize, zoom: f64) -> usize {
        let tracks = self.tracks.entry(trail).or_default();
        let mut earlier = std::mem::take(tracks).into_iter().peekable();
        for body in store.members(group) {
            let body_id = store.id(body);
            while earlier.next_if(|track| track.body_id < body_id).is_some() {}
            let mut track = earlier.next_if(|track| track.body_id == body_id).unwrap_or_else(|| {
                self.track_count += 1;
                Track { body_id, path: GrowingLine::new(self.track_count), speed: 0.0 }
            });
            let pos = store.vector(body, row::POS);
            let speed = store.vector(body, row::VEL).mag() * store.model().mechanics.clock.dt;
            let recorded = store.model().groups[group].last_step.expect("a group with a trail records its steps");
            let has_jumped = track.path.points.back().is_some_and(|last| {
                // An action may have moved it too.
                let was_moved = is_too_far(last.pos.dist(pos) * zoom, speed.max(track.speed) * zoom);
                store.get(body, recorded.has_jumped).is_true() || was_moved
            });
            track.path.push(pos, has_jumped, length);
            tracks.push(Track { speed, ..track });
        }
        tracks.iter().map(|track| track.path.points.len()).sum()
    }
}
