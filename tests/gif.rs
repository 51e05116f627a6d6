//! Decodes our GIFs, and holds their pixels and delays against the lossless pictures.

mod common;

use chickrender::{Format, Scene};
use common::{bytes, loader, pictures, psnr, repo, scene};
use image::{Rgba, RgbaImage};

const SKY: Rgba<u8> = Rgba([135, 206, 235, 255]);

/// What a viewer sees, and for how many hundredths of a second.
struct GifFrame {
    picture: RgbaImage,
    delay: u32,
    has_own_palette: bool,
}

fn decode(file: &[u8]) -> Vec<GifFrame> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(file).unwrap();
    let mut screen = RgbaImage::new(decoder.width().into(), decoder.height().into());
    let mut shown = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        let image = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec()).unwrap();
        for (x, y, pixel) in image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
            screen.put_pixel(x + u32::from(frame.left), y + u32::from(frame.top), *pixel);
        }
        shown.push(GifFrame {
            picture: screen.clone(),
            delay: frame.delay.into(),
            has_own_palette: frame.palette.is_some(),
        });
    }
    shown
}

/// Each step of a scene at 50 fps, as the GIF shows it and as it truly is.
fn steps(scene: &Scene) -> Vec<(RgbaImage, RgbaImage)> {
    let shown =
        decode(&bytes(scene, Format::Gif)).into_iter().flat_map(|shown| vec![shown.picture; shown.delay as usize / 2]);
    let (shown, truth): (Vec<_>, _) = (shown.collect(), pictures(scene));
    assert_eq!(shown.len(), truth.len());
    shown.into_iter().zip(truth).collect()
}

fn levels(a: &Rgba<u8>, b: &Rgba<u8>) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

fn shipped(path: &str, overrides: &[&str]) -> Scene {
    loader(overrides).load(repo(path)).unwrap()
}

#[test]
fn nothing_that_stands_still_flickers_and_no_debris_is_left() {
    for path in ["scenes/smoke.toml", "scenes/attraction/why-it-orbits.toml", "scenes/vectors/wind-movers.toml"] {
        let steps = steps(&shipped(path, &["frames=80", "output.frame=1"]));
        for pair in steps.windows(2) {
            let [(shown_before, before), (shown, now)] = pair else { unreachable!() };
            let background = now.get_pixel(now.width() - 1, 0);
            for (x, y, pixel) in now.enumerate_pixels() {
                assert!(
                    pixel != before.get_pixel(x, y) || shown.get_pixel(x, y) == shown_before.get_pixel(x, y),
                    "{path} flickers at {x}, {y}"
                );
                assert!(pixel != background || shown.get_pixel(x, y) == background, "{path} leaves debris at {x}, {y}");
                assert!(levels(pixel, shown.get_pixel(x, y)) <= 40, "{path} has a fringe at {x}, {y}");
            }
        }
    }
}

#[test]
fn the_workloads_keep_their_fidelity_within_their_bytes() {
    for (name, least_decibels, most_bytes) in
        [("chase", 63.0, 98_000), ("smoke", 56.0, 739_000), ("trails", 48.0, 2_696_000)]
    {
        let scene = shipped(&format!("benches/{name}.toml"), &[]);
        let errors: Vec<_> =
            steps(&scene).iter().map(|(shown, truth)| libm::pow(10.0, -psnr(shown, truth) / 10.0)).collect();
        let decibels = -10.0 * libm::log10(errors.iter().sum::<f64>() / errors.len() as f64);
        assert!(decibels >= least_decibels, "{name}: {decibels:.1} dB");
        assert!(bytes(&scene, Format::Gif).len() <= most_bytes, "{name} is too large");
    }
}

#[test]
fn three_seconds_last_three_seconds_from_the_first_frame_to_the_last() {
    for fps in [24, 30, 50, 60, 120] {
        let text = format!(
            "size = [400, 20]\nfps = {fps}\nframes = {}\n[[bodies]]\npos = [10, 10]\nvel = [1, 0]\nlook = 'square'",
            3 * fps
        );
        let scene = scene(&text, &[]);
        let shown = decode(&bytes(&scene, Format::Gif));
        let truth = pictures(&scene);
        assert_eq!(shown.iter().map(|shown| shown.delay).sum::<u32>(), 300, "at {fps} fps");
        assert!(shown.iter().all(|shown| shown.delay >= 2), "at {fps} fps");
        assert_eq!(shown.len(), 3 * fps.min(50));
        assert!(
            shown[0].picture == truth[0] && shown.last().unwrap().picture == *truth.last().unwrap(),
            "at {fps} fps"
        );
        assert_eq!(scene.render(Format::Gif, Vec::new()).unwrap().notes.len(), usize::from(fps > 50));
    }
}

