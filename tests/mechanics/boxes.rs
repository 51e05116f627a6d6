//! Generated boxes, from which no body may ever get out.

use super::track;

fn pick<T: Copy>(dice: &mut fastrand::Rng, options: &[T]) -> T {
    options[dice.u32(..options.len() as u32) as usize]
}

/// Each holds the circle of radius 1 about the origin: a square, two sharp wedges, and a star.
const BOXES: [&[[f64; 2]]; 4] = [
    &[[-1.5, -1.5], [1.5, -1.5], [1.5, 1.5], [-1.5, 1.5]],
    &[[-1.5, 1.5], [0.0, -40.0], [1.5, 1.5]],
    &[[-1.2, -2.0], [6.0, 0.0], [-1.2, 2.0]],
    &[[0.0, -6.0], [1.0, -1.0], [6.0, 0.0], [1.0, 1.0], [0.0, 6.0], [-1.0, 1.0], [-6.0, 0.0], [-1.0, -1.0]],
];

fn is_inside(corners: &[[f64; 2]], [x, y]: [f64; 2]) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed =
        sides.filter(|(a, b)| (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]));
    crossed.count() % 2 == 1
}

#[test]
fn no_body_leaves_a_closed_box() {
    let seeds = std::env::var("SEEDS").map_or(120, |seeds| seeds.parse().expect("SEEDS is a number"));
    for seed in 0..seeds {
        let dice = &mut fastrand::Rng::with_seed(seed);
        let corners = pick(dice, &BOXES);
        let unit = pick(dice, &[1e-3, 1.0, 100.0]);
        let [spin, shake] = pick(dice, &[[0.0, 0.0], [0.0, 0.0], [0.08, 0.0], [0.0, 3.0], [0.03, 1.0]]);
        let place =
            |[x, y]: &[f64; 2]| format!("'unit * (rotate([{x}, {y}], {spin} * frame) + [{shake} * sin(frame), 0])'");
        let place = |corner| if spin + shake > 0.0 { place(corner) } else { format!("'unit * {corner:?}'") };
        let points = corners.iter().map(place).collect::<Vec<_>>().join(", ");
        let count = pick(dice, &[2, 8, 30]);
        let size = pick(dice, &[0.0, 0.01, 0.2, 0.6]);
        let speed = pick(dice, &[0.0, 0.3, 5.0, 1e3, 1e9]);
        let at_a_corner = format!("normalize(unit * {:?} - pos)", corners[1]);
        let aim = pick(dice, &["random_2d()", &at_a_corner]);
        let gravity = pick(dice, &[0.0, 0.02, 2.0]);
        let [restitution, friction] = [pick(dice, &[0.0, 0.5, 1.0]), pick(dice, &[0.0, 0.0, 0.8])];
        let substeps = pick(dice, &[1, 1, 3]);
        let edges = pick(dice, &["none", "none", "remove"]);
        let bounce = "collisions = [{ between = ['body', 'body'], restitution = 0.9 }]";
        let chain = "links = [{ chain = 'body' }]";
        let among = pick(dice, &[["", ""], [bounce, ""], [bounce, ""], ["", chain], [bounce, chain]]).join("\n");
        let text = format!(
            "frames = 30\nseed = {seed}\nphysics.substeps = {substeps}\nvars.unit = {unit}\n{among}
            forces = [{{ type = 'gravity', vector = [0, '-{gravity} * unit'] }}]
            walls = [{{ points = [{points}], closed = true, restitution = {restitution}, friction = {friction} }}]
            [[bodies]]
            count = {count}
            size = '{size} * unit'
            mass = 'random(0.1, 10)'
            pos = 'random_2d() * random(0.9) * unit'
            vel = '{aim} * {speed} * unit'
            max_speed = 1e15
            edges = {{ type = '{edges}', margin = '-50 * unit' }}"
        );
        let rows = track(&text, &[], "body");
        assert_eq!(rows.len(), 30 * count, "a body was removed:\n{text}");
        for row in rows {
            let frame = f64::from(row.frame);
            let [x, y] = [row.pos[0] / unit - shake * libm::sin(frame), row.pos[1] / unit];
            let [sin, cos] = [libm::sin(spin * frame), libm::cos(spin * frame)];
            let is_in = is_inside(corners, [x * cos + y * sin, y * cos - x * sin]);
            assert!(is_in, "body {} is out at frame {frame}:\n{text}", row.index);
        }
    }
}
