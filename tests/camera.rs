//! `[camera]` and `fixed`: where things land, that nothing shimmers, and that the numbers stay as they are.

mod common;

use std::time::{Duration, Instant};

use chickrender::{Format, WorldView};
use common::players::DecodedAnimation;
use common::{bytes, pictures, psnr, scene, still};
use image::RgbaImage;
use image::imageops::crop_imm;

/// Its left, top, width and height.
type Part = [u32; 4];

fn part_of(picture: &RgbaImage, [left, top, width, height]: Part) -> RgbaImage {
    crop_imm(picture, left, top, width, height).to_image()
}

fn is_red(picture: &RgbaImage, [x, y]: [u32; 2]) -> bool {
    let [red, green, ..] = picture.get_pixel(x, y).0;
    red > 200 && green < 220
}

/// A scene with `X(..)` around each x, `Y(..)` around each y, `L(..)` around each length and `A(..)` around each angle.
/// `UP(..)` is a height.
const DIAGRAM: &str = r#"
size = [256, 192]
frames = 8
mouse = { pos = ["X(30)", "Y(150)"], show = true, pressed = [6] }
keys = { a = [2], show = true }
chick = { pos = ["X(40)", "Y(80)"], vel = ["L(4)", "UP(2)"], size = "L(32)", angle = "A(0.5)", flip = true, stroke = 0, weight = 2 }
bodies = [{ pos = ["X(200)", "Y(40)"], size = "L(32)", fill = { gradient = ["red", "blue"], from = [0, "UP(8)"], radius = "L(16)" }, look = [
  { type = "circle" }, { type = "line", to = ["L(16)", "UP(16)"], stroke = 0, label = "r" }, { type = "text", text = "ab" },
] }]
draw = [
  { type = "trail", dash = 3 },
  { type = "arrow", on = "chick", vector = "vel * 8", label = "v", label_at = "left" },
  { type = "text", on = "body", text = "tag", angle = "A(0.25)" },
  { type = "arc", to = "A(2)", label = "a" },
  { type = "arc", square = true, from = "A(0.5)", to = "A(0.5 + pi / 2)", pos = ["X(96)", "Y(32)"] },
  { type = "circle", reveal = 0.6, fill = { gradient = ["red", "blue"], from = ["X(120)", "Y(90)"], radius = "L(20)" } },
  { type = "line", reveal = 0.6, weight = 4, to = ["X(250)", "Y(96)"], fill = { gradient = ["red", "blue"], from = ["X(128)", "Y(96)"], to = ["X(250)", "Y(96)"] } },
  { type = "brace", from = ["X(160)", "Y(128)"], to = ["X(224)", "Y(128)"], label = "b" },
  { type = "dimension", from = ["X(160)", "Y(128)"], to = ["X(224)", "Y(128)"], offset = "L(-24)", label = "d" },
  { type = "spring", from = ["X(8)", "Y(16)"], to = ["X(72)", "Y(16)"] },
  { type = "curve", point = ["X(64 + 64 * t)", "Y(128 + 16 * t * t)"] },
  { type = "rect", fixed = true, pos = [4, 170], size = [30, 15], angle = 0.2, fill = "red" },
  { type = "bars", pos = [196, 150], size = [60, 40], series = [{ y = 1 }] },
]
"#;

#[test]
fn a_diagram_in_metres_with_y_up_is_the_same_diagram_as_in_pixels() {
    let written = |units: [&str; 5]| {
        let names = ["X(", "Y(", "L(", "UP(", "A("];
        names.into_iter().zip(units).fold(DIAGRAM.to_owned(), |text, (name, unit)| text.replace(name, unit))
    };
    let in_pixels = written(["(", "(", "(", "-(", "("]);
    let in_metres = written(["-2 + 1 / 64 * (", "1.5 - 1 / 64 * (", "1 / 64 * (", "1 / 64 * (", "-("]);
    let camera = ["camera.center=[0, 0]", "camera.zoom=64", "camera.y=up"];
    let likeness = psnr(&still(&scene(&in_pixels, &[])), &still(&scene(&in_metres, &camera)));
    assert!(likeness > 70.0, "{likeness} dB");
}

#[test]
fn with_y_up_a_rectangle_stands_on_its_pos_and_an_image_stays_upright() {
    let shapes = |pos: &str, size: &str| {
        format!(
            "frames = 1\nsize = [100, 100]\ndraw = [{{ type = 'rect', pos = {pos}, size = {size} }},\
             {{ type = 'image', file = 'tests/shapes/_tile.png', pos = {pos}, size = {size} }}]"
        )
    };
    let in_metres = scene(&shapes("[0, 0]", "[2, 4]"), &["camera.center=[0, 0]", "camera.zoom=10", "camera.y=up"]);
    assert!(still(&in_metres) == still(&scene(&shapes("[50, 10]", "[20, 40]"), &[])));
}

