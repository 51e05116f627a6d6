//! What must hold for any scene, tried on generated ones. `SEEDS=5000` tries more than usual.

#[path = "../common/mod.rs"]
mod common;
mod generator;
mod neighbours;

use std::panic::{RefUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use chickrender::{Error, Format, Scene};
use common::{pictures, scene, still};
use generator::Generator;

/// Runs a case for each seed, and names the seed if it fails.
fn for_seeds(usual: u64, case: impl Fn(u64) + RefUnwindSafe) {
    for seed in 0..std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap()) {
        assert!(catch_unwind(|| case(seed)).is_ok(), "with seed {seed}");
    }
}

#[track_caller]
fn assert_helpful(error: &Error, text: &str) {
    let report = error.to_string();
    assert!(report.starts_with("error: ") && report.contains("help: "), "{report}\n{text}");
}

#[test]
fn any_scene_renders_or_says_why_not() {
    let figures = AtomicU32::new(0);
    let refusals = AtomicU32::new(0);
    for_seeds(400, |seed| {
        let text = Generator::wild(seed).scene();
        let format = Format::ALL[seed as usize % Format::ALL.len()];
        let rendered = catch_unwind(|| {
            let mut file = Vec::new();
            Scene::parse(&text)?.render(format, &mut file).map(|_| file.len())
        });
        let rendered = rendered.unwrap_or_else(|_| panic!("as {format:?}:\n{text}"));
        if rendered.is_ok() { &figures } else { &refusals }.fetch_add(1, Relaxed);
        match rendered {
            Ok(length) => assert!(length > 0, "{text}"),
            Err(error) => assert_helpful(&error, &text),
        }
    });
    let figures = figures.into_inner();
    let refusals = refusals.into_inner();
    assert!(figures > refusals / 2 && refusals > 0, "{figures} figures and {refusals} refusals test too little");
}

#[test]
fn any_damaged_scene_loads_or_says_why_not() {
    const SCRAPS: [&str; 14] = ["", "\"", "'", "[", "]]", "{", "\n", "=", ".", ",", "\\", "ё", "달", "“"];
    for_seeds(1000, |seed| {
        let mut text = Generator::tame(seed).scene();
        let mut dice = fastrand::Rng::with_seed(seed);
        for _ in 0..dice.usize(1..4) {
            let start = text.floor_char_boundary(dice.usize(..text.len()));
            text.replace_range(
                start..text.ceil_char_boundary(start + dice.usize(..4)),
                SCRAPS[dice.usize(..SCRAPS.len())],
            );
        }
        if let Err(error) = Scene::parse(&text) {
            assert_helpful(&error, &text);
        }
    });
}

#[test]
fn a_frame_is_the_same_picture_whichever_options_led_to_it() {
    for_seeds(60, |seed| {
        let text = Generator::tame(seed).scene();
        let mut dice = fastrand::Rng::with_seed(seed);
        let all = pictures(&scene(&text, &[]));
        let start = dice.usize(1..=all.len());
        let every = dice.usize(1..5);
        let options =
            [format!("output.start={start}"), format!("output.every={every}"), format!("output.frame={start}")];
        let chosen = scene(&text, &options.each_ref().map(String::as_str));
        assert!(still(&chosen) == all[start - 1], "the still of frame {start} differs:\n{text}");
        assert!(pictures(&chosen).iter().eq(all[start - 1..].iter().step_by(every)), "{options:?} differ:\n{text}");
        let from_set_up = scene(&text, &["output.start=0", "fps=7"]);
        assert!(pictures(&from_set_up)[1..] == all, "showing the set-up changes the rest:\n{text}");
    });
}
