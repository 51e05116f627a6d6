//! What the library gives a preview: pictures on demand, a dry run, and a monitor.

mod common;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use chickrender::{Format, Loader, Monitor, PrintedLine, Result, Scene};
use common::{bytes, decode_png, pictures};

const SPARKS: &str = "size = [60, 40]\nframes = 400\n[chick]\nsize = 12\nvel = [1, 0]\nedges = 'wrap'\n\
                      [[emitters]]\nvel = ['random(-1, 1)', 'random(-1, 1)']\nsize = 5\ndecay = 9\n";

const TIMELINE: &str = "timeline = [{ frame = 25, pause = 0.2 }, { frame = 280, until = 300, speed = 0.3 }, \
                        { frame = 310, until = 330, speed = 2.5 }]\n";

fn sketch(code: &str) -> String {
    format!("[sketch]\ncode = '''\nfunction setup() {{ createCanvas(60, 40); }}\n{code}\n'''\n")
}

#[test]
fn a_playback_gives_the_pictures_of_the_animation_in_any_order() {
    let dots = sketch("function draw() { background(0, 30); circle(random(60), random(40), 6); }");
    let scenes = [
        SPARKS.to_owned(),
        format!("background = [0, 0, 40, 90]\n{SPARKS}"),
        format!("background = [0, 0, 40, 60]\n{SPARKS}[[draw]]\ntype = 'circle'\nfill = [255, 0, 0, 2]"),
        format!("background = [0, 0, 40, 3]\n{SPARKS}"),
        format!("output.seamless = true\n{SPARKS}[[panels]]\nset.background = [9, 9, 9, 120]\n[[panels]]"),
        format!("frames = 400\n{dots}"),
        format!("background = [0, 0, 40, 90]\n{TIMELINE}{SPARKS}"),
        format!("frames = 400\n{TIMELINE}{dots}"),
    ];
    for text in scenes {
        let scene = Scene::parse(&text).unwrap();
        let truth = pictures(&scene);
        let mut playback = scene.play().unwrap();
        for frame in [1, 2, 390, 391, 400, 400, 30, 29, 350, 351, 1] {
            // It is often called away before it gets there.
            for _ in 0..frame % 2 * 300 {
                playback.seek(395, Instant::now()).unwrap();
            }
            while !playback.seek(frame, Instant::now()).unwrap() {}
            assert!(decode_png(&playback.png().unwrap()) == truth[frame as usize - 1], "frame {frame} of {text}");
        }
        assert!(
            playback.seek(scene.timeline().ticks + 1, Instant::now()).unwrap_err().to_string().contains("past the end")
        );
    }
}

#[test]
fn a_dry_run_fails_as_a_render_does() {
    let scene = Scene::parse(&format!("{SPARKS}[[checks]]\nalways = 'frame < 30'")).unwrap();
    let mut run = scene.dry_run().unwrap();
    let error = loop {
        match run.advance() {
            Ok(has_more) => assert!(has_more),
            Err(error) => break error,
        }
    };
    assert_eq!(run.tick(), Some(29));
    assert_eq!(error, scene.render(Format::Gif, std::io::sink()).unwrap_err());
}

/// Keeps each line once, by its step, its panel and its number. The word `stop` stops it.
#[derive(Default)]
struct Listener {
    lines: Mutex<BTreeMap<(u32, usize, u32), String>>,
    is_stopped: AtomicBool,
}

impl Monitor for Listener {
    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    fn will_read(&self, _: &Path) {}

    fn print(&self, line: PrintedLine) {
        self.is_stopped.fetch_or(line.text == "stop", Relaxed);
        self.lines.lock().unwrap().entry((line.step, line.panel, line.number)).or_insert(line.text);
    }

    fn take_back_first_step(&self, panel: usize) {
        self.lines.lock().unwrap().retain(|key, _| (key.0, key.1) != (1, panel));
    }
}

fn monitored(text: &str) -> (Result<Scene>, Arc<Listener>) {
    let listener = Arc::new(Listener::default());
    (Loader::new().monitor(listener.clone()).parse(text), listener)
}

fn printed_by(text: &str) -> Vec<String> {
    let (scene, listener) = monitored(text);
    scene.unwrap().dry_run().unwrap().finish().unwrap();
    listener.lines.lock().unwrap().values().cloned().collect()
}

#[test]
fn values_are_printed_as_a_console_would() {
    let cases = [
        ("'a', 1.5, null, undefined, 2n, Symbol('s')", "a 1.5 null undefined 2n Symbol(s)"),
        ("'%s is %d%c, 100%', 'x', 2.7, 'color: red', 9", "x is 2, 100% 9"),
        ("new (class Mover { pos = createVector(1, 2); })(), draw", "Mover {pos: vector[1, 2]} function draw()"),
        ("new Map([['a', new Set([1])]]), new Uint8Array(2)", "Map {\"a\" => Set {1}} Uint8Array [0, 0]"),
        ("[[[[1]]]], new RangeError('far')", "[[[[…]]]] RangeError: far"),
        ("((own) => (own.self = own))({})", "{self: (circular)}"),
        ("new Proxy({}, { ownKeys() { throw 1; } })", "(unprintable)"),
    ];
    for (values, expected) in cases {
        let text = format!("frames = 1\n{}", sketch(&format!("function draw() {{ console.log({values}); }}")));
        assert_eq!(printed_by(&text), [expected]);
    }
    let long = printed_by(&format!("frames = 1\n{}", sketch("function draw() { print(Array(1e9)); }")));
    assert_eq!(long[0].chars().count(), 501);
}

#[test]
fn printing_changes_no_picture() {
    let text = sketch(
        "const sly = { get x() { return random(); }, toString() { return random(); } };\n\
         function draw() { print(sly, '%s', sly, color(9)); background(200); circle(random(60), 20, 9); }",
    );
    let plain = bytes(&Scene::parse(&text).unwrap(), Format::Apng);
    assert!(bytes(&monitored(&text).0.unwrap(), Format::Apng) == plain);
}

#[test]
fn what_was_printed_with_a_wrongly_guessed_mouse_is_taken_back() {
    let code = sketch("function draw() { if (mouseX != 7) print('guessed'); print(mouseX); }");
    let text = format!("frames = 1\nmouse.pos = 'chick.pos'\n{code}[chick]\npos = [7, 7]");
    assert_eq!(printed_by(&text), ["7"]);
}

#[test]
fn a_monitor_stops_an_endless_loop_and_a_run() {
    let (looping, _) = monitored(&sketch("function draw() { print('stop'); for (;;); }"));
    let error = looping.err().unwrap().to_string();
    assert!(error.contains("interrupted"), "{error}");

    let (scene, listener) = monitored(SPARKS);
    listener.is_stopped.store(true, Relaxed);
    assert!(scene.unwrap().render(Format::Gif, std::io::sink()).unwrap_err().to_string().contains("was stopped"));
}
