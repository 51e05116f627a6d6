//! Scenes that authors write every day, and that are easy to get wrong in silence. Each kind has a module.

#[path = "../common/mod.rs"]
mod common;

mod charts;
mod collisions;
mod files;
mod formats;
mod labels;
mod messages;
mod nothing_to_see;
mod pictures;
mod plots;
mod text;

use chickrender::{Format, Scene};
use image::RgbaImage;

/// What a render says, which must fail.
#[track_caller]
fn refusal(scene: &Scene, format: Format) -> String {
    scene.render(format, std::io::sink()).expect_err("it should be refused").to_string()
}

/// What loading a scene or rendering it to GIF says, one of which must fail.
#[track_caller]
fn refusal_of(text: &str) -> String {
    Scene::parse(text).map_or_else(|error| error.to_string(), |scene| refusal(&scene, Format::Gif))
}

/// The text of a scene in `tests/faults/scenes`.
fn text_of(name: &str) -> String {
    std::fs::read_to_string(common::repo(&format!("tests/faults/scenes/{name}.toml"))).unwrap()
}

#[track_caller]
fn assert_says(report: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| report.contains(part)), "no {parts:?} in\n{report}");
}

/// The middles of the pixels that are nearly this colour.
fn pixels_near(picture: &RgbaImage, colour: [u8; 3]) -> Vec<[f64; 2]> {
    let is_near = |pixel: &image::Rgba<u8>| (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) < 70);
    let near = picture.enumerate_pixels().filter(|(_, _, pixel)| is_near(pixel));
    near.map(|(x, y, _)| [f64::from(x) + 0.5, f64::from(y) + 0.5]).collect()
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
}

/// A scene of `tests/faults/scenes`, with overrides as `--set` takes them.
#[track_caller]
fn load(name: &str, overrides: &[&str]) -> Scene {
    let path = common::repo(&format!("tests/faults/scenes/{name}.toml"));
    common::loader(overrides).load(path).unwrap_or_else(|error| panic!("{error}"))
}
