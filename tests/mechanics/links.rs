//! Pendulums, ropes and nets.

use super::common::{scene, still};
use super::{EARTH, G, Row, assert_within, distance, length, measured, track};

/// A bob of 2 kg on a rod of 1 m, which starts at 60°.
const PENDULUM: &str = r#"
frames = 500
bodies = [{ name = "bob", pos = "from_angle(-pi / 6)", size = 0.2, mass = 2 }]
links = [{ name = "rod", between = ["pivot", "bob"] }]
[[targets]]
name = "pivot"
pos = [0, 0]
size = 0.05
"#;

/// For each unit of mass, above `level`.
fn energy(row: &Row, level: f64) -> f64 {
    length(row.vel) * length(row.vel) / 2.0 + G * (row.pos[1] - level)
}

#[test]
fn a_pendulum_keeps_its_length_its_period_and_its_energy() {
    for (substeps, share) in [(40, 0.002), (4, 0.02)] {
        let clock = &[&format!("physics.substeps={substeps}")[..]];
        let text = format!("{EARTH}{PENDULUM}");
        let rows = track(&text, clock, "bob");
        assert_within("rod", rows.iter().map(|row| length(row.pos)), 1.0, 1e-5);
        assert_within("pendulum energy", rows.iter().map(|row| energy(row, -1.0)), G / 2.0, share);

        let crossings = rows.windows(2).filter(|pair| pair[0].pos[0] > 0.0 && pair[1].pos[0] <= 0.0);
        let time =
            |pair: &[Row]| 0.02 * (f64::from(pair[0].frame) + pair[0].pos[0] / (pair[0].pos[0] - pair[1].pos[0]));
        let times: Vec<_> = crossings.map(time).collect();
        // 4 K(sin 30°) sqrt(l / g)
        assert_within(
            "period",
            times.windows(2).map(|pair| pair[1] - pair[0]),
            4.0 * 1.685_750_354_8 / G.sqrt(),
            0.001,
        );

        // m g (3 cos θ - 2 cos 60°), as a mean over each frame
        let tensions = measured(&text, clock, "bob.forces.tension");
        let expected = |pair: &[Row]| 2.0 * G * (-1.5 * (pair[0].pos[1] + pair[1].pos[1]) - 1.0);
        let shares = rows.windows(2).zip(&tensions[1..]).map(|(pair, tension)| length(*tension) / expected(pair));
        assert_within("tension", shares, 1.0, 0.02);
    }
}

#[test]
fn a_pendulum_in_pixels_needs_no_substeps() {
    let text = r#"
        frames = 500
        targets = [{ pos = [200, 0] }]
        chick.pos = [320, 160]
        forces = [{ type = "gravity" }]
        links = [{ between = ["target", "chick"] }]
    "#;
    let energy = |row: &Row| length(row.vel) * length(row.vel) / 2.0 + 0.2 * (200.0 - row.pos[1]);
    assert_within("energy in pixels", track(text, &[], "chick").iter().map(energy), 8.0, 0.025);
}

#[test]
fn a_double_pendulum_keeps_its_energy_at_the_manuals_substeps() {
    for bobs in ["[[1,0],[2,0]]", "[[0.1,0.99],[0.3,1.97]]", "[[1,0],[1,1]]"] {
        let text = format!(
            r#"
            frames = 500
            {EARTH}
            targets = [{{ name = "pivot", pos = [0, 0] }}]
            bodies = [{{ name = "bobs", pos = {bobs}, size = 0.2 }}]
            links = [{{ between = ["pivot", "bobs[0]"] }}, {{ chain = "bobs" }}]
            "#
        );
        let rows = track(&text, &[], "bobs");
        let energies: Vec<_> = rows.chunks(2).map(|bobs| energy(&bobs[0], -1.0) + energy(&bobs[1], -2.0)).collect();
        assert_within("double pendulum energy", energies.clone(), energies[0], 0.02);
    }
}

#[test]
fn a_rope_pulls_and_never_pushes() {
    let text = format!("{EARTH}{PENDULUM}");
    let rope = ["frames=60", "bodies.bob.pos=[0,0.5]", "links.rod.length=1", "links.rod.slack=true"];
    let tensions = measured(&text, &rope, "bob.forces.tension");
    assert!(tensions[..27].iter().all(|tension| *tension == [0.0; 2]));
    assert_within("a taut rope", tensions[29..].iter().map(|tension| tension[1]), 2.0 * G, 1e-3);
    assert_within("its length", [track(&text, &rope, "bob")[59].pos[1]], -1.0, 1e-6);
}

#[test]
fn a_cut_string_lets_go_and_a_winch_lifts() {
    let text = format!("{EARTH}{PENDULUM}");
    let cut = track(&text, &["frames=20", "bodies.bob.pos=[0,-1]", "links.rod.when=frame <= 10"], "bob");
    assert_within("a fall", [cut[19].vel[1]], -0.2 * G, 1e-4);
    let lifted = track(&text, &["frames=20", "bodies.bob.pos=[0,-1]", "links.rod.length=1 - time / 2"], "bob");
    assert_within("a winch", [lifted[19].vel[1] / 0.5, lifted[19].pos[1] / -0.8], 1.0, 1e-4);
}

