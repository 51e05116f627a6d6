//! Writes one card of a gallery as HTML: its figure, its files, a line to copy, and its sources.

use std::path::Path;

use super::catalogue::{Card, CardFile, NamedSource};
use super::places::link;
use super::wording::Wording;
use crate::format::Format;
use crate::xml::escape;

/// A card, with what it needs to be shown.
pub struct CardView<'a> {
    /// The path of its files, without their extensions. It is the card's `id` too.
    pub name: &'a str,
    pub card: &'a Card,
    pub words: &'a Wording,
}

impl CardView<'_> {
    /// Unless it is in the gallery's own folder.
    pub fn folder_link(&self) -> Option<String> {
        self.name.rsplit_once('/').map(|(folder, _)| link(Path::new(folder)))
    }

    pub fn link_if_failed(&self) -> Option<String> {
        self.card.error.as_ref()?;
        let (link, name) = (self.own_link(), escape(self.name));
        Some(format!(r#"<a class="failed" href="{link}">{}: {name}</a>"#, self.words.failed))
    }

    pub fn html(&self) -> String {
        let Self { name, card, words } = self;
        let shown = self.best_file();
        let is_old = shown.is_some_and(|file| card.is_old(file)) || card.is_scene_gone;
        let is_wide =
            shown.is_some_and(|CardFile { size: [width, height], .. }| *width > 600 && 2 * width > 3 * height);
        let classes = [("wide", is_wide), ("old", is_old), ("failed", card.error.is_some())];
        let classes: Vec<_> = classes.iter().filter(|class| class.1).map(|class| class.0).collect();
        let edition = [&card.variant, &card.chosen_language].into_iter().flatten();
        let age = if card.is_scene_gone { words.scene_is_gone } else { words.scene_has_changed };
        let error = |error: &String| format!(r#"<pre class="error" lang="en">{}</pre>"#, escape(error));
        let description = |text: &String| format!("<p>{}</p>", escape(text));
        let moves = shown.is_some_and(|file| file.format().is_animated() && file.format() != Format::Y4m);
        let parts = [
            format!(r#"<article id="{}" class="{}">"#, escape(name), classes.join(" ")),
            format!(r#"<div class="about" lang="{}">"#, escape(self.language())),
            shown.map(|file| format!(r#"<div class="media">{}</div>"#, media(file, self.alt()))).unwrap_or_default(),
            format!("<h3>{}</h3>", escape(self.title())),
            edition.map(|word| format!(r#"<span class="edition">{}</span>"#, escape(word))).collect(),
            card.about.description.iter().map(description).collect(),
            "</div>".into(),
            if is_old { format!(r#"<p class="warning">{age}</p>"#) } else { String::new() },
            card.error.iter().map(error).collect(),
            r#"<p class="files">"#.into(),
            card.files.iter().map(|file| self.download(file)).collect(),
            format!(r#"<a class="own-link" href="{}">{}</a>"#, self.own_link(), words.link),
            if moves {
                format!(r#"<button class="motion" type="button">{}</button>"#, words.pause)
            } else {
                String::new()
            },
            "</p>\n".into(),
            shown.map(|file| self.line_to_copy(file)).unwrap_or_default(),
            card.about.sources.iter().map(source).collect(),
            "</article>\n".into(),
        ];
        parts.concat()
    }

    fn own_link(&self) -> String {
        format!("#{}", link(Path::new(self.name)))
    }

    fn title(&self) -> &str {
        self.card.about.title.as_deref().unwrap_or_else(|| self.name.rsplit('/').next().unwrap_or_default())
    }

    fn alt(&self) -> &str {
        self.card.about.description.as_deref().unwrap_or_else(|| self.title())
    }

    /// The empty code says that it is not known.
    fn language(&self) -> &str {
        self.card.about.language.as_deref().unwrap_or_default()
    }

    /// One that is up to date, if there is one: a picture that moves, else any picture, else a video that browsers play.
    fn best_file(&self) -> Option<&CardFile> {
        let rank = |format: Format| (!is_picture(format), !format.is_animated(), format != Format::Mp4);
        self.card.files.iter().min_by_key(|file| (self.card.is_old(file), rank(file.format())))
    }

    fn download(&self, file: &CardFile) -> String {
        let age = if self.card.is_old(file) { format!(" <mark>{}</mark>", self.words.old) } else { String::new() };
        let (link, extension, size) = (escape(&file.link), file.format().extension(), file.bytes.div_ceil(1000));
        format!(r#"<a href="./{link}">{extension} <span>{size} kB</span>{age}</a>"#)
    }

    fn line_to_copy(&self, file: &CardFile) -> String {
        let mark = if is_picture(file.format()) { "!" } else { "" };
        let line = escape(&format!("{mark}[{}]({})", markdown_text(self.alt()), file.link));
        let button = format!(r#"<button type="button">{}</button>"#, self.words.copy);
        format!("<div class=\"copy\"><code>{line}</code>{button}<span role=\"status\"></span></div>\n")
    }
}

/// Whether a browser shows it in an `<img>`.
const fn is_picture(format: Format) -> bool {
    matches!(format, Format::Gif | Format::Apng | Format::Webp | Format::Png | Format::Svg)
}

/// The figure itself, or a link to it if a page cannot show it.
fn media(file: &CardFile, alt: &str) -> String {
    let [width, height] = file.size;
    let [url, alt] = [&file.link, alt].map(escape);
    let source = format!(r#"src="{url}" width="{width}" height="{height}""#);
    match file.format() {
        format if is_picture(format) => format!(r#"<a href="./{url}"><img loading="lazy" {source} alt="{alt}"></a>"#),
        Format::Mp4 => {
            format!(r#"<video preload="none" {source} aria-label="{alt}" controls loop muted playsinline></video>"#)
        }
        format => format!(r#"<a class="file" href="./{url}">{}</a>"#, format.extension()),
    }
}

fn source(NamedSource { name, text }: &NamedSource) -> String {
    let name = escape(name);
    match text {
        // A parser drops one line break after `<pre>`.
        Some(text) => format!("<details><summary>{name}</summary><pre>\n{}</pre></details>", escape(text)),
        None => format!(r#"<p class="library">{name}</p>"#),
    }
}

/// Text on one line, with nothing that Markdown would act on.
fn markdown_text(text: &str) -> String {
    let escaped = |letter| "\\[]<>*_`&".contains(letter).then_some('\\').into_iter().chain([letter]);
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().flat_map(escaped).collect()
}
