//! Lays a formula out as glyphs, rules and inserts, and keeps the layout while its inserts keep their sizes.

use std::collections::HashMap;
use std::sync::Arc;

use ratex_layout::FallbackGlyphMetrics;
use ratex_types::color::Color;
use ratex_types::display_item::{DisplayItem, DisplayList};

use super::rules;
use crate::colour::Rgba;
use crate::fingerprint::mix;
use crate::text::block::{Align, BlockBuilder, LineExtent, PlacedRun, TextBlock};
use crate::text::clusters::{MINUS, WORD_JOINER};
use crate::text::colour_glyph::Tint;
use crate::text::font_style::FontStyle;
use crate::text::fonts::Fonts;
use crate::text::paragraphs::ParagraphCache;
use crate::text::prose::Prose;
use crate::text::runs::TextRun;
use crate::text::shaper::{RunShaper, ShapedRun};
use crate::text::tex::{FilledMaths, Insert, InsertContent, Maths, for_inserts, glyph_source, is_in_serif};
use crate::vector::{Vec2, vec2};

/// TeX's letters are small for their em. At this scale they look as large as the words around them.
const SCALE: f64 = 1.16;
/// The height of TeX's digits, in ems. A live value always counts as this tall, so that nothing around it moves.
const DIGIT_HEIGHT: f64 = 0.644_44;

/// One thing in a laid out formula, in the formula's ems from the left end of its baseline.
struct MathsItem {
    content: ItemContent,
    at: Vec2,
    scale: f64,
    colour: Color,
}

/// What an item draws.
enum ItemContent {
    /// A glyph, a rule or a stretched sign.
    Run(Arc<ShapedRun>),
    /// The insert with this number.
    Insert(usize),
}

/// A formula whose inserts have certain sizes.
struct MathsLayout {
    items: Vec<MathsItem>,
    /// In the ems of the text around it.
    extent: LineExtent,
}

/// The formulas that have been laid out.
#[derive(Default)]
pub struct MathsCache {
    /// By a fingerprint of the formula and of its inserts' sizes.
    layouts: HashMap<u64, MathsLayout>,
    /// By a fingerprint of the text's fonts and the insert's style.
    insert_fonts: HashMap<u64, Fonts>,
    /// How many items it keeps.
    pub load: usize,
}

impl MathsCache {
    /// Adds a formula at the end of a line.
    pub(in crate::text) fn add(
        &mut self,
        block: &mut BlockBuilder,
        paragraphs: &mut ParagraphCache,
        filled: &FilledMaths,
        fonts: &Fonts,
    ) {
        let maths = &*filled.maths;
        let set = |insert| self.set_insert(paragraphs, filled.words_of(insert), insert.style, fonts);
        let inserts: Vec<_> = maths.inserts.iter().map(set).collect();
        let start = mix(maths.fingerprint, fonts.fingerprint(FontStyle::PLAIN));
        let key = inserts.iter().map(|insert| (insert.width() * 1e4).round() as u64).fold(start, mix);
        let layout = self.layouts.entry(key).or_insert_with(|| {
            let sizes = maths.inserts.iter().zip(&inserts).map(|(insert, set)| (insert.stand_in, size_of(insert, set)));
            let list = ratex_layout::to_display_list(&maths.lay_out(sizes.collect()));
            self.load += 1 + list.items.len();
            MathsLayout::new(&list, maths, &mut paragraphs.shaper)
        });

        let mut runs = Vec::with_capacity(layout.items.len());
        for item in &layout.items {
            let tint = colour_of(item.colour, filled).map(Tint::from);
            let mut place = |run: PlacedRun, size: f64| {
                let scale = item.scale * size;
                runs.push(PlacedRun { at: (item.at + run.at * scale) * SCALE, scale: scale * SCALE, tint, ..run });
            };
            match &item.content {
                ItemContent::Run(run) => place(PlacedRun::new(run.clone()), 1.0),
                ItemContent::Insert(number) => {
                    inserts[*number].runs.iter().for_each(|run| place(run.clone(), inserts[*number].size()))
                }
            }
        }
        block.add(runs, layout.extent);
    }

    /// Its size is in the formula's ems.
    fn set_insert(
        &mut self,
        paragraphs: &mut ParagraphCache,
        words: &str,
        style: FontStyle,
        fonts: &Fonts,
    ) -> TextBlock {
        let fonts = self.insert_fonts.entry(fonts.fingerprint(style)).or_insert_with(|| for_inserts(fonts, style));
        // Parted from its digits, a minus keeps its own width, which in TeX's fonts is a digit's and a point's.
        let words = words.replace(MINUS, &String::from_iter([MINUS, WORD_JOINER])).replace(['\n', '\r'], " ");
        let mut line = BlockBuilder::new(Align::Left);
        paragraphs.add(&mut line, &words, fonts, style);
        line.end_line();
        line.finish(Prose::default(), if is_in_serif(&words) { 1.0 } else { 1.0 / SCALE })
    }
}

fn size_of(insert: &Insert, set: &TextBlock) -> FallbackGlyphMetrics {
    let mut size = FallbackGlyphMetrics { width: set.width(), height: 0.0, depth: 0.0 };
    if let InsertContent::Value(_) = insert.content {
        return FallbackGlyphMetrics { height: DIGIT_HEIGHT, ..size };
    }
    for (_, layer, at) in set.layers() {
        let ink = layer.outline.path.bounds();
        size.height = size.height.max(-(at.y + f64::from(ink.top())) * set.size());
        size.depth = size.depth.max((at.y + f64::from(ink.bottom())) * set.size());
    }
    size
}

/// Nothing for black, which stands for the colour of the text. The darkest blues number the formula's own colours.
fn colour_of(colour: Color, filled: &FilledMaths) -> Option<Rgba> {
    let bytes = [colour.r, colour.g, colour.b, colour.a].map(|part| (part * 255.0).round() as u8);
    let number = u32::from_be_bytes([0, bytes[0], bytes[1], bytes[2]]) as usize;
    Some(filled.colours.get(number.checked_sub(1)?).copied().unwrap_or(Rgba(bytes)))
}

impl MathsLayout {
    fn new(list: &DisplayList, maths: &Maths, shaper: &mut RunShaper) -> Self {
        let item = |item: &DisplayItem| {
            let (DisplayItem::GlyphPath { x, y, color, .. }
            | DisplayItem::Line { x, y, color, .. }
            | DisplayItem::Rect { x, y, color, .. }
            | DisplayItem::Path { x, y, color, .. }) = item;
            let (content, scale) = match item {
                DisplayItem::GlyphPath { font, char_code, scale, .. } => {
                    (glyph(font, *char_code, maths, shaper)?, *scale)
                }
                _ => (ItemContent::Run(Arc::new(rules::run_of(item))), 1.0),
            };
            Some(MathsItem { content, at: vec2(*x, y - list.height), scale, colour: *color })
        };
        let extent = LineExtent { width: list.width * SCALE, ascent: list.height * SCALE, descent: list.depth * SCALE };
        Self { items: list.items.iter().filter_map(item).collect(), extent }
    }
}

/// Parsing has made an insert of each character that TeX's fonts lack.
fn glyph(font: &str, code: u32, maths: &Maths, shaper: &mut RunShaper) -> Option<ItemContent> {
    Some(match glyph_source(font, code) {
        Some((cut, letter)) => ItemContent::Run(shaper.shape(&TextRun::lone(letter, &cut), None)),
        None => ItemContent::Insert(maths.insert_for(char::from_u32(code)?)?),
    })
}
