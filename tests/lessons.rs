//! Markdown lessons: which code a comment runs, where its figures go, and where its mistakes are said to be.

mod common;

use chickrender::{Format, Loader};
use common::{Sandbox, bytes, decode_png, scene};
use serde_json::Value;

const COMMENT: &str = "<!-- chickrender sketch\nframes = 2\n-->";

/// A sketch whose canvas is one gray.
fn gray(level: u8) -> String {
    format!("function setup() {{\n  createCanvas(20, 10);\n  background({level});\n}}")
}

fn fenced(code: &str) -> String {
    format!("```js\n{code}\n```")
}

fn example(level: u8, link: &str) -> String {
    format!("{}\n\n{COMMENT}\n![A gray]({link})\n\n", fenced(&gray(level)))
}

/// Each line after a prefix, as in a list or a quotation.
fn inside(first: &str, prefix: &str, text: &str) -> String {
    text.lines().fold(format!("{first}\n"), |all, line| all + prefix + line + "\n")
}

#[track_caller]
fn level_of(sandbox: &Sandbox, file: &str) -> u8 {
    decode_png(&sandbox.read(file))[(5, 5)][0]
}

#[track_caller]
fn rendered(lesson: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.md", lesson).ok(&["a.md"]);
    assert_eq!(sandbox.read("a.md"), lesson.as_bytes());
    sandbox
}

#[track_caller]
fn refusal(lesson: &str) -> String {
    let run = Sandbox::new().write("a.md", lesson).run(&["a.md"]);
    assert_eq!(run.status, Some(1), "{lesson}");
    run.stderr
}

fn report(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    serde_json::from_slice(&sandbox.run(&[arguments, &["--json"]].concat()).stdout).unwrap()
}

