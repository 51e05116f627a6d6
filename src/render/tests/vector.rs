//! Pictures that are rewritten for SVG and PDF, which must look the same and keep all the shapes that they can.

use fastrand::Rng;

use crate::colour::Rgba;
use crate::encode::{VectorStill, pdf, svg};
use crate::picture::{Blend, Geometry, Mark, Picture};
use crate::raster::Shortcuts;
use crate::raster::tests::kit::*;
use crate::render::vector::adapt;

fn adapted(background: Rgba, marks: &[Mark]) -> Picture {
    let mut picture = picture_of(background, marks);
    adapt(&mut picture, Shortcuts::default());
    picture
}

/// How many marks are left as shapes, if the picture still looks as it did.
fn shapes_left(background: Rgba, marks: &[Mark]) -> Option<usize> {
    let picture = adapted(background, marks);
    let shapes = picture.panes[0].marks.iter().filter(|mark| !matches!(mark.geometry, Geometry::Image(..))).count();
    let errors = differences(&shown([picture], Shortcuts::default()), &painted(background, marks));
    // Where marks are erased one by one, the smooth edge of the hole comes out a little different.
    (errors.iter().filter(|error| **error > 4).count() <= errors.len() / 25).then_some(shapes)
}

fn block(place: f32, colour: Rgba, blend: Blend) -> Mark {
    Mark { blend, ..Mark::solid(square(upright(place, place, 20.0, 20.0)), colour) }
}

#[test]
fn any_marks_look_the_same_and_can_be_written() {
    for seed in 0..200 {
        let dice = &mut Rng::with_seed(seed);
        let (background, marks) = (dice.choice([Rgba::CLEAR, RED]).unwrap(), any_marks(dice));
        assert!(shapes_left(background, &marks).is_some(), "seed {seed}");

        let picture = &adapted(background, &marks);
        let lacking = [Blend::Add, Blend::Erase, Blend::Under, Blend::Atop, Blend::Xor];
        assert!(picture.panes[0].marks.iter().all(|mark| !lacking.contains(&mark.blend)), "seed {seed}");
        let still = VectorStill { picture, size: SIZE, width_mm: None, title: None, description: None };
        pdf::write(&still, &mut Vec::new()).unwrap();
        let mut file = Vec::new();
        svg::write(&still, &mut file).unwrap();
        let file = String::from_utf8(file).unwrap();
        for name in file.split("url(#").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            assert_eq!(file.matches(&format!(r#"id="{name}""#)).count(), 1, "seed {seed}");
        }
    }
}

#[test]
fn marks_that_have_faded_away_are_left_out() {
    let frame =
        |number: u8| [Mark::cover(SIZE, BLACK.with_alpha(128), Blend::Fade), block(number.into(), RED, Blend::Over)];
    let marks: Vec<_> = (0..30).flat_map(frame).collect();
    assert_eq!(shapes_left(Rgba::WHITE, &marks), Some(2 * 9));
}

#[test]
fn what_is_painted_under_or_erased_stays_shapes() {
    let red = block(3.0, RED.with_alpha(200), Blend::Over);
    let unders = [red.clone(), block(9.0, BLACK, Blend::Under), Mark::cover(SIZE, Rgba::WHITE, Blend::Under)];
    assert_eq!(shapes_left(Rgba::CLEAR, &unders), Some(3));
    assert_eq!(shapes_left(BLACK, &unders), Some(1));
    assert_eq!(shapes_left(BLACK, &[red.clone(), block(9.0, RED, Blend::Erase), red.clone()]), Some(3));
    assert_eq!(shapes_left(BLACK, &[red.clone(), block(9.0, RED.with_alpha(99), Blend::Erase), red]), Some(1));
}
