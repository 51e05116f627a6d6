//! When each frame of a run plays: a timeline's pauses and changes of speed, as a list of moments.
//!
//! A tick is 1/`fps` seconds of playing. A moment is a state that can be drawn: a frame, a later instant of a pause at it,
//! or a point on the way to the next frame. Each tick has a moment, and so has each frame, even one that no tick shows.
//! Without a timeline, frame N, moment N and tick N are all one.

use std::ops::RangeInclusive;

use indexmap::IndexSet;

/// Times that differ by less than this, in frames, are the same.
const ROUNDING: f64 = 1e-6;

/// An entry of a timeline, once its frames are known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub frame: u32,
    pub action: CueAction,
}

/// What a cue does to the playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CueAction {
    /// Stands still for this many more ticks.
    Pause(u32),
    /// Plays each frame up to and with `until` at this speed.
    Play { until: u32, speed: f64 },
}

/// A state of a run that can be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub frame: u32,
    /// The share of the way to the next frame.
    pub glide: f64,
    /// Whether it is the first of its frame's moments, and whether it is the last.
    pub is_first: bool,
    pub is_last: bool,
}

impl Moment {
    /// The only moment of a frame.
    pub const fn whole(frame: u32) -> Self {
        Self { frame, glide: 0.0, is_first: true, is_last: true }
    }

    /// In frames.
    pub fn time(self) -> f64 {
        f64::from(self.frame) + self.glide
    }
}

/// What a cue's progress is measured along.
#[derive(Clone, Debug)]
enum CueSpan {
    Moments(RangeInclusive<u32>),
    Frames(RangeInclusive<u32>),
}

/// The moments and the ticks of a run.
#[derive(Debug, Default)]
pub struct Pacing {
    frames: u32,
    /// Empty without a timeline.
    moments: Vec<Moment>,
    /// The moment of each tick. Empty without a timeline.
    ticks: Vec<u32>,
    /// For each panel, and each entry of its timeline that happens.
    spans: Vec<Vec<Option<CueSpan>>>,
}

/// A timeline would make more ticks than the limit.
pub struct TooLong;

impl Pacing {
    pub fn plain(frames: u32) -> Self {
        Self { frames, ..Self::default() }
    }

    /// All panels pause when any does. Cues that several have alike play once.
    pub fn new(frames: u32, panels: &[Vec<Option<Cue>>], most_ticks: u32) -> Result<Self, TooLong> {
        let mut pauses = IndexSet::new();
        let places: Vec<_> = panels.iter().map(|cues| list_pauses(cues, &mut pauses)).collect();
        let mut order: Vec<_> = (0..pauses.len()).collect();
        order.sort_by_key(|place| pauses[*place].frame);
        let mut order = order.into_iter().peekable();

        let mut pacing = Self::plain(frames);
        let mut pause_spans = vec![0..=0; pauses.len()];
        // Of the next tick, from the present frame.
        let mut delay = 0.0;
        for (frame, speed) in (0..=frames).zip(speeds(frames, panels)) {
            let pauses_here = order.peek().is_some_and(|place| pauses[*place].frame == frame);
            if pauses_here || speed == 1.0 || frame == frames {
                delay = 0.0;
            }
            let is_on_tick = delay < ROUNDING;
            pacing.push(frame, 0.0, is_on_tick, most_ticks)?;
            while let Some(place) = order.next_if(|place| pauses[*place].frame == frame) {
                let start = pacing.last_moment();
                (0..pauses[place].ticks).try_for_each(|_| pacing.push(frame, 0.0, true, most_ticks))?;
                pause_spans[place] = start..=pacing.last_moment();
            }
            delay += if is_on_tick { speed } else { 0.0 };
            while delay < 1.0 - ROUNDING {
                pacing.push(frame, if frame < frames { delay } else { 0.0 }, true, most_ticks)?;
                delay += speed;
            }
            delay = (delay - 1.0).max(0.0);
        }

        let span = |(cue, place): (&Option<Cue>, &Option<usize>)| match cue.as_ref()? {
            Cue { action: CueAction::Pause(_), .. } => Some(CueSpan::Moments(pause_spans[(*place)?].clone())),
            Cue { action: CueAction::Play { until, .. }, frame } => Some(CueSpan::Frames(*frame..=*until)),
        };
        pacing.spans =
            panels.iter().zip(&places).map(|(cues, places)| cues.iter().zip(places).map(span).collect()).collect();
        Ok(pacing)
    }

