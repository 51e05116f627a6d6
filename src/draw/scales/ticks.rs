//! The scale of an axis: its ends, the round numbers along it, and their numerals.

use std::f64::consts::PI;

use crate::plot_ranges::Extremes;

/// Numbers with their first digit outside these powers of ten are written with an exponent.
const PLAIN_POWERS: std::ops::RangeInclusive<i32> = -4..=5;
/// The share of a step by which rounding may put a number past a tick.
const SLACK: f64 = 1e-6;
/// The share of the data's span that is kept clear beyond it, so that no line runs along the edge.
const MARGIN: f64 = 0.04;
/// An axis goes on to the next tick if that is within this share of a step.
const REACH: f64 = 0.6;

/// What an axis must hold.
#[derive(Clone, Copy)]
pub struct AxisRange {
    /// From left to right, or from bottom to top.
    pub ends: [f64; 2],
    /// Whether those are its very ends, rather than the extremes of its data.
    pub is_exact: bool,
    /// Whether only whole numbers may have ticks.
    pub is_whole: bool,
}

/// The ends of an axis, and the step between its ticks.
#[derive(Clone, Copy)]
pub struct Scale {
    pub ends: [f64; 2],
    pub step: f64,
}

/// One tick of an axis.
pub struct Tick {
    pub value: f64,
    pub numeral: Numeral,
}

/// A number as it is printed, with a point for its decimal mark.
pub struct Numeral {
    pub digits: String,
    /// The power of ten that multiplies it.
    pub exponent: Option<i32>,
}

impl AxisRange {
    pub fn exact(ends: [f64; 2]) -> Self {
        let has_length = half_span(ends).is_normal();
        Self { ends: if has_length { ends } else { [0.0, 1.0] }, is_exact: true, is_whole: false }
    }

    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    /// For lines, which show zero unless they are far from it.
    pub fn around(data: Option<Extremes>) -> Self {
        let Some(data @ Extremes { low, high, are_whole }) = data else { return Self::from_zero(None) };
        let is_near_zero = low.max(-high) <= 2.0 * (high - low);
        let ends = if data.are_level() || is_near_zero { [low.min(0.0), high.max(0.0)] } else { [low, high] };
        if half_span(ends).is_normal() {
            Self { ends, is_exact: false, is_whole: are_whole }
        } else {
            Self::exact([-1.0, 1.0])
        }
    }

    /// Lengthened, unless it is exact, to at least this many times the length of another. An end at zero stays there.
    pub fn at_least(self, times: f64, other: Self) -> Self {
        let half_lack = times * half_span(other.ends).abs() - half_span(self.ends);
        let [low, high] = self.ends;
        let ends = match self.ends {
            [0.0, _] => [low, high + 2.0 * half_lack],
            [_, 0.0] => [low - 2.0 * half_lack, high],
            _ => [low - half_lack, high + half_lack],
        };
        if !self.is_exact && half_lack > 0.0 && half_span(ends).is_finite() { Self { ends, ..self } } else { self }
    }

    /// For bars, whose lengths mean nothing unless they start at zero.
    pub fn from_zero(data: Option<Extremes>) -> Self {
        let ends = data.map_or([0.0; 2], |data| [data.low.min(0.0), data.high.max(0.0)]);
        let is_whole = data.is_some_and(|data| data.are_whole);
        Self { is_exact: !half_span(ends).is_normal(), is_whole, ..Self::exact(ends) }
    }
}

impl Scale {
    /// With no more than about `most` steps, but at least two ticks where the range has room for them.
    pub fn new(range: AxisRange, most: f64) -> Self {
        let finest = if range.is_whole { 1.0 } else { f64::MIN_POSITIVE };
        let with_steps = |steps: f64| {
            let step = round_step((half_span(range.ends).abs() / steps * 2.0).max(finest));
            let scale = Self { ends: range.ends, step };
            if range.is_exact { scale } else { scale.with_margins() }
        };
        let mut scales = [1.0, 2.0, 4.0, 8.0].into_iter().map(|times| with_steps(most.max(1.0) * times));
        scales.find(|scale| scale.tick_count() >= 2.0).unwrap_or_else(|| with_steps(most.max(1.0)))
    }

