//! Pauses, slow motion, and what `timeline.NAME` reads.

use chickrender::Format;
use image::RgbaImage;

use crate::common::{bytes, pictures, scene, still};
use crate::error_of;

/// A black square that is `4 * frame` pixels from the left, at ten frames a second.
const RUNNER: &str = "size = [100, 30]\nframes = 20\nfps = 10\nbackground = 255\n\
                      chick = { look = 'square', fill = 0, size = 10, pos = [5, 8], vel = [4, 0] }\n";

/// A red bar along the bottom, which is as many pixels long as a formula says.
fn bar(length: &str) -> String {
    format!("draw = [{{ type = 'rect', pos = [0, 20], size = ['{length}', 10], fill = 'red' }}]\n")
}

fn square_at(picture: &RgbaImage) -> u32 {
    (0..picture.width()).find(|x| picture.get_pixel(*x, 8)[0] < 128).unwrap()
}

fn bar_length(picture: &RgbaImage) -> usize {
    (0..picture.width()).filter(|x| picture.get_pixel(*x, 25)[1] < 128).count()
}

fn places(timeline: &str) -> Vec<u32> {
    pictures(&scene(&format!("{RUNNER}timeline = [{timeline}]"), &[])).iter().map(square_at).collect()
}

#[test]
fn a_pause_repeats_its_frame_for_its_seconds() {
    for start in ["frame = 3", "when = 'chick.pos.x > 15'"] {
        let places = places(&format!("{{ {start}, pause = 0.4 }}"));
        assert_eq!(places[..9], [4, 8, 12, 12, 12, 12, 12, 16, 20]);
        assert_eq!(places.len(), 24);
    }
}

#[test]
fn bodies_glide_between_their_steps_in_slow_motion() {
    for end in ["until = 3", "frames = 2", "until = 'chick.pos.x > 15'"] {
        let places = places(&format!("{{ frame = 2, {end}, speed = 0.25 }}"));
        assert_eq!(places[..12], [4, 8, 9, 10, 11, 12, 13, 14, 15, 16, 20, 24]);
        assert_eq!(places.len(), 26);
    }
}

#[test]
fn any_speed_is_even_and_ends_on_the_last_frame() {
    assert_eq!(places("{ frame = 2, until = 7, speed = 0.75 }")[..11], [4, 8, 11, 14, 17, 20, 23, 26, 29, 32, 36]);
    assert_eq!(places("{ frame = 2, speed = 5 }"), [4, 8, 28, 48, 68, 80]);
    assert_eq!(places("{ frame = 19, speed = 0.5 }")[18..], [76, 78, 80, 80]);
}

#[test]
fn a_body_that_wraps_does_not_glide_across_the_canvas() {
    let text = format!("{RUNNER}timeline = [{{ frame = 1, speed = 0.25 }}]");
    let all = pictures(&scene(&text, &["chick.pos=[80, 8]", "chick.edges=wrap"]));
    assert!(all.iter().all(|picture| picture.get_pixel(70, 8)[0] == 255 || picture.get_pixel(50, 8)[0] == 255));
    let in_the_middle = all[..40].iter().filter(|picture| (30..70).any(|x| picture.get_pixel(x, 8)[0] < 128));
    assert_eq!(in_the_middle.count(), 0);
}

#[test]
fn entries_at_one_frame_play_in_the_order_written() {
    let entries = "timeline = [{ name = 'b', frame = 4, until = 6, speed = 0.5 }, { name = 'first', frame = 2, pause = 0.2 }, \
                   { name = 'second', frame = 2, pause = 0.4 }, { name = 'after', frame = 2 }]";
    let lengths = |formula: &str| -> Vec<_> {
        pictures(&scene(&format!("{RUNNER}{}{entries}", bar(formula)), &[]))[..16].iter().map(bar_length).collect()
    };
    assert_eq!(lengths("8 * timeline.first"), [0, 0, 4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8]);
    assert_eq!(lengths("8 * timeline.second"), [0, 0, 0, 0, 2, 4, 6, 8, 8, 8, 8, 8, 8, 8, 8, 8]);
    assert_eq!(lengths("8 * timeline.after"), [0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8, 8]);
    assert_eq!(lengths("8 * timeline.b"), [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 4, 6, 8, 8, 8]);
}

