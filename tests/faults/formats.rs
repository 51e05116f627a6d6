//! What the formats store, and what they say about it.

use base64::Engine;
use chickrender::{Format, Scene};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageEncoder, Rgb, RgbImage, RgbaImage};

use crate::common::{Sandbox, bytes, decode_png, pictures, psnr, repo, scene, still};
use crate::load;

/// A scene that shows an image file, with more keys for its shape.
fn showing(file: &[u8], size: [u32; 2], keys: &str) -> Scene {
    let sandbox = Sandbox::new();
    let text = format!(
        "size = {size:?}\nframes = 1\noutput.frame = 1\nbackground = 255\n[[draw]]\ntype = \"image\"\nfile = \"in\"\n{keys}"
    );
    Scene::load(sandbox.write("in", file).write("a.toml", text).path("a.toml"))
        .unwrap_or_else(|error| panic!("{error}"))
}

fn encoded(image: &DynamicImage, format: &str, profile: Option<Vec<u8>>) -> Vec<u8> {
    fn write(image: &DynamicImage, mut encoder: impl ImageEncoder, profile: Option<Vec<u8>>) {
        profile.into_iter().for_each(|profile| encoder.set_icc_profile(profile).unwrap());
        image.write_with_encoder(encoder).unwrap();
    }
    let mut file = Vec::new();
    match format {
        "jpeg" => write(image, JpegEncoder::new_with_quality(&mut file, 90), profile),
        _ => write(image, PngEncoder::new(&mut file), profile),
    }
    file
}

/// An ICC profile of version 4 for a display, from the name and the data of each tag.
fn profile(space: &[u8; 4], tags: &[(&[u8; 4], Vec<u8>)]) -> Option<Vec<u8>> {
    let word = |number: usize| (number as u32).to_be_bytes();
    let mut file =
        [&[0; 8][..], b"\x04\0\0\0mntr", space, b"XYZ ", &[0; 12], b"acsp", &[0; 88], &word(tags.len())].concat();
    let mut place = file.len() + 12 * tags.len();
    for (name, data) in tags {
        file.extend([**name, word(place), word(data.len())].concat());
        place += data.len();
    }
    file.extend(tags.iter().flat_map(|tag| &tag.1));
    file[..4].copy_from_slice(&word(place));
    Some(file)
}

fn srgb() -> Option<Vec<u8>> {
    let tag = |start: &[u8], numbers: &[f64]| -> Vec<u8> {
        let fixed = numbers.iter().flat_map(|number| ((number * 65_536.0).round() as i32).to_be_bytes());
        start.iter().copied().chain(fixed).collect()
    };
    let curve = || tag(b"para\0\0\0\0\0\x03\0\0", &[2.4, 1.0 / 1.055, 0.055 / 1.055, 1.0 / 12.92, 0.04045]);
    let primaries = [[0.4361, 0.2225, 0.0139], [0.3851, 0.7169, 0.0971], [0.1431, 0.0606, 0.7139]];
    let [r, g, b] = primaries.map(|primary| tag(b"XYZ \0\0\0\0", &primary));
    let [red, green, blue] = [b"rTRC", b"gTRC", b"bTRC"].map(|name| (name, curve()));
    profile(b"RGB ", &[(b"rXYZ", r), (b"gXYZ", g), (b"bXYZ", b), red, green, blue])
}

fn adobe() -> Option<Vec<u8>> {
    let file = image::ImageReader::open(repo("tests/faults/scenes/adobe.png")).unwrap();
    file.into_decoder().unwrap().icc_profile().unwrap()
}

/// Smooth colours with some grain.
fn photo() -> DynamicImage {
    let mut dice = fastrand::Rng::with_seed(1);
    RgbImage::from_fn(600, 400, |x, y| Rgb([x / 3, y / 2, (x + y) / 5].map(|level| level as u8 + dice.u8(..12)))).into()
}

