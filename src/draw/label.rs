//! The label of an arrow or an arc: its text, the spots where it may stand, and how it is written on its plate.

use super::reader::{Instance, ValueReader};
use crate::colour::Rgba;
use crate::pen::shapes::rect;
use crate::pen::{Bounds, Ink, Pen, Style};
use crate::picture::{Blend, Paint};
use crate::scene::LabelFormulas;
use crate::text::{Align, CAP_HEIGHT, Fonts, LINE_HEIGHT, Lettering, Typesetter};
use crate::vector::{Vec2, vec2};

/// How much of what lies behind a plate is hidden, of 255.
const PLATE_ALPHA: u32 = 215;

/// A label as it reads in one frame.
pub struct Label {
    pub id: Instance,
    text: String,
    pub size: f64,
    paint: Paint,
    /// The width and height of its plate.
    pub extent: Vec2,
    /// Where it may stand, best first.
    pub spots: Vec<LabelSpot>,
}

/// A place for a label: it lies wholly beyond `anchor`, in the direction of the unit vector `away`.
#[derive(Clone, Copy)]
pub struct LabelSpot {
    pub anchor: Vec2,
    pub away: Vec2,
    /// A label leaves any other spot as soon as an ideal one is free.
    pub is_ideal: bool,
}

impl LabelSpot {
    /// The centre of a plate here that reaches `half` to either side of it.
    pub fn centre_for(self, half: Vec2) -> Vec2 {
        let lean = |part: f64| (part * 2.0).clamp(-1.0, 1.0);
        let offset = vec2(half.x * lean(self.away.x), half.y * lean(self.away.y));
        let needed = half.x * self.away.x.abs() + half.y * self.away.y.abs();
        self.anchor + offset + self.away * (needed - offset.dot(self.away))
    }
}

impl Label {
    /// Fills in a label's text and measures it. There is none if nothing of it would show.
    pub fn new(
        label: &LabelFormulas,
        paint: Paint,
        spots: Vec<LabelSpot>,
        read: &mut ValueReader,
        typesetter: &mut Typesetter,
    ) -> Option<Self> {
        let text = read.words(&label.template);
        let size = read.number(&label.size);
        if size <= 0.0 || text.is_empty() || spots.is_empty() {
            return None;
        }
        let width = typesetter.width(&text, &Lettering::new(&read.store().model().fonts, size, Align::Center));
        let extent = vec2(width + 0.4 * size, (1.2 + (text.lines().count() - 1) as f64 * LINE_HEIGHT) * size);
        Some(Self { id: read.instance(label.id), text, size, paint, extent, spots })
    }

    /// Writes it at the left of its `room`, on a plate of the `paper`'s colour.
    pub fn write(&self, pen: &mut Pen, typesetter: &mut Typesetter, room: Bounds, fonts: &Fonts, paper: Rgba) {
        let plate = Bounds::at(room.low, self.extent);
        let alpha = u32::from(self.paint.colour().alpha()) * PLATE_ALPHA / 255;
        rect(pen, plate, 0.3 * self.size, &Style::filled(paper.with_alpha(alpha as u8)));
        let baseline = plate.low + vec2(self.extent.x / 2.0, (0.56 + CAP_HEIGHT / 2.0) * self.size);
        let style = Style::filled(Ink { paint: self.paint, blend: Blend::Over });
        typesetter.write(pen, &self.text, baseline, &Lettering::new(fonts, self.size, Align::Center), &style);
    }
}
