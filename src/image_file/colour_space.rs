//! What an image's numbers mean, as steps that take them to sRGB.
//!
//! moxcms only reads profiles for us. Its own transforms choose SIMD and fused multiply-add by the CPU, and so
//! would give other bytes on another machine.

use image::{ImageBuffer, Primitive, Rgba, RgbaImage};
use rayon::prelude::*;

use super::curve::{ToneCurve, place_among};
use super::matrix::{self, ColourMatrix, D50, SRGB};

/// Up to four channels, from 0 to 1. Grey fills the first three.
type Channels = [f32; 4];

/// One step on the way to XYZ.
pub enum ColourStep {
    /// A curve for each channel.
    Curves(Vec<ToneCurve>),
    /// A matrix, and then an offset.
    Matrix(ColourMatrix, [f32; 3]),
    /// A table with so many points along each channel, of which the last varies fastest.
    Table(Vec<usize>, Vec<[f32; 3]>),
    /// From CIELAB, in its own units.
    LabToXyz,
}

/// The way from an image's channels to sRGB.
pub struct ColourSpace {
    /// They end in sRGB's light.
    steps: Vec<ColourStep>,
    to_level: ToneCurve,
}

impl ColourSpace {
    /// From steps that end in XYZ.
    pub fn new(mut steps: Vec<ColourStep>) -> Self {
        steps.push(ColourStep::Matrix(matrix::inverse(&SRGB), [0.0; 3]));
        Self { steps, to_level: ToneCurve::inverse_srgb() }
    }

    pub fn from_curve(curve: ToneCurve, to_xyz: ColourMatrix) -> Self {
        Self::new(vec![ColourStep::Curves(vec![curve; 3]), ColourStep::Matrix(to_xyz, [0.0; 3])])
    }

    /// Whether it is sRGB but for rounding. Such profiles are many, and should change no pixel.
    pub fn is_srgb(&self, is_grey: bool) -> bool {
        let levels = || (0..=255_u8).step_by(15);
        let colours = levels().flat_map(|r| levels().flat_map(move |g| levels().map(move |b| [r, g, b])));
        let mut probes = (0..=255).map(|grey| [grey; 3]).chain(colours.filter(|_| !is_grey));
        probes.all(|[r, g, b]| {
            let shown = self.to_srgb([r, g, b, 0].map(|level| f32::from(level) / 255.0));
            shown.into_iter().zip([r, g, b]).all(|(shown, stored)| shown.abs_diff(stored) <= 1)
        })
    }

    /// Converts pixels of 8 or 16 bits, and keeps their alpha.
    pub fn convert<T: Primitive + Into<f32> + Sync>(&self, image: &ImageBuffer<Rgba<T>, Vec<T>>) -> RgbaImage
    where
        Rgba<T>: image::Pixel<Subpixel = T>,
    {
        let full: f32 = T::DEFAULT_MAX_VALUE.into();
        let mut converted = RgbaImage::new(image.width(), image.height());
        converted.as_chunks_mut().0.par_iter_mut().zip(image.as_chunks::<4>().0).for_each(|(new, old)| {
            let channels = old.map(|channel| channel.into() / full);
            let [r, g, b] = self.to_srgb(channels);
            *new = [r, g, b, to_byte(channels[3])];
        });
        converted
    }

    pub fn to_srgb(&self, mut channels: Channels) -> [u8; 3] {
        for step in &self.steps {
            step.apply(&mut channels);
        }
        [0, 1, 2].map(|channel| to_byte(self.to_level.at(channels[channel])))
    }
}

fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

impl ColourStep {
    #[inline]
    pub fn apply(&self, channels: &mut Channels) {
        let [a, b, c, _] = *channels;
        let result = match self {
            Self::Curves(curves) => {
                return channels.iter_mut().zip(curves).for_each(|(channel, curve)| *channel = curve.at(*channel));
            }
            Self::Matrix(matrix, offset) => {
                let product = matrix::times(matrix, [a, b, c]);
                [0, 1, 2].map(|part| product[part] + offset[part])
            }
            Self::Table(counts, points) => look_up(counts, points, channels),
            Self::LabToXyz => lab_to_xyz([a, b, c]),
        };
        channels[..3].copy_from_slice(&result);
    }
}

/// Walks from one corner of a cell to the opposite one, along the channel with the largest share first.
fn look_up(counts: &[usize], points: &[[f32; 3]], channels: &Channels) -> [f32; 3] {
    let mut moves = [(0.0, 0); 4];
    let mut corner = 0;
    let mut stride = 1;
    for (channel, count) in counts.iter().enumerate().rev() {
        let (below, share) = place_among(channels[channel], *count);
        moves[channel] = (share, stride);
        corner += below * stride;
        stride *= count;
    }
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut result = points[corner];
    for (share, stride) in moves {
        result = [0, 1, 2].map(|part| result[part] + (points[corner + stride][part] - points[corner][part]) * share);
        corner += stride;
    }
    result
}

fn lab_to_xyz([lightness, a, b]: [f32; 3]) -> [f32; 3] {
    const KNEE: f32 = 6.0 / 29.0;
    let y = (lightness + 16.0) / 116.0;
    let roots = [y + a / 500.0, y, y - b / 200.0];
    let cubed = |root: f32| if root > KNEE { root * root * root } else { 3.0 * KNEE * KNEE * (root - 4.0 / 29.0) };
    [0, 1, 2].map(|part| cubed(roots[part]) * D50[part])
}
