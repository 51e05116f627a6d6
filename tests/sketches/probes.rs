//! Probes: a sketch's objects as a group, for CSV, shapes, checks and strobes.

use crate::common::{rows, still};
use crate::{first_error, sketch, sketch_text};

const BALL: &str = "
    let ball;
    function setup() { createCanvas(200, 60); ball = { pos: createVector(10, 30), vel: createVector(4, 0), heat: 7 }; }
    function draw() { background(255); ball.pos.add(ball.vel); ball.heat++; }";

/// New ones come in at the front, and the oldest leave at the back.
const QUEUE: &str = "
    const queue = [];
    function setup() { createCanvas(100, 100); }
    function draw() {
        background(255);
        queue.unshift({ x: 10, y: frameCount * 20 });
        queue.length = min(queue.length, 3);
        for (const item of queue) item.x += 10;
    }";

#[test]
fn a_probe_gives_the_numbers_after_each_draw() {
    let found = rows(&sketch(
        "frames = 3\n[[probes]]\nname = 'ball'\npos = 'ball.pos'\nvel = ['ball.vel.x * 2', 1]\nlife = '-ball.heat'",
        BALL,
        &[],
    ));
    let last = &found[2];
    assert_eq!(
        (found.len(), last.name.as_str(), last.pos, last.vel, last.life),
        (3, "ball", [22.0, 30.0], [8.0, 1.0], -10.0)
    );
}

#[test]
fn members_keep_their_objects_and_are_listed_as_the_array_is() {
    let probe = "frames = 4\n[[probes]]\nname = 'items'\neach = 'queue'\npos = 'it'";
    let claims = "[[checks]]\nalways = 'items[0].pos.y == frame * 20 and items[0].age == 0'";
    let found = rows(&sketch(&format!("{probe}\n{claims}"), QUEUE, &[]));
    let last: Vec<_> = found.iter().filter(|row| row.frame == 4).map(|row| (row.index, row.pos, row.vel)).collect();
    assert_eq!(last, [(0, [20.0, 80.0], [0.0; 2]), (1, [30.0, 60.0], [10.0, 0.0]), (2, [40.0, 40.0], [10.0, 0.0])]);
}

#[test]
fn a_trail_follows_its_object_through_the_array() {
    let scene = "frames = 4\n[[probes]]\nname = 'items'\neach = 'queue'\npos = 'it'\n[[draw]]\ntype = 'trail'\non = 'items'\nstroke = 'red'\nweight = 4";
    let picture = still(&sketch(scene, QUEUE, &[]));
    assert!(picture[(35, 40)][1] < 200, "the oldest has come along its row");
    assert!((45..56).all(|y| (0..100).all(|x| picture[(x, y)].0 == [255; 4])), "nothing joins two rows");
}

#[test]
fn a_probe_draws_nothing_until_it_is_given_a_look() {
    let probe = "frames = 10\n[[probes]]\npos = 'ball.pos'\nsize = 'ball.heat'\nfill = 'red'";
    assert!(still(&sketch(probe, BALL, &[])).pixels().all(|pixel| pixel.0 == [255; 4]));
    let picture = still(&sketch(probe, BALL, &["probes.probe.look=circle"]));
    assert_eq!([picture[(50, 23)].0, picture[(50, 19)].0], [[255, 0, 0, 255], [255; 4]]);
}

#[test]
fn a_strobe_repeats_a_probe() {
    let probe = "frames = 40\n[[probes]]\npos = 'ball.pos'\nlook = 'circle'\nfill = 'black'";
    let picture = still(&sketch(probe, BALL, &["output.strobe=10"]));
    let [gap, ghost, present] = [110, 130, 170].map(|x| picture[(x, 30)][0]);
    assert!(gap == 255 && (1..255).contains(&ghost) && present == 0, "{gap} {ghost} {present}");
}

#[test]
fn in_instance_mode_the_sketch_is_this() {
    let code = "new p5((p) => { p.draw = () => { p.spot = p.createVector(p.frameCount, 3); }; });";
    assert_eq!(rows(&sketch("frames = 2\n[[probes]]\npos = 'this.spot'", code, &[]))[1].pos, [2.0, 3.0]);
}

#[test]
fn variables_are_numbers_or_vectors_and_checks_read_them() {
    let probe = "frames = 5\n[[probes]]\nname = 'ball'\npos = 'ball.pos'\nvars = { heat = 'ball.heat', both = ['1', 'frameCount'] }";
    let check = |claim: &str| format!("{probe}\n[[checks]]\nalways = '{claim}'");
    assert_eq!(rows(&sketch(&check("ball.heat - 7 == ball.both.y"), BALL, &[])).len(), 5);
    assert!(first_error(&sketch_text(&check("ball.heat < 10"), BALL)).message().contains("frame 3"));
}

#[test]
fn the_scenes_own_bodies_can_chase_a_probe() {
    let scene = "frames = 1\n[[probes]]\nname = 'ball'\npos = 'ball.pos'\n[chick]\npos = [14, 0]\n[[forces]]\ntype = 'wind'\nvector = 'ball.pos - pos'";
    assert_eq!(rows(&sketch(scene, BALL, &[]))[1].pos, [14.0, 30.0]);
}

#[test]
fn the_scenes_drawing_never_stays_on_the_canvas() {
    let code = "let x = 0; function setup() { background(255); } function draw() { x += 10; point(x, 90); }";
    let scene = sketch("frames = 8\n[[probes]]\npos = ['x', 30]\nlook = 'circle'\nfill = 'red'\nsize = 8", code, &[]);
    let last = crate::common::pictures(&scene).pop().unwrap();
    assert_eq!([last[(40, 30)].0, last[(80, 30)].0], [[255; 4], [255, 0, 0, 255]]);
    assert!(last[(40, 90)][0] < 255);
}
