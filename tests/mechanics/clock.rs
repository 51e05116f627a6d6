//! `dt`, `substeps` and `time`, and friction that rests.

use super::{EARTH, G, assert_within, distance, measured, track};

#[test]
fn a_projectile_is_within_a_centimetre_after_a_second() {
    let text = format!("frames = 50\n{EARTH}\nchick = {{ pos = [0, 0], vel = [3, 8], size = 0.2 }}");
    let error = distance(track(&text, &[], "chick")[49].pos, [3.0, 8.0 - G / 2.0]);
    println!("projectile: {error:.1e} m");
    assert!(error < 0.01, "{error}");
}

#[test]
fn damping_decay_births_and_rules_stay_per_frame() {
    let text = r#"
        frames = 10
        physics = { dt = 0.5, substeps = 7 }
        vars.runs = 0
        chick = { vel = [8, 0], damping = 0.5, decay = 2 }
        emitters = [{ rate = 3, decay = 0 }]
        [[rules]]
        do = "runs += 1"
    "#;
    assert_within("damping", [track(text, &[], "chick")[9].vel[0]], 8.0 / 1024.0, 1e-12);
    assert_eq!(measured(text, &[], "[chick.life, chick.age]")[9], [235.0, 10.0]);
    assert_eq!(measured(text, &[], "[runs, count(particles)]")[9], [10.0, 30.0]);
    assert_eq!(measured(text, &[], "[time, dt]")[9], [5.0, 0.5]);
}

#[test]
fn a_force_sees_the_time_of_each_step_and_the_whole_frame() {
    let text = r#"
        frames = 4
        physics = { dt = 0.5, substeps = 100 }
        chick = {}
        forces = [{ vector = ["time", 0] }, { vector = [0, 6], when = "frame == 2" }]
    "#;
    let vel = track(text, &[], "chick")[3].vel;
    assert_within("a growing force", [vel[0]], 2.0, 0.003);
    assert_within("a kick", [vel[1]], 3.0, 1e-12);
}

#[test]
fn an_authors_names_win() {
    let text = r#"
        frames = 3
        vars = { time = 7, dt = 9 }
        bodies = [{ name = "walls", pos = [200, 290] }]
        forces = [{ name = "normal", vector = [0, 1] }]
        walls = [{ points = [[0, 300], [400, 300]] }]
    "#;
    assert_eq!(measured(text, &[], "[time, dt]")[2], [7.0, 9.0]);
    assert_eq!(measured(text, &[], "walls.forces.normal")[2], [0.0, 1.0]);
    assert_eq!(measured(text, &[], "walls.pos")[2], [200.0, 290.0]);
}

#[test]
fn a_spring_too_stiff_for_whole_frames_swings_in_substeps() {
    let text = r#"
        frames = 40
        physics.substeps = 50
        chick.pos = [250, 200]
        forces = [{ type = "spring", target = "center", stiffness = 9 }]
    "#;
    let energy = |row: &super::Row| 9.0 * (row.pos[0] - 200.0) * (row.pos[0] - 200.0) + row.vel[0] * row.vel[0];
    assert_within("a stiff spring's energy", track(text, &[], "chick").iter().map(energy), 9.0 * 2500.0, 0.04);
}

#[test]
fn a_bounce_in_metres_keeps_its_energy_and_acts_once() {
    let text = r#"
        frames = 50
        physics = { dt = 0.02, substeps = 10 }
        vars.hits = 0
        bodies = [{ name = "a", pos = [0, 0], vel = [0.01, 0], size = 0.02 }, { name = "b", pos = [0.025, 0], size = 0.02 }]
        collisions = [{ between = ["a", "b"], restitution = 0.5, do = "hits += 1" }]
    "#;
    assert_within("a slow bounce", [track(text, &[], "b")[49].vel[0]], 0.0075, 1e-9);
    assert_eq!(measured(text, &[], "[hits, 0]")[49][0], 1.0);
}

#[test]
fn friction_that_rests_stops_a_body_and_holds_it() {
    let text = r#"
        frames = 80
        chick = { pos = [0, 0], vel = [3, 0], mass = 2 }
        forces = [{ type = "friction", strength = 8, rests = true }, { type = "wind", vector = [2, 0] }]
    "#;
    for clock in ["physics.dt=1", "physics={dt=0.02,substeps=40}"] {
        let rows = track(text, &[clock], "chick");
        assert_eq!((rows[79].vel, rows[79].pos), ([0.0; 2], rows[60].pos));
        assert_eq!(measured(text, &[clock], "chick.forces.friction")[79], [-2.0, 0.0]);
    }
    let rows = track(text, &["physics={dt=0.02,substeps=40}"], "chick");
    assert_within("the distance to stop", [rows[79].pos[0]], 1.5, 0.001);
}
