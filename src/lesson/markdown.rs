//! Reads Markdown, and the HTML in it, as a flat list of the parts that figures are made from.

use std::ops::Range;
use std::sync::Arc;

use html5gum::Token;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::dialects::as_commonmark;
use crate::diagnostic::{Source, Span};
use crate::html::{attribute, html_tokens};

/// One thing in a lesson.
pub enum LessonPart {
    Code(CodeBlock),
    /// From its `<!--` to its `-->`, or to the end of its block if it has none.
    Comment(Span),
    Image(LessonImage),
    /// Anything else that a reader sees.
    Prose,
    /// The start or the end of a paragraph, or of another block.
    Edge,
}

/// A language whose fenced blocks a comment can name.
#[derive(Clone, Copy, PartialEq)]
pub enum CodeLanguage {
    JavaScript,
    Toml,
}

/// A block of code, without its fences, and without the indent of any list or quotation that it is in.
#[derive(Clone)]
pub struct CodeBlock {
    pub language: Option<CodeLanguage>,
    pub code: Arc<Source>,
}

/// An `![]()`, or an `<img>`, `<video>` or `<source>` with a `src`.
pub struct LessonImage {
    pub link: String,
    pub alt: String,
    pub span: Span,
}

pub fn parts_of(lesson: &Arc<Source>) -> Vec<LessonPart> {
    let text = as_commonmark(&lesson.text);
    let options = Options::ENABLE_FOOTNOTES | Options::ENABLE_TABLES | Options::ENABLE_DEFINITION_LIST;
    let mut events = Parser::new_ext(&text, options).into_offset_iter();
    let mut parts = Vec::new();
    while let Some((event, range)) = events.next() {
        let mut block = || {
            let inside = events.by_ref().take_while(|(event, _)| !matches!(event, Event::End(_)));
            excerpt(lesson, range.start, inside)
        };
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                parts.push(LessonPart::Code(CodeBlock { language: language_of(&kind), code: block() }));
            }
            Event::Start(Tag::HtmlBlock) => {
                parts.push(LessonPart::Edge);
                parts.extend(html_parts(&block()));
                parts.push(LessonPart::Edge);
            }
            Event::InlineHtml(_) => parts.extend(html_parts(&excerpt(lesson, range.start, [(event, range)]))),
            Event::Start(Tag::Image { dest_url, .. }) => {
                let span = Span::new(lesson, range.clone());
                // The parser has seen `_` for each space.
                let as_written = text[range].rfind(&*dest_url).map(|at| &span.text()[at..at + dest_url.len()]);
                let link = as_written.unwrap_or(&dest_url).to_owned();
                parts.push(LessonPart::Image(LessonImage { link, alt: alt_text(&mut events), span }));
            }
            Event::Start(tag) if is_block(tag.to_end()) => parts.push(LessonPart::Edge),
            Event::End(tag) if is_block(tag) => parts.push(LessonPart::Edge),
            Event::Text(_) | Event::Code(_) | Event::Rule => parts.push(LessonPart::Prose),
            _ => {}
        }
    }
    parts
}

const fn is_block(tag: TagEnd) -> bool {
    !matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image)
}

/// From the first word after the fence, as in `js title="a"` or `js,ignore`, or from any class, as in `{#a .js}`.
fn language_of(kind: &CodeBlockKind) -> Option<CodeLanguage> {
    let CodeBlockKind::Fenced(info) = kind else { return None };
    let classes = info.split([' ', '{']).filter_map(|word| word.strip_prefix('.'));
    [info.trim_start_matches(['{', ' '])].into_iter().chain(classes).find_map(|words| {
        match words.split(|letter: char| !letter.is_alphanumeric()).next()?.to_ascii_lowercase().as_str() {
            "js" | "javascript" => Some(CodeLanguage::JavaScript),
            "toml" => Some(CodeLanguage::Toml),
            _ => None,
        }
    })
}

/// The text that some events hold, as the author wrote it. With none, it is the empty text at `start`.
fn excerpt<'a>(
    lesson: &Arc<Source>,
    start: usize,
    events: impl IntoIterator<Item = (Event<'a>, Range<usize>)>,
) -> Arc<Source> {
    let mut pieces = vec![Span::new(lesson, start..start)];
    for (event, range) in events {
        let mut end = range.start;
        for line in lesson.text[range].split_inclusive('\n') {
            end += line.len();
            // Other events come line by line where there is an indent or a `>` to leave out.
            let is_inline = matches!(event, Event::InlineHtml(_));
            let kept = if is_inline { line.trim_start_matches([' ', '\t', '>']) } else { line };
            pieces.push(Span::new(lesson, end - kept.len()..end));
        }
    }
    Source::joined(pieces)
}

/// Reads on to the end of an image.
fn alt_text<'a>(events: &mut impl Iterator<Item = (Event<'a>, Range<usize>)>) -> String {
    let mut alt = String::new();
    let mut depth = 1;
    while depth > 0
        && let Some((event, _)) = events.next()
    {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Text(text) | Event::Code(text) => alt += &text,
            Event::SoftBreak | Event::HardBreak => alt.push(' '),
            _ => {}
        }
    }
    alt
}

fn html_parts(html: &Arc<Source>) -> Vec<LessonPart> {
    let mut video_label = String::new();
    let mut has_comment = false;
    let part = |token: Token<usize>| match token {
        Token::Comment(comment) => {
            has_comment = true;
            Some(LessonPart::Comment(Span::new(html, comment.span.start..comment.span.end)))
        }
        // A comment inside a cell has only the images of that cell.
        Token::EndTag(tag) if has_comment && matches!(&tag.name[..], b"td" | b"th" | b"li" | b"p" | b"figure") => {
            Some(LessonPart::Edge)
        }
        Token::StartTag(tag) if matches!(&tag.name[..], b"img" | b"video" | b"source") => {
            if &tag.name[..] == b"video" {
                video_label = attribute(&tag, "aria-label").unwrap_or_default();
            }
            Some(LessonPart::Image(LessonImage {
                link: attribute(&tag, "src")?,
                alt: attribute(&tag, "alt").unwrap_or_else(|| video_label.clone()),
                span: Span::new(html, tag.span.start..tag.span.end),
            }))
        }
        Token::String(text) if !text.trim_ascii().is_empty() => Some(LessonPart::Prose),
        _ => None,
    };
    html_tokens(&html.text).filter_map(part).collect()
}
