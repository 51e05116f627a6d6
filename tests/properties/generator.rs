//! Writes scenes at random, from templates with holes such as `<number>`.

use std::panic::{RefUnwindSafe, catch_unwind};

use fastrand::Rng;

/// Runs a case for each seed, and names the seed if it fails.
pub fn for_seeds(usual: u64, case: impl Fn(u64) + RefUnwindSafe) {
    for seed in 0..std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap()) {
        assert!(catch_unwind(|| case(seed)).is_ok(), "with seed {seed}");
    }
}

/// The override that makes a scene run for its `frames` as if cut short, and the text that goes with it.
/// Then it is no mistake that some of its rules and shapes never act.
pub fn cut_short(text: &str) -> (String, String) {
    let (length, rest) = text.split_once('\n').unwrap();
    (length.into(), format!("frames = 1000\n{rest}"))
}

/// What may fill each hole.
#[rustfmt::skip]
const HOLES: &[(&str, &[&str])] = &[
    ("small", &["1", "2", "3", "7"]),
    ("share", &["0", "0.3", "0.9", "1"]),
    ("number", &["<small>", "<share>", "12", "30.5", "(frame % 9)", "k", "noise(frame, <number>)", "abs(sin(<number>))",
        "(<number> + <number>)", "min(<number>, 20)", "if(<bool>, <number>, <number>)", "count(<group>)"]),
    ("vector", &["[<number>, <number>]", "center", "mouse", "[-20, 70]", "rotate(<vector>, <number>)", "(<vector> - <vector>)"]),
    ("bool", &["true", "frame % 3 == 0", "mouse_pressed", "keys.a", "<number> > <number>", "not (<bool>)"]),
    ("own", &["<number>", "life / 20", "age + i", "mag(vel)", "g"]),
    ("start", &["[random(width), random(height)]", "center", "[5 * i, 20]"]),
    ("colour", &["'red'", "90", "[255, 60]", "'none'", "hsb(9 * <number>, 80, 90)", "[0, 99, 200, 9 * <number>]"]),
    ("gradient", &["{ gradient = [\"<colour>\", \"<colour>\"] }", "{ gradient = [\"<colour>\", 0, \"<colour>\"], radius = \"1 + <number>\" }",
        "{ gradient = [\"ink\", \"palette[<number>]\"], stops = [0.3, 0.6], from = \"<vector>\" }"]),
    ("mover", &["chick", "balls", "sparks"]),
    ("group", &["<mover>", "seeds"]),
    ("look", &["'circle'", "'square'", "'chick'", "'cat'", "'seed'", "'none'", "'mine'", "'strip'", "if(<bool>, 'cat', 'mine')"]),
    ("edges", &["\"none\"", "\"bounce\"", "\"wrap\"", "\"stop\"", "\"remove\"",
        "{ type = \"bounce\", margin = \"<own>\", restitution = <share>, clamp = false, sides = \"left\" }"]),
    ("dress", &["", "fill = \"<colour>\"", "stroke = \"<colour>\", weight = \"<own>\"", "blend = \"add\", alpha = \"9 * <own>\"",
        "angle = \"<own>\", flip = \"<bool>\"", "z = \"9 * <own>\"", "fill = <gradient>"]),
    ("body", &["vars.g = \"random(9)\", look = \"<look>\", size = \"<own>\", <dress>"]),
    ("moving", &["pos = \"<start>\", vel = \"random_2d() * <small>\", max_speed = 9, edges = <edges>, <body>"]),
    ("target", &["target = \"<vector>\"", "target = \"<group>\"", "target = \"<group>\", pick = \"all\""]),
    ("force", &["type = \"gravity\"", "vector = \"<vector> / 50\", on = \"<mover>\"", "type = \"drag\"", "type = \"friction\"",
        "type = \"attract\", falloff = \"inverse\", range = \"<own>\", <target>", "type = \"vortex\", <target>",
        "type = \"repel\", <target>", "type = \"spring\", length = \"<own>\", <target>", "type = \"seek\", <target>",
        "type = \"flock\", range = \"<own>\""]),
    ("action", &["k += 1", "remove()", "emit(sparks, <small>)", "pos = <vector>", "vel.y *= -1", "g = random(9)"]),
    ("collision", &["between = [\"<mover>\", \"<group>\"], response = \"<response>\", do = \"<hit>\""]),
    ("hit", &["k += 1", "remove()", "other.g = g", "pos = <vector>"]),
    ("response", &["bounce", "reverse", "eat", "none"]),
    ("rule", &["on = \"<mover>\", when = \"i == 0 and age == <small>\", do = [\"<action>\", \"<action>\"]",
        "stage = \"before\", when = \"<bool>\", do = \"k = random(9)\""]),
    ("paint", &["", "fill = \"<colour>\"", "stroke = \"<colour>\", weight = \"<number>\"", "dash = \"1 + <number>\"",
        "reveal = <share>", "reveal = \"frame / 9 + <number> / 30\", dash = 3", "reveal = \"frame / 9\", fill = \"<colour>\"",
        "blend = \"add\", alpha = 99", "count = <small>, when = \"n > 0 or <bool>\""]),
    ("words", &["\"k = {k:.1}\"", "\"Луна\\n달 {<vector>}\"", "{ en = \"a\", ko = \"가\" }",
        "'$\\vec F_т = \\frac{\\val{k * frame:.1}}{\\sqrt 2}$ *a* `b`'"]),
    ("place", &["\"auto\"", "\"tip\"", "\"left\"", "\"right\"", "\"along\""]),
    ("soft", &["type = \"circle\", pos = \"<vector>\", size = \"<vector>\", soft = \"<share>\"", "type = \"circle\", soft = 1"]),
    ("form", &["type = \"circle\", pos = \"<vector>\", size = \"<vector>\"", "type = \"circle\", radius = \"<number>\"",
        "type = \"rect\", pos = \"<vector>\", size = \"<vector>\", round = \"<number>\"", "type = \"line\", to = \"<vector>\"",
        "type = \"spring\", to = \"<vector>\"", "type = \"polygon\", points = [\"<vector>\", \"<vector>\", \"<vector>\"]",
        "type = \"curve\", point = \"rotate(<vector>, 6 * t)\"", "type = \"arc\", to = \"<number>\", radius = \"<number>\", label = <words>",
        "type = \"arrow\", vector = \"<vector>\", scale = \"<number>\", label = <words>",
        "type = \"brace\", to = \"<vector> + [0.1, 0]\", offset = \"<number> - 9\", label = <words>, label_at = <place>",
        "type = \"dimension\", to = \"<vector> + [0.1, 0]\", offset = \"<number>\", label = <words>, label_at = <place>",
        "type = \"line\", to = \"<vector>\", label = <words>, label_at = <place>",
        "type = \"arc\", square = true, from = \"<number>\", label = <words>, label_at = <place>",
        "type = \"rect\", size = \"<vector>\", angle = \"<number>\"",
        "type = \"text\", text = <words>, angle = \"<number>\", width = \"30 + <number>\", valign = \"middle\", markup = true",
        "type = \"text\", text = <words>, pos = \"<vector>\", size = \"<number>\""]),
    ("shape", &["<form>, <paint>", "z = \"9 * <number>\", <form>, <paint>", "on = \"<group>\", <form>, <paint>",
        "z = \"if(<bool>, 0, 60)\", type = \"circle\", size = 30, fill = [0, 99, 200, 60]",
        "type = \"trail\", on = \"<group>\", length = <small>, <paint>", "type = \"trail\", every = <small>",
        "type = \"grid\", step = \"9 + <number>\", labels = true, <paint>", "type = \"field\", step = 20, vector = \"pos - <vector>\"",
        "type = \"plot\", pos = \"<vector>\", size = \"[50, 30] + <vector>\", series = [{ y = \"<number>\", label = <words> }]",
        "type = \"plot\", pos = \"<vector>\", title = <words>, same_scale = true, series = [{ x = \"<number>\", y = \"<number>\" }, { x = \"k\", y = \"<number>\" }]",
        "type = \"bars\", pos = \"<vector>\", stack = true, y_label = <words>, series = [{ y = \"<number>\" }, { y = \"<number>\", label = <words> }]",
        "type = \"histogram\", on = \"<group>\", pos = \"<vector>\", value = \"pos.x\", cumulative = true, grid = true",
        "type = \"axes\", pos = \"<vector>\", unit = \"1 + abs(<number>)\", y = \"up\", x_label = <words>, <paint>",
        "type = \"code\", code = \"if (a)\\n\\tf(1) // я\", size = 3, pos = \"<vector> + [frame, 0]\", highlight = \"frame / 2\", <paint>",
        "type = \"bars\", reveal = \"frame / 9\", series = [{ y = \"<number>\" }]",
        "<soft>, z = 9, fill = \"rgb(255, 9 * <number>, 0)\"", "<soft>, fill = <gradient>", "<form>, fill = <gradient>",
        "type = \"image\", file = \"tests/shapes/_sampler.svg\", size = \"<vector>\", angle = \"<number>\"",
        "type = \"image\", file = \"tests/shapes/rect.png\", pos = \"<vector>\", size = \"<number>\""]),
    ("background", &["[135, 206, 235]", "\"none\"", "20", "[0, 40]", "[225, 0]", "[90, 0, 60, 0]",
        "{ gradient = [\"navy\", \"orange\"] }", "{ gradient = [90, 0], radius = 40, alpha = 40 }"]),
    ("panels", &["", "", "", "{ caption = <words> }, { set = { vars.k = 5, background = <background> } }"]),
    ("page", &["background = <background>\npanels = [<panels>]"]),
    ("view", &["<page>", "<page>", "<page>\ncamera = { zoom = 0.7, y = \"up\" }",
        "background = 20\ncamera = { center = \"<vector>\", zoom = \"0.5 + <share>\" }",
        "background = \"none\"\ncamera = { center = \"<vector>\", zoom = \"1 + <number> / 20\", y = \"up\" }"]),
    ("output", &["", "scale = 1.5", "scale = 0.4"]),
];

