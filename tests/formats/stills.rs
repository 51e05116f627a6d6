//! PNG, SVG and PDF stills. `.ci/` also has librsvg and poppler draw them.

use base64::Engine;
use chickrender::{Format, Scene};
use image::{RgbaImage, imageops};

use crate::SMOKE;
use crate::common::pdf::{PdfFile, PdfObject, number_after, strings};
use crate::common::{Sandbox, bytes, decode_png, pictures, scene, still};

/// A black ball that crosses a white canvas, four pixels a frame.
const BALL: &str = r#"
size = [200, 40]
frames = 45
background = 255

[[bodies]]
pos = [0, 20]
vel = [4, 0]
size = 10
fill = 0
"#;

fn svg(scene: &Scene) -> String {
    String::from_utf8(bytes(scene, Format::Svg)).unwrap()
}

/// Each piece of text that lies between `before` and `after`.
fn between<'a>(text: &'a str, before: &str, after: &str) -> Vec<&'a str> {
    text.split(before).skip(1).map(|rest| rest.split_once(after).unwrap().0).collect()
}

fn images_in(svg: &str) -> Vec<RgbaImage> {
    let decode = |text| decode_png(&base64::engine::general_purpose::STANDARD.decode(text).unwrap());
    between(svg, "data:image/png;base64,", "\"").into_iter().map(decode).collect()
}

/// What the tests read from a PDF file.
struct Pdf {
    /// The file, with a question mark for each byte that is not ASCII.
    text: String,
    drawing: String,
    /// The RGB samples of each image, and the alphas of its mask if it has one.
    images: Vec<Vec<u8>>,
}

impl Pdf {
    fn of(scene: &Scene) -> Self {
        let file = bytes(scene, Format::Pdf);
        let text: String = file.iter().map(|byte| if byte.is_ascii() { char::from(*byte) } else { '?' }).collect();
        assert!(text.starts_with("%PDF-1.") && text.trim_end().ends_with("%%EOF"));
        let file = PdfFile::new(&file);
        let drawing = file.drawing();
        let mut is_mask = false;
        let images = file.with("/Subtype /Image").map(|PdfObject { keys, stream }| {
            let image = image_in_pdf(keys, stream);
            let is_mask = std::mem::replace(&mut is_mask, keys.contains("/SMask"));
            if is_mask { image.pixels().map(|pixel| pixel[0]).collect() } else { without_alpha(&image) }
        });
        let images = images.collect();
        Self { text, drawing, images }
    }

    fn page_in_points(&self) -> [f64; 2] {
        let (width, height) = between(&self.text, "/MediaBox [0 0 ", "]")[0].split_once(' ').unwrap();
        [width, height].map(|side| side.parse().unwrap())
    }

    fn count(&self, operator: &str) -> usize {
        self.drawing.split_whitespace().filter(|word| *word == operator).count()
    }
}

/// An image's stream is a PNG's data, so it is decoded as one.
fn image_in_pdf(keys: &str, data: &[u8]) -> RgbaImage {
    let [width, height, depth, colours] =
        ["/Width ", "/Height ", "/BitsPerComponent ", "/Colors "].map(|key| number_after(keys, key));
    assert_eq!([number_after(keys, "/Predictor "), number_after(keys, "/Columns ")], [15, width]);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_depth(png::BitDepth::from_u8(depth as u8).unwrap());
    encoder.set_color(if colours == 3 { png::ColorType::Rgb } else { png::ColorType::Grayscale });
    if let Some((_, space)) = keys.split_once("/Indexed") {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(strings(space).remove(0));
    }
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, data).unwrap();
    decode_png(&file)
}

fn without_alpha(picture: &RgbaImage) -> Vec<u8> {
    picture.pixels().flat_map(|pixel| &pixel.0[..3]).copied().collect()
}

#[test]
fn a_still_is_that_frame_of_the_sequence() {
    // With trails, the last frame is far enough in for the earlier ones to be skipped.
    for background in ["background=30", "background='none'", "background=[30, 200]", "background=[30, 0]"] {
        let truth = pictures(&scene(SMOKE, &[background, "frames=150", "chick.vel=[0.6, 0]"]));
        for frame in [1, 33, 150] {
            let overrides = [background, "frames=150", "chick.vel=[0.6, 0]", &format!("output.frame={frame}")];
            assert!(still(&scene(SMOKE, &overrides)) == truth[frame - 1], "{overrides:?}");
        }
    }
}

