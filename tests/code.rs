//! Which lines a `code` shape shows, where they come from, and what it keeps clear.

mod common;

use chickrender::{Format, Scene};
use common::pdf::PdfFile;
use common::{Sandbox, bytes, pictures, scene, still};

const SKETCH: &str = "function setup() { createCanvas(400, 200); }\nfunction draw() {\n  background(2 ** 7);\n}\n";

/// The texts of a PDF that holds a listing, with their spaces left out.
fn texts_of(file: &[u8]) -> Vec<String> {
    PdfFile::new(file).texts().iter().map(|text| text.replace(' ', "")).collect()
}

fn shown(sandbox: &Sandbox, before: &str, keys: &str) -> Vec<String> {
    sandbox.write("scene.toml", format!("frames = 1\n{before}\n[[draw]]\ntype = 'code'\n{keys}"));
    sandbox.ok(&["scene.toml", "-o", "code.pdf"]);
    texts_of(&sandbox.read("code.pdf"))
}

#[test]
fn its_lines_are_real_text_with_braces_and_dollars_as_typed() {
    let text = "draw = [{ type = 'code', line_numbers = false, code = \"\\nf(`${a}`, '$x$ {y}') // шаг 걸음\\n\\n\" }]";
    assert_eq!(texts_of(&bytes(&scene(text, &[]), Format::Pdf)), ["f(`${a}`,'$x${y}')//шаг걸음"]);
}

#[test]
fn it_shows_the_sketch_as_written_with_its_replacements() {
    let sandbox = Sandbox::new();
    sandbox.write("a.js", SKETCH).write("b.js", "let helper = 1;");
    let sketch = "sketch = { files = ['a.js', 'b.js'], replace = [['** 7', '** 6'], ['= 1', '= 2']] }";
    assert_eq!(shown(&sandbox, sketch, "lines = '3..'"), ["3", "4", "background(2**6);", "}"]);
    assert_eq!(shown(&sandbox, sketch, "file = 'b.js'"), ["1", "lethelper=2;"]);
    assert_eq!(shown(&sandbox, "", "file = 'a.js'\nlines = 3"), ["3", "background(2**7);"]);
}

#[test]
fn a_script_in_a_page_has_the_numbers_of_the_page() {
    let sandbox = Sandbox::new();
    sandbox.write("index.html", format!("<html>\n<body>\n<script>\n{SKETCH}</script>"));
    for (before, keys) in [("sketch.files = 'index.html'", "lines = '6'"), ("", "lines = '6'\nfile = 'index.html'")] {
        assert_eq!(shown(&sandbox, before, keys), ["6", "background(2**7);"]);
    }
}

#[test]
fn a_block_of_a_lesson_counts_from_one() {
    let sandbox = Sandbox::new();
    let figure = |kind: &str, keys: &str, name: &str| {
        format!(
            "<!-- chickrender {kind}\nframes = 1\ndraw = [{{ type = 'code', {keys} }}]\n-->\n![Code]({name}.pdf)\n\n"
        )
    };
    let figures = [
        figure("sketch", "lines = '3'", "run"),
        figure("scene", "lines = '3'", "near"),
        figure("sketch", "block = 2", "far"),
    ];
    sandbox
        .write("lesson.md", format!("# Title\n\n```js\nlet far;\n```\n\n```js\n{SKETCH}```\n\n{}", figures.concat()));
    sandbox.ok(&["lesson.md"]);
    assert_eq!(texts_of(&sandbox.read("run.pdf")), ["3", "background(2**7);"]);
    assert_eq!(texts_of(&sandbox.read("near.pdf")), ["3", "background(2**7);"]);
    assert_eq!(texts_of(&sandbox.read("far.pdf")), ["1", "letfar;"]);
}

#[test]
fn tabs_line_ends_and_shared_indentation_change_nothing() {
    let sandbox = Sandbox::new();
    let picture = |code: &str| {
        sandbox.write("a.js", code).write("scene.toml", "frames = 1\ndraw = [{ type = 'code', file = 'a.js' }]");
        sandbox.ok(&["scene.toml", "-o", "code.png"]);
        sandbox.read("code.png")
    };
    let plain = picture("if (a) {\n\n  b() // c\n}\n");
    assert!(picture("\u{feff}\t\tif (a) { \r\n\t\r\n\t\t\tb()\t// c\r\n    }\r\n\r\n") == plain);
    assert!(picture("if (a) {\n\nb() // c\n}\n") != plain);
}

