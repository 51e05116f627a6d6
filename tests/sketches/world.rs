//! What a sketch sees: its dice, its clock, its input, its scripts and its maths.

use serde_json::{Value, json};

use crate::common::{Sandbox, rows, scene};
use crate::{sketch, values};

const EMPTY: &str = "function draw() {}";

fn value_of(code: &str, expression: &str) -> Value {
    values("frames = 1", code, expression).remove(0)
}

#[test]
fn its_dice_and_noise_are_those_of_a_scene_with_that_seed() {
    let theirs = rows(&scene(
        "frames = 1\nseed = 9\n[chick]\npos = ['random(5, 9)', 'random_gaussian(0, 1) + noise(0.3, 2)']",
        &[],
    ));
    let code = "let at; function setup() { at = [random(5, 9), randomGaussian() + noise(0.3, 2)]; }";
    // The scene's own dice take nothing from the sketch's.
    let ours =
        rows(&sketch("frames = 1\nseed = 9\n[[probes]]\npos = 'at'\n[chick]\npos = ['random(9)', 0]", code, &[]));
    assert_eq!(ours[0].pos, theirs[0].pos);
}

#[test]
fn math_random_is_a_second_stream() {
    let first = f64::from((1_u32 ^ 0x9e37_79b9).wrapping_mul(1_664_525).wrapping_add(1_013_904_223)) / 4_294_967_296.0;
    assert_eq!(value_of("const early = Math.random(); function setup() { random(); }", "early"), json!(first));
}

#[test]
fn the_clock_follows_the_frame_rate_and_not_fps() {
    let code = "let ticks = 0; function setup() { frameRate(10); setInterval(() => ticks++, 150); } function draw() {}";
    let expression = "[frameCount, millis(), deltaTime, ticks, new Date().toISOString(), hour()]";
    let found = values("frames = 4\nfps = 3", code, expression);
    assert_eq!(found[0], json!([1, 0, 0, 0, "2000-01-01T12:00:00.000Z", 12]));
    assert_eq!(found[3], json!([4, 300, 100, 2, "2000-01-01T12:00:00.300Z", 12]));
}

#[test]
fn fps_and_the_description_come_from_the_sketch_unless_the_scene_gives_them() {
    let slow = "function setup() { frameRate(12); } function draw() { describe('A dot.'); }";
    let facts = |scene: chickrender::Scene| (scene.fps(), scene.description().map(String::from));
    assert_eq!(facts(sketch("", slow, &[])), (12.0, Some("A dot.".into())));
    assert_eq!(facts(sketch("fps = 30\ndescription = 'Mine.'", slow, &[])), (30.0, Some("Mine.".into())));
    assert_eq!(facts(sketch("", EMPTY, &[])), (50.0, None));
}

#[test]
fn the_size_is_the_window_and_formulas_see_the_canvas() {
    let code = "function setup() { createCanvas(windowWidth / 2, windowHeight / 4); }";
    assert_eq!(sketch("", code, &[]).size(chickrender::Format::Gif).unwrap(), [360, 100]);
    let found = rows(&sketch("frames = 1\nsize = [200, 80]\n[[targets]]\npos = 'center'", code, &[]));
    assert_eq!(found[0].pos, [50.0, 10.0]);
}

#[test]
fn the_pointer_and_the_keys_call_the_handlers_in_order() {
    let handlers = [
        "mouseMoved",
        "mouseDragged",
        "mousePressed",
        "mouseReleased",
        "mouseClicked",
        "keyPressed",
        "keyTyped",
        "keyReleased",
        "draw",
    ];
    let code: String = handlers.iter().map(|name| format!("function {name}() {{ heard.push('{name}'); }}\n")).collect();
    let input = "frames = 4\n[mouse]\npos = { 1 = [0, 0], 4 = [30, 3] }\npressed = '2..3'\n[keys]\na = 2\nleft = 4";
    let expression =
        "[heard.splice(0).join(' '), mouseX, pmouseX, mouseIsPressed, key, keyCode, keyIsDown(LEFT_ARROW)]";
    let expected = [
        json!(["mouseMoved draw", 0, 0, false, "", 0, false]),
        json!(["mouseMoved mousePressed keyPressed keyTyped draw", 10, 10, true, "a", 65, false]),
        json!(["mouseDragged keyReleased draw", 20, 20, true, "a", 65, false]),
        json!(["mouseDragged mouseReleased mouseClicked keyPressed draw", 30, 30, false, "ArrowLeft", 37, true]),
    ];
    assert_eq!(values(input, &format!("const heard = [];\n{code}"), expression), expected);
}

#[test]
fn a_handler_that_stops_the_loop_lets_one_more_frame_be_drawn() {
    let code = "function draw() {} function mousePressed() { noLoop(); } function mouseReleased() { redraw(2); }";
    assert_eq!(json!(values("frames = 6\nmouse.pressed = '2..4'", code, "frameCount")), json!([1, 2, 2, 2, 4, 4]));
}

#[test]
fn without_a_path_the_pointer_glides_on_a_figure_of_eight() {
    let found = values("frames = 241", EMPTY, "[Math.round(mouseX), Math.round(mouseY)]");
    let quarters = [0, 30, 60, 90, 120, 180, 240].map(|frame| found[frame].clone());
    assert_eq!(json!(quarters), json!([[50, 50], [71, 70], [80, 50], [71, 30], [50, 50], [20, 50], [50, 50]]));
}

#[test]
fn the_pointer_may_follow_something_in_the_scene() {
    let input = "frames = 3\nmouse.pos = 'chick.pos'\n[chick]\npos = [5, 0]\nvel = [2, 0]";
    let code = "const seen = []; function draw() { seen.push(mouseX); }";
    assert_eq!(values(input, code, "seen")[2], json!([5, 7, 9]));
}

