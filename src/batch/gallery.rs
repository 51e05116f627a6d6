//! The `index.html` of a folder render: every figure, with its source and a line to copy.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::options::Mode;
use super::report::Figure;
use super::staging::Staged;
use crate::format::Format;
use crate::xml::escape;

const PAGE: &str = include_str!("gallery.html");
/// Tells our own page from one that the author wrote.
const SIGNATURE: &str = r#"<meta name="generator" content="chickrender">"#;
const UNSAFE_IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// A figure, and where the gallery finds its file.
struct GalleryFile<'a> {
    /// From the gallery's folder.
    path: &'a Path,
    figure: &'a Figure,
}

/// Writes the gallery of the figures in `folder`. Gives a note if an author's own page is in the way.
pub fn write(folder: &Path, figures: &[Figure]) -> io::Result<Option<String>> {
    let path = folder.join("index.html");
    if fs::read(&path).is_ok_and(|page| !String::from_utf8_lossy(&page).contains(SIGNATURE)) {
        return Ok(Some(format!(
            "{} was not made by chickrender, so it is kept and there is no gallery",
            path.display()
        )));
    }
    let files: Vec<_> = figures
        .iter()
        .filter_map(|figure| Some(GalleryFile { path: figure.path.strip_prefix(folder).ok()?, figure }))
        .collect();
    let mut chapters: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let share_a_card = |a: &Figure, b: &Figure| a.scene == b.scene && a.variant == b.variant && a.lang == b.lang;
    for card in files.chunk_by(|a, b| share_a_card(a.figure, b.figure)) {
        chapters.entry(card[0].path.parent().unwrap_or(Path::new(""))).or_default().push(card);
    }
    if chapters.is_empty() {
        return Ok(None);
    }
    let mut contents = String::new();
    let mut sections = String::new();
    for (number, (chapter, cards)) in chapters.iter().enumerate() {
        let name = escape(&chapter.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join(" / "));
        let _ = write!(sections, r#"<section id="part-{number}">"#);
        if !name.is_empty() {
            let _ = write!(contents, r##"<a href="#part-{number}">{name} <span>{}</span></a>"##, cards.len());
            let _ = write!(sections, "<h2>{name}</h2>");
        }
        let _ = writeln!(
            sections,
            "<div class=\"cards\">\n{}</div></section>",
            cards.iter().map(|files| card(files)).collect::<String>()
        );
    }
    // The template is cut up first, so that nothing in a title can be taken for a gap in it.
    let page: String = PAGE
        .split("<!-- gap -->")
        .zip([&contents, &sections, ""])
        .flat_map(|(fixed, filling)| [fixed, filling])
        .collect();
    let mut staged = Staged::new(&path, Mode::Write)?;
    staged.write_all(page.as_bytes())?;
    staged.commit().map(|_| None)
}

fn link(path: &Path) -> String {
    path.iter()
        .map(|part| percent_encode(part.as_encoded_bytes(), UNSAFE_IN_LINKS).to_string())
        .collect::<Vec<_>>()
        .join("/")
}

/// Whether a browser shows it in an `<img>`.
const fn is_picture(format: Format) -> bool {
    matches!(format, Format::Gif | Format::Apng | Format::Webp | Format::Png | Format::Svg)
}

/// The figure itself, or a link to it if a page cannot show it.
fn media(figure: &Figure, url: &str, alt: &str) -> String {
    let [width, height] = figure.rendered.size.unwrap_or_default();
    let source = format!(r#"src="{url}" width="{width}" height="{height}""#);
    let alt = escape(alt);
    match figure.format {
        format if is_picture(format) => format!(r#"<a href="{url}"><img loading="lazy" {source} alt="{alt}"></a>"#),
        Format::Mp4 => {
            format!(r#"<video preload="none" {source} aria-label="{alt}" controls loop muted playsinline></video>"#)
        }
        format => format!(r#"<a class="file" href="{url}">{}</a>"#, format.extension()),
    }
}

/// One scene, with each of its files.
fn card(files: &[GalleryFile]) -> String {
    // Best to show is a picture that moves, then any picture, then a video that browsers play.
    let rank = |format: Format| (!is_picture(format), !format.is_animated(), format != Format::Mp4);
    let GalleryFile { path, figure } =
        files.iter().min_by_key(|file| rank(file.figure.format)).expect("a card has a file");
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let title = figure.title.as_deref().unwrap_or(&stem);
    let url = link(path);
    let alt = figure.description.as_deref().unwrap_or(title);
    let [width, height] = figure.rendered.size.unwrap_or_default();
    let markdown =
        escape(&format!("{}[{}]({url})", if is_picture(figure.format) { "!" } else { "" }, markdown_text(alt)));
    let download = |GalleryFile { path, figure }: &GalleryFile| {
        format!(
            r#"<a href="{}">{} <span>{} kB</span></a>"#,
            link(path),
            figure.format.extension(),
            figure.bytes.div_ceil(1000)
        )
    };
    let source = fs::read_to_string(&figure.scene).unwrap_or_default().replace("\r\n", "\n");
    format!(
        r#"<article{wide}><div class="media">{media}</div><h3>{title}</h3>{description}<p class="files">{downloads}</p>
<div class="copy"><code>{markdown}</code><button type="button">Copy</button></div>
<details><summary>{name}</summary><pre>{source}</pre></details></article>
"#,
        wide = if width > 600 && 2 * width > 3 * height { r#" class="wide""# } else { "" },
        media = media(figure, &url, alt),
        title = escape(title),
        description =
            figure.description.as_ref().map_or(String::new(), |description| format!("<p>{}</p>", escape(description))),
        downloads = files.iter().map(download).collect::<String>(),
        name = escape(&figure.scene.file_name().unwrap_or_default().to_string_lossy()),
        source = escape(source.trim_start_matches('\u{feff}')),
    )
}

/// Text on one line, with nothing that Markdown would act on.
fn markdown_text(text: &str) -> String {
    let escaped = |letter| "\\[]<>*_`&".contains(letter).then_some('\\').into_iter().chain([letter]);
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().flat_map(escaped).collect()
}
