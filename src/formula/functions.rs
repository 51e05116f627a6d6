//! Every operator and function whose arguments are all evaluated. Adding one is adding a row.

use std::f64::consts::{PI, TAU};

use super::dice::Dice;
use super::operation::Operation;
use super::value::Type::{Bool as B, Colour as C, Number as N, Text as T, Vector as V};
use super::value::{Type, Value};
use crate::colour::Colour;
use crate::vector::{Vec2, vec2};

/// Functions that the checker treats itself, because they are lazy or take a group, and their use.
pub const SPECIAL_FUNCTIONS: [(&str, &str); 7] = [
    ("if", "`if(condition, yes, no)`"),
    ("once", "`once(value)`"),
    ("ease", "`ease(t, 'in-out')`"),
    ("count", "`count(group)` or `count(group, condition)`"),
    ("sum", "`sum(group, other.mass)`"),
    ("mean", "`mean(group, other.pos)`"),
    ("nearest", "`nearest(group).pos`"),
];

/// Every function's name, but no operator's.
pub fn names() -> Vec<&'static str> {
    let plain = FUNCTIONS.iter().map(|function| function.name).filter(|name| name.starts_with(char::is_alphabetic));
    let mut names: Vec<_> = plain.chain(SPECIAL_FUNCTIONS.map(|special| special.0)).collect();
    names.dedup();
    names
}

pub fn overloads(name: &str) -> impl Iterator<Item = &'static Function> {
    FUNCTIONS.iter().filter(move |function| function.name == name)
}

/// One overload of a function or an operator.
pub struct Function {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub takes: &'static [Type],
    pub gives: Type,
    pub body: Implementation,
}

/// How a function's value is worked out.
#[derive(Clone, Copy)]
pub enum Implementation {
    Pure(fn() -> Operation),
    Dice(fn(&mut Dice, &[Value]) -> Value),
    Noise,
}

/// Reads a value as the Rust type behind a formula type.
macro_rules! read {
    (N, $value:expr) => {
        $value.number()
    };
    (V, $value:expr) => {
        $value.vector()
    };
    (B, $value:expr) => {
        $value.is_true()
    };
    (C, $value:expr) => {
        $value.colour()
    };
    (T, $value:expr) => {
        $value.index()
    };
}

/// One row: `f!("dist", (a: V, b: V) -> N, a.dist(b))`.
macro_rules! f {
    ($name:literal, ($($argument:ident: $kind:ident),+) -> $gives:ident, $body:expr) => {
        Function {
            name: $name,
            parameters: &[$(stringify!($argument)),+],
            takes: &[$($kind),+],
            gives: $gives,
            body: Implementation::Pure(|| Operation::new(|values| {
                let &[$($argument),+, ..] = values else { unreachable!("the checker counts arguments") };
                $(let $argument = read!($kind, $argument);)+
                Value::from($body)
            })),
        }
    };
}

/// A random function of at most two numbers.
const fn dice(
    name: &'static str,
    parameters: &'static [&'static str],
    gives: Type,
    roll: fn(&mut Dice, &[Value]) -> Value,
) -> Function {
    Function { name, parameters, takes: numbers(parameters.len()), gives, body: Implementation::Dice(roll) }
}

const fn noise(parameters: &'static [&'static str]) -> Function {
    Function { name: "noise", parameters, takes: numbers(parameters.len()), gives: N, body: Implementation::Noise }
}

const fn numbers(count: usize) -> &'static [Type] {
    [N, N, N].split_at(count).0
}

