//! What trails and plots remember of earlier steps.

use std::collections::{BTreeMap, VecDeque};

use crate::diagnostic::Result;
use crate::formula::{Body, Env, Focus, GroupId};
use crate::limits;
use crate::scene::{Form, LayerContent, Model, Plot, Shape, row};
use crate::sim::State;
use crate::vector::Vec2;

/// A step this much longer than its velocity explains is a jump, such as a wrap, and breaks a trail.
const LEAST_JUMP: f64 = 40.0;
/// A plot keeps at most about this many values of a series, however long the run.
const MOST_SAMPLES: u32 = 4096;
/// A shorter series takes about as much memory as one of this many values.
const LEAST_SAMPLES: u32 = 16;

/// By plot, body and repeat: each series' values, with their frames.
type Plots = BTreeMap<(usize, u64, u64), Vec<Vec<Vec2>>>;

#[derive(Default)]
pub struct History {
    /// For each trail, a track for each member, oldest first.
    tracks: BTreeMap<usize, Vec<Track>>,
    plots: Plots,
    pub seen: Ranges,
}

pub struct Track {
    id: u64,
    /// How many older points have been forgotten.
    pub forgotten: usize,
    pub points: VecDeque<TrackPoint>,
    speed: f64,
}

pub struct TrackPoint {
    pub pos: Vec2,
    /// Whether the body jumped here, so that no line joins it to the point before.
    pub has_jumped: bool,
}

/// The lowest and the highest value of each plot.
#[derive(Clone, Default)]
pub struct Ranges(BTreeMap<usize, [f64; 2]>);

impl Ranges {
    /// Whether a model has a plot that must see the whole run before it can be drawn.
    pub fn are_needed(model: &Model) -> bool {
        shapes(model).any(|(_, shape)| matches!(&shape.form, Form::Plot(plot) if plot.range.is_none()))
    }

    pub fn of(&self, plot: usize) -> Option<[f64; 2]> {
        self.0.get(&plot).copied()
    }

    pub fn join(&mut self, other: &Self) {
        for (&plot, &[low, high]) in &other.0 {
            self.widen(plot, low);
            self.widen(plot, high);
        }
    }

    fn widen(&mut self, plot: usize, value: f64) {
        let [low, high] = self.0.entry(plot).or_insert([value; 2]);
        *low = low.min(value);
        *high = high.max(value);
    }
}

fn shapes(model: &Model) -> impl Iterator<Item = (GroupId, &Shape)> {
    model.layers.iter().filter_map(|layer| match &layer.content {
        LayerContent::Shape(shape) => Some((layer.on, &**shape)),
        LayerContent::Bodies => None,
    })
}

impl History {
    /// Takes note of the present step, whether or not it will be drawn.
    pub fn observe(&mut self, state: &mut State) -> Result<()> {
        // Whatever is not moved over belongs to a body that is gone, or to an earlier lap.
        let mut earlier = std::mem::take(&mut self.plots);
        let mut points = 0;
        let most = limits::SHAPES / state.model.panels;
        for (group, shape) in shapes(state.model) {
            match &shape.form {
                Form::Trail { id, length, .. } => {
                    let tracks = self.tracks.entry(*id).or_default();
                    points += extend_tracks(tracks, state, group, *length as usize);
                }
                Form::Plot(plot) if state.frame() > 0 => {
                    for body in state.in_turn(group) {
                        let repeats =
                            shape.count.eval(state, &Focus::on(body)).number().min(MOST_SAMPLES.into()) as u64;
                        // A series counts in full from the start, so that too many are refused at once.
                        let samples = state.model.frames.clamp(LEAST_SAMPLES, MOST_SAMPLES) as usize;
                        points += repeats as usize * plot.series.len() * samples;
                        if points > most {
                            break;
                        }
                        for repeat in 0..repeats {
                            self.extend_plot(plot, body, repeat, &mut earlier, state)?;
                        }
                    }
                    state.found_all()?;
                }
                _ => {}
            }
            if points > most {
                let message = format!("trails and plots are past the limit of {} points", limits::grouped(most));
                let hint = "draw them for fewer bodies, or give the trails a shorter `length`";
                return Err(state.error(&shape.span, &message).hint(hint).into());
            }
        }
        Ok(())
    }

    /// Moves one repeat of a plot over from `earlier`, with the present value added to each series.
    fn extend_plot(
        &mut self,
        plot: &Plot,
        body: Body,
        repeat: u64,
        earlier: &mut Plots,
        state: &mut State,
    ) -> Result<()> {
        let key = (plot.id, state.id(body), repeat);
        let kept = earlier.remove(&key).filter(|_| state.frame() > 1);
        let mut all = kept.unwrap_or_else(|| vec![Vec::new(); plot.series.len()]);
        let focus = Focus { counter: repeat as f64, ..Focus::on(body) };
        let stride = state.model.frames.div_ceil(MOST_SAMPLES);
        for (series, values) in plot.series.iter().zip(&mut all) {
            let value = series.y.eval(state, &focus).number();
            let value = if state.found_all()? { value } else { f64::NAN };
            if value.is_finite() {
                self.seen.widen(plot.id, value);
            }
            // Between strides, the newest value only stands in for the last.
            if !(state.frame() - 1).is_multiple_of(stride) && values.len() > 1 {
                values.pop();
            }
            values.push(Vec2 { x: state.frame().into(), y: value });
        }
        self.plots.insert(key, all);
        Ok(())
    }

    pub fn track(&self, trail: usize, state: &State, body: Body) -> Option<&Track> {
        let tracks = self.tracks.get(&trail)?;
        tracks.binary_search_by_key(&state.id(body), |track| track.id).ok().map(|place| &tracks[place])
    }

    pub fn series(&self, plot: usize, state: &State, focus: &Focus) -> &[Vec<Vec2>] {
        self.plots.get(&(plot, state.id(focus.own), focus.counter as u64)).map_or(&[], Vec::as_slice)
    }
}

/// Adds each member's position to its track, and returns how many points there are in all.
fn extend_tracks(tracks: &mut Vec<Track>, state: &State, group: GroupId, length: usize) -> usize {
    let mut earlier = std::mem::take(tracks).into_iter().peekable();
    for body in state.members(group) {
        let id = state.id(body);
        while earlier.next_if(|track| track.id < id).is_some() {}
        let mut track = earlier.next_if(|track| track.id == id).unwrap_or(Track {
            id,
            forgotten: 0,
            points: VecDeque::new(),
            speed: 0.0,
        });
        let pos = state.vector(body, row::POS);
        let speed = state.vector(body, row::VEL).mag();
        let has_jumped =
            track.points.back().is_some_and(|last| last.pos.dist(pos) > 2.0 * speed.max(track.speed) + LEAST_JUMP);
        if track.points.len() > length {
            track.points.pop_front();
            track.forgotten += 1;
        }
        track.points.push_back(TrackPoint { pos, has_jumped });
        tracks.push(Track { speed, ..track });
    }
    tracks.iter().map(|track| track.points.len()).sum()
}
