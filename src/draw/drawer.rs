//! Draws one panel, frame after frame, and holds what lasts from one frame to the next.

use std::sync::Arc;

use super::depth::DepthOrder;
use super::history::History;
use super::labels::layout::LabelLayout;
use super::labels::obstacles::{CROWD, Obstacle, Obstacles};
use super::layers::{Layers, has_ghosts};
use super::number_room::NumberRoom;
use super::pass::{DrawContext, DrawPass};
use super::projection::Projection;
use super::shapes::{field, text};
use super::strobe::Ghosts;
use super::{input, trial};
use crate::diagnostic::Result;
use crate::formula::Body;
use crate::pen::{Bounds, Pen};
use crate::picture::{Area, Gradient, Mark, OldPaint, Pane, Viewport};
use crate::plot_ranges::PlotRanges;
use crate::scene::{Background, Form, LayerContent, Model};
use crate::sim::{Activity, StateView, Store};
use crate::text::{Caption, Typesetter};
use crate::theme::Theme;

/// Draws one model. What it draws depends only on the steps that it has observed, never on which were drawn.
pub struct Drawer<'m> {
    context: DrawContext<'m>,
    layers: Layers<'m>,
    area: Area,
    scale: f64,
    backdrop: Option<Arc<Gradient>>,
    pen: Pen,
    /// Its marks are never seen. It is for finding where labels go.
    layout_pen: Pen,
    typesetter: Typesetter,
    labels: LabelLayout,
    ghosts: Ghosts,
}

impl<'m> Drawer<'m> {
    pub fn new(model: &'m Model, viewport: Viewport, ranges: PlotRanges) -> Self {
        let theme = Theme::on(model.paper);
        let mut pen = Pen::new(viewport.area.size(), viewport.scale);
        pen.keeps_words = viewport.keeps_words;
        pen.snaps_tiles = !model.has_moving_camera();
        Self {
            context: DrawContext {
                model,
                theme,
                history: History::default(),
                ranges,
                number_room: NumberRoom::default(),
            },
            layers: Layers::new(model),
            area: viewport.area,
            scale: viewport.scale,
            pen,
            backdrop: model.backdrop.as_ref().map(|gradient| gradient.over_canvas(model.size, viewport.scale)),
            layout_pen: Pen::new([0, 0], 1.0),
            typesetter: Typesetter::default(),
            labels: LabelLayout::default(),
            ghosts: Ghosts::default(),
        }
    }

    /// Forgets all but the room for numbers, which is how a rehearsal hands that on.
    pub fn restart(&mut self, viewport: Viewport, ranges: PlotRanges) {
        let number_room = std::mem::take(&mut self.context.number_room);
        *self = Self::new(self.context.model, viewport, ranges);
        self.context.number_room = number_room;
    }

    /// Must see every moment, to move the labels on. Trails and charts take note of the one that `starts_frame`.
    pub fn observe(&mut self, view: &mut StateView, starts_frame: bool) -> Result<()> {
        let projection = unseen_projection(view);
        let is_rehearsal = self.area.pixel_count() == 0;
        if is_rehearsal {
            self.context.number_room.observe(view);
        } else if self.layers.has_labels() {
            self.arrange_labels(view, projection);
        }
        if starts_frame { self.context.history.observe(view, &self.context.ranges, projection.zoom()) } else { Ok(()) }
    }

    /// How the camera sees the present frame.
    pub fn projection(&self, view: &mut StateView) -> Result<Projection> {
        let projection = Projection::read(view)?;
        Ok(if self.context.model.has_panning_camera() { projection.panning(self.scale) } else { projection })
    }

    fn arrange_labels(&mut self, view: &mut StateView, projection: Projection) {
        let model = self.context.model;
        let mut pass = DrawPass::new(&self.context, &mut self.layout_pen, &mut self.typesetter, projection);
        pass.obstacles = Obstacles::WANTED;
        self.layers.find_labels(&mut pass, view);
        if model.input.shows_keys {
            input::cap_bounds(pass.typesetter, model)
                .into_iter()
                .for_each(|cap| pass.obstacles.add(Obstacle::Writing(cap)));
        }
        self.labels.step(&pass.labels, pass.obstacles.into_vec(), model.size);
        self.layout_pen.finish();
    }

