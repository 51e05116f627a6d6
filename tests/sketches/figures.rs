//! A sketch gets all that a scene has: formats, stills, scale, panels, variants and folders.

use std::io::Cursor;

use chickrender::Format;
use image::AnimationDecoder;

use crate::common::{Sandbox, bytes, pictures, still};
use crate::{sketch, values};

/// Between them they wipe, keep, fade, erase and replace their paint, and change from one to another.
const HABITS: [&str; 8] = [
    "background(frameCount * 9);",
    "if (frameCount === 1) background(200);",
    "if (frameCount % 7 === 1) background(0, 90, 200);",
    "background(255, 0, 0, 60);",
    "line(0, 0, 9, 9); background(frameCount * 9, 30);",
    "if (frameCount % 5 === 0) clear(); else if (frameCount === 1) background(9);",
    "if (frameCount === 1) background(9); erase(); circle(random(60), 20, 9); noErase();",
    "if (frameCount % 6 === 0) filter(INVERT); image(get(0, 0, 20, 20), 30, 5);",
];

fn with_habit(habit: &str) -> String {
    format!(
        "function setup() {{ createCanvas(61, 43); }}\nfunction draw() {{ {habit} fill(255, 200, 0, 150); circle(frameCount * 3, random(40), 12); }}"
    )
}

#[test]
fn a_still_is_the_picture_that_the_animation_shows() {
    for (habit, scale) in
        HABITS.iter().flat_map(|habit| ["output.scale=1", "output.scale=1.5"].map(|scale| (habit, scale)))
    {
        for under in ["", "background = 'teal'"] {
            let scene = |more: &str| sketch(&format!("frames = 16\n{under}"), &with_habit(habit), &[scale, more]);
            let all = pictures(&scene("output.every=1"));
            for frame in [1, 2, 9, 16] {
                assert!(
                    still(&scene(&format!("output.frame={frame}"))) == all[frame - 1],
                    "{habit} {scale} {under} at {frame}"
                );
            }
            let some: Vec<_> = all.iter().step_by(3).cloned().collect();
            assert!(pictures(&scene("output.every=3")) == some, "{habit} {scale} {under}");
            assert!(pictures(&scene("output.start=10")) == all[9..], "{habit} {scale} {under}");
        }
    }
}

#[test]
fn a_translucent_background_fades_to_exactly_its_colour() {
    let code = "function setup() { background(0); } function draw() { background(135, 206, 235, 20); }";
    assert!(still(&sketch("frames = 120", code, &[])).pixels().all(|pixel| pixel.0 == [135, 206, 235, 255]));
}

#[test]
fn a_gif_turns_clear_when_its_canvas_does() {
    let code =
        "function setup() { background(0); } function draw() { if (frameCount === 3) clear(); square(0, 0, 9); }";
    let gif = bytes(&sketch("frames = 4", code, &[]), Format::Gif);
    let frames = image::codecs::gif::GifDecoder::new(Cursor::new(gif)).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!([frames[0].buffer()[(50, 50)][3], frames[frames.len() - 1].buffer()[(50, 50)][3]], [255, 0]);
}

#[test]
fn the_scenes_background_shows_where_the_sketch_erases() {
    let code = "function setup() { background(0); erase(); circle(50, 50, 20); }";
    let picture = still(&sketch("frames = 1\nbackground = 'red'", code, &[]));
    assert_eq!([picture[(50, 50)].0, picture[(5, 5)].0], [[255, 0, 0, 255], [0, 0, 0, 255]]);
}

#[test]
fn scale_redraws_sharper_and_changes_no_number() {
    let code = "function setup() {
        background(255);
        const layer = createGraphics(50, 50);
        layer.noStroke().fill(0).rect(0, 0, 20.5, 50);
        image(layer, 0, 0);
    }";
    let picture = still(&sketch("frames = 1", code, &["output.scale=4"]));
    assert_eq!((picture.width(), picture[(81, 9)][0], picture[(82, 9)][0]), (400, 0, 255));
    let seen = |scale: u32| {
        values(&format!("frames = 1\noutput.scale = {scale}"), code, "[width, get(20, 9), pixelDensity()]")
    };
    assert_eq!(seen(4), seen(1));
}

#[test]
fn what_was_drawn_with_vectors_stays_vectors_however_long_it_has_piled_up() {
    let code = "let layer;
        function setup() { background(255); layer = createGraphics(30, 30); layer.circle(15, 15, 40); }
        function draw() { background(255, 8); bezier(0, 0, 9, random(99), 50, 0, 99, 99); text('a', 9, 9); image(layer, 9, 9); }";
    let scene = sketch("frames = 30", code, &[]);
    let svg = String::from_utf8(bytes(&scene, Format::Svg)).unwrap();
    assert!(!svg.contains("<image") && svg.matches("<circle").count() == 60, "{svg}");
    assert!(!String::from_utf8_lossy(&bytes(&scene, Format::Pdf)).contains("/Image"));
}

#[test]
fn a_strobe_without_a_probe_to_draw_repeats_what_moves() {
    let code = "function draw() { background(255); noStroke(); fill(200); rect(0, 20, 100, 60); fill(0); circle(frameCount * 2, 50, 9); }";
    let picture = still(&sketch("frames = 40\n[[probes]]\npos = [1, 2]", code, &["output.strobe=10"]));
    let [gap, ghost, present] = [70, 60, 80].map(|x| picture[(x, 50)][0]);
    assert!(gap == 200 && (1..200).contains(&ghost) && present == 0, "{gap} {ghost} {present}");
}

