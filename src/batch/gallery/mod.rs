//! Keeps each `index.html` that we made true to the figures in its folder.
//!
//! A page carries its own catalogue, so a run that renders part of a book can change just that part.

mod card;
mod catalogue;
mod page;
mod places;
mod wording;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use self::catalogue::Catalogue;
pub use self::catalogue::FailedFigure;
use self::places::{absolute, below};
use super::options::Mode;
use super::report::{Failure, Figure, Report};
use super::rivals::take_turn;
use super::staging::Staged;

const FILE_NAME: &str = "index.html";

/// Makes a gallery in each of `own_folders`, and brings up to date any other that stands above a figure.
pub fn update(own_folders: &[PathBuf], failed: &[FailedFigure], report: &mut Report) {
    let paths = report.figures.iter().map(|figure| &figure.path).chain(failed.iter().map(|failed| &failed.path));
    let mut folders: BTreeSet<_> = own_folders.iter().map(|folder| absolute(folder)).collect();
    for path in paths {
        folders.extend(absolute(path).ancestors().skip(1).map(Path::to_owned));
    }
    for folder in folders {
        let named = own_folders.iter().find(|named| absolute(named) == folder);
        let file = named.unwrap_or(&folder).join(FILE_NAME);
        if named.is_none() && !file.is_file() {
            continue;
        }
        match update_page(&file, named.is_some(), &report.figures, failed) {
            Ok(note) => report.notes.extend(note),
            Err(cause) => report.failures.push(Failure { scene: file, error: cause.into() }),
        }
    }
}

/// Gives a note if an author's own page is in the way.
fn update_page(file: &Path, is_own: bool, figures: &[Figure], failed: &[FailedFigure]) -> io::Result<Option<String>> {
    let folder = &absolute(file.parent().unwrap_or(file));
    // Runs that `make -j` starts take turns.
    let _turn = take_turn(folder);
    let old_page = fs::read(file).ok().map(|page| String::from_utf8_lossy(&page).into_owned());
    if old_page.as_ref().is_some_and(|page| !page::is_ours(page)) {
        let note = format!("{} was not made by chickrender, so it is kept and there is no gallery", file.display());
        return Ok(is_own.then_some(note));
    }
    let mut catalogue = match old_page.as_deref().and_then(page::catalogue_in) {
        Some(catalogue) => catalogue,
        None if is_own => Catalogue::default(),
        None => return Ok(None),
    };
    // A gallery far above, as in a shared temporary folder, must not be handed somebody's scenes.
    let takes_all = is_own || below(Path::new("."), folder).is_some();
    let known_folders = catalogue.folders();
    let place = |path: &Path| {
        below(folder, path).filter(|path| takes_all || path.parent().is_some_and(|it| known_folders.contains(it)))
    };
    // A lesson is its figures' own page. Standard output and a pattern of frames are not files.
    let files = figures.iter().filter(|figure| figure.line.is_none() && figure.path.is_file());
    let figures: Vec<_> = files.filter_map(|figure| Some((place(&figure.path)?, figure))).collect();
    let failed: Vec<_> = failed.iter().filter_map(|failed| Some((place(&failed.path)?, failed))).collect();
    if figures.is_empty() && failed.is_empty() && !(is_own && old_page.is_some()) {
        return Ok(None);
    }
    catalogue.update(folder, &figures, &failed);
    let mut staged = Staged::new(file, Mode::Write)?;
    staged.write_all(page::of(&catalogue).as_bytes())?;
    staged.commit().map(|_| None)
}
