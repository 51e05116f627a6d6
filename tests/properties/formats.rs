//! Every way to see a frame shows the same picture: a still, a sequence, a GIF, an SVG and a PDF.

use std::panic::RefUnwindSafe;
use std::path::Path;
use std::process::Command;

use chickrender::Format;
use image::{Rgba, RgbaImage, imageops};

use crate::common::players::DecodedAnimation;
use crate::common::{Sandbox, bytes, decode_png, pictures, psnr, scene, still};
use crate::generator::{Generator, cut_short, for_seeds};

#[track_caller]
fn generated(text: &str, overrides: &[&str]) -> chickrender::Scene {
    let (length, text) = cut_short(text);
    scene(&text, &[&[&length[..]], overrides].concat())
}

#[test]
fn a_still_of_any_frame_is_that_frame_of_the_sequence() {
    for_seeds(80, |seed| {
        let text = Generator::tame(seed).scene();
        let all = pictures(&generated(&text, &[]));
        // Of a long run, the last few frames and some before them.
        for frame in (1..=all.len()).filter(|frame| frame + 8 > all.len() || frame % 11 == 0) {
            let still = still(&generated(&text, &[&format!("output.frame={frame}")]));
            assert!(still == all[frame - 1], "the still of frame {frame} differs:\n{text}");
        }
    });
}

#[test]
fn a_frame_is_the_same_picture_whichever_options_led_to_it() {
    for_seeds(60, |seed| {
        let text = Generator::tame(seed).scene();
        let mut dice = fastrand::Rng::with_seed(seed);
        let all = pictures(&generated(&text, &[]));
        let start = dice.usize(1..=all.len());
        let every = dice.usize(1..5);
        let options = [&format!("output.start={start}")[..], &format!("output.every={every}")[..]];
        let chosen = pictures(&generated(&text, &options));
        assert!(chosen.iter().eq(all[start - 1..].iter().step_by(every)), "{options:?} differ:\n{text}");
        let from_set_up = generated(&text, &["output.start=0", "fps=7"]);
        assert!(pictures(&from_set_up)[1..] == all, "showing the set-up changes the rest:\n{text}");
    });
}

#[test]
fn a_shape_that_stops_leaving_a_trail_lies_over_the_trail_that_it_left() {
    let text = r#"size = [40, 40]
        frames = 6
        background = [255, 0]
        draw = [{ type = "circle", fill = [0, 60], z = "if(frame < 3, 0, 60)" }]"#;
    let grays: Vec<_> = pictures(&scene(text, &[])).iter().map(|picture| picture.get_pixel(20, 20)[0]).collect();
    assert_eq!(grays, [195, 149, 114, 114, 114, 114]);
    assert_eq!(still(&scene(text, &[])).get_pixel(20, 20)[0], 114);
}

/// A picture as a GIF can hold it: each pixel with any paint is as it would be on white.
fn without_translucence(picture: RgbaImage) -> RgbaImage {
    let mut on_white = laid_on(&picture, [255; 4]);
    on_white.pixels_mut().zip(picture.pixels()).for_each(|(shown, own)| {
        *shown = if own[3] == 0 { Rgba([0; 4]) } else { Rgba([shown[0], shown[1], shown[2], 255]) }
    });
    on_white
}

