//! The scenes of the feature table. Each isolates one cost, and is timed at two sizes.

/// How a scene is run.
#[derive(Clone, Copy)]
pub enum Work {
    /// The simulation, with only the last frame drawn.
    Simulate,
    /// Every frame, to a file with this extension.
    Render(&'static str),
}

/// One thing that a scene can do, timed at two sizes.
pub struct Feature {
    pub name: &'static str,
    /// What `N` counts, and its smaller value. The larger is ten times that.
    pub unit: &'static str,
    pub small: u32,
    pub work: Work,
    /// `N` is replaced, and so is `CROWD`: that many moving bodies, on a canvas that grows with them.
    pub scene: &'static str,
}

const CROWD: &str = r#"
[[bodies]]
name = "crowd"
count = N
pos = ["random(width)", "random(height)"]
vel = "random_2d() * 2"
max_speed = 3
edges = "wrap"
size = 8
"#;

/// The canvas has this many square pixels for each body.
const ROOM: f64 = 400.0;
pub const FRAMES: u32 = 100;

impl Feature {
    pub fn text(&self, count: u32) -> String {
        let side = (f64::from(count) * ROOM).sqrt().round();
        let size = if self.scene.contains("CROWD") { format!("size = [{side}, {side}]\n") } else { String::new() };
        let scene = self.scene.replace("CROWD", CROWD).replace("; ", "\n").replace("= N", &format!("= {count}"));
        format!("frames = {FRAMES}\n{size}{scene}\n")
    }
}

const fn simulated(name: &'static str, scene: &'static str) -> Feature {
    Feature { name, unit: "bodies", small: 500, work: Work::Simulate, scene }
}

const fn drawn(name: &'static str, scene: &'static str) -> Feature {
    Feature { name, unit: "bodies", small: 100, work: Work::Render("gif"), scene }
}

const fn shape(name: &'static str, small: u32, scene: &'static str) -> Feature {
    Feature { name, unit: "shapes", small, work: Work::Render("gif"), scene }
}

const fn format(name: &'static str, extension: &'static str, scene: &'static str) -> Feature {
    Feature { name, unit: "bodies", small: 100, work: Work::Render(extension), scene }
}

#[rustfmt::skip]
pub const FEATURES: &[Feature] = &[
    simulated("motion and edges", "CROWD"),
    simulated("gravity", "CROWD; [[forces]]; type = 'gravity'"),
    simulated("wind, from noise", "CROWD; [[forces]]; vector = 'from_angle(9 * noise(pos.x / 99, pos.y / 99)) / 9'"),
    simulated("friction and drag", "CROWD; [[forces]]; type = 'friction'; [[forces]]; type = 'drag'"),
    simulated("attract, repel and vortex", "CROWD; [[forces]]; type = 'attract'; target = 'center'; [[forces]]; type = 'repel'; target = 'mouse'; [[forces]]; type = 'vortex'; target = 'center'"),
    simulated("spring, in a chain", "CROWD; [[forces]]; type = 'spring'; target = 'crowd[i - 1].pos'"),
    simulated("seek the mean", "CROWD; [[forces]]; type = 'seek'; target = 'mean(crowd, other.pos)'"),
    simulated("attract, nearest target", "CROWD; [[targets]]; count = N; pos = ['random(width)', 'random(height)']; [[forces]]; type = 'attract'; target = 'target'"),
    simulated("repel, nearest neighbour", "CROWD; [[forces]]; type = 'repel'; target = 'crowd'"),
    simulated("repel, all in range", "CROWD; [[forces]]; type = 'repel'; target = 'crowd'; pick = 'all'; range = 30"),
    simulated("flock", "CROWD; [[forces]]; type = 'flock'"),
    simulated("flock, packed into 400 x 400", "[[bodies]]; count = N; pos = ['random(400)', 'random(400)']; vel = 'random_2d() * 2'; max_speed = 3; edges = 'wrap'; size = 8; [[forces]]; type = 'flock'"),
    simulated("collide, bounce", "CROWD; [[collisions]]; between = ['crowd', 'crowd']"),
    simulated("collide, reverse", "CROWD; [[collisions]]; between = ['crowd', 'crowd']; response = 'reverse'"),
    simulated("collide, eat", "CROWD; [[targets]]; count = N; pos = ['random(width)', 'random(height)']; [[collisions]]; between = ['crowd', 'target']; response = 'eat'"),
    simulated("collide, actions", "CROWD; [vars]; hits = 0; [[collisions]]; between = ['crowd', 'crowd']; response = 'none'; do = 'hits += 1'"),
    simulated("substeps, four", "physics.substeps = 4; CROWD; [[forces]]; type = 'gravity'"),
    simulated("walls, a box", "CROWD; [[forces]]; type = 'gravity'; [[walls]]; points = [[0, 0], ['width', 0], ['width', 'height'], [0, 'height']]; closed = true; restitution = 0.3; friction = 0.2"),
    simulated("walls, one for each body", "CROWD; [[walls]]; count = N; points = ['[20 * n % width, 20 * floor(20 * n / width)]', '[20 * n % width, 20 * floor(20 * n / width)] + 8 * from_angle(n)']"),
    simulated("walls, turning", "CROWD; [[walls]]; count = N; points = ['[20 * n % width, 20 * floor(20 * n / width)]', '[20 * n % width, 20 * floor(20 * n / width)] + 8 * from_angle(n + frame / 9)']"),
    simulated("links, a rope", "[[targets]]; pos = [0, 0]; [[bodies]]; count = N; pos = ['i + 1', 0]; size = 1; [[forces]]; type = 'gravity'; [[links]]; between = ['target', 'body[0]']; [[links]]; chain = 'body'"),
    simulated("links, a net", "[[targets]]; count = 25; pos = ['9 * i', 0]; [[bodies]]; count = N; pos = ['9 * (i % 25)', '9 + 9 * floor(i / 25)']; vel = 'random_2d()'; size = 1; [[forces]]; type = 'gravity'; [[links]]; between = ['target', 'body']; [[links]]; chain = 'body'; columns = 25"),
    simulated("rules", "CROWD; [[rules]]; on = 'crowd'; when = 'pos.y > 9'; do = 'vel = rotate(vel, random(-0.1, 0.1))'"),
    simulated("emitter", "[[emitters]]; rate = N; vel = 'random_2d()'; decay = 200"),
    drawn("look: circle", "CROWD"),
    drawn("look: circle, outlined", "CROWD; stroke = 0"),
    drawn("look: square, turning", "CROWD; look = 'square'; angle = 'frame / 9'"),
    drawn("look: chick", "CROWD; look = 'chick'; angle = 'heading(vel)'"),
    drawn("look: seed", "CROWD; look = 'seed'"),
    drawn("look: cat", "CROWD; look = 'cat'"),
    drawn("look: own shapes", "CROWD; look = [{ type = 'circle' }, { type = 'polygon', points = [[3, -2], [9, 0], [3, 2]], fill = 'red' }]"),
    drawn("look: circle, soft", "CROWD; soft = 1"),
    drawn("look: circle, gradient", "CROWD; fill = { gradient = ['white', 'navy'] }"),
    drawn("computed colours", "CROWD; fill = 'hsb((i * 7 + frame) % 360, 80, 100)'"),
    drawn("additive blending", "background = 0; CROWD; blend = 'add'; fill = [200, 90, 30]"),
    drawn("fading background", "background = [20, 30]; CROWD"),
    drawn("clear canvas", "background = 'none'; CROWD"),
    drawn("line", "CROWD; [[draw]]; type = 'line'; on = 'crowd'; to = 'pos + vel * 8'"),
    drawn("line, dashed", "CROWD; [[draw]]; type = 'line'; on = 'crowd'; to = 'pos + vel * 8'; dash = 3"),
    drawn("rect, rounded", "CROWD; [[draw]]; type = 'rect'; on = 'crowd'; round = 3; fill = 'red'"),
    drawn("arc", "CROWD; [[draw]]; type = 'arc'; on = 'crowd'; radius = 9; to = 'heading(vel)'"),
    drawn("arrow", "CROWD; [[draw]]; type = 'arrow'; on = 'crowd'; vector = 'vel * 8'"),
    drawn("arrow, labelled", "CROWD; [[draw]]; type = 'arrow'; on = 'crowd'; vector = 'vel * 8'; label = '{i}'"),
    drawn("text", "CROWD; [[draw]]; type = 'text'; on = 'crowd'; text = '{pos.x:.0}'"),
    drawn("text, turning", "CROWD; [[draw]]; type = 'text'; on = 'crowd'; text = '{pos.x:.0}'; angle = 'frame / 9'"),
    drawn("maths, live", "CROWD; [[draw]]; type = 'text'; on = 'crowd'; text = '$x_i = \\val{pos.x:.0}$'"),
    drawn("brace", "CROWD; [[draw]]; type = 'brace'; on = 'crowd'; to = 'pos + vel * 12'"),
    drawn("dimension", "CROWD; [[draw]]; type = 'dimension'; on = 'crowd'; to = 'pos + vel * 12'"),
    drawn("trail", "CROWD; [[draw]]; type = 'trail'; on = 'crowd'; length = 30"),
    drawn("trail, dashed", "CROWD; [[draw]]; type = 'trail'; on = 'crowd'; length = 30; dash = 4"),
    drawn("trail, translucent", "CROWD; [[draw]]; type = 'trail'; on = 'crowd'; length = 30; alpha = 128"),
    drawn("trail, of the whole run", "CROWD; [[draw]]; type = 'trail'; on = 'crowd'"),
    drawn("trail, dots", "CROWD; [[draw]]; type = 'trail'; on = 'crowd'; length = 30; every = 5"),
    drawn("image", "CROWD; [[draw]]; type = 'image'; on = 'crowd'; file = 'tile.png'; pos = 'pos'; size = 16"),
    shape("spring", 2, "[[draw]]; type = 'spring'; count = N; from = [9, '20 * n + 9']; to = ['200 + frame', '20 * n + 9']"),
    shape("curve", 2, "[[draw]]; type = 'curve'; count = N; point = ['400 * t', '20 * n + 20 * sin(9 * t + frame / 9)']"),
    shape("grid, under a chick", 2, "[chick]; vel = [1, 1]; [[draw]]; type = 'grid'; count = N; step = '30 + n'; labels = true"),
    shape("field, changing", 1, "[[draw]]; type = 'field'; count = N; vector = 'from_angle(pos.x / 99 + frame / 9 + n)'"),
    shape("plot", 1, "[[draw]]; type = 'plot'; count = N; pos = ['9 * n', '20 * n']; series = [{ y = 'sin(frame / 9)', label = 'y' }]"),
    shape("plot, dashed and translucent", 1, "[[draw]]; type = 'plot'; count = N; pos = ['9 * n', '20 * n']; series = [{ y = 'sin(frame / 9)', stroke = [0, 128], dash = 4 }]"),
    shape("bars", 1, "[[draw]]; type = 'bars'; count = N; pos = ['9 * n', '20 * n']; series = [{ y = 'sin(frame / 9)', label = 'a' }, { y = 'frame / 99', label = 'b' }]"),
    shape("axes, moving", 1, "[[draw]]; type = 'axes'; count = N; pos = ['100 + frame + 9 * n', '200 + 9 * n']"),
    shape("trail, under a panning camera", 2, "camera.center = '[frame, 0]'; [[targets]]; count = N; pos = '[frame - 50, 15 * i - 150] + 40 * from_angle(frame / 9)'; [[draw]]; type = 'trail'; on = 'target'; dash = 4"),
    format("panels, three", "gif", "CROWD; [[panels]]; caption = 'a'; [[panels]]; caption = 'b'; [[panels]]; caption = 'c'"),
    format("--scale 2", "gif", "output.scale = 2; CROWD"),
    format("--every 5", "gif", "output.every = 5; CROWD"),
    format("--seamless", "gif", "output.seamless = true; CROWD"),
    format("--quality 100", "gif", "output.quality = 100; CROWD"),
    format("APNG", "apng", "CROWD"),
    format("WebP", "webp", "CROWD"),
    format("APNG, --quality 75", "apng", "output.quality = 75; CROWD"),
    format("WebP, --quality 75", "webp", "output.quality = 75; CROWD"),
    format("MP4", "mp4", "CROWD"),
    format("Y4M", "y4m", "CROWD"),
    format("PNG sequence", "%d.png", "CROWD"),
    format("CSV", "csv", "CROWD"),
    format("PNG still", "png", "CROWD"),
    format("SVG still", "svg", "CROWD"),
    format("PDF still", "pdf", "CROWD"),
    format("--strobe 10, PNG", "png", "output.strobe = 10; CROWD"),
    format("--sheet 6, PDF", "pdf", "output.sheet = 6; CROWD"),
];