#[test]
fn an_entry_eases_as_it_is_told() {
    let text =
        format!("{RUNNER}{}timeline = [{{ name = 'a', frame = 1, pause = 0.4, ease = 'in' }}]", bar("16 * timeline.a"));
    assert_eq!(pictures(&scene(&text, &[]))[..6].iter().map(bar_length).collect::<Vec<_>>(), [0, 1, 4, 9, 16, 16]);
}

#[test]
fn a_still_shows_its_frame_after_any_pause_at_it() {
    let entries = "timeline = [{ name = 'a', frame = 5, pause = 1 }, { frame = 5, speed = 0.3 }]";
    let text = format!("{RUNNER}{}{entries}", bar("9 * timeline.a"));
    for (frame, length) in [(4, 0), (5, 9), (7, 9), (20, 9)] {
        let picture = still(&scene(&text, &[&format!("output.frame={frame}")]));
        assert_eq!((square_at(&picture), bar_length(&picture)), (4 * frame, length));
    }
    let strobe = |text: &str| still(&scene(text, &["output.strobe=4"]));
    assert!(strobe(&text) == strobe(&format!("{RUNNER}{}", bar("9"))));
}

#[test]
fn a_sheet_is_spread_over_the_playing_time() {
    let text = format!("{RUNNER}timeline = [{{ frame = 2, pause = 100 }}]");
    let svg = String::from_utf8(bytes(&scene(&text, &["output.sheet=4"]), Format::Svg)).unwrap();
    assert_eq!(svg.matches("\"frame 2\"").count(), 2, "{svg}");
}

#[test]
fn start_and_every_count_frames_and_ticks() {
    let text = format!("{RUNNER}timeline = [{{ frame = 2, pause = 5 }}, {{ frame = 17, pause = 0.4 }}]");
    let shown = scene(&text, &["output.start=15", "output.every=2"]);
    assert_eq!(shown.shown_frames().collect::<Vec<_>>(), [15, 17, 17, 17, 19]);
    assert_eq!(pictures(&shown).iter().map(square_at).collect::<Vec<_>>(), [60, 68, 68, 68, 76]);
}

#[test]
fn trails_stand_still_in_a_pause_and_go_on_as_without_it() {
    let fading = RUNNER.replace("background = 255", "background = [255, 40]").replace("fill = 0", "fill = [0, 120]");
    let plain = pictures(&scene(&fading, &[]));
    let mut paused = pictures(&scene(&format!("{fading}timeline = [{{ frame = 9, pause = 0.5 }}]"), &[]));
    assert!(paused.drain(9..14).all(|picture| picture == plain[8]));
    assert!(paused == plain);
}

#[test]
fn a_timeline_changes_no_number() {
    let sparks = "frames = 40\nemitters = [{ vel = 'random_2d()', decay = 30 }]\nchick = { vel = [9, 3], edges = 'bounce' }\n\
                  forces = [{ vector = 'random_2d()' }]\n";
    let paced = format!(
        "{sparks}timeline = [{{ when = 'chick.vel.x < 0', pause = 1 }}, {{ frame = 3, until = 30, speed = 0.3 }}]"
    );
    for format in [Format::Csv, Format::Png] {
        assert!(bytes(&scene(sparks, &[]), format) == bytes(&scene(&paced, &[]), format), "{format:?}");
    }
    assert!(pictures(&scene(sparks, &[])).last() == pictures(&scene(&paced, &[])).last());
}

#[test]
fn a_sketch_repeats_its_pictures() {
    for background in ["background(255)", "background(255, 50)"] {
        let code = format!(
            "function setup() {{ createCanvas(100, 30) }} function draw() {{ {background}; circle(9 * frameCount, 9, 9) }}"
        );
        let sketch = format!("frames = 5\nfps = 10\nsketch.code = '{code}'\n");
        let plain = pictures(&scene(&sketch, &[]));
        let entries = "timeline = [{ frame = 1, pause = 0.1 }, { frame = 3, frames = 1, speed = 0.25 }]";
        let paced = pictures(&scene(&format!("{sketch}{entries}"), &[]));
        assert!(paced == [0, 0, 1, 2, 2, 2, 2, 3, 4].map(|frame| plain[frame].clone()), "{background}");
    }
}

