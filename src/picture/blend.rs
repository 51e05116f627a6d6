//! The ways in which paint combines with what lies below it.

/// How a mark's paint combines with what lies below it. All but `Fade` are as in W3C's Compositing and Blending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// It covers it, as far as its alpha goes.
    Over,
    /// Their light adds up.
    Add,
    /// It fades it as `OldPaint::Keep` does, by its alpha and towards its colour. Only for a [`super::Mark::cover`].
    Fade,
    /// It takes it away: `destination-out`.
    Erase,
    /// It goes behind it: `destination-over`.
    Under,
    /// It covers it, but only where there is any: `source-atop`.
    Atop,
    /// Each shows only where the other does not.
    Xor,
    Darken,
    Lighten,
    Difference,
    Exclusion,
    Multiply,
    Screen,
    Overlay,
    HardLight,
    SoftLight,
    Dodge,
    Burn,
    Hue,
    Saturation,
    Colour,
    Luminosity,
}