#[test]
fn plain_shapes_stay_vectors() {
    let scene = scene(BALL, &[]);
    let svg = svg(&scene);
    let pdf = Pdf::of(&scene);
    assert!(svg.contains(r#"width="200" height="40" viewBox="0 0 200 40""#), "{svg}");
    assert!(svg.contains(r##"<circle cx="180" cy="20" r="5" fill="#000000"/>"##), "{svg}");
    assert!(pdf.drawing.contains("185 20 m") && pdf.count("c") >= 4, "{}", pdf.drawing);
    assert_eq!(pdf.page_in_points(), [150.0, 30.0]);
    assert!(images_in(&svg).is_empty() && pdf.images.is_empty());
}

#[test]
fn a_pdf_knows_where_each_of_its_objects_is() {
    let pdf = Pdf::of(&scene(SMOKE, &["background=[0, 40]"])).text;
    let table = &pdf[between(&pdf, "startxref\n", "\n")[0].parse().unwrap()..];
    let entries: Vec<_> =
        table.strip_prefix("xref\n").unwrap().lines().skip(1).take_while(|line| *line != "trailer").collect();
    assert!(entries.len() > 5);
    for (number, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.trim_end().ends_with('n')) {
        assert!(pdf[entry[..10].parse().unwrap()..].starts_with(&format!("{number} 0 obj")), "{entry}");
    }
}

#[test]
fn a_clear_canvas_has_nothing_under_its_shapes() {
    let scene = scene(BALL, &["background='none'"]);
    let pdf = Pdf::of(&scene);
    assert_eq!(still(&scene).get_pixel(0, 0)[3], 0);
    assert!(!svg(&scene).contains("<rect"));
    assert_eq!(pdf.count("f") + pdf.count("f*"), 1, "{}", pdf.drawing);
}

#[test]
fn a_clear_panel_is_a_hole_in_the_page() {
    let scene = scene(&format!("{BALL}[[panels]]\n[[panels]]\nset = {{ background = 'none' }}"), &[]);
    assert_eq!([204, 250].map(|x| still(&scene).get_pixel(x, 5)[3]), [255, 0]);
    assert!(svg(&scene).contains(r##"<path d="M0 0L408 0L408 40L0 40ZM208 40L408 40L408 0L208 0Z" fill="#ffffff"/>"##));
    assert!(Pdf::of(&scene).drawing.contains("208 40 m\n408 40 l\n408 0 l\n208 0 l\nh\nf"));
}

#[test]
fn trails_are_an_image_under_the_vectors() {
    let scene = scene(BALL, &["background=[255, 20]"]);
    let svg = svg(&scene);
    let pdf = Pdf::of(&scene);
    let [trail] = &images_in(&svg)[..] else { panic!("{svg}") };
    let behind_the_ball = |picture: &RgbaImage| imageops::crop_imm(picture, 0, 0, 174, 40).to_image();
    assert!(behind_the_ball(trail) == behind_the_ball(&still(&scene)) && trail.get_pixel(160, 20)[0] < 128);
    assert!(svg.find("<use").unwrap() < svg.find("<circle").unwrap());
    assert_eq!(pdf.images, [without_alpha(trail)]);
    assert_eq!((pdf.count("Do"), pdf.count("f*")), (1, 1));
}

#[test]
fn what_adds_light_is_an_image_and_what_lies_over_it_is_not() {
    let glow = ["background=20", "emitters.particles.blend='add'", "frames=30"];
    let whole = scene(SMOKE, &glow);
    let under = still(&scene(SMOKE, &[&glow[..], &["chick.look='none'"]].concat()));
    assert_eq!(Pdf::of(&whole).images, [without_alpha(&under)]);
    assert!(images_in(&svg(&whole)) == [under]);
    assert!(svg(&whole).contains("#ffd60a"), "the chick is still a vector");
}

#[test]
fn an_image_is_embedded_once_with_its_alpha() {
    let sandbox = Sandbox::new();
    let image = RgbaImage::from_fn(3, 2, |x, y| [80 * x as u8, 9, 200, 100 + y as u8].into());
    image.save(sandbox.path("tile.png")).unwrap();
    sandbox
        .write("tiles.toml", "[[draw]]\ntype = 'image'\nfile = 'tile.png'\ncount = 4\npos = ['n * 50', 7]\nsize = 30");
    let scene = Scene::load(sandbox.path("tiles.toml")).unwrap();
    let svg = svg(&scene);
    let pdf = Pdf::of(&scene);
    assert_eq!(pdf.images, [without_alpha(&image), vec![100, 100, 100, 101, 101, 101]]);
    assert!(pdf.text.contains("/SMask") && pdf.drawing.contains("30 0 0 -20 150 27 cm"), "{}", pdf.drawing);
    assert_eq!(images_in(&svg), [image]);
    assert_eq!(between(&svg, "matrix(", ")"), [0, 50, 100, 150].map(|left| format!("10 0 0 10 {left} 7")));
}

#[test]
fn each_panel_is_moved_and_clipped() {
    let scene = scene(&format!("{BALL}[[panels]]\n[[panels]]\nset = {{ bodies.body.vel = [2, 0] }}"), &[]);
    let svg = svg(&scene);
    let pdf = Pdf::of(&scene);
    assert!(svg.contains(r#"<svg x="208" y="0" width="200" height="40">"#), "{svg}");
    assert_eq!(between(&svg, "<circle cx=\"", "\""), ["180", "90"]);
    assert!(pdf.drawing.contains("1 0 0 1 208 0 cm\n0 0 200 40 re\nW"), "{}", pdf.drawing);
    assert_eq!(pdf.count("q"), pdf.count("Q"));
}

#[test]
fn print_width_sets_the_size_on_paper() {
    for width in ["127mm", "12.7cm", "5in", "360pt"] {
        let scene = scene(BALL, &[&format!("output.print_width={width}")]);
        assert!(svg(&scene).contains(r#"width="127mm" height="25.4mm" viewBox="0 0 200 40""#), "{width}");
        assert_eq!(Pdf::of(&scene).page_in_points(), [360.0, 72.0], "{width}");
        let png = png::Decoder::new(std::io::Cursor::new(bytes(&scene, Format::Png))).read_info().unwrap();
        let per_metre = png.info().pixel_dims.unwrap();
        assert_eq!(
            (png.info().width, per_metre.xppu, per_metre.yppu, per_metre.unit),
            (200, 1575, 1575, png::Unit::Meter)
        );
    }
}

#[test]
fn what_is_embedded_for_print_has_300_dots_an_inch() {
    for size in ["size=[200, 40]", "size=[200, 700]"] {
        let scene = scene(BALL, &[size, "frames=3", "background=[255, 20]", "output.print_width=2in"]);
        assert_eq!(images_in(&svg(&scene))[0].width(), 600, "{size}");
        assert_eq!(Pdf::of(&scene).page_in_points()[0], 144.0, "{size}");
    }
}

#[test]
fn a_strobe_shows_earlier_positions_fainter_and_annotations_once() {
    let marked = format!("{BALL}[[draw]]\ntype = 'circle'\non = 'body'\npos = 'pos - [0, 12]'\nsize = 4\nfill = 'red'");
    let scene = scene(&marked, &["output.strobe=10"]);
    let picture = still(&scene);
    let grays = [20, 60, 100, 140, 180].map(|x| picture.get_pixel(x, 20)[0]);
    assert!(grays[0] < 230 && grays.is_sorted_by(|a, b| a > b) && grays[4] == 0, "{grays:?}");
    assert_eq!(picture.get_pixel(40, 20)[0], 255);
    assert_eq!([140, 180].map(|x| picture.get_pixel(x, 8)[1]), [255, 0]);
    assert_eq!(between(&svg(&scene), "<circle cx=\"", "\""), ["20", "60", "100", "140", "180", "180"]);
    assert_eq!(Pdf::of(&scene).count("f*"), 6);
}

#[test]
fn a_sheet_is_a_grid_of_frames_with_a_label_under_each() {
    for background in ["background=[135, 206, 235]", "background=[0, 40]"] {
        let truth = pictures(&scene(SMOKE, &[background]));
        let scene = scene(SMOKE, &[background, "output.sheet=4"]);
        let sheet = still(&scene);
        let svg = svg(&scene);
        let areas = between(&svg, "<svg x=", ">").into_iter().skip(1).map(|attributes| {
            let numbers: Vec<u32> = attributes.split('"').filter_map(|part| part.parse().ok()).collect();
            imageops::crop_imm(&sheet, numbers[0], numbers[1], numbers[2], numbers[3]).to_image()
        });
        let cells: Vec<_> = areas.collect();
        assert_eq!(cells.len(), 8);
        for (cell, frame) in cells.chunks(2).zip([1, 24, 47, 70]) {
            assert!(cell[0] == truth[frame - 1], "frame {frame} with {background}");
            assert!(cell[1].pixels().any(|pixel| pixel[0] < 100), "the label of frame {frame}");
        }
        assert_eq!(
            Pdf::of(&scene).page_in_points(),
            [sheet.width(), sheet.height()].map(|side| 0.75 * f64::from(side))
        );
    }
}

#[test]
fn markup_in_a_label_stays_text() {
    let label = r"'</svg> & (x) \'";
    let scene = scene(&format!("title = {label}\ndescription = '달 <'\n[[draw]]\ntype = 'text'\ntext = {label}"), &[]);
    let svg = svg(&scene);
    let pdf = Pdf::of(&scene);
    assert!(svg.contains("<title>&lt;/svg&gt; &amp; (x) \\</title>\n<desc>달 &lt;</desc>"), "{svg}");
    assert_eq!(svg.matches("<svg").count(), svg.matches("</svg>").count());
    assert!(pdf.text.contains(r"/Title (</svg> & (x) \\)") && pdf.text.contains("/Subject <FEFFB2EC0020003C>"));

    let visible_letters = 11;
    assert_eq!(svg.matches("<use").count(), visible_letters);
    assert!(svg.contains(r#"<g role="img" aria-label="&lt;/svg&gt; &amp; (x) \">"#) && !svg.contains("<text"), "{svg}");
    assert_eq!(PdfFile::new(&bytes(&scene, Format::Pdf)).texts(), [r"</svg> & (x) \"]);
}
