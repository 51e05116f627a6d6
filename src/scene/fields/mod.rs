//! The scene format, described once. Reading, suggestions, the JSON Schema and the reference page
//! all come from these tables.

mod bodies;
mod figure;
mod physics;
mod reference;
mod schema;
mod shapes;

pub use bodies::{BODIES, CHICK, EDGES, EMITTERS, TARGETS};
pub use figure::{CAPTION, MOUSE, OUTPUT, PANEL, SCENE};
pub use physics::{CHECK, COLLISION, FORCE, RULE};
pub use reference::reference;
pub use schema::json_schema;
pub use shapes::{SERIES, SHAPE};

use super::document::Node;
use crate::diagnostic::{Diagnostic, Result, Span, closest, listed};
use crate::formula::Type;

/// What a key takes.
#[derive(Clone, Copy)]
pub enum Kind {
    /// A literal, a formula or keyframes.
    Value(Type),
    /// A number, or a vector for a width and a height.
    Extent,
    /// One of these words, or a formula that gives one.
    Choice(&'static [&'static str]),
    /// One of these words.
    Word(&'static [&'static str]),
    /// Any of these words.
    Words(&'static [&'static str]),
    /// A plain number within bounds.
    Number(f64, f64),
    Whole(u32, u32),
    Flag,
    /// A plain string: a name, a path or a length.
    Text,
    /// One plain string, or a list of them: groups, files or actions.
    Texts,
    /// Text for a reader, perhaps by language.
    Prose,
    /// Two plain whole numbers.
    Dimensions,
    /// Frames and spans of frames.
    Frames,
    /// A vector, or a list of them.
    Points,
    /// A group's name, or a vector.
    Target,
    Look,
    Section(&'static Section),
    /// A table, or just its `type`.
    WordOrSection(&'static Section),
    /// `[defaults.X]`: any keys of a section, or of one of its types.
    HouseStyle(&'static Section, Option<&'static str>),
    /// A `[[list]]`, merged by name.
    Entries(&'static Section),
    /// A list of tables that is replaced whole.
    List(&'static Section),
    Variables,
    Looks,
    Keys,
    /// Changes to the scene: a panel's `set`, or the variants.
    Changes,
}

pub const NUMBER: Kind = Kind::Value(Type::Number);
pub const VECTOR: Kind = Kind::Value(Type::Vector);
pub const BOOL: Kind = Kind::Value(Type::Bool);
pub const COLOUR: Kind = Kind::Value(Type::Colour);
pub const BLENDS: &[&str] = &["normal", "add"];
pub const ALIGNMENTS: &[&str] = &["left", "center", "right"];

pub struct Field {
    pub name: &'static str,
    pub kind: Kind,
    /// As TOML. Empty if there is none, or if it depends on other keys.
    pub default: &'static str,
    pub doc: &'static str,
}

const fn field(name: &'static str, kind: Kind, default: &'static str, doc: &'static str) -> Field {
    Field { name, kind, default, doc }
}

const NAME: Field = field("name", Kind::Text, "", "The name by which formulas, `extends` and `--set` reach it.");

pub struct Section {
    /// What a message calls it.
    pub title: &'static str,
    pub doc: &'static str,
    /// What an entry with no `name` and no `type` is called.
    pub default_name: Option<&'static str>,
    pub shared: &'static [&'static [Field]],
    /// What its `type` may be, if the keys depend on it.
    pub subtypes: &'static [Subtype],
}

pub struct Subtype {
    pub words: &'static [&'static str],
    pub doc: &'static str,
    pub own: &'static [&'static [Field]],
}

const fn section(title: &'static str, doc: &'static str, shared: &'static [&'static [Field]]) -> Section {
    Section { title, doc, default_name: None, shared, subtypes: &[] }
}

const fn subtype(words: &'static [&'static str], doc: &'static str, own: &'static [&'static [Field]]) -> Subtype {
    Subtype { words, doc, own }
}

impl Subtype {
    pub fn fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        self.own.iter().copied().flatten()
    }
}

impl Section {
    pub fn fields(&self, subtype: Option<&'static Subtype>) -> impl Iterator<Item = &'static Field> + use<> {
        subtype.into_iter().flat_map(Subtype::fields).chain(self.shared.iter().copied().flatten())
    }

    /// What a key that every entry may have takes.
    pub fn kind_of(&self, key: &str) -> Option<Kind> {
        self.fields(None).find(|field| field.name == key).map(|field| field.kind)
    }

    pub fn subtype(&self, word: &str) -> Option<&'static Subtype> {
        self.subtypes.iter().find(|subtype| subtype.words.contains(&word))
    }

    /// An entry's `type`, as the table spells it. Nothing if the section has no types.
    pub fn type_of(&self, entry: &Node) -> Result<Option<&'static str>> {
        let words: Vec<_> = self.subtypes.iter().flat_map(|subtype| subtype.words).copied().collect();
        let Some(field) = self.fields(None).find(|field| field.name == "type" && !words.is_empty()) else {
            return Ok(None);
        };
        if let Some(word) = entry.get("type") {
            return Ok(Some(words[word.choice("type", &words)?]));
        }
        if let Some((key, item)) =
            entry.as_table().into_iter().flatten().find(|(key, _)| closest(key, &["type"]).is_some())
        {
            return Err(item
                .key_span
                .error(format!("unknown key `{key}` in {}", self.title))
                .hint("did you mean `type`?")
                .into());
        }
        let untyped = || {
            entry.span.error(format!("{} needs a `type`", self.title)).hint(format!("choose from {}", listed(&words)))
        };
        Ok(Some(words.iter().find(|word| **word == field.default.trim_matches('"')).ok_or_else(untyped)?))
    }

    pub fn subtype_of(&self, entry: &Node) -> Result<Option<&'static Subtype>> {
        Ok(self.type_of(entry)?.and_then(|word| self.subtype(word)))
    }
}

/// The key that says the same thing another way, so that only one of the two may be given.
pub fn alternative(key: &str) -> Option<&'static str> {
    Some(match key {
        "size" => "radius",
        "radius" => "size",
        "to" => "vector",
        "vector" => "to",
        _ => return None,
    })
}

/// Whether a key belongs at the top of a file, where TOML ends it at the first section.
pub fn is_setting(key: &str) -> bool {
    figure::SETTINGS.iter().any(|field| field.name == key)
}

/// The cure for a setting that stands under a section.
pub fn move_to_top(setting: &str) -> String {
    format!("`{setting}` belongs to the whole scene: move it to the top of the file, above the first [section]")
}

/// A setting in a table whose keys are the author's own names.
pub fn misplaced(setting: &str, table: &str, span: &Span) -> Diagnostic {
    span.error(format!("`{setting}` has landed in {table}")).hint(move_to_top(setting))
}
