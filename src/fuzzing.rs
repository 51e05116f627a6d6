//! The ways in to our own parsers, for the targets in `fuzz/`. Each may refuse its input, but never panic or hang.

use std::hint::black_box;
use std::path::Path;

use crate::diagnostic::{Error, Source, Span};
use crate::format::Format;
use crate::lesson::{may_hold_scenes, scenes_in};
use crate::scene::Scene;
use crate::sketch::{HtmlPage, PageScript, Script, callees_around, expression_around, with_portable_powers};
use crate::svg_file;

/// A refusal is written out too, since its caret must fall between two characters.
fn report(error: impl Into<Error>) {
    black_box(error.into().to_string());
}

/// Finds the scenes in Markdown.
pub fn lesson(text: &str) {
    black_box(may_hold_scenes(text));
    for scene in scenes_in(&Source::new("lesson.md", "", text)) {
        match scene {
            Ok(scene) => report(Span::whole(&scene.toml).error("in the comment")),
            Err(error) => report(error),
        }
    }
}

/// Reads HTML, and scans the scripts in it. A text with no script is scanned as one.
pub fn page(text: &str) {
    let source = Source::new("index.html", "", text);
    match HtmlPage::read(&source) {
        Ok(page) if page.scripts.is_empty() => scan(Span::whole(&source)),
        Ok(page) => page.scripts.into_iter().for_each(|script| match script {
            PageScript::Inline(code) => scan(code),
            PageScript::File { tag, .. } => report(tag.error("in the tag")),
        }),
        Err(error) => report(error),
    }
}

/// Rewrites a script's powers, and looks around its middle as the report of an exception does.
fn scan(code: Span) {
    let script = with_portable_powers(Script::at(code));
    let middle = script.text().floor_char_boundary(script.text().len() / 2);
    for callee in callees_around(script.text(), middle) {
        black_box(script.locate(callee));
    }
    report(script.locate(expression_around(script.text(), middle)).error("in the script"));
}

/// Compiles a text with emphasis, live values and TeX, and sets it. Only a scene gives its formulas their names.
pub fn markup(text: &str) {
    let text = toml::Value::from(text);
    let scene = format!("frames = 1\ndraw = [{{ type = 'text', markup = true, width = 200, text = {text} }}]");
    if let Err(error) = Scene::parse(&scene).and_then(|scene| scene.render(Format::Svg, std::io::sink())) {
        report(error);
    }
}

/// Reads an SVG file into marks.
pub fn svg(bytes: &[u8]) {
    if let Err(mistake) = svg_file::read(Path::new("look.svg"), bytes) {
        report(mistake);
    }
}
