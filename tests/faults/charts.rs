//! Charts that could mislead: what a histogram counts, where bars end, and how axes are chosen.

use image::{RgbaImage, imageops};

use crate::common::{pictures, scene, still};
use crate::pixels_near;

const FIRST_TINT: [u8; 3] = [196, 56, 8];
const PAGE: &str = "size = [300, 200]\nbackground = 255\nframes = 20\n";

fn last_frame(text: &str, changes: &[&str]) -> RgbaImage {
    still(&scene(&format!("{PAGE}{text}"), &[changes, &["output.frame=20"]].concat()))
}

/// The left, top, right and bottom of what has a colour.
fn bounds_of(picture: &RgbaImage, colour: [u8; 3]) -> [f64; 4] {
    let grow =
        |[left, top, right, bottom]: [f64; 4], [x, y]: [f64; 2]| [left.min(x), top.min(y), right.max(x), bottom.max(y)];
    pixels_near(picture, colour).into_iter().fold([f64::MAX, f64::MAX, 0.0, 0.0], grow)
}

/// Three members a frame, whose values are 0, 1 and 2.
const TRIPLETS: &str = "
    [[emitters]]
    rate = 3
    look = 'none'
    decay = 0
    vars = { v = 'i' }
    [[draw]]
    type = 'histogram'
    on = 'particles'
    value = 'v'
    pos = [0, 0]
    size = [300, 200]
";

#[test]
fn a_cumulative_histogram_counts_each_member_once_however_short_its_life() {
    let all_alive = last_frame(TRIPLETS, &[]);
    assert!(last_frame(TRIPLETS, &["emitters.particles.decay=100"]) != all_alive);
    let rule = |when: &str| format!("{TRIPLETS}[[rules]]\non = 'particles'\nwhen = '{when}'\ndo = 'remove()'");
    for (text, change) in [
        (TRIPLETS.into(), "seed=1"),
        (TRIPLETS.into(), "emitters.particles.decay=100"),
        (TRIPLETS.into(), "emitters.particles.decay=999"),
        (TRIPLETS.into(), "emitters.particles.edges={ type = 'remove', margin = 999 }"),
        (rule("true"), "seed=1"),
        (rule("i == 1 or age > 3"), "seed=1"),
    ] {
        assert!(last_frame(&text, &[change, "draw.histogram.cumulative=true"]) == all_alive, "{text}\n{change}");
    }
}

#[test]
fn a_seamless_histogram_forgets_the_lap_that_is_not_shown() {
    let brief = ["draw.histogram.cumulative=true", "emitters.particles.decay=999"];
    assert!(last_frame(TRIPLETS, &[&brief[..], &["output.seamless=true"]].concat()) == last_frame(TRIPLETS, &brief));
}

#[test]
fn values_outside_the_range_are_in_no_bin_and_both_its_ends_are_inside() {
    let counted = |value: &str| {
        let value = format!("draw.histogram.value='{value}'");
        last_frame(TRIPLETS, &[&value, "draw.histogram.range=[0.1, 0.7]", "draw.histogram.bins=6"])
    };
    let middle_alone = counted("if(v == 1, 0.45, sqrt(-1 - v))");
    assert!(counted("0.45 + (v - 1) * 0.36") == middle_alone);
    assert!(counted("if(v == 0, 0.1, if(v == 1, 0.3, 0.7))") == counted("if(v == 0, 0.15, if(v == 1, 0.35, 0.65))"));
}

#[test]
fn the_axes_of_a_histogram_stand_still_while_it_fills() {
    let all = pictures(&scene(&format!("{PAGE}{TRIPLETS}"), &["draw.histogram.value='frame + v'"]));
    let numerals = |picture: &RgbaImage| {
        [[0, 0, 18, 200], [0, 186, 300, 14]]
            .map(|[x, y, width, height]| imageops::crop_imm(picture, x, y, width, height).to_image())
    };
    assert!(all[0] != all[19] && all.iter().all(|picture| numerals(picture) == numerals(&all[0])));
}

#[test]
fn panels_share_their_bins_and_their_counts() {
    let panels = "[[panels]]\n[[panels]]\nset = { emitters.particles.rate = 6 }";
    let both = last_frame(&format!("{TRIPLETS}{panels}"), &["emitters.particles.vars.v='i * 2'"]);
    let given = ["draw.histogram.range=[-0.5, 10.5]", "draw.histogram.bins=11", "emitters.particles.vars.v='i * 2'"];
    // A panel has a border.
    let inside = |picture: &RgbaImage| imageops::crop_imm(picture, 2, 2, 296, 196).to_image();
    assert!(inside(&both) == inside(&last_frame(TRIPLETS, &given)));
}

