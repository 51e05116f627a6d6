//! The same bytes everywhere: a checksum of several figures in every format.
//!
//! A change here means that authors' committed figures go stale. If it is meant, run `make bless`.

mod common;

use std::fmt::Write;

use chickrender::Format;
use common::{bytes, loader, repo};

/// Between them, these use every kind of mark, the maths library, TeX, trails, panels, a clear canvas and sketches.
const FIGURES: [(&str, &[&str]); 18] = [
    ("scenes/smoke.toml", &["output.every=6"]),
    ("scenes/smoke.toml", &["output.every=30", "background=none", "output.strobe=50"]),
    ("scenes/showpiece.toml", &["output.every=20", "output.scale=0.5"]),
    ("scenes/attraction/flock.toml", &["output.every=25", "lang=ko"]),
    ("scenes/gravity/acc-vel-pos.toml", &["output.every=7", "lang=ru", "output.sheet=3"]),
    ("scenes/particles/fireworks.toml", &["output.every=20", "output.scale=0.7"]),
    ("scenes/particles/vortex.toml", &["output.every=30", "output.quality=40"]),
    ("scenes/particles/sunset-fire.toml", &["output.every=25", "output.scale=0.5"]),
    ("tests/shapes/image.toml", &["output.scale=1.3"]),
    ("tests/shapes/svg.toml", &[]),
    ("benches/formulas.toml", &[]),
    ("scenes/diagrams/pendulum-forces.toml", &["output.every=40"]),
    ("scenes/collisions/explainer.toml", &["output.every=45", "output.scale=0.6"]),
    ("scenes/mechanics/double-pendulum.toml", &["output.every=125", "output.scale=0.6"]),
    ("scenes/sketches/orbit.toml", &["output.every=30"]),
    ("scenes/sketches/flow.toml", &["output.every=40", "output.scale=0.6"]),
    ("tests/sketches/recorded/context/sketch.js", &["frames=4"]),
    ("tests/sketches/recorded/blends/sketch.js", &["frames=4", "output.scale=1.3"]),
];

#[test]
fn figures_have_their_recorded_bytes() {
    let recorded = std::fs::read_to_string(repo("tests/hashes.txt")).unwrap_or_default();
    let mut found = String::new();
    for (path, overrides) in FIGURES {
        let scene = loader(overrides).load(repo(path)).unwrap();
        for format in Format::ALL.into_iter().filter(|format| *format != Format::Mp4 || cfg!(feature = "mp4")) {
            let file = bytes(&scene, format);
            let checksum = zlib_rs::crc32::crc32(0, &file);
            let extension = format.extension();
            writeln!(found, "{checksum:08x} {:>8} {extension:4} {path} {}", file.len(), overrides.join(" ")).unwrap();
        }
    }
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(repo("tests/hashes.txt"), found).unwrap();
    }
    let changed: Vec<_> = found.lines().filter(|line| !recorded.lines().any(|known| known == *line)).collect();
    assert!(changed.is_empty(), "these have other bytes now:\n{}", changed.join("\n"));
}
