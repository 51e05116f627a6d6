//! Colours as formulas compute them, and as the bytes that are painted.

/// A colour with p5's channels, 0 to 255, not yet clamped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    /// `none`. It paints nothing, and as a background it is clear, where `[0, 0]` is black and never wiped.
    None,
    /// It leaves its alpha to the `alpha` key.
    Rgb([f64; 3]),
    Rgba([f64; 3], f64),
}

impl Colour {
    pub const fn new(rgb: [f64; 3], alpha: Option<f64>) -> Self {
        match alpha {
            Some(alpha) => Self::Rgba(rgb, alpha),
            None => Self::Rgb(rgb),
        }
    }

    /// Red, green and blue. `none` counts as transparent black, as in CSS.
    #[inline]
    pub const fn rgb(self) -> [f64; 3] {
        match self {
            Self::None => [0.0; 3],
            Self::Rgb(rgb) | Self::Rgba(rgb, _) => rgb,
        }
    }

    #[inline]
    pub const fn alpha(self) -> Option<f64> {
        match self {
            Self::None => Some(0.0),
            Self::Rgb(_) => None,
            Self::Rgba(_, alpha) => Some(alpha),
        }
    }

    /// What a formula's `==` asks.
    pub fn has_channels_of(self, other: Self) -> bool {
        self.rgb() == other.rgb() && self.alpha() == other.alpha()
    }

    /// Reads a CSS colour, or `none`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        if text == "none" || text == "transparent" {
            return Some(Self::None);
        }
        // CSS would clamp the alpha of `rgb(255, 0, 0, 100)` to opaque. It is a formula, on p5's scale.
        let alpha = text.strip_suffix(')').and_then(|call| call.split(',').nth(3)?.trim().parse::<f64>().ok());
        if alpha.is_some_and(|alpha| alpha > 1.0) {
            return None;
        }
        let Rgba([red, green, blue, alpha]) = Rgba::from_css(&text)?;
        let spells_alpha = text.contains('/') || text.matches(',').count() == 3;
        let spells_alpha = spells_alpha || (text.starts_with('#') && matches!(text.len(), 5 | 9));
        let has_alpha = alpha < 255 || spells_alpha;
        Some(Self::new([red, green, blue].map(f64::from), has_alpha.then_some(f64::from(alpha))))
    }

    /// From a hue in degrees, and saturation and brightness out of 100. p5 clamps all three, and rounds the result.
    pub fn from_hsb(hue: f64, saturation: f64, brightness: f64) -> Self {
        let [saturation, brightness] = [saturation, brightness].map(|part| (part / 100.0).clamp(0.0, 1.0));
        Self::Rgb(hsb_to_rgb(hue.clamp(0.0, 360.0), saturation, 255.0 * brightness).map(f64::round))
    }

    /// p5's `lerpColor`, which clamps the two colours but not `t`, and rounds the result.
    pub fn lerp(self, to: Self, t: f64) -> Self {
        let mix = |a: f64, b: f64| {
            let [a, b] = [a, b].map(|channel| channel.clamp(0.0, 255.0));
            (t * (b - a) + a).clamp(0.0, 255.0).round()
        };
        let has_alpha = self.alpha().is_some() || to.alpha().is_some();
        let alpha = mix(self.alpha().unwrap_or(255.0), to.alpha().unwrap_or(255.0));
        let rgb = std::array::from_fn(|channel| mix(self.rgb()[channel], to.rgb()[channel]));
        Self::new(rgb, has_alpha.then_some(alpha))
    }

    /// The bytes to paint, with `alpha` standing in if the colour has none. p5 truncates too.
    #[inline]
    pub fn to_bytes(self, alpha: f64) -> Rgba {
        let [r, g, b] = self.rgb();
        Rgba([r as u8, g as u8, b as u8, self.alpha().unwrap_or(alpha) as u8])
    }
}

/// The hue is in degrees, and the saturation a share. The channels are on the scale of the brightness.
pub fn hsb_to_rgb(hue: f64, saturation: f64, brightness: f64) -> [f64; 3] {
    [5.0, 3.0, 1.0].map(|offset| {
        let sector = (offset + hue / 60.0) % 6.0;
        brightness * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
    })
}

/// Red, green, blue and alpha bytes, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const CLEAR: Self = Self([0; 4]);
    pub const BLACK: Self = Self::opaque(0, 0, 0);
    pub const WHITE: Self = Self([255; 4]);

    pub const fn opaque(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// Reads a CSS colour, as a browser's canvas does.
    pub fn from_css(text: &str) -> Option<Self> {
        Some(Self(color::parse_color(text.trim()).ok()?.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array()))
    }

    pub const fn alpha(self) -> u8 {
        self.0[3]
    }

    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// With `alpha` 255ths of its own alpha.
    pub const fn faded(self, alpha: u8) -> Self {
        self.with_alpha(((self.alpha() as u32 * alpha as u32 + 127) / 255) as u8)
    }

    /// Moved `share` of the way to `other`, keeping its own alpha.
    pub fn mix(self, other: Self, share: f64) -> Self {
        let mixed = |channel: usize| {
            let from = f64::from(self.0[channel]);
            let to = f64::from(other.0[channel]);
            (from + (to - from) * share + 0.5) as u8
        };
        Self([mixed(0), mixed(1), mixed(2), self.alpha()])
    }

    /// WCAG's contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f64 {
        let [a, b] = [self, other].map(|Self([r, g, b, _])| {
            f64::from(color::OpaqueColor::<color::Srgb>::from_rgb8(r, g, b).relative_luminance()) + 0.05
        });
        a.max(b) / a.min(b)
    }
}

impl From<Rgba> for Colour {
    fn from(Rgba([r, g, b, alpha]): Rgba) -> Self {
        Self::new([r, g, b].map(f64::from), (alpha < 255).then_some(f64::from(alpha)))
    }
}

/// A pixel, with red in its lowest byte, with its colour multiplied by its alpha.
#[inline]
pub fn premultiplied(pixel: u32) -> u32 {
    let [r, g, b, alpha] = pixel.to_le_bytes().map(u32::from);
    let [r, g, b] = [r, g, b].map(|channel| (channel * alpha + 127) / 255);
    r | g << 8 | b << 16 | alpha << 24
}

/// A pixel with its colour no longer multiplied by its alpha.
#[inline]
pub fn straight(pixel: u32) -> u32 {
    let [r, g, b, alpha] = pixel.to_le_bytes().map(u32::from);
    if alpha == 0 || alpha == 255 {
        return pixel;
    }
    let [r, g, b] = [r, g, b].map(|channel| ((channel * 255 + alpha / 2) / alpha).min(255));
    r | g << 8 | b << 16 | alpha << 24
}
