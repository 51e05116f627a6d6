//! Compiles a background, and the colours that follow from it: `ink`, `paper` and `palette`.

use super::compiler::Compiler;
use super::context::FormulaContext;
use super::declared_group::WORLD;
use crate::colour::{Colour, Rgba};
use crate::diagnostic::{Checked, Span};
use crate::formula::{Type, Typed, Value};
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::fields;
use crate::scene::model::Background;
use crate::theme::Theme;

/// How far the compiler has got with the colour that the scene's drawing lies on.
#[derive(Clone, Copy, Default)]
pub enum PaperStatus {
    #[default]
    Waiting,
    Compiling,
    Done(Rgba),
}

pub fn constant_colour(colour: Rgba) -> Typed {
    Typed::constant(Colour::from(colour), Type::Colour)
}

impl Compiler<'_> {
    pub fn background(&mut self, node: &Node) -> Checked<Background> {
        let colour = self.at(FormulaContext::drawing(WORLD)).value(node, fields::COLOUR)?;
        let Some(colour) = colour.expr.as_constant().map(Value::colour) else {
            let hint = "use constant [vars] only; to change it, draw a `rect` with z = -1";
            return Err(node.span.error("a background cannot change").hint(hint).into());
        };
        if colour == Colour::None {
            return Ok(Background::Clear);
        }
        let colour = colour.to_bytes(255.0);
        Ok(if colour.alpha() == 255 { Background::Solid(colour) } else { Background::Fading(colour) })
    }

    pub fn own_background(&mut self) -> Checked<Background> {
        let top = Entry::top_level(self.document);
        if self.document.get("sketch").is_none() {
            return self.background(&*top.require("background")?);
        }
        match top.given("background").map(|node| self.background(node)).transpose()? {
            Some(Background::Fading(_)) => {
                let error = top.span_of("background").error("the background under a sketch cannot leave trails");
                Err(error.hint("give it no alpha; for trails, call background() with one in the sketch").into())
            }
            given => Ok(given.unwrap_or(Background::Clear)),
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
                let paper = self.own_background().map(Background::colour);
                self.paper = paper.as_ref().map_or(PaperStatus::Waiting, |paper| PaperStatus::Done(*paper));
                paper
            }
        }
    }
}
