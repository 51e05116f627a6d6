//! The labels of arrows and arcs. They are gathered as shapes are drawn, and written last, each on
//! a plate of the background's colour.

use super::arrangement::{Arrangement, Spot};
use super::clip::Bounds;
use super::pen::Pen;
use super::reader::Reader;
use super::style::Style;
use super::text::{CAP_HEIGHT, CENTRE, LINE_HEIGHT, Lettering, Typesetter};
use crate::colour::Rgba;
use crate::picture::Ink;
use crate::scene::{self, Model};
use crate::vector::{Vec2, vec2};

/// How much of what lies behind a plate is hidden, of 255.
const PLATE_ALPHA: u32 = 215;

/// The label's number in the model, its body's id, and its repeat.
pub type LabelId = (usize, u64, u64);

pub struct Label {
    pub id: LabelId,
    pub text: String,
    pub size: f64,
    pub ink: Ink,
    /// The width and height of its plate.
    pub extent: Vec2,
    /// Where it may stand, best first.
    pub spots: Vec<Spot>,
}

impl Label {
    /// Fills in a label's text and measures it. There is none if nothing of it would show.
    pub fn new(
        label: &scene::LabelFormulas,
        ink: Ink,
        spots: Vec<Spot>,
        read: &mut Reader,
        typesetter: &mut Typesetter,
    ) -> Option<Self> {
        let text = read.words(&label.template);
        let size = read.number(&label.size);
        if size <= 0.0 || text.is_empty() || spots.is_empty() {
            return None;
        }
        let width = typesetter.width(&text, &Lettering::new(&read.state.model.fonts, size, CENTRE));
        let extent = vec2(width + 0.4 * size, (1.2 + (text.lines().count() - 1) as f64 * LINE_HEIGHT) * size);
        let id = (label.id, read.state.id(read.focus.own), read.focus.counter as u64);
        Some(Self { id, text, size, ink: Ink { adds: false, ..ink }, extent, spots })
    }

    pub fn write(&self, pen: &mut Pen, arrangement: &Arrangement, model: &Model, paper: Rgba) {
        let plate = Bounds::at(arrangement.room_for(self, model.size).low, self.extent);
        let alpha = u32::from(self.ink.colour.alpha()) * PLATE_ALPHA / 255;
        pen.rect(plate, 0.3 * self.size, &Style::filled(paper.with_alpha(alpha as u8)));
        let baseline = plate.low + vec2(self.extent.x / 2.0, (0.56 + CAP_HEIGHT / 2.0) * self.size);
        pen.write(&self.text, baseline, &Lettering::new(&model.fonts, self.size, CENTRE), &Style::filled(self.ink));
    }
}
