//! No shortcut may change a byte: neither SIMD, nor skipping what has not changed.

use fearless_simd::Level;

use super::generator::{Generator, cut_short, for_seeds};
use crate::raster::Shortcuts;
use crate::render::Render;
use crate::{Format, Loader, Result, Scene};

const SCENES: [&str; 10] = [
    "smoke",
    "showpiece",
    "attraction/why-it-orbits",
    "attraction/attract-trail",
    "attraction/flock",
    "gravity/three-gravities",
    "particles/fireworks",
    "particles/sunset-fire",
    "particles/fix-no-background",
    "vectors/wind-movers",
];

fn generated(text: &str, overrides: &[&str]) -> Scene {
    let (length, text) = cut_short(text);
    overrides.iter().fold(Loader::new().set(&length), |loader, assignment| loader.set(assignment)).parse(&text).unwrap()
}

fn without_skipping() -> Shortcuts {
    Shortcuts { skips_unchanged: false, ..Shortcuts::default() }
}

fn with_older_simd() -> [Shortcuts; 2] {
    [Level::fallback(), Level::baseline()].map(|simd| Shortcuts { simd, ..Shortcuts::default() })
}

fn bytes(scene: &Scene, format: Format, shortcuts: Shortcuts) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Render { shortcuts, ..Render::new(scene) }.write(format, &mut bytes).map(|_| bytes)
}

#[track_caller]
fn assert_same(scene: &Scene, format: Format, slow_ways: &[Shortcuts], name: &str) {
    let expected = bytes(scene, format, Shortcuts::default()).unwrap();
    for slow in slow_ways {
        assert!(bytes(scene, format, *slow).unwrap() == expected, "{slow:?} changes the {format:?} of {name}");
    }
}

#[test]
fn shipped_scenes_are_the_same_without_shortcuts() {
    for name in SCENES {
        let loader = Loader::new().set("output.scale=0.61").set("output.every=9");
        let scene = loader.load(format!("{}/scenes/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for format in [Format::Gif, Format::Y4m, Format::Png] {
            assert_same(&scene, format, &[&with_older_simd()[..], &[without_skipping()]].concat(), name);
        }
    }
}

#[test]
fn generated_animations_are_the_same_without_skipping() {
    for_seeds(120, |seed| {
        let text = Generator::tame(seed).scene();
        let scene = generated(&text, &[&format!("output.every={}", 1 + seed % 3)]);
        assert_same(&scene, Format::Apng, &[without_skipping()], &text);
        assert_same(&scene, Format::Gif, &[without_skipping()], &text);
    });
}

#[test]
fn generated_animations_are_the_same_without_simd() {
    for_seeds(20, |seed| {
        let text = Generator::tame(seed).scene();
        assert_same(&generated(&text, &[]), Format::Gif, &with_older_simd(), &text);
    });
}

#[test]
fn a_late_still_is_the_same_when_its_early_frames_are_skipped() {
    for_seeds(20, |seed| {
        let text = Generator::tame(seed).scene();
        // A quarter of this run is long enough for trails to fade.
        let mut overrides = vec!["frames=140", "background=[200, 90, 0, 180]"];
        // They cannot follow a camera that moves.
        overrides.extend(["camera.center=[30, 20]", "camera.zoom=0.8"].into_iter().filter(|_| text.contains("camera")));
        let scene = generated(&text, &overrides);
        // In so long a run, sparks that emit sparks may pass the limit on bodies.
        let [slow, quick] = [without_skipping(), Shortcuts::default()].map(|way| bytes(&scene, Format::Png, way));
        assert!(slow == quick && (quick.is_ok() || text.contains("emit(")), "{text}");
    });
}

#[test]
fn extreme_scenes_are_the_same_without_skipping_or_fail_alike() {
    for_seeds(300, |seed| {
        let text = Generator::wild(seed).scene();
        let Ok(scene) = Scene::parse(&text) else { return };
        let [slow, quick] = [without_skipping(), Shortcuts::default()].map(|way| bytes(&scene, Format::Apng, way));
        assert!(slow == quick, "{text}");
    });
}