#[test]
fn a_figure_is_that_of_the_same_code_in_a_scene() {
    let code = "function draw() { background(255); circle(random(100), frameCount * 9, 20); }";
    let sandbox = rendered(&format!("{}\n\n<!-- chickrender sketch frames = 9 -->\n![](figures/a.gif)", fenced(code)));
    let alone = scene(&format!("frames = 9\nsketch.code = '{code}'"), &[]);
    assert!(sandbox.read("figures/a.gif") == bytes(&alone, Format::Gif));
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_lesson_may_be_saved_and_typed_in_many_ways() {
    let plain = example(70, "a.png");
    let decoy = fenced(&gray(1));
    let lessons = [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        format!("---\ntitle: Gray\n---\n{plain}"),
        plain.replace("```", "~~~"),
        plain.replace("```", "`````"),
        plain.replace("```js", "``` JavaScript"),
        plain.replace("```js", "```js title=\"x\" hl_lines=\"2\""),
        plain.replace("```js", "```js,editable"),
        plain.replace("```js", "```{.js filename=\"x\"}"),
        plain.replace("```\n\n", "```\n"),
        plain.replace("-->\n", "-->\n\n\n"),
        plain.replace("-->\n", "-->\n<!-- prettier-ignore -->\n"),
        plain.replace("<!-- chickrender sketch", "<!--Chickrender:  Sketch\n"),
        plain.replace("<!--", "<!---").replace("-->", "--->"),
        plain.replace(COMMENT, "<!-- chickrender sketch -->"),
        plain.replace(COMMENT, "See below. <!-- chickrender sketch -->\n"),
        plain.replace(COMMENT, &format!("```json\n[1]\n```\n\n    indented\n\nWords.\n\n{COMMENT}")),
        plain.replace("![A gray](a.png)", "**Result:** [![A *gray*](./a.png \"Title\")](b.png){width=50%}"),
        plain.replace("![A gray](a.png)", "![A gray][gray]\n\n[gray]: a.png"),
        plain.replace("![A gray](a.png)", "<div align=\"center\">\n\n![](a.png#only-dark)\n\n</div>"),
        plain.replace("![A gray](a.png)", "<p align=center>\n  <IMG SRC='a.png?raw=true'>\n</p>"),
        plain.replace(COMMENT, &format!("<figure>\n{COMMENT}")).replace("![A gray](a.png)", "<img src=a.png>"),
        inside("1. A step.\n", "   ", &plain),
        inside("- A step.\n", "\t", &plain),
        inside("> Note.\n>", "> ", &plain),
        inside("> Note.\n>", "> ", &inside("- A step.", "  ", &plain)),
        inside("> Note.\n>", "> ", &plain.replace(COMMENT, &format!("See. {COMMENT}"))),
        format!("{decoy}\n\n{}", inside("!!! example \"Gray\"\n", "    ", &plain)),
        format!("{decoy}\n\n{}", inside("???+ note", "    ", &inside("=== \"Tab\"\n", "    ", &plain))),
        format!("{decoy}\n\n{}", inside(">", "> ", &inside("!!!note", "    ", &plain))),
        format!("{decoy}\n\n{}", inside("Term\n\n:   Its meaning.\n", "    ", &plain)),
        format!("{decoy}\n\n{}", inside("a.  A step.\n", "    ", &plain)),
        format!("{decoy}\n\n<details markdown>\n<summary>Code</summary>\n{plain}</details>"),
        format!("{decoy}\n\n---\n## Next\n{plain}---\n"),
        format!("{decoy}\n\n{}", plain.replace("```js", "```{#lst-a .numberLines .js}")),
        format!("::: {{.callout-note}}\n{plain}:::"),
        plain.replace("![A gray](a.png)", "::: {#fig-a}\n\n![](a.png)\n\n:::"),
        plain.replace("![A gray](a.png)", "<figure markdown=\"span\">\n  ![](a.png)\n</figure>"),
        plain.replace(COMMENT, "| a | b |\n|-|-|\n| <!-- chickrender sketch --> ![](a.png) | ![](b.png) |\n"),
        plain.replace(COMMENT, "<table><td><!-- chickrender sketch --><img src=a.png></td><td><img src=b.png>\n"),
    ];
    for lesson in lessons {
        let sandbox = Sandbox::new();
        let run = sandbox.write("a.md", &lesson).run(&["a.md"]);
        assert_eq!(run.status, Some(0), "{lesson}\n{}", run.stderr);
        assert_eq!(level_of(&sandbox, "a.png"), 70, "{lesson}");
        assert!(!sandbox.path("b.png").exists());
    }
}

#[test]
fn code_is_run_just_as_it_is_written() {
    let code =
        "const a = `x\n  ![](a b)\n=== c`;\nfunction setup() { background(a === 'x\\n  ![](a b)\\n=== c' ? 70 : 0); }";
    let lesson = format!("{}\n{COMMENT}\n![](a.png)", fenced(code));
    assert_eq!(level_of(&rendered(&inside("> Note.", "> ", &lesson)), "a.png"), 70);
}

#[test]
fn a_link_may_hold_spaces_and_any_letters() {
    let links = ["my%20figures/a%20(1).png", "<my figures/a (1).png>", "my figures/a (1).png \"A title\""];
    for link in links.into_iter().chain(["my%20figures%5Ca%20\\(1\\).png"]) {
        assert_eq!(level_of(&rendered(&example(70, link)), "my figures/a (1).png"), 70, "{link}");
    }
    assert_eq!(level_of(&rendered(&example(70, "%EB%8B%AC/луна_1.PNG")), "달/луна_1.PNG"), 70);
}

#[test]
fn blocks_are_counted_upwards_and_run_between_the_files_and_the_code() {
    let blocks = ["n = n * 10 + 3;", "wrong(", "n = n * 10 + 1;"].map(fenced).join("\n\n```toml\n```\n\n");
    let keys =
        "frames = 1\nsketch = { files = 'lib/a.js', blocks = [3, 1], code = 'n = n * 10 + 4; function setup() {}' }";
    let comment = format!("<!-- chickrender sketch\n{keys}\n[[checks]]\nalways = 'probe.pos.x == 9314'");
    let lesson = format!("{blocks}\n{comment}\n[[probes]]\npos = ['n', 0]\n-->\n![](a.csv)");
    let sandbox = Sandbox::new();
    sandbox.write("book/a.md", lesson).write("book/lib/a.js", "let n = 9;").ok(&["book/a.md"]);
    assert!(String::from_utf8(sandbox.read("book/a.csv")).unwrap().contains("9314"));
}

#[test]
fn a_scene_is_in_its_comment_or_in_the_blocks_above() {
    let [first, more] = ["frames = 3\n[[bodies]]\npos = [90, 90]\n", "[[bodies]]\npos = [200, 90]\n"];
    let lesson = format!(
        "<!-- chickrender scene\n{first}-->\n![](own.gif)\n\n```toml\n{first}```\n<!-- chickrender scene -->\n![](near.gif)\n\n\
         ```toml\n{more}```\n<!-- chickrender scene\nblocks = [2, 1]\nframes = 5\n-->\n![](both.gif)"
    );
    let sandbox = rendered(&lesson);
    for file in ["own.gif", "near.gif"] {
        assert!(sandbox.read(file) == bytes(&scene(first, &[]), Format::Gif));
    }
    assert!(sandbox.read("both.gif") == bytes(&scene(&format!("{first}{more}"), &["frames=5"]), Format::Gif));
}

#[test]
fn each_image_of_the_next_block_is_a_figure_with_its_own_alt_text() {
    let video = "<video aria-label='Two &amp; more'>\n<source src='a.webp'><source src='a.apng'>\n</video>";
    let images = "![One\nline](a.svg) ![](a.pdf) ![Again](./a.svg)\n![Three](a.png)";
    let described = "<!-- chickrender sketch description = 'Own' -->\n![Alt](b.gif)";
    let code = fenced("function setup() { describe('Described'); circle(9, 9, 9); }");
    let lesson =
        [&code, COMMENT, images, "![](photo.png)", COMMENT, video, described, COMMENT, "![](c.gif)"].join("\n\n");
    let sandbox = rendered(&lesson);
    let figures = report(&sandbox, &["a.md", "--check"])["figures"].as_array().unwrap().clone();
    let told: Vec<_> = figures.iter().map(|it| ["path", "description"].map(|key| it[key].as_str().unwrap())).collect();
    let expected = [
        ["a.svg", "One line"],
        ["a.pdf", "One line"],
        ["a.png", "Three"],
        ["a.webp", "Two & more"],
        ["a.apng", "Two & more"],
        ["b.gif", "Own"],
        ["c.gif", "Described"],
    ];
    assert_eq!(told, expected);
    assert_eq!(figures[0]["line"], 5);
    assert!(String::from_utf8(sandbox.read("a.svg")).unwrap().contains("One line"));
    assert!(!sandbox.path("photo.png").exists());
}

#[test]
fn a_changed_number_makes_just_its_figure_stale() {
    let sandbox = rendered(&(example(70, "a.png") + &example(80, "b.png")));
    sandbox.write("a.md", format!("# New words\n\n{}{}", example(70, "a.png"), example(81, "b.png")));
    let run = sandbox.run(&["a.md", "--check"]);
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.starts_with("stale: b.png (from a.md:22)\nto mend, run: chickrender a.md\n"), "{}", run.stderr);
    assert_eq!(level_of(&sandbox, "b.png"), 80);
}

