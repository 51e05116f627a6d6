//! Turns an image's link into the file that a figure is written to.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::markdown::LessonImage;
use crate::diagnostic::{Result, Span};
use crate::format::Format;
use crate::html::without_options;
use crate::paths::file_in;

/// A figure that a lesson shows.
#[derive(Clone)]
pub struct LinkedFigure {
    /// From the lesson's folder.
    pub name: String,
    pub path: PathBuf,
    pub format: Format,
    /// On one line.
    pub alt: Option<String>,
    pub span: Span,
}

impl LinkedFigure {
    pub fn of(image: &LessonImage) -> Result<Self> {
        let LessonImage { link, alt, span } = image;
        let refuse = |message: String, hint: &str| Err(span.error(message).hint(hint).into());
        let relative = "link to a path from the lesson's own folder, such as figures/orbit.gif";
        // GitHub and MkDocs take options there, as in `#only-dark`.
        let name = percent_decode_str(without_options(link)).decode_utf8_lossy().replace('\\', "/");
        let scheme = name.split('/').next().and_then(|first| first.split_once(':')).map(|parts| parts.0);
        if name.starts_with("//") || scheme.is_some_and(|scheme| scheme.len() > 1) {
            return refuse("this link is a URL, so no figure can be written to it".into(), relative);
        }
        if name.starts_with('/') || scheme.is_some() {
            return refuse("this link is an absolute path".into(), relative);
        }
        if name.contains(|letter: char| letter.is_control() || letter == char::REPLACEMENT_CHARACTER) {
            return refuse("this link is not the name of a file".into(), "write `%25` for a percent sign");
        }
        let extension = Path::new(&name).extension().filter(|_| !name.ends_with('/')).unwrap_or_default();
        let format = match extension.to_string_lossy().parse::<Format>() {
            Ok(format) => format,
            Err(_) if extension.is_empty() => {
                return refuse(
                    "this link has no extension to choose a format by".into(),
                    "end it in .gif, for instance",
                );
            }
            Err(hint) => return refuse(format!("unknown extension `.{}` in this link", extension.display()), &hint),
        };
        let words: Vec<_> = alt.split_whitespace().collect();
        Ok(Self {
            path: file_in(&span.source.folder, name.trim_start_matches("./").trim_start_matches('/')),
            name,
            format,
            alt: (!words.is_empty()).then(|| words.join(" ")),
            span: span.clone(),
        })
    }
}
