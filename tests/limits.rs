//! Past a limit there is an error that names it, and below it nothing crashes, in 4 GiB of memory.

#![cfg(unix)]

mod common;

use std::process::Command;

use chickrender::Format;
use common::{Sandbox, bytes, psnr, scene, still};

/// The exit status and the report. A few threads keep the address space the same on any machine.
fn run_capped(sandbox: &Sandbox, options: &[&str]) -> (Option<i32>, String) {
    // macOS cannot cap memory, and there the outcomes alone are tested.
    let cap = if cfg!(target_os = "macos") { "true" } else { "ulimit -v 4194304" };
    let output = Command::new("sh")
        .args(["-c", &format!("{cap} && exec \"$@\""), "sh", env!("CARGO_BIN_EXE_chickrender"), "a.toml", "--jobs=2"])
        .args(options)
        .current_dir(sandbox.path(""))
        .env("NO_COLOR", "1")
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into())
}

#[track_caller]
fn assert_refused_in(sandbox: &Sandbox, options: &[&str], limit: &str) {
    let (status, report) = run_capped(sandbox, options);
    assert!(status == Some(1) && report.contains(limit) && report.len() < 20_000, "{status:?}: {report:.2000}");
}

#[track_caller]
fn assert_refused(text: &str, limit: &str) {
    assert_refused_in(Sandbox::new().write("a.toml", text), &["-o", "a.png"], limit);
}

#[track_caller]
fn assert_renders(text: &str) {
    let (status, report) = run_capped(Sandbox::new().write("a.toml", text), &["-o", "a.gif", "--frames=2"]);
    assert_eq!(status, Some(0), "{report:.2000}");
}

/// `line` for each number below `count`, which takes the place of `#`; `@` is the next number.
fn numbered(count: usize, line: &str) -> String {
    (0..count).map(|number| line.replace('#', &number.to_string()).replace('@', &(number + 1).to_string())).collect()
}

#[test]
fn the_size_of_a_file() {
    let padded = |length: usize| format!("[chick]\n#{}", "x".repeat(length - 9));
    assert_renders(&padded(4 << 20));
    assert_refused(&padded((4 << 20) + 1), "limit of 4 MiB");
    assert_refused("extends = \"/dev/zero\"", "limit of 4 MiB");
    assert_refused("fonts = [\"/dev/zero\"]\n[chick]", "limit of 256 MiB");
}

#[test]
fn the_size_of_a_picture() {
    assert_renders("size = [16384, 2]\n[chick]");
    assert_refused("size = [16385, 2]\n[chick]", "16,384 a side");
    assert_refused("size = [90000, 90000]\n[chick]", "16,384 a side");
    assert_refused("size = [12000, 12000]\n[chick]", "128,000,000 pixels");
    assert_refused("output.scale = 50\n[chick]", "16,384 a side");
    assert_refused("size = [4000, 4000]\noutput.sheet = 16\n[chick]", "past the limit");
    assert_refused("size = [9000, 10]\npanels = [{}, {}]\n[chick]", "16,384 a side");
}

#[test]
#[cfg(feature = "mp4")]
fn the_size_of_a_video() {
    assert_refused_in(Sandbox::new().write("a.toml", "size = [8000, 8000]\n[chick]"), &["-o", "a.mp4"], "limit");
}

#[test]
fn the_size_of_an_image_is_read_from_its_header() {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    let sandbox = Sandbox::new();
    sandbox.write("huge.png", file).write("a.toml", "draw = [{ type = \"image\", file = \"huge.png\" }]");
    assert_refused_in(&sandbox, &[], "16,384 a side");
}

#[test]
fn frames() {
    let sandbox = Sandbox::new();
    assert_eq!(run_capped(sandbox.write("a.toml", "frames = 1e6\n[chick]"), &["-o", "a.png"]).0, Some(0));
    assert_refused("frames = 1000001\n[chick]", "limit of 1,000,000");
}

#[test]
fn living_bodies() {
    for text in [
        "[[emitters]]\nrate = 1e12",
        "[[emitters]]\nrate = \"1 / (frame - 1)\"",
        "[[bodies]]\ncount = 1e300",
        "[chick]\n[[bodies]]\ncount = 2000000",
        "emitters = [{ count = 1 }]\nrules = [{ on = \"particles\", do = \"emit(particles, 1000)\" }]",
        &format!("size = [9, 9]\n[[bodies]]\ncount = 2000000\n{}", "[[panels]]\n".repeat(100)),
    ] {
        assert_refused(text, "limit of 2,000,000 living bodies");
    }
    assert_renders("[[bodies]]\ncount = 2000000\npos = \"[if(i == 0, 0, -99), 0]\"");
}

#[test]
fn what_bodies_store() {
    let dice = numbered(1000, "v# = \"random()\"\n");
    assert_refused(&format!("[[bodies]]\ncount = 2000000\n[bodies.vars]\n{dice}"), "100,000,000 numbers");
    assert_refused(&format!("[[bodies]]\npos = [{}]", "[\"random()\", 1],".repeat(20_000)), "100,000,000 numbers");
}

