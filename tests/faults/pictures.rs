//! What is painted, and when.

use chickrender::Format;
use image::RgbaImage;

use crate::common::players::DecodedAnimation;
use crate::common::{bytes, pictures, rows, scene, still};
use crate::{assert_says, load, pixels_near, refusal_of, text_of};

/// How much darker than white it is, in whole black pixels.
fn ink(picture: &RgbaImage) -> f64 {
    picture.pixels().map(|pixel| f64::from(255 - pixel[0]) / 255.0).sum()
}

fn rgb(picture: &RgbaImage, x: u32, y: u32) -> [u8; 3] {
    [0, 1, 2].map(|channel| picture.get_pixel(x, y)[channel])
}

#[track_caller]
fn assert_within(found: [u8; 3], expected: [u8; 3], levels: u8) {
    assert!((0..3).all(|channel| found[channel].abs_diff(expected[channel]) <= levels), "{found:?} for {expected:?}");
}

#[test]
fn a_stroke_that_goes_back_over_itself_is_as_one_pass() {
    let picture = still(&load("retraced", &[]));
    assert_eq!([rgb(&picture, 50, 29), rgb(&picture, 50, 30)], [rgb(&picture, 50, 9), rgb(&picture, 50, 10)]);
    assert_within(rgb(&picture, 50, 30), [128; 3], 1);
}

#[test]
fn six_laps_of_a_trail_have_the_ink_of_one() {
    for (stroke, strength) in [("[0, 128]", 128.0 / 255.0), ("0", 1.0)] {
        let found = ink(&still(&load("retraced-trail", &[&format!("draw.trail.stroke={stroke}")])));
        let one_lap = std::f64::consts::TAU * 50.0 * strength;
        assert!((found / one_lap - 1.0).abs() < 0.07, "{found} for {one_lap} with {stroke}");
    }
}

/// A trail on white that runs level at two pixels a step, for many pieces.
fn level_trail(keys: &str, overrides: &[&str]) -> chickrender::Scene {
    let body = "[[bodies]]\nlook = 'none'\npos = [4, 10.25]\nvel = [2, 0]";
    let trail = format!("[[draw]]\ntype = 'trail'\non = 'body'\n{keys}");
    scene(&format!("size = [200, 20]\nframes = 90\nbackground = 255\n{body}\n{trail}"), overrides)
}

#[test]
fn a_trail_shows_no_joints_in_any_paint() {
    for keys in [
        "stroke = [0, 100]\nweight = 5",
        "stroke = [0, 9]\nweight = 5",
        "stroke = 0\nweight = 0.6",
        "fill = { gradient = ['red', 'black'] }\nalpha = 100\nweight = 5",
        "stroke = 60\nblend = 'add'\nweight = 5",
    ] {
        let background = if keys.contains("add") { "background=30" } else { "background=255" };
        let picture = still(&level_trail(keys, &[background]));
        assert_ne!(rgb(&picture, 12, 10), rgb(&picture, 12, 0), "{keys}");
        for (x, y) in (12..176).flat_map(|x| (0..20).map(move |y| (x, y))) {
            assert_eq!(rgb(&picture, x, y), rgb(&picture, 12, y), "at {x}, {y} with {keys}");
        }
    }
}

#[test]
fn the_dashes_of_a_trail_are_even_and_stay_put_as_its_tail_follows() {
    // The dots fall on the cuts between pieces.
    for (dash, period) in [("[4, 5]", 9), ("[0, 6]", 6)] {
        let whole = still(&level_trail(&format!("stroke = [0, 128]\ndash = {dash}"), &[]));
        let limited = still(&level_trail(&format!("stroke = [0, 128]\ndash = {dash}\nlength = 53"), &[]));
        assert!(ink(&limited) > 15.0 && ink(&limited) < 0.7 * ink(&whole));
        for x in 90..170 {
            assert_within(rgb(&whole, x, 10), rgb(&whole, x % period + period, 10), 1);
            assert_within(rgb(&limited, x, 10), rgb(&whole, x, 10), 1);
        }
    }
}

