//! Opens a font file, which may be a collection of fonts.

use std::sync::Arc;

use harfrust::font::Blob;
use skrifa::MetadataProvider;
use skrifa::instance::Size;
use skrifa::raw::TableProvider;

use super::cut::Cut;

/// More fonts than any real collection has.
const MOST_MEMBERS: u32 = 256;

/// One font file.
pub struct Face {
    /// For regular text, then for bold.
    cuts: [Vec<Arc<Cut>>; 2],
}

/// The heights of a font, in ems from its baseline.
#[derive(Clone, Copy)]
pub struct FaceMetrics {
    pub ascent: f64,
    pub descent: f64,
    pub cap_height: Option<f64>,
    /// The top of the em square, whose bottom is one em lower.
    pub top: f64,
}

impl Face {
    /// Opens a TrueType or OpenType font, or a collection of them, that has outlines.
    pub fn new(bytes: impl Into<Blob>) -> Option<Arc<Self>> {
        let bytes = bytes.into();
        let cuts = [false, true].map(|is_bold| {
            let members = (0..MOST_MEMBERS).map_while(|index| Cut::new(&bytes, index, is_bold));
            let mut members: Vec<_> = members.map(Arc::new).collect();
            members.sort_by_key(|cut| cut.oddness());
            members
        });
        (!cuts[0].is_empty()).then(|| Arc::new(Self { cuts }))
    }

    pub fn family(&self) -> Option<&str> {
        self.cuts[0][0].family.as_deref()
    }

    pub fn is_italic(&self) -> bool {
        self.cuts[0][0].is_italic()
    }

    pub fn is_bold(&self) -> bool {
        self.cuts[0][0].is_always_bold()
    }

    pub fn metrics(&self) -> FaceMetrics {
        let cut = &self.cuts[0][0];
        let line = cut.tables().metrics(Size::new(1.0), cut.location());
        let [ascent, descent] = [line.ascent, -line.descent].map(f64::from);
        let typographic = cut.tables().os2().map(|table| [table.s_typo_ascender(), table.s_typo_descender()]);
        let [above, below] = typographic.map_or([ascent, -descent], |heights| heights.map(f64::from));
        let top = if above > below { above / (above - below) } else { 1.0 };
        FaceMetrics { ascent, descent, cap_height: line.cap_height.map(f64::from), top }
    }

    /// Its fonts, with the best for this weight first.
    pub(super) fn cuts(&self, is_bold: bool) -> &[Arc<Cut>] {
        &self.cuts[usize::from(is_bold)]
    }
}