/// Overloads are tried in this order.
#[rustfmt::skip]
const FUNCTIONS: &[Function] = &[
    f!("+", (a: N, b: N) -> N, a + b),
    f!("+", (a: V, b: V) -> V, a + b),
    f!("+", (a: N) -> N, a),
    f!("-", (a: N, b: N) -> N, a - b),
    f!("-", (a: V, b: V) -> V, a - b),
    f!("-", (a: N) -> N, -a),
    f!("-", (a: V) -> V, -a),
    f!("*", (a: N, b: N) -> N, a * b),
    f!("*", (a: V, b: N) -> V, a * b),
    f!("*", (a: N, b: V) -> V, b * a),
    f!("*", (a: V, b: V) -> V, vec2(a.x * b.x, a.y * b.y)),
    f!("/", (a: N, b: N) -> N, a / b),
    f!("/", (a: V, b: N) -> V, a / b),
    f!("%", (a: N, b: N) -> N, libm::fmod(a, b)),
    f!("^", (a: N, b: N) -> N, if b == 2.0 { a * a } else { libm::pow(a, b) }),
    f!("<", (a: N, b: N) -> B, a < b),
    f!("<=", (a: N, b: N) -> B, a <= b),
    f!(">", (a: N, b: N) -> B, a > b),
    f!(">=", (a: N, b: N) -> B, a >= b),
    f!("==", (a: N, b: N) -> B, a == b),
    f!("==", (a: V, b: V) -> B, a == b),
    f!("==", (a: B, b: B) -> B, a == b),
    f!("==", (a: T, b: T) -> B, a == b),
    f!("==", (a: C, b: C) -> B, a.has_channels_of(b)),
    f!("!=", (a: N, b: N) -> B, a != b),
    f!("!=", (a: V, b: V) -> B, a != b),
    f!("!=", (a: B, b: B) -> B, a != b),
    f!("!=", (a: T, b: T) -> B, a != b),
    f!("!=", (a: C, b: C) -> B, !a.has_channels_of(b)),
    f!("not", (a: B) -> B, !a),

    f!("abs", (x: N) -> N, x.abs()),
    f!("sign", (x: N) -> N, if x == 0.0 { x } else { x.signum() }),
    f!("min", (a: N, b: N) -> N, min(a, b)),
    f!("max", (a: N, b: N) -> N, max(a, b)),
    f!("floor", (x: N) -> N, x.floor()),
    f!("ceil", (x: N) -> N, x.ceil()),
    f!("round", (x: N) -> N, round(x)),
    f!("round", (x: N, digits: N) -> N, round(x * libm::pow(10.0, digits)) / libm::pow(10.0, digits)),
    f!("sqrt", (x: N) -> N, x.sqrt()),
    f!("exp", (x: N) -> N, libm::exp(x)),
    f!("log", (x: N) -> N, libm::log(x)),
    f!("sin", (x: N) -> N, libm::sin(x)),
    f!("cos", (x: N) -> N, libm::cos(x)),
    f!("tan", (x: N) -> N, libm::tan(x)),
    f!("asin", (x: N) -> N, libm::asin(x)),
    f!("acos", (x: N) -> N, libm::acos(x)),
    f!("atan", (x: N) -> N, libm::atan(x)),
    f!("atan2", (y: N, x: N) -> N, libm::atan2(y, x)),
    f!("radians", (x: N) -> N, x * (PI / 180.0)),
    f!("degrees", (x: N) -> N, x * (180.0 / PI)),
    f!("constrain", (x: N, low: N, high: N) -> N, max(min(x, high), low)),
    f!("lerp", (a: N, b: N, t: N) -> N, t * (b - a) + a),
    f!("lerp", (a: V, b: V, t: N) -> V, a.lerp(b, t)),
    f!("lerp", (a: C, b: C, t: N) -> C, a.lerp(b, t)),
    f!("map", (x: N, start1: N, stop1: N, start2: N, stop2: N) -> N, map(x, [start1, stop1], [start2, stop2])),
    f!("map", (x: N, start1: N, stop1: N, start2: N, stop2: N, held: B) -> N, {
        let mapped = map(x, [start1, stop1], [start2, stop2]);
        if held { max(min(mapped, max(start2, stop2)), min(start2, stop2)) } else { mapped }
    }),

    f!("mag", (v: V) -> N, v.mag()),
    f!("mag", (x: N, y: N) -> N, hypot(x, y)),
    f!("heading", (v: V) -> N, v.heading()),
    f!("normalize", (v: V) -> V, v.normalize()),
    f!("limit", (v: V, most: N) -> V, v.limit(most)),
    f!("set_mag", (v: V, mag: N) -> V, v.set_mag(mag)),
    f!("rotate", (v: V, angle: N) -> V, v.rotate(angle)),
    f!("dist", (a: V, b: V) -> N, a.dist(b)),
    f!("dist", (x1: N, y1: N, x2: N, y2: N) -> N, hypot(x2 - x1, y2 - y1)),
    f!("dot", (a: V, b: V) -> N, a.dot(b)),
    f!("from_angle", (angle: N) -> V, Vec2::from_angle(angle)),
    f!("from_angle", (angle: N, mag: N) -> V, Vec2::from_angle(angle) * mag),

    f!("rgb", (gray: N) -> C, Colour::Rgb([gray; 3])),
    f!("rgb", (gray: N, alpha: N) -> C, Colour::Rgba([gray; 3], alpha)),
    f!("rgb", (r: N, g: N, b: N) -> C, Colour::Rgb([r, g, b])),
    f!("rgb", (r: N, g: N, b: N, alpha: N) -> C, Colour::Rgba([r, g, b], alpha)),
    f!("hsb", (h: N, s: N, b: N) -> C, Colour::from_hsb(h, s, b)),
    f!("hsb", (h: N, s: N, b: N, alpha: N) -> C, Colour::Rgba(Colour::from_hsb(h, s, b).rgb(), alpha)),

    dice("random", &[], N, |dice, _| dice.unit().into()),
    dice("random", &["max"], N, |dice, x| (dice.unit() * x[0].number()).into()),
    dice("random", &["min", "max"], N, |dice, x| dice.between(x[0].number(), x[1].number()).into()),
    dice("random_gaussian", &[], N, |dice, _| dice.gaussian(0.0, 1.0).into()),
    dice("random_gaussian", &["mean"], N, |dice, x| dice.gaussian(x[0].number(), 1.0).into()),
    dice("random_gaussian", &["mean", "sd"], N, |dice, x| dice.gaussian(x[0].number(), x[1].number()).into()),
    dice("random_2d", &[], V, |dice, _| Vec2::from_angle(dice.unit() * TAU).into()),
    noise(&["x"]),
    noise(&["x", "y"]),
    noise(&["x", "y", "z"]),
];

fn map(x: f64, from: [f64; 2], to: [f64; 2]) -> f64 {
    (x - from[0]) / (from[1] - from[0]) * (to[1] - to[0]) + to[0]
}

/// JavaScript's: halves go up.
fn round(x: f64) -> f64 {
    let below = x.floor();
    if x - below >= 0.5 { below + 1.0 } else { below }
}

/// JavaScript's: NaN wins, so a mistake is not hidden.
fn min(a: f64, b: f64) -> f64 {
    if a < b || a.is_nan() { a } else { b }
}

fn max(a: f64, b: f64) -> f64 {
    if a > b || a.is_nan() { a } else { b }
}

/// Chromium's `Math.hypot`, which p5 uses for coordinates but not for vectors.
pub fn hypot(x: f64, y: f64) -> f64 {
    let larger = max(x.abs(), y.abs());
    if larger == 0.0 { 0.0 } else { (vec2(x, y) / larger).mag() * larger }
}
