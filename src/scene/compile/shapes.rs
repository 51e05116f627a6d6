//! Compiles the shapes of `[[draw]]` and of looks.

use super::compiler::{Compiler, next_number};
use super::context::FormulaContext;
use super::declared_group::WORLD;
use super::gradients::require_something_to_soften;
use super::inheritance::{Wearer, inheritance_of};
use super::scope::FormulaScope;
use super::watching::WatchedWhen;
use crate::diagnostic::Checked;
use crate::formula::{Checker, Expr, GroupId, Reads, Type, Typed};
use crate::limits;
use crate::scene::document::{Data, Node};
use crate::scene::entry::Entry;
use crate::scene::fields::{self, ShapeType};
use crate::scene::model::{Arrow, EntryKind, Form, Layer, LayerContent, Length, Shape, WatchId, row};
use crate::vector::Vec2;
use crate::words::AnyWord;

/// The size of a circle or a rectangle that has no body to take one from.
const PLAIN_SIZE: f64 = 20.0;

impl Compiler<'_> {
    /// One entry of `[[draw]]`, as a layer for each group that it is `on`.
    pub fn drawn(&mut self, entry: &Entry) -> Checked<Vec<Layer>> {
        let is_trail = entry.subtype::<ShapeType>() == ShapeType::Trail;
        let groups = match (entry.given("on"), self.group_ids.get("chick")) {
            _ if entry.subtype::<ShapeType>() == ShapeType::Histogram => vec![WORLD],
            (Some(on), _) => self.groups_in(on)?,
            (None, Some(chick)) if is_trail => vec![*chick],
            (None, None) if is_trail => return Err(entry.missing("on").into()),
            (None, _) => vec![WORLD],
        };
        // An arrow has one colour, however many groups it is on.
        let tint = self.shape_counts.arrows;
        let mut layers = Vec::new();
        for on in groups {
            if is_trail {
                self.groups[on].record_steps();
            }
            self.shape_counts.arrows = tint;
            layers.push(self.layer(entry, on)?);
        }
        Ok(layers)
    }

    fn layer(&mut self, entry: &Entry, on: GroupId) -> Checked<Layer> {
        let is_fixed = self.is_fixed(entry)?;
        let anchor = if on == WORLD { self.default_place(entry.subtype(), is_fixed) } else { Expr::Own(row::POS) };
        let mut scope = self.at(FormulaContext::drawing(on));
        let z = scope.expr(entry, "z");
        let shape = Shape { is_fixed, ..scope.shape(entry, anchor, None)? };
        Ok(Layer { on, z, content: LayerContent::Shape(Box::new(shape)) })
    }

    /// One shape of a look that a group wears.
    pub fn worn(&mut self, entry: &Entry, group: GroupId) -> Checked<Shape> {
        if let Some(key) = ["on", "z", "fixed"].into_iter().find(|key| entry.written(key).is_some()) {
            let error = entry.span_of(key).error(format!("a shape in a look has no `{key}` of its own"));
            return Err(error.hint("move it to [[draw]]").into());
        }
        let shape_type: ShapeType = entry.subtype();
        let Some(inheritance) = inheritance_of(shape_type) else {
            let message = format!("the shape `{}` belongs to the canvas, not to a look", shape_type.word());
            let hint = "move it to [[draw]], with `on` if it follows a group";
            return Err(entry.span_of("type").error(message).hint(hint).into());
        };
        let declared = &self.groups[group];
        let has_fill = declared.entry.given("fill").is_some() || self.keys[declared.keys["fill"]].is_assigned;
        let wearer = Wearer { style: self.body_style(group)?, has_fill, inheritance };
        self.at(FormulaContext::drawing(group)).shape(entry, Expr::constant(Vec2::ZERO), Some(wearer))
    }
}

impl FormulaScope<'_, '_> {
    fn shape(&mut self, entry: &Entry, anchor: Expr, wearer: Option<Wearer>) -> Checked<Shape> {
        let count = self.optional(entry, "count");
        self.context.repeats = count.is_some();
        let mut style = self.style(entry, entry.subtype())?;
        let kind = if wearer.is_some() { EntryKind::WornShape } else { EntryKind::Shape };
        let WatchedWhen { when, id: watch, .. } = self.watched_when(entry, kind);
        if let Some(wearer) = wearer {
            wearer.pass_on(entry, &mut style);
            style = style.settled();
        }
        require_something_to_soften(entry, &style)?;
        let count = count.unwrap_or(Expr::constant(1.0));
        let angle = self.turn(entry)?;
        let reveal = self.reveal(entry)?;
        self.context.has_markup = self.compiler.has_markup(entry)?;
        let first_text = self.compiler.steady_texts.len();
        let form = self.form(entry, anchor, watch)?;
        for text in &mut self.compiler.steady_texts[first_text..] {
            text.when = when.clone();
            text.count = count.clone();
        }
        let changes = self.reads.without(Reads::SHAPE) != Reads::NOTHING || matches!(form, Form::Chart(_));
        let is_still = self.context.own == WORLD && !changes;
        Ok(Shape {
            form,
            style,
            when,
            count,
            angle,
            reveal,
            is_fixed: false,
            is_still,
            watch,
            span: entry.span.clone(),
        })
    }

