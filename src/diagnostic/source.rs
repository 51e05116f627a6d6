//! The text of a file or an option, and places in it.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

/// A file, an excerpt from one, or one command-line override.
#[derive(PartialEq)]
pub struct Source {
    /// What a report calls it.
    pub name: String,
    /// The folder that its paths are relative to.
    pub folder: PathBuf,
    pub text: String,
    /// The stretches that an excerpt is joined from.
    pieces: Vec<Span>,
}

impl Source {
    /// Composes the text, so that a name is the same name however it was typed, and ends its lines alike
    /// however it was saved.
    pub fn new(name: impl Into<String>, folder: impl Into<PathBuf>, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = if text.is_ascii() { text } else { text.nfc().collect() };
        Arc::new(Self { name: name.into(), folder: folder.into(), text, pieces: Vec::new() })
    }

    /// An excerpt: one or more stretches of a file, as one text. A report shows its places in the file.
    pub fn joined(pieces: Vec<Span>) -> Arc<Self> {
        let Self { name, folder, .. } = &*pieces[0].source;
        let text = pieces.iter().map(Span::text).collect();
        Arc::new(Self { name: name.clone(), folder: folder.clone(), text, pieces })
    }
}

/// A stretch of a source, in bytes.
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        Self { source: source.clone(), range }
    }

    pub fn whole(source: &Arc<Source>) -> Self {
        Self::new(source, 0..source.text.len())
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.range.clone()).unwrap_or_default()
    }

    /// From the start of this span to the end of `last`.
    pub fn to(&self, last: &Self) -> Self {
        Self::new(&self.source, self.range.start..last.range.end.max(self.range.end))
    }

    /// Whether only spaces stand before it on its line.
    pub fn starts_line(&self) -> bool {
        let before = self.source.text.get(..self.range.start).unwrap_or_default().trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    /// Where it stands in its file, if it is in an excerpt. It ends with the piece that it starts in.
    pub fn in_file(&self) -> Self {
        let mut offset = self.range.start;
        for (place, piece) in self.source.pieces.iter().enumerate() {
            if offset < piece.range.len() || place + 1 == self.source.pieces.len() {
                let start = (piece.range.start + offset).min(piece.range.end);
                return Self::new(&piece.source, start..(start + self.range.len()).min(piece.range.end)).in_file();
            }
            offset -= piece.range.len();
        }
        self.clone()
    }

    pub(super) fn position(&self) -> (String, usize) {
        (self.source.name.clone(), self.range.start)
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && (Arc::ptr_eq(&self.source, &other.source) || self.source == other.source)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:?}", self.source.name, self.range)
    }
}