#[test]
fn a_histogram_counts_the_objects_of_a_sketch() {
    let sketch = "
        probes = [{ name = 'particles', each = 'rolls', vars = { v = 'it.v' } }]
        sketch.code = '''
        let rolls = [];
        function setup() { createCanvas(300, 200); }
        function draw() { background(255); rolls = [{ v: 0 }, { v: 1 }, { v: 2 }]; }'''
        draw = [{ type = 'histogram', on = 'particles', value = 'v', pos = [0, 0], size = [300, 200], cumulative = true }]";
    assert!(last_frame(sketch, &[]) == last_frame(TRIPLETS, &[]));
}

#[test]
fn a_stack_grows_both_ways_from_zero() {
    let stack = "[[draw]]\ntype = 'bars'\npos = [0, 0]\nsize = [300, 200]\nstack = true\nseries = [
        { y = 3, stroke = 'red', pattern = 'solid' }, { y = -2, stroke = 'blue', pattern = 'solid' },
        { y = 'sqrt(2 - frame)' }, { y = 1, stroke = 'lime', pattern = 'solid' }]";
    let picture = last_frame(stack, &[]);
    let [red, blue, lime] = [[255, 0, 0], [0, 0, 255], [0, 255, 0]].map(|colour| bounds_of(&picture, colour));
    let height = |bar: [f64; 4]| bar[3] - bar[1] + 1.0;
    assert!((blue[1] - red[3]).abs() < 4.0 && (red[1] - lime[3]).abs() < 4.0, "{red:?} {blue:?} {lime:?}");
    assert!((height(red) / 3.0 - height(blue) / 2.0).abs() < 1.0 && (height(red) / 3.0 - height(lime)).abs() < 2.0);
}

fn portrait(x: &str, y: &str) -> String {
    format!("[[draw]]\ntype = 'plot'\npos = [0, 0]\nsize = [300, 200]\nseries = [{{ x = '{x}', y = '{y}' }}]")
}

#[test]
fn a_long_trajectory_keeps_its_shape_and_a_circle_is_round_on_the_same_scale() {
    let text =
        format!("size = [300, 200]\nbackground = 255\nframes = 9000\n{}", portrait("cos(frame / 9)", "sin(frame / 9)"));
    let picture = still(&scene(&text, &["draw.plot.same_scale=true", "output.frame=9000"]));
    let [left, top, right, bottom] = bounds_of(&picture, FIRST_TINT);
    let radius = (right - left) / 2.0;
    let is_on_rim =
        |[x, y]: &[f64; 2]| (libm::hypot(x - (left + right) / 2.0, y - (top + bottom) / 2.0) - radius).abs() < 5.0;
    assert!(radius > 60.0 && pixels_near(&picture, FIRST_TINT).iter().all(is_on_rim));
}

#[test]
fn a_flat_trajectory_on_the_same_scale_still_has_a_y_axis() {
    let picture = last_frame(&portrait("frame", "frame / 100"), &["draw.plot.same_scale=true"]);
    let [left, top, _, bottom] = bounds_of(&picture, [24, 30, 42]);
    let line = bounds_of(&picture, FIRST_TINT);
    assert!(bottom - top > 90.0 && left < line[0] && line[3] - line[1] < 12.0, "{top} to {bottom}, and {line:?}");
}

#[test]
fn no_line_crosses_a_plot_where_its_x_wraps() {
    let picture = last_frame(&portrait("frame % 14", "if(frame < 14, 1, 3)"), &[]);
    let [_, top, _, bottom] = bounds_of(&picture, FIRST_TINT);
    assert!(pixels_near(&picture, FIRST_TINT).iter().all(|[_, y]| y - top < 8.0 || bottom - y < 8.0));
}

#[test]
fn series_differ_without_their_colours() {
    for (kind, keys) in [("plot", "y = 'frame', stroke = 0"), ("bars", "y = 1, stroke = 0")] {
        // Each series is seen alone, in the same place.
        let alone = |shown: usize| {
            let series = (0..5)
                .map(|number| if number == shown { format!("{{ {keys} }}") } else { "{ y = 0, stroke = 255 }".into() });
            let stack = if kind == "bars" { "stack = true" } else { "" };
            last_frame(
                &format!("[[draw]]\ntype = '{kind}'\n{stack}\nseries = [{}]", series.collect::<Vec<_>>().join(", ")),
                &[],
            )
        };
        let all: Vec<_> = (0..5).map(alone).collect();
        let unlike =
            |a: &RgbaImage, b: &RgbaImage| a.pixels().zip(b.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 60).count();
        assert!((0..5).all(|a| (0..a).all(|b| unlike(&all[a], &all[b]) > 60)), "{kind}");
    }
}