#[test]
fn all_panels_pause_together_and_once_for_each_frame_that_any_asks_for() {
    let entry = "timeline = [{ when = 'chick.pos.x > 20', pause = 0.2 }]";
    let frames = |panels: &str| {
        scene(&format!("{RUNNER}{entry}\npanels = [{panels}]"), &[]).shown_frames().take(12).collect::<Vec<_>>()
    };
    assert_eq!(frames("{}, {}"), [1, 2, 3, 4, 4, 4, 5, 6, 7, 8, 9, 10]);
    assert_eq!(frames("{ set.chick.vel = [2, 0] }, {}"), [1, 2, 3, 4, 4, 4, 5, 6, 7, 8, 8, 8]);
    assert_eq!(frames("{ set.chick.vel = [0, 0] }, {}"), frames("{}"));
}

#[test]
fn a_seamless_scene_pauses_in_the_lap_that_is_shown() {
    let text = format!("{RUNNER}output.seamless = true\ntimeline = [{{ when = 'chick.pos.x > 50', pause = 0.2 }}]");
    assert_eq!(scene(&text, &[]).shown_frames().take(4).collect::<Vec<_>>(), [1, 1, 1, 2]);
}

#[test]
fn an_entry_may_be_switched_off_or_cut_off() {
    assert_eq!(places("{ frame = 3, pause = 1, when = false }").len(), 20);
    let late = format!("{RUNNER}timeline = [{{ frame = 15, pause = 1 }}, {{ frame = 4, until = 18, speed = 0.5 }}]");
    assert_eq!(pictures(&scene(&late, &["frames=5"])).len(), 7);
    assert!(error_of(&late.replace("frames = 20", "frames = 5")).contains("never happens"));
}

#[test]
fn a_long_pause_costs_almost_no_bytes() {
    let with_pause = |seconds: u32| scene(&format!("{RUNNER}timeline = [{{ frame = 3, pause = {seconds} }}]"), &[]);
    for format in [Format::Gif, Format::Apng, Format::Webp] {
        assert!(bytes(&with_pause(60), format).len() < bytes(&with_pause(0), format).len() + 100, "{format:?}");
    }
}

#[test]
fn an_author_may_call_something_else_timeline() {
    let text = format!("{RUNNER}vars.timeline = [7, 0]\n{}", bar("timeline.x"));
    assert_eq!(bar_length(&still(&scene(&text, &[]))), 7);
}

#[test]
fn a_trail_keeps_up_with_a_body_that_glides() {
    let trail = "draw = [{ type = 'trail', stroke = 0 }]\ntimeline = [{ frame = 2, speed = 0.25 }]";
    let all = pictures(&scene(&format!("{RUNNER}{trail}"), &["chick.look=none"]));
    let end = |picture: &RgbaImage| (0..picture.width()).rfind(|x| picture.get_pixel(*x, 8)[0] < 128).unwrap();
    assert_eq!(all[1..7].iter().map(end).collect::<Vec<_>>(), [13, 14, 15, 16, 17, 18]);
}

#[test]
fn walls_and_links_glide_and_zoom_with_the_bodies_and_keep_their_numbers() {
    let figure = |unit: f64, more: &str| {
        let point = |x: f64, y: f64| format!("[{}, {}]", x / unit, y / unit);
        let camera = format!("camera = {{ center = {}, zoom = {unit} }}", point(50.0, 50.0));
        let pivot = format!("targets = [{{ name = 'pivot', pos = {}, look = 'none' }}]", point(50.0, 10.0));
        let bob = format!("chick = {{ pos = {}, size = {}, look = 'circle' }}", point(90.0, 10.0), 8.0 / unit);
        let wall = format!("walls = [{{ points = [{}, {}] }}]", point(30.0, 20.0), point(30.0, 90.0));
        let rest =
            format!("forces = [{{ vector = {} }}]\nlinks = [{{ between = ['pivot', 'chick'] }}]", point(0.0, 0.5));
        scene(&format!("size = [100, 100]\nframes = 30\n{camera}\n{pivot}\n{bob}\n{wall}\n{rest}\n{more}"), &[])
    };
    let slow = "timeline = [{ when = 'chick.vel.x > 0', pause = 0.1 }, { frame = 9, frames = 4, speed = 0.5 }]";
    assert!(bytes(&figure(64.0, slow), Format::Csv) == bytes(&figure(64.0, ""), Format::Csv));
    for (pixels, metres) in pictures(&figure(1.0, slow)).iter().zip(&pictures(&figure(64.0, slow))) {
        assert!(crate::common::psnr(pixels, metres) > 45.0);
    }
}
