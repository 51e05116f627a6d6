//! A sketch is untrusted: its time, its memory and its files are bounded, and it harms no other figure.

use crate::common::Sandbox;
use crate::{first_error, sketch_text};

fn message_at_frame_3(statement: &str, more: &str) -> String {
    let code = format!("const kept = []; function draw() {{ if (frameCount === 3) {{ {statement} }} }}");
    let error = first_error(&(sketch_text("", &code) + more));
    assert!(error.message().starts_with("at frame 3, ") && !error.hints().is_empty(), "{error:?}");
    error.message().into()
}

#[test]
fn an_endless_loop_is_stopped_however_it_hides() {
    let loops = [
        "for (;;) {}",
        "for (;;) try { for (;;) {} } catch {}",
        "for (;;) new Promise(() => { for (;;) {} });",
        "const again = () => Promise.resolve().then(again); again();",
        "/(a+)+$/.test('a'.repeat(99) + 'b');",
        "for (;;) circle(random(99), 9, 9);",
    ];
    for statement in loops {
        assert!(message_at_frame_3(statement, "time_limit = 1").contains("past the limit of 1 s"), "{statement}");
    }
}

#[test]
fn endless_recursion_is_stopped() {
    let recursions = ["const f = () => f() + 1; f();", "const f = () => [0].map(f); f();"];
    for statement in recursions {
        assert!(message_at_frame_3(statement, "").contains("too deeply"), "{statement}");
    }
}

#[test]
fn a_memory_hog_is_stopped() {
    let hogs = [
        "for (;;) kept.push(new Float64Array(1e7));",
        "for (;;) kept.push(createGraphics(2000, 2000));",
        "beginShape(); for (;;) vertex(1, 2);",
        "new ArrayBuffer(2e9);",
    ];
    for statement in hogs {
        assert!(message_at_frame_3(statement, "").contains("past the limit of 512 MiB"), "{statement}");
    }
}

#[test]
fn images_that_a_sketch_has_lost_do_not_count() {
    let code =
        "function draw() { const lost = createGraphics(1500, 1500); lost.self = lost; createImage(1500, 1500); }";
    assert!(crate::common::rows(&crate::sketch("frames = 60", code, &[])).is_empty());
}

#[test]
fn a_huge_canvas_is_refused() {
    assert!(message_at_frame_3("createCanvas(50000, 9);", "").contains("16,384 a side"));
    assert!(message_at_frame_3("createCanvas(5000, 4000);", "").contains("16,777,216 pixels"));
    assert!(message_at_frame_3("createImage(9000, 9000);", "").contains("past the limit"));
    assert!(message_at_frame_3("pixelDensity(1000);", "").contains("past the limit"));
}

/// A book in the working folder, with a secret beside it.
fn book_with(code: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for path in ["secret.txt", "book/.env", "book/.git/config", "book/shared.txt", "book/one/own.txt"] {
        sandbox.write(path, "words");
    }
    sandbox.write("book/one/sketch.js", code);
    sandbox
}

fn refusal(sandbox: &Sandbox, file: &str) -> Option<String> {
    let output =
        sandbox.command(&[file, "-o", "a.png", "--frames", "1"]).current_dir(sandbox.path("book")).output().unwrap();
    (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap())
}

fn reading(path: &str) -> String {
    format!("async function setup() {{ try {{ await loadStrings({path:?}, print, print); }} catch {{}} }}")
}

#[test]
fn it_reads_its_own_folder_and_the_working_folder() {
    for path in ["own.txt", "./own.txt", "../shared.txt"] {
        let code = format!("async function setup() {{ if ((await loadStrings({path:?}))[0] !== 'words') throw 1; }}");
        assert_eq!(refusal(&book_with(&code), "one/sketch.js"), None);
    }
}

#[test]
fn a_hidden_file_and_a_path_that_leaves_are_refused_even_if_the_sketch_catches_it() {
    let paths = [
        ("../.env", "hidden"),
        ("../.git/config", "hidden"),
        ("../../secret.txt", "outside"),
        ("../../absent.txt", "outside"),
        ("..\\..\\secret.txt", "outside"),
    ];
    for (path, why) in paths {
        let report = refusal(&book_with(&reading(path)), "one/sketch.js").unwrap();
        assert!(report.contains(why) && report.contains("sketch.js:1:") && !report.contains("words"), "{report}");
    }
    let sandbox = book_with("");
    sandbox.write("book/one/sketch.js", reading(sandbox.path("secret.txt").to_str().unwrap()));
    assert!(refusal(&sandbox, "one/sketch.js").unwrap().contains("outside"));
    sandbox.write("book/one/index.html", "<script src='../../secret.txt'></script>");
    assert!(refusal(&sandbox, "one/index.html").unwrap().contains("outside"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_before_a_path_is_judged() {
    for (target, why) in [("../../secret.txt", "outside"), ("../.env", "hidden")] {
        let sandbox = book_with(&reading("link.txt"));
        std::os::unix::fs::symlink(target, sandbox.path("book/one/link.txt")).unwrap();
        assert!(refusal(&sandbox, "one/sketch.js").unwrap().contains(why));
    }
}

#[test]
fn it_writes_nothing_and_imports_nothing() {
    let code = "function setup() {
        save('a.txt'); saveCanvas('b'); saveJSON({}, 'c.json'); print('noise');
        const writer = createWriter('d.txt'); writer.print(1); writer.close();
        if (typeof std + typeof os + typeof require + typeof __host !== 'undefined'.repeat(4)) throw 1;
    }";
    let sandbox = Sandbox::new();
    let run = sandbox.write("a.js", code).ok(&["a.js", "-q", "-o", "a.png"]);
    assert!(run.stdout.is_empty() && run.stderr.is_empty());
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 2);
    assert!(
        first_error(&sketch_text("", "async function setup() { await import('./host.js'); }"))
            .message()
            .contains("cannot import")
    );
}

#[test]
fn no_figure_is_written_over_a_file_that_a_sketch_reads() {
    let sandbox = Sandbox::new();
    sandbox.write("first.js", "function setup() { background(9); }").ok(&["first.js", "-o", "photo.png"]);
    let photo = sandbox.read("photo.png");
    for code in [
        "function preload() { loadImage('pho' + 'to.png'); } function draw() {}",
        "function draw() { if (frameCount === 9) loadImage('photo.png'); }",
    ] {
        assert_ne!(sandbox.write("a.js", code).run(&["a.js", "-o", "photo.png"]).status, Some(0));
        assert_eq!(sandbox.read("photo.png"), photo);
    }
}

#[test]
fn a_bad_sketch_stops_no_other_figure() {
    let sandbox = Sandbox::new();
    sandbox.write("book/a.toml", "[sketch]\ntime_limit = 0.2\ncode = 'function draw() { while (frameCount === 2); }'");
    sandbox.write("book/b.toml", "sketch.code = 'function setup() { setup(); }'");
    sandbox.write("book/c.toml", "sketch.code = 'function draw() { circle(frameCount, 9, 9); }'");
    assert_eq!(sandbox.run(&["book"]).status, Some(1));
    assert!(sandbox.read("out/c.gif").starts_with(b"GIF89a") && !sandbox.path("out/a.gif").exists());
}