    fn push(&mut self, frame: u32, glide: f64, has_tick: bool, most_ticks: u32) -> Result<(), TooLong> {
        let earlier = self.moments.last_mut().filter(|last| last.frame == frame);
        let is_first = earlier.map(|earlier| earlier.is_last = false).is_none();
        self.ticks.extend(has_tick.then_some(self.moments.len() as u32));
        self.moments.push(Moment { frame, glide, is_first, is_last: true });
        if self.last_tick() > most_ticks { Err(TooLong) } else { Ok(()) }
    }

    pub fn is_plain(&self) -> bool {
        self.moments.is_empty()
    }

    pub fn last_moment(&self) -> u32 {
        if self.is_plain() { self.frames } else { self.moments.len() as u32 - 1 }
    }

    pub fn last_tick(&self) -> u32 {
        if self.is_plain() { self.frames } else { self.ticks.len() as u32 - 1 }
    }

    pub fn moment(&self, number: u32) -> Moment {
        if self.is_plain() { Moment::whole(number) } else { self.moments[number as usize] }
    }

    pub fn moment_of_tick(&self, tick: u32) -> u32 {
        if self.is_plain() { tick } else { self.ticks[tick as usize] }
    }

    /// The last tick that has come by a moment.
    pub fn tick_by(&self, moment: u32) -> u32 {
        if self.is_plain() { moment } else { self.ticks.partition_point(|own| *own <= moment) as u32 - 1 }
    }

    /// The first tick that shows this frame or a later one.
    pub fn first_tick_from(&self, frame: u32) -> u32 {
        if self.is_plain() { frame } else { self.ticks.partition_point(|own| self.moment(*own).frame < frame) as u32 }
    }

    /// The moment that a still of a frame shows: the frame itself, after any pauses at it.
    pub fn still_moment(&self, frame: u32) -> u32 {
        let by_then = self.moments.partition_point(|moment| moment.time() <= frame.into());
        if self.is_plain() { frame } else { by_then as u32 - 1 }
    }

    /// How far each entry of a panel's timeline has got at a moment, from 0 to 1.
    pub fn progress(&self, panel: usize, moment: u32) -> impl Iterator<Item = f64> {
        let share = |now: f64, range: &RangeInclusive<u32>| {
            let [start, end] = [range.start(), range.end()].map(|end| f64::from(*end));
            if now >= end { 1.0 } else { ((now - start) / (end - start)).max(0.0) }
        };
        self.spans.get(panel).into_iter().flatten().map(move |span| match span {
            None => 0.0,
            Some(CueSpan::Moments(range)) => share(moment.into(), range),
            Some(CueSpan::Frames(range)) => share(self.moment(moment).time(), range),
        })
    }
}

/// A pause as all the panels that have it know it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SharedPause {
    frame: u32,
    ticks: u32,
    /// How many just like it come before it in its panel.
    repeat: usize,
}

/// Adds a panel's pauses to those of all panels, and gives the place of each there.
fn list_pauses(cues: &[Option<Cue>], all: &mut IndexSet<SharedPause>) -> Vec<Option<usize>> {
    let mut place_of = |number: usize| {
        let Cue { frame, action: CueAction::Pause(ticks) } = cues[number]? else { return None };
        let repeat = cues[..number].iter().filter(|earlier| **earlier == cues[number]).count();
        Some(all.insert_full(SharedPause { frame, ticks, repeat }).0)
    };
    (0..cues.len()).map(&mut place_of).collect()
}

/// The speed of each frame. Where cues that change it overlap, the slowest holds.
fn speeds(frames: u32, panels: &[Vec<Option<Cue>>]) -> impl Iterator<Item = f64> {
    let mut slowest = vec![f64::INFINITY; frames as usize + 1];
    for cue in panels.iter().flatten().flatten() {
        if let CueAction::Play { until, speed } = cue.action
            && speed != 1.0
        {
            slowest[cue.frame as usize..=until.min(frames) as usize].iter_mut().for_each(|own| *own = own.min(speed));
        }
    }
    slowest.into_iter().map(|speed| if speed.is_finite() { speed } else { 1.0 })
}