#[test]
fn what_trails_and_letters_keep_from_earlier_frames_changes_no_pixel() {
    let text = "size = [90, 70]\nframes = 80\n\
        [[bodies]]\ncount = 3\npos = [40, 30]\nvel = 'random_2d() * 2.3'\nedges = 'wrap'\nsize = 4\n\
        [[rules]]\non = 'body'\ndo = 'vel = rotate(vel, 0.04 * i)'\n\
        [[draw]]\ntype = 'text'\non = 'body'\ntext = '{pos.x:.0}'\n\
        [[draw]]\ntype = 'trail'\non = 'body'\ncount = 2\nstroke = [0, 90]\n";
    for (camera, keys) in [
        ("", "length = 40\ndash = 4"),
        ("", "weight = '1 + 3 * n + floor(frame / 30)'\nalpha = '255 - frame'"),
        ("camera.center = '[frame / 3, 30]'\n", "dash = 4"),
        ("camera = { center = [40, 30], zoom = '1 + frame / 99' }\n", "length = 40"),
    ] {
        let text = format!("{camera}{text}{keys}");
        let sequence = pictures(&scene(&text, &[]));
        for frame in [13, 41, 61, 80] {
            let alone = still(&scene(&text, &[&format!("output.frame={frame}")]));
            assert!(alone == sequence[frame - 1], "frame {frame} with {camera}{keys}");
        }
    }
}

#[test]
fn letters_look_the_same_in_any_band_and_across_any_edge() {
    let written_at = |x: i32, y: i32| {
        let text = format!("[[draw]]\ntype = 'text'\ntext = 'Wg8'\nsize = 24\npos = [{x}, {y}]");
        still(&scene(&format!("size = [60, 60]\nframes = 1\nbackground = 255\n{text}"), &[]))
    };
    let inside = written_at(3, 30);
    for (right, down) in [(0, 5), (-9, 0), (0, -21), (25, 33)] {
        let moved = written_at(3 + right, 30 + down);
        for (x, y, pixel) in moved.enumerate_pixels() {
            let same = inside.get_pixel_checked(x.wrapping_add_signed(-right), y.wrapping_add_signed(-down));
            assert_eq!(pixel.0, same.map_or([255; 4], |pixel| pixel.0), "at {x}, {y}, moved by {right}, {down}");
        }
    }
}

#[test]
fn a_translucent_line_is_one_coat_even_if_it_leaves_the_canvas() {
    let text = "size = [60, 60]\nbackground = 255\n[[draw]]\ntype = 'polygon'\nclosed = false\nstroke = [0, 128]\n\
                weight = 6\npoints = [[0, 30], [900, 30], [30, -900], [30, 60]]";
    let picture = still(&scene(text, &[]));
    assert_eq!(rgb(&picture, 30, 30), rgb(&picture, 10, 30));
}

#[test]
fn faint_coats_add_up_to_their_colour() {
    assert_within(rgb(&still(&load("faint-alpha-hue", &[])), 50, 50), [60, 55, 65], 3);
    let coat = "size = [20, 20]\nframes = 600\noutput.every = 599\n[[bodies]]\nsize = 12\nfill = [60, 55, 65, 2]";
    let frame_by_frame = scene(&format!("background = [190, 70, 100, 0]\n{coat}"), &[]);
    assert_within(rgb(&still(&frame_by_frame), 10, 10), [60, 55, 65], 3);
    assert!(pictures(&frame_by_frame)[1] == still(&frame_by_frame));
    let light = scene(&format!("background = 0\n{coat}\nblend = 'add'\ncount = 255"), &[]);
    assert_within(rgb(&still(&light), 10, 10), [120, 110, 130], 2);
}

