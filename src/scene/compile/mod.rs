//! Compiles a merged document into a [`Model`].
//!
//! The rules about when a formula is evaluated end here. Each key of each group is classed as
//! constant, stored or derived, and dice that are rolled at birth move into hidden stored values,
//! so the evaluator needs no modes.

mod actions;
mod assembly;
mod births;
mod forces;
mod groups;
mod input;
mod keys;
mod looks;
mod names;
mod reading;
mod scope;
mod shapes;
mod text;
mod values;

use std::rc::Rc;

use indexmap::IndexMap;
pub use text::in_language;

use self::groups::DeclaredGroup;
use self::input::Spans;
use self::keys::DeclaredKey;
use self::scope::FormulaContext;
use super::assets::Assets;
use super::budget::Budget;
use super::document::{Document, Node};
use super::entry::Entry;
use super::{Background, Layer, LayerContent, Model, fields};
use crate::colour::Rgba;
use crate::diagnostic::{Error, Result};
use crate::fonts::Fonts;
use crate::formula::{Body, GroupId, KeyId, Texts, Type, with_stack};
use crate::limits;
use crate::vector::{Vec2, vec2};

const WORLD: GroupId = Body::WORLD.group;

/// What a panel adds to its model.
pub struct CaptionKeys<'a> {
    pub text: Option<&'a Node>,
    pub style: &'a Entry<'a>,
    /// The figure's `fonts`, which a panel from another file lacks.
    pub fonts: Option<&'a Node>,
}

struct Compiler<'d> {
    document: &'d Document,
    assets: &'d mut Assets,
    size: Vec2,
    frames: u32,
    fonts: Fonts,
    groups: Vec<DeclaredGroup<'d>>,
    group_ids: IndexMap<String, GroupId>,
    keys: Vec<DeclaredKey<'d>>,
    /// The keys being compiled, each waiting for the next.
    open_keys: Vec<KeyId>,
    forces: Rc<[Entry<'d>]>,
    presses: Spans,
    clicks: Spans,
    keyboard: IndexMap<String, Spans>,
    texts: Texts,
    memos: usize,
    memos_read_forces: bool,
    shape_counts: shapes::ShapeCounts,
    errors: Error,
}

/// The model, and the colour of the page if its caption style gives one.
pub fn model<'d>(
    document: &'d Document,
    frames: u32,
    panel: Option<&CaptionKeys<'d>>,
    assets: &'d mut Assets,
) -> Result<(Model, Option<Rgba>)> {
    let top = Entry::new(Some(&document.root), &fields::SCENE, &document.span);
    let mut errors = Error::default();
    let mut compiler = Compiler {
        document,
        assets,
        // With a wrong size, any other serves to find the rest of the mistakes.
        size: errors.keep(canvas_size(&*top.require("size")?)).unwrap_or(vec2(400.0, 400.0)),
        frames,
        fonts: Fonts::default(),
        groups: Vec::new(),
        group_ids: IndexMap::new(),
        keys: Vec::new(),
        open_keys: Vec::new(),
        forces: Entry::list(document, "forces", &fields::FORCE).into(),
        presses: Spans::default(),
        clicks: Spans::default(),
        keyboard: IndexMap::new(),
        texts: Texts::default(),
        memos: 0,
        memos_read_forces: false,
        shape_counts: shapes::ShapeCounts::default(),
        errors,
    };
    compiler.fonts = compiler.with_fonts(top.given("fonts"))?;
    // Formulas would only repeat a mistake in the names that they use.
    let declared = compiler.declare_groups().and_then(|()| compiler.declare_input());
    if let Err(error) = declared {
        compiler.errors.add(error);
        return Err(compiler.errors);
    }
    compiler.compile(&top, panel)
}

fn canvas_size(node: &Node) -> Result<Vec2> {
    let Some([width, height]) = node.as_list() else {
        return Err(node.span.error("the canvas needs a width and a height").hint("write size = [400, 400]").into());
    };
    let [width, height] = [width.whole_within(1, u32::MAX)?, height.whole_within(1, u32::MAX)?].map(f64::from);
    limits::check_picture(width, height).map_err(|cause| node.span.error(cause).hint("make the canvas smaller"))?;
    Ok(vec2(width, height))
}

