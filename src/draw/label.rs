//! The label of an arrow or an arc: its text, what it names, and the spots where it may stand.

use super::reader::{Instance, ValueReader};
use crate::pen::{Bounds, Ink, Pen, Style};
use crate::picture::{Blend, Paint};
use crate::scene::LabelFormulas;
use crate::text::{Align, CAP_HEIGHT, Fonts, LINE_HEIGHT, Lettering, Typesetter};
use crate::vector::{Vec2, vec2};

/// A label as it reads in one frame.
pub struct Label {
    pub id: Instance,
    text: String,
    pub size: f64,
    paint: Paint,
    /// Its width and height, with a little space around the letters.
    pub extent: Vec2,
    pub site: LabelSite,
}

/// What a label names, and where it may stand.
pub struct LabelSite {
    /// The point that it moves with, such as an arrow's tip.
    pub pivot: Vec2,
    /// The arrow that it must be nearer to than to any other.
    pub arrow: Option<[Vec2; 2]>,
    /// Best first. They are the same spots in every frame, moved with what they are beside.
    pub spots: Vec<LabelSpot>,
}

/// A place for a label: it lies wholly beyond `anchor`, in the direction of the unit vector `away`.
#[derive(Clone, Copy)]
pub struct LabelSpot {
    pub anchor: Vec2,
    pub away: Vec2,
    /// How much worse it is than an ideal spot, where 1 is as bad as hiding something.
    pub drawback: f64,
}

impl LabelSpot {
    /// The centre of a label here that reaches `half` to either side of it.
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
        site: LabelSite,
        read: &mut ValueReader,
        typesetter: &mut Typesetter,
    ) -> Option<Self> {
        let text = read.words(&label.template);
        let size = read.number(&label.size);
        if size <= 0.0 || text.is_empty() {
            return None;
        }
        let width = typesetter.width(&text, &Lettering::new(&read.store().model().fonts, size, Align::Center));
        let extent = vec2(width + 0.4 * size, (1.2 + (text.lines().count() - 1) as f64 * LINE_HEIGHT) * size);
        Some(Self { id: read.instance(label.id), text, size, paint, extent, site })
    }

    /// Writes it at the left of its `room`.
    pub fn write(&self, pen: &mut Pen, typesetter: &mut Typesetter, room: Bounds, fonts: &Fonts) {
        let baseline = room.low + vec2(self.extent.x / 2.0, (0.56 + CAP_HEIGHT / 2.0) * self.size);
        let style = Style::filled(Ink { paint: self.paint, blend: Blend::Over });
        typesetter.write(pen, &self.text, baseline, &Lettering::new(fonts, self.size, Align::Center), &style);
    }
}
