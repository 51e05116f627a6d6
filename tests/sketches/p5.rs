//! Holds our p5 to the real one: to its pictures in `recorded`, and to its values in `api`.

use std::fs;
use std::path::PathBuf;

use image::RgbaImage;
use serde_json::Value;

use crate::common::{decode_png, pictures, repo, scene};
use crate::values;

fn entries(folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(repo(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Premultiplied channels under a 3 x 3 box, which hides how edges and letters are smoothed.
fn softened(picture: &RgbaImage, x: u32, y: u32) -> [i32; 4] {
    let around = |at: u32, side: u32| [at.saturating_sub(1), at, (at + 1).min(side - 1)];
    let mut sums = [0; 4];
    for pixel in
        around(y, picture.height()).into_iter().flat_map(|y| around(x, picture.width()).map(|x| picture[(x, y)]))
    {
        let [red, green, blue, alpha] = pixel.0.map(i32::from);
        let channels = [red * alpha / 255, green * alpha / 255, blue * alpha / 255, alpha];
        sums = std::array::from_fn(|channel| sums[channel] + channels[channel]);
    }
    sums.map(|sum| sum / 9)
}

#[test]
fn recorded_sketches_look_as_they_do_in_a_browser() {
    let input: Value = serde_json::from_slice(&fs::read(repo("tests/sketches/recorded/input.json")).unwrap()).unwrap();
    let keyframes =
        input["mouse"].as_array().unwrap().iter().map(|key| format!("{} = [{}, {}]", key[0], key[1], key[2]));
    let mouse = format!("pos = {{ {} }}", keyframes.collect::<Vec<_>>().join(", "));
    let cases: Vec<_> = entries("tests/sketches/recorded").into_iter().filter(|path| path.is_dir()).collect();
    assert!(cases.len() >= 12);
    for case in cases {
        let file = Some(case.join("index.html")).filter(|page| page.exists()).unwrap_or(case.join("sketch.js"));
        let pressed = format!("pressed = '{}..{}'", input["pressed"][0], input["pressed"][1]);
        let text =
            format!("frames = {}\nsketch.files = '{}'\n[mouse]\n{mouse}\n{pressed}", input["frames"], file.display());
        let ours = pictures(&scene(&text, &[]));
        for frame in input["shown"].as_array().unwrap().iter().map(|frame| frame.as_u64().unwrap() as usize) {
            let theirs = decode_png(&fs::read(case.join(format!("frame-{frame:04}.png"))).unwrap());
            assert_eq!(ours[frame - 1].dimensions(), theirs.dimensions(), "{}", case.display());
            let error_at = |(x, y, _)| {
                let [ours, theirs] = [&ours[frame - 1], &theirs].map(|picture| softened(picture, x, y));
                (0..4).map(|channel| (ours[channel] - theirs[channel]).abs()).max().unwrap()
            };
            let errors: Vec<_> = theirs.enumerate_pixels().map(error_at).collect();
            let wrong = errors.iter().filter(|error| **error > 40).count();
            let mean = f64::from(errors.iter().sum::<i32>()) / errors.len() as f64;
            assert!(
                wrong <= errors.len() / 500 && mean < 4.0,
                "{} at frame {frame}: {wrong} wrong, {mean:.1} off",
                case.display()
            );
        }
    }
}

#[test]
fn vectors_maths_data_files_and_the_page_give_the_values_of_p5() {
    let scripts =
        entries("tests/sketches/api").into_iter().filter(|path| path.extension().is_some_and(|it| it == "js"));
    let (helpers, topics): (Vec<_>, Vec<_>) = scripts.partition(|path| path.ends_with("_same.js"));
    assert!(topics.len() >= 10);
    for topic in topics {
        let text = format!("frames = 1\nsketch.files = ['{}', '{}']", helpers[0].display(), topic.display());
        // A check that fails throws, and so the scene does not load.
        assert_eq!(scene(&text, &[]).frames(), 1);
    }
}

#[test]
fn each_name_that_the_manual_lists_is_there() {
    let manual = chickrender::p5_reference();
    let (running, _) = manual.split_once("\n\n").unwrap();
    let own_to_define = |name: &&str| {
        ["preload", "setup", "draw"].contains(name)
            || ["Moved", "Dragged", "Released", "Clicked", "Typed"].iter().any(|it| name.ends_with(it))
            || ["mousePressed", "keyPressed"].contains(name)
    };
    let names: Vec<_> = running.split('`').skip(1).step_by(2).filter(|name| !own_to_define(name)).collect();
    assert!(names.len() > 300);
    // To call a name of a topic loads it, which shows whether the topic has that name.
    let is_missing = "(name) => {
        if (eval(name) === undefined) return true;
        if (typeof eval(name) !== 'function' || !(name in p5.prototype)) return false;
        const before = p5.prototype[name];
        try { if (!/^(create|load|remove|filter|textProperty)/.test(name)) before(); } catch (error) {
            return /'apply' of undefined/.test(error.message);
        }
    }";
    let found = values("frames = 1", "function setup() {}", &format!("{names:?}.filter({is_missing})"));
    assert_eq!(found, [Value::Array(Vec::new())]);
}

#[test]
fn colours_and_measures_of_text_read_as_in_p5() {
    let readings = [
        ("color(255, 10.6, 30, 128).toString()", "'#ff0a1e80'"),
        (
            "[hue(color(255, 10.6, 30)), lightness(color(255, 10.6, 30))].map((part) => part.toFixed(6))",
            "['355.237316', '52.078431']",
        ),
        (
            "lerpColor(color(255, 0, 0, 50), color(0, 100, 255), 0.333).toString()",
            "'rgb(66.7% 13.059% 33.3% / 0.46378)'",
        ),
        (
            "(colorMode(HSB), lerpColor(color(10, 100, 100), color(350, 100, 100), 0.25).toString('#rrggbb'))",
            "'#ff1500'",
        ),
        ("(colorMode(HWB), color(60, 30, 20).toString('#rrggbb'))", "'#cccc4d'"),
        ("(colorMode(OKLAB), color(60, 30, 20).toString())", "'oklab(60% 0.096 0.064)'"),
        ("paletteLerp([['red', 0.2], ['blue', 0.6]], 0.3).toString('#rrggbb')", "'#bf0040'"),
        ("color(255).contrast(color(100), 'all').APCA.value.toFixed(6)", "'79.621995'"),
        ("(textSize(100), fontWidth('11').toFixed(2))", "'103.81'"),
        ("(textSize(20), textBounds('Hg', 10, 50))", "{ 'x': 11, 'y': 36, 'w': 23.443359375, 'h': 19 }"),
    ];
    for (expression, expected) in readings {
        let expected: Value = serde_json::from_str(&expected.replace('\'', "\"")).unwrap();
        assert_eq!(values("frames = 1", "function setup() {}", expression), [expected], "{expression}");
    }
}
