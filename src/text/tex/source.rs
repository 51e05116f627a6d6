//! Turns TeX as an author writes it into TeX for the parser, with live values, colours and foreign words cut out.

use std::ops::Range;

use harfrust::Script;
use unicode_normalization::char::is_combining_mark;

use super::mistakes::{TexMistake, starts_with_command};
use crate::text::font_style::FontStyle;
use crate::text::runs::script_of;

/// The first of the private characters that stand for inserts.
const FIRST_STAND_IN: u32 = 0xf_0000;

/// Something in a formula that is set as ordinary text.
#[derive(Debug)]
pub struct Insert {
    /// The character that TeX sees in its place.
    pub stand_in: char,
    pub content: InsertContent,
    pub style: FontStyle,
}

/// What an insert says.
#[derive(Debug)]
pub enum InsertContent {
    Words(String),
    /// The live value with this number.
    Value(usize),
}

/// TeX for the parser, and what was cut out of it. Ranges are in the TeX as it was written.
#[derive(Default)]
pub struct TexSource {
    pub tex: String,
    /// For each byte of `tex`, what it came from.
    origins: Vec<Range<usize>>,
    pub inserts: Vec<Insert>,
    /// The formula in each `\val`.
    pub values: Vec<Range<usize>>,
    /// The argument of each `\color` and its kin. TeX sees the Nth, counted from 1, as the colour `#00000N`.
    pub colours: Vec<Range<usize>>,
}

/// Reads the written TeX from left to right.
struct TexScanner<'a> {
    written: &'a str,
    at: usize,
    source: TexSource,
    /// The style inside each open brace, with the place of that brace.
    groups: Vec<(FontStyle, usize)>,
    /// What the last command gives to its argument.
    next_style: FontStyle,
}

impl TexSource {
    pub fn new(written: &str, decimal_mark: char) -> Result<Self, TexMistake> {
        let source = Self::default();
        let mut scanner = TexScanner { written, at: 0, source, groups: Vec::new(), next_style: FontStyle::PLAIN };
        while let Some(letter) = written[scanner.at..].chars().next() {
            scanner.read(letter, decimal_mark)?;
        }
        match scanner.groups.pop() {
            Some((_, at)) => Err(TexMistake::unpaired_brace(written, at)),
            None => Ok(scanner.source),
        }
    }

    /// Where some bytes of `tex` were written.
    pub fn origin(&self, range: Range<usize>) -> Option<Range<usize>> {
        Some(self.origins.get(range.start)?.start..self.origins.get(range.end.checked_sub(1)?)?.end)
    }
}

