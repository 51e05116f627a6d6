//! Reads an HTML page for its scripts, and for the elements that a sketch may look up.

use std::sync::Arc;

use html5gum::{StartTag, Token};
use percent_encoding::percent_decode_str;

use crate::diagnostic::{Result, Source, Span};
use crate::html::{attribute, html_tokens, is_remote, without_options};

/// What a page holds.
#[derive(Default)]
pub struct HtmlPage {
    /// In the order that a browser runs them, without p5 itself.
    pub scripts: Vec<PageScript>,
    pub elements: Vec<PageElement>,
    /// Whether the p5 that it asks for is 1.x.
    pub is_version_1: bool,
}

/// One `<script>`.
pub enum PageScript {
    File { name: String, tag: Span },
    Inline(Span),
}

/// One tag of a page.
#[derive(Clone)]
pub struct PageElement {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
}

impl PageElement {
    fn of(tag: &StartTag<usize>) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes = tag.attributes.iter().map(|(name, value)| (text(name), text(value)));
        Self { tag: text(&tag.name), attributes: attributes.collect() }
    }
}

impl HtmlPage {
    pub fn read(source: &Arc<Source>) -> Result<Self> {
        let mut page = Self::default();
        let mut deferred = Vec::new();
        let mut open_script = None;
        for token in html_tokens(&source.text) {
            match token {
                Token::StartTag(tag) => {
                    page.elements.push(PageElement::of(&tag));
                    if &tag.name[..] == b"script" {
                        open_script = Some((Span::new(source, tag.span.start..tag.span.end), tag));
                    }
                }
                Token::EndTag(end) if let Some((tag, element)) = open_script.take() => {
                    let code = Span::new(source, tag.range.end..end.span.start);
                    let script = page.script(&element, tag, code)?;
                    let is_deferred = ["defer", "src"].iter().all(|name| attribute(&element, name).is_some());
                    if is_deferred {
                        deferred.extend(script);
                    } else {
                        page.scripts.extend(script);
                    }
                }
                _ => {}
            }
        }
        if let Some((tag, _)) = open_script {
            return Err(tag.error("this script is never closed").hint("end it with </script>").into());
        }
        page.scripts.append(&mut deferred);
        Ok(page)
    }

    /// Nothing if it is p5 itself, or data that a browser would not run either.
    fn script(&mut self, element: &StartTag<usize>, tag: Span, code: Span) -> Result<Option<PageScript>> {
        let kind = attribute(element, "type").unwrap_or_default().to_ascii_lowercase();
        if kind == "module" {
            let hint = "take `type=\"module\"` away, and list each file that it imports in a <script> of its own";
            return Err(tag.error("a module cannot be run here").hint(hint).into());
        }
        if !kind.is_empty() && !kind.ends_with("javascript") {
            return Ok(None);
        }
        let Some(address) = attribute(element, "src") else { return Ok(Some(PageScript::Inline(code))) };
        let path = without_options(&address);
        if is_p5(path) {
            self.is_version_1 |=
                ["p5.js/1.", "p5@1.", "p5.js/0.", "p5@0."].iter().any(|version| path.contains(version));
            return Ok(None);
        }
        if is_remote(path) {
            let error = tag.error("this script is on the network, which a sketch cannot reach");
            return Err(error.hint("save it beside the sketch, and give its file's name in `src`").into());
        }
        Ok(Some(PageScript::File { name: percent_decode_str(path).decode_utf8_lossy().into(), tag }))
    }
}

/// Whether it is p5, or one of the add-ons that its editor puts in every page. A call for sound is refused later.
fn is_p5(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    let stem = name.trim_end_matches(".js").trim_end_matches(".min");
    matches!(stem, "p5" | "p5.dom" | "p5.sound") || stem.starts_with("p5@") || path.contains("p5.js-compatibility")
}
