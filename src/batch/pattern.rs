//! The numbered names of a PNG sequence, such as `frames/%04d.png`.

use std::path::{Path, PathBuf};

use super::real_path::resolve;

/// A file name with a place for a picture's number.
#[derive(Clone)]
pub struct Pattern {
    path: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Pattern {
    /// Reads a file name that holds `%d` or `%04d`.
    pub fn parse(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(place, _)| {
            let (digits, after) = name[place + 1..].split_once('d')?;
            let digits =
                if digits.is_empty() { 1 } else { digits.parse::<u8>().ok().filter(|digits| *digits <= 32)?.into() };
            Some(Self { path: path.into(), before: name[..place].into(), digits, after: after.into() })
        })
    }

    pub fn as_path(&self) -> &Path {
        &self.path
    }

    pub fn folder(&self) -> PathBuf {
        resolve(&self.path.with_file_name("."))
    }

    /// The number widens if `count` needs it to, so that the names always sort.
    pub fn digits(&self, count: usize) -> usize {
        self.digits.max(count.to_string().len())
    }

    pub fn file(&self, number: usize, count: usize) -> PathBuf {
        let digits = self.digits(count);
        self.path.with_file_name(format!("{}{number:0digits$}{}", self.before, self.after))
    }

    /// The number in a file name of this pattern.
    fn number_in(&self, name: &std::ffi::OsStr) -> Option<usize> {
        let digits = name.to_str()?.strip_prefix(&self.before)?.strip_suffix(&self.after)?;
        digits
            .parse()
            .ok()
            .filter(|_| digits.len() >= self.digits && digits.bytes().all(|digit| digit.is_ascii_digit()))
    }

    /// The files of this pattern that are there now, with their numbers.
    pub fn existing(&self) -> impl Iterator<Item = (usize, PathBuf)> {
        let names = self.folder().read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        names.filter_map(|name| Some((self.number_in(&name)?, self.path.with_file_name(name))))
    }

    /// Files of this pattern that are not among its first `count`.
    pub fn leftovers(&self, count: usize) -> Vec<PathBuf> {
        let mut files: Vec<_> = self
            .existing()
            .filter(|(number, path)| *number > count || (*number > 0 && *path != self.file(*number, count)))
            .collect();
        files.sort();
        files.into_iter().map(|file| file.1).collect()
    }
}
