//! What the command says about each mistake. `make bless` rewrites the reports; read the difference.
//!
//! A file in `tests/mistakes/` holds cases, each in parts:
//!
//! ```text
//! === what is wrong
//! the text of scene.toml
//! --- parent.toml
//! the text of any other file
//! --- arguments
//! scene.toml --frame 900
//! --- report
//! what goes to standard error
//! ```
//!
//! Only the first part and the report are needed.

mod common;

use common::{Sandbox, repo};

const REPORT: &str = "--- report\n";

/// Runs a command that must fail, say how to mend the mistake, and write nothing.
#[track_caller]
fn refusal(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let run = sandbox.run(arguments);
    assert!(matches!(run.status, Some(1 | 2)), "{run:?}");
    assert!(run.stderr.contains("help: "), "{}", run.stderr);
    assert_eq!(sandbox.path("out").read_dir().into_iter().flatten().count(), 0);
    run.stderr.trim_end().lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

fn report_on(case: &str) -> String {
    let (title, parts) = case.split_once('\n').unwrap();
    println!("{title}");
    let sandbox = Sandbox::new();
    let parts = format!("scene.toml\n{parts}");
    let mut arguments = vec!["scene.toml"];
    for part in parts.split("--- ") {
        match part.split_once('\n').unwrap() {
            ("arguments", words) => arguments = words.split_whitespace().collect(),
            (name, text) => _ = sandbox.write(name, text),
        }
    }
    refusal(&sandbox, &arguments)
}

fn compare(name: &str) {
    let path = repo(&format!("tests/mistakes/{name}.txt"));
    let is_blessed = std::env::var_os("BLESS").is_some();
    let mut cases = Vec::new();
    for case in format!("\n{}", std::fs::read_to_string(&path).unwrap()).split("\n=== ").skip(1) {
        let (given, expected) = case.split_once(REPORT).unwrap_or((case, ""));
        let report = report_on(given);
        assert!(is_blessed || report == expected, "{given}\nexpected:\n{expected}\nbut it says:\n{report}");
        cases.push(format!("=== {given}{REPORT}{report}"));
    }
    if is_blessed {
        std::fs::write(path, cases.join("\n")).unwrap();
    }
}

#[test]
fn toml() {
    compare("toml");
}

#[test]
fn camera() {
    compare("camera");
}

#[test]
fn keys() {
    compare("keys");
}

#[test]
fn values() {
    compare("values");
}

#[test]
fn explainers() {
    compare("explainers");
}

#[test]
fn formulas() {
    compare("formulas");
}

#[test]
fn text() {
    compare("text");
}

#[test]
fn timeline() {
    compare("timeline");
}

#[test]
fn mechanics() {
    compare("mechanics");
}

#[test]
fn physics() {
    compare("physics");
}

#[test]
fn charts() {
    compare("charts");
}

#[test]
fn paint() {
    compare("paint");
}

#[test]
fn svg() {
    compare("svg");
}

#[test]
fn books() {
    compare("books");
}

#[test]
fn runs() {
    compare("runs");
}

fn report_on_bytes(scene: impl AsRef<[u8]>) -> String {
    refusal(Sandbox::new().write("scene.toml", scene), &["scene.toml"])
}

#[test]
fn a_huge_line_or_name_is_trimmed() {
    let long = "x".repeat(100_000);
    let points = "[1, 2], ".repeat(20_000);
    for (scene, culprit) in [
        (format!("[[bodies]]\npos = [{points}\"centr\", {points}]"), "centr"),
        (format!("[chick]\nsize = \"{long}\""), "unknown name `xxx"),
        (format!("[chick]\n{long} = 1"), "unknown key `xxx"),
        (format!("[chick]\nsize = {long}"), "needs quotes"),
    ] {
        let report = report_on_bytes(scene);
        assert!(report.contains(culprit) && report.contains('^') && report.len() < 2000, "{report}");
    }
}

#[test]
fn a_file_that_is_not_utf8_says_so() {
    let windows_1251 = b"[chick]\nname = \"\xf6\xfb\xef\xe0\"".to_vec();
    let utf16 = "\u{feff}[chick]\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let unmarked_utf16 = "[chick]\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows_1251, utf16, unmarked_utf16] {
        let report = report_on_bytes(bytes);
        assert!(report.starts_with("error: this file is not UTF-8") && report.contains("scene.toml"), "{report}");
    }
}

#[test]
fn line_endings_of_old_macs_are_named() {
    assert!(report_on_bytes("frames = 3\r[chick]\r").contains("LF or CRLF"));
}

#[test]
fn a_mark_and_crlf_do_not_move_the_caret() {
    let scene = "frames = 3\n[chick]\nsize = \"\"\"\n  2 *\n  lief\"\"\"\n";
    assert_eq!(report_on_bytes(format!("\u{feff}{}", scene.replace('\n', "\r\n"))), report_on_bytes(scene));
}

#[test]
fn only_the_first_twenty_are_shown() {
    let keys: String = (0..50).map(|number| format!("wrong{number} = 1\n")).collect();
    assert_eq!(report_on_bytes(keys).matches("error: ").count(), 20);
}
