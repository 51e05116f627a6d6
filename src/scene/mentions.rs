//! Finds the files that a scene names but did not read, so that no figure is written over them.
//!
//! Loading passes over the files of a variant that was not asked for and of a look that nobody wears, and it stops
//! at a mistake.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use crate::lesson::LessonScene;
use crate::limits;
use crate::paths::{file_in, is_sketch, is_toml};

/// The keys whose values are files.
const FILE_KEYS: [&str; 6] = ["extends", "scene", "file", "files", "font", "fonts"];
const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '«', '»', '‘', '’'];
const PUNCTUATION: [char; 9] = ['=', ':', ',', ';', '#', '[', ']', '{', '}'];

/// How far a scene's text can be trusted.
#[derive(Clone, Copy)]
pub enum Reading {
    /// The scene loads, so only the keys that take files name any.
    ByKey,
    /// It has a mistake, perhaps in that very key or its quotes, so anything in it may name a file.
    ByGuess,
}

/// The files that a scene file names, and those that the scenes among them name in turn.
pub fn named_by_scene(scene: &Path, reading: Reading) -> Vec<PathBuf> {
    let mut named = Vec::new();
    let mut seen = BTreeSet::new();
    let mut waiting = vec![scene.to_owned()];
    while let Some(scene) = waiting.pop() {
        // A pipe cannot be read twice.
        if is_sketch(&scene) || !scene.canonicalize().is_ok_and(|real| real.is_file() && seen.insert(real)) {
            continue;
        }
        let folder = scene.parent().unwrap_or(Path::new(""));
        for file in named_by_text(&text_of(&scene), folder, reading) {
            if is_toml(&file) {
                waiting.push(file.clone());
            }
            named.push(file);
        }
    }
    named
}

/// The same for a comment in a lesson.
pub fn named_by_comment(comment: &LessonScene, reading: Reading) -> Vec<PathBuf> {
    let mut named = named_by_text(&comment.toml.text, &comment.toml.folder, reading);
    let scenes: Vec<_> = named.iter().filter(|file| is_toml(file)).cloned().collect();
    named.extend(scenes.iter().flat_map(|scene| named_by_scene(scene, reading)));
    named
}

/// The files in `folder` that a text names.
pub fn named_by_text(text: &str, folder: &Path, reading: Reading) -> Vec<PathBuf> {
    let mut names = BTreeSet::new();
    let table = DeValue::Table(DeTable::parse_recoverable(text).0.into_inner());
    add_strings(&table, false, reading, &mut names);
    if let Reading::ByGuess = reading {
        let quoted = text.lines().flat_map(|line| line.split(QUOTES));
        let unquoted = quoted.clone().flat_map(|part| part.split(PUNCTUATION));
        names.extend(quoted.chain(unquoted).map(str::trim));
    }
    let files = names.into_iter().filter(|name| !name.is_empty()).map(|name| file_in(folder, name));
    files.filter(|file| file.is_file()).collect()
}

fn add_strings<'a>(value: &'a DeValue, takes_files: bool, reading: Reading, names: &mut BTreeSet<&'a str>) {
    match value {
        DeValue::String(text) if takes_files || matches!(reading, Reading::ByGuess) => _ = names.insert(text),
        DeValue::Array(items) => items.iter().for_each(|item| add_strings(item.get_ref(), takes_files, reading, names)),
        DeValue::Table(table) => {
            for (path, item) in table {
                // In a panel's `set`, one key may be a whole path.
                let key = path.get_ref().rsplit('.').next().unwrap_or_default();
                add_strings(item.get_ref(), FILE_KEYS.contains(&key), reading, names);
            }
        }
        _ => {}
    }
}

/// As much of a file as can be read, even if it is not UTF-8.
fn text_of(scene: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(scene).and_then(|file| file.take(limits::SCENE_BYTES).read_to_end(&mut bytes));
    // Without its zeros, UTF-16 shows at least its Latin names.
    bytes.retain(|byte| *byte != 0);
    String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into()
}
