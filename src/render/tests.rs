//! No shortcut may change a byte. These are unit tests because users cannot turn shortcuts off.

use fearless_simd::Level;

use super::request::Render;
use crate::raster::Shortcuts;
use crate::{Format, Loader};

const SCENES: [&str; 9] = [
    "smoke",
    "showpiece",
    "attraction/why-it-orbits",
    "attraction/attract-trail",
    "attraction/flock",
    "gravity/three-gravities",
    "particles/fireworks",
    "particles/fix-no-background",
    "vectors/wind-movers",
];

#[test]
fn output_is_the_same_without_simd_and_without_skipping() {
    let quick = Shortcuts::default();
    let slow = [
        Shortcuts { simd: Level::fallback(), ..quick },
        Shortcuts { simd: Level::baseline(), ..quick },
        Shortcuts { skips_unchanged: false, ..quick },
    ];
    for name in SCENES {
        let loader = Loader::new().set("output.scale=0.61").set("output.every=9");
        let scene = loader.load(format!("{}/scenes/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for format in [Format::Gif, Format::Y4m, Format::Png] {
            let bytes = |shortcuts| {
                let mut bytes = Vec::new();
                Render { shortcuts, ..Render::new(&scene) }.write(format, &mut bytes).unwrap();
                bytes
            };
            let expected = bytes(quick);
            assert!(slow.into_iter().all(|shortcuts| bytes(shortcuts) == expected), "{name} as {format:?}");
        }
    }
}
