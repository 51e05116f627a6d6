//! Different ways to paint the same marks, which must give the same pixels.

use std::sync::Arc;

use fastrand::Rng;
use fearless_simd::Level;
use tiny_skia::Transform;

use super::kit::*;
use crate::colour::Rgba;
use crate::picture::{Area, Blend, Clip, Disc, Effects, Geometry, Gradient, Mark, OldPaint, Outline, Pane, Picture};
use crate::raster::Shortcuts;

fn any_background(dice: &mut Rng) -> Rgba {
    dice.choice([Rgba::CLEAR, Rgba::WHITE, Rgba::opaque(9, 80, 200)]).unwrap()
}

fn without_simd(background: Rgba, marks: &[Mark]) -> crate::raster::Pixels {
    shown([picture_of(background, marks)], Shortcuts { simd: Level::fallback(), skips_unchanged: false })
}

#[test]
fn simd_and_an_offscreen_canvas_change_no_pixel() {
    for seed in 0..300 {
        let dice = &mut Rng::with_seed(seed);
        let (background, marks) = (any_background(dice), any_marks(dice));
        let expected = painted(background, &marks);
        assert!(without_simd(background, &marks) == expected, "seed {seed}");

        let (first, rest) = marks.split_at(dice.usize(..marks.len()));
        let mut canvas = offscreen(background, first);
        rest.chunks(2).for_each(|marks| canvas.paint(marks));
        assert!(*canvas.to_image() == expected.to_bytes(), "seed {seed}");
        assert_eq!(canvas.is_opaque(), expected.data.iter().all(|pixel| pixel >> 24 == 255), "seed {seed}");
    }
}

#[test]
fn no_pixel_depends_on_where_bands_and_tiles_cut_or_on_the_picture_before() {
    for seed in 0..200 {
        let dice = &mut Rng::with_seed(seed);
        let (background, marks) = (any_background(dice), any_marks(dice));
        let area = Area { left: dice.u32(1..16), top: dice.u32(1..16), ..Area::of_size(SIZE) };
        let size = [SIZE[0] + 20, SIZE[1] + 20];
        let page = Pane::wiped(Area::of_size(size), Rgba::CLEAR, vec![]);
        let mut before = marks.clone();
        before[dice.usize(..marks.len())].effects = any_mark(dice).effects;
        let pictures = [before, marks.clone()]
            .map(|marks| Picture { size, panes: vec![page.clone(), Pane::wiped(area, background, marks)] });
        assert!(shown(pictures, Shortcuts::default()).crop(area) == painted(background, &marks), "seed {seed}");
    }
}

#[test]
fn fades_in_one_list_of_marks_are_the_fades_of_kept_paint() {
    for seed in 0..60 {
        let dice = &mut Rng::with_seed(seed);
        let mut all = Vec::new();
        let mut pictures = vec![picture_of(Rgba::WHITE, &[])];
        for _ in 0..6 {
            let (colour, marks) = (any_colour(dice).with_alpha(255), any_marks(dice));
            let fade = dice.choice([0, 1, 12, 130]).unwrap();
            all.push(Mark::cover(SIZE, colour.with_alpha(fade), Blend::Fade));
            all.extend_from_slice(&marks);
            let pane = Pane {
                backdrop: None,
                old_paint: OldPaint::Keep { fade },
                lasting: marks.len(),
                ..Pane::wiped(Area::of_size(SIZE), colour, marks)
            };
            pictures.push(Picture { size: SIZE, panes: vec![pane] });
        }
        assert!(shown(pictures, Shortcuts::default()) == painted(Rgba::WHITE, &all), "seed {seed}");
    }
}

#[test]
fn the_unit_square_has_the_pixels_of_any_other_square() {
    let traced = Outline::new(Outline::unit_square().path.clone());
    for seed in 0..300 {
        let dice = &mut Rng::with_seed(seed);
        let thin = dice.choice([1.0, 0.02]).unwrap();
        let (at, colour) = (any_placement(dice).pre_scale(thin, 1.0), any_colour(dice));
        let [fast, slow] =
            [square(at), Geometry::Path(traced.clone(), at)].map(|geometry| Mark::solid(geometry, colour));
        assert!(painted(BLACK, &[fast.clone(), fast]) == painted(BLACK, &[slow.clone(), slow]), "seed {seed}");
    }
}

/// Spoils some numbers of a mark, of its gradient or of its clip.
fn spoil(mark: &Mark, dice: &mut Rng) -> Mark {
    let odd = dice.choice([f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 3e38, -1e20, 1e9, 1e-30, 0.0]).unwrap();
    let [a, b, c, d, e, f] = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0].map(|usual| if dice.u8(..3) == 0 { odd } else { usual });
    let by = Transform::from_row(a, b, c, d, e, f);
    let mut effects: Effects = mark.effects.as_deref().unwrap().clone();
    match dice.u8(..5) {
        0 => return mark.transformed(&by),
        1 => return mark.scaled(odd.into()),
        2 => return Mark { geometry: Geometry::Disc(Disc { x: e, y: f, radius: 9.0 * a, hole: b }), ..mark.clone() },
        3 => effects.gradient = effects.gradient.map(|old| Arc::new(Gradient { at: by, ..(*old).clone() })),
        _ => {
            effects.clip = Some(Arc::new(Clip {
                outline: Outline::unit_ring(0.5).unwrap(),
                at: by,
                is_inverted: dice.bool(),
                within: None,
            }))
        }
    }
    with(effects, mark.clone())
}

#[test]
fn odd_numbers_paint_the_same_with_and_without_simd() {
    for seed in 0..3000 {
        let dice = &mut Rng::with_seed(seed);
        let marks = [spoil(&any_mark(dice), dice), any_mark(dice)];
        assert!(without_simd(RED, &marks) == painted(RED, &marks), "seed {seed}");
    }
}
