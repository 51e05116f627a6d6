//! Refuses a batch in which a figure would overwrite an input, or another figure, on any system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::portable_name::PortableName;
use super::real_path::resolve;
use super::task::Task;
use crate::diagnostic::Diagnostic;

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
        || tasks.iter().flat_map(|task| task.destinations.iter().map(move |destination| (task, destination)));
    for (task, destination) in destinations() {
        // A sequence is known by its first file, which another with the same names would share.
        let path = match destination {
            Destination::Frames(pattern) => pattern.file(1, task.pictures),
            _ => destination.path().into(),
        };
        let claim = FileClaim { path: path.clone(), writer: Some(task) };
        if let Some(earlier) = claims.insert(PortableName::of_target(&path), claim) {
            return Err(clash(&earlier, &path, task));
        }
    }
    for (task, destination) in destinations() {
        let Destination::Frames(pattern) = destination else { continue };
        for (name, claim) in &claims {
            let later_frames = name.numbers(pattern.digits(task.pictures)).filter(|n| (2..=task.pictures).contains(n));
            let mut files = later_frames.map(|number| pattern.file(number, task.pictures));
            if let Some(file) = files.find(|file| PortableName::of_target(file) == *name) {
                return Err(clash(claim, &file, task));
            }
        }
    }
    Ok(())
}

/// Says why `task` cannot write to `path`.
fn clash(claim: &FileClaim, path: &Path, task: &Task) -> Diagnostic {
    let is_spelt_alike = resolve(&claim.path) == resolve(path);
    let [claimed, path, second] = [&claim.path, path, &task.path].map(Path::display);
    match (claim.writer.map(|first| first.path.display()), is_spelt_alike) {
        (None, true) => Diagnostic::new(format!("{path} is an input, and would be overwritten"))
            .hint("choose another destination with -o"),
        (None, false) => Diagnostic::new(format!("{claimed} is an input, and would be overwritten by {path}"))
            .hint(ONE_FILE)
            .hint("rename one of them, or choose another destination with -o"),
        (Some(first), true) => {
            Diagnostic::new(format!("two figures would be written to {path}: from {first} and from {second}"))
                .hint("give each its own destination, or name the folder that holds the scenes and a folder with -o")
        }
        (Some(first), false) => Diagnostic::new(format!(
            "two figures would be written to one file: {claimed} from {first}, and {path} from {second}"
        ))
        .hint(ONE_FILE)
        .hint("rename one of them"),
    }
}
