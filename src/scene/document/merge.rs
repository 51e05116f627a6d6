//! Lays one table over another: a child over its parent, a variant or an override over the scene.

use std::collections::HashMap;

use super::node::{Data, Item, Node, Table};
use crate::diagnostic::{Error, ErrorSink, Result, Span, did_you_mean};
use crate::scene::fields::{self, Kind, Section};

/// Where the upper table of a merge comes from, which decides what it may do.
#[derive(Clone, Copy, PartialEq)]
pub enum MergeMode {
    /// A scene file, which may add anything.
    File,
    /// A variant, which may also reach entries by name.
    Variant,
    /// `--set` or a panel's `set`, which may only change what is declared.
    Override,
}

pub fn merge(base: &mut Table, over: &Table, section: &'static Section, mode: MergeMode) -> Result<()> {
    let mut errors = ErrorSink::default();
    for (key, item) in over {
        // `radius` takes the place of an inherited `size`, and the other way round.
        if let Some(alternative) = fields::alternative(key).filter(|alternative| !over.contains_key(*alternative))
            && let Some(place) = base.get_index_of(alternative)
        {
            let _ = base.replace_index(place, key.clone());
        }
        errors.keep(merge_item(base, key, item, section.kind_of(key), mode));
    }
    errors.finish()
}

fn merge_item(base: &mut Table, key: &str, item: &Item, kind: Option<Kind>, mode: MergeMode) -> Result<()> {
    let fresh = |data| Item { key_span: item.key_span.clone(), node: Node { data, span: item.node.span.clone() } };
    match (kind, &item.node.data) {
        (Some(Kind::Entries(section)), _) => {
            let Data::List(entries) =
                &mut base.entry(key.into()).or_insert_with(|| fresh(Data::List(Vec::new()))).node.data
            else {
                unreachable!("only a list is ever stored under this key")
            };
            match &item.node.data {
                Data::List(more) => merge_entries(entries, more, section),
                Data::Table(named) if mode != MergeMode::File => change_entries(entries, named, key, section, mode),
                _ => {
                    let hint = format!("start each entry with [[{key}]], in double brackets");
                    Err(item.key_span.error(format!("`{key}` is a list")).hint(hint).into())
                }
            }
        }
        (Some(Kind::Section(_)), Data::Table(_))
            if mode == MergeMode::Override && key == "chick" && !base.contains_key(key) =>
        {
            let hint = "an override can only change what the scene declares";
            Err(item.key_span.error("this scene has no chick").hint(hint).into())
        }
        (
            Some(Kind::Section(section) | Kind::WordOrSection(section) | Kind::HouseStyle(section, _)),
            Data::Table(over),
        ) => {
            let table = table_in(base.entry(key.into()).or_insert_with(|| fresh(Data::Table(Table::new()))));
            merge(table, over, section, mode)
        }
        (Some(Kind::Variables | Kind::Looks | Kind::Keys), Data::Table(over)) => {
            let table = table_in(base.entry(key.into()).or_insert_with(|| fresh(Data::Table(Table::new()))));
            let is_declared = |name: &str| table.contains_key(name) || (key, name) == ("keys", "show");
            if let Some((name, item)) = over.iter().find(|(name, _)| mode == MergeMode::Override && !is_declared(name))
            {
                return Err(undeclared(name, key, &item.key_span, table.keys().map(String::as_str).collect()));
            }
            table.extend(over.clone());
            Ok(())
        }
        (Some(kind), Data::Table(over)) if let Some(table) = changed_in_part(base.get_mut(key), kind, over) => {
            table.extend(over.clone());
            Ok(())
        }
        _ => {
            base.insert(key.into(), item.clone());
            Ok(())
        }
    }
}

/// The gradient or the look from a file that `over` only changes, as `background.alpha = 40` does.
fn changed_in_part<'t>(base: Option<&'t mut Item>, kind: Kind, over: &Table) -> Option<&'t mut Table> {
    let (section, main_key) = match kind {
        Kind::Paint => (&fields::GRADIENT, "gradient"),
        Kind::Look => (&fields::FILE_LOOK, "file"),
        _ => return None,
    };
    let is_partial = over.keys().all(|key| key != main_key && section.kind_of(key).is_some());
    match &mut base?.node.data {
        Data::Table(table) if is_partial && table.contains_key(main_key) => Some(table),
        _ => None,
    }
}

/// The table under a key. A bare word there, as in `edges = "bounce"`, is short for its `type`.
fn table_in(item: &mut Item) -> &mut Table {
    if item.node.as_table().is_none() {
        item.node.data = Data::Table(Table::from([("type".into(), item.clone())]));
    }
    match &mut item.node.data {
        Data::Table(table) => table,
        _ => unreachable!("it was just made a table"),
    }
}

fn merge_entries(entries: &mut Vec<Node>, more: &[Node], section: &'static Section) -> Result<()> {
    let names = entry_names(entries, section).into_iter().enumerate();
    let mut places: HashMap<_, _> = names.filter_map(|(place, name)| Some((name?, place))).collect();
    for (entry, name) in more.iter().zip(entry_names(more, section)) {
        match (name.and_then(|name| places.remove(&name)).map(|place| &mut entries[place].data), &entry.data) {
            (Some(Data::Table(base)), Data::Table(over)) => merge(base, over, section, MergeMode::File)?,
            _ => entries.push(entry.clone()),
        }
    }
    Ok(())
}

/// Follows paths such as `forces.wind.vector`, or `forces.0.vector` for an entry with no name.
fn change_entries(
    entries: &mut [Node],
    named: &Table,
    list: &str,
    section: &'static Section,
    mode: MergeMode,
) -> Result<()> {
    let names = entry_names(entries, section);
    for (name, item) in named {
        let place = names.iter().position(|known| known.as_ref() == Some(name)).or_else(|| name.parse().ok());
        let Some(Data::Table(base)) = place.and_then(|place| entries.get_mut(place)).map(|entry| &mut entry.data)
        else {
            let error = undeclared(name, list, &item.key_span, names.iter().flatten().map(String::as_str).collect());
            let by_place = format!("an entry with no name goes by its place, as in {list}.0");
            return Err(if names.contains(&None) { error.hint(&by_place) } else { error });
        };
        let hint = format!("name the key too, as in {list}.{name}.KEY");
        merge(base, item.node.as_table().ok_or_else(|| item.node.expected("keys to change", &hint))?, section, mode)?;
    }
    Ok(())
}

fn undeclared(name: &str, list: &str, span: &Span, known: Vec<&str>) -> Error {
    span.error(format!("there is no `{name}` in `{list}`")).hint(did_you_mean(name, &known)).into()
}

/// Each entry's `name`, or else its type or its section's default name, if that is unique.
pub fn entry_names(entries: &[Node], section: &Section) -> Vec<Option<String>> {
    let text = |entry: &Node, key| entry.get(key).and_then(Node::as_text).map(String::from);
    let implied =
        |entry| text(entry, "type").map(|word| word.to_lowercase()).or(section.default_name.map(String::from));
    let names: Vec<_> = entries.iter().map(|entry| text(entry, "name").or_else(|| implied(entry))).collect();
    let mut uses = HashMap::new();
    for name in &names {
        *uses.entry(name).or_insert(0) += 1;
    }
    let holds = |entry: &Node, name: &Option<String>| entry.get("name").is_some() || uses[name] == 1;
    entries.iter().zip(&names).map(|(entry, name)| name.clone().filter(|_| holds(entry, name))).collect()
}
