//! Evaluates the formulas of a shape, a body or a caption into the numbers and styles that the pen takes.

use tiny_skia::LineJoin;

use crate::colour::{Colour, Rgba};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Expr, Focus, PrintedNumber, Template, Value};
use crate::pen::{GradientFill, Ink, Stroke, Style};
use crate::picture::{Blend, Paint};
use crate::scene::{Blending, StyleFormulas, TextFormulas};
use crate::sim::{Evaluator, StateView, Store};
use crate::text::{FontStyle, Lettering, Prose};
use crate::vector::{Vec2, vec2};

/// Evaluates the formulas of one thing that is drawn. It gives 0 for a number that is not finite, and the call
/// that made it then fails.
pub struct ValueReader<'r, 'a> {
    pub evaluator: &'r mut Evaluator<'a>,
    pub focus: Focus,
    is_finite: bool,
}

/// Tells one plot or label from all the others in a panel, from frame to frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instance {
    /// Its number among the model's plots, or among its labels.
    pub number: usize,
    pub body_id: u64,
    pub repeat: u64,
}

impl Instance {
    pub fn new(number: usize, store: &Store, focus: &Focus) -> Self {
        Self { number, body_id: store.id(focus.own), repeat: focus.counter as u64 }
    }
}

/// Reads what must be drawn. An error blames `span`.
#[inline(always)]
pub fn require<T>(
    view: &mut StateView,
    focus: Focus,
    span: &Span,
    work: impl FnOnce(&mut ValueReader) -> T,
) -> Result<T> {
    let value = view.require(|evaluator| ValueReader::run(evaluator, focus, work))?;
    value.ok_or_else(|| not_finite(view.store(), span))
}

/// Reads what is left out if it needs a body which is not there. An error blames `span`.
#[inline(always)]
pub fn unless_missing<T>(
    view: &mut StateView,
    focus: Focus,
    span: &Span,
    work: impl FnOnce(&mut ValueReader) -> T,
) -> Result<Option<T>> {
    let value = view.unless_missing(|evaluator| ValueReader::run(evaluator, focus, work))?;
    value.map(|value| value.ok_or_else(|| not_finite(view.store(), span))).transpose()
}

/// Reads without minding numbers that are not finite, or gives the place where a body was not there.
pub fn attempt<T>(
    view: &mut StateView,
    focus: Focus,
    work: impl FnOnce(&mut ValueReader) -> T,
) -> Result<Result<T, Span>> {
    view.attempt(|evaluator| work(&mut ValueReader { evaluator, focus, is_finite: true }))
}

#[cold]
fn not_finite(store: &Store, span: &Span) -> Error {
    let error = store.error(span, "a value that is needed to draw this is NaN or infinite");
    error.hint("look for a division by zero, or the root of a negative").into()
}

impl<'r, 'a> ValueReader<'r, 'a> {
    /// What `work` gives, if every number that it read was finite.
    #[inline(always)]
    fn run<T>(evaluator: &'r mut Evaluator<'a>, focus: Focus, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let mut read = Self { evaluator, focus, is_finite: true };
        let value = work(&mut read);
        read.is_finite.then_some(value)
    }

    pub fn store(&self) -> &'a Store<'a> {
        self.evaluator.store()
    }

    /// The plot or the label with this number, as it is being drawn now.
    pub fn instance(&self, number: usize) -> Instance {
        Instance::new(number, self.store(), &self.focus)
    }

    #[inline(always)]
    pub fn value(&mut self, expr: &Expr) -> Value {
        self.evaluator.value(expr, &self.focus)
    }

    #[inline(always)]
    pub fn flag(&mut self, expr: &Expr) -> bool {
        self.value(expr).is_true()
    }

    #[inline(always)]
    pub fn vector(&mut self, expr: &Expr) -> Vec2 {
        let vector = self.value(expr).vector();
        self.is_finite &= vector.is_finite();
        if vector.is_finite() { vector } else { Vec2::ZERO }
    }

    #[inline(always)]
    pub fn number(&mut self, expr: &Expr) -> f64 {
        let number = self.value(expr).number();
        self.is_finite &= number.is_finite();
        if number.is_finite() { number } else { 0.0 }
    }

    /// A formula of `t` or of a field's `pos`, which may have holes and poles.
    pub fn sampled(&mut self, expr: &Expr, sample: Vec2) -> Vec2 {
        self.evaluator.value(expr, &Focus { sample, ..self.focus }).vector()
    }

