//! The clock, walls and links, against closed forms.

mod common;

#[path = "mechanics/boxes.rs"]
mod boxes;
#[path = "mechanics/clock.rs"]
mod clock;
#[path = "mechanics/links.rs"]
mod links;
#[path = "mechanics/walls.rs"]
mod walls;

use common::{Row, rows, scene};

const G: f64 = 9.81;

/// Metres and seconds, with y up.
const EARTH: &str = r#"
physics = { dt = 0.02, substeps = 40 }
forces = [{ type = "gravity", vector = [0, -9.81] }]
"#;

/// The rows of a group from frame 1 on.
#[track_caller]
fn track(text: &str, overrides: &[&str], name: &str) -> Vec<Row> {
    let mut rows = rows(&scene(text, overrides));
    rows.retain(|row| row.name == name && row.frame > 0);
    rows
}

/// The value of a vector formula at the end of each frame.
#[track_caller]
fn measured(text: &str, overrides: &[&str], formula: &str) -> Vec<[f64; 2]> {
    let gauge = format!("{text}\n[[targets]]\nname = 'gauge'\n[[rules]]\non = 'gauge'\ndo = 'pos = {formula}'\n");
    track(&gauge, overrides, "gauge").into_iter().map(|row| row.pos).collect()
}

fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    length([a[0] - b[0], a[1] - b[1]])
}

/// Every value must be within a share of what is expected. It prints the worst, for `--nocapture`.
#[track_caller]
fn assert_within(what: &str, values: impl IntoIterator<Item = f64>, expected: f64, share: f64) {
    let errors: Vec<_> = values.into_iter().map(|value| (value / expected - 1.0).abs()).collect();
    let worst = errors.iter().copied().max_by(f64::total_cmp).expect("there are values");
    println!("{what}: {worst:.1e}");
    assert!(worst <= share, "{what} is out by {worst} of {expected}");
}
