//! Each shape and drawing feature against a small reference picture. `make bless` redraws them.

mod common;

use std::path::PathBuf;

use chickrender::{Format, Loader};
use common::{bytes, decode_png, pictures, repo, scene, still};
use image::RgbaImage;

fn shape_scenes() -> Vec<PathBuf> {
    let files = std::fs::read_dir(repo("tests/shapes")).unwrap().map(|entry| entry.unwrap().path());
    let mut scenes: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "toml")).collect();
    scenes.retain(|path| !path.ends_with("_base.toml"));
    scenes.sort();
    scenes
}

#[test]
fn each_scene_matches_its_reference_picture() {
    let mut changed = Vec::new();
    for path in shape_scenes() {
        let drawn = bytes(&Loader::new().load(&path).unwrap_or_else(|error| panic!("{error}")), Format::Png);
        let reference = path.with_extension("png");
        if std::fs::read(&reference).is_ok_and(|file| decode_png(&file) == decode_png(&drawn)) {
            continue;
        }
        if std::env::var_os("BLESS").is_some_and(|value| value == "1") {
            std::fs::write(reference, drawn).unwrap();
        } else {
            changed.push(reference);
        }
    }
    assert!(changed.is_empty(), "these pictures have changed; if that is meant, run `make bless`: {changed:#?}");
}

#[test]
fn each_type_of_shape_has_a_scene() {
    let scenes = shape_scenes();
    for shape in
        "circle rect line spring polygon curve arc arrow brace dimension text trail grid field axes plot bars histogram image code".split(' ')
    {
        assert!(scenes.iter().any(|path| path.ends_with(format!("{shape}.toml"))), "no scene for `{shape}`");
    }
}

#[test]
fn the_centre_of_each_built_in_look_is_its_stated_colour() {
    for (look, [r, g, b]) in [("chick", [255, 214, 10]), ("seed", [180, 120, 40]), ("cat", [90, 90, 90])] {
        for size in [14, 22, 40, 120] {
            let picture = still(&scene(&format!("frames = 1\n[chick]\nlook = '{look}'\nsize = {size}"), &[]));
            assert_eq!(picture.get_pixel(200, 200).0, [r, g, b, 255], "a {look} of size {size}");
        }
    }
}

#[test]
fn a_zero_vector_draws_neither_arrow_nor_label() {
    let picture = still(&scene("draw = [{ type = 'arrow', vector = [0, 0], label = 'v' }]", &["output.frame=1"]));
    assert!(picture.pixels().all(|pixel| pixel.0 == [135, 206, 235, 255]));
}

/// The left, top, right and bottom of the pixels that are mostly red.
fn red_bounds(picture: &RgbaImage) -> [i64; 4] {
    let red = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] > 200 && pixel[1] < 128);
    red.fold([i64::MAX, i64::MAX, 0, 0], |[left, top, right, bottom], (x, y, _)| {
        [left.min(x.into()), top.min(y.into()), right.max(x.into()), bottom.max(y.into())]
    })
}

/// A red label on an arrow too thin to see, which turns once round and reaches past the edges.
const SWEEP: &str = r#"
size = [200, 160]
frames = 360
background = 255
draw = [{ type = "arrow", vector = "from_angle(radians(frame)) * 90", stroke = "red", weight = 0.01, head = 0, label = "HHHH" }]
"#;

#[test]
fn a_label_glides_and_stays_whole_inside_the_canvas() {
    let bounds: Vec<_> = pictures(&scene(SWEEP, &[])).iter().map(red_bounds).collect();
    for (frame, pair) in bounds.windows(2).enumerate() {
        let [left, top, right, bottom] = pair[1];
        assert!(right - left >= 35 && bottom - top >= 8, "it is cut short after frame {frame}: {pair:?}");
        assert!((left - pair[0][0]).abs().max((top - pair[0][1]).abs()) <= 16, "it hops after frame {frame}: {pair:?}");
    }
}

