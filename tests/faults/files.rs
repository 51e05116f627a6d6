//! Files, signals and the shell.

use std::fs;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use chickrender::Format;
use chickrender::batch::Batch;
use serde_json::{Value, json};

use crate::common::{Sandbox, bytes, repo, scene};

const SCENE: &str = "frames = 3\nsize = [60, 60]\n[[emitters]]\nrate = 9\nvel = \"random_2d() * 9\"\n";
const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";

#[track_caller]
fn assert_fails(sandbox: &Sandbox, arguments: &[&str], status: i32, words: &str) {
    let run = sandbox.run(arguments);
    let stderr = run.stderr.replace(std::path::MAIN_SEPARATOR, "/");
    assert!(run.status == Some(status) && stderr.contains(words), "{arguments:?}: {run:?}");
}

/// The names in a folder, in order.
fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// One key of each figure in the report of a run.
fn reported(sandbox: &Sandbox, arguments: &[&str], key: &str) -> Value {
    let report: Value = serde_json::from_slice(&sandbox.run(&[arguments, &["--json"]].concat()).stdout).unwrap();
    report["figures"].as_array().unwrap().iter().map(|figure| figure[key].clone()).collect()
}

#[test]
fn outputs_that_some_system_takes_for_one_file_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", SCENE).write("one/Hen.toml", SCENE).write("two/hen.toml", SCENE);
    for [first, second] in [
        ["out/a.gif", "out/A.GIF"],
        ["out/x/a.gif", "out/X/a.gif"],
        ["out/ёж.gif", "out/Ёж.gif"],
        ["out/caf\u{e9}/a.gif", "out/cafe\u{301}/a.gif"],
        ["out/\u{b2ec}.gif", "out/\u{1103}\u{1161}\u{11af}.gif"],
        ["out/ς.gif", "out/σ.gif"],
        ["out/f%02d.png", "out/F%02d.png"],
        ["out/f1%02d.png", "OUT/F103.png"],
    ] {
        assert_fails(&sandbox, &["a.toml", "-o", first, "-o", second], 1, "two figures would be written");
    }
    assert_fails(&sandbox, &["one", "two", "-o", "out"], 1, "out/Hen.gif from one/Hen.toml, and out/hen.gif");
    assert!(!sandbox.path("out").exists());
    sandbox.ok(&["a.toml", "-o", "out/cafe.gif", "-o", "out/café.gif", "-o", "out/f%02d.png", "-o", "out/F04.png"]);
}

#[test]
fn an_output_that_some_system_takes_for_an_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "frames = 3\ndraw = [{ type = \"image\", file = \"art/Hen2.png\" }]");
    sandbox.write("art/Hen2.png", bytes(&scene(SCENE, &[]), Format::Png));
    for output in ["art/hen2.png", "ART/Hen2.png", "art/HEN%d.png"] {
        // Where capitals make no difference, the output is the input itself, and is named as it was typed.
        let file = output.replace("%d", "2");
        let input = if sandbox.path(&file).exists() { &file } else { "art/Hen2.png" };
        assert_fails(&sandbox, &["a.toml", "-o", output], 1, &format!("{input} is an input"));
    }
}

#[test]
fn a_scene_gives_the_same_bytes_with_either_line_ending() {
    let text = fs::read_to_string(repo("tests/faults/scenes/crlf-hop.toml")).unwrap().replace('\r', "");
    let [unix, windows] = [text.clone(), text.replace('\n', "\r\n")].map(|text| scene(&text, &[]));
    assert_eq!(windows.description(), Some("Two\nlines"));
    for format in [Format::Gif, Format::Png, Format::Svg, Format::Pdf, Format::Csv] {
        assert!(bytes(&unix, format) == bytes(&windows, format), "{format:?}");
    }
}

#[test]
fn a_check_names_line_endings_only_when_they_are_the_whole_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", SCENE);
    for file in ["a.svg", "a.csv", "a.pdf"] {
        // Longer than any buffer.
        let check = ["a.toml", "--frames=200", "-o", file, "--check"];
        sandbox.ok(&check[..4]);
        let converted = sandbox.read(file).split(|byte| *byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
        assert_fails(sandbox.write(file, &converted), &check, 1, "line endings");
        assert_eq!(reported(&sandbox, &check, "cause"), json!(["line endings"]));
        for other in [&converted[..converted.len() - 3], &[&converted[..], b"more"].concat()] {
            assert_eq!(reported(sandbox.write(file, other), &check, "cause"), json!([null]));
        }
    }
}

