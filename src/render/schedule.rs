//! Which ticks an animation or a sheet shows, and until when.

use crate::diagnostic::Result;
use crate::encode::Clock;
use crate::pacing::Pacing;
use crate::scene::Scene;

/// Times that differ by less than this, in seconds, are the same.
const INSTANT: f64 = 1e-9;

/// The tick that each picture of an animation shows, and when it gives way to the next.
#[derive(Clone, Copy)]
pub struct Schedule {
    start: u32,
    every: u32,
    last: u32,
    /// When the last picture starts, if that is sooner than an interval after the one before.
    early_ending: Option<f64>,
    /// How many pictures `start` and `every` ask for, and how many the format can play.
    pub wanted: usize,
    pub pictures: usize,
    /// Copies of the last picture, by which a steady format holds it.
    pub repeats: usize,
    /// How long each picture but the last stays.
    pub interval: f64,
    pub seconds: f64,
}

impl Schedule {
    pub fn new(scene: &Scene, pacing: &Pacing, clock: Clock) -> Self {
        let start = pacing.first_tick_from(scene.output.start);
        let last = pacing.last_tick();
        let every = scene.output.every;
        let hold = scene.output.hold_seconds;
        let steps = last + 1 - start;
        // A figure that comes to rest does so on its last frame. One that loops at once must keep its stride.
        let rests = hold > 0.0 || scene.output.loops > 0;
        let adds_ending = rests && !(steps - 1).is_multiple_of(every);
        let wanted = steps.div_ceil(every) as usize + usize::from(adds_ending);
        let interval = f64::from(every) / scene.fps;
        let running = f64::from(steps) / scene.fps;
        let early_ending = adds_ending.then(|| f64::from(steps - 1) / scene.fps);
        let plain = Self {
            start,
            every,
            last,
            early_ending,
            wanted,
            pictures: wanted,
            repeats: 0,
            interval,
            seconds: running + hold,
        };
        let starts = |picture: usize| picture.checked_sub(1).map_or(0.0, |before| plain.until(before));
        let shortest = (wanted.saturating_sub(2)..wanted)
            .map(|picture| plain.until(picture) - starts(picture))
            .fold(interval, f64::min);
        match clock {
            Clock::Delays(least) if shortest < least - INSTANT => {
                let pictures = ((running / least + INSTANT) as usize).clamp(1, wanted);
                Self { pictures, interval: running / pictures as f64, early_ending: None, ..plain }
            }
            Clock::Steady => {
                let strides = steps.div_ceil(every) as usize;
                let repeats = ((hold / (running / strides as f64)).round() as usize).saturating_sub(wanted - strides);
                Self { repeats, interval: plain.seconds / (wanted + repeats) as f64, early_ending: None, ..plain }
            }
            _ => plain,
        }
    }

    /// The tick that a picture shows. When some are dropped, the first and the last are kept.
    pub fn tick(&self, picture: usize) -> u32 {
        let place = spread(picture as u64, self.pictures as u64, self.wanted as u32 - 1);
        (self.start + place * self.every).min(self.last)
    }

    pub fn until(&self, picture: usize) -> f64 {
        match self.early_ending {
            _ if picture + 1 == self.pictures + self.repeats => self.seconds,
            Some(time) if picture + 2 == self.pictures => time,
            _ => (picture + 1) as f64 * self.interval,
        }
    }
}

/// The moments on a sheet: evenly spread over the playing time, from the first frame that is shown to the last.
pub fn sheet_moments(scene: &Scene, count: u32) -> Result<Vec<u32>> {
    let pacing = scene.pacing()?;
    let end = pacing.still_moment(scene.output.frame.clone()?);
    let last = pacing.tick_by(end);
    let first = last.min(pacing.first_tick_from(scene.output.start));
    let ticks = (0..count).map(|place| first + spread(place.into(), count.into(), last - first));
    let mut moments: Vec<_> = ticks.map(|tick| if tick == last { end } else { pacing.moment_of_tick(tick) }).collect();
    moments.dedup();
    Ok(moments)
}

/// One of `count` whole numbers that are spread evenly from 0 to `end`. A lone one is `end`.
fn spread(place: u64, count: u64, end: u32) -> u32 {
    let gaps = count - 1;
    (place * u64::from(end) + gaps / 2).checked_div(gaps).map_or(end, |number| number as u32)
}
