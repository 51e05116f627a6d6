//! Compiles a background, and the colours that follow from it: `ink`, `paper` and `palette`.

use super::compiler::{Compiler, PaperStatus};
use super::context::FormulaContext;
use super::declared_group::WORLD;
use super::gradients::WrittenGradient;
use crate::colour::{Colour, Rgba};
use crate::diagnostic::{CheckError, Checked, Span};
use crate::pen::{Bounds, GradientFill};
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::fields;
use crate::scene::model::Background;
use crate::theme::Theme;
use crate::vector::Vec2;

/// A background, with its gradient if it is one.
pub type ShadedBackground = (Background, Option<GradientFill>);

fn changing(span: &Span) -> CheckError {
    let hint = "use constant [vars] only; to change it, draw a `rect` with z = -1";
    span.error("a background cannot change").hint(hint).into()
}

fn background_of(colour: Rgba) -> Background {
    if colour.alpha() == 255 { Background::Solid(colour) } else { Background::Fading(colour) }
}

impl Compiler<'_> {
    pub fn background(&mut self, node: &Node) -> Checked<ShadedBackground> {
        if let Some(written) = WrittenGradient::of(node)? {
            return self.gradient_background(&written, &node.span);
        }
        let colour = self.at(FormulaContext::drawing(WORLD)).value(node, fields::COLOUR)?;
        match colour.expr.as_constant().ok_or_else(|| changing(&node.span))?.colour() {
            Colour::None => Ok((Background::Clear, None)),
            colour => Ok((background_of(colour.to_bytes(255.0)), None)),
        }
    }

    /// As with one colour, its alpha says how fast trails fade, so the gradient itself is opaque.
    fn gradient_background(&mut self, written: &WrittenGradient, span: &Span) -> Checked<ShadedBackground> {
        let formulas = self.at(FormulaContext::drawing(WORLD)).gradient(written)?;
        let mut is_constant = true;
        let mut gradient = formulas.evaluate(255.0, |expr| {
            is_constant &= expr.as_constant().is_some();
            expr.as_constant().unwrap_or_default()
        });
        if !is_constant {
            return Err(changing(span));
        }
        let alpha = gradient.stops[0].1.alpha();
        if gradient.stops.iter().any(|(_, colour)| colour.alpha() != alpha) {
            let error = span.error("a background's colours must have one alpha, which says how fast trails fade");
            let other_cure =
                "to fade out into a clear canvas, write background = \"none\", and draw a `rect` with z = -1";
            return Err(error.hint("give them none, and for trails add alpha = 40").hint(other_cure).into());
        }
        let fade = alpha.min(std::mem::replace(&mut gradient.alpha, 255));
        gradient.stops.iter_mut().for_each(|(_, colour)| *colour = colour.with_alpha(255));
        let mean = gradient.mean_over(Bounds::at(Vec2::ZERO, self.size));
        Ok((background_of(mean.with_alpha(fade)), Some(gradient)))
    }

    pub fn own_background(&mut self) -> Checked<ShadedBackground> {
        let top = Entry::top_level(self.document);
        if self.document.get("sketch").is_none() {
            return self.background(&*top.require("background")?);
        }
        match top.given("background").map(|node| self.background(node)).transpose()? {
            Some((Background::Fading(_), _)) => {
                let error = top.span_of("background").error("the background under a sketch cannot leave trails");
                Err(error.hint("give it no alpha; for trails, call background() with one in the sketch").into())
            }
            given => Ok(given.unwrap_or((Background::Clear, None))),
        }
    }

    /// The default colours for the scene's background. `asker` is the place that needs them.
    pub fn theme(&mut self, asker: &Span) -> Checked<Theme> {
        self.paper(asker).map(Theme::on)
    }

    /// What the scene's drawing lies on.
    pub fn paper(&mut self, asker: &Span) -> Checked<Rgba> {
        match (self.sketch_paper, self.paper) {
            (Some(paper), _) | (None, PaperStatus::Done(paper)) => Ok(paper),
            (None, PaperStatus::Compiling) => {
                let error = asker.error("this follows the background, so the background cannot use it");
                Err(error.hint("give the background a colour of its own, such as \"white\"").into())
            }
            (None, PaperStatus::Waiting) => {
                self.paper = PaperStatus::Compiling;
                let paper = self.own_background().map(|(background, _)| background.colour());
                self.paper = paper.as_ref().map_or(PaperStatus::Waiting, |paper| PaperStatus::Done(*paper));
                paper
            }
        }
    }
}
