//! Refuses a batch in which a figure would overwrite an input, or another figure.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::real_path::resolve;
use super::task::Task;
use crate::diagnostic::Diagnostic;

pub fn refuse(tasks: &[Task], inputs: &BTreeSet<PathBuf>) -> Result<(), Diagnostic> {
    let inputs: BTreeSet<_> = inputs.iter().map(|input| resolve(input)).collect();
    let destinations =
        || tasks.iter().flat_map(|task| task.destinations.iter().map(move |destination| (task, destination)));
    let mut taken = BTreeMap::new();
    for (task, destination) in destinations() {
        // A sequence is known by its first file, which another with the same names would share.
        let path = match destination {
            Destination::Frames(pattern) => pattern.file(1, task.pictures),
            _ => destination.path().into(),
        };
        let real = resolve(&path);
        if inputs.contains(&real) {
            return Err(overwritten_input(&path));
        }
        if let Some(first) = taken.insert(real, task) {
            return Err(shared_file(destination.path(), first, task));
        }
    }
    for (task, destination) in destinations() {
        let Destination::Frames(pattern) = destination else { continue };
        let is_later_frame = |path: &Path| {
            let Some(number) = path.file_name().and_then(|name| pattern.number_in(name)) else { return false };
            (2..=task.pictures).contains(&number) && resolve(&pattern.file(number, task.pictures)) == path
        };
        if let Some(input) = inputs.iter().find(|input| is_later_frame(input)) {
            return Err(overwritten_input(input));
        }
        if let Some((path, first)) = taken.iter().find(|(path, _)| is_later_frame(path)) {
            return Err(shared_file(path, first, task));
        }
    }
    Ok(())
}

fn overwritten_input(path: &Path) -> Diagnostic {
    Diagnostic::new(format!("{} is an input, and would be overwritten", path.display()))
        .hint("choose another destination with -o")
}

fn shared_file(path: &Path, first: &Task, second: &Task) -> Diagnostic {
    let [path, first, second] = [path, &first.path, &second.path].map(Path::display);
    Diagnostic::new(format!("two figures would be written to {path}: from {first} and from {second}"))
        .hint("give each its own destination, or name the folder that holds the scenes and a folder with -o")
}
