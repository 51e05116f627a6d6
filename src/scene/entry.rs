//! One table of a scene, whose missing keys come from `[defaults]` and then from the field table.

use std::borrow::Cow;

use super::document::{Document, Node, Table, entry_names, type_of};
use super::fields::{self, Field, Kind, Section};
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::words::Word;

/// One table of a scene, such as a force or a shape, with its house style and its section's fields.
#[derive(Clone)]
pub struct Entry<'d> {
    pub name: Option<String>,
    /// Its `type`, if its section has types.
    type_word: Option<&'static str>,
    pub span: Span,
    pub table: Option<&'d Table>,
    pub house_style: Option<&'d Table>,
    section: &'static Section,
}

impl<'d> Entry<'d> {
    /// `span` stands for the table if the scene has none.
    pub fn new(table: Option<&'d Table>, section: &'static Section, span: &Span) -> Self {
        Self { name: None, type_word: None, span: span.clone(), table, house_style: None, section }
    }

    pub fn top_level(document: &'d Document) -> Self {
        Self::new(Some(&document.root), &fields::SCENE, &document.span)
    }

    pub fn of(node: &'d Node, section: &'static Section) -> Self {
        let type_word = type_of(node, section).ok().flatten();
        Self { type_word, ..Self::new(node.as_table(), section, &node.span) }
    }

    /// The table under a top-level key, whether or not the scene has one.
    pub fn section(document: &'d Document, key: &str, section: &'static Section) -> Self {
        let entry =
            document.get(key).map_or_else(|| Self::new(None, section, &document.span), |node| Self::of(node, section));
        entry.styled(document, key)
    }

    /// The entries under a top-level key.
    pub fn list(document: &'d Document, key: &str, section: &'static Section) -> Vec<Self> {
        let nodes = document.get(key).map_or(&[][..], Node::one_or_many);
        let entry = |(node, name)| Self { name, ..Self::of(node, section) }.styled(document, key);
        nodes.iter().zip(entry_names(nodes, section)).map(entry).collect()
    }

    /// With `[defaults.TYPE]` behind it, or `[defaults.KEY]` if it has no type.
    #[must_use]
    pub fn styled(self, document: &'d Document, key: &str) -> Self {
        // `[defaults.spring]` is for the coil, not the force.
        let style = self.type_word.filter(|word| (key, *word) != ("forces", "spring")).unwrap_or(key);
        Self { house_style: document.get("defaults").and_then(|styles| styles.get(style)?.as_table()), ..self }
    }

    /// Its `type`, which is one of those that its section is declared with.
    pub fn subtype<W: Word>(&self) -> W {
        let place = W::WORDS.iter().position(|word| Some(*word) == self.type_word);
        W::VARIANTS[place.expect("the audit has seen that each entry has a type of its section")]
    }

    fn field(&self, key: &str) -> Option<&'static Field> {
        let subtype = self.type_word.and_then(|word| self.section.subtype(word));
        self.section.field(subtype, key)
    }

    pub fn kind(&self, key: &str) -> Kind {
        self.field(key).expect("the compiler asks only for keys in the field table").kind
    }

    /// The value in the entry itself.
    pub fn written(&self, key: &str) -> Option<&'d Node> {
        Some(&self.table?.get(key)?.node)
    }

    /// The value in the entry, or in its house style.
    pub fn given(&self, key: &str) -> Option<&'d Node> {
        let is_overridden = || fields::alternative(key).is_some_and(|alternative| self.written(alternative).is_some());
        self.written(key).or_else(|| Some(&self.house_style?.get(key).filter(|_| !is_overridden())?.node))
    }

    /// The value that is given, or else the default.
    pub fn get(&self, key: &str) -> Option<Cow<'d, Node>> {
        self.given(key).map(Cow::Borrowed).or_else(|| Some(Cow::Owned(self.implied(self.field(key)?.default?))))
    }

    /// A value of ours, in TOML or as a bare formula, as if it were written at the entry's start.
    pub fn implied(&self, value: &str) -> Node {
        let mut node = Node::parse_value(Span::whole(&Source::new("", "", value))).expect("our own numbers are finite");
        node.respan(&|_| Span::new(&self.span.source, self.span.range.start..self.span.range.start));
        node
    }

    pub fn require(&self, key: &str) -> Result<Cow<'d, Node>> {
        self.get(key).ok_or_else(|| self.missing(key).into())
    }

    /// The error for a key that it needs and lacks.
    pub fn missing(&self, key: &str) -> Diagnostic {
        let what = self.type_word.map_or(self.section.title.into(), |word| format!("this `{word}`"));
        let doc = self.field(key).map_or("", |field| field.doc);
        self.span.error(format!("{what} needs the key `{key}`")).hint(format!("add `{key}`. {doc}"))
    }

    /// Where a key is written, or else the entry.
    pub fn span_of(&self, key: &str) -> Span {
        self.given(key).map_or(&self.span, |node| &node.span).clone()
    }

    pub fn number(&self, key: &str) -> Result<f64> {
        let Kind::Number(least, most) = self.kind(key) else { unreachable!("`{key}` is not a plain number") };
        self.require(key)?.number_within(least, most)
    }

    pub fn whole_if_given(&self, key: &str) -> Result<Option<u32>> {
        self.given(key).map(|_| self.whole(key)).transpose()
    }

    pub fn whole(&self, key: &str) -> Result<u32> {
        let Kind::Whole(least, most) = self.kind(key) else { unreachable!("`{key}` is not a whole number") };
        self.require(key)?.whole_within(least, most)
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        self.require(key)?.flag()
    }

    pub fn word<W: Word>(&self, key: &str) -> Result<W> {
        debug_assert!(matches!(self.kind(key), Kind::Word(words) if *words == *W::WORDS), "`{key}` takes other words");
        self.require(key)?.word(key)
    }

    pub fn words<W: Word>(&self, key: &str) -> Result<Vec<W>> {
        debug_assert!(matches!(self.kind(key), Kind::Words(words) if *words == *W::WORDS), "`{key}` takes other words");
        let node = self.require(key)?;
        if node.one_or_many().is_empty() {
            return Err(node.span.error("this list is empty").hint("name at least one, or leave the key out").into());
        }
        node.one_or_many().iter().map(|word| word.word(key.trim_end_matches('s'))).collect()
    }
}
