//! A figure that says nothing, or a claim that was not tested, is an error.

use chickrender::Format;

use crate::common::{Sandbox, bytes, loader, scene, still};
use crate::{assert_says, load, refusal, refusal_of, text_of};

#[test]
fn a_still_of_an_empty_sky_is_refused_unless_its_frame_was_chosen() {
    for format in [Format::Png, Format::Svg, Format::Pdf] {
        assert_says(&refusal(&load("fall-off", &[]), format), &["blank", "`chick` leaves the canvas", "--frame 60"]);
    }
    assert!(still(&load("fall-off", &["output.frame=150"])).pixels().all(|pixel| pixel.0 == [135, 206, 235, 255]));
    assert_eq!(still(&load("fall-off", &["output.frame=60"])).get_pixel(200, 398).0, [255, 214, 10, 255]);
    assert!(!bytes(&load("fall-off", &[]), Format::Gif).is_empty());
}

#[test]
fn a_blank_animation_is_refused_in_every_form() {
    let late = load("fall-off", &["output.start=100"]);
    for format in [Format::Gif, Format::Apng, Format::Webp, Format::Y4m] {
        assert_says(&refusal(&late, format), &["blank"]);
    }
    assert_says(&late.render_frames(|_, _| Ok(())).unwrap_err().to_string(), &["blank"]);
    for still in ["output.sheet=4", "output.strobe=10"] {
        assert_says(&refusal(&load("fall-off", &["output.start=100", still]), Format::Png), &["blank"]);
    }
    let piped = Sandbox::new().write("a.toml", "chick.size = 0").run(&["a.toml", "-o", "-", "--format", "y4m"]);
    assert_eq!((piped.status, piped.stdout.len()), (Some(1), 0));
}

#[test]
fn a_blank_figure_is_told_why() {
    for (text, why) in [
        ("chick.pos = [200, -300]", "`chick` is never on the canvas"),
        ("background = 'none'\nchick.size = 0", "`chick` leaves no mark"),
        ("background = 'red'\nbodies = [{ fill = 'red' }]", "`body` has the colour of the background"),
        ("bodies = [{ alpha = 'life / 255' }]", "`body` has an alpha of 1"),
        ("chick = {}\ndraw = [{ type = 'rect', pos = [0, 0], size = 400, fill = 30 }]", "covers the whole canvas"),
        ("emitters = [{ rate = 0 }]", "`particles` has no member"),
        ("chick.pos = [900, 0]\npanels = [{ caption = 'a' }, { caption = 'b' }]", "never on the canvas"),
    ] {
        assert_says(&refusal_of(text), &["blank", why, "help: "]);
    }
}

#[test]
fn light_that_is_added_to_white_is_refused_even_beside_other_things() {
    let print = |more: &str| loader(&[]).variant("print").parse(&(text_of("add-print") + more)).unwrap();
    assert_says(&refusal(&print(""), Format::Gif), &["blank", "blend"]);
    assert_says(&refusal(&print("[chick]"), Format::Gif), &["blend", "scene:2:"]);
    let on_a_dark_card = print("[[draw]]\ntype = 'rect'\npos = [150, 150]\nsize = 99\nfill = 0\nz = 0");
    assert_eq!(still(&on_a_dark_card).get_pixel(200, 200)[0], 255);
}

#[test]
fn an_alpha_out_of_one_is_refused_wherever_it_is_written() {
    assert_says(&refusal_of(&text_of("alpha-half")), &["255", "write 128", "scene:2:"]);
    for keys in [
        "chick.fill = [255, 0, 0, 0.5]",
        "chick.fill = ['frame', 0.5]",
        "chick.stroke = 'hsb(frame, 90, 90, 0.3)'",
        "chick.alpha = 'if(frame > 9, 0.2, 255)'",
        "chick.alpha = { 1 = 0, 30 = 1 }",
        "background = [0, 0.1]",
        "draw = [{ type = 'circle', alpha = 0.9 }]",
    ] {
        assert_says(&refusal_of(&format!("{keys}\n[[bodies]]")), &["alpha runs from 0 to 255"]);
    }
    let css = scene("background = 0\nbodies = [{ fill = 'rgba(255, 0, 0, 0.5)' }]", &[]);
    assert_eq!(still(&css).get_pixel(200, 200)[0], 128);
}

#[test]
fn a_group_that_the_unseen_lap_uses_up_is_named() {
    for (name, frames, group) in [
        ("seamless-burst", 150, "`particles`"),
        ("seamless-burst", 60, "`particles`"),
        ("seamless-eat", 101, "`target`"),
    ] {
        let scene = load(name, &["output.seamless=true", &format!("frames={frames}")]);
        assert_says(&refusal(&scene, Format::Gif), &[group, "seamless"]);
    }
}

