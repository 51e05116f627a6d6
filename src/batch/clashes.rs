//! Refuses a batch in which a figure would overwrite an input, or another figure, on any system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::portable_name::PortableName;
use super::real_path::resolve;
use super::task::Task;
use crate::diagnostic::Diagnostic;
use crate::lesson::LinkedFigure;

const ONE_FILE: &str =
    "names that differ only in capitals, or in how an accent is stored, are one file on macOS or Windows";

/// A file that is spoken for.
struct FileClaim<'a> {
    path: PathBuf,
    /// The task that writes it. An input has none.
    writer: Option<&'a Task>,
}

pub fn refuse(tasks: &[Task], inputs: &BTreeSet<PathBuf>) -> Result<(), Diagnostic> {
    let mut claims = BTreeMap::new();
    for input in inputs {
        for name in [PortableName::of_target(input), PortableName::of_link(input)] {
            claims.insert(name, FileClaim { path: input.clone(), writer: None });
        }
    }
    let destinations =
        || tasks.iter().flat_map(|task| task.destinations.iter().enumerate().map(move |(place, it)| (task, place, it)));
    for (task, place, destination) in destinations() {
        // A sequence is known by its first file, which another with the same names would share.
        let path = match destination {
            Destination::Frames(pattern) => pattern.file(1, task.pictures),
            _ => destination.path().into(),
        };
        let claim = FileClaim { path: path.clone(), writer: Some(task) };
        if let Some(earlier) = claims.insert(PortableName::of_target(&path), claim) {
            return Err(clash(&earlier, &path, task, task.link(place)));
        }
    }
    for (task, _, destination) in destinations() {
        let Destination::Frames(pattern) = destination else { continue };
        for (name, claim) in &claims {
            let later_frames = name.numbers(pattern.digits(task.pictures)).filter(|n| (2..=task.pictures).contains(n));
            let mut files = later_frames.map(|number| pattern.file(number, task.pictures));
            if let Some(file) = files.find(|file| PortableName::of_target(file) == *name) {
                return Err(clash(claim, &file, task, None));
            }
        }
    }
    Ok(())
}

/// Says why `task` cannot write to `path`, which may come from a lesson's `link`.
fn clash(claim: &FileClaim, path: &Path, task: &Task, link: Option<&LinkedFigure>) -> Diagnostic {
    let is_spelt_alike = resolve(&claim.path) == resolve(path);
    let [claimed, path] = [&claim.path, path].map(Path::display);
    let second = origin_of(task);
    let (message, cure) = match (claim.writer.map(origin_of), is_spelt_alike) {
        (None, true) => (format!("{path} is an input, and would be overwritten"), "choose another destination with -o"),
        (None, false) => (
            format!("{claimed} is an input, and would be overwritten by {path}"),
            "rename one of them, or choose another destination with -o",
        ),
        (Some(first), true) => (
            format!("two figures would be written to {path}: from {first} and from {second}"),
            "give each its own destination, or name the folder that holds the scenes and a folder with -o",
        ),
        (Some(first), false) => (
            format!("two figures would be written to one file: {claimed} from {first}, and {path} from {second}"),
            "rename one of them",
        ),
    };
    let error = if is_spelt_alike { Diagnostic::new(message) } else { Diagnostic::new(message).hint(ONE_FILE) };
    match link {
        Some(link) => error.or_at(&link.span).hint("link to another file"),
        None => error.hint(cure),
    }
}

fn origin_of(task: &Task) -> String {
    let line = task.found.comment.as_ref().map(|comment| format!(":{}", comment.line));
    format!("{}{}", task.found.path.display(), line.unwrap_or_default())
}