fn flat(colour: [u8; 3]) -> DynamicImage {
    RgbImage::from_pixel(16, 16, Rgb(colour)).into()
}

#[track_caller]
fn assert_shows(file: &[u8], expected: [u8; 3]) {
    let shown = still(&showing(file, [16, 16], "")).get_pixel(8, 8).0;
    assert!(shown.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 3), "{shown:?} is not {expected:?}");
}

#[test]
fn an_image_in_adobe_rgb_has_the_colours_of_its_twin_in_srgb() {
    let picture = still(&load("icc", &[]));
    for (x, y, plain) in picture.enumerate_pixels().filter(|(x, ..)| *x < 120) {
        let profiled = picture.get_pixel(x + 120, y);
        assert!(plain.0.iter().zip(profiled.0).all(|(a, b)| a.abs_diff(b) <= 3), "{plain:?} and {profiled:?}");
    }
}

#[test]
fn a_profile_is_followed_in_every_kind_of_file() {
    let linear = || profile(b"GRAY", &[(b"kTRC", b"curv\0\0\0\0\0\0\0\0".into())]);
    for format in ["png", "jpeg"] {
        assert_shows(&encoded(&flat([120, 160, 90]), format, adobe()), [98, 161, 85]);
        assert_shows(&encoded(&flat([128; 3]).into_luma8().into(), format, linear()), [188; 3]);
    }
    assert_shows(&encoded(&flat([120, 160, 90]).into_rgba16().into(), "png", adobe()), [98, 161, 85]);
    // At 8 bits, this would be black.
    let deep = image::ImageBuffer::from_pixel(16, 16, image::Luma([120_u16]));
    assert_shows(&encoded(&deep.into(), "png", linear()), [6; 3]);
}

#[test]
fn an_srgb_profile_or_a_broken_one_changes_no_pixel() {
    for format in ["png", "jpeg"] {
        let shown = |profile| still(&showing(&encoded(&photo(), format, profile), [600, 400], ""));
        assert!(shown(srgb()) == shown(None));
        assert!(shown(Some(b"no profile".into())) == shown(None));
    }
}

#[test]
fn a_pngs_other_colour_chunks_are_followed_as_in_browsers() {
    let with = |chunks: &[(&[u8; 4], &[u8])]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 16, 16);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().unwrap();
        chunks.iter().for_each(|(name, data)| writer.write_chunk(png::chunk::ChunkType(**name), data).unwrap());
        writer.write_image_data(flat([40, 170, 60]).as_bytes()).unwrap();
        writer.finish().unwrap();
        file
    };
    let [usual, linear] = [45_455, 100_000].map(u32::to_be_bytes);
    let wide = [31_270, 32_900, 64_000, 33_000, 21_000, 71_000, 15_000, 6_000].map(u32::to_be_bytes).concat();
    // The colours are Chromium's.
    assert_shows(&with(&[(b"gAMA", &linear)]), [110, 213, 133]);
    assert_shows(&with(&[(b"gAMA", &usual)]), [40, 170, 60]);
    assert_shows(&with(&[(b"gAMA", &usual), (b"cHRM", &wide)]), [0, 172, 44]);
    assert_shows(&with(&[(b"sRGB", &[0]), (b"gAMA", &linear)]), [40, 170, 60]);
    assert_shows(&with(&[(b"cICP", &[12, 13, 0, 1]), (b"gAMA", &linear)]), [0, 173, 36]);
}

/// The first image file in an SVG.
fn embedded(svg: &[u8]) -> Vec<u8> {
    let data = str::from_utf8(svg).unwrap().split("base64,").nth(1).unwrap().split('"').next().unwrap();
    base64::engine::general_purpose::STANDARD.decode(data).unwrap()
}

