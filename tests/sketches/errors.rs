//! A sketch's mistakes: each is shown at the author's own line, with its frame and a cure.

use crate::common::Sandbox;
use crate::{first_error, sketch_text};

/// The code, the text that the caret starts at, part of the message, and part of the cure.
const IN_CODE: [[&str; 4]; 18] = [
    ["const mode = HSB; function setup() {}", "HSB", "not defined", "move this into setup()"],
    [
        "function draw() { if (frameCount === 12) elipse(1, 2, 3); }",
        "elipse",
        "at frame 12, `elipse` is not defined",
        "`ellipse`",
    ],
    [
        "function draw() { const é = createVector(1, 2); print(é.ad(é, abs(é.x))); }",
        "é.ad",
        "`é.ad` is not a function",
        "`add`",
    ],
    ["function setup() { createCanvas(100, 100; }", "; }", "this is not JavaScript", "missing bracket"],
    ["let x = random(4); function setup() {}", "random", "frame 0", "move this into setup()"],
    ["let ball; function draw() { circle(ball.x, 2, 3); }", "ball.x", "of undefined", "give it a value first"],
    ["function setup() { size(9, 9); }", "size", "not defined", "`createCanvas`"],
    ["function setup() { createCanvas(9, 9, WEBGL); }", "createCanvas", "WEBGL", "leave it out"],
    ["function draw() { try { sphere(width); } catch {} }", "sphere", "`sphere` needs WebGL", "2D"],
    ["function setup() { new p5.Oscillator(); }", "p5.Osc", "needs sound", "sketch.replace"],
    ["async function setup() { await fetch('a.json'); }", "fetch", "needs the network", "loadJSON"],
    [
        "function setup() { loadImage('https://example.com/a.png', print, print); }",
        "loadImage",
        "network",
        "beside the sketch",
    ],
    ["function draw() { textFont('Lobster'); }", "textFont", "no font `Lobster`", "`fonts`"],
    ["function draw() { text('\u{1F9A4}', 1, 1); }", "text(", "no font can draw", "`fonts`"],
    ["function draw() { image(undefined, 0, 0); }", "image", "there is no image", "await"],
    [
        "function draw() { if (frameCount === 5) resizeCanvas(20, 20); }",
        "resizeCanvas",
        "at frame 5, the canvas changes",
        "one size",
    ],
    ["async function draw() { await 1; const y = 2 ** 2 + nope; }", "nope", "at frame 1", "declare it"],
    ["new p5(() => {}); new p5(() => {}) ;", "p5(() => {}) ;", "second sketch", "[[panels]]"],
];

#[test]
fn a_mistake_in_the_code_has_its_place_its_frame_and_a_cure() {
    for [code, culprit, message, cure] in IN_CODE {
        let error = first_error(&sketch_text("", &format!("// A comment.\n{code}")));
        let column = 1 + code[..code.find(culprit).unwrap()].chars().count();
        assert_eq!(error.location().map(|place| [place.line, place.column]), Some([5, column]), "{code}: {error:?}");
        assert!(error.message().contains(message) && error.hints().concat().contains(cure), "{code}: {error:?}");
    }
}

#[test]
fn a_mistake_in_the_scene_has_its_line_and_a_cure() {
    const CODE: &str = "[sketch]\ncode = 'let a = 1, aa = { x: 1 }; function draw() {}'\n";
    let mistakes = [
        ("replace = [['let b', '']]", "does not hold this text", "as it is now"),
        ("replace = [['let a = 2, aa = { x: 1 }; function', '']]", "does not hold", "the nearest is `let a = 1"),
        ("replace = [[' = ', '']]", "more than once", "more of the line"),
        ("replace = ['a', 'b']", "not a pair", "[[\"old text\""),
        ("replace = [['draw() {', 'draw() { nope;']]", "`nope` is not defined", "declare"),
        ("probes = [{ pos = 'aa' }]", "needs a finite x and y", "each ="),
        ("probes = [{ pos = ['a', 'b +'] }]", "not JavaScript", "bracket"),
        ("probes = [{ each = 'aa' }]", "needs an array", "Set"),
        ("probes = [{ vars = { v = '[1, 2]' } }]", "needs a finite number", "a pair"),
        ("keys.spcae = 1", "no key `spcae`", "`space`"),
        ("background = [0, 20]", "cannot leave trails", "background()"),
    ];
    for (line, message, cure) in mistakes {
        let text = if line.starts_with("replace") { format!("{CODE}{line}") } else { format!("\n\n{line}\n{CODE}") };
        let error = first_error(&text);
        assert_eq!(error.location().map(|place| place.line), Some(3), "{line}: {error:?}");
        assert!(error.message().contains(message) && error.hints().concat().contains(cure), "{line}: {error:?}");
    }
    assert!(first_error("[[probes]]\npos = 'a'").message().contains("this scene has none"));
    assert!(first_error("[sketch]").message().contains("no code"));
    assert!(first_error("sketch.code = 'let a;'").message().contains("neither setup() nor draw()"));
}

#[test]
fn a_place_survives_pages_escapes_replacements_and_libraries() {
    let sandbox = Sandbox::new();
    let report = |file: &str| sandbox.run(&[file, "-o", "a.gif"]).stderr;
    sandbox.write("page.html", "<p>Привет</p>\r\n<script>\r\nfunction draw() {\r\n  nope();\r\n}\r\n</script>");
    assert!(report("page.html").contains("page.html:4:3"));
    sandbox.write("escaped.toml", r#"sketch.code = "function draw() {\n text(\"a\", 1, 1); nope(); }""#);
    assert!(report("escaped.toml").contains("escaped.toml:1:55"));
    sandbox.write("a.js", "// one\nfunction draw() {\n  nope();\n}");
    sandbox.write("replaced.toml", "[sketch]\nfiles = 'a.js'\nreplace = [['// one', \"\\n\\n\\n\"]]");
    assert!(report("replaced.toml").contains("a.js:3:3"));
    sandbox
        .write("lib.min.js", "function helper(a){return a.b.c}")
        .write("b.js", "function draw() {\n  helper({});\n}");
    sandbox.write("library.toml", "sketch.files = ['lib.min.js', 'b.js']");
    assert!(report("library.toml").contains("b.js:2:3"));
    sandbox.write("remote.html", "\n<script src='https://cdn.example/matter.js'></script>");
    assert!(
        report("remote.html").contains("remote.html:2:1")
            && report("remote.html").contains("save it beside the sketch")
    );
}

#[test]
fn a_shape_at_nan_draws_nothing() {
    let code = "function draw() { background(9); circle(NaN, 5, 20); rect(1, 1, 1 / 0, 9); line(0, 0, undefined, 9); text('a', NaN, 9); }";
    assert!(
        crate::common::still(&crate::sketch("frames = 1", code, &[])).pixels().all(|pixel| pixel.0 == [9, 9, 9, 255])
    );
}
