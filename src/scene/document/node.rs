//! TOML as a tree in which every key and value remembers where it was written.

use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::syntax;
use crate::diagnostic::{Error, ErrorSink, Result, Source, Span, did_you_mean};
use crate::limits;
use crate::words::{self, Word};

/// A TOML value, and where it was written.
#[derive(Clone, Debug)]
pub struct Node {
    pub data: Data,
    pub span: Span,
}

/// The kinds of TOML value. A date is kept as text.
#[derive(Clone, Debug)]
pub enum Data {
    Number(f64),
    Bool(bool),
    Text(String),
    List(Vec<Node>),
    Table(Table),
}

/// Keys in the order that they were written.
pub type Table = IndexMap<String, Item>;

/// The value under one key of a table, and where the key was written.
#[derive(Clone, Debug)]
pub struct Item {
    pub key_span: Span,
    pub node: Node,
}

impl Node {
    pub fn parse_document(source: &Arc<Source>) -> Result<Self> {
        let (table, mistakes) = DeTable::parse_recoverable(&source.text);
        syntax::explain(source, &mistakes)?;
        let mut errors = ErrorSink::default();
        let table = convert_table(table.into_inner(), source, &mut errors);
        errors.finish()?;
        Ok(Self { data: Data::Table(table), span: Span::new(source, 0..0) })
    }

    /// The TOML value that `span` holds. Anything else is taken as a string, which a shell unquotes.
    pub fn parse_value(span: Span) -> Result<Self> {
        let Ok(value) = DeValue::parse(span.text()) else {
            return Ok(Self { data: Data::Text(span.text().into()), span });
        };
        let mut errors = ErrorSink::default();
        let mut node = convert(value, &span.source, &mut errors);
        if errors.finish().is_err() {
            return Err(span.error("this is not a finite number").hint("give a number such as 0.5").into());
        }
        node.respan(&|inner| {
            Span::new(&span.source, span.range.start + inner.range.start..span.range.start + inner.range.end)
        });
        Ok(node)
    }

    pub fn respan(&mut self, place: &impl Fn(&Span) -> Span) {
        self.span = place(&self.span);
        match &mut self.data {
            Data::List(items) => items.iter_mut().for_each(|item| item.respan(place)),
            Data::Table(table) => table.values_mut().for_each(|item| {
                item.key_span = place(&item.key_span);
                item.node.respan(place);
            }),
            _ => {}
        }
    }

    pub fn as_table(&self) -> Option<&Table> {
        match &self.data {
            Data::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        match &self.data {
            Data::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.data {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.as_table()?.get(key).map(|item| &item.node)
    }

    /// The items of a list; anything else counts as a list of one.
    pub fn one_or_many(&self) -> &[Self] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    pub fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| self.expected("text", "put it in quotes"))
    }

    pub fn flag(&self) -> Result<bool> {
        match self.data {
            Data::Bool(flag) => Ok(flag),
            _ => Err(self.expected("true or false", "write it without quotes")),
        }
    }

    pub fn number_within(&self, least: f64, most: f64) -> Result<f64> {
        match self.data {
            Data::Number(number) if (least..=most).contains(&number) => Ok(number),
            Data::Number(number) => {
                let most = if most.fract() == 0.0 { limits::grouped(most) } else { most.to_string() };
                let problem = if number < least { "too small".into() } else { format!("past the limit of {most}") };
                let hint = format!("give a number from {least} to {most}");
                Err(self.span.error(format!("{} is {problem}", self.span.text())).hint(hint).into())
            }
            _ => Err(self.expected("a number", "this key takes a plain number, without quotes")),
        }
    }

    pub fn whole_within(&self, least: u32, most: u32) -> Result<u32> {
        let number = self.number_within(least.into(), most.into())?;
        if number.fract() == 0.0 {
            Ok(number as u32)
        } else {
            Err(self.span.error("expected a whole number").hint(format!("try {}", number.ceil())).into())
        }
    }

    /// The place of this word among `options`.
    pub fn choice(&self, what: &str, options: &[&str]) -> Result<usize> {
        let word = self.as_text().ok_or_else(|| self.expected("a word in quotes", &did_you_mean("", options)))?;
        Ok(words::choose(word, what, options, &self.span)?)
    }

    /// The variant that this word stands for.
    pub fn word<W: Word>(&self, what: &str) -> Result<W> {
        self.choice(what, W::WORDS).map(|place| W::VARIANTS[place])
    }

    pub fn expected(&self, wanted: &str, hint: &str) -> Error {
        let found = match self.data {
            Data::Number(_) => "a number",
            Data::Bool(_) => "true or false",
            Data::Text(_) => "text",
            Data::List(_) => "a list",
            Data::Table(_) => "a table",
        };
        self.span.error(format!("expected {wanted}, but this is {found}")).hint(hint).into()
    }
}

fn convert_table(table: DeTable, source: &Arc<Source>, errors: &mut ErrorSink) -> Table {
    let items = table.into_iter().map(|(key, value)| {
        let key_span = Span::new(source, key.span());
        (key.into_inner().into_owned(), Item { key_span, node: convert(value, source, errors) })
    });
    let mut table: Table = items.collect();
    table.sort_by_cached_key(|_, item| item.key_span.range.start.min(first_mention(&item.node)));
    table
}

/// A section stands where it, or a table inside it, first appears.
fn first_mention(node: &Node) -> usize {
    let inner = match &node.data {
        Data::List(items) => items.first().map(|item| item.span.range.start),
        Data::Table(table) => table.first().map(|(_, item)| item.key_span.range.start),
        _ => None,
    };
    inner.unwrap_or(node.span.range.start)
}

fn convert(value: Spanned<DeValue>, source: &Arc<Source>, errors: &mut ErrorSink) -> Node {
    let span = Span::new(source, value.span());
    let mut number = |number: Option<f64>| {
        let not_finite = || {
            span.error(format!("`{}` is not a finite number", span.text()))
                .hint("give an ordinary number, or leave the key out for no limit")
        };
        Data::Number(errors.keep(number.filter(|number| number.is_finite()).ok_or_else(not_finite)).unwrap_or(0.0))
    };
    let data = match value.into_inner() {
        DeValue::Integer(whole) if whole.radix() == 10 => number(whole.as_str().parse().ok()),
        DeValue::Integer(whole) => {
            number(u64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64))
        }
        DeValue::Float(float) => number(float.as_str().parse().ok()),
        DeValue::Boolean(flag) => Data::Bool(flag),
        DeValue::String(text) => Data::Text(text.into_owned()),
        DeValue::Datetime(_) => Data::Text(span.text().into()),
        DeValue::Array(items) => Data::List(items.into_iter().map(|item| convert(item, source, errors)).collect()),
        DeValue::Table(table) => Data::Table(convert_table(table, source, errors)),
    };
    Node { data, span }
}
