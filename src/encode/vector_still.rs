//! What the SVG and PDF writers are given: one picture with its size and its metadata, and how to group its marks.

use crate::picture::{Blend, Clip, Mark, Picture};

/// A still, for a format that keeps its shapes.
pub struct VectorStill<'a> {
    /// It has no trails, no tints, and no blend mode or gradient that the formats lack. A fade is taken to cover.
    pub picture: &'a Picture,
    /// The size on screen, in CSS pixels. The picture may be finer.
    pub size: [u32; 2],
    pub width_mm: Option<f64>,
    pub title: Option<&'a str>,
    pub description: Option<&'a str>,
}

/// What CSS and PDF call a blend mode that mixes colours.
pub const fn blend_names(blend: Blend) -> Option<[&'static str; 2]> {
    Some(match blend {
        Blend::Over | Blend::Fade | Blend::Add | Blend::Erase | Blend::Under | Blend::Atop | Blend::Xor => return None,
        Blend::Darken => ["darken", "Darken"],
        Blend::Lighten => ["lighten", "Lighten"],
        Blend::Difference => ["difference", "Difference"],
        Blend::Exclusion => ["exclusion", "Exclusion"],
        Blend::Multiply => ["multiply", "Multiply"],
        Blend::Screen => ["screen", "Screen"],
        Blend::Overlay => ["overlay", "Overlay"],
        Blend::HardLight => ["hard-light", "HardLight"],
        Blend::SoftLight => ["soft-light", "SoftLight"],
        Blend::Dodge => ["color-dodge", "ColorDodge"],
        Blend::Burn => ["color-burn", "ColorBurn"],
        Blend::Hue => ["hue", "Hue"],
        Blend::Saturation => ["saturation", "Saturation"],
        Blend::Colour => ["color", "Color"],
        Blend::Luminosity => ["luminosity", "Luminosity"],
    })
}

/// Whether two marks have the same clip and blend mode.
pub fn share_a_group(a: &Mark, b: &Mark) -> bool {
    blend_names(a.blend) == blend_names(b.blend) && a.clip().map(Clip::fingerprint) == b.clip().map(Clip::fingerprint)
}

/// Those of a clip and its earlier ones that are inverted.
pub fn holes(clip: Option<&Clip>) -> impl Iterator<Item = &Clip> {
    clip.into_iter().flat_map(Clip::chain).filter(|clip| clip.is_inverted)
}
