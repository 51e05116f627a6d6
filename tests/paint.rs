//! Gradients, soft discs, the background's own colours, and looks from files.

mod common;

use chickrender::{Format, Loader, Scene};
use common::players::DecodedAnimation;
use common::{Sandbox, bytes, pictures, psnr, repo, scene, still};
use image::RgbaImage;

const SUNSET: &str = r#"
size = [96, 320]
background = { gradient = ["navy", "crimson", "orange"] }
bodies = [{ pos = [48, 10], vel = [0, 10], size = 30 }]
"#;

fn centre_of(text: &str) -> [u8; 4] {
    still(&scene(&format!("frames = 1\nsize = [41, 41]\n{text}"), &[])).get_pixel(20, 20).0
}

#[test]
fn ink_paper_and_palette_are_what_the_scene_would_choose() {
    for background in ["background = 'ivory'", "background = 20", "background = { gradient = [0, 60] }"] {
        let drawn = |shapes: &str| still(&scene(&format!("frames = 1\n{background}\ndraw = [{shapes}]"), &[]));
        let shapes = |[text, first, second]: [&str; 3]| {
            let arrow = "type = 'arrow', vector";
            format!(
                "{{ type = 'text', text = 'a'{text} }}, {{ {arrow} = [90, 0]{first} }}, {{ {arrow} = [0, 90]{second} }}"
            )
        };
        let named = shapes([", fill = 'ink'", ", stroke = 'palette[0]'", ", stroke = 'palette[6]'"]);
        assert!(drawn(&named) == drawn(&shapes([""; 3])), "{background}");
    }
    assert_eq!(centre_of("background = 20\nchick = { fill = 'paper' }"), [20, 20, 20, 255]);
}

#[test]
fn an_authors_own_names_hide_the_built_in_ones() {
    for text in [
        "vars.ink = 'red'\nchick.fill = 'ink'",
        "chick = { vars.paper = 'red', fill = 'paper' }",
        "vars.palette = 'red'\nchick.fill = 'palette'",
        "bodies = [{ name = 'palette', fill = 'red' }]\nchick.fill = 'palette[0].fill'",
        "bodies = [{ name = 'ink', fill = 'red' }]\nchick.fill = 'ink.fill'",
        "chick = { vars.soft = 255, fill = ['soft', 0, 0] }",
        "vars.soft = 255\nbodies = [{ soft = 0.5, fill = ['soft', 0, 0] }]",
    ] {
        assert_eq!(centre_of(text), [255, 0, 0, 255], "{text}");
    }
}

#[test]
fn a_gradient_runs_down_the_whole_shape_however_little_of_it_shows() {
    let text = "draw = [{ type = 'rect', pos = [0, -79.5], size = 400, fill = { gradient = [0, 200] } }]";
    assert_eq!(centre_of(text), [50, 50, 50, 255]);
}

#[test]
fn none_fades_its_neighbour_out_without_darkening_it() {
    let [red, green, ..] =
        centre_of("background = 255\nbodies = [{ size = 40, fill = { gradient = ['red', 'none'] } }]");
    assert!(red == 255 && green.abs_diff(128) <= 1, "{red} {green}");
}

#[test]
fn a_bodys_gradient_rolls_its_dice_at_birth() {
    let text =
        "frames = 3\nbodies = [{ fill = { gradient = ['random(255)', 'random(255)'], radius = 'random(5, 9)' } }]";
    let all = pictures(&scene(text, &[]));
    assert!(all[0] == all[2] && all[0] != still(&scene(text, &["seed=2"])));
}

#[test]
fn a_trail_fades_to_exactly_the_gradient() {
    let with_trails = |frames| still(&scene(SUNSET, &["background.alpha=40", frames]));
    assert!(with_trails("frames=20") != still(&scene(SUNSET, &["frames=20"])));
    assert!(with_trails("frames=120") == still(&scene(SUNSET, &["frames=120"])));
}

#[test]
fn a_gradient_lies_under_a_clear_sketch() {
    let sketch = "sketch.code = 'function setup() { createCanvas(41, 41) } function draw() { point(1, 1) }'";
    assert_eq!(centre_of(&format!("background = {{ gradient = [0, 200] }}\n{sketch}")), [100, 100, 100, 255]);
}

