//! Scenes that authors write every day, and that are easy to get wrong in silence. Each kind has a module.

#[path = "../common/mod.rs"]
mod common;

mod files;
mod formats;
mod text;

use chickrender::Scene;

/// A scene of `tests/faults/scenes`, with overrides as `--set` takes them.
#[track_caller]
fn load(name: &str, overrides: &[&str]) -> Scene {
    let path = common::repo(&format!("tests/faults/scenes/{name}.toml"));
    common::loader(overrides).load(path).unwrap_or_else(|error| panic!("{error}"))
}
