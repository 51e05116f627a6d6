//! Reads the values and the paint of a shape or a body.

use tiny_skia::LineJoin;

use super::style::{Stroke, Style};
use super::text::Lettering;
use crate::colour::{Colour, Rgba};
use crate::formula::{Expr, Focus, Template, Value};
use crate::picture::Ink;
use crate::scene::{StyleFormulas, Text};
use crate::sim::State;
use crate::vector::{Vec2, vec2};

/// Evaluates the formulas of one shape, and notices any that give no real number.
pub struct Reader<'a, 's> {
    pub state: &'a mut State<'s>,
    pub focus: Focus,
    pub is_sound: bool,
}

impl<'a, 's> Reader<'a, 's> {
    #[inline]
    pub fn new(state: &'a mut State<'s>, focus: Focus) -> Self {
        Self { state, focus, is_sound: true }
    }

    #[inline(always)]
    pub fn value(&mut self, expr: &Expr) -> Value {
        expr.eval(self.state, &self.focus)
    }

    #[inline(always)]
    pub fn vector(&mut self, expr: &Expr) -> Vec2 {
        let vector = self.value(expr).vector();
        self.is_sound &= vector.is_finite();
        if vector.is_finite() { vector } else { Vec2::ZERO }
    }

    #[inline(always)]
    pub fn number(&mut self, expr: &Expr) -> f64 {
        let number = self.value(expr).number();
        self.is_sound &= number.is_finite();
        if number.is_finite() { number } else { 0.0 }
    }

    /// A formula of `t` or of a field's `pos`, which may have holes and poles.
    pub fn sampled(&mut self, expr: &Expr, sample: Vec2) -> Vec2 {
        expr.eval(self.state, &Focus { sample, ..self.focus }).vector()
    }

    /// A step between lines or arrows, with a negative part taken as 0.
    pub fn step(&mut self, expr: &Expr) -> Vec2 {
        let step = self.vector(expr);
        vec2(step.x.max(0.0), step.y.max(0.0))
    }

    pub fn words(&mut self, template: &Template) -> String {
        let texts = &self.state.model.texts;
        template.fill(self.state, &self.focus, texts)
    }

    pub fn lettering<'t>(&mut self, text: &'t Text) -> Lettering<'t> {
        Lettering {
            fonts: &text.fonts,
            size: self.number(&text.size),
            is_bold: self.value(&text.bold).is_true(),
            align: self.number(&text.align) / 2.0,
        }
    }

    #[inline(always)]
    fn ink(&mut self, colour: &Expr, paint: &StyleFormulas, alpha: f64) -> Ink {
        let colour = self.value(colour);
        self.is_sound &= colour.is_finite();
        Ink {
            colour: colour.colour().to_bytes(alpha),
            adds: self.value(&paint.adds).is_true(),
            is_computed: paint.is_computed,
        }
    }

    /// The fill and the stroke that are given.
    #[inline(always)]
    pub fn style(&mut self, paint: &StyleFormulas) -> Style {
        let alpha = self.number(&paint.alpha);
        let fill = paint.fill.as_ref().map(|fill| self.ink(fill, paint, alpha));
        let stroke = paint.stroke.as_ref().and_then(|stroke| {
            let ink = self.ink(stroke, paint, alpha);
            self.stroke(paint, ink)
        });
        Style { fill, stroke }
    }

    /// The lengths of a dash and a gap, unless they make a solid line.
    pub fn dash(&mut self, dash: Option<&Expr>) -> Option<Vec2> {
        dash.map(|dash| self.vector(dash)).filter(|dash| dash.x >= 0.0 && dash.y > 0.0)
    }

    pub fn stroke(&mut self, paint: &StyleFormulas, ink: Ink) -> Option<Stroke> {
        let weight = self.number(&paint.weight);
        let dash = self.dash(paint.dash.as_ref());
        (weight > 0.0 && ink.colour.alpha() > 0).then_some(Stroke { ink, weight, dash, join: LineJoin::Miter })
    }

    /// The ink of `colour` if it is given, or else of `default`.
    pub fn ink_or(&mut self, paint: &StyleFormulas, colour: Option<&Expr>, default: Rgba) -> Ink {
        let alpha = self.number(&paint.alpha);
        let default = Expr::constant(Colour::from(default));
        self.ink(colour.unwrap_or(&default), paint, alpha)
    }

    /// The stroke of a shape that is all line, which either colour may give.
    pub fn line(&mut self, paint: &StyleFormulas, default: Rgba) -> Option<Stroke> {
        let ink = self.ink_or(paint, paint.stroke.as_ref().or(paint.fill.as_ref()), default);
        self.stroke(paint, ink)
    }

    /// The style of a shape with an inside. With no colours, it is an outline.
    pub fn area(&mut self, paint: &StyleFormulas, default: Rgba) -> Style {
        if paint.fill.is_some() { self.style(paint) } else { Style { fill: None, stroke: self.line(paint, default) } }
    }
}
