//! The simulation against the laws of physics, and against the rules of the scene format.

mod common;

#[path = "physics/actions.rs"]
mod actions;
#[path = "physics/contacts.rs"]
mod contacts;
#[path = "physics/crowds.rs"]
mod crowds;
#[path = "physics/emitters.rs"]
mod emitters;
#[path = "physics/forces.rs"]
mod forces;

use common::{Row, Sandbox, rows, scene};

/// The members of a group at the end of a frame, where the run is cut short.
#[track_caller]
fn members(text: &str, overrides: &[&str], name: &str, frame: u32) -> Vec<Row> {
    let mut rows = rows(&scene(text, &[&[&format!("frames={frame}")[..]], overrides].concat()));
    rows.retain(|row| row.name == name && row.frame == frame);
    rows
}

#[track_caller]
fn chick(text: &str, overrides: &[&str], frame: u32) -> Row {
    members(text, overrides, "chick", frame).remove(0)
}

#[track_caller]
fn assert_near(found: [f64; 2], expected: [f64; 2]) {
    assert!((0..2).all(|axis| (found[axis] - expected[axis]).abs() < 1e-9), "{found:?} is not {expected:?}");
}

/// Twelve balls, whose masses are 1 to 12.
const BALLS: &str = r#"
[[bodies]]
name = "balls"
count = 12
mass = "i + 1"
size = 30
pos = ["100 + 60 * (i % 4)", "120 + 60 * floor(i / 4)"]
vel = "(center - pos) / 60 + random_2d()"
"#;

fn momentum(balls: &[Row]) -> [f64; 2] {
    [0, 1].map(|axis| balls.iter().map(|ball| (ball.index + 1) as f64 * ball.vel[axis]).sum())
}

fn energy(balls: &[Row]) -> f64 {
    let of_one = |ball: &Row| (ball.index + 1) as f64 * (ball.vel[0] * ball.vel[0] + ball.vel[1] * ball.vel[1]) / 2.0;
    balls.iter().map(of_one).sum()
}

/// The balls as they start, and after 200 frames under `law`, which must have acted on most.
fn before_and_after(law: &str) -> [Vec<Row>; 2] {
    let [before, after] = [members(BALLS, &[], "balls", 1), members(&format!("{BALLS}{law}"), &[], "balls", 200)];
    assert!(before.iter().zip(&after).filter(|(before, after)| before.vel != after.vel).count() >= 10);
    [before, after]
}

#[test]
fn elastic_collisions_keep_energy_and_momentum() {
    let [before, after] = before_and_after("[[collisions]]\nbetween = ['balls', 'balls']");
    assert_near(momentum(&after), momentum(&before));
    assert!((energy(&after) - energy(&before)).abs() < 1e-9);
}

#[test]
fn lossy_collisions_keep_momentum_and_lose_energy() {
    let [before, after] = before_and_after("[[collisions]]\nbetween = ['balls', 'balls']\nrestitution = 0.5");
    assert_near(momentum(&after), momentum(&before));
    assert!(energy(&after) < 0.9 * energy(&before));
}

#[test]
fn mutual_attraction_keeps_momentum() {
    let [before, after] = before_and_after(
        "[[forces]]\ntype = 'attract'\ntarget = 'balls'\npick = 'all'\nfalloff = 'inverse-square'\n\
         strength = '5 * mass * other.mass'",
    );
    assert_near(momentum(&after), momentum(&before));
}

#[test]
fn a_step_accelerates_then_limits_then_damps_then_moves() {
    let text = "chick = { pos = [0, 0], vel = [6, 0], max_speed = 5, damping = 0.5, decay = 3 }\n\
                forces = [{ vector = [0, 8] }]";
    let chick = chick(text, &[], 1);
    assert_near(chick.vel, [1.5, 2.0]);
    assert_near(chick.pos, [1.5, 2.0]);
    assert_eq!(chick.life, 252.0);
}

#[test]
fn a_target_follows_its_place_and_is_never_pushed() {
    let text = "targets = [{ pos = { 1 = [0, 0], 11 = [30, 40] } }]\nforces = [{ type = 'gravity' }]\n[chick]";
    let target = members(text, &[], "target", 6).remove(0);
    assert_near(target.pos, [15.0, 20.0]);
    assert_near(target.vel, [3.0, 4.0]);
}

const RUNNER: &str = "frames = 20\nchick = { pos = [0, 0], vel = [1, 0] }\n[[checks]]\n";

#[test]
fn a_false_check_exits_with_1_names_the_frame_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("run.toml", format!("{RUNNER}always = 'chick.pos.x < 13'"));
    for output in ["a.gif", "a.png", "a.csv", "%04d.png"] {
        let run = sandbox.run(&["run.toml", "-o", output]);
        assert_eq!(run.status, Some(1), "{output}");
        assert!(run.stderr.contains("frame 13"), "{}", run.stderr);
        assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1, "{output} left something behind");
    }
}

#[test]
fn checks_hold_always_ever_or_finally() {
    for (check, holds) in [
        ("always = 'chick.pos.x <= 20'", true),
        ("always = 'chick.pos.x < 20'", false),
        ("always = 'chick.pos.x < 5'\nwhen = 'frame < 5'", true),
        ("ever = 'chick.pos.x == 7'", true),
        ("ever = 'chick.pos.x == 21'", false),
        ("finally = 'chick.pos.x == 20'", true),
        ("finally = 'chick.pos.x == 7'", false),
    ] {
        assert_eq!(scene(&format!("{RUNNER}{check}"), &[]).validate().is_ok(), holds, "{check}");
    }
}