#[test]
fn a_moving_anchor_carries_its_bob_smoothly() {
    let text = format!("{EARTH}{PENDULUM}");
    let rising = ["frames=50", "bodies.bob.pos=[0,-1]", "targets.pivot.pos=[0,'time^2']"];
    let tensions = measured(&text, &rising, "bob.forces.tension");
    assert_within("a rising anchor", tensions[2..].iter().map(|tension| tension[1]), 2.0 * (G + 2.0), 1e-4);
}

const ROPE: &str = r#"
frames = 200
targets = [{ name = "hook", pos = [200, 0] }]
bodies = [{ name = "rope", count = 40, pos = ["205 + 5 * i", 0], size = 4, mass = "if(i == 39, 20, 1)" }]
forces = [{ type = "gravity" }]
links = [{ name = "top", between = ["hook", "rope[0]"] }, { name = "rest", chain = "rope" }]
"#;

#[test]
fn a_long_rope_with_a_load_neither_stretches_nor_gains_energy() {
    for (substeps, slack, stretch) in [(1, false, 0.05), (1, true, 0.05), (10, false, 0.001), (10, true, 0.001)] {
        let changes = [format!("physics.substeps={substeps}"), format!("links.rest.slack={slack}")];
        let rows = track(ROPE, &[&changes[0], &changes[1]], "rope");
        let lengths = rows.chunks(40).flat_map(|rope| rope.windows(2)).map(|pair| distance(pair[0].pos, pair[1].pos));
        assert_within(
            "a rope's links",
            lengths.map(|length| if slack { length.max(5.0) } else { length }),
            5.0,
            stretch,
        );
        let mass = |row: &Row| if row.index == 39 { 20.0 } else { 1.0 };
        let energy = |row: &Row| mass(row) * (length(row.vel) * length(row.vel) / 2.0 - 0.2 * row.pos[1]);
        let most = rows.chunks(40).map(|rope| rope.iter().map(energy).sum::<f64>()).fold(f64::MIN, f64::max);
        let whole_fall = 0.2 * (5.0 * 780.0 + 20.0 * 200.0);
        assert!(most < 0.001 * whole_fall, "{most}");
    }
}

#[test]
fn removing_a_member_cuts_a_chain() {
    let text = format!("{ROPE}rules = [{{ on = 'rope', when = 'frame == 2 and i == 20', do = 'remove()' }}]");
    let rows = track(&text, &["frames=100"], "rope");
    let last = &rows[rows.len() - 39..];
    assert!(distance(last[19].pos, [200.0, 0.0]) < 101.0 && last[20].pos[1] > 900.0);
}

#[test]
fn a_net_hangs_from_its_top_row_without_stretching() {
    let text = r#"
        frames = 30
        physics.substeps = 10
        targets = [{ name = "pins", count = 12, pos = ["10 * i", 0] }]
        bodies = [{ name = "net", count = 120, pos = ["10 * (i % 12)", "10 + 10 * floor(i / 12)"], vel = [1, 0], size = 2 }]
        forces = [{ type = "gravity" }]
        links = [{ between = ["pins", "net"] }, { chain = "net", columns = 12 }]
    "#;
    let rows = track(text, &[], "net");
    let net = &rows[rows.len() - 120..];
    let along = (0..119).filter(|member| member % 12 < 11).map(|member| distance(net[member].pos, net[member + 1].pos));
    let down = (0..108).map(|member| distance(net[member].pos, net[member + 12].pos));
    assert_within("a net's links", along.chain(down), 10.0, 0.001);
    assert!(net[119].pos[0] > 120.0);
}

#[test]
fn a_strobe_repeats_a_link() {
    let text = r#"
        frames = 40
        background = "white"
        targets = [{ pos = [200, 0], look = "none" }]
        chick = { pos = [390, 60], look = "none" }
        forces = [{ type = "gravity" }]
        links = [{ between = ["target", "chick"] }]
    "#;
    let inked = |overrides| still(&scene(text, overrides)).pixels().filter(|pixel| pixel.0 != [255; 4]).count();
    assert!(inked(&["output.strobe=10"]) > 3 * inked(&[]));
}

#[test]
fn a_cradle_passes_its_swing_to_the_last_ball() {
    let text = format!(
        r#"
        frames = 50
        {EARTH}
        targets = [{{ name = "hooks", count = 5, pos = ["0.2 * i", 0] }}]
        bodies = [{{ name = "balls", count = 5, pos = "if(i == 0, [-0.6, -0.8], [0.2 * i, -1])", size = 0.2 }}]
        links = [{{ between = ["hooks", "balls"] }}]
        collisions = [{{ between = ["balls", "balls"] }}]
        "#
    );
    let rows = track(&text, &[], "balls");
    assert_within("a cradle", [energy(&rows[rows.len() - 1], -1.0)], 0.2 * G, 0.01);
}
