//! Compiles what a group's members look like, and the background that they stand on.

use super::compiler::Compiler;
use super::context::FormulaContext;
use super::scope::FormulaScope;
use crate::colour::{Colour, Rgba};
use crate::diagnostic::Checked;
use crate::formula::{Checker, Expr, GroupId, Scope, Type, Typed};
use crate::outcome::{Duty, Outcome};
use crate::scene::document::{Node, is_file_look};
use crate::scene::entry::Entry;
use crate::scene::fields;
use crate::scene::model::{Appearance, Blending, Form, Look, Shape, StyleFormulas};
use crate::theme::Theme;
use crate::words::{AnyWord, word_enum};

word_enum! {
    /// A look that needs no entry under `[looks]`.
    pub enum BuiltInLook {
        Circle = "circle",
        Square = "square",
        Chick = "chick",
        Seed = "seed",
        Cat = "cat",
        None = "none",
    }
}

impl BuiltInLook {
    const fn colour(self) -> Rgba {
        match self {
            Self::Circle | Self::Square | Self::None => Rgba::WHITE,
            Self::Chick => Rgba::opaque(255, 214, 10),
            Self::Seed => Rgba::opaque(180, 120, 40),
            Self::Cat => Rgba::opaque(90, 90, 90),
        }
    }

    const fn look(self) -> Look {
        match self {
            Self::Circle => Look::Circle,
            Self::Square => Look::Square,
            Self::Chick => Look::Chick,
            Self::Seed => Look::Seed,
            Self::Cat => Look::Cat,
            Self::None => Look::Shapes(Vec::new()),
        }
    }
}

/// What a look's name stands for.
enum LookDefinition<'d> {
    BuiltIn(BuiltInLook),
    /// The shapes that the scene writes for it.
    Written(&'d Node),
    /// The table that names its file.
    File(&'d Node),
}

impl<'d> LookDefinition<'d> {
    fn of(look: &'d Node) -> Self {
        if is_file_look(look) { Self::File(look) } else { Self::Written(look) }
    }
}

/// Stands in for white on a background that is nearly white itself.
const SLATE: Rgba = Rgba::opaque(96, 112, 138);

/// The name of the look that a body spells out in its own `look`.
const INLINE: &str = "its own";

fn is_inline(look: &Node) -> bool {
    look.as_list().is_some() || look.get("type").is_some() || is_file_look(look)
}

fn is_image_name(text: &str) -> bool {
    [".svg", ".png", ".jpg", ".jpeg"].iter().any(|ending| text.to_ascii_lowercase().ends_with(ending))
}

fn has_circle(look: &Look) -> bool {
    matches!(look, Look::Circle) || look.shapes().iter().any(|shape| matches!(shape.form, Form::Circle { .. }))
}

impl<'d> Compiler<'d> {
    /// The looks that a group can wear, by name. The scene's come first, so that `[looks]` can redraw the chick.
    fn available_looks(&self, group: GroupId) -> Vec<(&'d str, LookDefinition<'d>)> {
        let mut looks = Vec::new();
        for (name, item) in self.document.get("looks").and_then(Node::as_table).into_iter().flatten() {
            looks.push((name.as_str(), LookDefinition::of(&item.node)));
        }
        if let Some(look) = self.groups[group].entry.given("look").filter(|look| is_inline(look)) {
            looks.push((INLINE, LookDefinition::of(look)));
        }
        looks.extend(BuiltInLook::ALL.map(|look| (look.word(), LookDefinition::BuiltIn(look))));
        looks
    }

    pub fn appearance(&mut self, group: GroupId) -> Checked<Appearance> {
        let name = self.own_key(group, "look")?;
        let look = self.at(FormulaContext::drawing(group)).look_index(name)?.expr;
        let style = self.body_style(group)?;
        let is_worn = |index: usize| match &look {
            Expr::Lookup(lookup) => lookup.meanings.iter().any(|meaning| meaning.1.index() == index),
            look => look.as_constant().is_some_and(|look| look.index() == index),
        };
        let mut looks = Vec::new();
        for (index, (_, definition)) in self.available_looks(group).into_iter().enumerate() {
            looks.push(if is_worn(index) { self.look(definition, group) } else { Look::Shapes(Vec::new()) });
        }
        if let Some(soft) = self.groups[group].entry.written("soft").filter(|_| !looks.iter().any(has_circle)) {
            let error = soft.span.error("`soft` fades a circle, and this body's look has none");
            return Err(error.hint("give it look = \"circle\", or draw a soft `circle` that is `on` it").into());
        }
        let angle = self.own_key(group, "angle")?.expr;
        let flip = self.own_key(group, "flip")?.expr;
        Ok(Appearance { look, looks, style, angle, flip })
    }

    /// An outcome for each look under `[looks]`: the first mistake in it, unless some group could wear it.
    pub fn try_looks(&mut self) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for item in self.document.get("looks").and_then(Node::as_table).into_iter().flat_map(|looks| looks.values()) {
            for group in 1..self.groups.len() {
                let outer = std::mem::take(&mut self.errors);
                self.look(LookDefinition::of(&item.node), group);
                let mistakes = std::mem::replace(&mut self.errors, outer).finish().err();
                let idleness = mistakes.map(|error| error.diagnostics()[0].clone());
                let suits = idleness.is_none();
                outcomes.push(Outcome { part: item.key_span.clone(), duty: Duty::Act, idleness });
                if suits {
                    break;
                }
            }
        }
        outcomes
    }

    fn look(&mut self, definition: LookDefinition<'d>, group: GroupId) -> Look {
        match definition {
            LookDefinition::BuiltIn(built_in) => built_in.look(),
            LookDefinition::Written(shapes) => Look::Shapes(self.worn_shapes(shapes, group)),
            LookDefinition::File(table) => {
                let entry = Entry::of(table, &fields::FILE_LOOK);
                let sprite = self.attempt(|compiler| compiler.at(FormulaContext::drawing(group)).sprite(&entry));
                // A look that fails has been reported, and no model will be made.
                sprite.map_or(Look::Circle, Look::File)
            }
        }
    }

    fn worn_shapes(&mut self, shapes: &'d Node, group: GroupId) -> Vec<Shape> {
        let shape = |node| {
            let entry = Entry::of(node, &fields::SHAPE).styled(self.document, "draw");
            self.attempt(|compiler| compiler.worn(&entry, group)).ok()
        };
        shapes.one_or_many().iter().filter_map(shape).collect()
    }

    pub fn body_style(&mut self, group: GroupId) -> Checked<StyleFormulas> {
        let blend = self.own_key(group, "blend")?;
        let span = self.groups[group].entry.span_of("blend");
        let mut scope = self.at(FormulaContext::drawing(group));
        let blend = Checker::new(&mut scope).choice(blend, "blend", &Blending::NAMES, &span)?.expr;
        let fill = self.own_key(group, "fill")?.expr;
        let stroke = self.own_key(group, "stroke")?.expr;
        let has_stroke = stroke.as_constant().is_none_or(|stroke| !stroke.colour().has_channels_of(Colour::None));
        let style = StyleFormulas {
            is_computed: false,
            fill: Some(fill),
            gradient: self.body_gradient(group)?,
            soft: self.body_softness(group)?,
            stroke: has_stroke.then_some(stroke),
            weight: self.own_key(group, "weight")?.expr,
            dash: None,
            alpha: self.own_key(group, "alpha")?.expr,
            blend,
        };
        Ok(style.settled())
    }
}