#[test]
fn a_soft_disc_is_whole_inside_its_fade_and_gone_at_its_rim() {
    let text = "frames = 1\nsize = [101, 101]\nbackground = 0\nbodies = [{ size = 80, soft = 0.5 }]";
    let picture = still(&scene(text, &[]));
    assert_eq!([0, 20, 30, 40].map(|distance| picture.get_pixel(50 + distance, 50)[0]), [255, 255, 128, 0]);
}

#[test]
fn gradients_soft_discs_and_svg_looks_stay_vectors() {
    for name in ["gradient", "gradient-bodies", "soft", "svg"] {
        let scene = Scene::load(repo(&format!("tests/shapes/{name}.toml"))).unwrap();
        let [svg, pdf] =
            [Format::Svg, Format::Pdf].map(|format| String::from_utf8_lossy(&bytes(&scene, format)).into_owned());
        assert!(svg.contains("Gradient") && !svg.contains("<image"), "{name}");
        assert!(pdf.contains("/ShadingType") && !pdf.contains("/Subtype /Image"), "{name}");
    }
}

/// The mean of each channel over each square of four pixels a side, which is about what the eye sees.
fn blurred(picture: &RgbaImage) -> Vec<u32> {
    let corners = (0..picture.height()).step_by(4).flat_map(|y| (0..picture.width()).step_by(4).map(move |x| (x, y)));
    let mean =
        |x, y, channel| (0..16).map(|n| u32::from(picture.get_pixel(x + n % 4, y + n / 4)[channel])).sum::<u32>() / 16;
    corners.flat_map(|(x, y)| [0, 1, 2].map(|channel| mean(x, y, channel))).collect()
}

#[test]
fn a_gif_of_a_gradient_has_no_bands_even_where_a_body_has_passed() {
    let scene = scene(SUNSET, &["frames=40"]);
    let gif = DecodedAnimation::play(Format::Gif, &bytes(&scene, Format::Gif));
    let [shown, truth] = [gif.pictures.last().unwrap(), &still(&scene)].map(blurred);
    let worst = shown.iter().zip(truth).map(|(shown, truth)| shown.abs_diff(truth)).max().unwrap();
    assert!(worst <= 2, "{worst} levels");
}

#[test]
fn a_still_gradient_costs_a_gif_its_bytes_once() {
    let text = "background = { gradient = ['navy', 'orange'] }\ndraw = [{ type = 'rect', size = 2, fill = '255 * (frame % 2)' }]";
    let [short, long] = ["frames=2", "frames=102"].map(|frames| bytes(&scene(text, &[frames]), Format::Gif).len());
    assert!(long - short < 100 * 40, "{short} and {long} bytes");
}

/// A body that wears this file.
fn worn(file: impl AsRef<[u8]>, keys: &str) -> chickrender::Result<RgbaImage> {
    let sandbox = Sandbox::new();
    sandbox.write("look.svg", file);
    sandbox.write("scene.toml", format!("frames = 1\nsize = [60, 60]\nchick.look = {{ file = 'look.svg', {keys} }}"));
    Loader::new().load(sandbox.path("scene.toml")).map(|scene| still(&scene))
}

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{content}</svg>"#)
}

#[test]
fn an_svg_look_is_centred_and_its_longer_side_is_the_size() {
    let file = r#"<svg viewBox="5 5 20 10"><rect width="99" height="99" fill="red"/></svg>"#;
    let plain =
        "frames = 1\nsize = [60, 60]\ndraw = [{ type = 'rect', pos = [10, 20], size = [40, 20], fill = 'red' }]";
    assert!(worn(file, "").unwrap() == still(&scene(plain, &[])));
}

