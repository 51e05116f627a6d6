//! A text as it reads in one frame: its characters, and which of them are emphasised or are maths.

use std::ops::Range;

use super::clusters::{LINE_SEPARATOR, PARAGRAPH_SEPARATOR, is_padding};
use super::font_style::FontStyle;
use super::tex::FilledMaths;

/// Stands for a whole formula among the characters, so that it is wrapped and ordered as one of them.
pub(super) const OBJECT: char = '\u{fffc}';

/// Words, with emphasis and maths among them.
#[derive(Clone, Default)]
pub struct Prose {
    pub(super) text: String,
    /// In order, and not overlapping. Plain words have none.
    pub(super) spans: Vec<ProseSpan>,
}

/// Some bytes of a text that are not plain words.
#[derive(Clone)]
pub(super) struct ProseSpan {
    pub range: Range<usize>,
    pub content: SpanContent,
}

/// What sets a span apart.
#[derive(Clone)]
pub(super) enum SpanContent {
    Emphasis(FontStyle),
    Maths(FilledMaths),
}

impl From<&str> for Prose {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Self {
        Self { text, spans: Vec::new() }
    }
}

impl Prose {
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn push_words(&mut self, words: &str, style: FontStyle) {
        let start = self.text.len();
        self.text.push_str(words);
        if style != FontStyle::PLAIN {
            self.push_span(start..self.text.len(), SpanContent::Emphasis(style));
        }
    }

    pub fn push_maths(&mut self, maths: FilledMaths) {
        let start = self.text.len();
        self.text.push(OBJECT);
        self.push_span(start..self.text.len(), SpanContent::Maths(maths));
    }

    /// Neighbours in one style become one span, so that they are shaped together.
    fn push_span(&mut self, range: Range<usize>, content: SpanContent) {
        match (self.spans.last_mut(), &content) {
            (Some(ProseSpan { range: last, content: SpanContent::Emphasis(own) }), SpanContent::Emphasis(style))
                if last.end == range.start && own == style =>
            {
                last.end = range.end
            }
            _ => self.spans.push(ProseSpan { range, content }),
        }
    }

    /// Adds some bytes of another text.
    pub(super) fn append(&mut self, other: &Self, range: Range<usize>) {
        let start = self.text.len();
        self.text.push_str(&other.text[range.clone()]);
        let moved = |at: usize| start + at.clamp(range.start, range.end) - range.start;
        for span in other.spans_in(range.clone()) {
            self.push_span(moved(span.range.start)..moved(span.range.end), span.content.clone());
        }
    }

    pub(super) fn slice(&self, range: Range<usize>) -> Self {
        let mut slice = Self::default();
        slice.append(self, range);
        slice
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.spans.truncate(self.spans.partition_point(|span| span.range.start < length));
        if let Some(last) = self.spans.last_mut() {
            last.range.end = last.range.end.min(length);
        }
    }

    /// The spans that share a byte with `range`.
    pub(super) fn spans_in(&self, range: Range<usize>) -> &[ProseSpan] {
        let rest = &self.spans[self.spans.partition_point(|span| span.range.end <= range.start)..];
        &rest[..rest.partition_point(|span| span.range.start < range.end)]
    }

    /// As plain text, to be searched or read aloud. Maths is written on one line, as in `(G m)/r^2`.
    pub fn reading(&self) -> String {
        let mut reading = String::new();
        let mut start = 0;
        for span in &self.spans {
            if let SpanContent::Maths(maths) = &span.content {
                reading += &self.text[start..span.range.start];
                reading += &maths.reading();
                start = span.range.end;
            }
        }
        reading += &self.text[start..];
        reading.retain(|letter| !is_padding(letter));
        reading.replace([LINE_SEPARATOR, PARAGRAPH_SEPARATOR], "\n")
    }
}
