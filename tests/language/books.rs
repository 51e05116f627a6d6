//! Parents, house styles, variants, overrides and panels. Each is held against the scene written out.

use chickrender::{Format, Loader};

use crate::common::{Sandbox, bytes, loader, rows, scene, still};

/// Asserts that the first of `files` gives the picture and the numbers that `written_out` gives.
#[track_caller]
fn assert_same(loader: Loader, files: &[(&str, &str)], written_out: &str) {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        sandbox.write(name, text);
    }
    let merged = loader.set("frames=4").load(sandbox.path(files[0].0)).unwrap_or_else(|error| panic!("{error}"));
    let plain = scene(written_out, &["frames=4"]);
    assert_eq!(rows(&merged), rows(&plain));
    assert!(still(&merged) == still(&plain), "the pictures differ");
}

#[track_caller]
fn assert_merges(parent: &str, child: &str, written_out: &str) {
    let child = format!("extends = \"parent.toml\"\n{child}");
    assert_same(Loader::new(), &[("child.toml", &child), ("parent.toml", parent)], written_out);
}

#[test]
fn sections_merge_by_key_and_values_are_replaced_whole() {
    assert_merges(
        "vars = { a = 1, b = 2 }\nchick = { vel = [\"a\", \"b\"], size = { 1 = 10, 4 = 90 } }",
        "vars.b = 5\nchick.size = { 2 = 20 }",
        "chick = { vel = [1, 5], size = 20 }",
    );
    assert_merges("chick.size = 10", "chick.radius = 30", "chick.size = 60");
}

#[test]
fn a_replaced_value_keeps_its_place_in_the_order_of_dice() {
    assert_merges(
        "chick = { size = 1, vel = \"random_2d()\" }",
        "chick.size = \"random(90)\"",
        "chick = { size = \"random(90)\", vel = \"random_2d()\" }",
    );
}

#[test]
fn entries_merge_by_name_or_else_append() {
    assert_merges(
        r#"chick = {}
        forces = [{ type = "gravity" }, { name = "gust", vector = [1, 0], when = "frame > 2" }, { vector = [0, 3] }]"#,
        r#"forces = [{ name = "gust", vector = [2, 0] }, { type = "gravity", vector = [0, 1] }, { vector = [5, 0] }]"#,
        r#"chick = {}
        forces = [{ vector = [5, 4] }, { vector = [2, 0], when = "frame > 2" }]"#,
    );
}

#[test]
fn later_parents_win_and_a_shared_one_counts_once() {
    let files = [
        ("lesson/a.toml", "extends = [\"../book/_left.toml\", \"../book/_right.toml\"]"),
        ("book/_left.toml", "extends = \"_base.toml\"\nchick = { size = 10, fill = \"red\" }"),
        ("book/_right.toml", "extends = \"_base.toml\"\nchick.size = 70"),
        ("book/_base.toml", "chick.fill = \"blue\"\nforces = [{ vector = [1, 0] }]"),
    ];
    assert_same(Loader::new(), &files, "chick = { size = 70, fill = \"red\" }\nforces = [{ vector = [1, 0] }]");
}

#[test]
fn a_path_is_relative_to_the_file_that_wrote_it() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "book/red.png",
        bytes(&scene("size = [9, 9]\nbackground = \"red\"\nchick.size = 0", &["output.frame=0"]), Format::Png),
    );
    sandbox.write("book/_base.toml", "draw = [{ type = \"image\", file = \"red.png\" }]");
    sandbox.write("a.toml", "extends = \"book/_base.toml\"");
    assert_eq!(still(&Loader::new().load(sandbox.path("a.toml")).unwrap()).get_pixel(4, 4).0, [255, 0, 0, 255]);
}

#[test]
fn a_house_style_fills_in_keys_and_creates_nothing() {
    assert_merges(
        "[defaults]\nchick.size = 90\nbodies = { size = 50, fill = \"red\" }\ngravity.vector = [0, 2]",
        "bodies = [{ radius = 5 }]\nforces = [{ type = \"gravity\" }]",
        "bodies = [{ size = 10, fill = \"red\" }]\nforces = [{ vector = [0, 2] }]",
    );
}