impl TexScanner<'_> {
    fn rest(&self) -> &str {
        &self.written[self.at..]
    }

    fn style(&self) -> FontStyle {
        self.groups.last().map_or(FontStyle::PLAIN, |(style, _)| *style) | self.next_style
    }

    /// Passes over `length` bytes, and gives the parser `tex` for them.
    fn replace(&mut self, length: usize, tex: &str) {
        self.source.tex.push_str(tex);
        self.source.origins.resize(self.source.tex.len(), self.at..self.at + length);
        self.at += length;
    }

    fn keep(&mut self, length: usize) {
        let written = self.written;
        self.replace(length, &written[self.at..self.at + length]);
    }

    fn insert(&mut self, length: usize, content: InsertContent) {
        let stand_in = char::from_u32(FIRST_STAND_IN + self.source.inserts.len() as u32);
        let stand_in = stand_in.expect("a formula is too short to run out of private characters");
        self.source.inserts.push(Insert { stand_in, content, style: self.style() });
        self.replace(length, stand_in.encode_utf8(&mut [0; 4]));
    }

    fn read(&mut self, letter: char, decimal_mark: char) -> Result<(), TexMistake> {
        match letter {
            '\\' => return self.read_command(),
            ' ' => {
                self.keep(1);
                return Ok(());
            }
            '{' => {
                self.groups.push((self.style(), self.at));
                self.keep(1);
            }
            '}' => {
                self.groups.pop().ok_or_else(|| TexMistake::unpaired_brace(self.written, self.at))?;
                self.keep(1);
            }
            // TeX would drop the rest of the line without a word.
            '%' => return Err(TexMistake::new(self.at..self.at + 1, "`%` starts a comment in TeX", "write `\\%`")),
            ':' if is_number_format(self.rest()) => {
                let hint = "in maths, braces are TeX's; for a live value, write `\\val{mag(vel):.1}`";
                return Err(TexMistake::new(self.at..self.at + 2, "this number format is outside any `\\val`", hint));
            }
            // TeX would put a space after it, as in a list.
            ',' if decimal_mark == ',' && self.is_between_digits() => self.replace(1, "{,}"),
            _ if is_foreign(letter) => {
                let words = foreign_words(self.rest());
                self.insert(words.len(), InsertContent::Words(words.into()));
            }
            _ => self.keep(letter.len_utf8()),
        }
        self.next_style = FontStyle::PLAIN;
        Ok(())
    }

    fn is_between_digits(&self) -> bool {
        let is_digit = |letter: char| letter.is_ascii_digit();
        self.written[..self.at].ends_with(is_digit) && self.rest()[1..].starts_with(is_digit)
    }

    fn read_command(&mut self) -> Result<(), TexMistake> {
        let written = self.written;
        let after = &written[self.at + 1..];
        let name = match after.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(after.len()) {
            0 => &after[..after.ceil_char_boundary(1)],
            length => &after[..length],
        };
        let command = self.at..self.at + 1 + name.len();
        if let Some(mistake) = TexMistake::of_unsupported(name, command.clone()) {
            return Err(mistake);
        }
        // In a matrix, `\\` ends a row.
        if name == "\\" && !written.contains("\\begin") && starts_with_command(&after[1..]) {
            let hint = "between single quotes, TOML keeps each backslash, so write just one";
            return Err(TexMistake::new(command, "this command has two backslashes", hint));
        }
        if name == "begin" {
            self.refuse_endless_columns(&command)?;
        }
        if name == "val" {
            let argument = self.argument(command.end, &command, "write `\\val{mag(vel):.1}`")?;
            self.insert(argument.end + 1 - self.at, InsertContent::Value(self.source.values.len()));
            self.source.values.push(argument);
        } else {
            self.keep(command.len());
        }
        for _ in 0..colour_count(name) {
            let argument = self.argument(self.at, &command, "give a colour in braces, as in `\\textcolor{red}{F}`")?;
            self.replace(argument.end + 1 - self.at, &format!("{{#{:06x}}}", self.source.colours.len() + 1));
            self.source.colours.push(argument);
        }
        self.next_style = style_given_by(name);
        Ok(())
    }

    /// The parser makes as many columns as an `alignat` asks for, whatever memory that takes.
    fn refuse_endless_columns(&self, begin: &Range<usize>) -> Result<(), TexMistake> {
        let hint = "write it as in `\\begin{aligned}` or `\\begin{alignedat}{2}`";
        let name = self.argument(begin.end, begin, hint)?;
        if matches!(&self.written[name.clone()], "alignat" | "alignat*" | "alignedat") {
            let count = self.argument(name.end + 1, begin, hint)?;
            let too_many = |_| TexMistake::new(count.clone(), "this must be a count of columns, up to 255", hint);
            self.written[count.clone()].trim().parse::<u8>().map_err(too_many)?;
        }
        Ok(())
    }

    /// What stands in the braces that come next after `start`.
    fn argument(&self, start: usize, command: &Range<usize>, hint: &str) -> Result<Range<usize>, TexMistake> {
        let open = self.written.len() - self.written[start..].trim_start().len();
        if !self.written[open..].starts_with('{') {
            let message = format!("`{}` needs braces after it", &self.written[command.clone()]);
            return Err(TexMistake::new(command.clone(), message, hint));
        }
        let close =
            unquoted(&self.written[open..], '}').ok_or_else(|| TexMistake::unpaired_brace(self.written, open))?;
        Ok(open + 1..open + close)
    }
}

/// The place of the first `wanted` that is outside quotes, such as the brace that ends a formula of ours.
pub fn unquoted(text: &str, wanted: char) -> Option<usize> {
    let mut open_quote = None;
    text.find(|letter| {
        match (open_quote, letter) {
            (None, '\'' | '"') => open_quote = Some(letter),
            (Some(quote), _) if quote == letter => open_quote = None,
            _ => {}
        }
        letter == wanted && open_quote.is_none()
    })
}

/// Whether a text starts as the end of `{x:.1}` does.
fn is_number_format(text: &str) -> bool {
    let digits = text.strip_prefix(":.").and_then(|rest| rest.split_once('}'));
    digits.is_some_and(|(digits, _)| digits.parse::<u8>().is_ok())
}

fn colour_count(command: &str) -> usize {
    match command {
        "color" | "textcolor" | "colorbox" => 1,
        "fcolorbox" => 2,
        _ => 0,
    }
}

fn style_given_by(command: &str) -> FontStyle {
    match command {
        "textbf" | "mathbf" | "boldsymbol" | "bm" | "bold" => FontStyle::BOLD,
        "textit" | "mathit" | "emph" => FontStyle::ITALIC,
        "texttt" | "mathtt" => FontStyle::MONO,
        _ => FontStyle::PLAIN,
    }
}

/// Whether it is of a script that TeX's fonts do not have.
fn is_foreign(letter: char) -> bool {
    script_of(letter).is_some_and(|script| ![Script::LATIN, Script::GREEK].contains(&script))
}

/// The foreign words that a text starts with. They are set together, for their kerning and their direction.
fn foreign_words(text: &str) -> &str {
    let end = text.find(|letter: char| !is_foreign(letter) && !is_combining_mark(letter) && letter != ' ');
    text[..end.unwrap_or(text.len())].trim_end()
}