#[test]
fn powers_are_rewritten_without_changing_what_they_mean() {
    let code = r"
        const o = { a: [2, 3], f: (x) => x + 1 };
        let n = 2, m = 3, k = 2;
        m **= n ? 2 : 5
        k **= 1 + 2;
        function half(x) { return(x)**0.5; } /** ** */
        const found = [2 ** 3 ** 2, (-2) ** 2, 2 ** -1, 3 * o.a[0] ** o.f(1) + 1, n++ ** 2, 2 ** ++n, m, k, half(16),
            `${2 ** 2} ** ${`${3 ** 2}`}`, '2 ** 2', /[/**]/ && 1, String(2n ** 64n), 1e+1 ** 2, 8 / 2 ** 2 / 2, o?.a[1] ** 2];
        function setup() {}";
    let expected = json!([512, 4, 0.5, 13, 4, 16, 9, 8, 4, "4 ** 9", "2 ** 2", 1, "18446744073709551616", 100, 1, 9]);
    assert_eq!(value_of(code, "found"), expected);
}

#[test]
fn the_target_of_a_power_is_worked_out_once() {
    let code = "
        let i = 0, n = 2;
        const list = [2, 3], balls = [{ size: 4 }, { size: 5 }];
        list[i++] **= 3;
        balls[i++].size **= n **= 1 + 1;
        class Box { #side = 6; area() { return this.#side **= 2; } }
        function setup() {}";
    assert_eq!(value_of(code, "[i, n, list, balls[1].size, new Box().area()]"), json!([2, 4, [8, 3], 625, 36]));
}

#[test]
fn the_page_and_the_screen_are_as_large_as_the_window() {
    let sizes = "[screen.width, document.body.clientHeight, document.documentElement.clientWidth]";
    assert_eq!(values("frames = 1\nsize = [300, 200]", "function setup() {}", sizes)[0], json!([300, 200, 300]));
}

#[test]
fn maths_comes_from_our_own_library() {
    let code = "const xs = Array.from({ length: 300 }, (_, n) => 0.37 + n * 1.013); function setup() {}";
    let found = value_of(
        code,
        "xs.map((x) => [x, x ** 1.7, Math.sin(x), Math.exp(x / 9), Math.log(x), Math.atan2(x, 3)].map(String))",
    );
    for row in found.as_array().unwrap() {
        let numbers: Vec<f64> =
            row.as_array().unwrap().iter().map(|text| text.as_str().unwrap().parse().unwrap()).collect();
        let x = numbers[0];
        assert_eq!(
            numbers,
            [x, libm::pow(x, 1.7), libm::sin(x), libm::exp(x / 9.0), libm::log(x), libm::atan2(x, 3.0)]
        );
    }
}

#[test]
fn the_bytes_depend_on_neither_the_time_zone_nor_the_threads() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "clock.js",
        "function draw() { background(255, 40); text(new Date(2020, 5, 1) + hour(), 2, random(99), 96); }",
    );
    let gif = |zone: &str, threads: &str| {
        let arguments = ["clock.js", "--frames", "40", "--format", "gif", "-o", "-", "--jobs", threads];
        let output = sandbox.command(&arguments).env("TZ", zone).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    };
    assert!(gif("UTC", "1") == gif("Asia/Seoul", "3"));
}

#[test]
fn a_page_runs_its_scripts_in_order_and_may_ask_for_p5_1() {
    let sandbox = Sandbox::new();
    let page = "\u{feff}<!-- <script src='gone.js'></script> -->\r\n<script src='https://cdn.example/p5.js/1.9.0/p5.min.js'></script>\r\n\
        <script defer src='last%20one.js?v=2'></script><script type='x-shader/x-vertex'>void main</script>\r\n\
        <SCRIPT>let order = 1 <2 ? 1 : 0;</SCRIPT><script src=lib/two.js></script>";
    sandbox.write("lesson/index.html", page).write("lesson/lib/two.js", "order = order * 10 + 2;");
    sandbox.write("lesson/last one.js", "order = order * 10 + 3; function setup() {}");
    sandbox
        .write("a.toml", "frames = 1\nsketch.files = 'lesson/index.html'\n[[probes]]\npos = ['order', 'LEFT_ARROW']");
    sandbox.ok(&["a.toml", "-o", "a.csv"]);
    assert!(String::from_utf8(sandbox.read("a.csv")).unwrap().contains(",123,37,"));
}

#[test]
fn a_sketch_may_use_the_names_of_p5_for_itself() {
    let code = "let dist = 3; function scale() { return 4; } const mag = 5; class Graphics {} function setup() {}";
    assert_eq!(value_of(code, "[dist, scale(), mag]"), json!([3, 4, 5]));
}

#[test]
fn setup_may_wait_for_a_timer_and_a_loader() {
    let code = "let lines; async function setup() {
        await new Promise((done) => setTimeout(done, 500));
        lines = await loadStrings('data:text/plain,a%0Ab');
    }";
    assert_eq!(value_of(code, "[lines, millis()]"), json!([["a", "b"], 0]));
}

#[test]
fn a_long_chain_of_powers_is_refused_and_not_copied_again_and_again() {
    for code in ["a **".repeat(50_000) + " a", "(".repeat(50_000) + "a" + &"**= 1)".repeat(50_000)] {
        let error = crate::first_error(&crate::sketch_text("", &code));
        assert!(error.location().is_some() && !error.hints().is_empty(), "{}", error.message());
    }
}