#[test]
fn a_jpeg_goes_into_svg_and_pdf_as_it_is_but_for_its_metadata() {
    for image in [photo(), photo().into_luma8().into()] {
        let jpeg = encoded(&image, "jpeg", None);
        let with_metadata = [&jpeg[..2], b"\xff\xfe\0\x08secret", &jpeg[2..], b"a second picture"].concat();
        let scene = showing(&with_metadata, [60, 40], "size = 60");
        assert!(embedded(&bytes(&scene, Format::Svg)) == jpeg);
        let pdf = bytes(&scene, Format::Pdf);
        assert!(pdf.len() < jpeg.len() + 2000 && pdf.windows(jpeg.len()).any(|part| part == jpeg));
    }
}

#[test]
fn a_jpeg_with_a_profile_goes_into_svg_in_srgb_and_no_larger() {
    let jpeg = encoded(&photo(), "jpeg", adobe());
    let scene = showing(&jpeg, [600, 400], "");
    let inner = embedded(&bytes(&scene, Format::Svg));
    assert!(inner.len() <= jpeg.len() && psnr(&decode_png(&inner), &still(&scene)) > 36.0);
    assert!(bytes(&scene, Format::Pdf).len() < jpeg.len() + 2000);
}

#[test]
fn a_png_does_not_grow_in_svg_or_pdf() {
    for image in [photo(), photo().into_luma8().into(), photo().into_rgba8().into()] {
        let png = encoded(&image, "png", None);
        let scene = showing(&png, [60, 40], "size = 60");
        assert!(embedded(&bytes(&scene, Format::Svg)) == png);
        assert!(bytes(&scene, Format::Pdf).len() < png.len() + 2000);
    }
}

#[test]
fn an_enlarged_image_has_the_edge_of_a_rectangle() {
    let black = encoded(&GrayImage::new(2, 2).into(), "png", None);
    for place in ["pos = [10, 20]\nsize = [70, 50]", "pos = [10.25, 19.5]\nsize = [70.5, 50.2]"] {
        let rect = format!(
            "size = [96, 96]\nbackground = 255\n[[draw]]\ntype = \"rect\"\nfill = 0\nstroke = \"none\"\n{place}"
        );
        let [image, rect] = [showing(&black, [96, 96], place), scene(&rect, &[])].map(|scene| still(&scene));
        assert!(image.iter().zip(rect.iter()).all(|(a, b)| a.abs_diff(*b) <= 1), "{place}");
    }
}

#[test]
fn a_turned_image_has_the_edge_of_a_rectangle_in_stills_and_animations() {
    let sandbox = Sandbox::new();
    GrayImage::new(2, 2).save(sandbox.path("in.png")).unwrap();
    let wearing = |look: &str| {
        let chick = format!(
            "pos = [40, 40]\nvel = [1.3, 0.7]\nangle = \"frame / 7\"\n\
             look = {{ {look}, pos = [-25, -25], size = [50, 50] }}"
        );
        let text = format!("size = [96, 96]\nframes = 5\nbackground = 255\n[chick]\nsize = 50\n{chick}");
        Scene::load(sandbox.write("a.toml", text).path("a.toml")).unwrap_or_else(|error| panic!("{error}"))
    };
    let image = wearing("type = \"image\", file = \"in.png\"");
    let rect = still(&wearing("type = \"rect\", fill = 0, stroke = \"none\""));
    let ink = |picture: &RgbaImage| picture.pixels().filter(|pixel| pixel[0] == 0).count();
    assert!(ink(&rect) > 2000 && psnr(&still(&image), &rect) > 45.0);
    assert!(pictures(&image)[4] == still(&image));
}

#[test]
fn a_page_past_the_limit_of_pdf_is_refused() {
    let tall = |width: &str| scene("size = [100, 400]\nframes = 1\n[chick]", &[&format!("output.print_width={width}")]);
    let error = tall("5000mm").size(Format::Pdf).unwrap_err().to_string();
    assert!(error.contains("14,400 pt") && error.contains("1270mm"), "{error}");
    assert!(tall("1271mm").render(Format::Pdf, Vec::new()).is_err());
    assert!(String::from_utf8_lossy(&bytes(&tall("1270mm"), Format::Pdf)).contains("[0 0 3600 14400]"));
    assert!(tall("5000mm").size(Format::Svg).is_ok());
}

