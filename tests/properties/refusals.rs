//! Any scene gives a whole file, or an error that says where and how to mend it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use chickrender::{Error, Format, Rendered, Scene};

use crate::common::players::DecodedAnimation;
use crate::common::{decode_png, loader, parse_rows};
use crate::generator::{Generator, cut_short, for_seeds};

#[track_caller]
fn assert_helpful(error: &Error, text: &str) {
    let report = error.to_string();
    assert!(!error.diagnostics().is_empty(), "{text}");
    for diagnostic in error.diagnostics() {
        assert!(!diagnostic.message().is_empty() && !diagnostic.hints().is_empty(), "{report}\n{text}");
        let location = diagnostic.location().unwrap_or_else(|| panic!("{report}\n{text}"));
        assert!(report.contains(&format!("--> scene:{}:", location.line)), "{location:?}\n{report}\n{text}");
    }
}

/// Holds a file against what the render said of it.
#[track_caller]
fn assert_whole(file: &[u8], format: Format, rendered: &Rendered, scene: &Scene) {
    let size = || scene.size(format).unwrap();
    assert_eq!(rendered.size, (format != Format::Csv).then(size));
    match format {
        Format::Gif | Format::Apng | Format::Webp | Format::Mp4 | Format::Y4m => {
            let animation = DecodedAnimation::play(format, file);
            assert!(animation.pictures.iter().all(|picture| <[u32; 2]>::from(picture.dimensions()) == size()));
            assert!((animation.seconds() - rendered.seconds.unwrap()).abs() < 0.011, "{}", animation.seconds());
        }
        Format::Png => assert_eq!(<[u32; 2]>::from(decode_png(file).dimensions()), size()),
        Format::Svg => {
            let text = str::from_utf8(file).unwrap();
            assert_eq!(text.matches("<svg ").count(), text.matches("</svg>").count());
            let mut drawing = text.lines().filter(|line| !line.contains("base64"));
            assert_eq!(drawing.find(|line| line.contains("NaN") || line.contains("inf")), None);
        }
        Format::Pdf => assert!(file.starts_with(b"%PDF-") && file.trim_ascii_end().ends_with(b"%%EOF")),
        Format::Csv => {
            let rows = parse_rows(str::from_utf8(file).unwrap());
            assert!(rows.is_sorted_by_key(|row| row.frame));
            assert!(rows.iter().all(|row| (1..=scene.frames()).contains(&row.frame)));
            assert!(rows.iter().flat_map(|row| row.pos).all(f64::is_finite));
        }
    }
}

#[test]
fn any_scene_renders_or_says_why_not() {
    let formats: Vec<_> =
        Format::ALL.into_iter().filter(|format| *format != Format::Mp4 || cfg!(feature = "mp4")).collect();
    let figures = AtomicU32::new(0);
    let refusals = AtomicU32::new(0);
    for_seeds(400, |seed| {
        let text = Generator::wild(seed).scene();
        let format = formats[seed as usize % formats.len()];
        println!("as {format:?}:\n{text}");
        // A run that is cut short excuses idle entries, which would refuse most scenes before they were drawn.
        let (length, text) = if seed % 4 == 0 { ("seed=1".into(), text) } else { cut_short(&text) };
        let loader = loader(&[&length, &format!("output.formats={}", format.extension())]);
        let outcome = loader.parse(&text).and_then(|scene| {
            let mut file = Vec::new();
            let rendered = scene.render(format, &mut file);
            // Validating draws every frame, so it meets any fault that a render does.
            assert!(rendered.is_ok() || scene.validate().is_err());
            rendered.map(|rendered| assert_whole(&file, format, &rendered, &scene))
        });
        if let Err(error) = outcome {
            assert_helpful(&error, &text);
            refusals.fetch_add(1, Relaxed);
        } else {
            figures.fetch_add(1, Relaxed);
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
            let end = text.ceil_char_boundary(start + dice.usize(..4));
            text.replace_range(start..end, SCRAPS[dice.usize(..SCRAPS.len())]);
        }
        if let Err(error) = Scene::parse(&text) {
            assert_helpful(&error, &text);
        }
    });
}
