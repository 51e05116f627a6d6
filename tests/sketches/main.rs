//! Sketches: p5's API against recordings of the real one, probes, figures, errors and guards.

#[path = "../common/mod.rs"]
mod common;
mod errors;
mod figures;
mod guards;
mod odd_arguments;
mod p5;
mod probes;
mod world;

use chickrender::Scene;

/// A scene that runs some code. `rest` comes before it, and may hold any keys and sections but `[sketch]`.
fn sketch_text(rest: &str, code: &str) -> String {
    format!("{rest}\n[sketch]\ncode = '''\n{code}\n'''\n")
}

fn sketch(rest: &str, code: &str, overrides: &[&str]) -> Scene {
    common::scene(&sketch_text(rest, code), overrides)
}

/// What a JavaScript expression comes to after each frame, as JSON.
fn values(rest: &str, code: &str, expression: &str) -> Vec<serde_json::Value> {
    let frames = common::scene(&sketch_text(rest, code), &[]).frames();
    // A probe is read after the set-up too. This one keeps a log from then on, and throws it after the last frame.
    let report = format!(
        "(() => {{
            if (!globalThis.kept) return (globalThis.kept = []), [0, 0];
            kept.push(JSON.stringify({expression}));
            if (kept.length === {frames}) throw `[${{kept}}]`;
            return [0, 0];
        }})()"
    );
    let text = format!("{}[[probes]]\npos = '''{report}'''\n", sketch_text(rest, code));
    let message = first_error(&text).message().to_owned();
    serde_json::from_str(message.split_once("threw ").unwrap_or_else(|| panic!("{message}")).1).unwrap()
}

/// The first thing that is wrong with a scene, when it is loaded or when it runs.
fn first_error(text: &str) -> chickrender::Diagnostic {
    let outcome = Scene::parse(text).and_then(|scene| scene.render(chickrender::Format::Csv, std::io::sink()));
    outcome.expect_err("it should fail").diagnostics()[0].clone()
}
