//! Round numbers along an axis, and their numerals.

/// Numbers with their first digit outside these powers of ten are written with an exponent.
const PLAIN_POWERS: std::ops::RangeInclusive<i32> = -4..=5;

/// The ends of an axis, and the step between its ticks.
pub struct Ticks {
    step: f64,
    low: f64,
    high: f64,
}

/// One tick of an axis.
pub struct Tick {
    pub value: f64,
    pub numeral: String,
}

impl Ticks {
    /// No more than `most` steps of 1, 2 or 5 times a power of ten.
    pub fn new([low, high]: [f64; 2], most: f64) -> Self {
        let least = (high - low).abs() / most.max(1.0);
        let power = libm::pow(10.0, libm::log10(least).floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= least * 0.999).unwrap_or(10.0) * power;
        Self { step, low, high }
    }

    /// With both ends on ticks.
    pub fn widened(self) -> Self {
        Self {
            low: (self.low / self.step + 1e-6).floor() * self.step,
            high: (self.high / self.step - 1e-6).ceil() * self.step,
            ..self
        }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// All the numerals have the same decimals and the same exponent, and no two are alike.
    pub fn ticks(&self) -> Vec<Tick> {
        let first = (self.low.min(self.high) / self.step - 1e-6).ceil();
        let values = (0..100).map(|tick| (first + f64::from(tick)) * self.step + 0.0);
        let mut values: Vec<_> =
            values.take_while(|value| *value <= self.low.max(self.high) + self.step * 1e-6).collect();
        values.dedup();

        let power = power_of(values.iter().fold(self.step, |largest, value| value.abs().max(largest)));
        let exponent = if PLAIN_POWERS.contains(&power) { 0 } else { power };
        let decimals = (exponent - power_of(self.step)).max(0) as usize;
        let numeral = |value: f64| match exponent {
            0 => format!("{value:.decimals$}"),
            _ if value == 0.0 => "0".into(),
            _ => format!("{:.decimals$}e{exponent}", value / libm::pow(10.0, exponent.into())),
        };
        values.into_iter().map(|value| Tick { value, numeral: numeral(value).replace('-', "−") }).collect()
    }
}

/// The power of ten of a number's first digit.
fn power_of(number: f64) -> i32 {
    (libm::log10(number) + 1e-12).floor() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numerals_differ_read_as_their_values_and_have_equal_decimals() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let span = libm::pow(10.0, 24.0 * dice.f64() - 12.0);
            let low = span * libm::pow(10.0, 9.0 * dice.f64() - 1.0) * (dice.f64() - 0.5);
            let axis = Ticks::new([low, low + span], 2.0 + 6.0 * dice.f64()).widened();
            let ticks = axis.ticks();
            let decimals = |tick: &Tick| tick.numeral.split('e').next().unwrap().split('.').nth(1).map_or(0, str::len);
            for tick in ticks.iter().filter(|tick| tick.value != 0.0) {
                let read: f64 = tick.numeral.replace('−', "-").parse().unwrap();
                assert!((read - tick.value).abs() < axis.step / 100.0, "{} for {}", tick.numeral, tick.value);
                let last = ticks.iter().rfind(|tick| tick.value != 0.0).unwrap();
                assert_eq!(decimals(tick), decimals(last), "{} and {}", tick.numeral, last.numeral);
            }
        }
    }
}
