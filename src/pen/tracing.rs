//! Draws a shape in part: its lines as far as they have got, and its other marks faintly.

use super::bounds::length;
use super::held_lines::HeldLines;
use super::primitives::Pen;
use super::style::Ink;
use crate::picture::Mark;

impl Pen {
    /// Keeps back the lines that it is asked for, until [`Self::release_lines`].
    pub fn hold_lines(&mut self) {
        self.held_lines = Some(Vec::new());
    }

    pub fn release_lines(&mut self) -> HeldLines {
        HeldLines(self.held_lines.take().unwrap_or_default())
    }

    /// Cuts lines short at a share of their length. Only what is on the canvas counts, so that their end is never away.
    pub fn shorten(&mut self, HeldLines(lines): &mut HeldLines, share: f64) {
        let outer = self.transform();
        let mut steps = Vec::new();
        for (number, line) in lines.iter().enumerate() {
            self.set_transform(line.transform);
            let view = self.view().grown(line.stroke.weight * self.pixels_per_unit() / 2.0);
            for (place, pair) in line.points.windows(2).enumerate() {
                let [from, to] = [pair[0], pair[1]].map(|point| self.pixel(point));
                if let Some([enters, leaves]) = view.segment(from, to) {
                    let [unseen, seen, whole] = [enters - from, leaves - enters, to - from].map(length);
                    steps.push(SeenStep { line: number, place, unseen, seen, whole });
                }
            }
        }
        self.set_transform(outer);

        let mut left = share * steps.iter().map(|step| step.seen).sum::<f64>();
        for step in steps {
            if left < step.seen {
                lines.truncate(step.line + 1);
                let points = &mut lines[step.line].points;
                let end = points[step.place].lerp(points[step.place + 1], (step.unseen + left) / step.whole);
                points.truncate(step.place + 1);
                return points.push(end);
            }
            left -= step.seen;
        }
    }

    /// Draws lines that were held, which are all in one ink.
    pub fn draw_held(&mut self, HeldLines(lines): &HeldLines) {
        let outer = self.transform();
        self.in_one_coat(|pen| {
            for line in lines {
                pen.set_transform(line.transform);
                pen.line(&line.points, false, &line.stroke);
            }
        });
        self.set_transform(outer);
    }

    /// Fades all but the `first` marks. `opacity` is given each, with its number among them.
    pub fn fade_since(&mut self, first: usize, opacity: impl Fn(usize, &Mark) -> f64) {
        let mut marks = self.marks()[first..].to_vec();
        self.undo_to(first);
        for (number, mark) in marks.iter_mut().enumerate() {
            mark.paint = Ink { paint: mark.paint, blend: mark.blend }.faded(opacity(number, mark)).paint;
        }
        marks.retain(|mark| !mark.paint.is_invisible());
        self.repeat(&marks);
    }
}

/// A straight piece of a held line that crosses the canvas. Its lengths are in pixels.
struct SeenStep {
    line: usize,
    /// Of the point that it starts from.
    place: usize,
    /// Before it enters the canvas.
    unseen: f64,
    seen: f64,
    whole: f64,
}