/// What else may fill them in a wild scene.
#[rustfmt::skip]
const WILD_HOLES: &[(&str, &[&str])] = &[
    ("number", &["0", "-5", "1e-9", "1e-300", "1e15", "-1e15", "1e39", "1e300", "(1 / (frame - 2))", "sqrt(2 - frame)",
        "<group>[<number>].life", "mean(<group>, other.age)", "random()", "<vector>"]),
    ("vector", &["[0, 0]", "[1e15, 3]", "[-1e300, 1e300]", "<group>.pos", "nearest(<group>, <vector>).vel"]),
    ("start", &["[1e15, 0]", "[1e300 * i, 0]", "<group>.pos"]),
    ("action", &["size = <own>", "look = <look>", "life = <number>", "mass = <number>", "<group>.pos = <vector>"]),
];

#[rustfmt::skip]
const WILD_OUTPUTS: &[&str] = &[
    "", "scale = 0.001", "scale = 2.5", "strobe = <small>", "sheet = <small>", "seamless = true", "frame = 0, start = 0",
    "every = <small>, hold = <share>", "quality = 1, loops = <small>", "quality = 100", "print_width = \"80mm\"",
];

/// Writes the same scenes for the same seed.
pub struct Generator {
    dice: Rng,
    is_wild: bool,
}

