//! What trails and plots remember of earlier steps.

use std::collections::{BTreeMap, VecDeque};

use super::reader::Instance;
use crate::diagnostic::Result;
use crate::formula::{Body, Focus, GroupId};
use crate::limits;
use crate::plot_ranges::PlotRanges;
use crate::scene::{Form, Plot, Shape, row};
use crate::sim::{StateView, Store, is_too_far};
use crate::vector::{Vec2, vec2};

/// A plot keeps at most about this many values of a series, however long the run.
const MOST_SAMPLES: u32 = 4096;
/// A longer run is cut into this many stretches, of which only the values that would show are kept.
const STRETCHES: u32 = MOST_SAMPLES / 3;
/// A shorter series takes about as much memory as one of this many values.
const LEAST_SAMPLES: u32 = 16;

/// For each plot that is drawn, each series' values along y, with their frames along x.
type PlotValues = BTreeMap<Instance, Vec<Vec<Vec2>>>;

/// The earlier positions and values that one panel's trails and plots show.
#[derive(Default)]
pub struct History {
    /// For each trail, a track for each member, oldest first.
    tracks: BTreeMap<usize, Vec<Track>>,
    plots: PlotValues,
    ranges_seen: PlotRanges,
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
    /// Takes note of the present step, whether or not it will be drawn.
    pub fn observe(&mut self, view: &mut StateView) -> Result<()> {
        let store = view.store();
        let model = store.model();
        // Whatever is not moved over belongs to a body that is gone, or to an earlier lap.
        let mut earlier = std::mem::take(&mut self.plots);
        let most = limits::SHAPES / model.panels;
        let mut points = 0;
        for (group, shape) in model.shapes() {
            match &shape.form {
                Form::Trail { id, length, .. } => {
                    points += extend_tracks(self.tracks.entry(*id).or_default(), store, group, *length as usize);
                }
                Form::Plot(plot) if store.frame() > 0 => {
                    // A series counts in full from the start, so that too many are refused at once.
                    let samples = model.frames.clamp(LEAST_SAMPLES, MOST_SAMPLES) as usize;
                    for body in store.in_turn(group) {
                        let repeats = repeats_of(view, shape, plot, body, &earlier)?;
                        points += repeats * plot.series.len() * samples;
                        if points > most {
                            break;
                        }
                        for repeat in 0..repeats {
                            let focus = Focus { counter: repeat as f64, ..Focus::on(body) };
                            self.extend_plot(view, plot, &focus, &mut earlier)?;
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

    /// Moves one repeat of a plot over from `earlier`, with the present value added to each series.
    fn extend_plot(
        &mut self,
        view: &mut StateView,
        plot: &Plot,
        focus: &Focus,
        earlier: &mut PlotValues,
    ) -> Result<()> {
        let store = view.store();
        let frame = store.frame();
        let instance = Instance::new(plot.id, store, focus);
        let kept = earlier.remove(&instance).filter(|_| frame > 1);
        let mut all = kept.unwrap_or_else(|| vec![Vec::new(); plot.series.len()]);
        let frames = store.model().frames;
        let stretch = frames.div_ceil(STRETCHES);
        for (series, values) in plot.series.iter().zip(&mut all) {
            // A value that is not finite leaves a gap in the line.
            let value = view.unless_missing(|evaluator| evaluator.number(&series.y, focus))?.unwrap_or(f64::NAN);
            if value.is_finite() {
                self.ranges_seen.widen(plot.id, value);
            }
            values.push(vec2(frame.into(), value));
            if frames > MOST_SAMPLES && frame.is_multiple_of(stretch) {
                keep_extremes(values, stretch as usize);
            }
        }
        self.plots.insert(instance, all);
        Ok(())
    }

    pub fn ranges_seen(&self) -> &PlotRanges {
        &self.ranges_seen
    }

    pub fn track(&self, trail: usize, body_id: u64) -> Option<&Track> {
        let tracks = self.tracks.get(&trail)?;
        tracks.binary_search_by_key(&body_id, |track| track.body_id).ok().map(|place| &tracks[place])
    }

    pub fn series(&self, plot: Instance) -> &[Vec<Vec2>] {
        self.plots.get(&plot).map_or(&[], Vec::as_slice)
    }
}

/// Of the last `count` values, keeps the lowest, the highest, the first gap and the last, so that no spike is lost.
fn keep_extremes(values: &mut Vec<Vec2>, count: usize) {
    let stretch = values.split_off(values.len().saturating_sub(count));
    let finite = || stretch.iter().filter(|sample| sample.y.is_finite());
    let by_value = |a: &&Vec2, b: &&Vec2| a.y.total_cmp(&b.y);
    let gap = stretch.iter().find(|sample| !sample.y.is_finite());
    let kept = [finite().min_by(by_value), finite().max_by(by_value), gap, stretch.last()];
    values.extend(stretch.iter().filter(|sample| kept.iter().flatten().any(|kept| kept.x == sample.x)));
}

/// How many times a plot is drawn for a body. While its `count` reads a body that is not there, that stays as it was.
fn repeats_of(view: &mut StateView, shape: &Shape, plot: &Plot, body: Body, earlier: &PlotValues) -> Result<usize> {
    let focus = Focus::on(body);
    let first = Instance::new(plot.id, view.store(), &focus);
    Ok(match view.unless_missing(|evaluator| evaluator.number(&shape.count, &focus))? {
        Some(count) => count.min(MOST_SAMPLES.into()) as usize,
        None => earlier.range(first..=Instance { repeat: u64::MAX, ..first }).count(),
    })
}

/// Adds each member's position to its track, and returns how many points there are in all.
fn extend_tracks(tracks: &mut Vec<Track>, store: &Store, group: GroupId, length: usize) -> usize {
    let mut earlier = std::mem::take(tracks).into_iter().peekable();
    for body in store.members(group) {
        let body_id = store.id(body);
        while earlier.next_if(|track| track.body_id < body_id).is_some() {}
        let kept = earlier.next_if(|track| track.body_id == body_id);
        let mut track = kept.unwrap_or(Track { body_id, forgotten: 0, points: VecDeque::new(), speed: 0.0 });
        let pos = store.vector(body, row::POS);
        let speed = store.vector(body, row::VEL).mag();
        let recorded = store.model().groups[group].last_step.expect("a group with a trail records its steps");
        // An action may have moved it too.
        let was_moved = |last: &TrackPoint| is_too_far(last.pos.dist(pos), speed.max(track.speed));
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
