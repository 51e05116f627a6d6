//! The steps of compiling one panel, in order: declare the names, compile the formulas, and put the model together.

use std::mem::take;

use super::compiler::Compiler;
use super::declared_key::DeclaredKey;
use super::text::CaptionKeys;
use crate::colour::Rgba;
use crate::diagnostic::{Checked, ErrorSink, Result};
use crate::limits;
use crate::outcome::Outcome;
use crate::pen::GradientFill;
use crate::scene::assets::Assets;
use crate::scene::document::{Document, Node};
use crate::scene::entry::Entry;
use crate::scene::fields;
use crate::scene::model::{Background, Input, Layer, LayerContent, Mechanics, Model, Response, Sketch};
use crate::scene::sketch;
use crate::vector::{Vec2, vec2};

/// What a sketch sees as `windowWidth` and `windowHeight`, unless the scene gives a `size`.
const WINDOW: Vec2 = vec2(720.0, 400.0);

/// What one panel, or a scene without panels, compiles to.
pub struct Compiled {
    pub model: Model,
    /// The colour of the page, if the captions' style gives one.
    pub paper: Option<Rgba>,
    /// The page's gradient, if that is what it gives.
    pub backdrop: Option<GradientFill>,
}

/// `panels` is how many there are in the figure.
pub fn compile<'d>(
    document: &'d Document,
    frames: u32,
    panels: usize,
    caption: Option<&CaptionKeys<'d>>,
    assets: &'d mut Assets,
) -> Result<Compiled> {
    let top = Entry::top_level(document);
    let mut errors = ErrorSink::default();
    // With a wrong size, any other serves to find the rest of the mistakes.
    let size = errors.keep(canvas_size(&*top.require("size")?)).unwrap_or(vec2(400.0, 400.0));
    let sketch = document.get("sketch").map(|_| open_sketch(document, frames, panels, assets)).transpose()?;
    let opening = sketch.as_ref().map(|sketch| &sketch.opening);
    let mut compiler =
        Compiler::new(document, opening.map_or(size, |opening| opening.size.units), frames, assets, errors);
    compiler.sketch_paper = opening.and_then(|opening| opening.paper);
    // Formulas would only repeat a mistake in the names that they use.
    let compiled = compiler.declare(&top).and_then(|()| compiler.build(&top, caption));
    let compiled = compiler.errors.finish_with(compiled)?;
    Ok(Compiled { model: Model { panels, sketch, ..compiled.model }, ..compiled })
}

fn open_sketch(document: &Document, frames: u32, panels: usize, assets: &mut Assets) -> Result<Sketch> {
    let top = Entry::top_level(document);
    let window = top.given("size").map_or(Ok(WINDOW), canvas_size)?;
    let program = sketch::read_program(document, window, panels, assets)?;
    let scale = Entry::section(document, "output", &fields::OUTPUT).number("scale")?;
    let first_input = |size: Vec2, assets: &mut Assets| {
        let mut compiler = Compiler::new(document, size, frames, assets, ErrorSink::default());
        let input = compiler.declare(&top).and_then(|()| compiler.input());
        let input = compiler.errors.finish_with(input)?;
        Ok(input.for_sketch(1, input.foreseen_mouse(1).unwrap_or(size / 2.0)))
    };
    sketch::open(program, scale, first_input, assets)
}

/// Tries each look under `[looks]` on each group in turn. It gives the look's mistakes if it suits none of them.
pub fn try_looks(document: &Document, frames: u32, assets: &mut Assets) -> Result<Vec<Outcome>> {
    let top = Entry::top_level(document);
    let mut compiler =
        Compiler::new(document, canvas_size(&*top.require("size")?)?, frames, assets, ErrorSink::default());
    let outcomes = compiler.declare(&top).map(|()| {
        compiler.declare_events();
        compiler.compile_keys();
        compiler.try_looks()
    });
    compiler.errors.finish_with(outcomes)
}

fn canvas_size(node: &Node) -> Result<Vec2> {
    let Some([width, height]) = node.as_list() else {
        return Err(node.span.error("the canvas needs a width and a height").hint("write size = [400, 400]").into());
    };
    let width = f64::from(width.whole_within(1, u32::MAX)?);
    let height = f64::from(height.whole_within(1, u32::MAX)?);
    limits::check_picture(width, height).map_err(|cause| node.span.error(cause).hint("make the canvas smaller"))?;
    Ok(vec2(width, height))
}