#[test]
fn a_git_lfs_pointer_is_named_in_place_of_a_figure_an_image_or_a_font() {
    let sandbox = Sandbox::new();
    for (output, file) in [("a.gif", "a.gif"), ("%d.png", "2.png")] {
        let check = ["a.toml", "-o", output, "--check"];
        sandbox.write("a.toml", SCENE).ok(&check[..3]);
        assert_fails(sandbox.write(file, LFS_POINTER), &check, 1, "git lfs pull");
        assert_eq!(reported(&sandbox, &check, "cause"), json!(["Git LFS pointer"]));
    }
    for text in ["draw = [{ type = \"image\", file = \"2.png\" }]", "fonts = [\"2.png\"]"] {
        assert_fails(sandbox.write("b.toml", text), &["b.toml"], 1, "git lfs pull");
    }
}

fn in_two_languages() -> Sandbox {
    let texts = "title = { en = \"Moon\", ru = \"Луна\" }\n\
                 draw = [{ type = \"text\", pos = [5, 20], text = { en = \"up\", ru = \"верх\" } }]";
    let sandbox = Sandbox::new();
    sandbox.write("scenes/a.toml", format!("{texts}\n{SCENE}[variants.print]\n[variants.web]"));
    sandbox
}

#[test]
fn several_languages_are_named_apart_and_one_is_not() {
    let cases: [(&str, &[&str]); 7] = [
        ("-o out --lang en,ru", &["a.en.gif", "a.ru.gif"]),
        ("-o out --lang en --lang ru --variant print", &["a.print.en.gif", "a.print.ru.gif"]),
        ("-o out/b.svg --lang en,ru --variant print", &["b.en.svg", "b.ru.svg"]),
        (
            "-o out/b.svg --lang en,ru --variant print --variant web",
            &["b.print.en.svg", "b.print.ru.svg", "b.web.en.svg", "b.web.ru.svg"],
        ),
        ("-o out/%d.png --lang en,ru --frames 2", &["1.en.png", "1.ru.png", "2.en.png", "2.ru.png"]),
        ("-o out --lang ru", &["a.gif"]),
        ("-o out --lang ru,ru", &["a.gif"]),
    ];
    for (options, files) in cases {
        let sandbox = in_two_languages();
        let arguments: Vec<_> = ["scenes/a.toml"].into_iter().chain(options.split(' ')).collect();
        sandbox.ok(&arguments);
        assert_eq!(names(&sandbox, "out"), files);
        sandbox.ok(&[&arguments[..], &["--check"]].concat());
    }
}

#[test]
fn each_of_several_languages_is_rendered_reported_shown_and_validated() {
    let sandbox = in_two_languages();
    assert_eq!(reported(&sandbox, &["scenes", "--lang=en,ru"], "lang"), json!(["en", "ru"]));
    let gallery = String::from_utf8(sandbox.read("out/index.html")).unwrap();
    assert!(gallery.contains("<h3>Moon</h3>") && gallery.contains("<h3>Луна</h3>"));
    sandbox.ok(&["scenes", "--lang=ru"]);
    assert!(sandbox.read("out/a.ru.gif") == sandbox.read("out/a.gif"));
    assert!(sandbox.read("out/a.en.gif") != sandbox.read("out/a.gif"));
    sandbox.ok(&["validate", "scenes", "--lang=en,ru"]);
    assert_fails(&sandbox, &["validate", "scenes", "--lang=en,ko"], 1, "no version in `ko`");
}

#[test]
fn what_takes_one_language_says_so() {
    let sandbox = in_two_languages();
    assert_fails(&sandbox, &["scenes", "--lang=en,ru", "-o-", "--format=gif"], 2, "standard output takes one language");
    assert_fails(&sandbox, &["watch", "missing.toml", "--lang=en,ru"], 2, "`watch` takes one language");
    assert_fails(&sandbox, &["scenes", "--lang=en,../ru"], 2, "not a language code");
    #[cfg(unix)]
    assert_fails(&sandbox, &["scenes/a.toml", "--lang=en,ru", "-o/dev/fd/1", "--format=gif"], 2, "takes one language");
}

/// Renders 150 frames, and has a rival start and end during the last of them. Says whether that succeeded.
fn render_around(sandbox: &Sandbox, rival: &[&str]) -> bool {
    let batch = Batch {
        inputs: vec![sandbox.write("a.toml", SCENE.replace("frames = 3", "frames = 150")).path("a.toml")],
        outputs: vec![sandbox.path("out/%03d.png")],
        ..Batch::default()
    };
    let steps = AtomicU32::new(0);
    let report = batch.plan().unwrap().run(&|| {
        if steps.fetch_add(1, Relaxed) == 150 {
            sandbox.ok(&[&["a.toml", "-o", "out/%03d.png"], rival].concat());
        }
    });
    assert!(steps.into_inner() > 150, "the rival never ran");
    report.is_success()
}

