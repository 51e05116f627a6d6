//! The book of scenes that ships with the program.

mod common;

use std::path::PathBuf;

use chickrender::{Format, Scene};
use common::{bytes, loader, repo, still};
use walkdir::WalkDir;

/// Every scene that a folder render would find.
fn book() -> Vec<PathBuf> {
    let files = WalkDir::new(repo("scenes")).sort_by_file_name().into_iter().map(Result::unwrap);
    let shown = files.filter(|file| !file.file_name().to_string_lossy().starts_with('_')).map(|file| file.into_path());
    shown.filter(|path| path.extension().is_some_and(|ending| ending == "toml")).collect()
}

#[test]
fn there_are_at_least_sixty_scenes() {
    assert!(book().len() >= 60, "there are only {}", book().len());
}

#[test]
fn each_scene_has_a_title_and_a_description_of_its_own() {
    let mut titles = Vec::new();
    let mut descriptions = Vec::new();
    for path in book() {
        let scene = Scene::load(&path).unwrap_or_else(|error| panic!("{error}"));
        // A scene that forgets them inherits its parent's, so a repeat is as bad as a gap.
        for (text, seen) in [(scene.title(), &mut titles), (scene.description(), &mut descriptions)] {
            let text = text.unwrap_or_default().to_owned();
            assert!(!text.is_empty() && !seen.contains(&text), "{}: {text:?}", path.display());
            seen.push(text);
        }
    }
}

#[test]
fn each_scene_is_english_by_default_and_is_described_in_russian_and_korean_too() {
    for path in book() {
        let [default, english] = [&[][..], &["lang=en"]].map(|lang| loader(lang).load(&path).unwrap());
        assert!(still(&default) == still(&english) && default.title() == english.title(), "{}", path.display());
        for (lang, letters) in [("lang=ru", 'а'..='я'), ("lang=ko", '가'..='힣')] {
            let scene = loader(&[lang]).load(&path).unwrap();
            let is_translated = |text: Option<&str>| text.unwrap().contains(|letter| letters.contains(&letter));
            assert!(is_translated(scene.title()) && is_translated(scene.description()), "{} {lang}", path.display());
        }
    }
}

#[test]
fn each_scene_passes_its_checks_in_english_russian_and_korean() {
    for path in book() {
        for lang in ["lang=en", "lang=ru", "lang=ko"] {
            let outcome = loader(&[lang]).load(&path).and_then(|scene| scene.validate());
            outcome.unwrap_or_else(|error| panic!("{} with {lang}: {error}", path.display()));
        }
    }
}

#[test]
fn no_scene_shows_its_markup_or_its_tex_as_typed() {
    for path in book() {
        let svg = String::from_utf8(bytes(&Scene::load(&path).unwrap(), Format::Svg)).unwrap();
        assert!(!svg.contains(['`', '$', '\\']), "{}", path.display());
    }
}

#[test]
fn the_showpiece_is_light_enough_for_a_readme() {
    let gif = bytes(&Scene::load(repo("scenes/showpiece.toml")).unwrap(), Format::Gif);
    assert!(gif.len() < 1_000_000, "it takes {} bytes", gif.len());
}
