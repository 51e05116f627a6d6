//! The types that the field tables are written in: sections, their fields, and what each field takes.

use crate::formula::Type;
use crate::words::{AnyWord, WordList};

/// What a key takes.
#[derive(Clone, Copy)]
pub enum Kind {
    /// A literal, a formula or keyframes.
    Value(Type),
    /// A colour, or a gradient.
    Paint,
    /// A list of colours, each of which may be a formula.
    Colours,
    /// A list of plain numbers from 0 to 1.
    Shares,
    /// A number, or a vector for a width and a height.
    Extent,
    /// One of these words, or a formula that gives one.
    Choice(WordList),
    /// One of these words.
    Word(WordList),
    /// Any of these words.
    Words(WordList),
    /// A plain number within bounds.
    Number(f64, f64),
    Whole(u32, u32),
    Flag,
    /// A plain string: a name, a path or a length.
    Text,
    /// One plain string, or a list of them: groups, files or actions.
    Texts,
    /// A whole number from 1, or a list of them.
    Ordinals,
    /// Text for a reader, perhaps by language.
    Prose,
    /// Two plain whole numbers.
    Dimensions,
    /// Frames and spans of frames.
    Frames,
    /// A plain whole number, or a formula that gives true or false.
    FrameOrCondition,
    /// A vector, or a list of them.
    Points,
    /// A group's name, or a vector.
    Target,
    /// JavaScript or a plain number, or a pair of them.
    Script,
    /// Pairs of plain strings.
    Replacements,
    Look,
    Section(&'static Section),
    /// A table, or just its `type`.
    WordOrSection(&'static Section),
    /// `[defaults.X]`: any keys of a section, or of one of its types.
    HouseStyle(&'static Section, &'static str),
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

/// One key: what it takes, its default and its meaning.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub kind: Kind,
    /// As TOML. Nothing if there is none, or if it depends on other keys.
    pub default: Option<&'static str>,
    pub doc: &'static str,
}

/// A row of a table, where the column of defaults may be left empty.
pub const fn field(name: &'static str, kind: Kind, default: &'static str, doc: &'static str) -> Field {
    Field { name, kind, default: if default.is_empty() { None } else { Some(default) }, doc }
}

pub const NAME: Field = field("name", Kind::Text, "", "The name by which formulas, `extends` and `--set` reach it.");

/// The keys that one kind of table takes.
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

/// The keys that an entry takes only if it has one of these types.
pub struct Subtype {
    pub types: &'static [&'static dyn AnyWord],
    pub doc: &'static str,
    pub own: &'static [&'static [Field]],
}

pub const fn section(title: &'static str, doc: &'static str, shared: &'static [&'static [Field]]) -> Section {
    Section { title, doc, default_name: None, shared, subtypes: &[] }
}

pub const fn subtype(
    types: &'static [&'static dyn AnyWord],
    doc: &'static str,
    own: &'static [&'static [Field]],
) -> Subtype {
    Subtype { types, doc, own }
}

impl Subtype {
    pub fn words(&self) -> Vec<&'static str> {
        self.types.iter().map(|word| word.word()).collect()
    }

    pub fn fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        self.own.iter().copied().flatten()
    }
}

impl Section {
    pub fn fields(&self, subtype: Option<&'static Subtype>) -> impl Iterator<Item = &'static Field> + use<> {
        subtype.into_iter().flat_map(Subtype::fields).chain(self.shared.iter().copied().flatten())
    }

    pub fn field(&self, subtype: Option<&'static Subtype>, key: &str) -> Option<&'static Field> {
        self.fields(subtype).find(|field| field.name == key)
    }

    /// What a key that every entry may have takes.
    pub fn kind_of(&self, key: &str) -> Option<Kind> {
        self.field(None, key).map(|field| field.kind)
    }

    pub fn subtype(&self, word: &str) -> Option<&'static Subtype> {
        self.subtypes.iter().find(|subtype| subtype.types.iter().any(|own| own.word() == word))
    }

    /// Every word that its `type` may be.
    pub fn type_words(&self) -> Vec<&'static str> {
        self.subtypes.iter().flat_map(|subtype| subtype.types).map(|word| word.word()).collect()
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
