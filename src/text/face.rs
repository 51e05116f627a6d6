//! Opens a font file, which may be a collection of fonts.

use std::sync::Arc;

use harfrust::font::Blob;

use super::cut::Cut;

/// More fonts than any real collection has.
const MOST_MEMBERS: u32 = 256;

/// One font file.
pub struct Face {
    /// For regular text, then for bold.
    cuts: [Vec<Arc<Cut>>; 2],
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

    /// Its fonts, with the best for this weight first.
    pub(super) fn cuts(&self, is_bold: bool) -> &[Arc<Cut>] {
        &self.cuts[usize::from(is_bold)]
    }
}