impl<'d> FormulaScope<'_, 'd> {
    fn look_names(&self) -> Vec<&'d str> {
        self.compiler.available_looks(self.context.own).into_iter().map(|(name, _)| name).collect()
    }

    /// The `look` key, as the text of a name.
    pub fn look_name(&mut self, node: &Node) -> Checked<Typed> {
        if is_inline(node) {
            let index = self.texts().intern(INLINE);
            return Ok(Typed { texts: vec![index], ..Typed::constant(index, Type::Text) });
        }
        let names = self.look_names();
        self.word(node, &names).map_err(|error| match node.as_text().filter(|text| is_image_name(text)) {
            Some(file) => {
                let hint = format!("write look = {{ file = \"{file}\" }}");
                node.span.error("a look from a file is a table").hint(hint).into()
            }
            None => error,
        })
    }

    fn look_index(&mut self, name: Typed) -> Checked<Typed> {
        let names = self.look_names();
        let span = self.compiler.groups[self.context.own].entry.span_of("look");
        Checker::new(self).choice(name, "look", &names, &span)
    }

    /// The `fill` of a body that gives none.
    pub fn look_colour(&mut self) -> Checked<Typed> {
        let span = self.compiler.groups[self.context.own].entry.span_of("look");
        let name = self.key(self.own(&span)?, "look", &span)?;
        let paper = self.compiler.paper(&span)?;
        let hides_white = paper.alpha() > 0 && paper.contrast(Rgba::WHITE) < 1.2;
        let colour = |(name, definition): (&str, LookDefinition)| {
            if let LookDefinition::File(_) = definition {
                return Typed::colour(Theme::on(paper).ink);
            }
            let built_in = BuiltInLook::ALL.into_iter().find(|look| look.word() == name);
            let colour = built_in.map_or(Rgba::WHITE, BuiltInLook::colour);
            Typed::colour(if colour == Rgba::WHITE && hides_white { SLATE } else { colour })
        };
        let colours = self.compiler.available_looks(self.context.own).into_iter().map(colour).collect();
        Ok(Typed::pick(self.look_index(name)?, colours))
    }
}