    /// With some room beyond each end but zero, up to the next tick if that is near.
    fn with_margins(self) -> Self {
        let margin = 2.0 * MARGIN * half_span(self.ends);
        let beyond = |end: f64| {
            let next_tick = ((end + margin) / self.step).ceil() * self.step;
            let is_near = next_tick - end <= REACH * self.step;
            let moved = if is_near { next_tick } else { end + margin };
            if end == 0.0 { 0.0 } else { moved.min(if end < 0.0 { 0.0 } else { f64::MAX }) }
        };
        Self { ends: [-beyond(-self.ends[0]), beyond(self.ends[1])], ..self }
    }

    /// With both ends on ticks.
    pub fn widened(self) -> Self {
        let beyond = |end: f64| ((end / self.step - SLACK).ceil() * self.step).clamp(end, f64::MAX);
        Self { ends: [-beyond(-self.ends[0]), beyond(self.ends[1])], ..self }
    }

    /// How far along the axis a value lies: 0 at its start and 1 at its end.
    pub fn share(&self, value: f64) -> f64 {
        half_span([self.ends[0], value]) / half_span(self.ends)
    }

    /// How many steps long it is.
    pub fn steps(&self) -> f64 {
        half_span(self.ends).abs() / self.step * 2.0
    }

    /// The lowest and the highest tick, in steps from zero.
    fn outer_ticks(&self) -> [f64; 2] {
        let [start, end] = self.ends.map(|end| end / self.step);
        [(start.min(end) - SLACK).ceil(), (start.max(end) + SLACK).floor()]
    }

    pub fn tick_count(&self) -> f64 {
        let [first, last] = self.outer_ticks();
        (last - first + 1.0).max(0.0)
    }

    /// The values of the ticks, from the lowest.
    pub fn values(&self) -> Vec<f64> {
        let [first, _] = self.outer_ticks();
        let all = (0..self.tick_count() as u32).map(|tick| (first + f64::from(tick)) * self.step + 0.0);
        let mut values: Vec<_> = all.filter(|value| value.is_finite()).collect();
        values.dedup();
        values
    }

    /// All the numerals have the same decimals and the same exponent, and no two are alike.
    pub fn ticks(&self) -> Vec<Tick> {
        let values = self.values();
        let power = power_of(values.iter().fold(self.step, |largest, value| value.abs().max(largest)));
        let last_power = last_power_of(self.step);
        let exponent = match power - last_power {
            _ if PLAIN_POWERS.contains(&power) => 0,
            // Ticks at 8, 10 and 12 read better than at 0.8, 1.0 and 1.2, and ticks at halves the other way round.
            1 if self.step < 4.0 * ten_to(last_power) => last_power,
            _ => power,
        };
        let decimals = (exponent - last_power).max(0) as usize;
        let counts_in_pi = twelfths_of_pi(self.step).is_some_and(|twelfths| (1..=48).contains(&twelfths));
        let plain = |digits: String| Numeral { digits: digits.replace('-', "−"), exponent: None };
        let numeral = |value: f64| match twelfths_of_pi(value).filter(|_| counts_in_pi) {
            _ if value == 0.0 => plain("0".into()),
            Some(twelfths) => plain(fraction_of_pi(twelfths)),
            None if exponent == 0 => plain(format!("{value:.decimals$}")),
            None => Numeral { exponent: Some(exponent), ..plain(format!("{:.decimals$}", value / ten_to(exponent))) },
        };
        values.into_iter().map(|value| Tick { value, numeral: numeral(value) }).collect()
    }
}

/// The first of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let least = least.min(1e308);
    let power = ten_to(libm::log10(least).floor() as i32);
    [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= least * 0.999).unwrap_or(10.0) * power
}

/// Half the way from one number to another, which unlike the whole way cannot overflow.
fn half_span([start, end]: [f64; 2]) -> f64 {
    end / 2.0 - start / 2.0
}

