//! Compiles the shapes of `[[draw]]` and of looks.

use super::scope::{FormulaContext, FormulaScope};
use super::values::{scaled, twice};
use super::{Compiler, WORLD};
use crate::diagnostic::{Error, Result};
use crate::formula::{Checker, Expr, GroupId, Reads, Type, Typed};
use crate::limits;
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::{Arrow, Form, Layer, LayerContent, Plot, Series, Shape, StyleFormulas, fields, frame_word, row};
use crate::vector::{Vec2, vec2};

/// The size of a circle or a rectangle that has no body to take one from.
const PLAIN_SIZE: f64 = 20.0;

/// How many shapes have been compiled, of the kinds that are numbered.
#[derive(Default)]
pub struct ShapeCounts {
    arrows: usize,
    trails: usize,
    plots: usize,
    pub labels: usize,
}

impl<'d> Compiler<'d> {
    /// One entry of `[[draw]]`, as a layer for each group that it is `on`.
    pub fn drawn(&mut self, entry: &Entry) -> Result<Vec<Layer>> {
        let groups = match (entry.given("on"), self.group_ids.get("chick")) {
            (Some(on), _) => self.groups_in(on)?,
            (None, Some(chick)) if entry.word == "trail" => vec![*chick],
            (None, None) if entry.word == "trail" => return Err(entry.require("on").err().unwrap_or_default()),
            _ => vec![WORLD],
        };
        let tint = self.shape_counts.arrows;
        let layer = |on| {
            self.shape_counts.arrows = tint;
            let anchor = if on == WORLD { Expr::constant(self.size / 2.0) } else { Expr::Own(row::POS) };
            let mut scope = self.at(FormulaContext::drawing(on));
            let z = scope.expr(entry, "z");
            let shape = scope.shape(entry, anchor, |paint| paint)?;
            Ok(Layer { on, z, content: LayerContent::Shape(Box::new(shape)) })
        };
        groups.into_iter().map(layer).collect()
    }

    /// One shape of a look. It inherits the body's paint.
    pub fn worn(&mut self, node: &'d Node, group: GroupId, body: &StyleFormulas, has_fill: bool) -> Result<Shape> {
        let entry = Entry::of(node, &fields::SHAPE).styled(self.document, "draw");
        if let Some(key) = ["on", "z"].into_iter().find(|key| entry.written(key).is_some()) {
            return Err(entry
                .span_of(key)
                .error(format!("a shape in a look has no `{key}` of its own"))
                .hint("move it to [[draw]]")
                .into());
        }
        if matches!(entry.word, "trail" | "plot" | "grid" | "field") {
            let message = format!("a `{}` belongs to the canvas, not to a look", entry.word);
            return Err(entry
                .span_of("type")
                .error(message)
                .hint("move it to [[draw]], with `on` if it follows a group")
                .into());
        }
        let has_inside = matches!(entry.word, "circle" | "rect" | "polygon");
        let is_line = matches!(entry.word, "line" | "spring" | "arrow" | "arc" | "curve");
        let inherit = |mut paint: StyleFormulas| {
            let lacks = |key| entry.written(key).is_none();
            if lacks("fill") && (has_inside || (has_fill && !is_line)) {
                paint.fill = body.fill.clone();
            }
            if lacks("stroke") && entry.word != "text" && (has_inside || lacks("fill")) {
                let body_fill = body.fill.clone().filter(|_| is_line && has_fill);
                paint.stroke = body.stroke.clone().or(body_fill).or(paint.stroke.filter(|_| is_line));
            }
            for (key, own, inherited) in
                [("alpha", &mut paint.alpha, &body.alpha), ("blend", &mut paint.adds, &body.adds)]
            {
                if lacks(key) {
                    *own = inherited.clone();
                }
            }
            if lacks("weight")
                && (entry.word != "arrow" && body.weight.as_constant().is_none_or(|weight| weight.number() != 1.0))
            {
                paint.weight = body.weight.clone();
            }
            paint
        };
        let shape = self.at(FormulaContext::drawing(group)).shape(&entry, Expr::constant(Vec2::ZERO), inherit)?;
        Ok(Shape { is_still: false, ..shape })
    }
}