#[test]
fn shapes_in_a_frame() {
    for shape in [
        "type = \"grid\", step = 1e-9",
        "type = \"grid\", step = 0",
        "type = \"field\", vector = [1, 1], step = 1e-9",
        "type = \"line\", to = [0, 0], dash = 1e-9",
        "type = \"circle\", size = 99, dash = 1e-9",
        "type = \"circle\", count = 1e12",
        "type = \"circle\", count = 1e12, when = \"n < 0\"",
    ] {
        assert_refused(&format!("draw = [{{ {shape} }}]"), "limit of 10,000,000 shapes");
    }
}

#[test]
fn what_trails_and_plots_remember() {
    let panels = format!("size = [9, 9]\nbodies = [{{ count = 2000 }}]\n{}", "[[panels]]\n".repeat(50));
    assert_refused(
        &format!("{panels}{}", "[[draw]]\ntype = \"trail\"\non = \"body\"\n".repeat(200)),
        "limit of 200,000 points",
    );
    let plots = "draw = [{ type = \"plot\", on = \"body\", count = 4000, series = [{ y = 1 }] }]";
    assert_refused(&format!("bodies = [{{ count = 100000 }}]\n{plots}"), "limit of 10,000,000 points");
}

const CROWD: &str = "bodies = [{ count = 500000, max_speed = 1 }]";

#[test]
fn pair_tests_in_a_frame() {
    for entry in [
        "collisions = [{ between = [\"body\", \"body\"] }]",
        "collisions = [{ between = [\"body\", \"body\"], do = \"remove()\" }]",
        "forces = [{ type = \"flock\" }]",
        "forces = [{ type = \"attract\", target = \"body\" }]",
    ] {
        assert_refused(&format!("{CROWD}\n{entry}"), "limit of 100,000,000 pair tests");
    }
}

#[test]
fn sums_and_pulls_share_the_pair_tests() {
    // The flock takes all but 20,000 of them.
    let flock = "bodies = [{ count = 9999, max_speed = 1 }]\n[[forces]]\ntype = \"flock\"\n[[forces]]";
    for force in ["vector = \"sum(body, other.pos - pos)\"", "type = \"attract\"\ntarget = \"body\"\npick = \"all\""] {
        assert_refused(&format!("{flock}\n{force}"), "at frame 1, this is past the limit of 100,000,000 pair tests");
    }
}

#[test]
fn a_crowd_that_needs_few_tests_is_no_trouble() {
    let far = "bodies = [{ count = 100000, max_speed = 1, pos = [\"-99 - 20 * i\", 0] }]";
    assert_renders(&format!("{CROWD}\ncollisions = [{{ between = [\"body\", \"body\"], response = \"eat\" }}]"));
    assert_renders(&format!(
        "chick = {{}}\n{far}\nrules = [{{ on = \"body\", when = \"body[count(body) - 1].age > 0\", do = \"remove()\" }}]"
    ));
    // The chick's search of the whole flock must not make the flock's own searches as wide.
    let forces = r#"forces = [{ on = "chick", type = "attract", target = "body", pick = "all" }, { on = "body", type = "flock" }]"#;
    assert_renders(&format!("chick = {{}}\ndraw = [{{ type = \"circle\" }}]\n{far}\n{forces}"));
}

#[test]
fn the_depth_of_a_formula() {
    let size = |formula: String| format!("chick.size = \"{formula}\"");
    assert_renders(&size(format!("age{}", "+1".repeat(255))));
    assert_renders(&size(format!("{}age{}", format!("min({}", "9,".repeat(63)).repeat(250), ")".repeat(250))));
    for formula in [
        format!("age{}", "+1".repeat(256)),
        format!("1{}", "+1".repeat(500_000)),
        format!("{}1{}", "(".repeat(200_000), ")".repeat(200_000)),
        format!("{}1", "-".repeat(200_000)),
        format!("pos{}", ".x".repeat(200_000)),
    ] {
        assert_refused(&size(formula), "limit of 256 levels");
    }
}

#[test]
fn the_depth_of_toml() {
    assert_refused(&format!("chick.size = {}{}", "[".repeat(200_000), "]".repeat(200_000)), "nested past the limit");
    assert_refused(&format!("{}a = 1", "a.".repeat(200_000)), "nested past the limit");
}

#[test]
fn keys_that_use_keys() {
    let chain =
        |links, link: &str| format!("chick.angle = \"v0\"\n[vars]\n{}v{links} = \"frame\"", numbered(links, link));
    assert_renders(&chain(60, "v# = \"v@ + v@\"\n"));
    assert_renders(&chain(250, &format!("v# = \"v@{}\"\n", "+1".repeat(250))));
    assert_refused(&chain(50_000, "v# = \"v@ + 1\"\n"), "limit of 256 levels");
    assert_refused("bodies = [{ count = 2, size = \"body[1 - i].size + 1\" }]", "limit of 256 levels");
}

