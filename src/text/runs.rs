//! Cuts a paragraph into runs that each have one font, one script and one direction.

use std::borrow::Cow;

use harfrust::Script;
use unicode_bidi::Level;
use unicode_linebreak::{BreakClass, break_property};

use super::accents::Perch;
use super::bidi;
use super::clusters::{
    FIGURE_SPACE, LINE_SEPARATOR, MINUS, PUNCTUATION_SPACE, clusters, is_bare_digit, is_ignorable, printable,
};
use super::cut::Cut;
use super::fonts::Fonts;

const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';

/// Characters that are shaped together.
pub struct TextRun<'a> {
    pub text: String,
    pub cut: &'a Cut,
    pub script: Script,
    pub level: Level,
    /// Accents on its last letter that only another font has.
    pub borrowed: Vec<(char, &'a Cut)>,
    pub role: RunRole,
}

impl<'a> TextRun<'a> {
    /// One character by itself.
    pub fn lone(letter: char, cut: &'a Cut) -> Self {
        let text = letter.into();
        Self { text, cut, script: Script::COMMON, level: Level::ltr(), borrowed: Vec::new(), role: RunRole::Words }
    }
}

/// Whether a run is shaped as it stands, or is a part of a number that may change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunRole {
    Words,
    /// The digit at this byte of the paragraph.
    Digit(usize),
    /// A figure space or a number's sign. Each is as wide as a digit, so that one can stand in for another.
    DigitWide,
    /// A blank that is as wide as a number's point.
    PointSpace,
}

/// A grapheme cluster, on its way to a font.
struct Grapheme<'a> {
    text: Cow<'a, str>,
    /// Its first character.
    base: char,
    level: Level,
    role: RunRole,
    /// A letter has its own. Anything else has that of a letter nearby.
    host: Option<Host<'a>>,
}

/// What a letter lends to the spaces and punctuation around it.
#[derive(Clone, Copy)]
struct Host<'a> {
    cut: &'a Cut,
    script: Script,
    is_right_to_left: bool,
}

/// Chooses among fonts, for text of one weight.
#[derive(Clone, Copy)]
pub struct FontChooser<'a> {
    pub fonts: &'a Fonts,
    pub is_bold: bool,
    /// Whether digits, and the signs and spaces among them, each take a fixed place.
    pub steadies_digits: bool,
}

impl<'a> FontChooser<'a> {
    /// The runs of each line of a paragraph, from left to right.
    pub fn lines(self, paragraph: &'a str) -> Vec<Vec<TextRun<'a>>> {
        let mut graphemes = self.graphemes(paragraph);
        lend_hosts(&mut graphemes);
        self.host_numbers(&mut graphemes);
        let line = |graphemes: &[Grapheme<'a>]| {
            let mut runs = Vec::new();
            graphemes.iter().for_each(|grapheme| self.add(grapheme, &mut runs));
            let order = bidi::visual_order(&runs.iter().map(|run| run.level).collect::<Vec<_>>());
            let mut runs: Vec<_> = runs.into_iter().map(Some).collect();
            order.into_iter().filter_map(|place| runs[place].take()).collect()
        };
        graphemes.split(|grapheme| grapheme.base == LINE_SEPARATOR).map(line).collect()
    }

    /// A digit by itself. It has the same font wherever it stands.
    pub fn digit(self, digit: char) -> TextRun<'a> {
        TextRun::lone(digit, self.cut_for(digit.encode_utf8(&mut [0; 4])).expect("a built-in font has digits"))
    }

    fn graphemes(self, paragraph: &'a str) -> Vec<Grapheme<'a>> {
        let levels = bidi::levels(paragraph);
        let grapheme = |(at, cluster): (usize, &'a str)| {
            let text = printable(cluster);
            let base = text.chars().chain(cluster.chars()).next().expect("a cluster is never empty");
            let role = match base {
                _ if !self.steadies_digits => RunRole::Words,
                FIGURE_SPACE if text.len() == base.len_utf8() => RunRole::DigitWide,
                PUNCTUATION_SPACE if text.len() == base.len_utf8() => RunRole::PointSpace,
                MINUS if paragraph[at + base.len_utf8()..].starts_with(|next: char| next.is_ascii_digit()) => {
                    RunRole::DigitWide
                }
                _ if is_bare_digit(paragraph, at) => RunRole::Digit(at),
                _ => RunRole::Words,
            };
            Grapheme { text, base, level: levels[at], role, host: self.host(base, levels[at]) }
        };
        clusters(paragraph).into_iter().map(grapheme).collect()
    }

    fn host(self, letter: char, level: Level) -> Option<Host<'a>> {
        let mut script = script_of(letter)?;
        let mut cut = self.cut_for(letter.encode_utf8(&mut [0; 4]))?;
        // The built-in fonts for these scripts are made to go with the punctuation of Latin text.
        let goes_with_latin = [Script::LATIN, Script::GREEK, Script::CYRILLIC, Script::HANGUL].contains(&script);
        if goes_with_latin && self.fonts.own(self.is_bold).iter().all(|own| own.address() != cut.address()) {
            cut = self.cut_for("a")?;
            script = Script::COMMON;
        }
        Some(Host { cut, script, is_right_to_left: level.is_rtl() })
    }

