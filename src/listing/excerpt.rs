//! Takes some lines of a script, with their roles, without their tabs and the indentation that they share.

use std::ops::{Range, RangeInclusive};

use super::syntax::{CodeRole, roles_in};

/// A script, and the number that its first line has in its file.
#[derive(Clone, Copy)]
pub struct NumberedCode<'a> {
    pub text: &'a str,
    pub first_number: usize,
}

/// One line as it is shown.
pub struct CodeLine {
    pub number: usize,
    /// In spaces.
    pub indent: usize,
    /// Neighbours have different roles. A blank line has none.
    pub(super) pieces: Vec<(String, CodeRole)>,
}

impl NumberedCode<'_> {
    /// The number and the bytes of each line, without the spaces at its end.
    fn lines(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let mut end = 0;
        (self.first_number..).zip(self.text.split_inclusive('\n').map(move |line| {
            let start = end;
            end += line.len();
            start..start + line.trim_end().len()
        }))
    }

    pub fn last_number(&self) -> usize {
        self.lines().last().map_or(self.first_number, |(number, _)| number)
    }

    /// The first to the last line among these that is not blank, if there is any.
    pub fn written_among(&self, numbers: &RangeInclusive<usize>) -> Option<RangeInclusive<usize>> {
        let written = self.lines().filter(|(number, bytes)| numbers.contains(number) && !bytes.is_empty());
        let mut written = written.map(|(number, _)| number);
        let first = written.next()?;
        Some(first..=written.last().unwrap_or(first))
    }

    pub fn bytes_of(&self, numbers: &RangeInclusive<usize>) -> Range<usize> {
        let wanted = self.lines().filter(|(number, _)| numbers.contains(number)).map(|(_, bytes)| bytes);
        wanted.reduce(|first, last| first.start..last.end).unwrap_or_default()
    }

    /// The script is read from its start, since a comment or a template may begin before these lines.
    pub fn excerpt(&self, numbers: &RangeInclusive<usize>, tab_size: usize) -> Vec<CodeLine> {
        let roles = roles_in(&self.text[..self.bytes_of(numbers).end]);
        let line = |(number, bytes): (usize, Range<usize>)| {
            let rest = &roles[roles.partition_point(|(range, _)| range.end <= bytes.start)..];
            let stretches = rest
                .iter()
                .take_while(|(range, _)| range.start < bytes.end)
                .map(|(range, role)| (&self.text[range.start.max(bytes.start)..range.end.min(bytes.end)], *role));
            CodeLine::new(number, stretches, tab_size)
        };
        let mut lines: Vec<_> = self.lines().filter(|(number, _)| numbers.contains(number)).map(line).collect();
        let shared = lines.iter().filter(|line| !line.pieces.is_empty()).map(|line| line.indent).min().unwrap_or(0);
        lines.iter_mut().for_each(|line| line.indent = line.indent.saturating_sub(shared));
        lines
    }
}

impl CodeLine {
    fn new<'a>(number: usize, stretches: impl Iterator<Item = (&'a str, CodeRole)>, tab_size: usize) -> Self {
        let mut line = Self { number, indent: 0, pieces: Vec::new() };
        let mut column = 0;
        for (letter, role) in stretches.flat_map(|(text, role)| text.chars().map(move |letter| (letter, role))) {
            let width = if letter == '\t' { tab_size - column % tab_size } else { 1 };
            column += width;
            match line.pieces.last_mut() {
                None if letter.is_whitespace() => line.indent += width,
                Some((text, _)) if letter.is_whitespace() => text.push_str(&" ".repeat(width)),
                Some((text, last)) if *last == role => text.push(letter),
                _ => line.pieces.push((letter.into(), role)),
            }
        }
        line
    }

    /// Without its indentation.
    pub fn text(&self) -> String {
        self.pieces.iter().map(|(text, _)| text.as_str()).collect()
    }
}