#[test]
fn lines_take_their_colour_from_what_began_above_them() {
    let second_line =
        |code: &str| still(&scene(&format!("draw = [{{ type = 'code', lines = '2', code = \"{code}\" }}]"), &[]));
    assert!(second_line("/*\\n// if 1\\n*/") == second_line("\\n// if 1"));
    assert!(second_line("`\\n'if' '1'\\n`") == second_line("\\n'if' '1'"));
    assert!(second_line("`\\nif 1\\n`") != second_line("\\nif 1"));
}

#[test]
fn the_highlight_glides_over_the_lines_and_is_nowhere_outside_them() {
    let text = "frames = 7\nbackground = 255\n[[draw]]\ntype = 'code'\ncode = \"a\\nb\\nc\\nd\"\nlines = '2..3'\n\
        highlight = 'frame / 2'";
    let top_of_bar = |picture: &image::RgbaImage| (0..100).find(|y| picture.get_pixel(12, *y)[0] < 128);
    let tops: Vec<_> = pictures(&scene(text, &[])).iter().map(top_of_bar).collect();
    assert_eq!(tops, [None, None, None, Some(17), Some(27), Some(36), None]);
}

#[test]
fn it_follows_text_scale_and_a_moving_one_stays_on_the_canvas() {
    let picture = |keys: &str, changes: &[&str]| {
        still(&scene(&format!("frames = 2\ndraw = [{{ type = 'code', code = 'f(1)', {keys} }}]"), changes))
    };
    assert!(picture("size = 10", &["text_scale=2"]) == picture("size = 20", &[]));
    assert!(picture("pos = ['-50 * frame', 30]", &[]) == picture("pos = [0, 30]", &[]));
}

#[test]
fn the_size_that_an_error_suggests_fits() {
    for (columns, rows) in [(60, 1), (66, 3), (5, 21), (5, 26), (5, 31), (52, 29)] {
        let code = format!("{}\\n", "a".repeat(columns)).repeat(rows);
        let text =
            |size: &str| format!("text_scale = 1.1\ndraw = [{{ type = 'code', code = \"{code}\", size = {size} }}]");
        let error = Scene::parse(&text("13")).err().unwrap().to_string();
        let size = error.split("with size = ").nth(1).unwrap().lines().next().unwrap();
        assert!(Scene::parse(&text(size)).is_ok(), "{error}");
    }
}

#[test]
fn too_much_code_is_refused_before_it_is_set() {
    let text = format!("draw = [{{ type = 'code', size = 1, code = '{}' }}]", "a;".repeat(50_001));
    assert!(Scene::parse(&text).err().unwrap().to_string().contains("limit of 100,000 bytes"));
}

#[test]
fn a_camera_does_not_move_it() {
    let text = "frames = 2\ndraw = [{ type = 'code', code = 'f(1)' }]";
    assert!(still(&scene(text, &["camera.zoom=3 * frame", "camera.y=up"])) == still(&scene(text, &[])));
}

#[test]
fn a_label_keeps_off_it() {
    let text = "frames = 1\nbackground = 255\ndraw = [{ type = 'code', code = 'aaaaaaaa', pos = [203, 184] }, \
        { type = 'arrow', from = [100, 200], vector = [100, 0], stroke = 'red', label = 'HH' }]";
    let picture = still(&scene(text, &[]));
    let red: Vec<_> = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 200 && pixel[1] < 100).collect();
    assert!(red.iter().any(|(_, y, _)| y.abs_diff(200) > 8));
    assert!(!red.iter().any(|(x, y, _)| *x > 203 && (184..217).contains(y)));
}

#[test]
fn a_change_to_its_file_makes_the_figure_stale() {
    let sandbox = Sandbox::new();
    sandbox.write("a.js", "one()").write("scene.toml", "frames = 1\ndraw = [{ type = 'code', file = 'a.js' }]");
    sandbox.ok(&["scene.toml", "-o", "code.png"]);
    sandbox.ok(&["scene.toml", "-o", "code.png", "--check"]);
    assert_eq!(sandbox.write("a.js", "two()").run(&["scene.toml", "-o", "code.png", "--check"]).status, Some(1));
}
