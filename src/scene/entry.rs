//! One table of a scene, read through its house style and the field table's defaults.

use std::borrow::Cow;

use super::document::{Document, Node, Table, entry_names};
use super::fields::{self, Field, Kind, Section};
use crate::diagnostic::{Result, Source, Span};

#[derive(Clone)]
pub struct Entry<'d> {
    pub name: Option<String>,
    /// Its `type`, or nothing.
    pub word: &'static str,
    pub span: Span,
    pub table: Option<&'d Table>,
    pub house_style: Option<&'d Table>,
    section: &'static Section,
}

impl<'d> Entry<'d> {
    /// `span` stands for the table if the scene has none.
    pub fn new(table: Option<&'d Table>, section: &'static Section, span: &Span) -> Self {
        Self { name: None, word: "", span: span.clone(), table, house_style: None, section }
    }

    pub fn of(node: &'d Node, section: &'static Section) -> Self {
        let word = section.type_of(node).ok().flatten().unwrap_or_default();
        Self { word, ..Self::new(node.as_table(), section, &node.span) }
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
        let style = if self.word.is_empty() || (key, self.word) == ("forces", "spring") { key } else { self.word };
        Self { house_style: document.get("defaults").and_then(|styles| styles.get(style)?.as_table()), ..self }
    }

    pub fn field(&self, key: &str) -> Option<&'static Field> {
        self.section.fields(self.section.subtype(self.word)).find(|field| field.name == key)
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
        let is_outvoted = || fields::alternative(key).is_some_and(|alternative| self.written(alternative).is_some());
        self.written(key).or_else(|| Some(&self.house_style?.get(key).filter(|_| !is_outvoted())?.node))
    }

    /// The value that is given, or else the default.
    pub fn get(&self, key: &str) -> Option<Cow<'d, Node>> {
        self.given(key).map(Cow::Borrowed).or_else(|| {
            let default = Some(self.field(key)?.default).filter(|default| !default.is_empty())?;
            let mut node = Node::parse_value(Span::whole(&Source::new("", "", default))).ok()?;
            node.respan(&|_| Span::new(&self.span.source, self.span.range.start..self.span.range.start));
            Some(Cow::Owned(node))
        })
    }

    pub fn require(&self, key: &str) -> Result<Cow<'d, Node>> {
        self.get(key).ok_or_else(|| {
            let what = if self.word.is_empty() { self.section.title.into() } else { format!("this `{}`", self.word) };
            let doc = self.field(key).map_or("", |field| field.doc);
            self.span.error(format!("{what} needs the key `{key}`")).hint(format!("add `{key}`. {doc}")).into()
        })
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

    /// The one of `meanings` that stands where the key's word stands in the field table.
    pub fn word<T: Copy>(&self, key: &str, meanings: &[T]) -> Result<T> {
        let Kind::Word(words) = self.kind(key) else { unreachable!("`{key}` is not a word") };
        Ok(meanings[self.require(key)?.choice(key, words)?])
    }

    /// The places of the key's words in the field table.
    pub fn words(&self, key: &str) -> Result<Vec<usize>> {
        let Kind::Words(words) = self.kind(key) else { unreachable!("`{key}` is not a list of words") };
        let node = self.require(key)?;
        if node.one_or_many().is_empty() {
            return Err(node.span.error("this list is empty").hint("name at least one, or leave the key out").into());
        }
        node.one_or_many().iter().map(|word| word.choice(key.trim_end_matches('s'), words)).collect()
    }
}
