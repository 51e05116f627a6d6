//! What few marks have: a gradient in place of their colour, a clip, unsmoothed pixels, or a text.

use std::sync::Arc;

use tiny_skia::Transform;

use super::outline::Outline;
use super::writing::WrittenText;
use crate::colour::Rgba;
use crate::fingerprint::{mix, pair, placed};
use crate::vector::Vec2;

/// The rarer ways in which a mark is painted. Many marks may share them.
#[derive(Clone, Default)]
pub struct Effects {
    /// It takes the place of the paint's colour, and is multiplied by the paint's alpha. An image has none.
    pub gradient: Option<Arc<Gradient>>,
    pub clip: Option<Arc<Clip>>,
    /// Whether an image shows its pixels as squares.
    pub is_pixelated: bool,
    /// It changes no pixel.
    pub text: Option<Arc<WrittenText>>,
}

/// Colours that blend into each other, as a canvas's do: not premultiplied, and with the end colours carried on.
#[derive(Clone)]
pub struct Gradient {
    pub course: GradientCourse,
    /// From the course's units to the pane's pixels.
    pub at: Transform,
    /// At least one, by place from 0 to 1.
    pub stops: Vec<(f32, Rgba)>,
}

/// Where a gradient runs from 0 to 1.
#[derive(Clone, Copy)]
pub enum GradientCourse {
    Linear {
        from: Vec2,
        to: Vec2,
    },
    /// From one circle to another.
    Radial {
        centres: [Vec2; 2],
        radii: [f64; 2],
    },
    /// Once around a point, clockwise from an angle.
    Conic {
        centre: Vec2,
        angle: f64,
    },
}

/// The region outside which a mark paints nothing.
pub struct Clip {
    pub outline: Arc<Outline>,
    pub at: Transform,
    /// Whether the region is all that the outline does not cover.
    pub is_inverted: bool,
    /// An earlier clip, which holds too.
    pub within: Option<Arc<Self>>,
}

impl Effects {
    /// Every clip that holds, the latest first.
    pub fn clips(&self) -> impl Iterator<Item = &Clip> {
        self.clip.iter().flat_map(|clip| clip.chain())
    }

    pub fn fingerprint(&self) -> u64 {
        let gradient = self.gradient.as_deref().map_or(0, Gradient::fingerprint);
        let clip = self.clip.as_deref().map_or(0, Clip::fingerprint);
        [gradient, clip].into_iter().fold(self.is_pixelated.into(), mix)
    }
}

impl Gradient {
    /// Whether it paints nothing, as a canvas's does when it has no colours or ends where it starts.
    pub fn is_void(&self) -> bool {
        let has_course = match self.course {
            GradientCourse::Linear { from, to } => from != to && (to - from).is_finite(),
            GradientCourse::Radial { centres: [from, to], radii: [first, last] } => {
                (from != to || first != last) && (to - from).is_finite() && (last - first).is_finite()
            }
            GradientCourse::Conic { centre, angle } => centre.is_finite() && angle.is_finite(),
        };
        !has_course
            || self.stops.is_empty()
            || !self.at.is_finite()
            || self.at.invert().is_none_or(|back| !back.is_finite())
    }

    pub fn fingerprint(&self) -> u64 {
        let (kind, numbers) = match self.course {
            GradientCourse::Linear { from, to } => (0, [from.x, from.y, to.x, to.y, 0.0, 0.0]),
            GradientCourse::Radial { centres: [from, to], radii } => {
                (1, [from.x, from.y, to.x, to.y, radii[0], radii[1]])
            }
            GradientCourse::Conic { centre, angle } => (2, [centre.x, centre.y, angle, 0.0, 0.0, 0.0]),
        };
        let stops =
            self.stops.iter().map(|(place, colour)| pair(*place, 0.0) | u64::from(u32::from_le_bytes(colour.0)));
        numbers.into_iter().map(f64::to_bits).chain(stops).fold(placed(kind, &self.at), mix)
    }
}

impl Clip {
    /// This clip, and then each earlier one.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |clip| clip.within.as_deref())
    }

    /// Of the earlier clips too.
    pub fn fingerprint(&self) -> u64 {
        let own = |clip: &Self| placed(clip.outline.fingerprint ^ u64::from(clip.is_inverted), &clip.at);
        self.chain().map(own).fold(0, mix)
    }
}
