//! What a gallery shows, and how a run changes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::places::{link, way_within_working_folder, with_slashes};
use crate::batch::report::Figure;
use crate::fingerprint::mix;
use crate::format::Format;
use crate::paths::{is_sketch, is_toml};

/// A longer script is a library, and is only named.
const LONGEST_SCRIPT: usize = 50_000;

/// A file that a scene failed to make.
pub struct FailedFigure {
    /// If the scene could not be read, its extension is only a guess.
    pub path: PathBuf,
    pub scene: PathBuf,
    /// The folder that the scene was found in.
    pub book: PathBuf,
    pub variant: Option<String>,
    pub lang: Option<String>,
    pub error: String,
}

impl FailedFigure {
    /// A gallery may be published, so it does not say where it or its scenes are kept.
    fn error_for_gallery(&self, gallery: &Path) -> String {
        let folders =
            [&self.book, gallery].into_iter().filter(|folder| folder.is_absolute() && folder.parent().is_some());
        folders.fold(self.error.clone(), |error, folder| error.replace(&*folder.join("").to_string_lossy(), ""))
    }
}

/// Each card, by the path of its files without their extensions.
#[derive(Default, Serialize, Deserialize)]
pub struct Catalogue {
    pub cards: BTreeMap<String, Card>,
}

/// One scene in one variant and language, with each of its files.
#[derive(Default, Serialize, Deserialize)]
pub struct Card {
    /// As it was when a figure was last made.
    pub about: SceneAccount,
    pub variant: Option<String>,
    /// The language that the command asked for.
    pub chosen_language: Option<String>,
    pub files: Vec<CardFile>,
    /// Why the last run failed, if it did.
    pub error: Option<String>,
    /// The way to its scene, if that may be told.
    scene: Option<String>,
    pub is_scene_gone: bool,
    /// Whether another variant or language has since been made from a changed scene.
    is_overtaken: bool,
    /// The fingerprint of the scene as it stands. A scene that made nothing has none.
    version: Option<u64>,
}

/// What a card says of its scene.
#[derive(Default, Serialize, Deserialize)]
pub struct SceneAccount {
    pub title: Option<String>,
    pub description: Option<String>,
    pub language: Option<String>,
    /// The scene, and then its parents and scripts.
    pub sources: Vec<NamedSource>,
}

/// A file of TOML or JavaScript.
#[derive(Clone, Serialize, Deserialize)]
pub struct NamedSource {
    pub name: String,
    pub text: Option<String>,
}

/// A figure's file.
#[derive(Serialize, Deserialize)]
pub struct CardFile {
    pub path: String,
    pub link: String,
    format: String,
    pub bytes: u64,
    pub size: [u32; 2],
    /// That of the scene that it was made from. A file that something else has changed has none.
    version: Option<u64>,
}

impl CardFile {
    pub fn format(&self) -> Format {
        self.format.parse().unwrap_or(Format::Csv)
    }
}

impl Card {
    /// Whether a file was made from another scene than the one that stands.
    pub fn is_old(&self, file: &CardFile) -> bool {
        self.is_overtaken || self.version.is_none() || file.version != self.version
    }

    fn add(&mut self, path: &Path, figure: &Figure) {
        let file = CardFile {
            path: with_slashes(path),
            link: link(path),
            format: figure.format.extension().into(),
            bytes: figure.bytes,
            size: figure.rendered.size.unwrap_or_default(),
            version: self.version,
        };
        match self.files.iter_mut().find(|old| old.path == file.path) {
            Some(old) => *old = file,
            None => self.files.push(file),
        }
    }

    /// Notes what has become of its scene and its files, and gives whether there is still anything to show.
    fn look_at(&mut self, folder: &Path) -> bool {
        self.files.retain_mut(|file| {
            let Ok(there) = fs::metadata(folder.join(&file.path)) else { return false };
            file.version = file.version.filter(|_| there.len() == file.bytes);
            true
        });
        let has_scene = self.scene.as_ref().map(|scene| folder.join(scene).exists());
        self.is_scene_gone = has_scene == Some(false);
        self.error.take_if(|_| self.is_scene_gone);
        !self.files.is_empty() || (self.error.is_some() && has_scene == Some(true))
    }
}