#[test]
fn a_decoded_gif_is_the_sequence_within_its_tolerance() {
    for_seeds(120, |seed| {
        let text = Generator::tame(seed).scene();
        let scene = generated(&text, &[]);
        let gif = DecodedAnimation::play(Format::Gif, &bytes(&scene, Format::Gif));
        let sequence = pictures(&scene);
        // On a clear canvas every frame is stored whole.
        let may_flicker = text.contains("background = \"none\"");
        assert!((gif.seconds() - sequence.len() as f64 / 50.0).abs() < 1e-9, "{text}");
        let shown = |number: usize| gif.at((number as f64 + 0.5) / 50.0);
        for (number, truth) in sequence.iter().cloned().map(without_translucence).enumerate() {
            let failure = |what: String| format!("picture {number} {what}:\n{text}");
            let decibels = psnr(shown(number), &truth);
            let levels = shown(number).iter().zip(truth.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
            assert!(decibels > 28.0, "{}", failure(format!("has {decibels:.1} dB")));
            assert!(levels <= 64, "{}", failure(format!("is {levels} levels off")));
            if number > 0 && !may_flicker {
                let changed = |[a, b]: [&RgbaImage; 2], x, y| a.get_pixel(x, y) != b.get_pixel(x, y);
                let flickers = |(x, y, _): &(u32, u32, _)| {
                    changed([shown(number - 1), shown(number)], *x, *y)
                        && !changed([&sequence[number - 1], &truth], *x, *y)
                };
                assert_eq!(truth.enumerate_pixels().find(flickers), None, "{}", failure("flickers".into()));
            }
        }
    });
}

fn laid_on(picture: &RgbaImage, colour: [u8; 4]) -> RgbaImage {
    let mut page = RgbaImage::from_pixel(picture.width(), picture.height(), Rgba(colour));
    imageops::overlay(&mut page, picture, 0, 0);
    page
}

/// Has another program draw generated scenes from a format, given the file, and holds each against the PNG.
/// It gives no command for a file that it is known to draw wrongly.
fn assert_drawn_alike(format: Format, least_decibels: f64, command: impl Fn(&Path) -> Option<Command> + RefUnwindSafe) {
    for_seeds(150, |seed| {
        let text = Generator::tame(seed).scene();
        // Rasterisers differ along edges, which count for less in a larger picture.
        let scene = generated(&text, &["output.scale=4"]);
        let sandbox = Sandbox::new();
        sandbox.write("figure", bytes(&scene, format));
        let Some(mut command) = command(&sandbox.path("figure")) else { return };
        let drawn = command.output().unwrap();
        assert!(drawn.status.success(), "{}\n{text}", String::from_utf8_lossy(&drawn.stderr));
        // On magenta, a wrong alpha counts too.
        let [theirs, ours] =
            [decode_png(&drawn.stdout), still(&scene)].map(|picture| laid_on(&picture, [255, 0, 255, 255]));
        // Poppler rounds a page up to whole points.
        let spare = if format == Format::Pdf { 2 } else { 0 };
        assert!(theirs.width() <= ours.width() + spare && theirs.height() <= ours.height() + spare, "{text}");
        let theirs = imageops::crop_imm(&theirs, 0, 0, ours.width(), ours.height()).to_image();
        let decibels = psnr(&theirs, &ours);
        assert!(decibels > least_decibels, "{decibels:.1} dB:\n{text}");
    });
}

#[test]
#[ignore = "needs rsvg-convert; .ci/run installs it and runs this"]
fn an_svg_that_librsvg_draws_is_the_png() {
    assert_drawn_alike(Format::Svg, 37.0, |file| {
        let mut command = Command::new("rsvg-convert");
        command.arg(file);
        Some(command)
    });
}

/// In pixels, a PDF's readers move each letter to a whole one. So `reader` draws it as outlines, and librsvg paints those.
fn painted_from(reader: &mut Command, outlines: &Path) -> Command {
    let drawn = reader.output().unwrap();
    assert!(drawn.status.success(), "{}", String::from_utf8_lossy(&drawn.stderr));
    std::fs::write(outlines, drawn.stdout).unwrap();
    let mut command = Command::new("rsvg-convert");
    command.args(["--dpi-x", "96", "--dpi-y", "96"]).arg(outlines);
    command
}

#[test]
#[ignore = "needs pdftocairo and rsvg-convert; .ci/run installs them and runs this"]
fn a_pdf_that_poppler_draws_is_the_png() {
    assert_drawn_alike(Format::Pdf, 40.0, |file| {
        // Poppler's outlines misplace each soft mask. `.ci/outside` holds its pixels of those to the PNG.
        let has_masks = String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains("/Luminosity");
        let mut poppler = Command::new("pdftocairo");
        poppler.args(["-svg", "-noshrink", "-nocenter"]).arg(file).arg("-");
        (!has_masks).then(|| painted_from(&mut poppler, &file.with_extension("svg")))
    });
}

#[test]
#[ignore = "needs mutool and rsvg-convert; .ci/run installs them and runs this"]
fn a_pdf_that_mupdf_draws_is_the_png() {
    assert_drawn_alike(Format::Pdf, 40.0, |file| {
        let mut mupdf = Command::new("mutool");
        mupdf.args(["draw", "-q", "-F", "svg", "-o", "-"]).arg(file);
        Some(painted_from(&mut mupdf, &file.with_extension("svg")))
    });
}
