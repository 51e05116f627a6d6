//! Sliding, sticking and bouncing on walls, and the forces that they measure.

use super::common::{scene, still};
use super::{EARTH, G, assert_within, distance, length, measured, track};

const COS: f64 = 0.866_025_403_784_438_6;

/// A body of 2 kg on a ramp of 30°, which is made of `pieces`.
fn ramp(friction: f64, pieces: u32) -> String {
    format!(
        r#"
        frames = 50
        {EARTH}
        vars.down = "from_angle(-pi / 6)"
        chick = {{ pos = "down + 0.1 * from_angle(pi / 3)", size = 0.2, mass = 2 }}
        walls = [{{ count = {pieces}, points = ["down * 10 * n / {pieces}", "down * 10 * (n + 1) / {pieces}"], friction = {friction} }}]
        "#
    )
}

#[test]
fn a_body_slides_down_a_ramp_as_coulomb_says() {
    for (friction, pieces, substeps) in [(0.0, 1, 40), (0.3, 1, 40), (0.55, 1, 40), (0.3, 97, 40), (0.3, 97, 1)] {
        let text = ramp(friction, pieces);
        let clock = &[&format!("physics.substeps={substeps}")[..]];
        let expected = G * (0.5 - friction * COS);
        let rows = track(&text, clock, "chick");
        assert_within(
            "speed on a ramp",
            rows.iter().map(|row| length(row.vel) / (0.02 * f64::from(row.frame))),
            expected,
            1e-6,
        );
        assert_within("acc on a ramp", measured(&text, clock, "chick.acc").into_iter().map(length), expected, 1e-6);
        let normals = measured(&text, clock, "chick.forces.normal");
        assert_within("normal", normals.iter().map(|normal| normal[0] * 0.5 + normal[1] * COS), 2.0 * G * COS, 1e-6);
        if friction > 0.0 {
            let grips = measured(&text, clock, "chick.forces.grip");
            assert_within(
                "grip",
                grips.iter().map(|grip| grip[1] * 0.5 - grip[0] * COS),
                friction * 2.0 * G * COS,
                1e-6,
            );
        }
    }
}

#[test]
fn a_body_stays_put_where_friction_is_above_the_slope() {
    let text = ramp(0.58, 1);
    let rows = track(&text, &["frames=250"], "chick");
    println!("creep on a ramp: {:.1e} m", distance(rows[0].pos, rows[249].pos));
    assert!(distance(rows[0].pos, rows[249].pos) < 1e-9);
    assert_eq!(rows[249].vel, [0.0; 2]);
    assert_within("static grip", measured(&text, &[], "chick.forces.grip").into_iter().map(length), G, 1e-6);
}

const FLOOR: &str = r#"
chick = { pos = [0, 1.1], size = 0.2 }
walls = [{ name = "floor", points = [[-9, 0], [9, 0]] }]
"#;

#[test]
fn a_bounce_keeps_the_square_of_its_restitution_of_the_height() {
    for (restitution, height) in [(1.0, 1.0), (0.7, 0.49)] {
        let keeps = format!("walls.floor.restitution={restitution}");
        let rows = track(&format!("frames = 45\n{EARTH}{FLOOR}"), &[&keeps], "chick");
        let reached = rows[24..].iter().map(|row| row.pos[1] - 0.1 + row.vel[1] * row.vel[1] / (2.0 * G));
        assert_within("height of a bounce", reached, height, 0.005);
    }
}

#[test]
fn a_dropped_body_of_any_size_comes_to_rest_on_its_weight() {
    for size in ["chick.size=0.2", "chick.size=0"] {
        let text = format!("frames = 150\n{EARTH}{FLOOR}");
        let normals = measured(&text, &["walls.floor.restitution=0.5", size], "chick.forces.normal");
        assert_within("weight at rest", normals[110..].iter().map(|normal| normal[1]), G, 1e-6);
        // No impact is missed, so the floor has taken all the weight since the start.
        assert_within("impulse", [normals.iter().map(|normal| normal[1]).sum()], 150.0 * G, 1e-6);
    }
}

