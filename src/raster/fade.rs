//! Fades old paint towards the background.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u32x8};

use super::blend::{columns_from, gather, share, spread};
use super::ground::Ground;
use super::patch::Pixel;
use super::surface::{LANES, Surface};

/// Moves every channel `fade` 255ths of the way, and by at least 1, so that a trail ends. Says
/// whether any paint is left.
#[inline(always)]
pub fn fade<S: Simd>(simd: S, surface: &mut Surface, columns: Range<usize>, ground: &Ground, fade: u8) -> bool {
    // With the choice out of the loop, each is compiled for itself.
    match ground {
        Ground::Flat(pixel) => fade_to(simd, surface, columns, |_| [*pixel; LANES], fade),
        Ground::Shaded(_, pixels) => fade_to(
            simd,
            surface,
            columns,
            |offset| *pixels[offset..].first_chunk().expect("a row has spare pixels"),
            fade,
        ),
    }
}

/// `ground` gives the background of the eight pixels at an offset.
#[inline(always)]
fn fade_to<S: Simd>(
    simd: S,
    surface: &mut Surface,
    columns: Range<usize>,
    ground: impl Fn(usize) -> [Pixel; LANES],
    fade: u8,
) -> bool {
    let fade = u16x16::splat(simd, fade.into());
    let mut left = u32x8::splat(simd, 0);
    for x in columns.clone().step_by(LANES) {
        let inside = columns_from(simd, x)
            .simd_lt(columns.end as f32)
            .select(u32x8::splat(simd, u32::MAX), u32x8::splat(simd, 0));
        for y in surface.rows.clone() {
            let offset = surface.offset(x, y);
            let pixels = &mut surface.pixels[offset..offset + LANES];
            let background: u8x32<S> = u32x8::simd_from(simd, ground(offset)).bitcast();
            let old: u8x32<S> = u32x8::from_slice(simd, pixels).bitcast();
            let below = background.saturating_sub(old);
            let above = old.saturating_sub(background);
            let distance = (below | above).bitcast::<u32x8<S>>() & inside;
            let [even, odd] = spread(distance);
            let step = gather([share(even, fade), share(odd, fade)])
                .bitcast::<u8x32<S>>()
                .max(1)
                .min(distance.bitcast::<u8x32<S>>());
            (old + below.min(step) - above.min(step)).bitcast::<u32x8<S>>().store_slice(pixels);
            left |= distance ^ step.bitcast::<u32x8<S>>();
        }
    }
    left.simd_ne(0).any_true()
}
