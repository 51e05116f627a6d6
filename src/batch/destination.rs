//! Works out what each `-o` means, and so where each figure goes.

use std::path::{Path, PathBuf};

use super::edition::Edition;
use super::find::FoundScene;
use super::pattern::Pattern;
use super::real_path::open_stream;
use crate::diagnostic::Diagnostic;
use crate::format::Format;
use crate::lesson::{LessonScene, LinkedFigure};

/// An output, as it was asked for.
pub enum OutputRequest {
    Folder(PathBuf),
    One(Destination),
}

/// Where one figure goes.
#[derive(Clone)]
pub enum Destination {
    File(PathBuf, Format),
    Frames(Pattern),
    StandardOutput(Format),
}

impl OutputRequest {
    /// `is_book` says that there are several scenes, or a folder of them.
    pub fn parse(path: &Path, formats: &[Format], is_book: bool) -> Result<Self, Diagnostic> {
        let shown = path.display();
        let one_format = || match formats {
            [format] => Ok(*format),
            _ => Err(Diagnostic::new(format!("`{shown}` needs one format")).hint("name it, as in --format gif")),
        };
        let ends_in_slash =
            path.as_os_str().as_encoded_bytes().last().is_some_and(|last| std::path::is_separator(char::from(*last)));
        let destination = match (Format::of_path(path), path.extension()) {
            _ if path == Path::new("-") => Destination::StandardOutput(one_format()?),
            (None, _) if path.is_dir() => return Ok(Self::Folder(path.into())),
            _ if ends_in_slash => return Ok(Self::Folder(path.into())),
            (Some(Format::Png), _) if let Some(pattern) = Pattern::parse(path) => Destination::Frames(pattern),
            _ if Pattern::parse(path).is_some() => {
                return Err(Diagnostic::new(format!(
                    "`{shown}` is a pattern, and only PNG has a file for each picture"
                ))
                .hint("end it in .png"));
            }
            (Some(Format::Png), _) if formats == [Format::Apng] => Destination::File(path.into(), Format::Apng),
            (Some(format), _) if formats.is_empty() || formats.contains(&format) => {
                Destination::File(path.into(), format)
            }
            (Some(_), _) => {
                return Err(Diagnostic::new(format!("--format does not agree with `{shown}`"))
                    .hint("leave --format out; the extension says it"));
            }
            (None, Some(extension)) if !is_book && formats.is_empty() => {
                let extension = extension.to_string_lossy();
                let error = Diagnostic::new(format!("unknown extension `.{extension}` in `{shown}`"))
                    .hint(extension.parse::<Format>().err().unwrap_or_default());
                return Err(error.hint(
                    "for a folder, end the name with a slash; for another codec, pipe --format y4m into ffmpeg",
                ));
            }
            (None, extension) if path.exists() || (extension.is_some() && !is_book) => {
                Destination::File(path.into(), one_format()?)
            }
            (None, _) => return Ok(Self::Folder(path.into())),
        };
        Ok(Self::One(destination))
    }

    /// Fails if there are several editions, and this output has no name by which to keep them apart.
    pub fn refuse_several(&self, edition: &Edition) -> Result<(), Diagnostic> {
        let stream = match self {
            Self::One(Destination::StandardOutput(_)) => "standard output".into(),
            Self::One(Destination::File(path, _)) if is_stream(path) => path.to_string_lossy(),
            _ => return Ok(()),
        };
        let (kind, option) = match edition {
            Edition { has_other_languages: true, .. } => ("language", "--lang"),
            Edition { has_other_variants: true, .. } => ("variant", "--variant"),
            _ => return Ok(()),
        };
        Err(Diagnostic::new(format!("{stream} takes one {kind}"))
            .hint(format!("give {option} just one, or name a file or a folder with -o")))
    }

    /// Where the figures of one edition of a scene go.
    pub fn destinations(&self, scene: &FoundScene, edition: &Edition, formats: &[Format]) -> Vec<Destination> {
        let named = |path: &Path, extension| edition.name_of(path, extension, matches!(self, Self::One(_)));
        match self {
            Self::Folder(folder) => {
                let path = folder.join(&scene.relative);
                let file =
                    |format: &Format| Destination::File(named(&path, Some(format.extension().as_ref())), *format);
                formats.iter().map(file).collect()
            }
            Self::One(Destination::File(path, format)) => {
                vec![Destination::File(named(path, path.extension()), *format)]
            }
            Self::One(Destination::Frames(pattern)) => {
                let path = pattern.as_path();
                Pattern::parse(&named(path, path.extension())).map(Destination::Frames).into_iter().collect()
            }
            Self::One(destination @ Destination::StandardOutput(_)) => vec![destination.clone()],
        }
    }
}

/// Where the figures of one edition of a scene in a lesson go, in the order of its links.
pub fn linked_destinations(comment: &LessonScene, edition: &Edition) -> Vec<Destination> {
    let file = |LinkedFigure { path, format, .. }: &LinkedFigure| {
        Destination::File(edition.name_of(path, path.extension(), false), *format)
    };
    comment.figures.iter().map(file).collect()
}

/// Whether a path names a device, a pipe or an open stream.
fn is_stream(path: &Path) -> bool {
    open_stream(path).is_some() || path.metadata().is_ok_and(|there| !there.is_file() && !there.is_dir())
}

impl Destination {
    pub fn path(&self) -> &Path {
        match self {
            Self::File(path, _) => path,
            Self::Frames(pattern) => pattern.as_path(),
            Self::StandardOutput(_) => Path::new("-"),
        }
    }

    pub const fn format(&self) -> Format {
        match self {
            Self::File(_, format) | Self::StandardOutput(format) => *format,
            Self::Frames(_) => Format::Png,
        }
    }
}
