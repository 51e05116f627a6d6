//! p5's colour modes: how a sketch's numbers become a colour, and how a colour reads in another mode.

use std::rc::Rc;

use color::ColorSpaceTag;

use crate::colour::{Rgba, hsb_to_rgb};
use crate::words::word_enum;

word_enum! {
    /// What `colorMode` takes.
    pub enum ColourMode {
        Rgb = "rgb",
        Hsb = "hsb",
        Hsl = "hsl",
        Hwb = "hwb",
        Lab = "lab",
        Lch = "lch",
        Oklab = "oklab",
        Oklch = "oklch",
        RgbP3 = "rgbp3",
    }
}

/// The lowest and the highest value of three parts, and of alpha.
type Ranges = [[f64; 2]; 4];

/// A colour in some mode.
#[derive(Clone, Copy)]
pub struct ModalColour {
    pub mode: ColourMode,
    /// The mode's three parts, and alpha, each from 0 to 1.
    pub shares: [f64; 4],
}

/// A canvas's `colorMode`, with the ranges that it last gave each mode.
#[derive(Clone)]
pub struct ColourSettings {
    pub mode: ColourMode,
    ranges: Rc<[Ranges; ColourMode::ALL.len()]>,
}

impl ColourMode {
    const fn usual_ranges(self) -> Ranges {
        match self {
            Self::Rgb | Self::RgbP3 => [[0.0, 255.0]; 4],
            Self::Hsb | Self::Hsl | Self::Hwb => [[0.0, 360.0], [0.0, 100.0], [0.0, 100.0], [0.0, 1.0]],
            Self::Lab | Self::Oklab => [[0.0, 100.0], [-125.0, 125.0], [-125.0, 125.0], [0.0, 1.0]],
            Self::Lch | Self::Oklch => [[0.0, 100.0], [0.0, 150.0], [0.0, 360.0], [0.0, 1.0]],
        }
    }

    /// The space that the `color` crate converts for us, with its own ranges.
    const fn css_space(self) -> Option<(ColorSpaceTag, Ranges)> {
        Some(match self {
            Self::Rgb | Self::Hsb | Self::Hsl | Self::Hwb => return None,
            Self::Lab => (ColorSpaceTag::Lab, self.usual_ranges()),
            Self::Lch => (ColorSpaceTag::Lch, self.usual_ranges()),
            Self::Oklab => (ColorSpaceTag::Oklab, [[0.0, 1.0], [-0.4, 0.4], [-0.4, 0.4], [0.0, 1.0]]),
            Self::Oklch => (ColorSpaceTag::Oklch, [[0.0, 1.0], [0.0, 0.4], [0.0, 360.0], [0.0, 1.0]]),
            Self::RgbP3 => (ColorSpaceTag::DisplayP3, [[0.0, 1.0]; 4]),
        })
    }
}

impl Default for ColourSettings {
    fn default() -> Self {
        Self { mode: ColourMode::Rgb, ranges: Rc::new(ColourMode::ALL.map(ColourMode::usual_ranges)) }
    }
}

impl ColourSettings {
    pub fn ranges(&self, mode: ColourMode) -> Ranges {
        self.ranges[mode as usize]
    }

    /// Sets the range of one part in the present mode. Alpha is the fourth.
    pub fn set_range(&mut self, part: usize, range: [f64; 2]) {
        if self.ranges(self.mode)[part] != range {
            Rc::make_mut(&mut self.ranges)[self.mode as usize][part] = range;
        }
    }

    /// A grey, or three parts, and then perhaps an alpha. What is not a number counts as 0.
    #[inline]
    pub fn read(&self, numbers: &[f64]) -> ModalColour {
        let ranges = &self.ranges[self.mode as usize];
        let share = |number: f64, part: usize| {
            let share = (number - ranges[part][0]) / (ranges[part][1] - ranges[part][0]);
            if share > 0.0 { share.min(1.0) } else { 0.0 }
        };
        let ([first, second, third], rest) = match *numbers {
            [first, second, third, ref rest @ ..] => ([share(first, 0), share(second, 1), share(third, 2)], rest),
            [grey, ref rest @ ..] => (self.grey(grey, |part| share(grey, part)), rest),
            [] => ([0.0; 3], numbers),
        };
        ModalColour {
            mode: self.mode,
            shares: [first, second, third, rest.first().map_or(1.0, |alpha| share(*alpha, 3))],
        }
    }