#[test]
fn a_folder_is_searched_for_lessons_and_no_option_moves_their_figures() {
    let sandbox = Sandbox::new();
    sandbox.write("book/one/_index.md", example(70, "../figures/a.png")).write("book/two.QMD", example(80, "b.png"));
    sandbox
        .write("book/manual.md", format!("````md\n{}````\n`{}`", example(1, "no.png"), "<!-- chickrender sketch -->"));
    sandbox.write("book/old.md", b"caf\xe9 <!-- a note -->").write("book/note.md", "<!-- chickrender draws these -->");
    sandbox.write("book/node_modules/a/a.md", example(1, "no.png"));
    let run = sandbox.ok(&["book", "-o", "site", "--format", "pdf"]);
    assert!(run.stderr.contains("changed nothing") && run.stderr.contains("2 figures"), "{}", run.stderr);
    assert_eq!([level_of(&sandbox, "book/figures/a.png"), level_of(&sandbox, "book/b.png")], [70, 80]);
    assert!(!sandbox.path("site").exists());
    assert!(sandbox.ok(&["./book/two.QMD", "book"]).stderr.contains("2 figures"));
    assert!(sandbox.run(&["book/manual.md"]).stderr.contains("there are no figures in"));
}

#[test]
fn options_variants_and_parents_reach_a_lesson() {
    let sandbox = Sandbox::new();
    let lesson = example(70, "a.png").replace("frames = 2", "extends = '_house.toml'");
    sandbox.write("book/a.md", lesson).write("book/_house.toml", "[variants.dark]\nsketch.replace = [['70', '7']]");
    sandbox.ok(&["book/a.md", "--scale", "2", "--variant", "dark", "--lang", "en,ru"]);
    assert_eq!(decode_png(&sandbox.read("book/a.dark.ru.png")).dimensions(), (40, 20));
    assert_eq!(level_of(&sandbox, "book/a.dark.en.png"), 7);
    assert!(!sandbox.path("book/a.png").exists());
    assert!(sandbox.run(&["book/a.md", "--variant", "print"]).stderr.contains("a.md:8:6"));
}

