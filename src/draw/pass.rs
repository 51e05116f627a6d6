//! One pass of drawing over a frame: what it may consult, and what it has gathered so far.

use super::history::History;
use super::labels::label::Label;
use super::labels::obstacles::Obstacles;
use super::labels::site::LabelSite;
use super::number_room::NumberRoom;
use super::progress::RevealProgress;
use super::projection::Projection;
use super::reader::ValueReader;
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Template;
use crate::limits;
use crate::pen::{Ink, Pen, Stroke};
use crate::plot_ranges::PlotRanges;
use crate::scene::{LabelFormulas, Model};
use crate::sim::Store;
use crate::text::{Align, Lettering, Prose, Typesetter};
use crate::theme::Theme;
use crate::vector::Vec2;

/// What drawing may consult, besides the present state.
pub struct DrawContext<'m> {
    pub model: &'m Model,
    pub theme: Theme,
    pub history: History,
    pub ranges: PlotRanges,
    pub number_room: NumberRoom,
}

/// A frame while it is being drawn. Its marks gather in the pen.
pub struct DrawPass<'a> {
    pub context: &'a DrawContext<'a>,
    pub pen: &'a mut Pen,
    pub typesetter: &'a mut Typesetter,
    /// From the units of what is being drawn to the pen's.
    pub projection: Projection,
    /// Labels wait until everything else is drawn, so that nothing covers them.
    pub labels: Vec<Label>,
    pub obstacles: Obstacles,
    /// How far the shape that is being drawn has grown.
    pub progress: RevealProgress,
}

/// How much a pass had gathered at some point.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub marks: usize,
    pub labels: usize,
    pub obstacles: usize,
}

impl<'a> DrawPass<'a> {
    pub fn new(
        context: &'a DrawContext<'a>,
        pen: &'a mut Pen,
        typesetter: &'a mut Typesetter,
        projection: Projection,
    ) -> Self {
        Self {
            context,
            pen,
            typesetter,
            projection,
            labels: Vec::new(),
            obstacles: Obstacles::UNWANTED,
            progress: RevealProgress::COMPLETE,
        }
    }

    /// Draws something through another projection.
    #[inline]
    pub fn through<T>(&mut self, projection: Projection, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.projection, projection);
        let drawn = draw(self);
        self.projection = outer;
        drawn
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { marks: self.pen.marks().len(), labels: self.labels.len(), obstacles: self.obstacles.all().len() }
    }

    /// A text as it reads now.
    pub fn words(&self, read: &mut ValueReader, template: &Template) -> Prose {
        self.context.number_room.words(read, template)
    }

    /// Fills in a label's text and measures it, to be written last. One of which nothing would show is left out.
    pub fn add_label(&mut self, read: &mut ValueReader, label: &LabelFormulas, ink: Ink, site: LabelSite) {
        let words = self.words(read, &label.template);
        let size = read.number(&label.size);
        if size > 0.0 && !words.is_empty() && !ink.paint.is_invisible() {
            let block = self.typesetter.set(words, &Lettering::new(&self.context.model.fonts, size, Align::Center));
            self.labels.push(Label::new(read.instance(label.id), block, ink.paint, site, label.at));
        }
    }

    /// Keeps labels off the line through some points.
    #[inline]
    pub fn avoid_line(&mut self, points: impl IntoIterator<Item = Vec2>, stroke: Option<Stroke>) {
        self.obstacles.add_line(points, stroke.map_or(0.0, |stroke| stroke.weight), self.pen.transform());
    }

    /// Keeps labels off the edge of a polygon.
    #[inline]
    pub fn avoid_edge(&mut self, corners: &[Vec2], stroke: Option<Stroke>) {
        self.avoid_line(corners.iter().chain(corners.first()).copied(), stroke);
    }

    /// Takes back all that has been gathered since.
    pub fn undo_to(&mut self, checkpoint: Checkpoint) {
        self.pen.undo_to(checkpoint.marks);
        self.labels.truncate(checkpoint.labels);
        self.obstacles.truncate(checkpoint.obstacles);
    }

    /// Fails, and blames `span`, if the frame is past the limit on shapes.
    #[inline]
    pub fn require_room(&mut self, store: &Store, span: &Span) -> Result<()> {
        if self.pen.has_room(0.0) { Ok(()) } else { Err(too_many_shapes(store, span)) }
    }
}

#[cold]
fn too_many_shapes(store: &Store, span: &Span) -> Error {
    let message = format!("this is past the limit of {} shapes in a frame", limits::grouped(limits::SHAPES));
    let hint = "each repeat, dash, grid line and letter counts; use a lower `count`, or a longer `step` or `dash`";
    store.error(span, &message).hint(hint).into()
}
