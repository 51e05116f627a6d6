//! A formula that has been parsed and is known to lay out, and the same with its live values filled in.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use ratex_layout::{FallbackGlyphMetrics, LayoutBox, LayoutOptions};
use ratex_parser::ParseNode;
use ratex_types::display_item::DisplayItem;
use ratex_types::math_style::MathStyle;

use super::fonts::glyph_source;
use super::mistakes::TexMistake;
use super::source::{Insert, InsertContent, TexSource};
use super::subscripts;
use crate::colour::Rgba;
use crate::fingerprint::mix;
use crate::limits;
use crate::text::font_style::FontStyle;

/// One formula of a text.
#[derive(Debug)]
pub struct Maths {
    pub(super) nodes: Vec<ParseNode>,
    pub inserts: Vec<Insert>,
    /// As the parser saw it.
    pub(super) tex: String,
    /// Whether it is set as a book sets one on a line of its own, with fractions at full size.
    is_display: bool,
    /// Equal for formulas that lay out alike.
    pub fingerprint: u64,
    /// Where the formula of each `\val` is written.
    pub values: Vec<Range<usize>>,
    /// Where the colour of each `\color` and its kin is written.
    pub colours: Vec<Range<usize>>,
}

/// A formula as it reads in one frame.
#[derive(Clone)]
pub struct FilledMaths {
    pub maths: Arc<Maths>,
    /// One for each of its `values`.
    pub values: Vec<String>,
    /// One for each of its `colours`.
    pub colours: Vec<Rgba>,
}

impl Maths {
    pub fn parse(written: &str, is_display: bool, decimal_mark: char) -> Result<Self, TexMistake> {
        let too_large = |message: String| TexMistake::new(0..written.len(), message, "make it several formulas");
        if written.len() > limits::MATHS_BYTES {
            return Err(too_large(format!(
                "this maths is past the limit of {} bytes",
                limits::grouped(limits::MATHS_BYTES)
            )));
        }
        let source = TexSource::new(written, decimal_mark)?;
        let mut nodes = ratex_parser::parse(&source.tex).map_err(|error| {
            let place = error.loc.as_ref().and_then(|place| source.origin(place.start..place.end));
            // What the parser misses at the end has no place of its own.
            TexMistake::of_parser(&error, place.filter(|range| !range.is_empty()).unwrap_or(0..written.len()))
        })?;
        nodes.iter_mut().for_each(subscripts::tuck);
        let fingerprint = written.bytes().map(u64::from).fold(mix(is_display.into(), decimal_mark.into()), mix);
        let TexSource { tex, inserts, values, colours, .. } = source;
        let mut maths = Self { nodes, inserts, tex, is_display, fingerprint, values, colours };

        let trial = maths.lay_out(HashMap::new());
        ratex_layout::validate_layout(&trial)
            .map_err(|cause| too_large(format!("this maths is too large: {cause}")))?;
        for item in ratex_layout::to_display_list(&trial).items {
            if let DisplayItem::GlyphPath { font, char_code, .. } = item
                && glyph_source(&font, char_code).is_none()
            {
                maths.borrow(char::from_u32(char_code).unwrap_or(char::REPLACEMENT_CHARACTER));
            }
        }
        Ok(maths)
    }

    /// Takes a character that TeX's font lacks from the text fonts.
    fn borrow(&mut self, letter: char) {
        if self.insert_for(letter).is_none() {
            let content = InsertContent::Words(letter.into());
            self.inserts.push(Insert { stand_in: letter, content, style: FontStyle::PLAIN });
        }
    }

    /// The number of the insert that a character stands for.
    pub fn insert_for(&self, letter: char) -> Option<usize> {
        self.inserts.iter().position(|insert| insert.stand_in == letter)
    }

    /// The words that text fonts must have.
    pub fn borrowed_words(&self) -> impl Iterator<Item = &str> {
        self.inserts.iter().filter_map(|insert| match &insert.content {
            InsertContent::Words(words) => Some(words.as_str()),
            InsertContent::Value(_) => None,
        })
    }

    /// `sizes` are those of the inserts, by the characters that stand for them.
    pub fn lay_out(&self, sizes: HashMap<char, FallbackGlyphMetrics>) -> LayoutBox {
        let style = if self.is_display { MathStyle::Display } else { MathStyle::Text };
        ratex_layout::layout_with_fallback_metrics(
            &self.nodes,
            &LayoutOptions::default().with_style(style),
            sizes.into(),
        )
    }
}

impl FilledMaths {
    pub fn words_of<'a>(&'a self, insert: &'a Insert) -> &'a str {
        match &insert.content {
            InsertContent::Words(words) => words,
            InsertContent::Value(number) => &self.values[*number],
        }
    }
}