impl Generator {
    /// Its scenes always render, once they are [`cut_short`].
    pub fn tame(seed: u64) -> Self {
        Self { dice: Rng::with_seed(seed), is_wild: false }
    }

    /// Its scenes have extreme values, missing bodies and mistakes.
    pub fn wild(seed: u64) -> Self {
        Self { is_wild: true, ..Self::tame(seed) }
    }

    pub fn scene(&mut self) -> String {
        let [forces, collisions, rules, shapes] = ["force", "collision", "rule", "shape"].map(|hole| {
            let entries = self.dice.usize(..if hole == "shape" { 5 } else { 3 });
            format!("{{ <{hole}> }},\n").repeat(entries)
        });
        // A long run spans more than one window of frames.
        let frames = if self.dice.u8(..8) == 0 { 40 } else { self.dice.u32(1..9) };
        let (least, output) = if self.is_wild { (1, self.pick(WILD_OUTPUTS)) } else { (40, "<output>") };
        let size = [self.dice.u32(least..90), self.dice.u32(least..70)];
        self.fill(&format!(
            r#"frames = {frames}
size = {size:?}
<view>
output = {{ {output} }}
vars.k = 0
mouse = {{ pos = {{ 1 = [0, 0], 4 = [50, 9], 9 = [20, 40], ease = "spline" }}, pressed = "2..3", show = true }}
keys = {{ a = [1, "4..6"], show = true }}
looks.mine = [{{ <form>, <paint> }}, {{ type = "circle" }}]
looks.strip = {{ file = "tests/shapes/_strip.svg", cells = 3, cell = "<own>" }}
targets = [{{ name = "seeds", count = <small>, pos = "<vector> + [9 * i, 0]", <body> }}]
bodies = [{{ name = "balls", count = "2 * <small>", mass = "1 + i", <moving> }}]
emitters = [{{ name = "sparks", rate = <share>, decay = 60, <moving> }}]
chick = {{ <moving> }}
forces = [{forces}]
collisions = [{collisions}]
rules = [{rules}]
draw = [{shapes}]
"#
        ))
    }

    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.dice.usize(..options.len())]
    }

    fn fill(&mut self, template: &str) -> String {
        let mut text = template.to_owned();
        while let Some((start, (name, tame))) =
            HOLES.iter().find_map(|hole| Some((text.find(&format!("<{}>", hole.0))?, hole)))
        {
            let wild = WILD_HOLES.iter().find(|hole| hole.0 == *name && self.is_wild && self.dice.u8(..12) == 0);
            let filling = self.pick(wild.map_or(tame, |hole| hole.1));
            text.replace_range(start..start + name.len() + 2, filling);
        }
        text
    }
}