#[test]
fn lettering_stays_inside_a_chart_of_any_size() {
    for (kind, keys) in [
        ("plot", "series = [{ y = '-1e7 * frame', label = 'a rather long name' }, { y = 1, label = \"two\\nlines\" }]"),
        ("bars", "series = [{ y = 0.001, label = 'a rather long name' }, { y = -0.002, label = 'b' }]"),
        ("bars", "stack = true\nseries = [{ y = 1, label = 'a' }, { y = 2, label = \"two\\nlines\" }]"),
        ("histogram", "on = 'body'\nvalue = '12345 * i'"),
    ] {
        for [width, height] in [[60, 54], [100, 160], [260, 60], [150, 110], [260, 160]] {
            let text = format!(
                "[[bodies]]\ncount = 9\nlook = 'none'\n[[draw]]\ntype = '{kind}'\npos = [20, 20]\nsize = [{width}, {height}]\n\
                label_size = 12\ntitle = 'A title of some length'\nx_label = 'time (s)'\ny_label = 'energy (joules)'\n{keys}"
            );
            let picture = last_frame(&text, &[]);
            let is_outside = |x: u32, y: u32| !(20..20 + width).contains(&x) || !(20..20 + height).contains(&y);
            assert!(picture.enumerate_pixels().all(|(x, y, pixel)| !is_outside(x, y) || pixel.0 == [255; 4]), "{text}");
        }
    }
}

#[test]
fn text_scale_and_the_decimal_mark_reach_every_numeral() {
    for keys in [
        "type = 'plot'\nsize = [280, 180]\nseries = [{ y = 'frame / 50' }]",
        "type = 'axes'\nunit = 200",
        "type = 'grid'\nlabels = true\nstep = 62.5",
    ] {
        let text = format!("[[draw]]\n{keys}");
        let large = last_frame(&text, &["draw.0.label_size=18"]);
        assert!(last_frame(&text, &["draw.0.label_size=12", "text_scale=1.5"]) == large, "{keys}");
        assert!(last_frame(&text, &["draw.0.label_size=18", "decimal=','"]) != large, "{keys}");
    }
}

#[test]
fn the_ticks_of_axes_are_where_their_values_are() {
    let axes =
        "[[draw]]\ntype = 'axes'\npos = [100, 120]\nnumerals = false\nweight = 3\nx_range = [0, 2]\ny_range = [0, 2]";
    let picture = last_frame(axes, &["draw.axes.unit=[40, 30]", "draw.axes.y=up", "draw.axes.step=1"]);
    let is_inked = |x: u32, y: u32| picture.get_pixel(x, y)[0] < 99;
    assert_eq!((104..184).filter(|x| is_inked(*x, 122)).collect::<Vec<_>>(), [139, 140, 179, 180]);
    assert_eq!((56..116).filter(|y| is_inked(102, *y)).collect::<Vec<_>>(), [59, 60, 89, 90]);
}

#[test]
fn a_label_keeps_off_the_numerals_of_axes() {
    let text = "draw = [{ type = 'axes', step = 50 },
        { type = 'arrow', from = [150, 112], vector = [34, 0], weight = 0.01, head = 0, stroke = 'red', label = 'HHH' }]";
    let label = |picture: &RgbaImage| bounds_of(picture, [255, 0, 0]);
    let covers_fifty =
        |[left, top, right, bottom]: [f64; 4]| left < 207.0 && right > 193.0 && top < 116.0 && bottom > 108.0;
    assert!(covers_fifty(label(&last_frame(text, &["draw.axes.numerals=false"]))));
    assert!(!covers_fifty(label(&last_frame(text, &[]))));
}

#[test]
fn a_stack_that_runs_past_its_range_is_drawn_broken() {
    let stack = |last: u32| {
        let series = format!("[{{ y = 5 }}, {{ y = 5 }}, {{ y = {last} }}]");
        last_frame(&format!("draw = [{{ type = 'bars', stack = true, range = [0, 10], series = {series} }}]"), &[])
    };
    assert!(stack(30) != stack(0));
}

#[test]
fn a_window_on_a_trajectory_holds_a_branch_that_crosses_it_between_two_steps() {
    let series = "[{ x = '[-5, 0, 5, -5][min(frame - 1, 3)]', y = '[1, 1, -9, -9][min(frame - 1, 3)]' }]";
    let plot =
        format!("draw = [{{ type = 'plot', pos = [0, 0], size = [300, 200], x_range = [-2, 2], series = {series} }}]");
    let picture = last_frame(&plot, &[]);
    let [_, top, _, bottom] = bounds_of(&picture, FIRST_TINT);
    let lowest = pixels_near(&picture, FIRST_TINT).into_iter().filter(|[_, y]| *y == bottom).count();
    assert!(bottom - top > 100.0 && lowest > 150, "{top} {bottom} {lowest}");
}

#[test]
fn a_floor_does_not_strike_through_the_title_of_an_axis() {
    let text = "chick.pos = [100, 50]\nwalls = [{ points = [[0, 150], [300, 150]], stroke = 0 }]
        [[draw]]\ntype = 'axes'\npos = [30, 150]\nx_range = [0, 180]\nx_label = 'metres'\nstroke = [0, 0, 255]";
    let beyond_the_tip = imageops::crop_imm(&last_frame(text, &[]), 232, 0, 68, 200).to_image();
    let [_, top, _, bottom] = bounds_of(&beyond_the_tip, [0, 0, 255]);
    assert!(152.0 < top && top < bottom, "{top} {bottom}");
}
