//! Gradients, clips and the even-odd rule, at pixels whose colours can be worked out by hand.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use tiny_skia::{PathBuilder, Rect, Transform};

use super::kit::*;
use crate::colour::Rgba;
use crate::picture::{Blend, Clip, Effects, Geometry, Gradient, GradientCourse, Mark, Outline};
use crate::raster::{Canvas, Offscreen, PaintJob, Shortcuts};
use crate::vector::{Vec2, vec2};

/// Its units are counted from the middle of the first pixel.
fn shading(course: GradientCourse, stops: &[(f32, Rgba)]) -> Mark {
    let gradient = Gradient { course, at: Transform::from_translate(0.5, 0.5), stops: stops.to_vec() };
    with(
        Effects { gradient: Some(Arc::new(gradient)), ..Effects::default() },
        Mark::cover(SIZE, Rgba::WHITE, Blend::Over),
    )
}

/// From no red to 200.
fn reddening(course: GradientCourse) -> Offscreen {
    offscreen(Rgba::CLEAR, &[shading(course, &[(0.0, BLACK), (1.0, Rgba::opaque(200, 0, 0))])])
}

fn reds<const N: usize>(canvas: &Offscreen, places: [[u32; 2]; N]) -> [u8; N] {
    places.map(|[x, y]| canvas.pixel(x, y).0[0])
}

#[test]
fn a_linear_gradient_carries_on_its_ends_and_is_not_premultiplied() {
    let course = GradientCourse::Linear { from: vec2(10.0, 0.0), to: vec2(30.0, 0.0) };
    assert_eq!(reds(&reddening(course), [[0, 0], [15, 9], [20, 40], [50, 3]]), [0, 50, 100, 200]);
    let canvas = offscreen(BLACK, &[shading(course, &[(0.0, RED), (0.5, Rgba::CLEAR), (0.5, Rgba::WHITE)])]);
    assert_eq!(reds(&canvas, [[15, 0], [21, 0]]), [64, 255]);
}

#[test]
fn a_radial_gradient_takes_the_last_circle_through_each_pixel() {
    let radial = |centres, radii| reddening(GradientCourse::Radial { centres, radii });
    let centre = vec2(20.0, 20.0);
    assert_eq!(reds(&radial([centre; 2], [0.0, 20.0]), [[20, 20], [23, 24], [0, 0]]), [0, 50, 200]);
    assert_eq!(radial([centre; 2], [0.0, 20.0]).pixel(20, 20), BLACK);
    assert_eq!(reds(&radial([centre; 2], [20.0, 0.0]), [[20, 20], [23, 24], [0, 0]]), [200, 150, 0]);
    let tube = radial([centre, vec2(40.0, 20.0)], [5.0, 5.0]);
    assert_eq!([tube.pixel(25, 20), tube.pixel(25, 30)], [Rgba::opaque(100, 0, 0), Rgba::CLEAR]);
    let touching = radial([centre, vec2(30.0, 20.0)], [0.0, 10.0]);
    assert_eq!([touching.pixel(30, 20), touching.pixel(10, 20)], [Rgba::opaque(100, 0, 0), Rgba::CLEAR]);
}

#[test]
fn a_conic_gradient_goes_clockwise_from_its_angle() {
    let canvas = reddening(GradientCourse::Conic { centre: vec2(20.0, 20.0), angle: FRAC_PI_2 });
    assert_eq!(reds(&canvas, [[10, 20], [20, 10], [30, 20]]), [50, 100, 150]);
}

#[test]
fn a_gradient_that_goes_nowhere_paints_nothing() {
    let centres = [Vec2::ZERO; 2];
    for course in [
        GradientCourse::Linear { from: Vec2::ZERO, to: Vec2::ZERO },
        GradientCourse::Radial { centres, radii: [4.0; 2] },
    ] {
        assert!(reddening(course).to_image().iter().all(|channel| *channel == 0));
    }
}

#[test]
fn a_gradient_is_no_flat_colour() {
    let mark = shading(GradientCourse::Conic { centre: Vec2::ZERO, angle: 0.0 }, &[(0.0, RED)]);
    let job = PaintJob { picture: picture_of(Rgba::CLEAR, &[mark]), is_shown: true };
    assert!(Canvas::new(SIZE, Rgba::CLEAR, Shortcuts::default()).paint(&[job])[0].flat_colours.is_empty());
}

#[test]
fn clips_are_smooth_and_nest_and_invert() {
    let clip = |at, is_inverted, within| {
        Some(Arc::new(Clip { outline: Outline::unit_square().clone(), at, is_inverted, within }))
    };
    let frame = clip(upright(20.0, 20.0, 5.25, 5.0), true, clip(upright(10.5, 10.0, 30.0, 25.0), false, None));
    let white = image(image::RgbaImage::from_pixel(2, 2, [255; 4].into()), upright(0.0, 0.0, 60.0, 60.0));
    for mark in [Mark::cover(SIZE, RED, Blend::Over), Mark::solid(white, RED)] {
        let canvas = offscreen(BLACK, &[with(Effects { clip: frame.clone(), ..Effects::default() }, mark)]);
        assert_eq!(reds(&canvas, [9, 10, 11, 22, 25, 26, 41].map(|x| [x, 22])), [0, 128, 255, 0, 191, 255, 0]);
    }
}

#[test]
fn by_the_even_odd_rule_an_overlap_is_a_hole() {
    let mut path = PathBuilder::new();
    path.push_rect(Rect::from_xywh(5.0, 5.0, 30.0, 30.0).unwrap());
    path.push_rect(Rect::from_xywh(10.5, 10.0, 10.0, 10.0).unwrap());
    path.push_rect(Rect::from_xywh(30.0, 10.0, 10.0, 10.0).unwrap());
    let mark = Mark::solid(Geometry::Path(Outline::even_odd(path.finish().unwrap()), Transform::identity()), RED);
    assert_eq!(reds(&offscreen(BLACK, &[mark]), [7, 10, 15, 25, 32, 37].map(|x| [x, 15])), [255, 128, 0, 255, 0, 255]);
}
