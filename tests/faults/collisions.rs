//! `bounce`, and forces that blow up.

use chickrender::Format;

use crate::common::{Row, rows, scene};
use crate::{assert_says, distance, load, refusal, refusal_of};

fn at(rows: &[Row], frame: u32) -> Vec<Row> {
    rows.iter().filter(|row| row.frame == frame).cloned().collect()
}

/// The least distance between any two.
fn closest(bodies: &[Row]) -> f64 {
    let to_earlier = |(place, body): (usize, &Row)| {
        bodies[..place].iter().map(|other| distance(body.pos, other.pos)).fold(f64::MAX, f64::min)
    };
    bodies.iter().enumerate().map(to_earlier).fold(f64::MAX, f64::min)
}

#[test]
fn balls_meet_at_any_speed() {
    for speed in [12.0, 37.0, 5000.0] {
        let [left, right] = [speed, -speed].map(|speed| format!("vel=[{speed}, 0]"));
        let rows = rows(&load("tunnel", &[&format!("bodies.left.{left}"), &format!("bodies.right.{right}")]));
        let last = at(&rows, 14);
        assert_eq!([last[0].vel[0], last[1].vel[0]], [-speed, speed]);
        // They touch when the left one is at 183, and it goes back from there for the rest of the time.
        assert!((last[0].pos[0] - (183.0 - (14.0 * speed - 109.0))).abs() < 1e-6, "{last:?}");
    }
}

#[test]
fn no_ball_passes_a_peg() {
    assert!(rows(&load("tunnel-peg", &[])).iter().all(|row| row.name == "target" || row.pos[1] < 373.001));
}

#[test]
fn a_ball_hits_what_is_first_in_its_way_whichever_entry_that_is() {
    let text = "frames = 1\nbodies = [{ pos = [0, 0], vel = [250, 0], life = 0 }]\n\
                targets = [{ name = 'far', pos = [200, 0] }, { name = 'near', pos = [[150, 0], [100, 0], [-40, 0]] }]\n\
                collisions = [{ between = ['body', 'far'], do = 'life += 10' }, { between = ['near', 'body'], do = 'other.life += 1' }]";
    let ball = rows(&scene(text, &[])).remove(0);
    assert!(distance(ball.pos, [38.0, 0.0]) < 1e-9 && ball.life == 2.0, "{ball:?}");
}

#[test]
fn a_moving_target_sweeps_balls_before_it() {
    let text = "frames = 9\nbodies = [{ pos = [205, 0] }]\ntargets = [{ pos = '[60 * frame, 0]' }]\n\
                collisions = [{ between = ['body', 'target'] }]";
    assert_eq!(at(&rows(&scene(text, &[])), 9)[0].vel, [120.0, 0.0]);
}

#[test]
fn a_pile_settles() {
    for change in [
        "seed=1",
        "seed=2",
        "collisions.0.restitution=0",
        "collisions.0.restitution=1",
        "bodies.balls.mass='1 + i % 5'",
    ] {
        let rows = rows(&load("pile", &[change]));
        let [before, last] = [899, 900].map(|frame| at(&rows, frame));
        assert!(closest(&last) > 25.0, "{change}: they overlap by {}", 26.0 - closest(&last));
        assert!(rows.iter().all(|ball| ball.pos[1] <= 287.0 && (13.0..=227.0).contains(&ball.pos[0])), "{change}");
        assert!(before.iter().zip(&last).all(|(a, b)| distance(a.pos, b.pos) < 0.5), "{change}");
    }
}

#[test]
fn a_gas_keeps_its_energy_and_its_balls_apart() {
    for speed in [3, 40] {
        let text = format!(
            "frames = 200\n[[bodies]]\ncount = 150\nsize = 14\nmass = '1 + i % 3'\nedges = 'bounce'\n\
             pos = '[20 + i % 15 * 25, 20 + floor(i / 15) * 36]'\nvel = 'random_2d() * {speed}'\n[[collisions]]\nbetween = ['body', 'body']"
        );
        let rows = rows(&scene(&text, &[]));
        let energy = |ball: &Row| (1 + ball.index % 3) as f64 * (ball.vel[0] * ball.vel[0] + ball.vel[1] * ball.vel[1]);
        let [first, last] = [1, 200].map(|frame| at(&rows, frame).iter().map(energy).sum::<f64>());
        assert!((last / first - 1.0).abs() < 1e-9);
        assert!((1..=200).all(|frame| closest(&at(&rows, frame)) > 13.9), "at a speed of {speed}");
    }
}

#[test]
fn a_gentle_first_meeting_rebounds_even_under_gravity() {
    let text = "frames = 60\nforces = [{ type = 'gravity', vector = [0, 1] }]\ncollisions = [{ between = ['body', 'body'] }]\n\
                bodies = [{ pos = [[100, 390], [130, 390]], vel = ['0.5 - i / 2', 0], edges = 'stop' }]";
    assert_eq!(at(&rows(&scene(text, &[])), 60).iter().map(|ball| ball.vel[0]).collect::<Vec<_>>(), [0.0, 0.5]);
}

#[test]
fn a_squeezed_ball_gains_speed_only_once_a_frame() {
    let text = "frames = 40\nbodies = [{ pos = [300, 200], edges = 'bounce' }]\n\
                targets = [{ pos = '[250 + 3 * frame, 200]' }]\ncollisions = [{ between = ['body', 'target'] }]";
    assert!(rows(&scene(text, &[])).iter().all(|row| row.vel[0].abs() <= 6.0 * f64::from(row.frame)));
}

#[test]
fn an_elastic_ball_keeps_its_height() {
    let text = "frames = 2000\nbodies = [{ pos = [200, 50] }]\ntargets = [{ pos = [200, 350] }]\n\
                forces = [{ type = 'gravity' }]\ncollisions = [{ between = ['body', 'target'] }]";
    let highest =
        rows(&scene(text, &[])).iter().filter(|row| row.frame > 1850).map(|row| row.pos[1]).fold(f64::MAX, f64::min);
    assert!((highest - 50.0).abs() < 0.5, "{highest}");
}

#[test]
fn balls_on_one_point_part_in_a_repeatable_way() {
    let [first, second] = [(); 2].map(|()| rows(&load("same-point", &[])));
    assert!(first == second);
    assert!([5, 200].iter().all(|frame| closest(&at(&first, *frame)) > 29.5));
}

#[test]
fn a_force_that_blows_up_is_named() {
    assert_says(&refusal(&load("drag", &["chick.vel=[21, 0]"]), Format::Csv), &["blows up", "drag.toml:5:"]);
    assert_eq!(rows(&load("drag", &[]))[0].vel, [-7.5, 0.0], "an overshoot that dies down is p5's");
    for force in ["type = 'spring', target = [0, 0], stiffness = 4.1", "vector = 'vel * -2.5'"] {
        let text = format!("chick.vel = [1, 0]\nforces = [{{ type = 'gravity' }},\n{{ {force} }}]");
        assert_says(&refusal_of(&text), &["blows up", "scene:3:"]);
    }
}

#[test]
fn collisions_visit_an_emitter_newest_first() {
    assert!(load("emitter-order", &["checks.0.finally='hit == 2 and ruled == 2'"]).validate().is_ok());
    let text = "frames = 1\nchick.life = 0\nemitters = [{ count = 3 }]\n\
                collisions = [{ between = ['chick', 'particles'], response = 'none', do = 'life = 10 * life + other.i' }]";
    assert_eq!(rows(&scene(text, &[]))[0].life, 210.0);
}
