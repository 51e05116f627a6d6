//! Every format, decoded and held against the PNG sequence.

mod common;
mod formats {
    mod outputs;
    mod sizes;
    mod stills;
}

use chickrender::{Format, Scene};
use common::players::DecodedAnimation;
use common::{bytes, pictures, psnr, scene};
use image::RgbaImage;

const LOSSLESS: [Format; 2] = [Format::Apng, Format::Webp];
const VIDEO: &[Format] = &[
    Format::Y4m,
    #[cfg(feature = "mp4")]
    Format::Mp4,
];

/// Long enough to cross the windows that encoders work in.
const SMOKE: &str = r#"
size = [120, 90]
frames = 70

[chick]
pos = [5, 60]
vel = [1.7, -0.3]
size = 24

[[emitters]]
pos = "chick.pos - [12, 0]"
vel = ["random(-1, 1)", "random(-2, -0.5)"]
size = 9
decay = 12
"#;

fn animations() -> impl Iterator<Item = Format> {
    [Format::Gif].into_iter().chain(LOSSLESS).chain(VIDEO.iter().copied())
}

fn play(scene: &Scene, format: Format) -> DecodedAnimation {
    DecodedAnimation::play(format, &bytes(scene, format))
}

fn largest_difference(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

#[track_caller]
fn assert_lossless(text: &str, overrides: &[&str]) {
    let scene = scene(text, overrides);
    let truth = pictures(&scene);
    for format in LOSSLESS {
        let animation = play(&scene, format);
        for (number, picture) in truth.iter().enumerate() {
            let shown = animation.at((number as f64 + 0.5) / scene.fps());
            assert!(shown == picture, "{format:?} differs at picture {number} with {overrides:?}");
        }
    }
}

#[test]
fn apng_and_webp_are_exactly_the_png_sequence() {
    assert_lossless(SMOKE, &[]);
    assert_lossless(SMOKE, &["background='none'"]);
    assert_lossless(SMOKE, &["background=[10, 20, 60, 30]", "emitters.particles.blend='add'"]);
    assert_lossless(SMOKE, &["output.scale=1.37", "output.start=20", "fps=30"]);
    assert_lossless(&format!("{SMOKE}[[panels]]\ncaption = 'a'\n[[panels]]\nset = {{ background = 'none' }}"), &[]);
}

#[test]
fn apng_and_webp_store_only_what_changes() {
    let field =
        "size = [300, 300]\n[[draw]]\ntype = 'field'\nvector = 'pos - center'\n[[bodies]]\nvel = [1, 0]\nsize = 4";
    for format in LOSSLESS {
        let [one, many] = ["frames=1", "frames=100"].map(|frames| bytes(&scene(field, &[frames]), format).len());
        assert!(many < 5 * one, "{format:?} takes {one} bytes for one picture and {many} for 100");
        let standstill = play(&scene(field, &["frames=100", "bodies.body.vel=[0, 0]"]), format);
        assert_eq!(standstill.delays, [2.0], "{format:?}");
    }
}

#[test]
fn video_shows_every_picture_in_order() {
    let scene = scene(SMOKE, &[]);
    let truth = pictures(&scene);
    for &format in VIDEO {
        let animation = play(&scene, format);
        assert_eq!(animation.pictures.len(), truth.len(), "{format:?}");
        for (number, shown) in animation.pictures.iter().enumerate() {
            let nearest = (0..truth.len()).max_by(|a, b| psnr(shown, &truth[*a]).total_cmp(&psnr(shown, &truth[*b])));
            assert_eq!(nearest, Some(number), "{format:?}");
            assert!(psnr(shown, &truth[number]) > 30.0, "{format:?}, picture {number}");
        }
    }
}

#[test]
fn flat_colours_in_video_are_within_three_levels() {
    let colours = [[135, 206, 235], [255, 214, 10], [255, 0, 0], [0, 255, 0], [0, 0, 255], [0; 3], [30; 3], [255; 3]];
    let square = |(place, colour): (usize, &[u8; 3])| {
        format!("[[draw]]\ntype = 'rect'\npos = [{}, 0]\nsize = 50\nfill = {colour:?}\n", 50 * place)
    };
    let squares: String = colours.iter().enumerate().map(square).collect();
    let scene = scene(&format!("size = [400, 100]\nframes = 55\n[chick]\npos = [0, 80]\nvel = [7, 0]\n{squares}"), &[]);
    for &format in VIDEO {
        for picture in play(&scene, format).pictures {
            for (place, [r, g, b]) in (0..).zip(colours) {
                let shown = picture.get_pixel(50 * place + 25, 25).0;
                assert!(largest_difference(shown, [r, g, b, 255]) <= 3, "{format:?}: {shown:?} for {:?}", [r, g, b]);
            }
        }
    }
}

#[test]
#[cfg(feature = "mp4")]
fn an_mp4_has_its_index_first() {
    use common::players::mp4_box;

    for frames in ["frames=1", "frames=70"] {
        let file = bytes(&scene(SMOKE, &[frames]), Format::Mp4);
        assert_eq!(mp4_box(&file, "ftyp"), 8);
        assert!(mp4_box(&file, "moov") < mp4_box(&file, "mdat"));
    }
}

#[test]
#[cfg(feature = "mp4")]
fn an_mp4_past_the_codecs_limit_is_refused() {
    let error = scene(SMOKE, &["size=[2200, 2200]"]).render(Format::Mp4, Vec::new()).unwrap_err();
    assert!(error.to_string().contains("3840 x 2160"), "{error}");
}

#[test]
fn odd_and_tiny_sizes_work_and_video_pads_them() {
    let sizes =
        [([1, 1], (16, 16)), ([2, 3], (16, 16)), ([17, 1], (18, 16)), ([1, 33], (16, 34)), ([101, 75], (102, 76))];
    for (size, padded) in sizes {
        let overrides = [&format!("size={size:?}"), "frames=6", "chick.pos=[0, 0]", "chick.size=5"];
        assert_lossless(SMOKE, &overrides);
        let scene = scene(SMOKE, &overrides);
        assert_eq!(play(&scene, Format::Gif).pictures[0].dimensions(), size.into());
        for &format in VIDEO {
            let animation = play(&scene, format);
            assert_eq!((animation.pictures.len(), animation.pictures[0].dimensions()), (6, padded), "{format:?}");
        }
    }
}

#[test]
fn video_is_padded_with_its_own_edge_and_not_with_black() {
    for &format in VIDEO {
        let animation = play(
            &scene("size = [33, 21]\nframes = 2\nbackground = [200, 60, 90]\n[chick]\npos = [3, 3]\nsize = 4", &[]),
            format,
        );
        assert!(largest_difference(animation.pictures[1].get_pixel(33, 21).0, [200, 60, 90, 255]) <= 3, "{format:?}");
    }
}

#[test]
fn a_film_of_one_frame_has_one_picture_and_its_duration() {
    for (fps, seconds) in [("fps=50", 0.02), ("fps=0.5", 2.0)] {
        for format in animations() {
            let animation = play(&scene(SMOKE, &["frames=1", fps]), format);
            assert_eq!(animation.delays, [seconds], "{format:?}");
        }
    }
}

#[test]
fn every_format_lasts_as_long_as_the_others() {
    let cases: [(&[&str], f64); 13] = [
        (&[], 1.4),
        (&["output.hold=1.5"], 2.9),
        (&["output.hold=0.01"], 1.41),
        (&["output.every=2"], 1.4),
        (&["output.every=3", "output.hold=0.5"], 1.9),
        (&["output.every=1000"], 1.4),
        (&["output.start=21", "output.every=4"], 1.0),
        (&["fps=29.97"], 70.0 / 29.97),
        (&["fps=240", "output.hold=1"], 70.0 / 240.0 + 1.0),
        (&["timeline=[{ frame = 9, pause = 2 }]"], 3.4),
        (&["timeline=[{ frame = 41, until = 60, speed = 0.25 }]", "output.every=2"], 2.6),
        (&["timeline=[{ when = 'chick.pos.x > 50', pause = 0.5 }, { frame = 1, frames = 20, speed = 2 }]"], 1.7),
        // More than one delay of an APNG can hold.
        (&["fps=0.1", "frames=2", "output.hold=70"], 90.0),
    ];
    for (overrides, seconds) in cases {
        let scene = scene(SMOKE, overrides);
        for format in animations() {
            let half_a_tick = if format == Format::Gif { 0.00501 } else { 0.00051 };
            let played = play(&scene, format).seconds();
            assert!((played - seconds).abs() < half_a_tick, "{format:?} lasts {played} s with {overrides:?}");
        }
    }
}

#[test]
fn hold_rests_on_the_last_picture() {
    let scene = scene(SMOKE, &["frames=20", "output.hold=1"]);
    let truth = pictures(&scene);
    assert_eq!(truth.len(), 20, "a sequence has no clock, and so nothing to hold");
    for format in animations() {
        let animation = play(&scene, format);
        for shown in [0.39, 0.9, 1.39].map(|seconds| animation.at(seconds)) {
            assert!(psnr(shown, &truth[19]) > psnr(shown, &truth[18]), "{format:?}");
        }
    }
}

#[test]
fn every_shows_each_nth_step_at_the_same_speed() {
    let truth = pictures(&scene(SMOKE, &[]));
    for format in LOSSLESS {
        let animation = play(&scene(SMOKE, &["output.every=5"]), format);
        assert!(animation.pictures.iter().eq(truth.iter().step_by(5)), "{format:?}");
        assert_eq!(animation.delays, [0.1; 14], "{format:?}");
    }
}

#[test]
fn loops_gives_the_same_plays_in_every_format_that_can_say() {
    for plays in [0, 1, 2, 7, 65_535] {
        let scene = scene(SMOKE, &["frames=3", &format!("output.loops={plays}")]);
        for format in [Format::Gif, Format::Apng, Format::Webp] {
            assert_eq!(play(&scene, format).plays, Some(plays), "{format:?}");
        }
    }
}

#[test]
fn no_delay_is_so_short_that_a_browser_would_stretch_it() {
    for fps in ["fps=60", "fps=90", "fps=100", "fps=1000"] {
        let scene = scene(SMOKE, &[fps]);
        for format in LOSSLESS {
            let animation = play(&scene, format);
            assert!(
                animation.delays.iter().all(|delay| *delay > 0.0105),
                "{format:?} at {fps}: {:?}",
                animation.delays
            );
            assert!(animation.pictures.last() == pictures(&scene).last(), "{format:?} at {fps}");
        }
    }
}

const CLEAR: &str = r#"
size = [100, 40]
frames = 40
background = "none"

[[bodies]]
pos = [10.3, 20.2]
vel = [2.6, 0]
size = 15
fill = [255, 214, 10]
"#;

#[test]
fn a_clear_canvas_has_no_smears_and_no_dark_fringes() {
    let scene = scene(CLEAR, &[]);
    let truth = pictures(&scene);
    let on_white = |[r, g, b, alpha]: [u8; 4]| {
        [r, g, b].map(|channel| 255 - (u32::from(255 - channel) * u32::from(alpha) / 255) as u8)
    };
    for format in [Format::Gif, Format::Apng, Format::Webp] {
        let animation = play(&scene, format);
        for (number, picture) in truth.iter().enumerate() {
            for (true_pixel, shown) in picture.pixels().zip(animation.at((number as f64 + 0.5) / 50.0).pixels()) {
                if matches!(true_pixel[3], 0 | 255) {
                    assert_eq!(shown[3], true_pixel[3], "{format:?}, picture {number}");
                }
                let [red, green, _] = on_white(shown.0);
                assert!(red >= 253 && green >= 212, "{format:?} has {shown:?}, which is darker than the body");
            }
        }
    }
    assert!(truth[0].pixels().any(|pixel| (1..255).contains(&pixel[3])), "the edge is smooth");
    assert!(truth[39].pixels().all(|pixel| pixel[3] == 0), "the body has left");
}

#[test]
fn video_lays_a_clear_canvas_on_white() {
    let truth = pictures(&scene(CLEAR, &["background=255"]));
    for &format in VIDEO {
        for (shown, picture) in play(&scene(CLEAR, &[]), format).pictures.iter().zip(&truth) {
            assert!(largest_difference(shown.get_pixel(50, 1).0, [255; 4]) <= 3, "{format:?}");
            assert!(psnr(shown, picture) > 30.0, "{format:?}");
        }
    }
}

#[test]
fn y4m_states_its_rate_as_a_fraction() {
    for (fps, rate) in [("fps=50", "50:1"), ("fps=29.97", "2997:100"), ("fps=0.25", "1:4")] {
        let header = format!("YUV4MPEG2 W120 H90 F{rate} Ip A1:1 C420mpeg2 XCOLORRANGE=LIMITED\nFRAME\n");
        assert!(bytes(&scene(SMOKE, &[fps, "frames=3"]), Format::Y4m).starts_with(header.as_bytes()), "{fps}");
    }
}

#[test]
fn csv_has_a_row_for_each_body_at_each_frame_of_each_panel() {
    let text =
        "frames = 2\n[chick]\npos = [0, 0.5]\nvel = [0.1, 0]\n[[panels]]\n[[panels]]\nset = { chick.vel = [-2, 0] }";
    let expected = "frame,name,index,x,y,vx,vy,life\n\
                    1,1/chick,0,0.1,0.5,0.1,0,255\n\
                    1,2/chick,0,-2,0.5,-2,0,255\n\
                    2,1/chick,0,0.2,0.5,0.1,0,255\n\
                    2,2/chick,0,-4,0.5,-2,0,255\n";
    assert_eq!(String::from_utf8(bytes(&scene(text, &[]), Format::Csv)).unwrap(), expected);
}

const FOUNTAIN: &str = r#"
size = [100, 100]
frames = 60

[[emitters]]
pos = [50, 90]
vel = ["random(-0.6, 0.6)", "random(-2, -1)"]
size = 8
decay = 8
"#;

#[test]
fn seamless_makes_the_step_to_the_first_picture_like_any_other() {
    let change = |a: &RgbaImage, b: &RgbaImage| a.iter().zip(b.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    let largest_step_and_seam = |overrides: &[&str]| -> (u32, u32) {
        let animation = pictures(&scene(FOUNTAIN, overrides));
        (
            animation.windows(2).map(|pair| change(&pair[0], &pair[1])).max().unwrap(),
            change(&animation[59], &animation[0]),
        )
    };
    let (step, seam) = largest_step_and_seam(&[]);
    assert!(seam > 2 * step, "without it, the loop jumps: {seam} against {step}");
    for background in ["background=30", "background=[30, 60]"] {
        let (step, seam) = largest_step_and_seam(&["output.seamless=true", background]);
        assert!(seam > 0 && seam <= step + step / 10, "{background}: {seam} against {step}");
    }
}

#[test]
fn seamless_names_a_body_that_does_not_come_round() {
    let notes = |text: &str| scene(text, &["output.seamless=true"]).render(Format::Apng, Vec::new()).unwrap().notes;
    assert_eq!(notes(FOUNTAIN), [""; 0]);
    assert!(notes(&format!("{FOUNTAIN}[[bodies]]\nname = 'kite'\nvel = [1, 0]"))[0].contains("`kite`"));
}