    fn form(&mut self, entry: &Entry, anchor: Expr, watch: WatchId) -> Checked<Form> {
        let placed = |scope: &mut Self, key| scope.optional(entry, key).unwrap_or_else(|| anchor.clone());
        Ok(match entry.subtype() {
            ShapeType::Circle => Form::Circle { pos: placed(self, "pos"), size: self.extent(entry)? },
            ShapeType::Rect => {
                Form::Rect { pos: placed(self, "pos"), size: self.extent(entry)?, round: self.expr(entry, "round") }
            }
            ShapeType::Line => {
                Form::Line { from: placed(self, "from"), to: self.expr(entry, "to"), label: self.label(entry)? }
            }
            ShapeType::Brace => {
                let from = placed(self, "from");
                Form::Brace { measure: self.measure(entry, from)?, width: self.expr(entry, "width") }
            }
            ShapeType::Dimension => {
                let from = placed(self, "from");
                Form::Dimension(self.measure(entry, from)?)
            }
            ShapeType::Spring => Form::Spring {
                from: placed(self, "from"),
                to: self.expr(entry, "to"),
                coils: entry.whole("coils")?,
                width: self.length(entry, "width"),
            },
            ShapeType::Polygon => {
                Form::Polygon { points: self.corners(entry, "a polygon")?, closed: self.expr(entry, "closed") }
            }
            ShapeType::Curve => {
                Form::Curve { closed: self.expr(entry, "closed"), point: self.sampled("t", entry, "point") }
            }
            ShapeType::Arc => {
                let pos = placed(self, "pos");
                Form::Arc(self.arc(entry, pos)?)
            }
            ShapeType::Arrow => {
                let points_at_something = entry.given("to").is_some();
                Form::Arrow(Arrow {
                    from: placed(self, "from"),
                    reach: self.expr(entry, if points_at_something { "to" } else { "vector" }),
                    points_at_something,
                    scale: self.expr(entry, "scale"),
                    head: self.optional(entry, "head"),
                    label: self.label(entry)?,
                    tint: next_number(&mut self.compiler.shape_counts.arrows),
                })
            }
            ShapeType::Text if entry.given("on").is_some() && entry.given("pos").is_none() => {
                Form::Text(self.name_tag(entry)?)
            }
            ShapeType::Text => {
                let pos = placed(self, "pos");
                Form::Text(self.text_shape(entry, pos)?)
            }
            ShapeType::Trail => Form::Trail {
                id: next_number(&mut self.compiler.shape_counts.trails),
                length: entry.whole_if_given("length")?.unwrap_or(limits::FRAMES),
                every: entry.whole_if_given("every")?,
            },
            ShapeType::Grid => Form::Grid {
                step: self.length(entry, "step"),
                labels: self.expr(entry, "labels"),
                label_size: self.letter_size(entry, "label_size"),
            },
            ShapeType::Field => Form::Field {
                step: self.length(entry, "step"),
                scale: self.optional(entry, "scale"),
                vector: self.sampled("pos", entry, "vector"),
            },
            ShapeType::Axes => {
                let origin = placed(self, "pos");
                self.axes(entry, origin)?
            }
            ShapeType::Plot => self.plot(entry, watch)?,
            ShapeType::Bars => self.bars(entry, watch)?,
            ShapeType::Histogram => self.histogram(entry, watch)?,
            ShapeType::Image => self.image(entry)?,
            ShapeType::Code => self.code(entry)?,
        })
    }

    fn sampled(&mut self, name: &'static str, entry: &Entry, key: &str) -> Expr {
        self.context.sample = Some(name);
        self.expr(entry, key)
    }

    fn extent(&mut self, entry: &Entry) -> Checked<Length> {
        Ok(if entry.given("radius").is_some() {
            Length::World(self.typed(entry, "radius")?.scaled(2.0).expr)
        } else if entry.given("size").is_some() {
            Length::World(self.expr(entry, "size"))
        } else if self.context.own == WORLD {
            Length::Pixels(Typed::constant(PLAIN_SIZE, Type::Number).splat().expr)
        } else {
            Length::World(self.compiler.own_key(self.context.own, "size")?.splat().expr)
        })
    }

    /// The `points` of `what`.
    pub fn corners(&mut self, entry: &Entry, what: &str) -> Checked<Vec<Expr>> {
        let node = entry.require("points")?;
        let points = node.as_list().unwrap_or_default();
        if points.len() < 2 || points.iter().any(|point| matches!(point.data, Data::Number(_))) {
            let error = node.span.error(format!("{what} needs a list of at least two points"));
            return Err(error.hint("write points = [[0, 300], [400, 380]]").into());
        }
        points.iter().map(|point| Ok(self.value(point, fields::VECTOR)?.expr)).collect()
    }

    fn image(&mut self, entry: &Entry) -> Checked<Form> {
        let sprite = self.sprite(entry)?;
        let natural = sprite.cells.size();
        let size = match entry.given("size") {
            None => Expr::constant(natural),
            Some(node) => self.image_size(node, natural)?,
        };
        Ok(Form::Image { sprite, pos: self.expr(entry, "pos"), size })
    }

    /// A width and a height, or a width alone, which keeps the proportions.
    fn image_size(&mut self, node: &Node, natural: Vec2) -> Checked<Expr> {
        let size = self.any(node)?;
        if size.kind == Type::Vector {
            return Ok(size.expr);
        }
        let width = Checker::new(self).coerce(size, Type::Number, &node.span)?;
        let proportions = Typed::constant(natural / natural.x, Type::Vector);
        Ok(Typed::call(|v| (v[1].vector() * v[0].number()).into(), vec![width, proportions], Type::Vector).expr)
    }
}