#[test]
fn a_check_that_was_never_tested_fails_unless_the_run_was_cut_short() {
    for name in ["check-never", "check-finally-when"] {
        for format in [Format::Gif, Format::Png, Format::Csv] {
            assert_says(&refusal(&load(name, &[]), format), &["never tested", ".toml:4:"]);
        }
        assert!(load(name, &["frames=20"]).validate().is_ok());
        assert!(load(name, &["frames=70"]).validate().is_err());
        assert!(load(name, &["checks.0.when=false"]).validate().is_ok());
    }
}

#[test]
fn an_entry_whose_body_is_never_there_is_refused() {
    assert_says(&refusal(&load("index-past-end", &[]), Format::Gif), &["never there", ".toml:8:"]);
    assert_says(&refusal(&load("index-past-end", &["output.frame=3"]), Format::Png), &["never there"]);
    for entry in [
        "forces = [{ vector = 'chick[1].vel' }]",
        "forces = [{ type = 'attract', target = 'none' }]",
        "forces = [{ type = 'gravity', on = 'none' }]",
        "rules = [{ on = 'chick', when = 'frame > 5', do = ['size = 9', 'pos = chick[1].pos'] }]",
        "rules = [{ on = 'chick', when = 'none.life > 5', do = 'size = 9' }]",
        "collisions = [{ between = ['chick', 'none'] }]",
        "draw = [{ type = 'circle', on = 'none' }]",
        "draw = [{ type = 'circle', when = 'frame > 5', pos = 'none.pos' }]",
        "draw = [{ type = 'plot', series = [{ y = 'frame' }, { y = 'none.life' }] }]",
        "targets = [{ look = [{ type = 'line', to = 'none.pos' }] }]",
        "panels = [{ caption = '{none.life}' }]",
    ] {
        let text = format!("frames = 20\nchick = {{}}\nbodies = [{{ name = 'none', count = 0 }}]\n{entry}");
        assert_says(&refusal_of(&text), &["never there", "scene:4:"]);
    }
}

#[test]
fn an_entry_that_waits_for_a_frame_that_never_comes_is_refused() {
    for entry in [
        "draw = [{ type = 'circle', when = 'frame > 50' }]",
        "forces = [{ type = 'gravity', when = 'mouse_pressed' }]",
        "rules = [{ on = 'chick', when = 'keys.a', do = 'size = 9' }]\nkeys.a = [99]",
        "emitters = [{ when = 'frame == 0.5' }]",
    ] {
        assert_says(
            &refusal_of(&format!("frames = 20\nchick = {{}}\n{entry}")),
            &["never", "when = false", "scene:3:"],
        );
    }
}

#[test]
fn an_entry_may_act_late_or_in_one_panel_or_be_switched_off() {
    for entry in [
        "emitters = [{ when = 'frame > 18' }]\ndraw = [{ type = 'line', to = 'particles.pos' }]",
        "bodies = [{ count = 0 }]\ndraw = [{ type = 'circle', on = 'body' }]\npanels = [{}, { set = { bodies.body.count = 1 } }]",
        "draw = [{ type = 'line', to = 'chick[1].pos', when = false }]",
        "rules = [{ on = 'chick', when = 'pos.y > height', do = 'pos.y = 0' }]",
        "panels = [{}, { set = { chick.size = 0 } }]",
    ] {
        let picture = still(&scene(&format!("frames = 20\noutput.frame = 2\nchick = {{}}\n{entry}"), &[]));
        assert_eq!(picture.get_pixel(200, 215).0, [255, 214, 10, 255], "{entry}");
    }
}

#[test]
fn validate_finds_what_a_render_would() {
    let sandbox = Sandbox::new();
    for (text, why) in [
        (&text_of("validate-mp4")[..], "MP4"),
        (&(text_of("fall-off") + "[output]\nformats = ['gif', 'pdf']"), "blank"),
        (&text_of("add-print"), "in the variant `print`"),
        ("[chick]\n[variants.big.chick]\nsize = 'sise * 2'", "unknown name `sise`"),
        ("[chick]\n[looks]\nkite = [{ type = 'circle', size = 'radus' }]", "unknown name `radus`"),
        ("draw = [{ type = 'circle' }]\nlooks.kite = [{ type = 'circle', size = '1 +' }]", "expected a value"),
    ] {
        let run = sandbox.write("a.toml", text).run(&["validate", "a.toml"]);
        assert_eq!(run.status, Some(1), "{text}");
        assert_says(&run.stderr, &[why]);
    }
    let for_a_variant = "chick = {}\nlooks.kite = [{ type = 'circle', size = 'span' }]\n\
                         variants.windy.chick = { look = 'kite', vars.span = 9 }";
    sandbox.write("a.toml", for_a_variant).ok(&["validate", "a.toml"]);
}
