//! KaTeX's fonts, which are Computer Modern's letters, and the fonts that go with them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use ratex_font::{FontId, katex_ttf_glyph_char};

use crate::text::cut::Cut;
use crate::text::face::Face;
use crate::text::font_style::FontStyle;
use crate::text::fonts::Fonts;
use crate::text::typefaces::Typeface;

/// One of KaTeX's fonts, which is opened when it is first asked for. `ratex` also names some that it does not have.
fn face(font: FontId) -> Option<Arc<Face>> {
    static OPENED: Mutex<BTreeMap<&str, Option<Arc<Face>>>> = Mutex::new(BTreeMap::new());
    let open = || Face::new(ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{font}.ttf"))?.into_owned());
    OPENED.lock().unwrap_or_else(PoisonError::into_inner).entry(font.as_str()).or_insert_with(open).clone()
}

/// The font and the character that draw a glyph of a layout, if KaTeX's fonts have it.
pub fn glyph_source(font: &str, code: u32) -> Option<(Arc<Cut>, char)> {
    let font = FontId::parse(font)?;
    let letter = katex_ttf_glyph_char(font, code);
    let cut = face(font)?.cuts(false)[0].clone();
    cut.has(letter).then_some((cut, letter))
}

/// The fonts for an insert: TeX's own as far as they go, then a serif that suits them, and then the scene's.
pub fn for_inserts(fonts: &Fonts, style: FontStyle) -> Fonts {
    let main = match (style.is_bold, style.is_italic) {
        (false, false) => FontId::MainRegular,
        (true, false) => FontId::MainBold,
        (false, true) => FontId::MainItalic,
        (true, true) => FontId::MainBoldItalic,
    };
    let serif = Typeface::Serif.face(style.is_italic, style.is_bold).clone();
    fonts.behind(&Vec::from_iter(face(main).into_iter().chain([serif])))
}

/// Whether an insert is in one of the fonts that are made as small as TeX's.
pub fn is_in_serif(words: &str) -> bool {
    let serif = &Typeface::Serif.face(false, false).cuts(false)[0];
    words.chars().filter(|letter| letter.is_alphabetic()).all(|letter| serif.has(letter))
}
