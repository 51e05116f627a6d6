//! One pass over a frame: draws bodies and shapes, and refuses those that cannot be drawn.

use super::arrangement::Obstacle;
use super::characters;
use super::clip::Bounds;
use super::history::{History, Ranges};
use super::labels::Label;
use super::pen::Pen;
use super::pose::Pose;
use super::reader::Reader;
use super::theme::Theme;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::formula::{Body, Focus};
use crate::limits;
use crate::scene::{Appearance, Look, Model, Shape, row};
use crate::sim::State;
use crate::vector::{Vec2, vec2};

/// How far a beak or an ear reaches, in radii.
const FEATURE_REACH: f64 = 1.35;

/// What shapes may consult.
pub struct Setting<'s> {
    pub model: &'s Model,
    pub theme: Theme,
    pub history: History,
    pub ranges: Ranges,
}

/// A frame while it is being drawn. Its marks gather in the pen.
pub struct Draft<'a> {
    pub setting: &'a Setting<'a>,
    pub pen: &'a mut Pen,
    /// Labels wait until everything else is drawn, so that nothing covers them.
    pub labels: Vec<Label>,
    pub obstacles: Vec<Obstacle>,
}

impl<'a> Draft<'a> {
    pub fn new(setting: &'a Setting<'a>, pen: &'a mut Pen) -> Self {
        Self { setting, pen, labels: Vec::new(), obstacles: Vec::new() }
    }

    /// Keeps labels off a body.
    pub fn avoid(&mut self, body: Body, state: &mut State) {
        let radius = self.reach_of(body, &mut Reader::new(state, Focus::on(body)));
        if state.require().is_ok() && radius > 0.0 {
            self.obstacles.push(Obstacle::Body { centre: state.vector(body, row::POS), radius });
        }
    }

    /// How far from its centre a body's look reaches.
    pub fn reach_of(&self, body: Body, read: &mut Reader) -> f64 {
        let group = &self.setting.model.groups[body.group];
        let Some(appearance) = &group.appearance else { return 0.0 };
        let radius = read.value(&group.size).number() / 2.0;
        match &appearance.looks[read.value(&appearance.look).index()] {
            Look::Chick | Look::Cat | Look::Square => radius * FEATURE_REACH,
            Look::Shapes(shapes) if shapes.is_empty() => 0.0,
            _ => radius,
        }
    }

    #[inline]
    pub fn body(&mut self, body: Body, appearance: &Appearance, state: &mut State) -> Result<()> {
        let group = &self.setting.model.groups[body.group];
        let pos = state.vector(body, row::POS);
        let mut read = Reader::new(state, Focus::on(body));
        let radius = read.number(&group.size) / 2.0;
        let look = &appearance.looks[read.value(&appearance.look).index()];
        if let Look::Circle = look {
            self.pen.circle(pos, radius, &read.style(&appearance.paint));
        } else if radius >= 0.0 {
            self.pen.pose = Pose::new(pos, read.number(&appearance.angle), read.value(&appearance.flip).is_true());
            read.state.require()?;
            match look {
                Look::Shapes(shapes) => shapes.iter().try_for_each(|shape| self.shape(shape, body, read.state))?,
                _ if radius == 0.0 => {}
                Look::Chick => characters::chick(self.pen, radius, &read.style(&appearance.paint)),
                Look::Seed => characters::seed(self.pen, radius, &read.style(&appearance.paint)),
                Look::Cat => characters::cat(self.pen, radius, &read.style(&appearance.paint)),
                Look::Square | Look::Circle => {
                    let half = vec2(radius, radius);
                    self.pen.rect(Bounds::at(Vec2::ZERO - half, half * 2.0), 0.0, &read.style(&appearance.paint));
                }
            }
            self.pen.pose = Pose::NONE;
        }
        read.state.require()?;
        self.vet(&read, &group.span)
    }

    /// Draws each repeat of a shape. One that reads a body which is not there is left out.
    pub fn shape(&mut self, shape: &Shape, body: Body, state: &mut State) -> Result<()> {
        let mut read = Reader::new(state, Focus::on(body));
        let count = read.number(&shape.count).floor();
        let count = if read.state.found_all()? && self.pen.has_room(count) { count as usize } else { 0 };
        for repeat in 0..count {
            read.focus.counter = repeat as f64;
            let marks = self.pen.marks.len();
            let labels = self.labels.len();
            let obstacles = self.obstacles.len();
            if read.value(&shape.when).is_true() {
                self.form(&shape.form, &shape.paint, &mut read);
            }
            if !read.state.found_all()? {
                self.pen.marks.truncate(marks);
                self.labels.truncate(labels);
                self.obstacles.truncate(obstacles);
                read.is_sound = true;
            }
            // A repeat that leaves no mark still takes time.
            if self.pen.marks.len() == marks {
                self.pen.charge(1.0);
            }
            self.vet(&read, &shape.span)?;
        }
        self.vet(&read, &shape.span)
    }

    #[inline]
    fn vet(&mut self, read: &Reader, span: &Span) -> Result<()> {
        if read.is_sound && self.pen.has_room(0.0) { Ok(()) } else { Err(refusal(read, span).into()) }
    }
}

#[cold]
fn refusal(read: &Reader, span: &Span) -> Diagnostic {
    if read.is_sound {
        let message = format!("this is past the limit of {} shapes in a frame", limits::grouped(limits::SHAPES));
        read.state
            .error(span, &message)
            .hint("each repeat, dash, grid line and letter counts; use a lower `count`, or a longer `step` or `dash`")
    } else {
        read.state
            .error(span, "a value that is needed to draw this is NaN or infinite")
            .hint("look for a division by zero, or the root of a negative")
    }
}
