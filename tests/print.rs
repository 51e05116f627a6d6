//! Text in PDF and SVG, and the note on lettering that is too small for print. `.ci/` has other programs read them too.

mod common;

use chickrender::{Format, Scene};
use common::pdf::PdfFile;
use common::{Sandbox, bytes, repo, scene};

const CANVAS: &str = "size = [720, 200]\nframes = 20\n";

/// A scene with one text, and these further keys of it.
fn writing(words: &str, keys: &str) -> String {
    format!("{CANVAS}[[draw]]\ntype = 'text'\npos = [300, 80]\ntext = \"{words}\"\n{keys}")
}

/// A scene whose sketch has this body of `draw()`.
fn sketching(code: &str) -> String {
    let code = format!("function setup() {{ createCanvas(720, 200); }}\nfunction draw() {{ {code} }}");
    format!("frames = 20\nsketch.code = '''{code}'''\n")
}

fn pdf(scene: &Scene) -> PdfFile {
    PdfFile::new(&bytes(scene, Format::Pdf))
}

fn said_by_svg(scene: &Scene) -> Vec<String> {
    let svg = String::from_utf8(bytes(scene, Format::Svg)).unwrap();
    svg.split("aria-label=\"").skip(1).map(|rest| rest.split_once('"').unwrap().0.into()).collect()
}

/// Both formats must say just these texts.
#[track_caller]
fn assert_says(text: &str, overrides: &[&str], texts: &[&str]) {
    let scene = scene(text, overrides);
    assert_eq!(pdf(&scene).texts(), texts, "{text}");
    assert_eq!(said_by_svg(&scene), texts.iter().map(|text| text.replace('\n', " ")).collect::<Vec<_>>(), "{text}");
}

/// How many outlines a PDF fills.
fn fills(file: &PdfFile) -> usize {
    file.drawing().lines().filter(|line| *line == "f").count()
}

fn font_names(file: &PdfFile) -> Vec<&str> {
    let names = file.with("/FontName").map(|font| font.keys.split_once('+').unwrap().1.lines().next().unwrap());
    names.collect()
}

fn notes(scene: &Scene, format: Format) -> Vec<String> {
    scene.render(format, std::io::sink()).unwrap().notes
}

#[test]
fn text_is_typed_with_its_spaces_and_lines() {
    for words in
        ["AV To Wave, −3.25 m/s\nand a second line", "Скорость тела: 5 м/с", "속도와 가속도 10 m", "x = 5", "∮ affine"]
    {
        let text = writing(&words.replace('\n', "\\n"), "");
        assert_says(&text, &[], &[words]);
        assert_eq!(fills(&pdf(&scene(&text, &[]))), 1, "only the background is an outline: {words}");
    }
}

#[test]
fn each_font_is_a_small_subset_and_is_there_once() {
    let sketch = sketching("background(255); textFont('Arial'); text('sketched', 9, 50);");
    let text = format!("{sketch}[[draw]]\ntype = 'text'\npos = [300, 80]\ntext = 'Moon 달'\n[[panels]]\n[[panels]]");
    let scene = scene(&text, &[]);
    let file = pdf(&scene);
    assert_eq!(font_names(&file), ["LiberationSans", "Pretendard-Regular"]);
    assert_eq!([file.with("/FontFile2").count(), file.with("/CIDFontType0C").count()], [1, 1]);
    assert!(bytes(&scene, Format::Pdf).len() < 20_000);
    assert!(bytes(&scene, Format::Pdf) == bytes(&common::scene(&text, &[]), Format::Pdf));
}

#[test]
fn ligatures_and_accents_keep_their_characters() {
    let sandbox = Sandbox::new();
    sandbox.write("font.ttf", std::fs::read(repo("assets/fonts/DejaVuSans.ttf")).unwrap());
    // The ligature stands for two things here.
    let words = "office fin ﬁn q\u{307}x";
    sandbox.write("a.toml", format!("fonts = ['font.ttf']\n{}", writing(words, "")));
    assert_eq!(pdf(&Scene::load(sandbox.path("a.toml")).unwrap()).texts(), [words]);
}

#[test]
fn right_to_left_text_is_typed_from_the_left_and_said_from_the_right() {
    for words in ["שלום עולם", "مرحبا لا سلام", "שָׁלוֹם"] {
        let scene = scene(&writing(words, ""), &[]);
        assert_eq!(pdf(&scene).texts(), [words.chars().rev().collect::<String>()]);
        assert_eq!(said_by_svg(&scene), [words]);
    }
}

