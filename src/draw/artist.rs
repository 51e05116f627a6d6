//! Draws one model, frame after frame, and holds what lasts from one to the next.

use super::arrangement::Arrangement;
use super::draft::{Draft, Setting};
use super::history::{History, Ranges};
use super::input;
use super::layers::{Layers, has_ghosts};
use super::pen::Pen;
use super::strobe::Ghosts;
use super::theme::Theme;
use crate::diagnostic::Result;
use crate::formula::{Body, Env};
use crate::picture::{Area, Pane, Trails};
use crate::scene::{Background, Model};
use crate::sim::State;

/// What it draws depends only on the steps that it has observed, never on which were drawn.
pub struct Artist<'s> {
    setting: Setting<'s>,
    layers: Layers<'s>,
    area: Area,
    pen: Pen,
    /// Its marks are never seen. It is for finding where labels go.
    spare_pen: Pen,
    arrangement: Arrangement,
    ghosts: Ghosts,
}

impl<'s> Artist<'s> {
    pub fn new(model: &'s Model, area: Area, scale: f64, ranges: Ranges) -> Self {
        let theme = Theme::on(model.background.colour());
        Self {
            setting: Setting { model, theme, history: History::default(), ranges },
            layers: Layers::new(model),
            area,
            pen: Pen::new([area.width, area.height], scale),
            spare_pen: Pen::new([0, 0], 1.0),
            arrangement: Arrangement::default(),
            ghosts: Ghosts::default(),
        }
    }

    /// Must see every step, for the sake of trails, plots and labels.
    pub fn observe(&mut self, state: &mut State) -> Result<()> {
        if self.layers.have_labels_to_arrange() {
            let mut draft = Draft::new(&self.setting, &mut self.spare_pen);
            self.layers.find_labels(&mut draft, state);
            self.arrangement.step(&draft.labels, draft.obstacles, self.setting.model.size);
            self.spare_pen.finish();
        }
        self.setting.history.observe(state)
    }

    /// The extremes of the values that its plots have seen.
    pub fn ranges_seen(&self) -> &Ranges {
        &self.setting.history.seen
    }

    pub fn draw(&mut self, state: &mut State) -> Result<Pane> {
        let Setting { model, theme, .. } = &self.setting;
        let mut draft = Draft::new(&self.setting, &mut self.pen);
        let depths = self.layers.draw(&mut draft, state, |_| true)?;
        let Draft { pen, labels, .. } = draft;
        self.ghosts.insert_among(&mut pen.marks, depths.backdrop);
        for label in labels {
            label.write(pen, &self.arrangement, model, theme.paper);
        }
        if model.input.shows_keys {
            input::key_caps(pen, model, state.frame(), theme);
        }
        if model.input.shows_mouse {
            let tip = state.vector(Body::WORLD, model.input.mouse.0);
            input::pointer(pen, model, state.frame(), tip, theme);
        }
        let trails = match model.background {
            // The set-up is not a step, so showing it must not change what later frames look like.
            Background::Fading(_) if state.frame() == 0 => Some(Trails { fade: 0, lasting: 0 }),
            Background::Fading(colour) => Some(Trails { fade: colour.alpha(), lasting: depths.lasting }),
            _ => None,
        };
        Ok(Pane { area: self.area, background: model.background.colour(), marks: pen.finish(), trails })
    }

    /// Remembers the bodies as they are now, with only `strength` of their colour.
    pub fn leave_ghosts(&mut self, state: &mut State, strength: f64) -> Result<()> {
        self.pen.charge(self.ghosts.mark_count() as f64);
        let mut draft = Draft::new(&self.setting, &mut self.pen);
        self.layers.draw(&mut draft, state, has_ghosts)?;
        self.ghosts.add(self.pen.finish(), strength, self.setting.theme.paper);
        Ok(())
    }
}
