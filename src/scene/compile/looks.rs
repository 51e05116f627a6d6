//! Compiles what a group's members look like.

use super::Compiler;
use super::scope::{FormulaContext, FormulaScope};
use crate::colour::{Colour, Rgba};
use crate::diagnostic::Result;
use crate::formula::{Checker, Expr, GroupId, Scope, Type, Typed};
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::{Appearance, Background, Look, StyleFormulas, fields};

/// The built-in looks and their colours.
const BUILT_IN: [(&str, Rgba); 6] = [
    ("circle", Rgba::WHITE),
    ("square", Rgba::WHITE),
    ("chick", Rgba::opaque(255, 214, 10)),
    ("seed", Rgba::opaque(180, 120, 40)),
    ("cat", Rgba::opaque(90, 90, 90)),
    ("none", Rgba::WHITE),
];

/// Stands in for white on a background that is nearly white itself.
const SLATE: Rgba = Rgba::opaque(96, 112, 138);

/// The name of the look that a body spells out in its own `look`.
const INLINE: &str = "its own";

fn is_inline(look: &Node) -> bool {
    look.as_list().is_some() || look.get("type").is_some()
}

impl<'d> Compiler<'d> {
    /// The looks that a group can wear, with the shapes of those that the scene makes. The
    /// scene's come first, so that `[looks]` can redraw the chick.
    fn available_looks(&self, group: GroupId) -> Vec<(&'d str, Option<&'d Node>)> {
        let named = self.document.get("looks").and_then(Node::as_table).into_iter().flatten();
        let inline =
            self.groups[group].entry.given("look").filter(|look| is_inline(look)).map(|look| (INLINE, Some(look)));
        named
            .map(|(name, item)| (name.as_str(), Some(&item.node)))
            .chain(inline)
            .chain(BUILT_IN.map(|look| (look.0, None)))
            .collect()
    }

    pub fn appearance(&mut self, group: GroupId, entry: &Entry) -> Result<Appearance> {
        let name = self.own_key(group, "look")?;
        let blend = self.own_key(group, "blend")?;
        let mut scope = self.at(FormulaContext::drawing(group));
        let look = scope.look_index(name)?.expr;
        let adds = Checker::new(&mut scope).choice(blend, "blend", fields::BLENDS, &entry.span_of("blend"))?.expr;
        let fill = self.own_key(group, "fill")?.expr;
        let stroke = self.own_key(group, "stroke")?.expr;
        let paint = StyleFormulas {
            is_computed: !fill.is_named() || !stroke.is_named(),
            fill: Some(fill),
            stroke: Some(stroke)
                .filter(|stroke| stroke.as_constant().is_none_or(|colour| colour.colour() != Colour::NONE)),
            weight: self.own_key(group, "weight")?.expr,
            dash: None,
            alpha: self.own_key(group, "alpha")?.expr,
            adds,
        };
        let is_worn = |index: usize| match &look {
            Expr::Lookup(lookup) => lookup.meanings.iter().any(|meaning| meaning.1.index() == index),
            look => look.as_constant().is_some_and(|look| look.index() == index),
        };
        let has_fill = entry.given("fill").is_some() || self.keys[self.groups[group].keys["fill"]].is_assigned;
        let paint_bytes: usize =
            ["fill", "stroke", "weight", "alpha", "blend"].map(|key| entry.span_of(key).range.len()).iter().sum();
        let mut looks = Vec::new();
        for (index, (name, shapes)) in self.available_looks(group).into_iter().enumerate() {
            looks.push(match (shapes, name) {
                (Some(shapes), _) if is_worn(index) => {
                    // Each shape inherits a copy of the paint.
                    self.budget().spend(paint_bytes.saturating_mul(shapes.one_or_many().len()), &shapes.span)?;
                    let shape = |node| self.attempt(|compiler| compiler.worn(node, group, &paint, has_fill));
                    Look::Shapes(shapes.one_or_many().iter().filter_map(shape).collect())
                }
                (None, "circle") => Look::Circle,
                (None, "square") => Look::Square,
                (None, "chick") => Look::Chick,
                (None, "seed") => Look::Seed,
                (None, "cat") => Look::Cat,
                _ => Look::Shapes(Vec::new()),
            });
        }
        Ok(Appearance {
            look,
            looks,
            paint,
            angle: self.own_key(group, "angle")?.expr,
            flip: self.own_key(group, "flip")?.expr,
        })
    }
}

impl FormulaScope<'_, '_> {
    fn look_names(&self) -> Vec<String> {
        self.compiler.available_looks(self.context.own).into_iter().map(|look| look.0.into()).collect()
    }

    /// The `look` key, as the text of a name.
    pub fn look_name(&mut self, node: &Node) -> Result<Typed> {
        if is_inline(node) {
            let index = self.texts().intern(INLINE);
            return Ok(Typed { texts: vec![index], ..Typed::constant(index, Type::Text) });
        }
        self.word(node, &self.look_names().iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn look_index(&mut self, name: Typed) -> Result<Typed> {
        let names = self.look_names();
        let span = self.compiler.groups[self.context.own].entry.span_of("look");
        Checker::new(self).choice(name, "look", &names.iter().map(String::as_str).collect::<Vec<_>>(), &span)
    }

    /// The `fill` of a body that gives none.
    pub fn look_colour(&mut self) -> Result<Typed> {
        let span = self.compiler.groups[self.context.own].entry.span_of("look");
        let name = self.key(self.own(&span)?, "look", &span)?;
        let background = self.compiler.document.get("background").map(|node| self.compiler.background(node));
        let hides_white = background.transpose()?.is_some_and(|background| {
            background != Background::Clear && background.colour().contrast(Rgba::WHITE) < 1.2
        });
        let colour =
            |name: &String| match BUILT_IN.iter().find(|look| look.0 == name).map_or(Rgba::WHITE, |look| look.1) {
                Rgba::WHITE if hides_white => SLATE,
                colour => colour,
            };
        let colours =
            self.look_names().iter().map(|name| Typed::constant(Colour::from(colour(name)), Type::Colour)).collect();
        Ok(Typed::pick(self.look_index(name)?, colours))
    }
}
