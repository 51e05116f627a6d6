//! Edges, and the responses to a collision.

use super::{assert_near, chick, members};

/// The x and the x velocity of a chick of radius 20, one step on from `x` at `speed`, if it is alive.
#[track_caller]
fn at_edge(edges: &str, x: f64, speed: f64) -> Option<[f64; 2]> {
    let text = format!("chick = {{ pos = [{x}, 200], vel = [{speed}, 1], edges = {edges} }}");
    let chick = members(&text, &[], "chick", 1).pop()?;
    assert_eq!(chick.vel[1], 1.0, "a side leaves the other part of the velocity alone");
    Some([chick.pos[0], chick.vel[0]])
}

#[test]
fn bounce_acts_strictly_past_a_radius_from_the_edge() {
    assert_eq!(at_edge("'bounce'", 376.0, 4.0), Some([380.0, 4.0]));
    assert_eq!(at_edge("'bounce'", 378.0, 4.0), Some([380.0, -4.0]));
    assert_eq!(at_edge("'bounce'", 22.0, -4.0), Some([20.0, 4.0]));
    assert_eq!(at_edge("{ type = 'bounce', restitution = 0.5 }", 378.0, 4.0), Some([380.0, -2.0]));
    assert_eq!(at_edge("{ type = 'bounce', margin = 0 }", 398.0, 4.0), Some([400.0, -4.0]));
    assert_eq!(at_edge("{ type = 'bounce', sides = ['left'] }", 378.0, 4.0), Some([382.0, 4.0]));
}

#[test]
fn only_an_unclamped_bounce_turns_a_body_that_is_heading_in() {
    assert_eq!(at_edge("'bounce'", 390.0, -4.0), Some([380.0, -4.0]));
    assert_eq!(at_edge("{ type = 'bounce', clamp = false }", 390.0, -4.0), Some([386.0, 4.0]));
}

#[test]
fn the_other_edges_wrap_stop_remove_or_do_nothing() {
    assert_eq!(at_edge("'wrap'", 398.0, 4.0), Some([0.0, 4.0]));
    assert_eq!(at_edge("'wrap'", 2.0, -4.0), Some([400.0, -4.0]));
    assert_eq!(at_edge("'stop'", 378.0, 4.0), Some([380.0, 0.0]));
    assert_eq!(at_edge("'remove'", 416.0, 4.0), Some([420.0, 4.0]));
    assert_eq!(at_edge("'remove'", 417.0, 4.0), None);
    assert_eq!(at_edge("'none'", 500.0, 4.0), Some([504.0, 4.0]));
}

/// After one step the chick is (18, 24) from a stone, 30 away, and their radii add up to 35.
/// Its `life` counts the times that the actions have run.
const GLANCE: &str = r#"
chick = { pos = [95, 100], vel = [5, 0], life = 0 }
targets = [{ name = "stone", pos = [118, 124], radius = 15 }]
collisions = [{ name = "hit", between = ["chick", "stone"], do = "life += 1" }]
"#;

#[test]
fn bounce_reflects_about_the_normal_and_a_target_does_not_give_way() {
    // They touch half way through the step, when the chick is at (100, 100).
    let overrides = ["chick.pos=[97.5, 100]", "targets.stone.radius=10"];
    assert_near(chick(GLANCE, &overrides, 1).vel, [1.4, -4.8]);
    assert_near(chick(GLANCE, &overrides, 1).pos, [100.7, 97.6]);
    assert_near(members(GLANCE, &[], "stone", 1)[0].pos, [118.0, 124.0]);
}

#[test]
fn equal_masses_swap_velocities_head_on() {
    let text = "bodies = [{ pos = [[100, 0], [122, 0]], vel = ['3 - 4 * i', 0] }]\n\
                collisions = [{ between = ['body', 'body'] }]";
    let bodies = members(text, &[], "body", 1);
    assert_near([bodies[0].vel[0], bodies[1].vel[0]], [-1.0, 3.0]);
}

#[test]
fn reverse_turns_the_first_body_round() {
    let overrides = ["collisions.hit.response=reverse", "collisions.hit.restitution=1.1"];
    assert_near(chick(GLANCE, &overrides, 1).vel, [-5.5, 0.0]);
}

#[test]
fn bounce_and_reverse_leave_parting_bodies_alone() {
    for response in ["collisions.hit.response=bounce", "collisions.hit.response=reverse"] {
        let chick = chick(GLANCE, &[response, "chick.pos=[105,100]", "chick.vel=[-5,0]"], 1);
        assert_eq!((chick.vel, chick.life), ([-5.0, 0.0], 0.0));
    }
}

#[test]
fn eat_removes_the_second_body() {
    let overrides = ["collisions.hit.response=eat"];
    assert_eq!(members(GLANCE, &overrides, "stone", 1), []);
    let chick = chick(GLANCE, &overrides, 3);
    assert_eq!((chick.vel, chick.life), ([5.0, 0.0], 1.0));
}

#[test]
fn none_runs_its_actions_on_every_touching_frame() {
    let chick = chick(GLANCE, &["collisions.hit.response=none"], 20);
    // The two touch while x is within 25.4 of 118: at 100, 105 ... 140.
    assert_eq!((chick.vel, chick.life), ([5.0, 0.0], 9.0));
}

#[test]
fn bodies_exactly_their_radii_apart_do_not_touch() {
    assert_eq!(chick(GLANCE, &["collisions.hit.response=none", "targets.stone.radius=10"], 1).life, 0.0);
}

#[test]
fn a_group_meets_itself_once_for_each_pair() {
    let text = "bodies = [{ count = 3, life = 0 }]\n\
                collisions = [{ between = ['body', 'body'], response = 'none', do = 'life += 1' }]";
    assert_eq!(members(text, &[], "body", 1).iter().map(|body| body.life).collect::<Vec<_>>(), [2.0, 1.0, 0.0]);
}
