//! Lays diagnostics out for a terminal.

use std::borrow::Cow;
use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::error::{Diagnostic, Error, MOST_REPORTED};

/// A longer span is underlined only where it starts.
const LONGEST_UNDERLINE: usize = 80;

/// A sentence without its middle, if it quotes something huge.
fn shortened(sentence: &str) -> Cow<'_, str> {
    // A list of choices may fill a screen, and is worth it.
    const LONGEST: usize = 5000;
    const KEPT: usize = 80;
    if sentence.len() <= LONGEST {
        return sentence.into();
    }
    let head = sentence.floor_char_boundary(KEPT);
    let tail = sentence.ceil_char_boundary(sentence.len() - KEPT);
    format!("{}...{}", &sentence[..head], &sentence[tail..]).into()
}

impl Diagnostic {
    fn group(&self) -> Group<'_> {
        let mut group = Group::with_title(Level::ERROR.primary_title(shortened(&self.message)));
        if let Some(span) = &self.span {
            let text = &span.source.text;
            let start = text.floor_char_boundary(span.range.start);
            let first_line = span.text().lines().next().unwrap_or_default();
            let end = start + first_line.floor_char_boundary(LONGEST_UNDERLINE);
            let caret = AnnotationKind::Primary.span(start..end);
            group = group.element(Snippet::source(text).path(&span.source.name).annotation(caret));
        }
        group.elements(self.hints.iter().map(|hint| Level::HELP.message(shortened(hint))))
    }
}

impl Error {
    /// The report with terminal colours.
    pub fn styled(&self) -> String {
        self.report(&Renderer::styled())
    }

    fn report(&self, renderer: &Renderer) -> String {
        let mut reports: Vec<_> =
            self.diagnostics.iter().map(|diagnostic| renderer.render(&[diagnostic.group()])).collect();
        if reports.len() == MOST_REPORTED {
            reports.push(format!("note: there may be more; only {MOST_REPORTED} are shown at a time"));
        }
        reports.join("\n\n")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report(&Renderer::plain()))
    }
}
