//! The scenes that are built into the program, for `chickrender new --from`.
//!
//! An example keeps its own text, comments and all. Each file that it names, such as a parent, is
//! copied beside it under a name that starts with `_`, which a folder render passes over.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use chickrender::Diagnostic;
use include_dir::{Dir, File, include_dir};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenes");

/// An example, ready to be written outside this program.
pub struct ExampleFiles {
    /// The file that was asked for.
    pub main: Vec<u8>,
    /// The files that it needs, and that are not there yet.
    pub helpers: BTreeMap<PathBuf, Vec<u8>>,
}

impl ExampleFiles {
    pub fn alone(text: &str) -> Self {
        Self { main: text.into(), helpers: BTreeMap::new() }
    }
}

/// An example, by its path or its bare name, as it must be written to work at `destination`.
pub fn files_of(wanted: &str, destination: &Path) -> Result<ExampleFiles, Diagnostic> {
    let mut copier = Copier { destination, helpers: BTreeMap::new() };
    Ok(ExampleFiles { main: copier.relink(find(wanted)?), helpers: copier.helpers })
}

/// The sketch of an example, without its scene.
pub fn script_of(wanted: &str) -> Result<&'static str, Diagnostic> {
    let script = EXAMPLES.get_file(find(wanted)?.path().with_extension("js"));
    let error = || {
        Diagnostic::new(format!("the example `{wanted}` is no sketch"))
            .hint("choose one from `sketches/`, or write a .toml file")
    };
    script.and_then(File::contents_utf8).ok_or_else(error)
}

fn find(wanted: &str) -> Result<&'static File<'static>, Diagnostic> {
    let all = by_name(&EXAMPLES);
    let wanted = wanted.trim_start_matches("scenes/").trim_end_matches(".toml").trim_end_matches(".js");
    let namesakes: Vec<_> = all.keys().filter(|name| name.ends_with(&format!("/{wanted}"))).collect();
    match (all.get(wanted), &namesakes[..]) {
        (Some(file), _) => Ok(file),
        (None, [name]) => Ok(all[*name]),
        (None, []) => Err(with_choices(format!("there is no example `{wanted}`"), all.keys().collect())),
        _ => Err(with_choices(format!("several examples are called `{wanted}`"), namesakes)),
    }
}

/// Lists the names with a line for each folder.
fn with_choices(message: String, mut names: Vec<&String>) -> Diagnostic {
    let folder_of = |name: &str| Path::new(name).parent().map(Path::to_owned);
    names.sort_by_key(|name| folder_of(name));
    names.chunk_by(|a, b| folder_of(a) == folder_of(b)).fold(Diagnostic::new(message), |error, names| {
        error.hint(format!("choose from {}", names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", ")))
    })
}

/// The examples, by their paths without the extension.
fn by_name(folder: &'static Dir) -> BTreeMap<String, &'static File<'static>> {
    let named = |file: &'static File| {
        let path = file.path().to_string_lossy().replace('\\', "/");
        let name = path.strip_suffix(".toml").filter(|name| !name.starts_with('_') && !name.contains("/_"))?;
        Some((name.to_owned(), file))
    };
    folder.files().filter_map(named).chain(folder.dirs().flat_map(by_name)).collect()
}

/// Gathers copies of the files that an example names.
struct Copier<'a> {
    destination: &'a Path,
    helpers: BTreeMap<PathBuf, Vec<u8>>,
}

impl Copier<'_> {
    /// A file's content, with the name of a copy in place of each path to another built-in file.
    fn relink(&mut self, file: &File) -> Vec<u8> {
        let mut content = file.contents().to_vec();
        // A font or an image is not TOML, and names no files.
        let Some(table) = file.contents_utf8().and_then(|text| DeTable::parse(text).ok()) else { return content };
        let mut strings: Vec<_> = table.get_ref().values().flat_map(strings_in).collect();
        strings.sort_by_key(|(span, _)| span.start);
        for (span, text) in strings.into_iter().rev() {
            if let Some(other) = EXAMPLES.get_file(beside(file.path(), text)) {
                content.splice(span, format!("\"{}\"", self.copy(other)).into_bytes());
            }
        }
        content
    }

    /// Gives the name of a file's copy: the first that is free, or that holds the same already.
    fn copy(&mut self, file: &File) -> String {
        let content = self.relink(file);
        let [stem, extension] =
            [file.path().file_stem(), file.path().extension()].map(|part| part.unwrap_or_default().to_string_lossy());
        for number in 1.. {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let name = format!("_{}{suffix}.{extension}", stem.trim_start_matches('_'));
            let path = self.destination.with_file_name(&name);
            if path.symlink_metadata().is_ok() {
                if fs::read(&path).is_ok_and(|there| there == content) {
                    return name;
                }
            } else if path != self.destination && *self.helpers.entry(path).or_insert(content.clone()) == content {
                return name;
            }
        }
        unreachable!("a folder cannot hold every name")
    }
}

/// Every string below a value, with its place in the file.
fn strings_in<'a>(value: &'a Spanned<DeValue>) -> Vec<(Range<usize>, &'a str)> {
    match value.get_ref() {
        DeValue::String(text) => vec![(value.span(), text)],
        DeValue::Array(items) => items.iter().flat_map(strings_in).collect(),
        DeValue::Table(table) => table.values().flat_map(strings_in).collect(),
        _ => Vec::new(),
    }
}

/// Follows a path that is written in `file`. Built-in files are known only by paths with no `..`.
fn beside(file: &Path, relative: &str) -> PathBuf {
    let mut path = file.with_file_name("");
    for part in Path::new(relative).components() {
        match part {
            Component::ParentDir => _ = path.pop(),
            Component::CurDir => {}
            _ => path.push(part),
        }
    }
    path
}
