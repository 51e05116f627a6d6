//! Turns the paths of `--set` and of a panel's `set` into tables that can be merged.

use std::sync::Arc;

use super::node::{Data, Item, Node, Table};
use crate::diagnostic::{Result, Source, Span};

/// No key lies deeper than this, so the rest of a longer path is left as one unknown key.
const DEEPEST: usize = 8;

/// Reads `PATH=VALUE`.
pub fn from_assignment(source: &Arc<Source>) -> Result<Table> {
    let Some((path, value)) = source.text.split_once('=').filter(|(_, value)| !value.trim().is_empty()) else {
        let hint = "write PATH=VALUE, as in chick.max_speed=3";
        return Err(Span::whole(source).error("an override needs a value").hint(hint).into());
    };
    let start = source.text.len() - value.trim_start().len();
    let node = Node::parse_value(Span::new(source, start..start + value.trim().len()))?;
    let mut table = Table::new();
    insert(&mut table, path, &Span::new(source, 0..path.len()), node);
    Ok(table)
}

/// `{ "a.b" = x }` as `{ a = { b = x } }`.
pub fn with_paths_spelt_out(changes: &Table) -> Table {
    let mut table = Table::new();
    for (path, item) in changes {
        insert(&mut table, path, &item.key_span, item.node.clone());
    }
    table
}

fn insert(table: &mut Table, path: &str, span: &Span, mut node: Node) {
    let keyed = |part: &str, node| {
        let start = span.range.start + span.text().rfind(part).unwrap_or(0);
        let key_span = Span::new(&span.source, start..span.range.end.min(start + part.len()));
        Table::from([(part.into(), Item { key_span, node })])
    };
    let parts: Vec<_> = path.splitn(DEEPEST, '.').map(str::trim).collect();
    for part in parts[1..].iter().rev() {
        node = Node { data: Data::Table(keyed(part, node)), span: span.clone() };
    }
    graft(table, keyed(parts[0], node));
}

fn graft(table: &mut Table, branch: Table) {
    for (key, item) in branch {
        match (table.get_mut(&key).map(|there| &mut there.node.data), item.node.data) {
            (Some(Data::Table(there)), Data::Table(more)) => graft(there, more),
            (_, data) => {
                _ = table.insert(key, Item { key_span: item.key_span, node: Node { data, span: item.node.span } })
            }
        }
    }
}