    /// Gives the sign and the point of a number the font of its digits.
    fn host_numbers(self, graphemes: &mut [Grapheme<'a>]) {
        let is_digit = |grapheme: &Grapheme| matches!(grapheme.role, RunRole::Digit(_));
        for at in 1..graphemes.len() {
            let is_inside =
                at >= 2 && is_digit(&graphemes[at - 2]) && matches!(graphemes[at - 1].base, '.' | ',' | ':');
            if is_digit(&graphemes[at]) && (is_inside || graphemes[at - 1].base == MINUS) {
                let cut = self.digit('0').cut;
                graphemes[at - 1].host = Some(Host { cut, script: Script::COMMON, is_right_to_left: false });
            }
        }
    }

    /// The first font that has the whole of a cluster.
    fn cut_for(self, cluster: &str) -> Option<&'a Cut> {
        let able = || self.fonts.cuts(self.is_bold).filter(|cut| has_all(cut, cluster));
        let is_plain =
            |letter: char| (letter <= '\u{ff}' && !letter.is_alphabetic()) || letter.is_whitespace() || letter == MINUS;
        let wants_emoji = if cluster.contains(AS_EMOJI) {
            Some(true)
        } else {
            (cluster.contains(AS_TEXT) || cluster.chars().all(is_plain)).then_some(false)
        };
        wants_emoji.and_then(|wanted| able().find(|cut| cut.is_for_emoji == wanted)).or_else(|| able().next())
    }

    /// Adds a grapheme to the runs of its line.
    fn add(self, grapheme: &Grapheme<'a>, runs: &mut Vec<TextRun<'a>>) {
        let Grapheme { text, base, level, role, host } = grapheme;
        let run = |text: &str, cut: &'a Cut| {
            let lent = host.filter(|host| host.cut.address() == cut.address());
            let script = script_of(*base).or(lent.map(|host| host.script)).unwrap_or(Script::COMMON);
            TextRun { text: text.to_owned(), cut, script, level: *level, borrowed: Vec::new(), role: *role }
        };
        let lent = host.map(|host| host.cut).filter(|cut| follows_its_run(text, *base) && has_all(cut, text));
        if let Some(cut) = lent.or_else(|| self.cut_for(text)) {
            return append(runs, run(text, cut));
        }
        // No font has all of it, so each character comes from the first that has it.
        for (at, letter) in text.char_indices().filter(|(_, letter)| !is_ignorable(*letter)) {
            let letter_text = &text[at..at + letter.len_utf8()];
            let Some(cut) = self.cut_for(letter_text) else { continue };
            match runs.last_mut().filter(|_| at > 0 && Perch::of(letter).is_some()) {
                Some(last) => last.borrowed.push((letter, cut)),
                None => append(runs, run(letter_text, cut)),
            }
        }
    }
}

/// Joins a run to the last one, if they can be shaped together.
fn append<'a>(runs: &mut Vec<TextRun<'a>>, run: TextRun<'a>) {
    if let Some(last) = runs.last_mut()
        && [last.role, run.role] == [RunRole::Words; 2]
        && last.borrowed.is_empty()
        && (last.cut.address(), last.level) == (run.cut.address(), run.level)
        && let Some(script) = shared_script(last.script, run.script, run.cut)
    {
        last.text += &run.text;
        last.script = script;
    } else {
        runs.push(run);
    }
}

/// One script to shape two as, if there is one.
fn shared_script(a: Script, b: Script, cut: &Cut) -> Option<Script> {
    if a == b || [a, b].contains(&Script::COMMON) {
        return Some(if a == Script::COMMON { b } else { a });
    }
    // Liberation kerns across these. The first has the most forms that depend on the language.
    let kin = [Script::CYRILLIC, Script::LATIN, Script::GREEK];
    let are_kin = kin.contains(&a) && kin.contains(&b) && cut.family.as_deref() == Some("Liberation Sans");
    kin.into_iter().find(|script| are_kin && [a, b].contains(script))
}

/// Gives whatever is no letter the host of the letter before it. Failing one that runs its way, of the next.
fn lend_hosts(graphemes: &mut [Grapheme]) {
    let mut nexts = vec![None; graphemes.len() + 1];
    for (at, grapheme) in graphemes.iter().enumerate().rev() {
        nexts[at] = grapheme.host.or(nexts[at + 1]);
    }
    let mut last = None;
    let mut open_brackets = Vec::new();
    for (grapheme, next) in graphemes.iter_mut().zip(nexts) {
        if grapheme.host.is_some() {
            last = grapheme.host;
            continue;
        }
        let runs_its_way = |host: &Host| host.is_right_to_left == grapheme.level.is_rtl();
        grapheme.host = last.filter(runs_its_way).or(next.filter(runs_its_way)).or(last).or(next);
        // Both of a pair of brackets have one font.
        if matches!(grapheme.base, '“' | '«') || break_property(grapheme.base.into()) == BreakClass::OpenPunctuation
        {
            open_brackets.push(grapheme.host);
        } else if matches!(grapheme.base, ')' | ']' | '}' | '”' | '»' | '）' | '］' | '」' | '』' | '】' | '》' | '〉')
            && let Some(host) = open_brackets.pop()
        {
            grapheme.host = host;
            last = host;
        }
    }
}

/// A character's script, unless many share it.
pub fn script_of(letter: char) -> Option<Script> {
    let script = harfrust::unicode::script(letter.into());
    (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
}

/// Spaces and punctuation take the font of their run. Symbols, icons and emoji take the first font that has them.
fn follows_its_run(cluster: &str, base: char) -> bool {
    let is_symbol = matches!(base, '\u{2100}'..='\u{2bff}' | '\u{e000}'..='\u{f8ff}' | '\u{1d000}'..);
    script_of(base).is_none() && (!is_symbol || base == MINUS) && !cluster.contains(AS_EMOJI)
}

fn has_all(cut: &Cut, cluster: &str) -> bool {
    cluster.chars().all(|letter| is_ignorable(letter) || cut.has(letter))
}