#[test]
fn scale_adds_no_seam() {
    for scale in [1.25, 0.73, 2.1] {
        let picture = still(&load("seams", &[&format!("output.scale={scale}")]));
        assert!((0..picture.width()).all(|x| rgb(&picture, x, (90.0 * scale) as u32) == [0, 0, 128]), "{scale}");
    }
    let stripes = "size = [9, 90]\nbackground = 255\n[[draw]]\ntype = 'polygon'\ncount = 30\nfill = 0\n\
                   points = [[0, '3 * n'], [6, '3 * n'], [6, '3 * n + 3'], [0, '3 * n + 3']]";
    let picture = still(&scene(stripes, &["output.scale=1.1"]));
    assert!((0..picture.height()).all(|y| rgb(&picture, 2, y) == [0; 3]));
}

#[test]
fn a_still_is_its_frame_of_the_sequence() {
    let scene = load("still-differs", &[]);
    assert!(pictures(&scene)[5] == still(&scene));
}

#[test]
fn ghosts_keep_their_depth() {
    for name in ["strobe-moving-water", "strobe-water-over-target"] {
        let picture = still(&load(name, &["output.strobe=10"]));
        assert!(rgb(&picture, 290, 286)[0] > 150, "the ghost of frame 50 is under the water of {name}");
    }
    let behind = still(&load("strobe-water-over-target", &["output.strobe=10", "draw.rect.z=45"]));
    assert_eq!(rgb(&behind, 290, 286), [70, 130, 180]);
}

#[test]
fn a_gif_on_a_clear_canvas_shows_translucent_paint_as_on_white() {
    for name in ["clear-gif-blank", "clear-gif"] {
        let scene = load(name, &["frames=3"]);
        let gif = DecodedAnimation::play(Format::Gif, &bytes(&scene, Format::Gif));
        for (shown, own) in gif.pictures.last().unwrap().pixels().zip(still(&scene).pixels()) {
            assert_eq!(shown[3] > 0, own[3] > 0, "{name}");
            let on_white = |channel: usize| 255 - (u32::from(255 - own[channel]) * u32::from(own[3]) / 255) as u8;
            if own[3] > 0 {
                assert_within([shown[0], shown[1], shown[2]], [0, 1, 2].map(on_white), 48);
            }
        }
    }
}

#[test]
fn a_figure_rests_on_its_last_frame() {
    let last = still(&load("every-ending", &[]));
    for (rest, seconds) in [("output.hold=2", 4.0), ("output.loops=1", 2.0)] {
        let scene = load("every-ending", &["output.every=4", rest]);
        assert!(pictures(&scene).last() == Some(&last));
        for format in [Format::Gif, Format::Apng, Format::Y4m] {
            let animation = DecodedAnimation::play(format, &bytes(&scene, format));
            assert!(crate::common::psnr(animation.pictures.last().unwrap(), &last) > 38.0, "{format:?}");
            assert!((animation.seconds() - seconds).abs() < 0.002, "{format:?} lasts {}", animation.seconds());
        }
    }
    assert_eq!(load("every-ending", &["output.every=4"]).shown_frames().last(), Some(97), "a loop keeps its stride");
}

#[test]
fn colours_are_p5s() {
    let picture = still(&load("hue", &[]));
    // As p5.js 2.4.0 paints them.
    let expected = [[255, 0, 0], [255, 0, 0], [46, 168, 230], [250, 250, 250], [128, 0, 0], [100, 0, 0]];
    assert_eq!([5, 15, 25, 35, 45, 55].map(|x| rgb(&picture, x, 5)), expected);
}

#[test]
fn a_jump_is_not_a_path() {
    let small = "size = [30, 400]\nframes = 20\nbackground = 255\ndraw = [{ type = 'trail', on = 'g', stroke = 0, weight = 1 }]";
    for group in [
        "targets = [{ name = 'g', look = 'none', pos = '[frame * 3 % 30, frame * 9]' }]",
        "bodies = [{ name = 'g', look = 'none', pos = [0, 0], vel = [3, 9], edges = 'wrap' }]",
    ] {
        // No step is longer than 9.5.
        assert!(ink(&still(&scene(&format!("{small}\n{group}"), &[]))) < 20.0 * 9.5, "{group}");
    }
    let picture =
        still(&load("target-wrap-trail", &["background=255", "draw.trail.stroke=0", "targets.target.look=none"]));
    assert!(ink(&picture) < 2.0 * 150.0 * 6.0, "{}", ink(&picture));
}

