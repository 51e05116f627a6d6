//! Draws one panel, frame after frame, and holds what lasts from one frame to the next.

use super::history::History;
use super::input;
use super::label_layout::LabelLayout;
use super::layers::{Layers, has_ghosts};
use super::pass::{DrawContext, DrawPass};
use super::strobe::Ghosts;
use crate::diagnostic::Result;
use crate::formula::Body;
use crate::pen::Pen;
use crate::picture::{Area, OldPaint, Pane, Viewport};
use crate::plot_ranges::PlotRanges;
use crate::scene::{Background, Model};
use crate::sim::{StateView, Store};
use crate::text::Typesetter;
use crate::theme::Theme;

/// Draws one model. What it draws depends only on the steps that it has observed, never on which were drawn.
pub struct Drawer<'m> {
    context: DrawContext<'m>,
    layers: Layers<'m>,
    area: Area,
    pen: Pen,
    /// Its marks are never seen. It is for finding where labels go.
    layout_pen: Pen,
    typesetter: Typesetter,
    labels: LabelLayout,
    ghosts: Ghosts,
}

impl<'m> Drawer<'m> {
    pub fn new(model: &'m Model, viewport: Viewport, ranges: PlotRanges) -> Self {
        let theme = Theme::on(model.background.colour());
        Self {
            context: DrawContext { model, theme, history: History::default(), ranges },
            layers: Layers::new(model),
            area: viewport.area,
            pen: Pen::new(viewport.area.size(), viewport.scale),
            layout_pen: Pen::new([0, 0], 1.0),
            typesetter: Typesetter::default(),
            labels: LabelLayout::default(),
            ghosts: Ghosts::default(),
        }
    }

    /// Must see every step, for the sake of trails, plots and labels.
    pub fn observe(&mut self, view: &mut StateView) -> Result<()> {
        if self.layers.have_labels_to_arrange() {
            let mut pass = DrawPass::new(&self.context, &mut self.layout_pen, &mut self.typesetter);
            self.layers.find_labels(&mut pass, view);
            self.labels.step(&pass.labels, pass.obstacles, self.context.model.size);
            self.layout_pen.finish();
        }
        self.context.history.observe(view)
    }

    /// The extremes of the values that its plots have seen.
    pub fn ranges_seen(&self) -> &PlotRanges {
        self.context.history.ranges_seen()
    }

    pub fn draw(&mut self, view: &mut StateView) -> Result<Pane> {
        let DrawContext { model, theme, .. } = &self.context;
        let mut pass = DrawPass::new(&self.context, &mut self.pen, &mut self.typesetter);
        let order = self.layers.draw(&mut pass, view, |_| true)?;
        for label in pass.labels {
            let room = self.labels.room_for(&label, model.size);
            label.write(pass.pen, pass.typesetter, room, &model.fonts, theme.paper);
        }
        self.draw_input(view.store());

        let mut marks = self.pen.finish();
        let counts = order.sort(&mut marks);
        self.ghosts.insert_among(&mut marks, counts.backdrop, counts.layered);
        let background = self.context.model.background;
        let mut pane = Pane::wiped(self.area, background.colour(), marks);
        match background {
            Background::Clear | Background::Solid(_) => {}
            // The set-up is not a step, so showing it must not change what later frames look like.
            Background::Fading(_) if view.store().frame() == 0 => pane.old_paint = OldPaint::Keep { fade: 0 },
            Background::Fading(colour) => {
                pane.old_paint = OldPaint::Keep { fade: colour.alpha() };
                pane.lasting = counts.lasting;
            }
        }
        Ok(pane)
    }

    fn draw_input(&mut self, store: &Store) {
        let DrawContext { model, theme, .. } = &self.context;
        if model.input.shows_keys {
            input::key_caps(&mut self.pen, &mut self.typesetter, model, store.frame(), theme);
        }
        if model.input.shows_mouse {
            let tip = store.vector(Body::WORLD, model.input.mouse.slot);
            input::pointer(&mut self.pen, model, store.frame(), tip, theme);
        }
    }

    /// Remembers the bodies as they are now, with only `strength` of their colour.
    pub fn leave_ghosts(&mut self, view: &mut StateView, strength: f64) -> Result<()> {
        self.pen.count_shapes(self.ghosts.mark_count() as f64);
        let mut pass = DrawPass::new(&self.context, &mut self.pen, &mut self.typesetter);
        let order = self.layers.draw(&mut pass, view, has_ghosts)?;
        let mut marks = self.pen.finish();
        order.sort(&mut marks);
        self.ghosts.add(marks, strength, self.context.theme.paper);
        Ok(())
    }
}
