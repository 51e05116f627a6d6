//! The maths that must be the same on every machine: `Math`, p5's trigonometry, its dice and its noise.

use super::call::{Call, NativeFunction, Reply, number_of, property};
use crate::formula::{Dice, hypot};

/// From here on, every coordinate is a whole number, and an octave adds nothing new.
const MOST_OCTAVES: f64 = 64.0;

/// In place of the engine's own, which use the platform's library.
pub const MATH: &[NativeFunction] = &[
    ("sin", |call| call.give(libm::sin(call.number(0)))),
    ("cos", |call| call.give(libm::cos(call.number(0)))),
    ("tan", |call| call.give(libm::tan(call.number(0)))),
    ("asin", |call| call.give(libm::asin(call.number(0)))),
    ("acos", |call| call.give(libm::acos(call.number(0)))),
    ("atan", |call| call.give(libm::atan(call.number(0)))),
    ("atan2", |call| call.give(libm::atan2(call.number(0), call.number(1)))),
    ("sinh", |call| call.give(libm::sinh(call.number(0)))),
    ("cosh", |call| call.give(libm::cosh(call.number(0)))),
    ("tanh", |call| call.give(libm::tanh(call.number(0)))),
    ("asinh", |call| call.give(libm::asinh(call.number(0)))),
    ("acosh", |call| call.give(libm::acosh(call.number(0)))),
    ("atanh", |call| call.give(libm::atanh(call.number(0)))),
    ("exp", |call| call.give(libm::exp(call.number(0)))),
    ("expm1", |call| call.give(libm::expm1(call.number(0)))),
    ("log", |call| call.give(libm::log(call.number(0)))),
    ("log1p", |call| call.give(libm::log1p(call.number(0)))),
    ("log2", |call| call.give(libm::log2(call.number(0)))),
    ("log10", |call| call.give(libm::log10(call.number(0)))),
    ("cbrt", |call| call.give(libm::cbrt(call.number(0)))),
    ("pow", |call| call.give(power(call.number(0), call.number(1)))),
    ("hypot", |call| match call.count() {
        2 => call.give(length_of(&[call.number(0), call.number(1)])),
        count => call.give(length_of(&(0..count).map(|place| call.number(place)).collect::<Vec<_>>())),
    }),
    ("random", |call| call.give(call.host.dice.borrow_mut().browser.unit())),
];

pub const TRIGONOMETRY: &[NativeFunction] = &[
    ("sin", |call| call.give(libm::sin(radians(call)))),
    ("cos", |call| call.give(libm::cos(radians(call)))),
    ("tan", |call| call.give(libm::tan(radians(call)))),
    ("asin", |call| angle(call, libm::asin(call.number(0)))),
    ("acos", |call| angle(call, libm::acos(call.number(0)))),
    ("atan", |call| angle(call, libm::atan(call.number(0)))),
    ("atan2", |call| angle(call, libm::atan2(call.number(0), call.number(1)))),
];

pub const DICE: &[NativeFunction] = &[
    ("random", random),
    ("randomGaussian", |call| {
        let mean = call.optional(0).filter(|mean| !mean.is_nan()).unwrap_or(0.0);
        let deviation = call.optional(1).unwrap_or(1.0);
        call.give(call.host.dice.borrow_mut().p5.gaussian(mean, deviation))
    }),
    ("randomSeed", |call| {
        let dice = Dice::new(seed(call));
        call.host.dice.borrow_mut().p5 = dice;
        call.give(())
    }),
    ("noise", |call| {
        let point = [call.number(0), call.optional(1).unwrap_or(0.0), call.optional(2).unwrap_or(0.0)];
        call.give(call.host.noise.borrow().at(point))
    }),
    ("noiseSeed", |call| {
        let seed = seed(call);
        call.host.noise.borrow_mut().reseed(seed);
        call.give(())
    }),
    ("noiseDetail", |call| {
        let [octaves, falloff] = [0, 1].map(|place| call.optional(place).filter(|number| *number > 0.0));
        let mut noise = call.host.noise.borrow_mut();
        noise.octaves = octaves.map_or(noise.octaves, |octaves| octaves.ceil().min(MOST_OCTAVES) as u32);
        noise.falloff = falloff.unwrap_or(noise.falloff);
        call.give(())
    }),
];

#[inline]
fn radians(call: &Call) -> f64 {
    if call.host.shared.is_in_degrees.get() { call.number(0).to_radians() } else { call.number(0) }
}

fn angle<'js>(call: &Call<'_, 'js>, radians: f64) -> Reply<'js> {
    call.give(if call.host.shared.is_in_degrees.get() { radians.to_degrees() } else { radians })
}

/// Unlike C, JavaScript has no answer for 1 to a power that is not finite.
fn power(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { libm::pow(base, exponent) }
}

/// Chromium's `Math.hypot`, which makes up for the rounding in a long sum.
fn length_of(parts: &[f64]) -> f64 {
    let largest = parts.iter().fold(0.0, |largest, part| part.abs().max(largest));
    match *parts {
        _ if largest.is_infinite() => f64::INFINITY,
        _ if parts.iter().any(|part| part.is_nan()) => f64::NAN,
        [x, y] => hypot(x, y),
        _ if largest == 0.0 => 0.0,
        _ => {
            let mut sum = 0.0;
            let mut lost = 0.0;
            for part in parts {
                let square = (part / largest) * (part / largest) - lost;
                lost = (sum + square - sum) - square;
                sum += square;
            }
            f64::sqrt(sum) * largest
        }
    }
}

/// As JavaScript's `>>> 0`. Without a number, p5 takes one from `Math.random`.
fn seed(call: &Call) -> u32 {
    const SEEDS: f64 = 4_294_967_296.0;
    let given = call.value(0).filter(|seed| !seed.is_null()).map(|seed| number_of(&seed));
    given.unwrap_or_else(|| call.host.dice.borrow_mut().browser.unit() * SEEDS).trunc().rem_euclid(SEEDS) as u32
}

fn random<'js>(call: &Call<'_, 'js>) -> Reply<'js> {
    let unit = || call.host.dice.borrow_mut().p5.unit();
    match (call.value(0), call.optional(1)) {
        (None, _) => call.give(unit()),
        (Some(low), Some(high)) => {
            let low = number_of(&low);
            call.give(call.host.dice.borrow_mut().p5.between(low, high))
        }
        (Some(only), None)
            if only.is_array()
                && let Some(choices) = only.clone().into_object() =>
        {
            let count = property(&choices, "length").map_or(0.0, |count| number_of(&count));
            call.give(property(&choices, (unit() * count) as u32))
        }
        (Some(high), None) => call.give(number_of(&high) * unit()),
    }
}