#[test]
fn validate_tries_each_variant_in_the_linked_formats_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.md", example(70, "a.png")).ok(&["validate", "a.md"]);
    assert!(!sandbox.path("a.png").exists());
    sandbox
        .write("a.md", example(70, "a.png").replace("frames = 2", "variants.bad.sketch.replace = [['70', 'seventy']]"));
    assert!(sandbox.run(&["validate", "a.md"]).stderr.contains("seventy"));
}

#[test]
fn a_mistake_is_shown_in_the_lessons_own_line_and_stops_no_other_figure() {
    let good = example(70, "a.png");
    let mistakes = [
        ("background(70)", "backgruond(70)", 4, "did you mean `background`?"),
        ("background(70)", "background(70 70)", 4, "bracket"),
        ("background(70)", "new Particle()", 4, "`sketch.blocks = [2, 1]`"),
        ("frames = 2", "framse = 2", 9, "did you mean `frames`?"),
        ("frames = 2", "frames: 2", 9, "a key takes `=`"),
        ("frames = 2", "sketch.blocks = [1, 3]", 9, "the furthest is 2"),
        ("frames = 2", "sketch.code = 'wrong()'", 9, "wrong"),
        ("frames = 2", "blocks = [1]", 9, "`sketch.blocks`"),
        ("sketch", "skecth", 8, "did you mean `chickrender sketch`?"),
        ("chickrender", "chikrender", 8, "did you mean `chickrender sketch`?"),
        (" sketch", "", 8, "does not say what it holds"),
        ("sketch", "figure", 8, "does not say what it holds"),
        ("sketch", "seed = 2", 8, "does not say what it holds"),
        ("background(70);", "{{#include a.js}}", 4, "name that file in `sketch.files`"),
        ("-->", "", 8, "never closed"),
        ("-->\n", "--> ", 8, "no image follows"),
        ("![A gray](a.png)", "Words.\n\n![A gray](a.png)", 8, "no image follows"),
        ("![A gray](a.png)", "[A gray](a.png)", 8, "no image follows"),
        ("a.png", "a.jpg", 11, "unknown extension `.jpg`"),
        ("a.png", "figures/", 11, "no extension"),
        ("a.png", "a%04d.png", 11, "not the name of a file"),
        ("a.png", "https://example.com/a.png", 11, "a URL"),
        ("a.png", "//example.com/a.png", 11, "a URL"),
        ("a.png", "/a.png", 11, "absolute"),
        ("a.png", "%2Fa.png", 11, "absolute"),
        ("a.png", "C:/a.png", 11, "absolute"),
        ("a.png", "figures/../../a.png", 11, "leads outside"),
    ];
    let before = example(80, "b.png");
    for (old, new, line, cure) in mistakes {
        let lesson = format!("{before}{}", inside("", "> ", &good.replacen(old, new, 1)));
        let sandbox = Sandbox::new();
        let run = sandbox.write("a.md", &lesson).run(&["a.md"]);
        let line = before.lines().count() + 1 + line;
        let shown = lesson.lines().nth(line - 1).unwrap();
        let is_told = [&format!("a.md:{line}:"), shown.trim_end(), cure].iter().all(|part| run.stderr.contains(part));
        assert!(run.status == Some(1) && is_told, "{new}, in line {line}:\n{}", run.stderr);
        assert_eq!(level_of(&sandbox, "b.png"), 80);
        assert!(!sandbox.path("a.png").exists());
    }
}

#[test]
fn a_caret_counts_the_marks_of_a_quotation() {
    let lesson = inside("> Ой.", "> ", &example(70, "a.png").replace("background(70)", "/* ой */ backgruond(70)"));
    assert!(refusal(&lesson).contains("a.md:5:14"), "{}", refusal(&lesson));
}