/// The camera follows the chick rightwards, at a speed that is no whole number of pixels.
const PAN: &str = r#"
size = [160, 100]
frames = 24
background = "white"
camera = { center = "[chick.pos.x, 0]", zoom = 37.3, y = "up" }
chick = { pos = [0.01, -0.9], vel = [0.061, 0], size = 0.6 }
targets = [{ pos = [1.3, 0.4], size = 0.4 }]
draw = [
  { type = "grid", step = 0.3, stroke = 200 },
  { type = "grid", step = 0.7, stroke = 150, dash = [3, 4] },
  { type = "text", pos = [0, 1], text = "still" },
  { type = "line", from = [0.9, 0.1], to = [1, 1.2], stroke = "red" },
  { type = "rect", pos = [0.268096514745308, 0.2], size = [0.5, 0.5], fill = "teal" },
  { type = "circle", fixed = true, pos = [80, 83.5], size = 34, fill = "white", z = 1 },
]
"#;

/// Whether each picture's top half is the one before, moved left by whole pixels, and the chick never changes.
#[track_caller]
fn assert_steady(pictures: &[RgbaImage], scale: f64) {
    let scaled = |part: [f64; 4]| part.map(|side| (side * scale) as u32);
    let [scenery, chick] = [[4.0, 0.0, 140.0, 50.0], [69.0, 72.0, 22.0, 22.0]].map(scaled);
    for (frame, pair) in pictures.windows(2).enumerate() {
        let earlier = |shift: u32| part_of(&pair[0], [scenery[0] + shift, 0, scenery[2], scenery[3]]);
        assert!((2..=5).any(|shift| earlier(shift) == part_of(&pair[1], scenery)), "it shimmers after frame {frame}");
        assert!(part_of(&pair[0], chick) == part_of(&pair[1], chick), "the chick shakes after frame {frame}");
    }
}

#[test]
fn a_pan_moves_the_scenery_by_whole_pixels_and_the_followed_body_not_at_all() {
    assert_steady(&pictures(&scene(PAN, &[])), 1.0);
    assert_steady(&pictures(&scene(PAN, &["output.scale=1.5"])), 1.5);
}

#[test]
fn a_pan_is_steady_before_and_after_a_zoom() {
    let keyed = pictures(&scene(PAN, &["camera.zoom={ 1 = 20, 8 = 37.3 }"]));
    assert_steady(&keyed[8..], 1.0);
    let text = format!("{PAN}timeline = [{{ name = 'close', frame = 20, pause = 0.1 }}]");
    assert_steady(&pictures(&scene(&text, &["camera.zoom=37.3 + 20 * timeline.close"]))[..19], 1.0);
}

#[test]
fn a_decoded_gif_of_a_pan_does_not_shimmer() {
    let decoded = DecodedAnimation::play(Format::Gif, &bytes(&scene(PAN, &["output.quality=100"]), Format::Gif));
    assert_eq!(decoded.pictures.len(), 24);
    assert_steady(&decoded.pictures, 1.0);
}

const WALKER: &str = r#"
frames = 12
camera = { center = "[walker.pos.x, 50]", zoom = 1.7 }
probes = [{ name = "walker", pos = ["x", "70"] }]
sketch.code = """
let x = 70;
function setup() { createCanvas(160, 100); }
function draw() { background(255); x += 1.37; text('still', 70, 35); line(100, 25, 102, 45); circle(x, 70, 12); }
"""
"#;

#[test]
fn a_pan_over_a_sketch_is_steady_too() {
    // What frame 1 draws is not yet known to stand still.
    assert_steady(&pictures(&scene(WALKER, &[]))[1..], 1.0);
}

#[test]
fn a_sketch_is_as_sharp_under_a_zoom_as_under_scale() {
    let zoomed = still(&scene(WALKER, &["camera.center=center", "camera.zoom=2"]));
    let scaled = still(&scene(WALKER, &["camera.center=center", "camera.zoom=1", "output.scale=2"]));
    assert!(psnr(&zoomed, &part_of(&scaled, [80, 50, 160, 100])) > 50.0);
}

#[test]
fn a_sketch_ends_at_its_canvas_and_its_old_paint_follows_the_camera() {
    let text = r#"
        frames = 10
        camera = { center = { 1 = [50, 50], 10 = [70, 50] }, zoom = 0.5 }
        sketch.code = """
        function setup() { createCanvas(100, 100); background(255); noStroke(); fill('red'); circle(0, 0, 80); }
        function draw() { circle(10 * frameCount, 80, 8); }
        """
    "#;
    let last = pictures(&scene(text, &[])).pop().unwrap();
    assert!(last == still(&scene(text, &[])));
    // The canvas's corner is at [15, 25].
    assert!(is_red(&last, [17, 27]) && !is_red(&last, [12, 27]) && !is_red(&last, [17, 22]));
    assert!((1..10).all(|dot| is_red(&last, [15 + 5 * dot, 65])));
}