fn ten_to(power: i32) -> f64 {
    libm::pow(10.0, power.into())
}

/// The power of ten of a number's first digit.
fn power_of(number: f64) -> i32 {
    (libm::log10(number) + 1e-12).floor() as i32
}

/// The power of ten of a step's last digit, of at most three.
fn last_power_of(step: f64) -> i32 {
    let first = power_of(step);
    [first, first - 1].into_iter().find(|power| nearly_whole(step / ten_to(*power)).is_some()).unwrap_or(first - 2)
}

/// The whole number that this is but for rounding.
pub fn nearly_whole(number: f64) -> Option<f64> {
    Some(number.round()).filter(|whole| (number - whole).abs() < SLACK)
}

fn twelfths_of_pi(number: f64) -> Option<i32> {
    nearly_whole(number / PI * 12.0).filter(|twelfths| twelfths.abs() < 1e6).map(|twelfths| twelfths as i32)
}

fn fraction_of_pi(twelfths: i32) -> String {
    let common = [12, 6, 4, 3, 2].into_iter().find(|factor| twelfths % factor == 0).unwrap_or(1);
    let above = match twelfths / common {
        1 => "π".into(),
        -1 => "-π".into(),
        times => format!("{times}π"),
    };
    if common == 12 { above } else { format!("{above}/{}", 12 / common) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(low: f64, high: f64, most: f64) -> Scale {
        Scale::new(AxisRange::around(Some(Extremes { low, high, are_whole: false })), most)
    }

    fn numerals(scale: Scale) -> String {
        scale.ticks().into_iter().map(|tick| tick.numeral.digits).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn numerals_differ_read_as_their_values_and_have_equal_decimals() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let span = libm::pow(10.0, 24.0 * dice.f64() - 12.0);
            let low = span * libm::pow(10.0, 9.0 * dice.f64() - 1.0) * (dice.f64() - 0.5);
            let scale = around(low, low + span, 2.0 + 6.0 * dice.f64());
            let ticks = scale.ticks();
            let decimals = |tick: &Tick| tick.numeral.digits.split('.').nth(1).map_or(0, str::len);
            for tick in ticks.iter().filter(|tick| tick.value != 0.0) {
                let Numeral { digits, exponent } = &tick.numeral;
                let read = digits.replace('−', "-").parse::<f64>().unwrap() * ten_to(exponent.unwrap_or(0));
                assert!((read - tick.value).abs() < scale.step / 100.0, "{digits} for {}", tick.value);
                let last = ticks.iter().rfind(|tick| tick.value != 0.0).unwrap();
                assert_eq!(decimals(tick), decimals(last), "{digits} and {}", last.numeral.digits);
            }
        }
    }

    #[test]
    fn any_data_fits_between_ends_with_two_ticks_or_more() {
        let numbers = [f64::MIN, -1e300, -7.0, -1e-300, 0.0, 5e-324, 1e-9, 0.3, 0.9, 1e15, 1e15 + 1.0, f64::MAX];
        for (place, low) in numbers.into_iter().enumerate() {
            for (high, most) in numbers[place..].iter().flat_map(|high| [(*high, 1.0), (*high, 8.0)]) {
                let scale = around(low, high, most);
                let holds = [low, high].iter().all(|value| (0.0..=1.0).contains(&scale.share(*value)));
                assert!(holds && (2..=12).contains(&scale.ticks().len()), "{low:e} to {high:e}: {:?}", scale.ends);
            }
        }
    }

    #[test]
    fn a_given_step_has_the_digits_that_it_needs() {
        assert_eq!(numerals(Scale { ends: [0.0, 0.75], step: 0.25 }), "0 0.25 0.50 0.75");
        assert_eq!(numerals(Scale { ends: [-4.0, 7.0], step: PI / 2.0 }), "−π −π/2 0 π/2 π 3π/2 2π");
        assert_eq!(numerals(Scale::new(AxisRange::exact([0.0, 2.0]).whole(), 8.0)), "0 1 2");
    }
}
