//! A scene file laid over its parents, to which a variant and overrides can be applied.

use std::path::PathBuf;
use std::sync::Arc;

use super::blocks::{named_blocks, nearest_block};
use super::files::{Files, Wanted};
use super::merge::{MergeMode, merge};
use super::node::{Data, Item, Node, Table};
use super::{audit, overrides, variant_names};
use crate::diagnostic::{Result, Source, Span};
use crate::lesson::{CodeLanguage, CommentKind, LessonScene};
use crate::limits;
use crate::scene::budget::Budget;
use crate::scene::fields::SCENE;

/// A scene file laid over its parents.
pub struct Document {
    pub root: Table,
    /// The start of the file, for errors that belong to all of it.
    pub span: Span,
    /// The comment that it was read from, if it is in a lesson.
    pub comment: Option<Arc<LessonScene>>,
    /// The length of the files that it was read from.
    bytes: usize,
    /// Each `[variants.NAME]`, parents' first.
    variants: Vec<(String, Table)>,
    /// The variants that have been applied to it, in order.
    pub applied_variants: Vec<String>,
}

/// The files met while following `extends`.
#[derive(Default)]
struct Ancestry {
    /// From the scene up to the file being read.
    chain: Vec<PathBuf>,
    /// A file that two parents share is merged once.
    merged: Vec<PathBuf>,
}

impl Document {
    pub fn open(wanted: &Wanted, files: &mut Files) -> Result<Self> {
        let source = files.read_scene(wanted)?;
        Self::parse(&source, wanted.path.canonicalize().ok(), files)
    }

    pub fn parse(source: &Arc<Source>, identity: Option<PathBuf>, files: &mut Files) -> Result<Self> {
        Self::empty(Span::new(source, 0..0), None).with_file(source, identity, files)
    }

    pub fn of_comment(comment: &Arc<LessonScene>, files: &mut Files) -> Result<Self> {
        let mut document = Self::empty(comment.heading.clone(), Some(comment.clone()));
        if comment.kind == CommentKind::Sketch {
            let node = Node { data: Data::Table(Table::new()), span: comment.heading.clone() };
            document.root.insert("sketch".into(), Item { key_span: comment.heading.clone(), node });
        }
        document.with_file(&comment.toml, None, files)
    }

    fn empty(span: Span, comment: Option<Arc<LessonScene>>) -> Self {
        Self { root: Table::new(), span, comment, bytes: 0, variants: Vec::new(), applied_variants: Vec::new() }
    }

    fn with_file(self, source: &Arc<Source>, identity: Option<PathBuf>, files: &mut Files) -> Result<Self> {
        let mut document = self;
        let mut ancestry = Ancestry { chain: vec![identity.unwrap_or_default()], merged: Vec::new() };
        document.merge_file(source, &mut ancestry, files)?;
        audit::audit(&document.root)?;
        // A mistake in a variant is found now, not on the day that the book goes to print.
        for name in document.variant_names() {
            let mut varied = document.copy(&mut files.budget, &document.span)?;
            varied.apply_variant(name, &document.variants)?;
        }
        Ok(document)
    }

    fn merge_file(&mut self, source: &Arc<Source>, ancestry: &mut Ancestry, files: &mut Files) -> Result<()> {
        self.bytes += source.text.len();
        files.budget.charge(source.text.len(), &Span::new(source, 0..0))?;

        let Data::Table(mut table) = Node::parse_document(source)?.data else { unreachable!("a document is a table") };
        let blocks = self.toml_blocks(source, &mut table)?;
        for parent in table.shift_remove("extends").iter().flat_map(|item| item.node.one_or_many()) {
            let wanted = Wanted::by(parent)?;
            let identity = wanted.path.canonicalize().unwrap_or_else(|_| wanted.path.clone());
            if ancestry.chain.contains(&identity) {
                let hint = "follow `extends` from file to file, and break the circle";
                return Err(parent.span.error("this scene extends itself").hint(hint).into());
            }
            if ancestry.chain.len() > limits::EXTENDS_DEPTH {
                let message = format!("`extends` is past the limit of {} levels", limits::EXTENDS_DEPTH);
                return Err(parent.span.error(message).hint("list several parents in one `extends` instead").into());
            }
            if !ancestry.merged.contains(&identity) {
                ancestry.chain.push(identity);
                self.merge_file(&files.read_scene(&wanted)?, ancestry, files)?;
                ancestry.merged.extend(ancestry.chain.pop());
            }
        }
        if !blocks.is_empty() {
            self.merge_file(&Source::joined(blocks.iter().map(Span::whole).collect()), ancestry, files)?;
        }
        if let Some(item) = table.shift_remove("variants") {
            self.add_variants(&item.node)?;
        }
        merge(&mut self.root, &table, &SCENE, MergeMode::File)
    }

