//! Generated calls with odd arguments may fail, but never crash the engine or a painter.

use chickrender::{Format, Scene};

use crate::sketch_text;

const VALUES: [&str; 44] = [
    "0",
    "1",
    "-1",
    "2",
    "7",
    "30",
    "55.5",
    "-40",
    "255",
    "1e-300",
    "1e-9",
    "1e5",
    "-3e7",
    "1e20",
    "1e308",
    "NaN",
    "Infinity",
    "-Infinity",
    "undefined",
    "null",
    "true",
    "''",
    "'12'",
    "'red'",
    "'a b\\nc'",
    "'\\ud800'",
    "[]",
    "[1, 2, 3]",
    "[1e9, NaN]",
    "({})",
    "Symbol()",
    "9n",
    "createVector(3, 4)",
    "color(9, 9)",
    "layer",
    "picture",
    "CENTER",
    "CLOSE",
    "BLUR",
    "ADD",
    "HSB",
    "CONTAIN",
    "TRIANGLE_FAN",
    "({ valueOf() { rect(1, 1, 5, 5); return 3; } })",
];
const CONTEXT_METHODS: &str = "arc arcTo ellipse rect roundRect moveTo lineTo bezierCurveTo quadraticCurveTo closePath fill stroke clip \
    fillRect strokeRect clearRect fillText strokeText setLineDash setTransform drawImage getImageData measureText";
const CONTEXT_PROPERTIES: &str =
    "shadowBlur shadowOffsetX shadowColor lineDashOffset miterLimit globalAlpha lineWidth letterSpacing";
const IMAGE_METHODS: &str = "get set copy blend filter mask resize pixelDensity loadPixels updatePixels";

fn statement(dice: &mut fastrand::Rng, drawing_calls: &[&str]) -> String {
    // Mostly plain numbers, or few calls would get past their first test.
    let mut value = || VALUES[if dice.u8(..3) > 0 { dice.usize(..9) } else { dice.usize(..VALUES.len()) }];
    let arguments: Vec<_> = (0..10).map(|_| value()).collect();
    let list = arguments[..dice.usize(..=10)].join(", ");
    let kind = dice.u8(..12);
    let mut one_of = |names: &'static str| dice.choice(names.split(' ').collect::<Vec<_>>()).unwrap();
    match kind {
        0 | 1 => format!("drawingContext.{}({list})", one_of(CONTEXT_METHODS)),
        2 => format!("drawingContext.{} = {}", one_of(CONTEXT_PROPERTIES), arguments[0]),
        3 => format!("picture.{}({list})", one_of(IMAGE_METHODS)),
        4 => format!("{}({}, {list})", one_of("image background copy blend"), one_of("layer picture")),
        5 => format!("layer.{}({list})", dice.choice(drawing_calls).unwrap()),
        6 if list.len() % 2 == 0 => format!(
            "(drawingContext.fillStyle = drawingContext.{}({list})).addColorStop(0.5, 'red')",
            one_of("createLinearGradient createRadialGradient createConicGradient")
        ),
        _ => format!("{}({list})", dice.choice(drawing_calls).unwrap()),
    }
}

#[test]
fn no_call_panics() {
    let manual = chickrender::p5_reference();
    let topics = ["Shapes", "Vertices", "Clips", "Transforms", "Colour", "Text", "Images", "Maths"];
    let rows = manual.lines().filter(|row| topics.iter().any(|topic| row.starts_with(&format!("| {topic} "))));
    let is_call = |name: &&str| !name.starts_with("p5.") && !name.starts_with("load") && *name != "pixels";
    let calls: Vec<_> = rows.flat_map(|row| row.split('`').skip(1).step_by(2)).filter(is_call).collect();
    let seeds = std::env::var("SEEDS").map_or(300, |seeds| seeds.parse().unwrap());
    let mut rendered = 0;
    for seed in 0..seeds {
        let mut dice = fastrand::Rng::with_seed(seed);
        let statements: String =
            (0..25).map(|_| format!("try {{ {}; }} catch {{}}\n", statement(&mut dice, &calls))).collect();
        let code = format!(
            "let layer, picture;
            function setup() {{ createCanvas(60, 40); layer = createGraphics(20, 20); picture = createImage(9, 9); }}
            function draw() {{\n{statements}}}"
        );
        let format = [Format::Gif, Format::Png, Format::Svg, Format::Pdf][seed as usize % 4];
        let text = sketch_text(&format!("frames = 2\noutput.scale = {}", [1.0, 1.7, 0.5][seed as usize % 3]), &code);
        match Scene::parse(&text).and_then(|scene| scene.render(format, std::io::sink())) {
            Ok(_) => rendered += 1,
            Err(error) => {
                let message = error.diagnostics()[0].message();
                assert!(
                    !message.contains("engine stopped") && !message.contains("s for a frame"),
                    "seed {seed}: {error}\n{code}"
                );
            }
        }
    }
    assert!(rendered > seeds / 3, "only {rendered} were rendered");
}