impl Catalogue {
    /// Those that hold its cards, from the gallery's own.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        self.cards.keys().filter_map(|name| Some(Path::new(name).parent()?.into())).collect()
    }

    /// Each figure comes with its path from the gallery's `folder`.
    pub fn update(&mut self, folder: &Path, figures: &[(PathBuf, &Figure)], failed: &[(PathBuf, &FailedFigure)]) {
        self.cards.retain(|_, card| card.look_at(folder));
        let way_to = |scene: &Path| way_within_working_folder(folder, scene).map(|way| with_slashes(&way));
        let name_of = |path: &Path| with_slashes(&path.with_extension(""));
        let mut renewed = BTreeSet::new();
        for (path, figure) in figures {
            let card = self.cards.entry(name_of(path)).or_default();
            if renewed.insert(name_of(path)) {
                let about = SceneAccount::of(figure);
                *card = Card {
                    version: Some(about.fingerprint()),
                    about,
                    variant: figure.variant.clone(),
                    chosen_language: figure.lang.clone(),
                    files: std::mem::take(&mut card.files),
                    scene: way_to(&figure.scene),
                    ..Card::default()
                };
            }
            card.add(path, figure);
        }
        self.compare_editions(&renewed);
        for (path, failed) in failed {
            let card = self.cards.entry(name_of(path)).or_default();
            card.version.take_if(|_| !renewed.contains(&name_of(path)));
            card.error = Some(failed.error_for_gallery(folder));
            card.chosen_language.clone_from(&failed.lang);
            card.variant.clone_from(&failed.variant);
            card.scene = way_to(&failed.scene);
            card.is_scene_gone = false;
        }
    }

    /// Holds each card to those of the same scene that were `renewed`. A bare failure is dropped, lest the card of a
    /// misspelt variant stay for ever.
    fn compare_editions(&mut self, renewed: &BTreeSet<String>) {
        let scene_of = |name| Some((self.cards[name].scene.clone()?, self.cards[name].about.sources.clone()));
        let latest: BTreeMap<_, _> = renewed.iter().filter_map(scene_of).collect();
        self.cards.retain(|_, card| {
            let Some(sources) = card.scene.as_ref().and_then(|scene| latest.get(scene)) else { return true };
            let has_changed =
                |old: &NamedSource| sources.iter().any(|new| new.name == old.name && new.text != old.text);
            card.is_overtaken = card.about.sources.iter().any(has_changed);
            !card.files.is_empty()
        });
    }
}

impl SceneAccount {
    fn of(figure: &Figure) -> Self {
        let folder = figure.scene.parent().unwrap_or(Path::new(""));
        let source = |path: &PathBuf| {
            let name = path.strip_prefix(folder).ok().filter(|name| name.is_relative());
            // A pipe cannot be read twice.
            let text = path.is_file().then(|| fs::read_to_string(path).ok()).flatten();
            let text = text.filter(|text| is_toml(path) || text.len() <= LONGEST_SCRIPT);
            NamedSource {
                name: with_slashes(name.unwrap_or_else(|| path.file_name().unwrap_or_default().as_ref())),
                text: text.map(|text| text.trim_start_matches('\u{feff}').replace("\r\n", "\n")),
            }
        };
        Self {
            title: figure.title.clone(),
            description: figure.description.clone(),
            language: figure.prose_language.clone(),
            sources: figure.inputs.iter().filter(|path| is_toml(path) || is_sketch(path)).map(source).collect(),
        }
    }

    fn fingerprint(&self) -> u64 {
        let texts = [&self.title, &self.description, &self.language]
            .into_iter()
            .chain(self.sources.iter().map(|source| &source.text));
        texts.flatten().flat_map(|text| text.bytes().chain([0])).map(u64::from).fold(0, mix)
    }
}