    /// Makes the reading fail, as a number that is not finite would, unless this holds.
    pub fn require_finite(&mut self, is_finite: bool) {
        self.is_finite &= is_finite;
    }

    /// A step between lines or arrows, with a negative part taken as 0.
    pub fn step(&mut self, expr: &Expr) -> Vec2 {
        let step = self.vector(expr);
        vec2(step.x.max(0.0), step.y.max(0.0))
    }

    /// See [`Template::fill`].
    pub fn adjusted_words(&mut self, template: &Template, adjust: impl FnMut(PrintedNumber)) -> Prose {
        let texts = &self.store().model().texts;
        template.fill(self.evaluator, &self.focus, texts, adjust)
    }

    pub fn lettering<'t>(&mut self, text: &'t TextFormulas) -> Lettering<'t> {
        Lettering {
            fonts: &text.fonts,
            size: self.number(&text.size),
            style: FontStyle {
                is_bold: self.flag(&text.bold),
                is_italic: self.flag(&text.italic),
                is_mono: self.flag(&text.mono),
            },
            align: self.value(&text.align).word(),
        }
    }

    #[inline(always)]
    fn ink(&mut self, colour: &Expr, style: &StyleFormulas, alpha: f64) -> Ink {
        let is_gradient =
            style.gradient.is_some() && style.fill.as_ref().is_some_and(|fill| std::ptr::eq(fill, colour));
        let colour = self.value(colour);
        self.is_finite &= colour.is_finite();
        let colour = colour.colour().to_bytes(alpha);
        let paint = if is_gradient {
            Paint::Gradient { colour }
        } else {
            Paint::Solid { colour, is_computed: style.is_computed }
        };
        let blend = match self.value(&style.blend).word() {
            Blending::Normal => Blend::Over,
            Blending::Add => Blend::Add,
        };
        Ink { paint, blend }
    }

    /// The gradient of a style, if it has one.
    #[inline(always)]
    pub fn gradient(&mut self, style: &StyleFormulas) -> Option<GradientFill> {
        let gradient = style.gradient.as_ref()?;
        Some(gradient.evaluate(self.number(&style.alpha), |expr| {
            let value = self.value(expr);
            self.is_finite &= value.is_finite();
            value
        }))
    }

    /// The fill and the stroke that are given.
    #[inline(always)]
    pub fn style(&mut self, style: &StyleFormulas) -> Style {
        let alpha = self.number(&style.alpha);
        let fill = style.fill.as_ref().map(|fill| self.ink(fill, style, alpha));
        let stroke = style.stroke.as_ref().and_then(|stroke| {
            let ink = self.ink(stroke, style, alpha);
            self.stroke(style, ink)
        });
        Style { fill, stroke }
    }

    /// The lengths of a dash and a gap, unless they make a solid line.
    pub fn dash(&mut self, dash: Option<&Expr>) -> Option<Vec2> {
        dash.map(|dash| self.vector(dash)).filter(|dash| dash.x >= 0.0 && dash.y > 0.0)
    }

    /// The stroke in this ink, unless it would not show. Its caps and joins are p5's defaults.
    pub fn stroke(&mut self, style: &StyleFormulas, ink: Ink) -> Option<Stroke> {
        let weight = self.number(&style.weight);
        let dash = self.dash(style.dash.as_ref());
        let shows = weight > 0.0 && !ink.paint.is_invisible();
        shows.then_some(Stroke { dash, join: LineJoin::Miter, ..Stroke::solid(ink, weight) })
    }

    /// The ink of `colour` if it is given, or else of `default`.
    pub fn ink_or(&mut self, style: &StyleFormulas, colour: Option<&Expr>, default: Rgba) -> Ink {
        let alpha = self.number(&style.alpha);
        let default = Expr::constant(Colour::from(default));
        self.ink(colour.unwrap_or(&default), style, alpha)
    }

    /// The stroke of a shape that is all line, which either colour may give.
    pub fn line(&mut self, style: &StyleFormulas, default: Rgba) -> Option<Stroke> {
        let ink = self.ink_or(style, style.stroke.as_ref().or(style.fill.as_ref()), default);
        self.stroke(style, ink)
    }

    /// The style of a shape with an inside. With no colours, it is an outline.
    pub fn area(&mut self, style: &StyleFormulas, default: Rgba) -> Style {
        if style.fill.is_some() { self.style(style) } else { Style { fill: None, stroke: self.line(style, default) } }
    }
}
