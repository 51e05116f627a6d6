//! Operators, functions, colours and keyframes.

use crate::common::{scene, still};
use crate::{assert_finally, error_of, xs};

#[track_caller]
fn assert_all(claims: &[&str]) {
    assert_finally("frames = 7\nsize = [300, 200]\n[chick]", claims);
}

/// The colour that a `fill` paints on black.
#[track_caller]
fn painted(fill: &str) -> [u8; 3] {
    let text = format!(
        "frames = 1\noutput.frame = 1\nsize = [8, 8]\nbackground = 0\n[vars]\nsun = \"Gold\"\n[[bodies]]\nlook = \"square\"\nfill = {fill}"
    );
    let [red, green, blue, _] = still(&scene(&text, &[])).get_pixel(4, 4).0;
    [red, green, blue]
}

#[test]
fn operators_bind_as_in_mathematics() {
    assert_all(&[
        "1 + 2 * 3 == 7",
        "(1 + 2) * 3 == 9",
        "10 - 4 - 3 == 3 and 24 / 4 / 2 == 3",
        "-2^2 == -4 and 2^3^2 == 512 and 2^-1 == 0.5",
        "1 - -1 == 2 and .5 + 5. == 5.5 and 1e3 == 1000",
        "not 1 > 2",
        "true or false and false",
        "not (not true and false) and 1 != 2 and 2 <= 2 and 2 >= 2",
    ]);
}

#[test]
fn remainder_and_rounding_are_javascripts() {
    assert_all(&[
        "-7 % 3 == -1 and 7 % -3 == 1 and 5.5 % 2 == 1.5",
        "round(2.5) == 3 and round(-2.5) == -2 and round(0.49999999999999994) == 0",
        "floor(-0.5) == -1 and ceil(0.2) == 1 and sign(-3) == -1 and sign(0) == 0",
    ]);
}

#[test]
fn functions_of_numbers() {
    assert_all(&[
        "abs(-3) == 3 and sqrt(81) == 9 and exp(0) == 1 and log(1) == 0",
        "min(3, 2) == 2 and max(3, 2) == 3 and min(5, 4, 1, 2, 3) == 1 and max(1, 9, 2) == 9",
        "sin(pi / 2) == 1 and cos(0) == 1 and tan(0) == 0 and atan2(1, 0) == pi / 2",
        "radians(180) == pi and degrees(pi) == 180",
        "constrain(12, 0, 10) == 10 and constrain(-1, 0, 10) == 0",
        "lerp(10, 20, 1.5) == 25 and map(15, 0, 10, 100, 200) == 250",
        "ease(0.25, 'in') == 0.0625 and ease(0.25, 'in-out') == 0.15625 and ease(2, 'out') == 1",
        "noise(1.5) == noise(1.5, 0, 0) and noise(1.5) != noise(1.5, 1)",
    ]);
}

#[test]
fn functions_of_vectors() {
    assert_all(&[
        "[1, 2] + [3, 4] == [4, 6] and 2 * [1, 2] == [4, 8] / 2 and -[1, 2] == [-1, -2]",
        "[3, 4].x == 3 and ([3, 4] * 2).y == 8",
        "mag([3, 4]) == 5 and dist([1, 1], [4, 5]) == 5 and dot([1, 2], [3, 4]) == 11",
        "heading([0, 1]) == pi / 2 and from_angle(0) == [1, 0]",
        "normalize([0, 8]) == [0, 1] and normalize([0, 0]) == [0, 0] and set_mag([0, 2], 5) == [0, 5]",
        "limit([0, 8], 2) == [0, 2] and limit([0, 1], 2) == [0, 1]",
        "dist(rotate([2, 0], pi / 2), [0, 2]) < 1e-12 and lerp([0, 0], [4, 8], 0.25) == [1, 2]",
    ]);
}

#[test]
fn the_world_has_its_names() {
    assert_all(&[
        "frame == 7 and frames == 7 and chick.age == 7",
        "[width, height] == [300, 200]",
        "center == [150, 100]",
    ]);
}

#[test]
fn if_and_or_skip_what_they_do_not_need() {
    let empty = "frames = 2\n[chick]\n[[emitters]]\nrate = 0";
    assert_finally(
        empty,
        &[
            "if(count(particles) > 0, particles.life, 5) == 5",
            "count(particles) == 0 or particles.life > 0",
            "not (count(particles) > 0 and particles.life > 0)",
        ],
    );
    assert!(error_of(&format!("{empty}\n[[checks]]\nalways = \"particles.life > 0\"")).contains("not there"));
}

#[test]
fn groups_are_counted_summed_and_searched() {
    let text = r#"frames = 1
        chick.pos = [28, 0]
        targets = [{ name = "row", pos = [[10, 0], [20, 0], [30, 0], [60, 0]], mass = "i + 1", vars.gap = "dist(pos, nearest(row).pos)" }]"#;
    assert_finally(
        text,
        &[
            "count(row) == 4 and count(row, other.pos.x > 15) == 3",
            "sum(row, other.mass) == 10 and mean(row, other.pos) == [30, 0]",
            "row.i == 0 and row[2].pos.x == 30 and row[3].radius == 7",
            "nearest(row, chick.pos).i == 2 and row[3].gap == 30",
        ],
    );
}

#[test]
fn members_count_from_the_oldest_living_even_within_a_rule() {
    let text = r#"frames = 1
        vars = { firsts = 0, lasts = 0 }
        bodies = [{ count = 6 }]
        [[rules]]
        on = "body"
        when = "i != 2 and i != 4"
        do = ["remove()", "firsts = firsts * 10 + body[0].i", "lasts = lasts * 10 + body[count(body) - 1].i"]"#;
    assert_finally(text, &["firsts == 1222 and lasts == 5554", "body[0].i == 2 and body[1].i == 4"]);
}

