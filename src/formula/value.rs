//! The types of formulas, and the value that one gives.

use std::fmt;

use crate::colour::Colour;
use crate::vector::{Vec2, vec2};
use crate::words::Word;

/// The type of a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Vector,
    Bool,
    Colour,
    Text,
}

impl Type {
    /// How many numbers it takes to store one.
    pub const fn width(self) -> usize {
        match self {
            Self::Number | Self::Bool | Self::Text => 1,
            Self::Vector => 2,
            Self::Colour => 4,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Vector => "a vector",
            Self::Bool => "true or false",
            Self::Colour => "a colour",
            Self::Text => "text",
        })
    }
}

/// A value of any type. Types are settled when a scene loads, so it carries no tag.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value(pub [f64; 4]);

// Bodies store nothing but numbers, so a colour's variant is encoded in its alpha lane. Only this file reads it.
const RGB_TAG: f64 = f64::MAX;
const NONE_TAG: f64 = f64::MIN;

impl Value {
    #[inline]
    pub fn number(self) -> f64 {
        self.0[0]
    }

    #[inline]
    pub fn vector(self) -> Vec2 {
        vec2(self.0[0], self.0[1])
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self.0[0] != 0.0
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        self.0.iter().all(|lane| lane.is_finite())
    }

    /// The place of a text in its [`Texts`](super::Texts), or of a choice among its options.
    #[inline]
    pub fn index(self) -> usize {
        self.0[0] as usize
    }

    /// The variant whose place it holds.
    #[inline]
    pub fn word<W: Word>(self) -> W {
        W::VARIANTS[self.index()]
    }

    #[inline]
    pub fn colour(self) -> Colour {
        let [r, g, b, alpha] = self.0;
        match alpha {
            RGB_TAG => Colour::Rgb([r, g, b]),
            NONE_TAG => Colour::None,
            _ => Colour::Rgba([r, g, b], alpha),
        }
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(number: f64) -> Self {
        Self([number, 0.0, 0.0, 0.0])
    }
}

impl From<usize> for Value {
    fn from(index: usize) -> Self {
        Self::from(index as f64)
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::from(f64::from(u8::from(truth)))
    }
}

impl From<Vec2> for Value {
    #[inline]
    fn from(vector: Vec2) -> Self {
        Self([vector.x, vector.y, 0.0, 0.0])
    }
}

impl From<Colour> for Value {
    #[inline]
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::None => Self([0.0, 0.0, 0.0, NONE_TAG]),
            Colour::Rgb([r, g, b]) => Self([r, g, b, RGB_TAG]),
            Colour::Rgba([r, g, b], alpha) => Self([r, g, b, alpha]),
        }
    }
}
