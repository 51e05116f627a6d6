//! Holds the source to the rules in `docs/architecture.md`: how files start, how types are named, and no circles.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::repo;

/// A file of the library or the command.
struct SourceFile {
    /// Its path from the crate's root, such as `["scene", "compile"]`.
    module: Vec<String>,
    text: String,
}

fn source_files() -> Vec<SourceFile> {
    let paths = walkdir::WalkDir::new(repo("src")).into_iter().map(|entry| entry.unwrap().into_path());
    let file = |path: std::path::PathBuf| {
        let relative = path.strip_prefix(repo("src")).unwrap().with_extension("");
        let names = relative.iter().map(|name| name.to_str().unwrap().to_owned());
        let module = names.filter(|name| !["mod", "lib"].contains(&&name[..])).collect();
        SourceFile { module, text: std::fs::read_to_string(path).unwrap() }
    };
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(file).collect()
}

/// The name of the type that a line declares. An associated type is not one.
fn declared_type(line: &str) -> Option<&str> {
    let mut words =
        line.split([' ', '<', '(', ':', ';']).filter(|word| !["", "pub", "crate)", "super)"].contains(word));
    let is_type = match words.next()? {
        "struct" | "enum" | "trait" => true,
        "type" => !line.starts_with(' '),
        _ => false,
    };
    words.next().filter(|_| is_type)
}

#[test]
fn each_file_starts_with_one_line_that_says_what_it_does() {
    for SourceFile { module, text } in source_files() {
        let first = text.lines().next().unwrap_or_default();
        assert!(first.starts_with("//! ") && first.ends_with('.'), "{module:?} starts with `{first}`");
    }
}

#[test]
fn each_type_has_a_name_of_its_own_and_a_line_of_doc() {
    let mut homes = BTreeMap::new();
    for SourceFile { module, text } in source_files() {
        let lines: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("#[")).collect();
        for pair in lines.windows(2) {
            let Some(name) = declared_type(pair[1]).filter(|name| !name.starts_with('$')) else { continue };
            assert!(pair[0].trim_start().starts_with("///"), "`{name}` in {module:?} has no doc comment");
            let other = homes.insert(name.to_owned(), module.clone());
            assert_eq!(other, None, "`{name}` in {module:?} is declared twice");
        }
    }
    assert!(homes.contains_key("Pen") && homes.contains_key("Format"), "the search for types is broken");
}

/// The paths that a file imports from its own crate, from the crate's root.
fn imports(file: &SourceFile) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    for statement in file.text.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (head, items) = statement.split_once("::{").unwrap_or((statement, ""));
        let mut steps = head.split("::");
        let start = match steps.next() {
            Some("crate") => &[],
            Some("super") => &file.module[..file.module.len() - 1],
            _ => continue,
        };
        for item in items.trim_end_matches('}').split(',') {
            let rest = steps.clone().chain([item.trim()]).map(String::from);
            paths.push(start.iter().cloned().chain(rest).collect());
        }
    }
    paths
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut files = source_files();
    files.retain(|file| !file.module.contains(&"tests".into()));
    let modules: BTreeSet<_> = files.iter().map(|file| &file.module[..]).collect();
    // An import ties together the two modules where the paths part, be they files or folders.
    let mut ties = BTreeSet::new();
    for file in &files {
        for path in imports(file) {
            let shared = file.module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            let Some((from, to)) = file.module.get(..=shared).zip(path.get(..=shared)) else { continue };
            // Through a folder's own re-exports, a circle could hide.
            assert!(modules.contains(to), "{:?} must import {path:?} from the module that has it", file.module);
            ties.insert((from.join("::"), to.join("::")));
        }
    }
    assert!(ties.contains(&("draw".into(), "sim".into())), "the search for imports is broken");
    // What is left once every loose end is cut off is a circle.
    loop {
        let before = ties.clone();
        ties.retain(|(from, to)| before.iter().any(|tie| tie.0 == *to) && before.iter().any(|tie| tie.1 == *from));
        if ties.len() == before.len() {
            break;
        }
    }
    assert!(ties.is_empty(), "{ties:#?}");
}