#[test]
fn a_jump_is_not_a_speed() {
    let fastest = |rows: Vec<crate::common::Row>| rows.iter().map(|row| row.vel[0].abs()).fold(0.0, f64::max);
    assert!(fastest(rows(&load("target-wrap-kick", &[]))) <= 8.0);
    for (entries, speed) in [
        ("targets = [{ pos = '[frame * 100 % 400, 0]' }]", 100.0),
        ("targets = [{ pos = { 1 = [0, 0], 9 = [300, 0], ease = 'step' } }]", 0.0),
        ("targets = [{ pos = { 5 = [0, 0], 7 = [300, 0] } }]", 150.0),
        (
            "mouse.pos = { 5 = [0, 0], 9 = [240, 0] }\ntargets = [{ pos = 'mouse' }]\nchecks = [{ always = 'frame != 6 or target.vel.x == 60' }]",
            60.0,
        ),
        ("chick = { vel = [4, 0], edges = 'wrap' }\ntargets = [{ pos = 'chick.pos' }]", 4.0),
    ] {
        assert_eq!(fastest(rows(&scene(entries, &[]))), speed, "{entries}");
    }
}

#[test]
fn a_curve_breaks_where_its_formula_does() {
    // The poles are at 78.5 and 235.6.
    let picture = still(&load("asymptote", &[]));
    assert!([78, 235].iter().all(|x| (0..200).all(|y| rgb(&picture, *x, y) == [255; 3])));
    let crosses_the_middle = |y: &str| {
        let picture = still(&load("asymptote", &[&format!("draw.curve.point=\"[t * 300, {y}]\"")]));
        (0..300).any(|x| rgb(&picture, x, 100)[0] < 200)
    };
    assert!(crosses_the_middle("100 + 40 * sign(t - 0.501)"), "a step keeps its riser");
    let wrapped = still(&load("asymptote", &["draw.curve.point='[t * 601 % 300, 200 * t]'"]));
    assert_eq!(rgb(&wrapped, 150, 99), [255; 3]);
    assert!(!crosses_the_middle("100 + sign(t - 0.501) * 20 + 0.01 / (t - 0.501)"));
    assert!(crosses_the_middle("100 + 25 * atan(9000 * (t - 0.501))"), "a steep rise is no break");
}

#[test]
fn a_name_that_could_be_a_shapes_or_a_variables_is_refused() {
    assert_says(&refusal_of(&text_of("var-t-and-n")), &["`t` could be", "`n` could be", "scene:9:"]);
    let own = "chick.vars.n = 2\ndraw = [{ type = 'circle', on = 'chick', count = 2, size = '9 * n' }]";
    assert_says(&refusal_of(own), &["`n` could be"]);
    let elsewhere = "vars.t = 30\nbackground = 255\ndraw = [{ type = 'circle', size = 't', fill = 0 }]";
    assert!(pixels_near(&still(&scene(elsewhere, &[])), [0; 3]).len() > 600);
}

#[test]
fn an_emitter_takes_its_points_in_turn() {
    let places = |overrides: &[&str]| {
        let rows = rows(&load("emitter-points", overrides));
        rows.iter().filter(|row| row.frame == 4).map(|row| row.pos[0]).collect::<Vec<_>>()
    };
    assert_eq!(places(&[]), [50.0, 350.0, 50.0, 350.0]);
    assert_eq!(places(&["emitters.particles.rate=0.5"]), [50.0, 350.0]);
    assert_eq!(places(&["emitters.particles.rate=3"]), [50.0, 350.0].repeat(6));
}