    /// `share` gives the grey as a share of one part's range. In HWB and the OK modes, the rule is p5 2.4's own.
    #[inline]
    fn grey(&self, grey: f64, share: impl Fn(usize) -> f64) -> [f64; 3] {
        match self.mode {
            ColourMode::Rgb | ColourMode::RgbP3 => [share(2); 3],
            ColourMode::Hsb | ColourMode::Hsl => [0.0, 0.0, share(2)],
            ColourMode::Hwb => [0.0, share(1).max(1.0 - share(1)), share(1).min(1.0 - share(1))],
            ColourMode::Lab => [share(0), 0.5, 0.5],
            ColourMode::Lch => [share(0), 0.0, 0.0],
            ColourMode::Oklab => [grey.clamp(0.0, 1.0), 0.5, 0.5],
            ColourMode::Oklch => [grey.clamp(0.0, 1.0), 0.0, 0.0],
        }
    }
}

impl ModalColour {
    /// The bytes for a colour that was given as numbers. p5 2 drops the fractions of those in RGB.
    #[inline]
    pub fn given_bytes(self, is_version_1: bool) -> Rgba {
        if self.mode == ColourMode::Rgb && !is_version_1 {
            Rgba(self.shares.map(|share| (share * 255.0) as u8))
        } else {
            self.rounded_bytes()
        }
    }

    pub fn rounded_bytes(self) -> Rgba {
        let [red, green, blue] = self.rgb();
        Rgba([red, green, blue, self.shares[3]].map(|share| (share * 255.0 + 0.5) as u8))
    }

    fn rgb(self) -> [f64; 3] {
        let [first, second, third, _] = self.shares;
        if let Some((space, ranges)) = self.mode.css_space() {
            let parts = [0, 1, 2]
                .map(|part| (ranges[part][0] + self.shares[part] * (ranges[part][1] - ranges[part][0])) as f32);
            return space.convert(ColorSpaceTag::Srgb, parts).map(f64::from);
        }
        let between = |darkest: f64, brightest: f64| {
            let saturation = if brightest > 0.0 { 1.0 - darkest / brightest } else { 0.0 };
            hsb_to_rgb((first * 360.0).rem_euclid(360.0), saturation, brightest)
        };
        match self.mode {
            ColourMode::Hsb => hsb_to_rgb((first * 360.0).rem_euclid(360.0), second, third),
            ColourMode::Hsl => {
                let reach = second * third.min(1.0 - third);
                between(third - reach, third + reach)
            }
            ColourMode::Hwb if second + third >= 1.0 => [second / (second + third); 3],
            ColourMode::Hwb => between(second, 1.0 - third),
            _ => [first, second, third],
        }
    }

    pub fn in_mode(self, mode: ColourMode) -> Self {
        if mode == self.mode {
            return self;
        }
        let rgb = self.rgb();
        let brightest = rgb.into_iter().fold(f64::MIN, f64::max);
        let darkest = rgb.into_iter().fold(f64::MAX, f64::min);
        let share_of = |room: f64| if room > 0.0 { (brightest - darkest) / room } else { 0.0 };
        let lightness = (brightest + darkest) / 2.0;
        let [first, second, third] = match (mode, mode.css_space()) {
            (_, Some((space, ranges))) => {
                let parts = ColorSpaceTag::Srgb.convert(space, rgb.map(|share| share as f32));
                [0, 1, 2].map(|part| (f64::from(parts[part]) - ranges[part][0]) / (ranges[part][1] - ranges[part][0]))
            }
            (ColourMode::Hsb, _) => [hue(rgb, darkest, brightest), share_of(brightest), brightest],
            (ColourMode::Hsl, _) => {
                [hue(rgb, darkest, brightest), share_of(2.0 * lightness.min(1.0 - lightness)), lightness]
            }
            (ColourMode::Hwb, _) => [hue(rgb, darkest, brightest), darkest, 1.0 - brightest],
            _ => rgb,
        };
        Self { mode, shares: [first, second, third, self.shares[3]] }
    }
}

/// As a share of a turn. A grey has 0.
fn hue(rgb: [f64; 3], darkest: f64, brightest: f64) -> f64 {
    let Some(leader) = rgb.iter().position(|channel| *channel == brightest).filter(|_| brightest > darkest) else {
        return 0.0;
    };
    let lean = (rgb[(leader + 1) % 3] - rgb[(leader + 2) % 3]) / (brightest - darkest);
    (2.0 * leader as f64 + lean).rem_euclid(6.0) / 6.0
}

impl From<Rgba> for ModalColour {
    fn from(Rgba(bytes): Rgba) -> Self {
        Self { mode: ColourMode::Rgb, shares: bytes.map(|byte| f64::from(byte) / 255.0) }
    }
}