#[test]
fn a_lift_adds_its_acceleration_to_the_weight_and_a_belt_carries_its_load() {
    let text = format!("frames = 60\n{EARTH}{FLOOR}");
    let lift = ["chick.pos=[0,0.1]", "walls.floor.points=[[-9,'time^2'],[9,'time^2']]"];
    assert_within(
        "a lift",
        measured(&text, &lift, "chick.forces.normal")[2..].iter().map(|normal| normal[1]),
        G + 2.0,
        1e-6,
    );
    let belt = ["chick.pos=[0,0.1]", "walls.floor.points=[['time-9',0],['time+9',0]]", "walls.floor.friction=0.5"];
    let rows = track(&text, &belt, "chick");
    assert_within("a belt", [rows[4].vel[0] / (0.5 * G * 0.1), rows[59].vel[0]], 1.0, 1e-6);
}

#[test]
fn a_bowl_of_short_segments_keeps_a_bodys_energy() {
    for (pieces, restitution, substeps) in [(40, 1, 40), (40, 0, 40), (400, 1, 40), (100, 0, 8)] {
        let text = format!(
            r#"
            frames = 250
            {EARTH}
            chick = {{ pos = "0.9 * from_angle(-0.3)", size = 0.2 }}
            [[walls]]
            count = {pieces}
            points = ["from_angle(-pi * n / {pieces})", "from_angle(-pi * (n + 1) / {pieces})"]
            restitution = {restitution}
            "#
        );
        let rows = track(&text, &[&format!("physics.substeps={substeps}")], "chick");
        let energies: Vec<_> =
            rows.iter().map(|row| length(row.vel) * length(row.vel) / 2.0 + G * (row.pos[1] + 0.9)).collect();
        assert_within("energy in a bowl", energies.clone(), energies[0], 0.02);
    }
}

#[test]
fn the_floor_carries_a_whole_stack() {
    let text = format!(
        r#"
        frames = 40
        {EARTH}
        bodies = [{{ count = 5, pos = [0, "0.1 + 0.2 * i"], size = 0.2 }}]
        walls = [{{ points = [[-9, 0], [9, 0]] }}]
        collisions = [{{ between = ["body", "body"], restitution = 0.2 }}]
        "#
    );
    let normals = measured(&text, &[], "body[0].forces.normal");
    assert_within("a stack", normals[10..].iter().map(|normal| normal[1]), 5.0 * G, 0.01);
}

#[test]
fn a_wall_stops_only_its_groups_and_only_while_it_is_there() {
    let text = r#"
        frames = 60
        chick = { pos = [100, 280], edges = "remove" }
        bodies = [{ pos = [300, 290] }]
        forces = [{ type = "gravity" }]
        walls = [{ points = [[0, 300], [400, 300]], on = "chick", when = "frame <= 40" }]
    "#;
    let chick = track(text, &[], "chick");
    assert!((chick[39].pos[1] - 280.0).abs() < 1e-9 && chick[59].pos[1] > 320.0);
    assert!(track(text, &[], "body")[39].pos[1] > 400.0);
}

#[test]
fn a_wall_that_goes_back_for_a_seamless_lap_sweeps_nothing_on_its_way() {
    let text = r#"
        frames = 20
        output.seamless = true
        vars.laps = 0
        chick = { pos = [100, 100] }
        walls = [{ points = [["10 * frame", 200], ["10 * frame", 400]] }]
        rules = [{ when = "frame == frames and laps == 0", do = ["laps += 1", "chick.pos = [100, 300]"] }]
    "#;
    let rows = track(text, &[], "chick");
    assert_eq!((rows[5].pos, rows[19].vel), ([100.0, 300.0], [20.0, 0.0]));
}

#[test]
fn particles_born_on_a_wall_stay_on_their_side() {
    let text = r#"
        frames = 80
        emitters = [{ pos = [200, 300], vel = ["random(-1, 1)", "random(-3, 0)"], size = 2, decay = 0 }]
        forces = [{ type = "gravity" }]
        walls = [{ points = [[0, 300], [400, 300]], restitution = 0.4, friction = 0.2 }]
    "#;
    assert!(track(text, &[], "particles").iter().all(|row| row.pos[1] < 299.001));
}

#[test]
fn a_wall_is_painted_as_a_polygon_is() {
    for fill in ["'none'", "'tomato'", "{ gradient = ['red', 'blue'] }"] {
        let keys = format!("points = [[0, 300], [400, 300], [200, 390]], closed = true, weight = 2, fill = {fill}");
        let picture = |entry: String| still(&scene(&format!("frames = 1\nchick.size = 9\n{entry}"), &[]));
        assert!(
            picture(format!("walls = [{{ {keys} }}]")) == picture(format!("draw = [{{ type = 'polygon', {keys} }}]")),
            "{fill}"
        );
    }
}