#[test]
fn what_editors_write_in_different_ways_is_one_picture() {
    let plain = svg(r#"<rect x="2" y="2" width="6" height="4" fill="red"/>"#);
    let expected = worn(&plain, "").unwrap();
    let rect = r#"rect x="2" y="2" width="6" height="4""#;
    let utf16: Vec<_> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}<?xml version=\"1.0\"?>\r\n<!-- Généré -->\r\n{plain}"),
        plain.replace("viewBox", r#"width="100%" height="100%" viewBox"#),
        plain.replace("viewBox", r#"width="21mm" height="2.1cm" viewBox"#),
        plain.replace(r#"viewBox="0 0 10 10""#, r#"width="10px" height="10px""#),
        svg(r#"<path d="m2,2h6v4H2z" style="fill:#f00;stroke:none;marker:none;-inkscape-stroke:none"/><text> </text>"#),
        svg(&format!(r#"<{rect} fill="blue" style="fill:blue;fill:color(srgb 1 0 0);fill-opacity:1;"/>"#)),
        svg(&format!(
            r#"<g clip-path="url(#c)"><{rect} fill="red"/></g><clipPath id="c"><rect width="10" height="10"/></clipPath>"#
        )),
        svg(&format!(r#"<g color="red"><{rect} fill="currentColor"/></g>"#)),
        svg(&format!(r##"<defs><{rect} id="r"/></defs><use href="#r" fill="url(#gone) red"/>"##)),
        svg(&format!(r#"<linearGradient id="g"><stop stop-color="red"/></linearGradient><{rect} fill="url(#g)"/>"#)),
        svg(r#"<svg x="2" y="2" width="6" height="4"><circle r="99" fill="red"/></svg>"#),
        svg(&format!(r#"<path d="m2,2h6v4H2{}" fill="red"/>"#, "z".repeat(100_000))),
        svg(r#"<path d="M2 2A0 1 0 0 0 8 2a1e30 1e30 0 0 0 0 4a3 3 0 1 1 0 0T2 6s0 0 0-4" fill="red"/>"#),
        svg(r#"<line x1="2" y1="4" x2="8" y2="4" stroke="red" stroke-width="4"/>"#),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let drawn = worn(&file, "").unwrap_or_else(|error| panic!("{error}"));
        assert!(psnr(&drawn, &expected) > 60.0, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_paths_arcs_and_smooth_curves_are_those_that_it_could_spell_out() {
    let ellipse = r#"<ellipse rx="4" ry="2" transform="translate(5 5) rotate(90)"/>"#;
    for (data, spelt_out) in [
        ("M5 1A4 2 90 0 1 7 5A4 2 90 1 1 5 1", ellipse),
        ("M5 1a4 2 90 0 0-2 4a4 2 90 1 0 2-4", ellipse),
        ("M5 1a.4 .2 90 0 0 0 8a-1 2 0 1 0 0-8", ellipse),
        ("M1 5q2-6 4 0t4 0", r#"<path d="M1 5Q3-1 5 5Q7 11 9 5"/>"#),
        ("M1 5c0-4 3-4 4 0s4 4 4 0zl4 4h-4", r#"<path d="M1 5C1 1 4 1 5 5C6 9 9 9 9 5ZM1 5L5 9L1 9"/>"#),
    ] {
        let [drawn, expected] = [&format!(r#"<path d="{data}"/>"#), spelt_out].map(|it| worn(svg(it), "").unwrap());
        assert!(psnr(&drawn, &expected) > 50.0, "{data}");
    }
}

#[test]
fn the_shapes_of_a_translucent_group_do_not_show_through_each_other() {
    let top = r#"<circle cx="5" cy="5" r="3" fill="blue"/>"#;
    let centre =
        |content: &str| *worn(svg(&format!(r#"<g opacity="0.5">{content}</g>"#)), "").unwrap().get_pixel(30, 30);
    assert_eq!(centre(&format!(r#"<rect width="9" height="9" fill="red"/>{top}"#)), centre(top));
}

#[test]
fn cells_count_round_and_round_in_both_directions() {
    let strip = std::fs::read(repo("tests/shapes/_strip.svg")).unwrap();
    let cell = |number: f64| worn(&strip, &format!("cells = 3, cell = {number}")).unwrap();
    assert!(cell(2.9) == cell(2.0) && cell(5.0) == cell(2.0) && cell(-0.5) == cell(2.0) && cell(1.0) != cell(2.0));
}

#[test]
fn a_bitmap_must_divide_into_its_cells() {
    let error = worn(std::fs::read(repo("tests/shapes/_tile.png")).unwrap(), "cells = 3").unwrap_err().to_string();
    assert!(error.contains("16 x 16 pixels does not divide into 3 x 1"), "{error}");
}

#[test]
fn an_svg_that_would_grow_without_bound_is_refused_by_its_limit() {
    let doubled = (1..30).map(|n| format!(r##"<g id="g{n}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, n - 1));
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "a".repeat(100_000));
    for (file, limit) in [
        (svg(&format!(r#"<g id="g0"/>{}"#, doubled.collect::<String>())), "100,000 elements"),
        (entity + &svg(&"&a;".repeat(1000)), "16 MiB"),
        (svg(&("<g>".repeat(50_000) + &"</g>".repeat(50_000))), "64 levels"),
        (svg(r#"<path d="M0 0H10" stroke="red" stroke-dasharray="1e-7"/>"#), "4,000,000 points"),
        (svg(&format!(r#"<g opacity="0.5">{}</g>"#, r#"<circle r="5"/>"#.repeat(40))), "more than 30 others"),
        (svg(r#"<clipPath id="c" clip-path="url(#c)"/><circle r="5" clip-path="url(#c)"/>"#), "refer back to it"),
        (svg(r##"<linearGradient id="g" href="#g"/><circle r="5" fill="url(#g)"/>"##), "without end"),
        (svg(r#"<circle r="1e30"/>"#), "too far outside"),
        (svg(r#"<path d="M0 0A1 1 0 0 0 1e35 0"/>"#), "too far outside"),
        (svg(&format!("<g {}/>", (0..501).map(|n| format!("a{n} = '' ")).collect::<String>())), "500 attributes"),
    ] {
        let error = worn(file, "").unwrap_err().to_string();
        assert!(error.contains(limit) && error.contains("look.svg:1:"), "{error}");
    }
}

#[test]
fn a_damaged_svg_is_drawn_or_refused_with_a_cure() {
    let whole = std::fs::read(repo("tests/shapes/_sampler.svg")).unwrap();
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let mut file = whole.clone();
        let place = dice.usize(..file.len() - 4);
        let scrap = dice.choice(["", "0", "-", "e9", "e99", "e-40", "%", "é", "/*", "#", "."]).unwrap();
        file.splice(place..place + dice.usize(..3), scrap.bytes());
        if let Err(error) = worn(file, "") {
            assert!(!error.diagnostics()[0].hints().is_empty(), "{error}");
        }
    }
}

#[test]
fn a_looks_file_is_an_input_that_is_checked_and_never_overwritten() {
    let sandbox = Sandbox::new();
    let file = svg(r#"<circle r="5"/>"#);
    sandbox.write("hen.svg", &file).write("hen.toml", "frames = 1\nchick.look = { file = 'hen.svg' }");
    sandbox.write("unworn.toml", "frames = 1\nlooks.hen = { file = 'hen.svg' }\n[chick]");
    for scene in ["hen.toml", "unworn.toml"] {
        assert_eq!(sandbox.run(&[scene, "-o", "hen.svg"]).status, Some(1));
        assert_eq!(sandbox.read("hen.svg"), file.as_bytes());
    }
    sandbox.ok(&["hen.toml", "-o", "hen.png"]);
    sandbox.write("hen.svg", svg(r#"<circle r="6"/>"#));
    assert_eq!(sandbox.run(&["hen.toml", "-o", "hen.png", "--check"]).status, Some(1));
}

#[test]
fn a_copy_of_an_example_brings_its_svg() {
    for name in ["hen", "walk"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&["new", "mine.toml", "--from", name]);
        let [copy, shipped] = [sandbox.path("mine.toml"), repo(&format!("scenes/diagrams/{name}.toml"))];
        assert!(still(&Scene::load(copy).unwrap()) == still(&Scene::load(shipped).unwrap()), "{name}");
    }
}

#[test]
fn a_foot_of_the_walking_chick_stays_where_it_is_put() {
    let all = pictures(&Scene::load(repo("scenes/diagrams/walk.toml")).unwrap());
    // The near foot is the only bright orange just above the ground.
    let foot = |frame: usize| {
        let is_foot = |x: &u32| all[frame - 1].get_pixel(*x, 226).0[..3] == [0xf0, 0x7f, 0x13];
        (0..480).filter(is_foot).collect::<Vec<_>>()
    };
    assert!(!foot(16).is_empty() && (17..=20).all(|frame| foot(frame) == foot(16)));
}
