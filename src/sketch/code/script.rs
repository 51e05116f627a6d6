//! One script's text, which can be edited and still lead back to where each part was written.

use std::ops::Range;

use crate::diagnostic::Span;
use crate::formula::Quoted;

/// JavaScript to run, from a file, a page or a scene.
#[derive(Clone)]
pub struct Script {
    text: String,
    /// In order, from the start of the text.
    parts: Vec<ScriptPart>,
}

/// A stretch of a script that was written in one place.
#[derive(Clone)]
struct ScriptPart {
    start: usize,
    origin: Span,
}

impl Script {
    /// The code that a span holds.
    pub fn at(span: Span) -> Self {
        Self { text: span.text().into(), parts: vec![ScriptPart { start: 0, origin: span }] }
    }

    /// The code in a TOML string, whose escapes are longer than what they stand for.
    pub fn quoted(text: &str, span: &Span) -> Self {
        let quoted = Quoted::new(text, span);
        let mut parts = vec![ScriptPart { start: 0, origin: quoted.locate(0..text.len()) }];
        for (start, _) in text.char_indices() {
            let origin = quoted.locate(start..text.len());
            let last = &parts[parts.len() - 1];
            if origin.range.start != last.origin.range.start + (start - last.start) {
                parts.push(ScriptPart { start, origin });
            }
        }
        Self { text: text.into(), parts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is somebody's minified library, where a line and a caret would tell an author nothing.
    pub fn is_minified(&self) -> bool {
        self.parts[0].origin.source.name.ends_with(".min.js")
    }

    /// Where some of its bytes were written.
    pub fn locate(&self, range: Range<usize>) -> Span {
        let ScriptPart { start, origin } =
            &self.parts[self.parts.partition_point(|part| part.start <= range.start) - 1];
        let place = |offset: usize| (origin.range.start + offset - start).min(origin.range.end);
        let text = &origin.source.text;
        Span::new(
            &origin.source,
            text.floor_char_boundary(place(range.start))..text.ceil_char_boundary(place(range.end)),
        )
    }

    /// Where all of it was written, if that is one place.
    pub fn whole(&self) -> Span {
        self.locate(0..0).to(&self.locate(self.text.len()..self.text.len()))
    }

    /// The byte at a line and a column of bytes, both from 1.
    pub fn offset_of(&self, line: usize, column: usize) -> usize {
        let before: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        self.text.floor_char_boundary(before + column.saturating_sub(1))
    }

    /// Code that stands for something at one of its bytes, though the author did not write it.
    pub fn made_up(&self, text: impl Into<String>, at: usize) -> Self {
        Self { text: text.into(), parts: vec![ScriptPart { start: 0, origin: self.locate(at..at) }] }
    }

    /// The same with stretches replaced. They are in order, and do not overlap.
    pub fn edited(&self, edits: impl IntoIterator<Item = (Range<usize>, Self)>) -> Self {
        let mut edited = Self { text: String::new(), parts: Vec::new() };
        let mut done = 0;
        for (range, new) in edits {
            edited.append(self, done..range.start);
            edited.append(&new, 0..new.text.len());
            done = range.end;
        }
        edited.append(self, done..self.text.len());
        edited
    }

    /// The same between two pieces of our own code.
    pub fn wrapped(&self, before: &str, after: &str) -> Self {
        let end = self.text.len();
        self.edited([(0..0, self.made_up(before, 0)), (end..end, self.made_up(after, end))])
    }

    fn append(&mut self, other: &Self, range: Range<usize>) {
        let length = self.text.len();
        let first = other.parts.partition_point(|part| part.start <= range.start);
        let mut origin = other.parts[first - 1].origin.clone();
        origin.range.start = other.locate(range.start..range.start).range.start;
        self.parts.push(ScriptPart { start: length, origin });
        let later = other.parts[first..].iter().take_while(|part| part.start < range.end);
        self.parts.extend(later.map(|part| ScriptPart { start: length + part.start - range.start, ..part.clone() }));
        self.text.push_str(&other.text[range]);
    }
}
