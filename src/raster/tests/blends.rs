//! Blend modes, held against tiny-skia's, and against their formulas worked out by hand.

use fastrand::Rng;
use tiny_skia::{BlendMode, Color, Pixmap, Rect, Transform};

use super::kit::*;
use crate::colour::Rgba;
use crate::picture::{Blend, Mark};

/// In the order of [`BLENDS`], without the last four. Those differ from W3C's where a colour leaves its range.
#[rustfmt::skip]
const THEIRS: [BlendMode; 17] = {
    use BlendMode::*;
    [
        SourceOver, Plus, DestinationOut, DestinationOver, SourceAtop, Xor, Darken, Lighten, Difference, Exclusion,
        Multiply, Screen, Overlay, HardLight, SoftLight, ColorDodge, ColorBurn,
    ]
};

#[test]
fn each_blend_mode_follows_its_formula_on_any_alpha() {
    for (blend, blend_mode) in BLENDS.into_iter().zip(THEIRS) {
        for seed in 0..60 {
            let dice = &mut Rng::with_seed(seed);
            let below = Mark::cover(SIZE, any_colour(dice), Blend::Over);
            let Rgba([r, g, b, alpha]) = any_colour(dice);
            let marks = [below, Mark::cover(SIZE, Rgba([r, g, b, alpha]), blend)];
            let [before, ours] = [1, 2].map(|count| painted(Rgba::CLEAR, &marks[..count]).data[0].to_le_bytes());

            let mut theirs = Pixmap::new(1, 1).unwrap();
            theirs.data_mut().copy_from_slice(&before);
            let mut paint = tiny_skia::Paint { blend_mode, force_hq_pipeline: true, ..Default::default() };
            paint.set_color(Color::from_rgba8(r, g, b, alpha));
            theirs.fill_rect(Rect::from_xywh(0.0, 0.0, 1.0, 1.0).unwrap(), &paint, Transform::identity(), None);
            let is_near = ours.iter().zip(theirs.data()).all(|(a, b)| a.abs_diff(*b) <= 1);
            assert!(is_near, "{blend:?}, seed {seed}: {ours:?} for {:?}", theirs.data());
        }
    }
}

#[test]
fn hue_saturation_and_luminosity_are_taken_apart() {
    let below = Rgba::opaque(50, 100, 150);
    for (blend, paint, expected) in [
        (Blend::Hue, RED, [161, 61, 61]),
        (Blend::Saturation, Rgba::opaque(20, 20, 70), [70, 95, 120]),
        (Blend::Colour, RED, [255, 20, 20]),
        (Blend::Luminosity, Rgba::opaque(20, 20, 20), [0, 25, 49]),
    ] {
        let found = offscreen(below, &[Mark::cover(SIZE, paint, blend)]).pixel(0, 0);
        assert!(found.0.into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{blend:?}: {found:?}");
    }
}