impl FormulaScope<'_, '_> {
    fn shape(
        &mut self,
        entry: &Entry,
        anchor: Expr,
        inherit: impl FnOnce(StyleFormulas) -> StyleFormulas,
    ) -> Result<Shape> {
        let count = self.optional(entry, "count");
        self.context.repeats = count.is_some();
        let [fill, stroke, dash] = ["fill", "stroke", "dash"].map(|key| self.optional(entry, key));
        let [weight, alpha, adds, when] = ["weight", "alpha", "blend", "when"].map(|key| self.expr(entry, key));
        let mut paint = inherit(StyleFormulas { fill, stroke, weight, dash, alpha, adds, is_computed: false });
        paint.is_computed = !paint.fill.iter().chain(&paint.stroke).all(Expr::is_named);
        let form = self.form(entry, anchor)?;
        let changes = self.reads.without(Reads::SHAPE) != Reads::NOTHING || matches!(form, Form::Plot(_));
        let is_still = self.context.own == WORLD && !changes;
        Ok(Shape { form, paint, when, count: count.unwrap_or(Expr::constant(1.0)), is_still, span: entry.span.clone() })
    }

    fn form(&mut self, entry: &Entry, anchor: Expr) -> Result<Form> {
        let placed = |scope: &mut Self, key| scope.optional(entry, key).unwrap_or_else(|| anchor.clone());
        Ok(match entry.word {
            "circle" => Form::Circle { pos: placed(self, "pos"), size: self.extent(entry)? },
            "rect" => {
                Form::Rect { pos: placed(self, "pos"), size: self.extent(entry)?, round: self.expr(entry, "round") }
            }
            "line" => Form::Line { from: placed(self, "from"), to: self.expr(entry, "to") },
            "spring" => Form::Spring {
                from: placed(self, "from"),
                to: self.expr(entry, "to"),
                coils: entry.whole("coils")?,
                width: self.expr(entry, "width"),
            },
            "polygon" => {
                Form::Polygon { points: self.corners(&*entry.require("points")?)?, closed: self.expr(entry, "closed") }
            }
            "curve" => Form::Curve { closed: self.expr(entry, "closed"), point: self.sampled("t", entry, "point") },
            "arc" => {
                let [radius, from, to] = ["radius", "from", "to"].map(|key| self.expr(entry, key));
                Form::Arc { pos: placed(self, "pos"), radius, from, to, label: self.label(entry)? }
            }
            "arrow" => {
                let points_at_something = entry.given("to").is_some();
                Form::Arrow(Arrow {
                    from: placed(self, "from"),
                    reach: self.expr(entry, if points_at_something { "to" } else { "vector" }),
                    points_at_something,
                    scale: self.expr(entry, "scale"),
                    head: self.optional(entry, "head"),
                    label: self.label(entry)?,
                    tint: next(&mut self.compiler.shape_counts.arrows),
                })
            }
            "text" if entry.given("on").is_some() && entry.given("pos").is_none() => self.name_tag(entry)?,
            "text" => Form::Text { pos: placed(self, "pos"), text: self.text(entry, &*entry.require("text")?)? },
            "trail" => Form::Trail {
                id: next(&mut self.compiler.shape_counts.trails),
                length: entry.whole_if_given("length")?.unwrap_or(limits::FRAMES),
                every: entry.whole_if_given("every")?,
            },
            "grid" => Form::Grid { step: self.expr(entry, "step"), labels: self.expr(entry, "labels") },
            "field" => Form::Field {
                step: self.expr(entry, "step"),
                scale: self.optional(entry, "scale"),
                vector: self.sampled("pos", entry, "vector"),
            },
            "plot" => Form::Plot(self.plot(entry)?),
            _ => self.image(entry)?,
        })
    }

