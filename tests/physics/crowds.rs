//! A group that is worked on in batches gets the numbers that it would get one body at a time.

use chickrender::Format;

use super::common::{bytes, scene};
use super::members;

const CROWD: &str = r#"
frames = 12
vars.gust = 1
targets = [{ name = "sun", pos = ["frame * 9", 80] }]
bodies = [{ count = 600, pos = ["random(width)", "random(height)"], vel = "random_2d()", mass = "1 + i / 99", max_speed = 3 }]
emitters = [{ rate = 70, pos = ["random(width)", "random(height)"], decay = "random(20, 90)", max_speed = 3 }]
"#;

#[track_caller]
fn assert_same_numbers(first: &str, second: &str) {
    let [a, b] = [first, second].map(|more| bytes(&scene(&format!("{CROWD}{more}"), &[]), Format::Csv));
    assert!(a == b, "{first}\n{second}");
}

#[test]
fn a_formula_has_the_same_values_in_columns() {
    let force =
        "(sun.pos - pos) / 900 * gust + from_angle(9 * noise(pos.x / 99, pos.y / 99, frame)) * if(vel.x > 0, 1, 2)";
    let condition = "pos.x + sun.pos.y > 200 * gust";
    // What stands behind an `if` is evaluated for one body at a time.
    let scene = |force: &str, condition: &str| {
        format!(
            "forces = [{{ vector = '{force}' }}]
            rules = [{{ on = ['body', 'particles'], when = '{condition}', do = 'gust += 0.001' }}]"
        )
    };
    let one_by_one = scene(&format!("if(frame > 0, {force}, [0, 0])"), &format!("frame > 0 and {condition}"));
    assert_same_numbers(&scene(force, condition), &one_by_one);
}

#[test]
fn forces_roll_their_dice_body_by_body() {
    let both = "forces = [{ vector = ['random()', 'random()'] }]";
    assert_same_numbers(both, "forces = [{ vector = ['random()', 0] }, { vector = [0, 'random()'] }]");
}

#[test]
fn a_flock_sees_the_same_in_parties() {
    assert_same_numbers("forces = [{ type = 'flock' }]", "forces = [{ type = 'flock', when = 'i >= 0' }]");
}

#[test]
fn a_force_reads_all_that_has_acted_on_an_earlier_body() {
    let text = "bodies = [{ count = 3 }]
        forces = [{ vector = 'body[i - 1].acc' }, { vector = [1, 0] }]";
    let speeds: Vec<_> = members(text, &[], "body", 1).iter().map(|body| body.vel[0]).collect();
    assert_eq!(speeds, [1.0, 2.0, 3.0]);
}

#[test]
fn a_key_reads_an_earlier_body_after_its_move() {
    let text = "bodies = [{ count = 2, pos = [1, 0], vel = [9, 0], max_speed = 'body[0].pos.x' }]";
    let speeds: Vec<_> = members(text, &[], "body", 1).iter().map(|body| body.vel[0]).collect();
    assert_eq!(speeds, [1.0, 2.0]);
}

#[test]
fn the_name_of_a_group_of_points_means_its_first_member() {
    for pos in ["[[1, 0], [5, 0]]", "['[1, 0]', '[5, 0]']"] {
        let text = format!("bodies = [{{ max_speed = 'body.mass', mass = '1 + i', vel = [8, 0], pos = {pos} }}]");
        let speeds: Vec<_> = members(&text, &[], "body", 1).iter().map(|body| body.vel[0]).collect();
        assert_eq!(speeds, [1.0, 1.0], "{pos}");
    }
}