#[test]
fn keys_that_branch_through_other_bodies() {
    let size = "if(i < 2, 1, body[i - 1].size + body[i - 2].size)";
    assert_refused(&format!("bodies = [{{ count = 60, size = \"{size}\" }}]"), "pair tests");
}

#[test]
fn the_depth_of_extends() {
    let sandbox = Sandbox::new();
    for level in 0..16 {
        sandbox.write(&format!("{level}.toml"), format!("extends = [\"{0}.toml\", \"{0}.toml\"]", level + 1));
    }
    sandbox.write("16.toml", "[chick]").write("a.toml", "extends = \"1.toml\"");
    assert_eq!(run_capped(&sandbox, &["-o", "a.png"]).0, Some(0));
    assert_refused_in(sandbox.write("a.toml", "extends = \"0.toml\""), &[], "limit of 16 levels");
    assert_refused("extends = \"./a.toml\"", "extends itself");
}

#[test]
fn groups_and_panels() {
    assert_renders(&"[[bodies]]\n".repeat(1000));
    assert_refused(&"[[bodies]]\n".repeat(1001), "limit of 1,000 groups");
    assert_renders(&format!("size = [9, 9]\nchick.size = 2\n{}", "[[panels]]\n".repeat(100)));
    assert_refused(&format!("[chick]\n{}", "[[panels]]\n".repeat(101)), "limit of 100 panels");
}

#[test]
fn a_small_file_that_stands_for_a_huge_scene() {
    let groups = "[[bodies]]\n".repeat(1000);
    let long = format!("\"1{}\"", " ".repeat(400_000));
    for text in [
        format!("{groups}[[forces]]\ntype = \"drag\"\nstrength = {long}"),
        format!("{groups}[defaults.bodies]\nsize = {long}"),
        format!("chick = {{ alpha = {long}, look = [{}] }}", "{ type = \"circle\" },".repeat(100)),
        format!(
            "vars.a = \"'{}'\"\ndraw = [{{ type = \"text\", text = \"{}\" }}]",
            "a".repeat(400_000),
            "{a}".repeat(100)
        ),
        format!("chick.size = {long}\n{}", "[[panels]]\n".repeat(100)),
        format!("chick.size = {long}\n{}", numbered(100, "[variants.v#]\n")),
    ] {
        assert_refused(&text, "limit of 32 MiB");
    }
}

#[test]
fn long_lists_of_names_frames_and_mistakes() {
    let presses = format!("mouse.pressed = [{}]", numbered(100_000, "@0,"));
    assert_renders(&format!("chick = {{}}\n{presses}\n[vars]\n{}", numbered(30_000, "v# = \"mouse_clicked\"\n")));
    assert_refused(&format!("[chick]\n[vars]\n{}", numbered(30_000, "v# = \"q#\"\n")), "unknown name");
}

#[test]
fn a_far_body_costs_only_what_shows_of_it() {
    let shapes = r#"draw = [
        { type = "line", to = "chick.pos", dash = 4 },
        { type = "arrow", to = "chick.pos", dash = 4, label = "far" },
        { type = "spring", to = "chick.pos" },
        { type = "trail", dash = 4 },
        { type = "circle", pos = "chick.pos", radius = "mag(chick.pos)" },
    ]"#;
    let at = |distance: f64| format!("frames = 2\nchick.pos = [{distance:e}, -{distance:e}]\n{shapes}");
    let near = scene(&at(1e6), &[]);
    let far = scene(&at(1e15), &[]);
    assert_renders(&format!("chick.vel = [1e13, 0]\n{}", at(1e15)));
    // An SVG holds each dash, so its length is the work that was done.
    assert!(bytes(&far, Format::Svg).len() < bytes(&near, Format::Svg).len() * 11 / 10);
    assert!(psnr(&still(&far), &still(&near)) > 45.0);
    let sky = *still(&far).get_pixel(0, 399);
    assert_ne!(*still(&far).get_pixel(390, 9), sky, "the lines must reach the canvas's edge");
}

#[test]
fn many_looks_or_variables_for_many_groups() {
    let groups = "[[bodies]]\n".repeat(1000);
    assert_refused(
        &format!("{groups}[looks]\n{}", numbered(100_000, "a# = { type = \"circle\" }\n")),
        "limit of 32 MiB",
    );
    assert_refused(&format!("{groups}[defaults.bodies.vars]\n{}", numbered(9000, "v# = 1\n")), "limit of 32 MiB");
}

#[test]
fn a_list_of_points_is_not_counted_again_for_each_shape_on_its_group() {
    let tags = "[[draw]]\ntype = \"text\"\non = \"body\"\ntext = \"a\"\nwhen = false\n".repeat(400);
    assert_renders(&format!("[[bodies]]\npos = [{}]\n{tags}", "[100.0000, 200.0000],".repeat(5000)));
}