#[test]
fn a_force_rule_or_shape_that_misses_its_body_is_skipped() {
    let alone = "frames = 4\noutput.frame = 2\nvars.hits = 0\nchick = {}\nemitters = [{ when = \"frame > 2\" }]";
    let text = format!(
        r#"{alone}
        forces = [{{ vector = "particles.pos" }}]
        rules = [{{ do = "hits += 1 + particles.life" }}]
        draw = [{{ type = "line", to = "nearest(particles, center).pos" }}]"#
    );
    let claim = "frame > 2 or (chick.vel == [0, 0] and hits == 0)";
    assert_finally(&format!("{text}\n[[checks]]\nalways = \"{claim}\""), &["chick.vel != [0, 0] and hits > 0"]);
    assert!(still(&scene(&text, &[])) == still(&scene(alone, &[])));
}

#[test]
fn every_form_of_a_colour() {
    for (fill, expected) in [
        ("90", [90, 90, 90]),
        ("[255, 51]", [51, 51, 51]),
        ("[1, 2, 3]", [1, 2, 3]),
        ("[255, \"2 * 50\", 0, \"life\"]", [255, 100, 0]),
        ("\"tomato\"", [255, 99, 71]),
        ("\"#0a8\"", [0, 170, 136]),
        ("\"none\"", [0, 0, 0]),
        ("\"sun\"", [255, 215, 0]),
        ("\"if(age > 0, 'red', 90)\"", [255, 0, 0]),
        ("\"hsb(120, 100, 100)\"", [0, 255, 0]),
        ("\"lerp('black', [200, 100, 0], 0.5)\"", [100, 50, 0]),
        ("{ 0 = \"black\", 2 = [200, 0, 100] }", [100, 0, 50]),
        // An alpha above 1 is on p5's scale, and one below it on CSS's.
        ("\"rgb(255, 0, 0, 51)\"", [51, 0, 0]),
        ("\"rgba(255, 0, 0, 0.2)\"", [51, 0, 0]),
    ] {
        assert_eq!(painted(fill), expected, "{fill}");
    }
}

#[test]
fn a_variable_takes_the_type_of_its_value() {
    let text = r#"frames = 1
        chick = {}
        vars = { pair = [1, 2], triple = [1, 2, 3], word = "'cat'", fade = { 0 = "black", 2 = "white" } }"#;
    assert_finally(text, &["pair.y == 2", "triple == rgb(1, 2, 3)", "word == 'cat'", "fade == rgb(128)"]);
}

#[test]
fn only_none_makes_a_canvas_clear() {
    let corner = |background: &str| {
        let text = format!("frames = 1\nbackground = {background}\nvars.paper = \"none\"\n[chick]");
        still(&scene(&text, &[])).get_pixel(0, 0).0[3]
    };
    assert_eq!(["\"none\"", "\"Transparent\"", "\"paper\"", "[0, 0]"].map(corner), [0, 0, 0, 255]);
}

#[test]
fn keyframes_ease_between_frames_and_hold_outside() {
    for (ease, between) in [
        ("linear", [16.0, 32.0, 48.0]),
        ("in", [4.0, 16.0, 36.0]),
        ("out", [28.0, 48.0, 60.0]),
        ("in-out", [10.0, 32.0, 54.0]),
        ("step", [0.0, 0.0, 0.0]),
        ("spline", [13.0, 32.0, 51.0]),
    ] {
        let text = format!("frames = 7\n[[targets]]\npos = {{ 6 = [64, 0], 2 = [0, 0], ease = \"{ease}\" }}");
        assert_eq!(xs(&text, "target"), [&[0.0, 0.0][..], &between, &[64.0, 64.0]].concat(), "{ease}");
    }
}

#[test]
fn keyframes_hold_formulas_flags_and_paths_for_several_members() {
    let text = r#"frames = 3
        vars.on = { 1 = false, 3 = true }
        targets = [{ pos = [{ 1 = [0, 0], 3 = "center" }, { 1 = ["if(on, 9, 5)", 0] }] }]"#;
    assert_eq!(xs(text, "target"), [0.0, 5.0, 100.0, 5.0, 200.0, 9.0]);
}

#[test]
fn templates_print_numbers_as_a_lesson_would() {
    let written = |text: &str| still(&scene(&format!("frames = 1\n[[draw]]\ntype = \"text\"\ntext = \"{text}\""), &[]));
    for (template, expected) in [
        ("{6 / 2}", "3"),
        ("{2 / 3:.2}", "0.67"),
        ("{2.5:.0}", "3"),
        ("{-0.001:.1}", "0.0"),
        ("{center}", "(200, 200)"),
    ] {
        assert!(written(template) == written(expected), "{template}");
    }
    assert!(written("3") != written("4"));
}

#[test]
fn an_index_picks_from_a_list_and_counts_round() {
    assert_all(&["[5, 10, 20][1] == 10", "[5, 10, 20][frame * 3 + 2] == 20", "[5, 10, 20][-1] == 20"]);
    assert_all(&["[[1, 2], [3, 4]][1].y == 4", "['a', 'b'][frame * 2] == 'a'"]);
    assert_eq!(painted("\"['red', 'blue'][1]\""), [0, 0, 255]);
}

#[test]
fn an_index_that_is_no_number_picks_nothing() {
    assert!(error_of("[chick]\nsize = '[5, 10][0 / 0]'").contains("this index is NaN"));
    assert!(error_of("[chick]\nsize = '[5, 10][sqrt(2 - frame)]'").contains("at frame 3, the `index` of `chick`"));
}