    /// The lesson's own TOML that a comment starts from. An empty `chickrender scene` takes the nearest.
    fn toml_blocks(&self, source: &Arc<Source>, table: &mut Table) -> Result<Vec<Arc<Source>>> {
        let comment = self.comment.as_deref().filter(|comment| Arc::ptr_eq(&comment.toml, source));
        match (table.shift_remove("blocks"), comment) {
            (Some(item), _) => named_blocks(&item.node, CodeLanguage::Toml, comment),
            (None, Some(comment)) if comment.kind == CommentKind::Scene && table.is_empty() => {
                Ok(vec![nearest_block(comment, CodeLanguage::Toml)?])
            }
            (None, _) => Ok(Vec::new()),
        }
    }

    fn add_variants(&mut self, node: &Node) -> Result<()> {
        let wrong =
            |node: &Node| node.expected("a table", "write [variants.NAME], with the keys that it changes below");
        for (name, item) in node.as_table().ok_or_else(|| wrong(node))? {
            if name.is_empty() || name.contains(['/', '\\']) {
                let hint = "name the variant with a plain word";
                return Err(item.key_span.error("this cannot be part of a file's name").hint(hint).into());
            }
            self.variants.push((name.clone(), item.node.as_table().ok_or_else(|| wrong(&item.node))?.clone()));
        }
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.root.get(key).map(|item| &item.node)
    }

    pub fn variant_names(&self) -> Vec<&str> {
        let names: indexmap::IndexSet<_> = self.variants.iter().map(|variant| variant.0.as_str()).collect();
        names.into_iter().collect()
    }

    /// Its keys again, for a variant or a panel to change. An error blames `asker`.
    pub fn copy(&self, budget: &mut Budget, asker: &Span) -> Result<Self> {
        budget.charge(self.bytes, asker)?;
        Ok(Self { root: self.root.clone(), bytes: self.bytes, ..Self::empty(self.span.clone(), self.comment.clone()) })
    }

    /// Applies one of its own `[variants.NAME]`, or several that are joined by `+`.
    pub fn into_variant(self, asked: &str) -> Result<Self> {
        let names = variant_names::combined(asked, &self.variant_names(), &self.span.source.name);
        let names = names.map_err(|error| if self.comment.is_some() { error.or_at(&self.span) } else { error })?;
        let names = names.into_iter().map(String::from).collect();
        self.into_variants(names)
    }

    /// Applies those of these variants that it has, in order.
    pub fn into_variants(mut self, names: Vec<String>) -> Result<Self> {
        let variants = std::mem::take(&mut self.variants);
        for (place, name) in names.iter().enumerate() {
            let after_others = || format!("this is in the variant `{name}`, after `{}`", names[..place].join("+"));
            self.apply_variant(name, &variants)
                .map_err(|error| if place > 0 { error.hint(&after_others()) } else { error })?;
        }
        Ok(Self { applied_variants: names, ..self })
    }

    fn apply_variant(&mut self, name: &str, variants: &[(String, Table)]) -> Result<()> {
        let mut changes = variants.iter().filter(|(own_name, _)| own_name == name);
        changes.try_for_each(|(_, table)| self.apply(table, MergeMode::Variant))
    }

    /// Lays some more TOML over it.
    pub fn add(&mut self, source: &Arc<Source>) -> Result<()> {
        let Data::Table(table) = Node::parse_document(source)?.data else { unreachable!("a document is a table") };
        self.apply(&table, MergeMode::File)
    }

    /// Applies `--set PATH=VALUE`.
    pub fn set(&mut self, source: &Arc<Source>) -> Result<()> {
        self.change(&overrides::from_assignment(source)?)
    }

    /// Applies overrides, which may only change what the scene declares.
    pub fn change(&mut self, changes: &Table) -> Result<()> {
        self.apply(changes, MergeMode::Override)
    }

    fn apply(&mut self, table: &Table, mode: MergeMode) -> Result<()> {
        if let Some(item) = ["extends", "blocks", "variants"].iter().find_map(|key| table.get(*key)) {
            let hint = "write it at the top level of the scene file";
            return Err(item.key_span.error("this key cannot be overridden").hint(hint).into());
        }
        merge(&mut self.root, table, &SCENE, mode)?;
        audit::audit(&self.root)
    }
}
