//! Finds the file that a name means, however its slashes and accents were typed.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// The file that a scene or a sketch in `folder` means by a name.
pub fn file_in(folder: &Path, name: &str) -> PathBuf {
    let name = name.replace('\\', "/");
    // The letters of a name on disk may be composed or not, whichever the scene's are.
    let composed = folder.join(name.nfc().collect::<String>());
    let decomposed = folder.join(name.nfd().collect::<String>());
    if !composed.exists() && decomposed.exists() { decomposed } else { composed }
}

/// Whether a file is named as a scene file is.
pub fn is_toml(path: &Path) -> bool {
    has_extension(path, "toml")
}

/// Whether a file is an HTML page.
pub fn is_page(path: &Path) -> bool {
    has_extension(path, "html") || has_extension(path, "htm")
}

/// Whether a file is a script or a page, and so stands for a scene that runs it.
pub fn is_sketch(path: &Path) -> bool {
    has_extension(path, "js") || is_page(path)
}

/// Whether a file is Markdown, or Quarto's kind of it.
pub fn is_lesson(path: &Path) -> bool {
    ["md", "markdown", "qmd"].iter().any(|extension| has_extension(path, extension))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