    /// Notes in `activity` how far each shape gets that has never been drawn.
    pub fn try_shapes(&mut self, view: &mut StateView, activity: &mut Activity) {
        if activity.is_all_settled() {
            return;
        }
        let mut pass =
            DrawPass::new(&self.context, &mut self.layout_pen, &mut self.typesetter, unseen_projection(view));
        trial::try_all(&mut pass, view, activity);
        self.layout_pen.finish();
    }

    /// What one layer draws in the present frame, as far as it can be drawn.
    pub fn marks_of_layer(&mut self, number: usize, view: &mut StateView) -> Vec<Mark> {
        let mut pass = DrawPass::new(&self.context, &mut self.pen, &mut self.typesetter, unseen_projection(view));
        let _ = self.layers.draw_layer(number, &mut pass, view, &mut DepthOrder::default());
        self.pen.finish()
    }

    /// The extremes of the values that its plots have seen.
    pub fn ranges_seen(&self) -> &PlotRanges {
        &self.context.history.charts.ranges_seen
    }

    pub fn draw(&mut self, view: &mut StateView) -> Result<Pane> {
        let model = self.context.model;
        let projection = self.projection(view)?;
        let mut pass = DrawPass::new(&self.context, &mut self.pen, &mut self.typesetter, projection);
        let mut order = self.layers.draw(&mut pass, view, |_| true)?;
        let mut rooms = Vec::new();
        for label in pass.labels {
            let room = self.labels.room_for(&label, model.size);
            rooms.push((room, label.opacity));
            label.write(pass.pen, room);
        }
        self.draw_input(view.store(), projection);

        let mut marks = self.pen.finish();
        self.make_way_for_labels(&mut marks, &order, &rooms);
        self.ghosts.insert_before(&mut marks, &mut order);
        let lasting = order.sort(&mut marks);
        let background = self.context.model.background;
        let mut pane = Pane::wiped(self.area, background.colour(), marks);
        pane.backdrop = self.backdrop.clone();
        match background {
            Background::Clear | Background::Solid(_) => {}
            // The set-up is not a step, so showing it must not change what later frames look like.
            Background::Fading(_) if view.store().frame() == 0 => pane.old_paint = OldPaint::Keep { fade: 0 },
            Background::Fading(colour) => {
                pane.old_paint = OldPaint::Keep { fade: colour.alpha() };
                pane.lasting = lasting;
            }
        }
        Ok(pane)
    }

    /// The caption as it reads now, if there is one and it needs no body which is not there.
    pub fn caption(&self, view: &mut StateView) -> Result<Option<Caption<'m>>> {
        let DrawContext { model, number_room, .. } = &self.context;
        model.caption.as_ref().map_or(Ok(None), |caption| text::caption(view, caption, number_room))
    }

    /// A field leaves a label nowhere to go, so its arrows give way instead.
    fn make_way_for_labels(&self, marks: &mut [Mark], order: &DepthOrder, rooms: &[(Bounds, f64)]) {
        if !(1..=CROWD).contains(&rooms.len()) {
            return;
        }
        for (depth, run) in order.runs() {
            if let LayerContent::Shape(shape) = &self.context.model.layers[depth.layer].content
                && matches!(shape.form, Form::Field { .. })
            {
                field::fade_under(&mut marks[run], rooms, self.pen.pixels_per_unit());
            }
        }
    }

    fn draw_input(&mut self, store: &Store, projection: Projection) {
        let DrawContext { model, theme, .. } = &self.context;
        if model.input.shows_keys {
            input::key_caps(&mut self.pen, &mut self.typesetter, model, store.frame(), theme);
        }
        if model.input.shows_mouse {
            let tip = projection.point(store.vector(Body::WORLD, model.input.mouse.slot));
            input::pointer(&mut self.pen, model, store.frame(), tip, theme);
        }
    }

    /// Remembers the bodies as they are now, with only `strength` of their colour. `projection` is that of the frame
    /// that will show them.
    pub fn leave_ghosts(&mut self, view: &mut StateView, strength: f64, projection: Projection) -> Result<()> {
        self.pen.count_shapes(self.ghosts.mark_count() as f64);
        let mut pass = DrawPass::new(&self.context, &mut self.pen, &mut self.typesetter, projection);
        let order = self.layers.draw(&mut pass, view, has_ghosts)?;
        self.ghosts.add(self.pen.finish(), order, strength, self.context.theme.paper);
        Ok(())
    }
}

/// For a pass whose marks are not seen. A camera that cannot be read is an error only in a frame that is shown.
pub fn unseen_projection(view: &mut StateView) -> Projection {
    Projection::read(view).unwrap_or(Projection::NONE)
}
