//! What each format gives up for a smaller file, and what it never does.

use chickrender::Format;

use crate::common::{bytes, pictures, psnr, scene};
use crate::{LOSSLESS, SMOKE, assert_lossless, largest_difference, play};

/// Each frame has other colours, far more than one palette can hold.
const RAINBOW: &str = "size = [160, 120]\nframes = 120\n[[draw]]\ntype = 'rect'\npos = [0, 0]\nsize = [160, 40]\n\
    fill = 'hsb(3 * frame, 80, 90)'\n[[bodies]]\ncount = 60\n\
    pos = ['random(160)', 'random(120)']\nvel = 'random_2d()'\nfill = 'hsb(6 * i, 100 - frame / 2, 40 + frame / 2)'";

#[test]
fn apng_and_webp_are_exact_whatever_the_pixels() {
    let soft = "size = [130, 70]\nframes = 40\n[[bodies]]\ncount = 9\nlook = 'circle'\nsoft = 1\nsize = 70\n\
        pos = ['random(130)', 'random(70)']\nvel = 'random_2d()'\nfill = 'hsb(40 * i, 90, 90)'";
    assert_lossless(soft, &[]);
    assert_lossless(soft, &["background='none'"]);
    assert_lossless(RAINBOW, &["frames=40"]);
    assert_lossless(SMOKE, &["output.quality=100"]);
    // A row is longer than deflate can reach back, and a gap longer than one of WebP's copies.
    let ends =
        "size = [9000, 6]\nframes = 4\n[[bodies]]\ncount = 3\npos = ['3 + 4490 * i', 3]\nvel = [1.3, 0]\nsize = 5";
    assert_lossless(ends, &[]);
}

#[test]
fn apng_and_webp_are_exact_at_any_size() {
    for seed in 0..25 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let size = format!("size=[{}, {}]", dice.u32(1..40), dice.u32(1..40));
        let text = "frames = 6\n[[bodies]]\ncount = 8\npos = ['random(width)', 'random(height)']\nvel = 'random_2d() / 3'\n\
            size = 'random(1, 9)'\nfill = ['random(255)', 'random(255)', 0]";
        assert_lossless(text, &[&size, &format!("seed={seed}")]);
    }
}

#[test]
fn with_a_quality_apng_and_webp_are_smaller_than_the_gif() {
    let scene = scene(SMOKE, &["output.scale=3", "output.quality=75"]);
    let truth = pictures(&scene);
    let gif = bytes(&scene, Format::Gif).len();
    for format in LOSSLESS {
        assert!(bytes(&scene, format).len() < gif, "{format:?}");
        for (shown, picture) in play(&scene, format).pictures.iter().zip(&truth) {
            assert!(psnr(shown, picture) > 40.0, "{format:?}");
            assert_eq!(shown.get_pixel(0, 0), picture.get_pixel(0, 0), "{format:?}");
        }
    }
}

#[test]
fn with_a_quality_colours_that_come_late_are_kept_too() {
    for frames in ["frames=20", "frames=120"] {
        let scene = scene(RAINBOW, &["output.quality=75", frames]);
        let truth = pictures(&scene);
        for format in LOSSLESS {
            let animation = play(&scene, format);
            assert_eq!(animation.pictures.len(), truth.len());
            for (number, (shown, picture)) in animation.pictures.iter().zip(&truth).enumerate() {
                assert!(psnr(shown, picture) > 28.0, "{format:?}, picture {number}");
                let mut pairs = shown.pixels().zip(picture.pixels());
                assert!(pairs.all(|(a, b)| largest_difference(a.0, b.0) < 100), "{format:?}, picture {number}");
            }
        }
    }
}

#[test]
fn a_clear_canvas_stays_exact_with_a_quality() {
    assert_lossless(SMOKE, &["background='none'", "output.quality=50"]);
}

#[test]
#[cfg(feature = "mp4")]
fn a_standstill_in_an_mp4_takes_a_few_bytes_a_picture() {
    let field = "size = [640, 480]\n[[draw]]\ntype = 'field'\nvector = 'pos - center'";
    let [one, many] = ["frames=1", "frames=201"].map(|frames| bytes(&scene(field, &[frames]), Format::Mp4).len());
    assert!(many < 2 * one + 200 * 30, "{one} bytes for one picture, and {many} for 201");
}

#[test]
#[cfg(feature = "mp4")]
fn a_body_leaves_no_track_in_an_mp4() {
    let scene = scene("size = [200, 64]\nframes = 270\n[chick]\npos = [20, 32]\nvel = [0.61, 0]\nsize = 24", &[]);
    let last = play(&scene, Format::Mp4).pictures;
    // Both before and after the second key picture.
    for picture in [&last[240], &last[269]] {
        let sky = picture.get_pixel(1, 1).0;
        let track = (0..110).flat_map(|x| (0..64).map(move |y| (x, y)));
        let worst = track.map(|(x, y)| largest_difference(picture.get_pixel(x, y).0, sky)).max();
        assert!(worst <= Some(4), "{worst:?}");
    }
}
