//! The grids and trees that find neighbours agree with testing every pair.

use fastrand::Rng;

use crate::common::{Row, rows, scene};
use crate::generator::for_seeds;

/// A group of bodies that is tight, spread, on a lattice with ties, or partly very far away.
fn crowd(dice: &mut Rng, name: &str) -> String {
    let pos = [
        "[random(400), random(400)]",
        "[random(-30, 30), random(-30, 30)]",
        "[10 * floor(random(12)), 10 * floor(random(12))]",
        "[random(3000), 0]",
        "[random(90), random(90)] + if(i % 5 == 0, [1e12, -4e9], [0, 0])",
    ];
    let size = ["10", "random(30)", "if(i == 3, 300, 6)", "random(1)"];
    let count = dice.choice([2, 15, 90, 300]).unwrap();
    let pos = dice.choice(pos).unwrap();
    let size = dice.choice(size).unwrap();
    format!(
        "[[bodies]]\nname = \"{name}\"\ncount = {count}\npos = \"{pos}\"\nvel = \"random_2d() * 3\"\nmax_speed = 4\n\
        size = \"{size}\"\nvars.reach = \"random(80)\"\n"
    )
}

/// A scene of one step with the groups `a` and `b`, and dice for the rest of it.
fn crowds(seed: u64) -> (String, Rng) {
    let mut dice = Rng::with_seed(seed);
    (format!("seed = {seed}\nframes = 1\n{}{}", crowd(&mut dice, "a"), crowd(&mut dice, "b")), dice)
}

fn assert_close(found: &[Row], expected: &[Row], text: &str) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        let is_close = (0..2).all(|axis| (found.vel[axis] - expected.vel[axis]).abs() < 1e-9);
        assert!(is_close, "{found:?} is not {expected:?}\n{text}");
    }
}

/// Holds a force against a formula for it, whose `sum` visits every member.
fn assert_force_is(crowds: &str, force: &str, formula: &str) {
    let text = format!("{crowds}[[forces]]\non = \"a\"\n{force}");
    let plain = format!("{crowds}[[forces]]\non = \"a\"\nvector = \"\"\"{formula}\"\"\"");
    assert_close(&rows(&scene(&text, &[])), &rows(&scene(&plain, &[])), &text);
}

#[test]
fn pulls_within_a_range() {
    for_seeds(60, |seed| {
        let (crowds, mut dice) = crowds(seed);
        let group = dice.choice(["a", "b"]).unwrap();
        let range = dice.choice(["0.5", "10", "45", "reach"]).unwrap();
        assert_force_is(
            &crowds,
            &format!("type = \"attract\"\ntarget = \"{group}\"\npick = \"all\"\nstrength = 0.01\nrange = \"{range}\""),
            &format!("sum({group}, if(dist(pos, other.pos) <= {range}, set_mag(other.pos - pos, 0.01), [0, 0]))"),
        );
    });
}

#[test]
fn flocks() {
    for_seeds(40, |seed| {
        let (crowds, mut dice) = crowds(seed);
        let range = dice.choice(["10", "50", "reach"]).unwrap();
        let seen = format!("other.i != i and dist(pos, other.pos) < {range}");
        let away = "sum(a, if(other.pos != pos and dist(pos, other.pos) < 25, normalize(pos - other.pos) / dist(pos, other.pos), [0, 0]))";
        let mean = |value| format!("sum(a, if({seen}, other.{value}, [0, 0])) / count(a, {seen})");
        let steer = |wish: &str| format!("limit(set_mag({wish}, 4) - vel, 0.05)");
        let [separation, alignment, cohesion] = [steer(away), steer(&mean("vel")), steer(&(mean("pos") + " - pos"))];
        assert_force_is(
            &crowds,
            &format!("type = \"flock\"\nrange = \"{range}\""),
            &format!(
                "if({away} == [0, 0], [0, 0], {separation} * 1.5) + if(count(a, {seen}) == 0, [0, 0], {alignment} + {cohesion})"
            ),
        );
    });
}

fn squared_distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

#[test]
fn the_nearest_is_the_oldest_of_the_closest() {
    for_seeds(60, |seed| {
        let (crowds, mut dice) = crowds(seed);
        let group = dice.choice(["a", "b"]).unwrap();
        let text = format!("{crowds}[[rules]]\non = \"a\"\ndo = \"life = nearest({group}).i\"");
        let bodies = rows(&scene(&text, &["bodies.a.damping=0", "bodies.b.damping=0"]));
        for asker in bodies.iter().filter(|body| body.name == "a") {
            let others = bodies.iter().filter(|other| other.name == group && *other != asker);
            let nearest =
                others.min_by(|a, b| squared_distance(a.pos, asker.pos).total_cmp(&squared_distance(b.pos, asker.pos)));
            assert_eq!(asker.life, nearest.unwrap().index as f64, "{text}");
        }
    });
}

/// Each contact moves and grows the two, so later tests depend on earlier ones, and on their order.
#[test]
fn collisions_take_every_touching_pair_in_order() {
    for_seeds(80, |seed| {
        let (crowds, mut dice) = crowds(seed);
        let second = dice.choice(["a", "b"]).unwrap();
        let shove = dice.choice([0.0, 0.5, 7.0, 40.0]).unwrap();
        // The numbers show no size, so `life` stands in for it.
        let sized = format!("{crowds}[[rules]]\nstage = \"before\"\non = [\"a\", \"b\"]\ndo = \"life = size\"\n");
        let text = format!(
            "{sized}[[collisions]]\nbetween = [\"a\", \"{second}\"]\nresponse = \"none\"\n\
            do = [\"pos.x -= {shove}\", \"other.pos.y += {shove}\", \"size += 0.25\", \"other.size += 0.25\", \"life += 0.25\", \"other.life += 0.25\"]"
        );
        let mut bodies = rows(&scene(&sized, &[]));
        let members = |name| (0..bodies.len()).filter(|index| bodies[*index].name == name).collect::<Vec<_>>();
        let firsts = members("a");
        let seconds = members(second);
        for (own, other) in firsts
            .iter()
            .flat_map(|own| seconds.iter().filter(move |other| *other > own).map(move |other| (*own, *other)))
        {
            if squared_distance(bodies[own].pos, bodies[other].pos).sqrt()
                < bodies[own].life / 2.0 + bodies[other].life / 2.0
            {
                bodies[own].pos[0] -= shove;
                bodies[other].pos[1] += shove;
                bodies[own].life += 0.25;
                bodies[other].life += 0.25;
            }
        }
        assert!(rows(&scene(&text, &[])) == bodies, "{text}");
    });
}
