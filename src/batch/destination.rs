//! Works out what each `-o` means, and so where each figure goes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::find::FoundScene;
use super::pattern::Pattern;
use crate::diagnostic::Diagnostic;
use crate::format::Format;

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

    /// Where a scene's figures go. A single file is named after a variant only if there are `several`.
    pub fn destinations(
        &self,
        scene: &FoundScene,
        variant: Option<&str>,
        several: bool,
        formats: &[Format],
    ) -> Vec<Destination> {
        let named = |path: &Path, extension: &std::ffi::OsStr| {
            let mut name = OsString::from(path.file_stem().unwrap_or_default());
            for part in variant.map(std::ffi::OsStr::new).into_iter().chain([extension]) {
                name.extend([".".as_ref(), part]);
            }
            path.with_file_name(name)
        };
        match self {
            Self::Folder(folder) => formats
                .iter()
                .map(|format| {
                    Destination::File(named(&folder.join(&scene.relative), format.extension().as_ref()), *format)
                })
                .collect(),
            Self::One(Destination::File(path, format)) if several => {
                vec![Destination::File(named(path, path.extension().unwrap_or_default()), *format)]
            }
            Self::One(Destination::Frames(pattern)) if several => {
                Pattern::parse(&named(pattern.as_path(), "png".as_ref())).map(Destination::Frames).into_iter().collect()
            }
            Self::One(destination) => vec![destination.clone()],
        }
    }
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