    /// Text for a body that gives no `pos` stands above the body, where it can be read.
    fn name_tag(&mut self, entry: &Entry) -> Result<Form> {
        let parts =
            vec![self.compiler.own_key(self.context.own, "pos")?, self.compiler.own_key(self.context.own, "size")?];
        // High enough to clear a chick's tuft or a cat's ears.
        let pos = Typed::call(|v| (v[0].vector() - vec2(0.0, 0.7 * v[1].number() + 4.0)).into(), parts, Type::Vector);
        let mut text = self.text(entry, &*entry.require("text")?)?;
        if entry.given("align").is_none() {
            text.align = Expr::constant(1.0);
        }
        Ok(Form::Text { pos: pos.expr, text })
    }

    fn sampled(&mut self, name: &'static str, entry: &Entry, key: &str) -> Expr {
        self.context.sample = Some(name);
        self.expr(entry, key)
    }

    fn extent(&mut self, entry: &Entry) -> Result<Expr> {
        if entry.given("radius").is_some() {
            return Ok(scaled(self.typed(entry, "radius")?, 2.0).expr);
        }
        if entry.given("size").is_some() {
            return Ok(self.expr(entry, "size"));
        }
        let size = if self.context.own == WORLD {
            Typed::constant(PLAIN_SIZE, Type::Number)
        } else {
            self.compiler.own_key(self.context.own, "size")?
        };
        Ok(twice(size).expr)
    }

    fn corners(&mut self, node: &Node) -> Result<Vec<Expr>> {
        let wrong = || {
            Error::from(
                node.span
                    .error("a polygon needs a list of at least two points")
                    .hint("write [[0, 0], [40, 0], [20, 30]]"),
            )
        };
        let points = node.as_list().filter(|points| points.len() >= 2).ok_or_else(wrong)?;
        points.iter().map(|point| Ok(self.value(point, fields::VECTOR)?.expr)).collect()
    }

    fn plot(&mut self, entry: &Entry) -> Result<Plot> {
        let listed = entry.require("series")?;
        if listed.one_or_many().is_empty() {
            return Err(listed
                .span
                .error("this plot has nothing to show")
                .hint("write series = [{ y = \"chick.vel.y\" }]")
                .into());
        }
        let mut series = Vec::new();
        for entry in listed.one_or_many().iter().map(|node| Entry::of(node, &fields::SERIES)) {
            series.push(Series {
                y: self.expr(&entry, "y"),
                label: self.label_template(&entry)?,
                stroke: self.optional(&entry, "stroke"),
                dash: self.optional(&entry, "dash"),
            });
        }
        let [pos, range] = ["pos", "range"].map(|key| self.optional(entry, key));
        if range.as_ref().and_then(Expr::as_constant).is_some_and(|range| range.vector().x == range.vector().y) {
            return Err(entry
                .span_of("range")
                .error("this range is empty")
                .hint("give the lowest and the highest value, as in [0, 10]")
                .into());
        }
        let time_label = frame_word(self.compiler.document.get("lang").map(Node::text).transpose()?);
        Ok(Plot {
            id: next(&mut self.compiler.shape_counts.plots),
            pos,
            size: self.expr(entry, "size"),
            range,
            series,
            time_label,
        })
    }

    fn image(&mut self, entry: &Entry) -> Result<Form> {
        let bitmap = self.compiler.assets.image(&*entry.require("file")?)?;
        let natural = vec2(bitmap.pixels.width().into(), bitmap.pixels.height().into());
        let size = match entry.given("size").map(|node| Ok::<_, Error>((self.any(node)?, node))).transpose()? {
            None => Expr::constant(natural),
            Some((size, _)) if size.kind == Type::Vector => size.expr,
            Some((width, node)) => {
                let parts = vec![
                    Checker::new(self).coerce(width, Type::Number, &node.span)?,
                    Typed::constant(natural / natural.x, Type::Vector),
                ];
                Typed::call(|v| (v[1].vector() * v[0].number()).into(), parts, Type::Vector).expr
            }
        };
        Ok(Form::Image { bitmap, pos: self.expr(entry, "pos"), size })
    }
}

pub fn next(counter: &mut usize) -> usize {
    *counter += 1;
    *counter - 1
}