#[test]
fn colour_in_video_lies_on_the_even_columns_and_y4m_says_so() {
    for left in [24, 25] {
        let text = format!(
            "size = [64, 32]\nframes = 2\nbackground = 128\n[[draw]]\ntype = \"rect\"\nsize = [16, 32]\n\
             fill = [220, 100, 120]\nstroke = \"none\"\npos = [\"{left} + 8 * (frame - 2)\", 0]"
        );
        let y4m = bytes(&scene(&text, &[]), Format::Y4m);
        assert!(String::from_utf8_lossy(&y4m[..80]).contains(" C420mpeg2 "));
        let reds: Vec<_> = y4m[y4m.len() - 32..].iter().map(|level| f64::from(*level) - 128.0).collect();
        let moment: f64 = reds.iter().zip(0..).map(|(red, place)| red * f64::from(2 * place)).sum();
        let middle = moment / reds.iter().sum::<f64>();
        assert!((middle - (f64::from(left) + 7.5)).abs() < 0.1, "{middle}");
    }
}

#[test]
fn a_picture_of_video_does_not_depend_on_the_ones_before_it() {
    let text = "size = [75, 41]\nframes = 30\n[[emitters]]\nvel = \"random_2d() * 3\"\nsize = 5\nfill = \"red\"";
    let [all, last] = ["output.start=1", "output.start=30"].map(|start| bytes(&scene(text, &[start]), Format::Y4m));
    assert!(all.ends_with(&last[last.len() - 76 * 42 * 3 / 2..]));
}

/// The level in an MP4's index, which each of its sequence parameter sets must repeat.
#[cfg(feature = "mp4")]
fn level(scene: &Scene) -> u8 {
    let file = bytes(scene, Format::Mp4);
    let config = &file[file.windows(4).position(|name| name == b"avcC").unwrap() + 4..];
    // A set starts with its length, its kind, its profile and its constraints.
    let levels: Vec<_> = file.windows(6).filter(|set| set[..5] == config[6..11]).map(|set| set[5]).collect();
    assert!(!levels.is_empty() && levels.iter().all(|level| *level == config[3]), "{levels:?}");
    config[3]
}

#[test]
#[cfg(feature = "mp4")]
fn an_mp4_states_a_level_that_holds_it() {
    // 8,160 macroblocks a picture, against 522,240 a second in level 4.2, 983,040 in 5.1 and 4,177,920 in 6.
    for (fps, expected) in [("fps=60", 42), ("fps=120", 51), ("fps=300", 60)] {
        assert_eq!(level(&load("level", &[fps])), expected);
    }
    assert_eq!(level(&load("level", &["fps=120", "output.every=2"])), 42);
    // Past the 50 Mb/s of level 4.2.
    assert_eq!(level(&load("busy", &["frames=52"])), 50);
    assert_eq!(level(&load("chroma", &[])), 32);
}

#[test]
#[cfg(feature = "mp4")]
fn an_mp4_that_no_level_holds_is_refused() {
    let error = load("level", &["size=[3840, 2160]", "fps=600"]).size(Format::Mp4).unwrap_err().to_string();
    assert!(error.contains("limit of 515"), "{error}");
}

#[test]
#[cfg(feature = "mp4")]
#[ignore = "encodes 200 MB of video"]
fn an_mp4_past_every_bit_rate_is_refused() {
    // About 1,800 Mb/s, for long enough to drain the buffer of level 6.2.
    let error = load("busy", &["fps=1000", "frames=1000"]).render(Format::Mp4, std::io::sink()).unwrap_err();
    assert!(error.to_string().contains("past every level"), "{error}");
}