impl<'d> Compiler<'d> {
    fn declare(&mut self, top: &Entry) -> Checked<()> {
        self.fonts = self.with_fonts(top.given("fonts"))?;
        self.typography = self.typography(top)?;
        self.declare_groups()?;
        self.declare_forces();
        self.declare_clock()?;
        self.declare_input()
    }

    fn build(&mut self, top: &Entry<'d>, caption: Option<&CaptionKeys<'d>>) -> Checked<Compiled> {
        let events = self.declare_events();
        self.compile_keys();
        let background = self.attempt(Self::own_background);
        let input = self.attempt(Self::input);
        let mut events = self.events(events);
        let checks = self.checks();
        self.camera = self.attempt(Self::camera).ok().flatten();
        let timeline = self.timeline();
        let layers = self.layers();
        let paper = caption.and_then(|keys| keys.style.given("background"));
        let caption = caption.map(|keys| self.attempt(|compiler| compiler.caption(keys))).transpose();
        let paper = paper.map(|node| self.attempt(|compiler| compiler.background(node))).transpose();
        let groups = self.groups();
        let seed = self.errors.report(top.whole("seed"));
        self.errors.require_empty()?;

        let input = input?;
        self.refuse_misplaced_settings()?;
        self.refuse_empty_scene(&layers, &input)?;
        let mut groups = groups?;
        let setup = self.order_births(&mut groups)?;
        self.finish_groups(&mut groups);
        let (background, backdrop) = background?;
        self.refuse_smeared_trails(background)?;
        let mechanics =
            Mechanics { clock: self.clock, walls: take(&mut self.walls), linkages: take(&mut self.linkages) };
        if mechanics.has_walls_or_links() {
            // Every bounce is solved with them, or it could push a body through a wall.
            events.collisions.sort_by_key(|collision| collision.response != Response::Bounce);
        }
        let model = Model {
            size: self.size,
            frames: self.frames,
            is_shortened: false,
            seed: seed?,
            panels: 1,
            background,
            backdrop,
            paper: self.sketch_paper.unwrap_or(background.colour()),
            sketch: None,
            camera: self.camera.take(),
            groups,
            keys: take(&mut self.keys).into_iter().map(DeclaredKey::finish).collect(),
            setup,
            input,
            mechanics,
            events,
            checks,
            timeline,
            layers,
            caption: caption?.flatten(),
            steady_texts: take(&mut self.steady_texts),
            watched: take(&mut self.watched).into_values().collect(),
            texts: take(&mut self.texts),
            fonts: take(&mut self.fonts),
            typography: self.typography,
            memos: self.memos,
            memos_read_forces: self.memos_read_forces,
            columns: self.columns,
        };
        let (paper, backdrop) = paper?.unzip();
        Ok(Compiled { model, paper: paper.map(Background::colour), backdrop: backdrop.flatten() })
    }

    fn refuse_empty_scene(&self, layers: &[Layer], input: &Input) -> Result<()> {
        if self.document.get("sketch").is_some() || !layers.is_empty() || input.shows_mouse || input.shows_keys {
            return Ok(());
        }
        let hint = "add a [chick], some [[bodies]] or [[emitters]], or a shape under [[draw]]";
        let other_cure = match self.document.comment {
            Some(_) => "to start from the `toml` block above, write `blocks = [1]`",
            None => "a file that is only for others to extend starts its name with `_`",
        };
        Err(self.document.span.error("this scene draws nothing").hint(hint).hint(other_cure).into())
    }

    /// The groups, the walls, the links and the shapes, with sections in the order that they first appear.
    fn layers(&mut self) -> Vec<Layer> {
        let mut layers = Vec::new();
        for key in self.document.root.keys() {
            if key == "draw" {
                for entry in Entry::list(self.document, key, &fields::SHAPE) {
                    layers.extend(self.attempt(|compiler| compiler.drawn(&entry)).into_iter().flatten());
                }
            }
            if key == "walls" {
                for entry in Entry::list(self.document, key, &fields::WALL) {
                    layers.extend(self.attempt(|compiler| compiler.wall(&entry)));
                }
            }
            if key == "links" {
                for entry in Entry::list(self.document, key, &fields::LINK) {
                    layers.extend(self.attempt(|compiler| compiler.linkage(&entry)));
                }
            }
            for on in 0..self.groups.len() {
                if self.groups[on].section == Some(key) {
                    let z = self.attempt(|compiler| compiler.guarded_key(on, "z"));
                    layers.extend(z.map(|z| Layer { on, z, content: LayerContent::Bodies }));
                }
            }
        }
        layers
    }
}