#[test]
fn a_strobe_does_not_overprint_a_readout() {
    let readout = "background(255); text(frameCount, 10, 20);";
    let top_of = |code: &str, changes: &[&str]| {
        let picture = still(&sketch("frames = 40", &format!("function draw() {{ {code} }}"), changes));
        picture.rows().take(30).flatten().copied().collect::<Vec<_>>()
    };
    let with_ball = format!("{readout} circle(frameCount * 2, 50, 9);");
    assert!(top_of(&with_ball, &["output.strobe=10"]) == top_of(&with_ball, &[]));
    let moving_letter = "background(255); text('A', frameCount * 2, 20);";
    assert!(top_of(moving_letter, &["output.strobe=10"]) != top_of(moving_letter, &[]));
}

#[test]
fn panels_and_variants_replace_lines_of_the_code() {
    let code = "function draw() { background(100); }";
    let changes = "frames = 1\n[variants.dark]\nsketch.replace = [['(100)', '(9)']]\n[[panels]]\n[[panels]]\nset = { sketch.replace = [['100', '200']] }";
    let picture = still(&sketch(changes, code, &[]));
    assert_eq!([picture[(50, 50)][0], picture[(158, 50)][0]], [100, 200]);
    let dark = chickrender::Loader::new().variant("dark").parse(&crate::sketch_text(changes, code)).unwrap();
    assert_eq!(still(&dark)[(50, 50)][0], 9);
}

#[test]
fn a_sheet_shows_each_frame_whole() {
    let code =
        "function setup() { background(255); } function draw() { fill(0); square(frameCount * 20 - 15, 40, 10); }";
    let sheet = still(&sketch("frames = 2", code, &["output.sheet=2"]));
    assert_eq!([10, 30, 118, 138].map(|x| sheet[(x, 45)][0]), [0, 255, 0, 0]);
}

#[test]
fn a_script_stands_for_a_scene_in_every_command() {
    let sandbox = Sandbox::new();
    let code = with_habit(HABITS[0]);
    sandbox.write("book/ch.4/sketch.js", &code).write("book/other.js", &code);
    sandbox.write("book/waves/index.html", format!("<script>{code}</script>"));
    let all = ["book/ch.4/sketch.js", "book/other.js", "book/waves/index.html", "--frames", "5"];
    sandbox.ok(&all);
    for name in ["ch.4", "other", "waves"] {
        assert!(sandbox.read(&format!("out/{name}.gif")) == sandbox.read("out/other.gif"));
    }
    sandbox.ok(&[&all[..], &["--check"]].concat());
    sandbox.ok(&["validate", "book/other.js"]);
    assert!(sandbox.run(&["book"]).stderr.contains("there are no scenes in book"));
    sandbox.write("book/other.js", code.replace("12", "13"));
    assert_eq!(sandbox.run(&[&all[..], &["--check"]].concat()).status, Some(1));
}

#[test]
fn new_writes_a_sketch_or_an_annotated_one() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "bare.js"]);
    sandbox.ok(&["new", "same.js", "--from", "sketches/orbit"]);
    sandbox.ok(&["new", "annotated.toml", "--from", "sketches/orbit"]);
    sandbox.ok(&["bare.js", "same.js", "annotated.toml", "--frames", "9", "--format", "png"]);
    assert!(sandbox.read("out/bare.png") == sandbox.read("out/same.png"));
    assert!(sandbox.read("out/bare.png") != sandbox.read("out/annotated.png"));
}

#[test]
fn images_of_each_kind_are_loaded_and_an_animated_one_plays() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "blink.js",
        "function setup() { frameRate(10); } function draw() { background(frameCount * 100, 0, 0); }",
    );
    sandbox.ok(&["blink.js", "--frames", "2", "-o", "blink.gif", "-o", "blink.png"]);
    let code = "let gif, png;
        function preload() { gif = loadImage('blink.gif'); png = loadImage('blink.png'); }
        function setup() { frameRate(20); }
        function draw() {}";
    sandbox.write("a.js", code).write(
        "a.toml",
        "frames = 5\nsketch.files = 'a.js'\n[[probes]]\npos = ['gif.get(1, 1)[0]', 'png.get(1, 1)[0]']",
    );
    let found = crate::common::parse_rows(
        &String::from_utf8(sandbox.ok(&["a.toml", "--format", "csv", "-o", "-"]).stdout).unwrap(),
    );
    assert_eq!(found.iter().map(|row| row.pos[0]).collect::<Vec<_>>(), [100.0, 100.0, 200.0, 200.0, 100.0]);
    assert_eq!(found[0].pos[1], 200.0);
}

#[test]
fn a_listed_font_is_found_by_its_name() {
    let font = crate::common::repo("assets/fonts/DejaVuSans.ttf");
    let width = |name: &str| {
        values(
            &format!("frames = 1\nfonts = '{}'", font.display()),
            "function setup() {}",
            &format!("(textFont('{name}'), fontWidth('mm'))"),
        )
    };
    assert_eq!(width("DejaVu Sans"), width("DejaVuSans"));
    assert_ne!(width("DejaVu Sans"), width("sans-serif"));
    assert_eq!(width("Missing, monospace"), width("Courier New"));
}
