//! What marks say as text: the words that they are part of, and the glyph that each one is.

use std::sync::Arc;

use harfrust::font::Blob;
use skrifa::FontRef;

/// One whole text. Its marks follow each other, and share it. Only a still has any.
pub struct WrittenText {
    /// As plain text in reading order, with one space between words.
    pub words: String,
    pub writer: TextWriter,
}

/// Who wrote a text.
#[derive(Clone, Copy)]
pub enum TextWriter {
    /// The size is that of its plain words, in pixels to the em.
    Scene { size: f64 },
    /// `text_scale` does not change its texts, and their marks may be scaled afterwards.
    Sketch,
}

/// What an outline is as a part of a text. Its lengths are in ems.
#[derive(Clone)]
pub struct Glyph {
    /// In reading order. Where several outlines stand for characters together, the first has them all.
    pub characters: Box<str>,
    /// Where the characters start on the baseline, from the outline's origin.
    pub start: [f32; 2],
    pub advance: f32,
    pub is_right_to_left: bool,
    /// A font that a file may hold, and the glyph in it that is just this outline.
    pub in_font: Option<(Arc<FontFile>, u16)>,
}

/// A TrueType or OpenType font.
pub struct FontFile {
    pub bytes: Blob,
    /// Its place in a collection.
    pub index: u32,
}

impl FontFile {
    pub fn tables(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, self.index).expect("it opened before")
    }
}

impl WrittenText {
    pub fn new(words: &str, writer: TextWriter) -> Arc<Self> {
        Arc::new(Self { words: words.split_whitespace().collect::<Vec<_>>().join(" "), writer })
    }
}