#[test]
fn house_styles_merge_by_key() {
    let parent = "defaults.arrow = { stroke = \"red\", weight = 2 }\ndraw = [{ type = \"arrow\", vector = [90, 0] }]";
    let written_out = "draw = [{ type = \"arrow\", vector = [90, 0], stroke = \"red\", weight = 7 }]";
    assert_merges(parent, "defaults.arrow.weight = 7", written_out);
    assert_same(loader(&["defaults.arrow.weight=7"]), &[("a.toml", parent)], written_out);
}

#[test]
fn later_wins_from_parent_to_panel() {
    let parent = "vars = { a = 1, b = 1, c = 1, d = 1, e = 1 }\nvariants.print.vars = { c = 3, d = 3, e = 3 }";
    let child = r#"extends = "parent.toml"
        vars = { b = 2, c = 2, d = 2, e = 2 }
        chick.vel = ["(((a * 10 + b) * 10 + c) * 10 + d) * 10 + e", 0]
        emitters = [{}]
        panels = [{ set = { vars.e = 5 } }]"#;
    let files = [("a.toml", child), ("parent.toml", parent)];
    let overrides = || loader(&["vars.d=9", "vars.d=4", "vars.e=4"]);
    assert_same(overrides().variant("print"), &files, "chick.vel = [12345, 0]\nemitters = [{}]\npanels = [{}]");
    assert_same(overrides(), &files, "chick.vel = [12245, 0]\nemitters = [{}]\npanels = [{}]");
}

#[test]
fn a_variant_changes_and_adds_entries() {
    let text = r#"chick = {}
        forces = [{ type = "gravity" }]
        [variants.moon]
        forces.gravity.vector = [0, 1]
        draw = [{ type = "grid" }]"#;
    let written_out = "chick = {}\nforces = [{ vector = [0, 1] }]\ndraw = [{ type = \"grid\" }]";
    assert_same(Loader::new().variant("moon"), &[("a.toml", text)], written_out);
}

#[test]
fn an_override_takes_toml_or_what_a_shell_leaves_of_it() {
    let text = "chick = { vars.k = 1, edges = \"bounce\" }\nforces = [{ type = \"wind\", vector = [0, 0] }, { vector = [0, 0] }]";
    let overrides = [
        "chick.look=cat",
        "chick.fill=#ff8c00",
        "chick.size = 30 * k",
        "chick.vars.k=2",
        "chick.stroke=\"red\"",
        "chick.edges.restitution=0.5",
        "forces.wind.vector=[90,0]",
        "forces.1.vector=[0, frame]",
    ];
    let written_out = r##"forces = [{ vector = [90, "frame"] }]
        chick = { look = "cat", fill = "#ff8c00", size = 60, stroke = "red", edges = { type = "bounce", restitution = 0.5 } }"##;
    assert_same(loader(&overrides), &[("a.toml", text)], written_out);
}

#[test]
fn each_panel_runs_from_the_same_seed_with_its_own_changes() {
    let text = "frames = 3\nchick.vel = \"random_2d()\"\nforces = [{ type = \"gravity\" }]";
    let panels =
        r#"panels = [{ set = { "forces.gravity.vector" = [0, 9], "chick.pos" = [1, 1], chick.damping = 0.5 } }, {}]"#;
    let both = rows(&scene(&format!("{text}\n{panels}"), &[]));
    let changes: [&[&str]; 2] = [&["forces.gravity.vector=[0,9]", "chick.pos=[1,1]", "chick.damping=0.5"], &[]];
    for (panel, changes) in changes.into_iter().enumerate() {
        let shown: Vec<_> = both.iter().skip(panel).step_by(2).map(|row| row.pos).collect();
        assert_eq!(shown, rows(&scene(text, changes)).iter().map(|row| row.pos).collect::<Vec<_>>());
    }
}

#[test]
fn a_panel_from_another_file_obeys_the_command_line() {
    let files = [("a.toml", "panels = [{ scene = \"b.toml\" }]"), ("b.toml", "seed = 5\nchick.vel = \"random_2d()\"")];
    let written_out = "seed = 9\nbackground = 255\nchick.vel = \"random_2d()\"\npanels = [{}]";
    assert_same(loader(&["seed=9", "background=255"]), &files, written_out);
}
