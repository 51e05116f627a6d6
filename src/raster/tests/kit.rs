//! Marks for tests, chosen or at random, and ways to paint them.

use std::sync::Arc;

use fastrand::Rng;
use image::RgbaImage;
use tiny_skia::{PathBuilder, Transform};

use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::picture::{
    Area, Blend, Clip, Disc, Effects, Geometry, Gradient, GradientCourse, Mark, Outline, Pane, Picture, SoftDisc,
};
use crate::raster::{Canvas, Offscreen, PaintJob, Pixels, Shortcuts};
use crate::vector::vec2;

pub const SIZE: [u32; 2] = [53, 41];
pub const BLACK: Rgba = Rgba::opaque(0, 0, 0);
pub const RED: Rgba = Rgba::opaque(255, 0, 0);

/// All but `Fade`.
#[rustfmt::skip]
pub const BLENDS: [Blend; 21] = {
    use Blend::*;
    [
        Over, Add, Erase, Under, Atop, Xor, Darken, Lighten, Difference, Exclusion, Multiply, Screen, Overlay,
        HardLight, SoftLight, Dodge, Burn, Hue, Saturation, Colour, Luminosity,
    ]
};

/// The placement of a unit square.
pub fn upright(left: f32, top: f32, width: f32, height: f32) -> Transform {
    Transform::from_row(width, 0.0, 0.0, height, left, top)
}

pub fn square(at: Transform) -> Geometry {
    Geometry::Path(Outline::unit_square().clone(), at)
}

pub fn image(pixels: RgbaImage, at: Transform) -> Geometry {
    Geometry::Image(Arc::new(Bitmap::new(pixels).unwrap()), at)
}

pub fn with(effects: Effects, mark: Mark) -> Mark {
    Mark { effects: Some(Arc::new(effects)), ..mark }
}

pub fn any_colour(dice: &mut Rng) -> Rgba {
    let alphas = [255, 255, dice.u8(..), dice.u8(..25)];
    Rgba([dice.u8(..), dice.u8(..), dice.u8(..), alphas[dice.usize(..4)]])
}

pub fn any_pixels(dice: &mut Rng) -> RgbaImage {
    let least_alpha = if dice.bool() { 255 } else { 0 };
    RgbaImage::from_fn(dice.u32(1..30), dice.u32(1..30), |_, _| {
        [dice.u8(..), dice.u8(..), dice.u8(..), dice.u8(least_alpha..)].into()
    })
}

/// Upright or slanted, and often partly outside the pane.
pub fn any_placement(dice: &mut Rng) -> Transform {
    let step = dice.choice([1.0, 0.001]).unwrap();
    let slant = f32::from(dice.u8(..3) == 0);
    let [sx, ky, kx, sy, tx, ty] = [(); 6].map(|()| (dice.f32() * 60.0 / step).round() * step - 15.0);
    Transform::from_row(sx, ky * slant, kx * slant, sy, tx, ty)
}

fn any_outline(dice: &mut Rng) -> Arc<Outline> {
    let mut path = PathBuilder::new();
    path.move_to(0.0, 0.0);
    (0..dice.u8(2..7)).for_each(|_| path.line_to(dice.f32(), dice.f32()));
    path.close();
    let path = path.finish().unwrap();
    [Outline::unit_square().clone(), Outline::new(path.clone()), Outline::even_odd(path)][dice.usize(..3)].clone()
}

fn any_geometry(dice: &mut Rng) -> Geometry {
    let at = any_placement(dice);
    let pixels = any_pixels(dice);
    match dice.u8(..7) {
        6 => Geometry::SoftDisc(SoftDisc { at, softness: 0.1 + 0.9 * dice.f32() }),
        0 | 1 => {
            Geometry::Disc(Disc { x: at.tx, y: at.ty, radius: 4.0 + 20.0 * dice.f32(), hole: dice.u8(..2).into() })
        }
        2 => image(pixels, at),
        3 => image(pixels.clone(), upright(at.tx, at.ty, pixels.width() as f32, pixels.height() as f32)),
        _ => Geometry::Path(any_outline(dice), at),
    }
}

fn any_gradient(dice: &mut Rng) -> Arc<Gradient> {
    let [from, to] = [(); 2].map(|()| vec2(dice.f64(), dice.f64()));
    let course = match dice.u8(..3) {
        0 => GradientCourse::Linear { from, to },
        1 => GradientCourse::Radial { centres: [from, to], radii: [dice.f64(), dice.f64()] },
        _ => GradientCourse::Conic { centre: from, angle: dice.f64() * 9.0 },
    };
    let stops = [0.0, 0.4, 0.4, 0.9][..dice.usize(1..=4)].iter().map(|place| (*place, any_colour(dice))).collect();
    Arc::new(Gradient { course, at: any_placement(dice), stops })
}

fn any_clip(dice: &mut Rng) -> Arc<Clip> {
    let within = (dice.u8(..3) == 0).then(|| any_clip(dice));
    Arc::new(Clip { outline: any_outline(dice), at: any_placement(dice), is_inverted: dice.bool(), within })
}

pub fn any_mark(dice: &mut Rng) -> Mark {
    let blend = if dice.bool() { Blend::Over } else { dice.choice(BLENDS).unwrap() };
    let gradient = (dice.u8(..4) == 0).then(|| any_gradient(dice));
    let clip = (dice.u8(..3) == 0).then(|| any_clip(dice));
    let mark = Mark { blend, ..Mark::solid(any_geometry(dice), any_colour(dice)) };
    with(Effects { gradient, clip, is_pixelated: dice.u8(..4) == 0, ..Effects::default() }, mark)
}

pub fn any_marks(dice: &mut Rng) -> Vec<Mark> {
    (0..dice.u8(1..14)).map(|_| any_mark(dice)).collect()
}

pub fn picture_of(background: Rgba, marks: &[Mark]) -> Picture {
    Picture { size: SIZE, panes: vec![Pane::wiped(Area::of_size(SIZE), background, marks.to_vec())] }
}

/// What a canvas shows after these pictures.
pub fn shown(pictures: impl IntoIterator<Item = Picture>, shortcuts: Shortcuts) -> Pixels {
    let jobs: Vec<_> = pictures.into_iter().map(|picture| PaintJob { picture, is_shown: true }).collect();
    let mut pixels = Pixels::blank(jobs[0].picture.size, Rgba::CLEAR);
    Canvas::new(pixels.size, Rgba::CLEAR, shortcuts).paint(&jobs).iter().for_each(|patch| pixels.apply(patch));
    pixels
}

pub fn painted(background: Rgba, marks: &[Mark]) -> Pixels {
    shown([picture_of(background, marks)], Shortcuts::default())
}

pub fn offscreen(background: Rgba, marks: &[Mark]) -> Offscreen {
    let mut canvas = Offscreen::new(SIZE);
    canvas.wipe(background);
    canvas.paint(marks);
    canvas
}

/// By how many levels each channel of each pixel differs.
pub fn differences(a: &Pixels, b: &Pixels) -> Vec<u8> {
    let bytes = |pixels: &Pixels| pixels.data.iter().flat_map(|pixel| pixel.to_le_bytes()).collect::<Vec<_>>();
    bytes(a).into_iter().zip(bytes(b)).map(|(a, b)| a.abs_diff(b)).collect()
}
