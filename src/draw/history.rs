//! What trails and charts remember of earlier steps.

use std::collections::{BTreeMap, VecDeque};

use super::chart_history::{ChartHistory, most_points};
use crate::diagnostic::Result;
use crate::formula::{Focus, GroupId};
use crate::limits;
use crate::plot_ranges::PlotRanges;
use crate::scene::{Form, row};
use crate::sim::{StateView, Store, is_too_far};
use crate::vector::Vec2;

/// The earlier positions and values that one panel's trails and charts show.
#[derive(Default)]
pub struct History {
    /// For each trail, a track for each member, oldest first.
    tracks: BTreeMap<usize, Vec<Track>>,
    pub charts: ChartHistory,
}

/// Where one body has been.
pub struct Track {
    body_id: u64,
    /// How many older points have been forgotten.
    pub forgotten: usize,
    pub points: VecDeque<TrackPoint>,
    speed: f64,
}

/// Where a body was at one step.
pub struct TrackPoint {
    pub pos: Vec2,
    /// Whether the body jumped here, so that no line joins it to the point before.
    pub has_jumped: bool,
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
                    points += extend_tracks(self.tracks.entry(*id).or_default(), store, group, *length as usize, zoom);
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

    pub fn track(&self, trail: usize, body_id: u64) -> Option<&Track> {
        let tracks = self.tracks.get(&trail)?;
        tracks.binary_search_by_key(&body_id, |track| track.body_id).ok().map(|place| &tracks[place])
    }
}

/// Adds each member's position to its track, and returns how many points there are in all.
fn extend_tracks(tracks: &mut Vec<Track>, store: &Store, group: GroupId, length: usize, zoom: f64) -> usize {
    let mut earlier = std::mem::take(tracks).into_iter().peekable();
    for body in store.members(group) {
        let body_id = store.id(body);
        while earlier.next_if(|track| track.body_id < body_id).is_some() {}
        let kept = earlier.next_if(|track| track.body_id == body_id);
        let mut track = kept.unwrap_or(Track { body_id, forgotten: 0, points: VecDeque::new(), speed: 0.0 });
        let pos = store.vector(body, row::POS);
        let speed = store.vector(body, row::VEL).mag() * store.model().mechanics.clock.dt;
        let recorded = store.model().groups[group].last_step.expect("a group with a trail records its steps");
        // An action may have moved it too.
        let was_moved = |last: &TrackPoint| is_too_far(last.pos.dist(pos) * zoom, speed.max(track.speed) * zoom);
        let has_jumped =
            track.points.back().is_some_and(|last| store.get(body, recorded.has_jumped).is_true() || was_moved(last));
        if track.points.len() > length {
            track.points.pop_front();
            track.forgotten += 1;
        }
        track.points.push_back(TrackPoint { pos, has_jumped });
        tracks.push(Track { speed, ..track });
    }
    tracks.iter().map(|track| track.points.len()).sum()
}
