//! Finds, before anything is drawn, the characters that would leave a gap.

use super::clusters::{is_ignorable, paragraphs, printable};
use super::fonts::Fonts;
use super::runs::FontChooser;
use super::shaper::RunShaper;

/// Why a character cannot be written.
#[derive(Clone, Copy)]
pub enum Unwritable {
    NoFont,
    /// Its font has it as a bitmap, as SVG, or with gradients or masks.
    OnlyAsPicture,
}

/// The first character of `text` that these fonts cannot write.
pub fn first_unwritable(fonts: &Fonts, text: &str) -> Option<(char, Unwritable)> {
    let is_missing = |letter: &char| !is_ignorable(*letter) && !fonts.cuts(false).any(|cut| cut.has(*letter));
    let missing = printable(text).chars().find(is_missing).map(|letter| (letter, Unwritable::NoFont));
    missing.or_else(|| Some((first_picture(fonts, text)?, Unwritable::OnlyAsPicture)))
}

/// Only shaping tells which glyphs a text needs, since several characters may become one.
fn first_picture(fonts: &Fonts, text: &str) -> Option<char> {
    if !fonts.own(false).iter().any(|cut| cut.has_pictures) {
        return None;
    }
    let mut shaper = RunShaper::default();
    paragraphs(text).find_map(|paragraph| {
        let lines = |is_bold| FontChooser { fonts, is_bold, steadies_digits: true }.lines(&text[paragraph.clone()]);
        let mut runs = [false, true].into_iter().flat_map(lines).flatten();
        runs.find_map(|run| shaper.shape(&run, fonts.language()).undrawable)
    })
}