#[test]
fn a_comment_needs_code_above_it_and_images_of_its_own() {
    assert!(refusal(&format!("{COMMENT}\n![](a.gif)\n\n{}", fenced(&gray(1)))).contains("no `js` block above"));
    assert!(refusal("<!-- chickrender scene -->\n![](a.gif)").contains("no `toml` block above"));
    assert!(refusal(&example(70, "a.png").replace(COMMENT, &[COMMENT; 2].join("\n"))).contains("no image follows"));
    let alone = Loader::new().parse("sketch.blocks = [1]").err().unwrap();
    assert!(alone.to_string().contains("only a comment in a Markdown lesson"));
}

#[test]
fn a_lesson_that_is_not_utf8_is_refused() {
    let utf16: Vec<_> = example(70, "a.png").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Sandbox::new().write("book/a.md", utf16).run(&["book"]).stderr.contains("not UTF-8"));
}

#[test]
fn no_figure_takes_the_place_of_another_or_of_an_input() {
    let twice = refusal(&(example(70, "a.png") + &example(80, "A.png")));
    assert!(twice.contains("from a.md:8") && twice.contains("a.md:23:1"), "{twice}");

    let sandbox = rendered(&example(70, "a.png"));
    let photo = sandbox.read("a.png");
    let code = "async function setup() { image(await loadImage('a.png'), 0, 0); }";
    let run = sandbox.write("a.md", format!("{}\n{COMMENT}\n![](a.png)", fenced(code))).run(&["a.md"]);
    assert!(run.stderr.contains("is an input") && sandbox.read("a.png") == photo, "{}", run.stderr);
}

#[test]
fn a_lesson_elsewhere_writes_only_in_the_folder_that_was_named() {
    let sandbox = Sandbox::new();
    sandbox.write("book/one/a.md", example(70, "../a.png")).write("here/empty", "");
    let run = |input| sandbox.command(&[input]).current_dir(sandbox.path("here")).output().unwrap().status.code();
    assert_eq!(run("../book/one/a.md"), Some(1));
    assert!(!sandbox.path("book/a.png").exists());
    assert_eq!(run("../book"), Some(0));
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_leads_neither_outside_nor_to_the_lesson() {
    let [sandbox, outside] = [(); 2].map(|()| Sandbox::new());
    std::os::unix::fs::symlink(outside.path(""), sandbox.path("figures")).unwrap();
    std::os::unix::fs::symlink("a.md", sandbox.path("self.png")).unwrap();
    for (link, cause) in [("figures/a.png", "leads outside"), ("self.png", "is an input")] {
        let run = sandbox.write("a.md", example(70, link)).run(&["a.md"]);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
        assert_eq!(sandbox.read("a.md"), example(70, link).as_bytes());
    }
    assert!(!outside.path("a.png").exists());
}

#[test]
fn no_jumble_of_markdown_panics() {
    let example = example(70, "a b.png");
    let signs = [
        "\n",
        "> ",
        "- ",
        "\t",
        "    ",
        "\r",
        "!!! é",
        "<!--",
        "-->",
        "](",
        "![",
        "<img src=",
        "<script>",
        "달",
        "[^1]: ",
        ":::",
        "a. ",
        "<a markdown>",
        "|-|\n",
        ":   ",
    ];
    let pieces: Vec<_> = example.split_inclusive(['\n', ' ']).chain(signs).collect();
    let sandbox = Sandbox::new();
    let mut dice = fastrand::Rng::with_seed(1);
    let mut scenes = 0;
    for _ in 0..3000 {
        let mut lesson = example.repeat(2);
        for _ in 0..dice.usize(1..12) {
            let at = lesson.floor_char_boundary(dice.usize(..lesson.len()));
            lesson.insert_str(at, pieces[dice.usize(..pieces.len())]);
        }
        let (found, failures) = chickrender::batch::find_scenes(&[sandbox.write("a.md", &lesson).path("a.md")]);
        scenes += found.len();
        assert!(failures.iter().all(|failure| failure.error.to_string().contains("help:")), "{lesson}");
    }
    assert!(scenes > 1000, "{scenes}");
}