#[test]
fn a_trail_fades_to_exactly_the_background() {
    for alpha in [1, 5, 40, 200] {
        let text = format!(
            "size = [90, 40]\nframes = 300\nbackground = [135, 206, 235, {alpha}]\n[chick]\npos = [0, 20]\nvel = [5, 0]"
        );
        let (shown, truth) = steps(&scene(&text, &[])).pop().unwrap();
        assert!(shown.pixels().chain(truth.pixels()).all(|pixel| *pixel == SKY), "with alpha {alpha}");
    }
}

#[test]
fn named_colours_come_out_exactly_as_far_as_there_are_entries() {
    let colour = |number: u32| [number * 37 % 256, number, number * 101 % 256];
    let swatch = |number| {
        format!(
            "[[draw]]\ntype = 'rect'\npos = [{}, {}]\nsize = 8\nfill = {:?}\n",
            number % 16 * 10,
            number / 16 * 10,
            colour(number)
        )
    };
    let text = format!(
        "size = [160, 160]\nframes = 20\n[[emitters]]\nvel = 'random_2d()'\n{}",
        (0..230).map(swatch).collect::<String>()
    );
    for (shown, _) in steps(&scene(&text, &[])) {
        for number in 0..230 {
            assert_eq!(
                shown.get_pixel(number % 16 * 10 + 4, number / 16 * 10 + 4).0[..3],
                colour(number).map(|channel| channel as u8)
            );
        }
    }
}

#[test]
fn a_colour_of_one_frame_is_within_eight_levels_even_in_a_crowd() {
    let crowd = "[[emitters]]\nrate = 20\npos = [150, 60]\nvel = 'random_2d() * 2'\nfill = 'hsb(random(360), 90, 100)'";
    for (rest, alpha) in [("", 255), ("", 150), (crowd, 255), (crowd, 150)] {
        let flash = format!(
            "[[draw]]\ntype = 'circle'\npos = [12, 12]\nsize = 16\nfill = 'rgb(frame * 83 % 256, frame * 47 % 256, frame * 29 % 256, {alpha})'"
        );
        for (shown, truth) in steps(&scene(&format!("size = [300, 120]\nframes = 300\n{flash}\n{rest}"), &[])) {
            assert!(levels(shown.get_pixel(12, 12), truth.get_pixel(12, 12)) <= 8, "alpha {alpha}, {rest}");
        }
    }
}

#[test]
fn colours_that_one_palette_cannot_hold_get_palettes_of_their_own() {
    let text = "size = [200, 20]\nframes = 60\n[[draw]]\ntype = 'rect'\ncount = 20\npos = ['10 * n', 0]\nsize = [10, 20]\n\
        fill = 'rgb(n * 13, frame * 67 % 256, (n * 91 + frame * 31) % 256)'";
    let scene = scene(text, &[]);
    assert!(decode(&bytes(&scene, Format::Gif)).iter().any(|shown| shown.has_own_palette));
    for (shown, truth) in steps(&scene) {
        assert!(shown.pixels().zip(truth.pixels()).all(|(a, b)| levels(a, b) <= 8));
    }
}

#[test]
fn a_fade_has_no_large_steps_on_a_canvas_of_any_size() {
    for size in ["[60, 60]", "[900, 900]"] {
        let text = format!(
            "size = {size}\nframes = 128\nbackground = 30\n[[bodies]]\npos = [30, 30]\nsize = 40\ndecay = 2\nalpha = 'life'"
        );
        let errors: Vec<_> = steps(&scene(&text, &[]))
            .iter()
            .map(|(shown, truth)| levels(shown.get_pixel(30, 30), truth.get_pixel(30, 30)))
            .collect();
        assert!(errors.iter().all(|error| *error <= 4), "at {size}: {errors:?}");
    }
}

#[test]
fn quality_trades_bytes_for_fidelity() {
    let measure = |quality: u8| {
        let scene =
            shipped("benches/storm.toml", &["frames=40", "output.scale=0.5", &format!("output.quality={quality}")]);
        let (shown, truth) = steps(&scene).pop().unwrap();
        let colours: std::collections::HashSet<_> = shown.pixels().collect();
        (bytes(&scene, Format::Gif).len(), psnr(&shown, &truth), colours.len())
    };
    let results = [1, 40, 75, 100].map(measure);
    assert!(results.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 < pair[1].1), "{results:?}");
    assert!(results[3].2 > 230, "{results:?}");
}

#[test]
fn identical_frames_are_stored_once() {
    let length = |frames: &str| bytes(&scene("[chick]", &[frames]), Format::Gif).len();
    assert_eq!(length("frames=300"), length("frames=1"));
    let long = decode(&bytes(&scene("size = [9, 9]\nfps = 1\nframes = 2000\n[chick]", &[]), Format::Gif));
    assert_eq!(long.iter().map(|shown| shown.delay).sum::<u32>(), 200_000);
}