#[test]
fn what_no_font_can_show_keeps_its_outlines_and_can_be_found() {
    let emboldened = scene(&writing("∮∯", "bold = true"), &[]);
    assert_eq!((pdf(&emboldened).texts(), fills(&pdf(&emboldened))), (vec!["∮∯".into()], 3));
    assert_says(&writing("hollow words", "fill = 'none'\nstroke = 0"), &[], &["hollow words"]);
    assert_says(&writing("added light", "fill = 255\nblend = 'add'"), &["background=0"], &["added light"]);
    assert_says(&writing("red to blue", "fill = { gradient = ['red', 'blue'] }"), &[], &["red to blue"]);
    let gradient = "let g = drawingContext.createLinearGradient(0, 0, 99, 0); g.addColorStop(0, 'red');\
                    g.addColorStop(1, 'blue'); background(255); fill(0); drawingContext.fillStyle = g; text('red to blue', 9, 50);";
    assert_says(&sketching(gradient), &[], &["red to blue"]);
}

#[test]
fn a_font_is_embedded_only_if_its_licence_allows() {
    let mut font = std::fs::read(repo("assets/fonts/LiberationSerif-Regular.ttf")).unwrap();
    let record = font.windows(4).position(|tag| tag == b"OS/2").unwrap();
    let licence = u32::from_be_bytes(font[record + 8..][..4].try_into().unwrap()) as usize + 8;
    for (bits, is_allowed) in
        [(0_u16, true), (2, false), (4, true), (6, true), (8, true), (0x100, false), (0x200, false)]
    {
        font[licence..][..2].copy_from_slice(&bits.to_be_bytes());
        let sandbox = Sandbox::new();
        sandbox.write("font.ttf", &font).write("a.toml", format!("fonts = ['font.ttf']\n{}", writing("to be", "")));
        let file = pdf(&Scene::load(sandbox.path("a.toml")).unwrap());
        assert_eq!(font_names(&file).contains(&"LiberationSerif"), is_allowed, "{bits}");
        assert_eq!((file.texts(), fills(&file)), (vec!["to be".into()], if is_allowed { 1 } else { 5 }), "{bits}");
    }
}

#[test]
fn an_outline_a_shadow_or_a_strobe_does_not_repeat_a_text() {
    assert_says(&writing("said once", "stroke = 'white'\nweight = 3"), &[], &["said once"]);
    let worn = format!("{CANVAS}[chick]\npos = [50, 90]\nvel = [25, 0]\nlook = [{{ type = 'text', text = 'hen' }}]");
    assert_says(&worn, &["output.strobe=4"], &["hen"]);
    let moving = sketching("background(255); text('hen', 30 * frameCount, 50);");
    assert_says(&moving, &["output.strobe=4"], &["hen"]);
    let shadow = "background(255); drawingContext.shadowColor = 'gray'; drawingContext.shadowOffsetX = 9;\
                  stroke('red'); text('one\\ntext', 9, 50);";
    assert_says(&sketching(shadow), &[], &["one\ntext"]);
}

#[test]
fn a_sketch_says_only_what_can_be_seen() {
    for code in [
        "text('frame 20', 9, 50);",
        "background(255, 20); text('frame ' + frameCount, 30 * frameCount, 50);",
        "noStroke(); fill(255); rect(0, 30, 200, 40); fill(0); text('frame ' + frameCount, 9, 50);",
        "background(255); text('outside', 730, 50); text('frame 20', 10, 51); text('frame 20', 9, 50);",
        "background(255); text('frame 20', 9, 50); clip(() => circle(600, 99, 9)); text('clipped', 9, 90);",
    ] {
        assert_says(&sketching(code), &[], &["frame 20"]);
    }
}

#[test]
fn maths_is_typed_and_is_read_in_a_linear_form() {
    for (source, reading) in [
        (r"$F_g = \\frac{G}{r^2}$", "F_g = G/r^2"),
        (r"Energy $E_k$ grows with $v^2$ as it is", "Energy E_k grows with v^2 as it is"),
        (r"$\\begin{pmatrix} a & b \\\\ c & d \\end{pmatrix}$ ends", "(a b; c d) ends"),
    ] {
        let scene = scene(&writing(source, ""), &[]);
        let file = pdf(&scene);
        assert_eq!([file.texts().concat().replace(" \n", " "), said_by_svg(&scene).concat()], [reading; 2]);
        assert!(font_names(&file).contains(&"KaTeX_Math-Italic"));
    }
}

#[test]
fn labels_captions_and_the_numbers_of_a_sheet_are_text() {
    let arrow = "[chick]\n[[draw]]\ntype = 'arrow'\non = 'chick'\nvector = [90, 0]\nlabel = 'velocity'";
    assert_says(&format!("{CANVAS}{arrow}\n[[panels]]\ncaption = 'At rest'"), &[], &["velocity", "At rest"]);
    assert_says(&format!("{CANVAS}[chick]"), &["output.sheet=2"], &["frame 1", "frame 20"]);
}