#[test]
fn a_sketch_that_never_wipes_looks_the_same_once_its_old_paint_is_an_image() {
    for background in ["background(255)", ""] {
        let text = format!(
            "frames = 12\ncamera = {{ center = {{ 1 = [40, 30], 8 = [55.33333333, 34] }}, zoom = 1.5 }}\n\
             sketch.code = '''function setup() {{ createCanvas(80, 60); {background}; noStroke(); }}\n\
             function draw() {{ for (let n = 0; n < 1500; n++) circle(random(80), random(60), 1), fill(random(255), 0, 99, 90); }}'''"
        );
        let sequence = pictures(&scene(&text, &["background=white"]));
        for frame in [6, 11, 12] {
            let at_frame = format!("output.frame={frame}");
            assert!(sequence[frame - 1] == still(&scene(&text, &["background=white", &at_frame])), "{frame}");
        }
        // A camera that stands still paints each mark itself. The canvas ends 77 pixels from the left.
        let unmoved = still(&scene(&text, &["background=white", "camera.center=[55.33333333, 34]"]));
        let [panned, unmoved] = [&sequence[11], &unmoved].map(|picture| part_of(picture, [0, 0, 77, 60]));
        assert!(psnr(&panned, &unmoved) > 50.0, "{background}");
        let svg = String::from_utf8(bytes(&scene(&text, &[]), Format::Svg)).unwrap();
        assert!(!svg.contains("<image"));
    }
}

#[test]
fn a_sketchs_trails_fade_under_a_moving_camera_as_they_do_without_one() {
    for blend in ["BLEND", "frameCount % 9 ? BLEND : ADD"] {
        let text = format!(
            "frames = 50\nsketch.code = '''function setup() {{ createCanvas(60, 40); background(200); fill(250, 90, 0); }}\n\
             function draw() {{ blendMode(BLEND); background(0, 0, 90, 40); blendMode({blend}); circle(frameCount, 20, 12); }}'''"
        );
        let through_camera = scene(&text, &["camera.zoom={ 90 = 1, 99 = 2 }"]);
        let [plain, seen] = [&scene(&text, &[]), &through_camera].map(pictures);
        assert!(plain.iter().zip(&seen).all(|(plain, seen)| psnr(plain, seen) > 40.0), "{blend}");
        assert!(still(&through_camera) == seen[49], "{blend}");
    }
}

const FOLLOWED: &str = r#"
size = [100, 60]
frames = 20
background = "white"
camera = { center = "body.pos", zoom = 10, y = "up" }
bodies = [{ pos = [0, 0], vel = [0.2, 0.1], size = 0.8, fill = "red" }]
"#;

#[test]
fn ghosts_and_trails_stay_where_the_body_was_in_the_world() {
    let strobe = still(&scene(FOLLOWED, &["output.strobe=10"]));
    assert!(is_red(&strobe, [50, 30]) && is_red(&strobe, [30, 40]) && !is_red(&strobe, [40, 35]));
    let trail = still(&scene(
        &format!("{FOLLOWED}draw = [{{ type = 'trail', on = 'body', stroke = 'red', weight = 3 }}]"),
        &[],
    ));
    assert!(is_red(&trail, [12, 49]) && !is_red(&trail, [4, 53]));
}

#[test]
fn a_jump_of_two_metres_breaks_a_trail() {
    let more = "draw = [{ type = 'trail', on = 'body', stroke = 'red', weight = 3 }]\n\
        rules = [{ on = 'body', when = 'frame == 19', do = 'pos += [2, 0]' }]";
    let picture = still(&scene(&format!("{FOLLOWED}{more}"), &["camera.zoom=22", "bodies.body.vel=[0.05, 0]"]));
    assert!(is_red(&picture, [2, 30]) && !is_red(&picture, [25, 30]));
}

#[test]
fn the_numbers_do_not_depend_on_the_camera() {
    let without = FOLLOWED.replace("camera = {", "# {");
    let truth = bytes(&scene(&without, &[]), Format::Csv);
    for changes in [&[][..], &["camera.zoom=1e-9"], &["camera.center=body[7].pos"]] {
        assert!(bytes(&scene(FOLLOWED, changes), Format::Csv) == truth, "{changes:?}");
    }
}

#[test]
fn playback_says_what_each_picture_shows_of_the_world() {
    let scene = scene(FOLLOWED, &["camera.zoom=4", "bodies.body.vel=[0.25, 0.5]"]);
    let mut playback = scene.play().unwrap();
    while !playback.seek(4, Instant::now() + Duration::from_secs(1)).unwrap() {}
    assert_eq!(playback.views().unwrap(), [WorldView { corner: [-11.5, 9.5], unit: [0.25, -0.25] }]);
}

#[test]
fn defaults_look_alike_at_every_zoom() {
    let at = |zoom: &str| {
        let text = "frames = 1\ndraw = [{ type = 'grid' }, { type = 'circle' }, { type = 'arc', to = 1 }]";
        still(&scene(text, &["camera.center=[0, 0]", &format!("camera.zoom={zoom}")]))
    };
    for zoom in ["1e-30", "0.01", "100", "1e30"] {
        assert!(at(zoom) == at("1"), "{zoom}");
    }
}
