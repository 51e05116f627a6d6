//! Where labels stand.

use fastrand::Rng;
use image::RgbaImage;

use crate::common::{pictures, scene, still};
use crate::{distance, load, pixels_near};

type Line = [[f64; 2]; 2];

fn distance_to([from, to]: Line, point: [f64; 2]) -> f64 {
    let along = (0..2).map(|axis| (point[axis] - from[axis]) * (to[axis] - from[axis])).sum::<f64>();
    let share = (along / (distance(from, to) * distance(from, to))).clamp(0.0, 1.0);
    distance(point, [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])))
}

/// The pixels of an arrow's colour that are not the arrow's.
fn letters(picture: &RgbaImage, colour: [u8; 3], arrow: Line) -> Vec<[f64; 2]> {
    pixels_near(picture, colour).into_iter().filter(|pixel| distance_to(arrow, *pixel) > 5.5).collect()
}

fn middle(pixels: &[[f64; 2]]) -> [f64; 2] {
    assert!(!pixels.is_empty(), "a label is missing");
    [0, 1].map(|axis| {
        let along = || pixels.iter().map(|pixel| pixel[axis]);
        (along().fold(f64::MAX, f64::min) + along().fold(f64::MIN, f64::max)) / 2.0
    })
}

#[test]
fn gravity_is_never_written_at_another_arrow() {
    let from = [180.0, 110.0];
    let [velocity, gravity] = [[228.0, 182.0], [180.0, 160.0]].map(|tip| [from, tip]);
    let all = pictures(&load("label-on-wrong-arrow", &["output.start=221", "draw.1.stroke=blue"]));
    for picture in &all {
        let label = middle(&letters(picture, [0, 0, 255], gravity));
        assert!(
            [velocity, [from, [228.0, 110.0]]]
                .iter()
                .all(|other| distance_to(*other, label) > distance_to(gravity, label))
        );
    }
}

#[test]
fn labels_of_turning_arrows_stay_nearest_their_own_and_glide() {
    const COLOURS: [[u8; 3]; 3] = [[255, 0, 0], [0, 0, 255], [0, 160, 0]];
    const CENTRE: [f64; 2] = [150.0, 150.0];
    for seed in 0..std::env::var("SEEDS").map_or(12, |count| count.parse().unwrap()) {
        let mut dice = Rng::with_seed(seed);
        // Each swings within its own third of the circle, and so at times comes close to the next.
        let swings = [0.0, 2.1, 4.2].map(|middle| [middle, 0.02 + 0.06 * dice.f64(), 40.0 + 50.0 * dice.f64()]);
        let mut text =
            "size = [300, 300]\nframes = 90\nbackground = 255\nbodies = [{ size = 30, fill = 220 }]\n".to_owned();
        for ([middle, rate, length], colour) in swings.iter().zip(COLOURS) {
            let label = ["a", "velocity", "pull"][dice.usize(..3)];
            text += &format!(
                "[[draw]]\ntype = 'arrow'\non = 'body'\nstroke = {colour:?}\nlabel = '{label}'\nlabel_size = 18\n\
                 vector = 'from_angle({middle} + 0.95 * sin({rate} * frame * ({middle} - 3))) * {length}'\n"
            );
        }
        let mut before: Vec<Line> = Vec::new();
        for (frame, picture) in (1..).zip(pictures(&scene(&text, &[]))) {
            let arrows = swings.map(|[middle, rate, length]| {
                let angle = middle + 0.95 * libm::sin(rate * f64::from(frame) * (middle - 3.0));
                [CENTRE, [CENTRE[0] + length * libm::cos(angle), CENTRE[1] + length * libm::sin(angle)]]
            });
            let now: Vec<Line> =
                (0..3).map(|own| [arrows[own][1], middle(&letters(&picture, COLOURS[own], arrows[own]))]).collect();
            for (own, [tip, label]) in now.iter().enumerate() {
                let nearest = arrows.iter().map(|arrow| distance_to(*arrow, *label)).fold(f64::MAX, f64::min);
                assert!(
                    distance_to(arrows[own], *label) < nearest + 2.0,
                    "label {own} strays at frame {frame}:\n{text}"
                );
                if let Some([last_tip, last_label]) = before.get(own) {
                    let allowed = 11.0 + 2.0 * distance(*tip, *last_tip);
                    assert!(distance(*label, *last_label) < allowed, "label {own} jumps at frame {frame}:\n{text}");
                }
            }
            before = now;
        }
    }
}

#[test]
fn a_label_keeps_off_whatever_is_at_its_arrows_tip() {
    let arrow = "{ type = 'arrow', from = [60, 100], vector = [90, 0], stroke = 'red', label = 'force' }";
    for thing in [
        "{ type = 'line', from = [170, 0], to = [170, 200], stroke = 0 }",
        "{ type = 'curve', point = '[156 + 200 * t, 100 + 5 * sin(40 * t)]', stroke = 0 }",
        "{ type = 'circle', pos = [200, 100], radius = 30, stroke = 0 }",
        "{ type = 'text', pos = [156, 105], text = 'in the way', size = 16, fill = 0 }",
        "{ type = 'plot', pos = [156, 40], size = [140, 120], fill = 0, series = [{ y = 'frame', stroke = 0 }] }",
    ] {
        let picture = |shapes: &str| {
            still(&scene(&format!("size = [300, 200]\nframes = 3\nbackground = 255\ndraw = [{shapes}]"), &[]))
        };
        let taken = pixels_near(&picture(thing), [60; 3]);
        let label = letters(&picture(&format!("{thing}, {arrow}")), [255, 0, 0], [[60.0, 100.0], [150.0, 100.0]]);
        let is_clear = |letter: &[f64; 2]| taken.iter().all(|pixel| distance(*pixel, *letter) > 2.0);
        assert!(label.len() > 30 && label.iter().all(is_clear), "{thing}");
    }
}

#[test]
fn a_label_has_no_plate_and_an_arrow_needs_no_fill() {
    let picture = still(&load("label-pill", &[]));
    assert!(picture.pixels().all(|pixel| pixel[1] <= 190), "something is paler than the card");
    assert_ne!(picture.get_pixel(60, 100).0, [190, 190, 190, 255]);
    for shape in
        ["type = 'line', to = [0, 200], stroke = 'none', fill = 0", "type = 'circle', size = 200, fill = 'none'"]
    {
        let picture = still(&scene(&format!("background = 255\ndraw = [{{ {shape}, weight = 4 }}]"), &[]));
        assert!(picture.get_pixel(100, 200)[0] < 50, "{shape}");
    }
}
