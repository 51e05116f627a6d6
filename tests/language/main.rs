//! The scene language, held to the manual sentence by sentence.

mod books;
#[path = "../common/mod.rs"]
mod common;
mod formulas;
mod input;
mod ordinary_files;
mod text;
mod timeline;
mod timing;

use chickrender::Scene;
use common::{Row, rows, scene};

/// Has the scene's own checks judge each claim at its last frame.
#[track_caller]
fn assert_finally(text: &str, claims: &[&str]) {
    let checks: String = claims.iter().map(|claim| format!("\n[[checks]]\nfinally = \"{claim}\"")).collect();
    scene(&format!("{text}{checks}"), &[]).validate().unwrap_or_else(|error| panic!("{error}"));
}

/// What loading or running a scene says.
#[track_caller]
fn error_of(text: &str) -> String {
    Scene::parse(text).and_then(|scene| scene.validate()).expect_err(text).to_string()
}

/// The x of each member of a group, frame after frame.
#[track_caller]
fn xs(text: &str, group: &str) -> Vec<f64> {
    rows(&scene(text, &[])).iter().filter(|row| row.name == group).map(|row: &Row| row.pos[0]).collect()
}

#[test]
fn a_false_claim_is_noticed() {
    assert!(error_of("[chick]\n[[checks]]\nfinally = \"1 + 1 == 3\"").contains("this check is false"));
}