#[test]
fn an_svg_is_one_image_unless_it_has_text() {
    let role = |text: &str| {
        let svg = String::from_utf8(bytes(&scene(text, &[]), Format::Svg)).unwrap();
        svg.split_once("role=\"").unwrap().1.split_once('"').unwrap().0.to_owned()
    };
    assert_eq!([role("[chick]"), role(&writing("a", ""))], ["img", "figure"]);
}

#[test]
fn a_pdf_has_nothing_that_pdftex_warns_of() {
    for (keys, groups) in [("", 0), ("alpha = 100", 1)] {
        let scene = scene(&writing("a", keys), &[]);
        let file = pdf(&scene);
        assert!(bytes(&scene, Format::Pdf).starts_with(b"%PDF-1.5") && !file.page().keys.contains("/Group"));
        assert_eq!(file.with("/S /Transparency").count(), groups);
    }
}

#[test]
fn small_lettering_gets_a_note_whose_cure_works() {
    let text = writing("small", "size = 12\n[[draw]]\ntype = 'text'\ntext = 'large'\npos = [99, 99]\nsize = 30");
    let note = "at 120mm wide, the smallest lettering is 5.7 pt; to reach 7 pt, set text_scale = 1.24";
    for format in [Format::Pdf, Format::Svg, Format::Png] {
        let at_120 = |more: &str| notes(&scene(&text, &["output.print_width=120mm", more]), format);
        assert_eq!(at_120("output.scale=1"), [note]);
        assert_eq!(at_120("output.scale=2"), [note]);
        assert_eq!(at_120("text_scale=1.1"), [note.replace("5.7", "6.2")]);
        assert_eq!(at_120("text_scale=1.24"), [""; 0]);
    }
    assert_eq!(notes(&scene(&text, &[]), Format::Pdf), [""; 0]);
    assert_eq!(notes(&scene(&text, &["output.print_width=120mm"]), Format::Gif), [""; 0]);
    assert!(notes(&scene(&text, &["output.print_width=12mm"]), Format::Pdf)[0].ends_with("print it 149mm wide"));
}

#[test]
fn a_text_counts_by_its_own_size_whatever_maths_it_has() {
    for words in ["$v$", "speed $v_0$", r"$\\tfrac12$"] {
        let scene = scene(&writing(words, "size = 12\nangle = 1"), &["output.print_width=120mm"]);
        assert!(notes(&scene, Format::Pdf)[0].contains("is 5.7 pt"), "{words}");
    }
}

#[test]
fn the_cure_reaches_a_panel_from_another_file() {
    let sandbox = Sandbox::new();
    sandbox.write("other.toml", writing("small", "size = 12"));
    let told = |keys: &str| {
        sandbox.write("a.toml", format!("{keys}\npanels = [{{ scene = 'other.toml' }}]"));
        sandbox.ok(&["a.toml", "--print-width", "120mm", "-o", "a.pdf"]).stderr
    };
    assert!(told("").contains("set text_scale = 1.24") && !told("text_scale = 1.24").contains("warning"));
}

#[test]
fn a_sketch_is_told_the_cure_that_works_for_it() {
    let at = |size: f64, width: &str| {
        let code = format!("background(255); scale(2); rotate(0.3); textSize({size}); text('turned', 30, 30);");
        notes(&scene(&sketching(&code), &[&format!("output.print_width={width}"), "text_scale=3"]), Format::Pdf)
    };
    let note = "at 120mm wide, the sketch's smallest text is 5.7 pt, and `text_scale` does not change it; \
                to reach 7 pt, multiply its textSize() by 1.24, or print it 149mm wide";
    assert_eq!(at(6.0, "120mm"), [note]);
    assert_eq!([at(6.0 * 1.24, "120mm"), at(6.0, "149mm")], [[""; 0]; 2]);
    assert_eq!(at(0.1, "120mm"), [""; 0], "a speck is not lettering");
}

#[test]
fn a_batch_tells_a_note_once_and_its_json_has_it_for_each_figure() {
    let sandbox = Sandbox::new();
    sandbox.write("book/a.toml", writing("a", "size = 12")).write("book/b.toml", writing("b", "size = 12"));
    let arguments = ["book", "--format", "pdf,svg", "--lang", "en,ru", "--print-width", "120mm"];
    let told = sandbox.ok(&arguments).stderr;
    assert_eq!(told.matches("5.7 pt").count(), 1, "{told}");
    assert!(told.contains("a.en.pdf, ") && told.contains("b.en.pdf: at 120mm wide"), "{told}");
    let json = sandbox.ok(&[&arguments[..], &["--json"]].concat()).stdout;
    assert_eq!(String::from_utf8(json).unwrap().matches("text_scale = 1.24").count(), 8);
}
