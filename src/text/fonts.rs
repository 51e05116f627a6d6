//! The built-in and the user's fonts: which one has a character, and where its glyphs go.

use std::sync::{Arc, LazyLock};

use harfrust::font::Blob;
use harfrust::{Buffer, Feature, Font, ShapeOptions, ShaperFont, Tag};
use indexmap::IndexMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder};
use unicode_normalization::UnicodeNormalization;

use crate::fingerprint::mix;

macro_rules! built_in {
    ($file:literal) => {
        LazyLock::new(|| {
            static BYTES: &[u8] = include_bytes!(concat!("../../assets/fonts/", $file));
            Face::new(Blob::from(BYTES)).expect("a built-in font is sound")
        })
    };
}

// Each is opened only when a character gets as far as asking it.
static LIBERATION: [LazyLock<Arc<Face>>; 2] =
    [built_in!("LiberationSans-Regular.ttf"), built_in!("LiberationSans-Bold.ttf")];
static PRETENDARD: [LazyLock<Arc<Face>>; 2] = [built_in!("Pretendard-Regular.otf"), built_in!("Pretendard-Bold.otf")];
static DEJAVU: LazyLock<Arc<Face>> = built_in!("DejaVuSans.ttf");

/// One font file.
pub struct Face {
    bytes: Blob,
    font: Font,
}

impl Face {
    /// Opens a TrueType or OpenType font that has outlines.
    pub fn new(bytes: impl Into<Blob>) -> Option<Arc<Self>> {
        let bytes = bytes.into();
        FontRef::from_index(&bytes, 0).ok()?.outline_glyphs().format()?;
        let font = Font::new(bytes.clone(), 0).filter(|font| font.units_per_em() > 0)?;
        Some(Arc::new(Self { bytes, font }))
    }

    fn tables(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, 0).expect("it opened before")
    }

    fn has(&self, letter: char) -> bool {
        ShaperFont::new(&self.font).nominal_glyph(letter.into()).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// A glyph's outline, one unit to the em and with y down. A space has none.
    pub fn outline(&self, glyph: u32) -> Option<Path> {
        let mut pen = PathPen(PathBuilder::new());
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        self.tables().outline_glyphs().get(GlyphId::new(glyph))?.draw(settings, &mut pen).ok()?;
        let per_unit = 1.0 / f32::from(self.font.units_per_em());
        pen.0.finish()?.transform(tiny_skia::Transform::from_scale(per_unit, -per_unit))
    }

    fn shape(self: &Arc<Self>, text: &str, line: &mut GlyphLine) {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        // Digits of one width keep a changing number still.
        let tabular =
            [Feature::new(Tag::new(b"tnum"), text.contains(|letter: char| letter.is_ascii_digit()).into(), ..)];
        let options = ShapeOptions::new().features(&tabular);
        harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, options)
            .expect("a fresh buffer with a direction can be shaped");
        let ems = |units: i32| f64::from(units) / f64::from(self.font.units_per_em());
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let x = line.width + ems(place.x_offset);
            let y = -ems(place.y_offset);
            line.glyphs.push(Glyph { face: self.clone(), id: info.glyph_id, x, y });
            line.width += ems(place.x_advance);
        }
    }
}

/// The fonts that a text tries in turn: the user's, then the built-in ones.
#[derive(Clone, Default)]
pub struct Fonts {
    own: Vec<Arc<Face>>,
}

/// A line of text, measured in ems.
#[derive(Default)]
pub struct GlyphLine {
    pub glyphs: Vec<Glyph>,
    pub width: f64,
}

/// One glyph of a line, and where it stands, in ems.
pub struct Glyph {
    pub face: Arc<Face>,
    pub id: u32,
    pub x: f64,
    pub y: f64,
}

impl Fonts {
    /// These fonts, with some more to try first. Each is listed once.
    #[must_use]
    pub fn behind(&self, first: Vec<Arc<Face>>) -> Self {
        let faces = first.into_iter().chain(self.own.iter().cloned());
        let distinct: IndexMap<_, _> = faces.map(|face| (Arc::as_ptr(&face), face)).collect();
        Self { own: distinct.into_values().collect() }
    }

    /// How many there are besides the built-in ones.
    pub fn own_count(&self) -> usize {
        self.own.len()
    }

    /// Tells it from other lists of fonts, while the program runs.
    pub fn fingerprint(&self) -> u64 {
        self.own.iter().map(|face| Arc::as_ptr(face).addr() as u64).fold(0, mix)
    }

    fn face_for(&self, letter: char, bold: bool) -> Option<&Arc<Face>> {
        let built_in = [&LIBERATION[usize::from(bold)], &PRETENDARD[usize::from(bold)], &DEJAVU];
        self.own.iter().chain(built_in.into_iter().map(|face| &**face)).find(|face| face.has(letter))
    }

    /// The first character of `text` that no font has.
    pub fn missing(&self, text: &str) -> Option<char> {
        printable(text).find(|letter| *letter != '\n' && self.face_for(*letter, false).is_none())
    }

    pub fn shape(&self, text: &str, bold: bool) -> GlyphLine {
        let face_for = |letter| self.face_for(letter, bold).or_else(|| self.face_for(letter, false));
        let letters: Vec<_> = printable(text).filter_map(|letter| Some((letter, face_for(letter)?))).collect();
        let mut line = GlyphLine::default();
        for run in letters.chunk_by(|a, b| Arc::ptr_eq(a.1, b.1)) {
            run[0].1.shape(&run.iter().map(|letter| letter.0).collect::<String>(), &mut line);
        }
        line
    }
}

/// The text composed, with tabs as spaces, and without returns or variation selectors.
fn printable(text: &str) -> impl Iterator<Item = char> {
    let visible = text.nfc().filter(|letter| !matches!(letter, '\r' | '\u{fe00}'..='\u{fe0f}'));
    visible.map(|letter| if letter == '\t' { ' ' } else { letter })
}

/// Collects a glyph's outline as a path.
struct PathPen(PathBuilder);

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
