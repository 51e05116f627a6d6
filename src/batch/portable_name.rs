//! Tells files apart as the least exact file system does: not by letter case, nor by how an accent is stored.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::real_path::resolve;

/// Equal for any two paths that some system takes for one file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct PortableName {
    folder: Vec<u8>,
    file: Vec<u8>,
}

impl PortableName {
    /// Of the file that a path leads to, through any links.
    pub fn of_target(path: &Path) -> Self {
        Self::new(&resolve(path))
    }

    /// Of the path itself, even if it is a link.
    pub fn of_link(path: &Path) -> Self {
        Self::new(&resolve(&path.with_file_name(".")).join(path.file_name().unwrap_or_default()))
    }

    fn new(path: &Path) -> Self {
        let [folder, file] = [path.parent(), path.file_name().map(Path::new)].map(|part| part.map_or(Vec::new(), fold));
        Self { folder, file }
    }

    /// Each number of so many digits that can be read in the file's name.
    pub fn numbers(&self, digits: usize) -> impl Iterator<Item = usize> {
        self.file.windows(digits).filter_map(|text| str::from_utf8(text).ok()?.parse().ok())
    }
}

fn fold(path: &Path) -> Vec<u8> {
    let mut folded = Vec::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        // Down and then up, since a letter may have two capitals or two small forms.
        let letters = chunk.valid().nfd().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
        folded.extend(letters.nfd().collect::<String>().bytes());
        folded.extend(chunk.invalid());
    }
    folded
}