#[test]
fn a_label_stands_in_the_same_place_in_a_still() {
    let animation = pictures(&scene(SWEEP, &["frames=100"]));
    for frame in [35, 62, 66, 100] {
        assert!(still(&scene(SWEEP, &[&format!("output.frame={frame}")])) == animation[frame - 1], "frame {frame}");
    }
}

#[test]
fn a_changing_number_does_not_shake_its_label() {
    let text = r#"
        frames = 30
        size = [200, 60]
        background = 255
        draw = [{ type = "arrow", vector = [0, -4], stroke = "red", weight = 0.01, head = 0, label = "H = {21 - frame}" }]
    "#;
    let lefts: Vec<_> = pictures(&scene(text, &[])).iter().map(|picture| red_bounds(picture)[0]).collect();
    assert!(lefts.iter().all(|left| *left == lefts[0]), "{lefts:?}");
}

#[test]
fn a_labelled_arrow_may_be_undefined_in_a_frame_that_is_not_shown() {
    let arrow = |vector| format!("frames = 1\ndraw = [{{ type = 'arrow', vector = {vector}, label = 'v' }}]");
    assert!(still(&scene(&arrow("['50 / frame', 0]"), &[])) == still(&scene(&arrow("[50, 0]"), &[])));
}

#[test]
fn a_plain_body_shows_on_white() {
    let centre = |background: &str| common::still(&common::scene("[[bodies]]", &[background])).get_pixel(200, 200).0;
    assert_eq!(centre("background=30"), [255; 4]);
    assert_eq!(centre("background=white"), [96, 112, 138, 255]);
}

#[test]
fn text_for_a_body_stands_centred_above_it() {
    let text =
        "background = 255\n[[bodies]]\nlook = 'none'\nsize = 40\n[[draw]]\ntype = 'text'\non = 'body'\ntext = 'HH'";
    let picture = common::still(&common::scene(text, &[]));
    let inked: Vec<_> = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] < 128).collect();
    assert!(inked.iter().all(|(_, y, _)| (150..180).contains(y)));
    assert!(inked.iter().any(|(x, ..)| *x < 196) && inked.iter().any(|(x, ..)| *x > 204));
}

#[test]
fn a_ghost_that_cannot_be_drawn_names_its_panel() {
    let text = r#"
        frames = 4
        [chick]
        pos = [200, 200]
        alpha = 255
        [[panels]]
        [[panels]]
        set = { chick.alpha = "255 / (frame - 2)" }
    "#;
    let error = scene(text, &["output.strobe=2"]).render(Format::Png, Vec::new()).unwrap_err().to_string();
    assert!(error.contains("NaN or infinite") && error.contains("this is in panel 2"), "{error}");
}

#[test]
fn a_strobe_repeats_a_low_line_but_not_an_annotation() {
    let text = "frames = 20\nbackground = 255\noutput.strobe = 10\n\
        [[draw]]\ntype = 'line'\nfrom = ['10 * frame', 0]\nto = ['10 * frame', 400]\nweight = 4";
    let earlier = |z: &str| common::still(&common::scene(text, &[z])).get_pixel(100, 200).0[0];
    assert_eq!(earlier("draw.line.z=50"), 255);
    assert!((100..250).contains(&earlier("draw.line.z=0")));
}

#[test]
fn a_spring_takes_its_coils_and_width_and_a_series_its_dash() {
    let inked = |text: &str, changes: &[&str]| {
        let picture = common::still(&common::scene(&format!("background = 255\n[[draw]]\n{text}"), changes));
        picture.pixels().filter(|pixel| pixel[2] < 128).count()
    };
    let spring = "type = 'spring'\nto = [390, 200]\nweight = 2";
    assert!(inked(spring, &["draw.0.coils=3"]) < inked(spring, &[]));
    assert!(inked(spring, &["draw.0.width=40"]) > inked(spring, &[]));
    let plot = |dash: &str| inked(&format!("type = 'plot'\nseries = [{{ y = 'frame', stroke = 0{dash} }}]"), &[]);
    assert!(plot(", dash = [2, 8]") < plot(""));
}
