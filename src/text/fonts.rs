//! The built-in and the user's fonts, and the order in which a text tries them.

use std::sync::{Arc, LazyLock};

use harfrust::Language;
use harfrust::font::Blob;
use indexmap::IndexMap;

use super::cut::Cut;
use super::face::Face;
use super::font_style::FontStyle;
use super::typefaces::{LIBERATION, LIBERATION_BOLD, Typeface};
use crate::fingerprint::mix;
use crate::picture::FontFile;

static PRETENDARD: &[u8] = include_bytes!("../../assets/fonts/Pretendard-Regular.otf");
static PRETENDARD_BOLD: &[u8] = include_bytes!("../../assets/fonts/Pretendard-Bold.otf");
static DEJAVU: &[u8] = include_bytes!("../../assets/fonts/DejaVuSans.ttf");

// Each is opened only when a character gets as far as asking it.
static FOR_REGULAR: [LazyLock<Cut>; 3] = [
    LazyLock::new(|| built_in(LIBERATION, false)),
    LazyLock::new(|| built_in(PRETENDARD, false)),
    LazyLock::new(|| built_in(DEJAVU, false)),
];
static FOR_BOLD: [LazyLock<Cut>; 5] = [
    LazyLock::new(|| built_in(LIBERATION_BOLD, true)),
    LazyLock::new(|| built_in(PRETENDARD_BOLD, true)),
    LazyLock::new(|| built_in(DEJAVU, true)),
    // A bold font may lack a character that its regular has.
    LazyLock::new(|| built_in(LIBERATION, true)),
    LazyLock::new(|| built_in(PRETENDARD, true)),
];

fn built_in(bytes: &'static [u8], serves_bold: bool) -> Cut {
    Cut::new(&Blob::from(bytes), 0, serves_bold).expect("a built-in font is sound")
}

/// The fonts that a text tries in turn: the user's, then the built-in ones. It carries the text's language too.
#[derive(Clone, Default)]
pub struct Fonts {
    /// For regular text, then for bold.
    own: [Vec<Arc<Cut>>; 2],
    language: Option<Language>,
}

impl Fonts {
    /// These fonts, with some more to try first. Each is listed once.
    #[must_use]
    pub fn behind(&self, first: &[Arc<Face>]) -> Self {
        let own = [false, true].map(|is_bold| {
            let rest = self.own(is_bold);
            let mut first: Vec<_> = first.iter().flat_map(|face| face.cuts(is_bold)).collect();
            if is_bold {
                let is_relative = |cut: &&Arc<Cut>| first.iter().any(|other| family(other) == family(cut));
                let relatives: Vec<_> = rest.iter().filter(|cut| cut.is_bold()).filter(is_relative).collect();
                first.extend(relatives);
            }
            let cuts = by_weight(first, is_bold).into_iter().chain(rest);
            let distinct: IndexMap<_, _> = cuts.map(|cut| (cut.address(), cut.clone())).collect();
            distinct.into_values().collect()
        });
        Self { own, language: self.language.clone() }
    }

    /// The same fonts, with the letter forms of a language such as `sr` or `zh-TW`.
    #[must_use]
    pub fn for_language(self, code: &str) -> Self {
        Self { language: Language::new(code), ..self }
    }

    /// The file of the first built-in font.
    pub fn first_built_in() -> &'static FontFile {
        FOR_REGULAR[0].embeddable_file().expect("its licence allows it")
    }

    /// How many there are besides the built-in ones.
    pub fn own_count(&self) -> usize {
        self.own(false).len()
    }

    /// The same fonts, with italic ones first in each family, and the built-in italic or monospace among them.
    pub(super) fn in_style(&self, style: FontStyle) -> Self {
        let FontStyle { is_bold, is_italic, is_mono } = style;
        let mut styled = self.clone();
        let own = &mut styled.own[usize::from(is_bold)];
        let built_in = |typeface: Typeface| typeface.face(is_italic, is_bold).cuts(is_bold)[0].clone();
        if is_italic {
            let first_relative = |cut: &Cut| self.own(is_bold).iter().position(|other| family(other) == family(cut));
            own.sort_by_key(|cut| (first_relative(cut), !cut.is_italic()));
            own.push(built_in(Typeface::Sans));
        }
        if is_mono {
            own.insert(0, built_in(Typeface::Mono));
        }
        styled
    }

    /// Tells it from other lists of fonts, and one style from another, while the program runs.
    pub(super) fn fingerprint(&self, style: FontStyle) -> u64 {
        let language = self.language.as_ref().map_or(&[][..], Language::as_bytes).iter().map(|byte| u64::from(*byte));
        let start = u64::from(style.is_bold) | u64::from(style.is_italic) << 1 | u64::from(style.is_mono) << 2;
        self.own(style.is_bold).iter().map(|cut| cut.address()).chain(language).fold(mix(0, start), mix)
    }

    pub(super) fn language(&self) -> Option<&Language> {
        self.language.as_ref()
    }

    pub(super) fn own(&self, is_bold: bool) -> &[Arc<Cut>] {
        &self.own[usize::from(is_bold)]
    }

    /// All of them, in the order to try.
    pub(super) fn cuts(&self, is_bold: bool) -> impl Iterator<Item = &Cut> {
        let built_in = if is_bold { &FOR_BOLD[..] } else { &FOR_REGULAR[..] };
        self.own(is_bold).iter().map(|cut| &**cut).chain(built_in.iter().map(|cut| &**cut))
    }
}

/// What the fonts of one family share. One without a name stands alone.
fn family(cut: &Cut) -> Result<&str, u64> {
    cut.family.as_deref().ok_or(cut.address())
}

/// Keeps the listed order of families, with the right weight first in each.
///
/// A family that is only bold is there for bold text. So it passes any that would be emboldened,
/// and comes last for regular text.
fn by_weight(cuts: Vec<&Arc<Cut>>, is_bold: bool) -> Vec<&Arc<Cut>> {
    let mut families: IndexMap<_, Vec<_>> = IndexMap::new();
    for cut in cuts {
        families.entry(family(cut)).or_default().push(cut);
    }
    let mut families: Vec<_> = families.into_values().collect();
    families.iter_mut().for_each(|family| family.sort_by_key(|cut| cut.is_bold() != is_bold));
    let suited = families.iter().take_while(|family| family[0].is_bold() == is_bold).count();
    families[suited..].sort_by_key(|family| family.iter().all(|cut| cut.is_always_bold()) != is_bold);
    families.concat()
}
