//! The label of an arrow, a line or a mark: its text, and the room that it takes.

use super::site::{LabelSite, LabelSpot, reading_direction};
use crate::draw::reader::Instance;
use crate::pen::{Affine, Bounds, Ink, Pen, Style};
use crate::picture::{Blend, Paint};
use crate::scene::LabelAt;
use crate::text::TextBlock;
use crate::vector::{Vec2, vec2};

/// The space beside and above a label's letters, in ems.
const MARGIN: f64 = 0.2;
/// The space below their descenders.
const MARGIN_BELOW: f64 = 0.08;

/// A label as it reads in one frame.
pub struct Label {
    pub id: Instance,
    block: TextBlock,
    paint: Paint,
    /// Under 1 while its shape is being revealed.
    pub opacity: f64,
    /// The unit vector that its lines run along, if they are not level.
    direction: Option<Vec2>,
    /// The width and height that it takes on the canvas, with a little space around the letters.
    pub extent: Vec2,
    pub site: LabelSite,
}

impl Label {
    /// `block` is its text, centred.
    pub fn new(id: Instance, block: TextBlock, paint: Paint, site: LabelSite, at: LabelAt) -> Self {
        let level = Self { id, extent: padded_size(&block), block, paint, opacity: 1.0, direction: None, site };
        if at == LabelAt::Along { level.turned() } else { level }
    }

    /// Turned to run along what it names, and never upside down. Its spots become its centres.
    fn turned(mut self) -> Self {
        let size = self.extent;
        let along = reading_direction(self.site.spots[0].away.quarter_turn());
        for spot in &mut self.site.spots {
            *spot = LabelSpot { anchor: spot.anchor + spot.away * (size.y / 2.0), away: Vec2::ZERO, ..*spot };
        }
        let [cos, sin] = [along.x.abs(), along.y.abs()];
        Self { extent: vec2(size.x * cos + size.y * sin, size.x * sin + size.y * cos), direction: Some(along), ..self }
    }

    /// The height of an em.
    pub fn size(&self) -> f64 {
        self.block.size()
    }

    /// Writes it at the left of its `room`, or in the middle if it is turned.
    pub fn write(&self, pen: &mut Pen, room: Bounds) {
        let style = Style::filled(Ink { paint: self.paint, blend: Blend::Over }.faded(self.opacity));
        let size = padded_size(&self.block);
        let from_corner = vec2(size.x / 2.0, MARGIN * self.size() + self.block.ascent());
        let Some(across) = self.direction else { return self.block.write(pen, room.low + from_corner, &style) };
        let level = pen.transform();
        pen.set_transform(level.after(&Affine { origin: room.centre(), across, down: across.quarter_turn() }));
        self.block.write(pen, from_corner - size / 2.0, &style);
        pen.set_transform(level);
    }
}

fn padded_size(block: &TextBlock) -> Vec2 {
    vec2(block.width(), block.height()) + vec2(2.0 * MARGIN, MARGIN + MARGIN_BELOW) * block.size()
}
