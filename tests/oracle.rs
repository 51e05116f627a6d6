//! Holds the lessons' scenes against recordings of their sketches in real p5.js.

mod common;

use std::fs;
use std::path::PathBuf;

use common::{Row, decode_png, loader, parse_rows, psnr, repo, rows, scene, still};
use serde_json::Value;

/// Chromium hints its text, and its trails never quite fade.
const WITH_TEXT_OR_TRAILS: [&str; 6] =
    ["attract-movers", "attract-trail", "edible", "mistake-no-background", "vector", "wind-movers"];

/// Each recording's name, its folder and its scene.
fn cases() -> Vec<(String, PathBuf, PathBuf)> {
    let scenes: Vec<_> =
        walkdir::WalkDir::new(repo("scenes")).into_iter().map(|entry| entry.unwrap().into_path()).collect();
    let folders =
        fs::read_dir(repo("tests/oracle")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let case = |folder: PathBuf| {
        let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
        let scene = scenes
            .iter()
            .find(|path| path.ends_with(format!("{name}.toml")))
            .unwrap_or_else(|| panic!("{name} has no scene"));
        (name, folder, scene.clone())
    };
    let cases: Vec<_> = folders.map(case).collect();
    assert_eq!(cases.len(), 35);
    cases
}

/// The sketch's name for one of a scene's groups.
fn recorded_name(group: &str) -> &str {
    match group {
        "target" => "mouse",
        "smoke" => "particles",
        _ => group,
    }
}

/// That in which a case's sketch writes.
fn language_of(case: &str) -> &'static str {
    if case == "vector" { "lang=ko" } else { "lang=en" }
}

#[test]
fn every_scene_gives_the_numbers_of_its_sketch() {
    for (name, folder, path) in cases() {
        let ours = rows(&loader(&[]).load(path).unwrap());
        let recorded = parse_rows(&fs::read_to_string(folder.join("trace.csv")).unwrap());
        for group in recorded.chunk_by(|a, b| (a.frame, &a.name) == (b.frame, &b.name)) {
            let frame = group[0].frame;
            let body = &group[0].name;
            let ours: Vec<_> =
                ours.iter().filter(|row| row.frame == frame && recorded_name(&row.name) == body).collect();
            assert_eq!(ours.len(), group.len(), "{name}: members of {body} at frame {frame}");
            for (ours, theirs) in ours.into_iter().zip(group) {
                let numbers = |row: &Row| [row.pos[0], row.pos[1], row.vel[0], row.vel[1], row.life];
                let agree =
                    numbers(ours).into_iter().zip(numbers(theirs)).all(|(a, b)| b.is_nan() || (a - b).abs() <= 1e-12);
                assert!(agree, "{name}: {ours:?} is not {theirs:?}");
            }
        }
    }
}

#[test]
fn every_scene_looks_like_its_sketch() {
    for (name, folder, path) in cases() {
        let least = if WITH_TEXT_OR_TRAILS.contains(&name.as_str()) { 33.0 } else { 45.0 };
        let mut compared = 0;
        for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let Some(frame) = file.file_stem().unwrap().to_str().unwrap().strip_prefix("frame-") else { continue };
            let ours = still(
                &loader(&[&format!("output.frame={}", frame.trim_start_matches('0')), language_of(&name)])
                    .load(&path)
                    .unwrap(),
            );
            let decibels = psnr(&ours, &decode_png(&fs::read(&file).unwrap()));
            assert!(decibels >= least, "{name} at frame {frame}: {decibels:.1} dB");
            compared += 1;
        }
        assert_eq!(compared, 3, "{name}");
    }
}

#[test]
fn dice_and_noise_are_those_of_p5() {
    let recording: Value = serde_json::from_slice(&fs::read(repo("tests/oracle/random.json")).unwrap()).unwrap();
    let noise_calls = recording["noise_points"]
        .as_array()
        .unwrap()
        .iter()
        .map(|point| format!("noise({})", point.to_string().trim_matches(['[', ']'])));
    let repeated = |call: &str| vec![call.to_owned(); 8];
    let series = [
        ("random", repeated("random()")),
        ("random_minus1_1", repeated("random(-1, 1)")),
        ("gaussian", repeated("random_gaussian(0, 1)")),
        ("noise", noise_calls.collect()),
    ];
    for seed in recording["seeds"].as_array().unwrap() {
        for (name, calls) in &series {
            let points: String = calls.iter().map(|call| format!("['{call}', 0], ")).collect();
            let ours = rows(&scene(&format!("frames = 1\nseed = {}\n[[bodies]]\npos = [{points}]", seed["seed"]), &[]));
            assert_eq!(ours.len(), 8);
            for (ours, theirs) in ours.iter().zip(seed[name].as_array().unwrap()) {
                assert!(
                    (ours.pos[0] - theirs.as_f64().unwrap()).abs() < 1e-14,
                    "{name}, seed {}: {ours:?} is not {theirs}",
                    seed["seed"]
                );
            }
        }
    }
}
