//! Holds the manual to the product. `BLESS=1` rewrites its pictures and its page of keys.
//!
//! A `toml` block is a whole scene. A `toml,more` block adds to the one before it, and a
//! `toml,ignore` block is a fragment. The pages are lessons, whose figures are in `pictures/`.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use chickrender::batch::{Batch, Mode};
use chickrender::{Format, Scene};
use common::{bytes, repo, scene};

fn pages() -> Vec<(PathBuf, String)> {
    let files = fs::read_dir(repo("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).chain([repo("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn assert_current(path: &Path, content: &[u8]) {
    if std::env::var_os("BLESS").is_some() {
        fs::write(path, content).unwrap();
    }
    assert!(fs::read(path).is_ok_and(|there| there == content), "{} is stale; run `make bless`", path.display());
}

/// The targets of a text's links and pictures.
fn links(text: &str) -> impl Iterator<Item = &str> {
    text.split("](").skip(1).filter_map(|rest| rest.split_once(')')).map(|(target, _)| target)
}

#[test]
fn every_scene_in_the_manual_renders() {
    let mut scenes = 0;
    for (path, page) in pages() {
        let mut text = String::new();
        for block in page.split("```toml").skip(1) {
            let (kind, rest) = block.split_once('\n').unwrap();
            let (code, _) = rest.split_once("```").unwrap();
            match kind {
                "" => text = code.into(),
                ",more" => text += code,
                ",ignore" => continue,
                _ => panic!("{}: unknown kind of block `{kind}`", path.display()),
            }
            let scene = Scene::parse(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            assert!(bytes(&scene, Format::Gif).starts_with(b"GIF89a"));
            scenes += 1;
        }
    }
    assert!(scenes >= 10, "{scenes} scenes");
}

#[test]
fn the_pictures_are_those_of_the_code_above_them() {
    let mode = if std::env::var_os("BLESS").is_some() { Mode::Write } else { Mode::Check };
    let report = Batch { inputs: vec![repo("docs")], mode, ..Batch::default() }.plan().unwrap().run(&|| ());
    assert!(report.is_success(), "run `make bless`: {}", report.to_json());
    assert_eq!(report.figures.len(), fs::read_dir(repo("docs/pictures")).unwrap().count());
}

#[test]
fn the_readme_shows_the_figure_of_its_scene() {
    let readme = fs::read_to_string(repo("README.md")).unwrap();
    let text = readme.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let shipped = common::loader(&["chick.look=chick"]).load(repo("scenes/smoke.toml")).unwrap();
    assert!(bytes(&scene(text, &[]), Format::Gif) == bytes(&shipped, Format::Gif));
}

#[test]
fn the_page_of_keys_is_the_field_table() {
    assert_current(&repo("docs/keys.md"), chickrender::reference().as_bytes());
}

#[test]
fn the_page_of_sketches_ends_with_the_table_of_names() {
    let path = repo("docs/sketches.md");
    let page = fs::read_to_string(&path).unwrap();
    let prose = page.split("| What runs |").next().unwrap();
    assert_current(&path, (prose.to_owned() + &chickrender::p5_reference()).as_bytes());
}

#[test]
fn the_readme_shows_a_shipped_sketch() {
    let readme = fs::read_to_string(repo("README.md")).unwrap();
    let code = readme.split("```js\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(code, fs::read_to_string(repo("scenes/sketches/orbit.js")).unwrap());
}

#[test]
fn every_function_is_on_the_page_of_formulas() {
    let page = fs::read_to_string(repo("docs/formulas.md")).unwrap();
    let table = fs::read_to_string(repo("src/formula/functions.rs")).unwrap();
    let rows = table.split("f!(\"").skip(1).chain(table.split("dice(\"").skip(1));
    for name in rows.map(|row| row.split('"').next().unwrap()).filter(|name| name.starts_with(char::is_alphabetic)) {
        assert!(page.contains(&format!("`{name}`")) || page.contains(&format!("`{name}(")), "{name}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).flat_map(|text| text.split('`').step_by(2)).collect();
        for target in links(&prose).map(|target| target.split('#').next().unwrap()).filter(|file| !file.is_empty()) {
            assert!(path.with_file_name(target).exists(), "{} links to {target}", path.display());
        }
    }
}
