//! What `reveal` draws of each shape, from nothing to all of it.

mod common;

use common::{pictures, scene, still};
use image::RgbaImage;

const STAGE: &str = "size = [200, 160]\nframes = 20\nbackground = 255\n\
    chick = { pos = [20, 20], vel = [5, 2], size = 8 }\n";

const SHAPES: [&str; 22] = [
    "type = 'circle', size = 60",
    "type = 'circle', size = [80, 40], fill = 'red', soft = 1",
    "type = 'rect', size = 50, round = 8, angle = 0.3, fill = { gradient = ['red', 'blue'] }",
    "type = 'line', to = [190, 150], dash = 5, label = 'line'",
    "type = 'spring', to = [190, 150]",
    "type = 'polygon', points = [[20, 140], [100, 90], [180, 140]]",
    "type = 'curve', point = '[200 * t, 80 + 9 * tan(6 * t)]'",
    "type = 'arc', to = 2, label = 'arc'",
    "type = 'arc', square = true",
    "type = 'arrow', on = 'chick', vector = [0, 70], label = '$v$'",
    "type = 'brace', to = [190, 150], label = 'brace'",
    "type = 'brace', to = [190, 150], dash = 3",
    "type = 'dimension', to = [190, 150], offset = 12",
    "type = 'text', text = 'words', size = 20",
    "type = 'trail'",
    "type = 'trail', every = 2",
    "type = 'grid', step = 20, labels = true, stroke = 0",
    "type = 'field', vector = 'pos'",
    "type = 'axes', grid = true",
    "type = 'plot', pos = [10, 70], size = [180, 80], series = [{ y = 'frame' }]",
    "type = 'image', file = 'tests/shapes/_tile.png', pos = [20, 90], size = 40",
    "type = 'code', code = 'draw()', pos = [20, 90]",
];

fn drawn(shapes: &str) -> RgbaImage {
    still(&scene(&format!("{STAGE}draw = [{shapes}]"), &[]))
}

/// How much darker than white a picture is, in all.
fn ink(picture: &RgbaImage) -> u32 {
    picture.pixels().flat_map(|pixel| &pixel.0[..3]).map(|level| 255 - u32::from(*level)).sum()
}

#[test]
fn each_shape_gains_ink_from_nothing_to_exactly_itself() {
    let bare = drawn("");
    for shape in SHAPES {
        let at = |share: &str| drawn(&format!("{{ {shape}, reveal = {share} }}"));
        let whole = drawn(&format!("{{ {shape} }}"));
        assert!(at("0") == bare && at("'-frame'") == bare, "{shape}");
        assert!(at("1") == whole && at("'frame'") == whole, "{shape}");
        let inks = [&bare, &at("0.2"), &at("0.5"), &at("0.8"), &whole].map(ink);
        assert!(inks.is_sorted_by(|a, b| a < b), "{shape}: {inks:?}");
        // Nothing jumps in at the start, or at the end.
        let all = inks[4] - inks[0];
        assert!(ink(&at("0.002")).abs_diff(inks[0]) < all / 12, "{shape}");
        assert!(ink(&at("0.998")).abs_diff(inks[4]) < all / 12, "{shape}");
    }
}

#[test]
fn part_of_a_line_or_an_arrow_is_a_shorter_one() {
    for shape in ["type = 'line'", "type = 'line', dash = [7, 4]", "type = 'arrow'", "type = 'dimension'"] {
        let [part, short] = [("[180, 120]", 0.5), ("[100, 120]", 1.0)]
            .map(|(to, share)| drawn(&format!("{{ {shape}, from = [20, 120], to = {to}, reveal = {share} }}")));
        // A dimension's far side line is already in its place.
        let differing = part.enumerate_pixels().filter(|(x, y, pixel)| *pixel != short.get_pixel(*x, *y));
        assert_eq!(differing.filter(|(x, ..)| !shape.contains("dimension") || *x < 98).count(), 0, "{shape}");
    }
}

#[test]
fn a_line_takes_no_time_off_the_canvas() {
    let picture = drawn("{ type = 'line', from = [-9000, 120], to = [700, 120], weight = 2, reveal = 0.25 }");
    assert!(picture.get_pixel(47, 120)[0] < 50 && picture.get_pixel(53, 120)[0] == 255);
}

#[test]
fn a_label_fades_in_where_it_will_stay() {
    let text = "size = [200, 80]\nframes = 10\nbackground = 255\n[[draw]]\ntype = 'arrow'\nfrom = [10, 40]\n\
        vector = [110, 0]\nstroke = 0\nlabel = 'HH'\nreveal = 'frame / 10'";
    let frames = pictures(&scene(text, &[]));
    let beyond_tip = |picture: &RgbaImage| image::imageops::crop_imm(picture, 123, 0, 77, 80).to_image();
    let last = beyond_tip(&frames[9]);
    assert!(ink(&last) > 10_000);
    for (tenths, frame) in (1..).zip(&frames) {
        for (now, at_last) in beyond_tip(frame).pixels().zip(last.pixels()) {
            assert!((255 - i32::from(now[0]) - (255 - i32::from(at_last[0])) * tenths / 10).abs() <= 2, "{tenths}");
        }
    }
}

#[test]
fn a_label_keeps_off_a_shape_only_once_it_has_begun() {
    let arrow = "{ type = 'arrow', from = [20, 120], to = [100, 120], label = 'HH' }";
    let with_text =
        |share| drawn(&format!("{arrow}, {{ type = 'text', pos = [30, 112], text = 'MMMMM', reveal = {share} }}"));
    assert!(with_text(0.0) == drawn(arrow));
    // This is too faint to leave a mark.
    assert!(with_text(0.001) != drawn(arrow));
}

#[test]
fn a_shape_in_a_look_is_revealed_in_its_pose() {
    let worn = |line: &str| {
        let body = format!("{{ look = [{{ type = 'line', stroke = 0, {line} }}], pos = [100, 80], angle = 1 }}");
        still(&scene(&format!("{STAGE}bodies = [{body}]"), &[]))
    };
    assert!(worn("to = [80, 0], reveal = 'age / 40'") == worn("to = [40, 0]"));
}

#[test]
fn a_label_that_comes_in_during_a_pause_does_not_move_afterwards() {
    // The text takes the label's first choice of place.
    let text = "size = [200, 80]\nframes = 12\nbackground = 255\ntimeline = [{ name = 'stop', frame = 3, pause = 0.2 }]\n\
        draw = [{ type = 'text', pos = [122, 45], text = 'MMMMM', fill = 200 }, \
        { type = 'arrow', from = [10, 40], vector = [110, 0], stroke = 0, label = 'HH', reveal = 'timeline.stop' }]";
    let frames = pictures(&scene(text, &[]));
    let last = &frames[frames.len() - 1];
    assert!(frames[0] != *last);
    for (number, frame) in frames.iter().enumerate() {
        let off_the_arrow = frame.enumerate_pixels().filter(|(x, y, _)| *x > 120 || y.abs_diff(40) > 6);
        let strays = off_the_arrow.filter(|(x, y, pixel)| pixel[0] < last.get_pixel(*x, *y)[0]);
        assert_eq!(strays.count(), 0, "picture {number}");
    }
}
