//! Plots, and the numbers in text.

use std::collections::{BTreeMap, BTreeSet};

use chickrender::Format;
use image::{RgbaImage, imageops};

use crate::common::{bytes, pictures, scene, still};
use crate::{assert_says, load, pixels_near, refusal_of};

const FIRST_TINT: [u8; 3] = [196, 56, 8];

/// The runs of true, as their first places.
fn runs(flags: impl Iterator<Item = bool>) -> Vec<u32> {
    let flags: Vec<_> = flags.collect();
    (0..flags.len()).filter(|at| flags[*at] && (*at == 0 || !flags[at - 1])).map(|at| at as u32).collect()
}

fn is_dark(picture: &RgbaImage, x: u32, y: u32) -> bool {
    picture.get_pixel(x, y).0[..3].iter().all(|channel| *channel < 170)
}

#[test]
fn a_long_plot_keeps_every_spike() {
    let picture = still(&load("plot-spikes", &[]));
    let line = pixels_near(&picture, FIRST_TINT);
    assert_eq!(runs((0..400).map(|x| line.contains(&[f64::from(x) + 0.5, 80.5]))).len(), 30);
}

#[test]
fn a_plot_shows_its_data_or_says_why_not() {
    let plot = |keys: &str| format!("background = 255\nframes = 50\n[[draw]]\ntype = 'plot'\n{keys}");
    for keys in ["size = [90, 34]\nseries = [{ y = 'frame' }]", "series = [{ y = 'sqrt(frame % 2 - 1)' }]"] {
        assert!(pixels_near(&still(&scene(&plot(keys), &[])), FIRST_TINT).len() > 60, "{keys}");
    }
    for keys in ["range = [0, 1]\nseries = [{ y = '5 + frame' }]", "series = [{ y = 'sqrt(-frame)' }]"] {
        assert_says(&refusal_of(&plot(keys)), &["never plotted"]);
    }
}

#[test]
fn no_two_ticks_read_alike() {
    let svg = String::from_utf8(bytes(&load("orbit-energy", &[]), Format::Svg)).unwrap();
    // The outlines on each baseline, in the size of numerals.
    let mut rows: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for letter in svg.lines().filter(|line| line.contains("matrix(10.8 0 0 10.8 ")) {
        let baseline = letter.split(')').next().unwrap().rsplit(' ').next().unwrap();
        rows.entry(baseline).or_default().push(letter.split('"').nth(1).unwrap());
    }
    let distinct: BTreeSet<_> = rows.values().collect();
    assert!(rows.len() >= 5 && distinct.len() == rows.len(), "{rows:?}");
}

#[test]
fn a_low_plot_names_its_time_axis_in_any_language() {
    let low =
        |lang: &str| imageops::crop_imm(&still(&load("plot-drops-axis-title", &[lang])), 0, 0, 200, 130).to_image();
    assert!(low("lang=en") != low("lang=ru"));
    assert!(still(&load("plot-drops-axis-title", &["lang=en-GB"])) == still(&load("plot-drops-axis-title", &[])));
}

#[test]
fn only_zero_reads_as_zero_and_a_minus_is_a_minus() {
    let written = |text: &str| still(&load("small-number", &[&format!("draw.text.text=\"{text}\"")]));
    for (template, expected) in [
        ("{k}", "0.004"),
        ("{-k / 3}", "−0.0013"),
        ("{k / 1e9}", "4e−12"),
        ("{[-2, k]}", "(−2, 0.004)"),
        ("{k:.2}", "0.00"),
        ("{k * 100}", "0.40"),
    ] {
        assert!(written(template) == written(expected), "{template} is not {expected}");
    }
}

#[test]
fn a_caption_stands_still_as_its_number_changes_length() {
    let text = "size = [300, 50]\nframes = 30\nchick.size = 9\npanels = [{ caption = 'speed {(frame - 8) * 2.5 * frame} px' }]";
    let words = |picture: &RgbaImage| {
        let inked: Vec<_> = (0..300).filter(|x| (52..picture.height()).any(|y| is_dark(picture, *x, y))).collect();
        let part = |left: u32| imageops::crop_imm(picture, left, 52, 14, picture.height() - 52).to_image();
        (inked[0], part(inked[0]), part(inked[inked.len() - 1] - 13))
    };
    let all = pictures(&scene(text, &[]));
    assert!(all.iter().all(|picture| words(picture) == words(&all[0])));
}