#[test]
fn a_run_fails_rather_than_mix_its_frames_with_a_rivals() {
    let assert_whole = |sandbox: &Sandbox, options: &[&str], count: usize| {
        sandbox.ok(&[&["a.toml", "-o", "out/%03d.png", "--check"], options].concat());
        assert_eq!(names(sandbox, "out").len(), count);
    };
    let sandbox = Sandbox::new();
    let longer = ["--seed=9", "--frames=160"];
    assert!(!render_around(&sandbox, &longer));
    assert_whole(&sandbox, &longer, 160);

    let sandbox = Sandbox::new();
    assert!(render_around(&sandbox, &["--seed=9", "--frames=20"]));
    assert_whole(&sandbox, &[], 150);

    // This run finds its own frames there, and so sets none aside.
    assert!(!render_around(&sandbox, &["--seed=9"]));
    assert_whole(&sandbox, &["--seed=9"], 150);
}

#[test]
fn runs_that_race_leave_one_whole_sequence() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", SCENE);
    for round in 0..4 {
        let seeds = [1, 2, 3].map(|seed| format!("--seed={}", 10 * round + seed));
        let run = |seed: &str, more: &[&str]| {
            sandbox.run(&[&["a.toml", "--frames=150", "-o", "out/%03d.png", seed], more].concat()).status
        };
        std::thread::scope(|scope| seeds.iter().for_each(|seed| _ = scope.spawn(|| run(seed, &[]))));
        assert_eq!(seeds.iter().filter(|seed| run(seed, &["--check"]) == Some(0)).count(), 1);
        assert_eq!(names(&sandbox, "out").len(), 150);
    }
}

/// Starts a render that would run for very long, and signals it once it is writing. Gives the signal that it died of.
#[cfg(unix)]
fn stop(output: &str, signal: &str) -> Option<i32> {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    let sandbox = Sandbox::new();
    let mut child =
        sandbox.write("a.toml", SCENE).command(&["a.toml", "--frames=1000000", "-o", output]).spawn().unwrap();
    while names(&sandbox, "out").is_empty() {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it wrote anything");
        std::thread::yield_now();
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
    let status = child.wait().unwrap();
    assert_eq!(names(&sandbox, "out"), [""; 0]);
    status.signal()
}

#[test]
#[cfg(unix)]
fn a_stopped_render_tidies_up_and_dies_of_the_same_signal() {
    for (signal, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        // The tests may themselves be run under `nohup`, or in the background.
        let script = format!("kill -{signal} $$");
        let is_ignored = std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success();
        for output in ["out/a.gif", "out/%d.png"].into_iter().filter(|_| !is_ignored) {
            assert_eq!(stop(output, signal), Some(number));
        }
    }
}

#[test]
#[cfg(unix)]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let sandbox = Sandbox::new();
    // The shell signals it for as long as it runs.
    let script = "trap '' HUP INT TERM; \"$0\" a.toml --frames=3000 -qo a.gif & render=$!
        while kill -HUP $render && kill -INT $render && kill -TERM $render; do sleep 0.01; done 2> /dev/null &
        wait $render; status=$?; wait; exit $status";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_chickrender")]).current_dir(sandbox.write("a.toml", SCENE).path(""));
    assert!(shell.status().unwrap().success() && sandbox.path("a.gif").exists());
}

#[test]
#[cfg(windows)]
fn the_command_that_mends_works_as_printed_in_cmd() {
    use std::os::windows::process::CommandExt;

    let sandbox = Sandbox::new();
    sandbox.write("one/a.toml", SCENE);
    let check = [r"one\a.toml", "--check", "-o", r"Anna's рисунки\", "--set", r#"background = "skyblue""#, "--seed=2"];
    let run = sandbox.run(&check);
    let mend = run.stderr.lines().find_map(|line| line.strip_prefix("to mend, run: ")).unwrap();
    assert!(mend.starts_with(r"chickrender one\a.toml -o "), "{mend}");
    let program = std::path::absolute(env!("CARGO_BIN_EXE_chickrender")).unwrap();
    let mut shell = std::process::Command::new("cmd");
    shell.arg("/c").raw_arg(mend).env("PATH", program.parent().unwrap()).current_dir(sandbox.path(""));
    assert!(shell.status().unwrap().success());
    sandbox.ok(&check);
}
