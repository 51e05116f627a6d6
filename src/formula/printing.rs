//! Prints the values of formulas, for readers.

use std::fmt::Write;

use super::typed::Texts;
use super::value::{Type, Value};

/// Decimals for a number that is not whole, unless the template says otherwise.
const USUAL_DECIMALS: usize = 2;
/// A smaller number would read as 0 with the usual decimals.
const LEAST_USUAL: f64 = 0.005;
/// A smaller number is easier to read with an exponent than with its zeros.
const LEAST_PLAIN: f64 = 1e-6;
/// From here on, JavaScript too writes an exponent. The digits of such a number would be mostly noise.
const LEAST_HUGE: f64 = 1e21;
const MINUS: &str = "−";

/// How the numbers of a value are printed.
#[derive(Clone, Copy, Debug)]
pub struct NumberFormat {
    /// Without them, only 0 reads as 0.
    pub decimals: Option<usize>,
    pub mark: char,
}

/// Adds a value to `text`. After each number, `adjust` is given the text so far and the place where that number starts.
pub fn write_value(
    text: &mut String,
    value: Value,
    kind: Type,
    texts: &Texts,
    format: NumberFormat,
    mut adjust: impl FnMut(&mut String, usize),
) {
    let mut number = |text: &mut String, number: f64| {
        let start = text.len();
        write_number(text, number, format);
        adjust(text, start);
    };
    let separator = if format.mark == ',' { "; " } else { ", " };
    let mut list = |numbers: &[f64]| {
        for (place, part) in numbers.iter().enumerate() {
            text.push_str(if place == 0 { "(" } else { separator });
            number(text, *part);
        }
        text.push(')');
    };
    match kind {
        Type::Vector => list(&value.0[..2]),
        Type::Colour => list(&Vec::from_iter(value.colour().rgb().into_iter().chain(value.colour().alpha()))),
        Type::Text => text.push_str(texts.get(value.index())),
        Type::Bool => text.push_str(if value.is_true() { "true" } else { "false" }),
        Type::Number => number(text, value.number()),
    }
}

fn write_number(text: &mut String, number: f64, format: NumberFormat) {
    let start = text.len();
    match format.decimals {
        None if number.abs() >= LEAST_HUGE => text.push_str(&with_exponent(number.abs(), USUAL_DECIMALS)),
        Some(decimals) if number.abs() >= LEAST_HUGE => text.push_str(&format!("{:.decimals$e}", number.abs())),
        Some(decimals) => write_rounded(text, number.abs(), decimals),
        None if number.fract() == 0.0 => write_rounded(text, number.abs(), 0),
        None if number.abs() < LEAST_USUAL => write_small(text, number.abs()),
        None => write_rounded(text, number.abs(), USUAL_DECIMALS),
    }
    // A sign on a printed zero would flicker.
    if number < 0.0 && text[start..].contains(|digit| !matches!(digit, '0' | '.')) {
        text.insert_str(start, MINUS);
    }
    if let Some(point) = text[start..].find('.').map(|offset| start + offset) {
        text.replace_range(point..=point, format.mark.encode_utf8(&mut [0; 4]));
    }
}

fn write_rounded(text: &mut String, size: f64, decimals: usize) {
    // JavaScript rounds an exact half up, where Rust would round it to even.
    let is_half = size * f64::from(2 << decimals) % 2.0 == 1.0;
    let size = if is_half { size.next_up() } else { size };
    let _ = write!(text, "{size:.decimals$}");
}

/// With no more decimals than these, and no zeros at their end.
fn with_exponent(size: f64, decimals: usize) -> String {
    format!("{:e}", rounded_to(size, decimals))
}

/// To this many digits after the first that counts.
fn rounded_to(size: f64, decimals: usize) -> f64 {
    format!("{size:.decimals$e}").parse().expect("Rust reads what it prints")
}

/// With at most two digits that count: `0.004`, `0.00042` or `1.2e−9`.
fn write_small(text: &mut String, size: f64) {
    let rounded = rounded_to(size, 1);
    let digits = if rounded < LEAST_PLAIN { format!("{rounded:e}") } else { rounded.to_string() };
    text.push_str(&digits.replace('-', MINUS));
}