impl<'d> Compiler<'d> {
    fn compile(mut self, top: &Entry<'d>, panel: Option<&CaptionKeys<'d>>) -> Result<(Model, Option<Rgba>)> {
        let events = self.declare_events();
        self.compile_keys();
        let background = self.attempt(|compiler| compiler.background(&*top.require("background")?));
        let input = self.attempt(Self::input);
        let (before, collisions, after) = self.events(events);
        let checks = self.checks();
        let layers = self.layers();
        let caption = panel.and_then(|panel| self.attempt(|compiler| compiler.caption(panel))).flatten();
        let paper = panel.and_then(|panel| panel.style.given("background"));
        let paper = paper.and_then(|node| self.attempt(|compiler| compiler.background(node))).map(Background::colour);
        let mut groups: Vec<_> =
            (0..self.groups.len()).filter_map(|group| self.attempt(|compiler| compiler.group(group))).collect();
        let seed = self.attempt(|_| top.whole("seed"));
        self.attempt(|compiler| compiler.refuse_idle_forces());
        std::mem::take(&mut self.errors).finish()?;
        let (Some(background), Some(input), Some(seed)) = (background, input, seed) else {
            unreachable!("a failure leaves an error")
        };

        self.refuse_misplaced_settings()?;
        if layers.is_empty() && !input.shows_mouse && !input.shows_keys {
            let hint = "add a [chick], some [[bodies]] or [[emitters]], or a shape under [[draw]]";
            let hint_for_parents = "a file that is only for others to extend starts its name with `_`";
            return Err(self.document.span.error("this scene draws nothing").hint(hint).hint(hint_for_parents).into());
        }
        let setup = self.order_births(&mut groups)?;
        self.finish_groups(&mut groups);
        let model = Model {
            size: self.size,
            frames: self.frames,
            seed,
            panels: 1,
            background,
            groups,
            keys: self.keys.into_iter().map(DeclaredKey::finish).collect(),
            setup,
            input,
            before,
            collisions,
            after,
            checks,
            layers,
            caption,
            texts: self.texts,
            fonts: self.fonts,
            memos: self.memos,
            memos_read_forces: self.memos_read_forces,
        };
        Ok((model, paper))
    }

    /// Runs one part of the work. If it fails, the error is kept and the other parts go on.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        if self.errors.is_full() {
            return None;
        }
        let result = with_stack(|| work(self));
        self.errors.keep(result)
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.assets.files.budget
    }

    fn background(&mut self, node: &Node) -> Result<Background> {
        let colour = self.at(FormulaContext::drawing(WORLD)).value(node, fields::Kind::Value(Type::Colour))?;
        let changing = || {
            node.span
                .error("a background cannot change")
                .hint("use constant [vars] only; to change it, draw a `rect` with z = -1")
        };
        let colour = colour.expr.as_constant().ok_or_else(changing)?.colour();
        if colour.is_none() {
            return Ok(Background::Clear);
        }
        let colour = colour.to_bytes(255.0);
        Ok(if colour.alpha() == 255 { Background::Solid(colour) } else { Background::Fading(colour) })
    }

    /// The groups and the shapes, with sections in the order that they first appear.
    fn layers(&mut self) -> Vec<Layer> {
        let mut layers = Vec::new();
        for key in self.document.root.keys() {
            if key == "draw" {
                for entry in Entry::list(self.document, key, &fields::SHAPE) {
                    layers.extend(self.attempt(|compiler| compiler.drawn(&entry)).into_iter().flatten());
                }
            }
            for on in (0..self.groups.len()).filter(|group| self.groups[*group].section == key).collect::<Vec<_>>() {
                let z = self.attempt(|compiler| compiler.guarded_key(on, "z"));
                layers.extend(z.map(|z| Layer { on, z, content: LayerContent::Bodies }));
            }
        }
        layers
    }
}
