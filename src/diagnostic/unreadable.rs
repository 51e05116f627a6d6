//! Says why a file could not be read, and which file was probably meant.

use std::io;
use std::path::Path;

use super::error::Diagnostic;
use super::spelling::closest;

/// `otherwise` is the cure if no file beside it has a name like its own.
pub fn unreadable(what: &str, path: &Path, cause: &io::Error, otherwise: &str) -> Diagnostic {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let siblings =
        folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut siblings: Vec<_> = siblings.filter(|name| !name.starts_with('.')).collect();
    siblings.sort();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let siblings: Vec<_> = siblings.iter().map(String::as_str).collect();
    let lacks_extension = |sibling: &&str| Path::new(sibling).file_stem() == Some(name.as_ref().as_ref());
    let hint = match siblings.iter().copied().find(lacks_extension).or_else(|| closest(&name, &siblings)) {
        Some(sibling) if sibling != name => format!("did you mean `{sibling}`?"),
        _ => otherwise.into(),
    };
    let path = path.display();
    let message = match cause.kind() {
        io::ErrorKind::NotFound => format!("cannot find the {what} {path}"),
        _ => format!("cannot read the {what} {path}: {cause}"),
    };
    Diagnostic::new(message).hint(hint)
}
