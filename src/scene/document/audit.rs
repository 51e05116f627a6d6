//! Checks a merged document against the field tables, and refuses any key that they do not have.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::merge::entry_names;
use super::node::{Data, Item, Node, Table};
use crate::diagnostic::{Diagnostic, ErrorSink, Result, closest, did_you_mean, listed};
use crate::formula::Type;
use crate::scene::fields::{self, Kind, Section, Subtype};

pub fn audit(document: &Table) -> Result<()> {
    let mut errors = ErrorSink::default();
    audit_keys(document, &fields::SCENE, None, &mut errors);
    errors.finish()
}

/// An entry's `type`, as the field table spells it. Nothing if the section has no types.
pub fn type_of(entry: &Node, section: &Section) -> Result<Option<&'static str>> {
    let words = section.type_words();
    if words.is_empty() {
        return Ok(None);
    }
    if let Some(word) = entry.get("type") {
        return Ok(Some(words[word.choice("type", &words)?]));
    }
    let mut items = entry.as_table().into_iter().flatten();
    if let Some((key, item)) = items.find(|(key, _)| closest(key, &["type"]).is_some()) {
        let error = item.key_span.error(format!("unknown key `{key}` in {}", section.title));
        return Err(error.hint("did you mean `type`?").into());
    }
    let default = section.field(None, "type").and_then(|field| field.default);
    let untyped = || {
        entry.span.error(format!("{} needs a `type`", section.title)).hint(format!("choose from {}", listed(&words)))
    };
    Ok(Some(default.ok_or_else(untyped)?.trim_matches('"')))
}

/// Whether a look is `{ file = "hen.svg" }`, rather than shapes or keyframes.
pub fn is_file_look(look: &Node) -> bool {
    look.get("type").is_none() && fields::FILE_LOOK.fields(None).any(|field| look.get(field.name).is_some())
}

/// Whether a table that stands for a colour is meant as a gradient, rather than as keyframes.
fn is_gradient(table: &Table) -> bool {
    table.keys().any(|key| fields::GRADIENT.kind_of(key).is_some() || closest(key, &["gradient"]).is_some())
}

fn audit_entry(node: &Node, section: &'static Section, errors: &mut ErrorSink) {
    let Some(table) = node.as_table() else {
        let wanted = format!("the keys of {}", section.title);
        errors.add(node.expected(&wanted, "write them as a table: { key = value }"));
        return;
    };
    if let Some(word) = errors.keep(type_of(node, section)) {
        audit_keys(table, section, word.and_then(|word| section.subtype(word)), errors);
    }
}

fn audit_keys(table: &Table, section: &'static Section, subtype: Option<&'static Subtype>, errors: &mut ErrorSink) {
    for (key, item) in table {
        if errors.is_full() {
            return;
        }
        let Some(field) = section.field(subtype, key) else {
            errors.add(unknown_key(key, table, section, subtype));
            continue;
        };
        let is_earlier =
            |other: &&str| table.get_index_of(*other).is_some_and(|place| Some(place) < table.get_index_of(key));
        if let Some(earlier) = fields::alternative(key).filter(is_earlier) {
            let error = item.key_span.error(format!("`{key}` and `{earlier}` say the same thing"));
            errors.add(error.hint("keep one of them"));
        }
        audit_value(key, item, field.kind, errors);
    }
}

fn audit_value(key: &str, item: &Item, kind: Kind, errors: &mut ErrorSink) {
    let node = &item.node;
    match (kind, &node.data) {
        (Kind::Section(section) | Kind::WordOrSection(section), Data::Table(_)) => audit_entry(node, section, errors),
        (Kind::HouseStyle(section, word), Data::Table(table)) => {
            audit_keys(table, section, section.subtype(word), errors);
            for item in ["name", "type"].iter().filter_map(|key| table.get(*key)) {
                errors.add(item.key_span.error("a house style cannot give this key").hint("write it in each entry"));
            }
        }
        (Kind::Section(_) | Kind::HouseStyle(..) | Kind::Variables | Kind::Looks | Kind::Keys, Data::List(_)) => {
            let hint = if key == "chick" { "for more chicks, give it a `count`" } else { "and give it once" };
            errors.add(
                item.key_span
                    .error(format!("`{key}` is one table, not a list"))
                    .hint(format!("write [{key}], in single brackets; {hint}")),
            );
        }
        (Kind::Looks, Data::Table(looks)) => {
            for (name, look) in looks {
                if fields::is_setting(name) && look.node.one_or_many().iter().any(|shape| shape.as_table().is_none()) {
                    errors.add(fields::misplaced(name, "[looks]", &look.key_span));
                } else if is_file_look(&look.node) {
                    audit_entry(&look.node, &fields::FILE_LOOK, errors);
                } else {
                    audit_list(look.node.one_or_many(), &fields::SHAPE, errors);
                }
            }
        }
        (Kind::Variables | Kind::Keys, Data::Table(_)) => {}
        (Kind::Section(_) | Kind::HouseStyle(..) | Kind::Variables | Kind::Looks | Kind::Keys, _) => {
            errors.add(node.expected("a table", &format!("write [{key}] on a line of its own, with its keys below")));
        }
        (Kind::Paint, Data::Table(table)) if is_gradient(table) => {
            audit_entry(node, &fields::GRADIENT, errors);
            if table.keys().all(|key| key != "gradient" && fields::GRADIENT.kind_of(key).is_some()) {
                let hint = "add its colours, as in gradient = [\"navy\", \"orange\"]";
                errors.add(node.span.error("a gradient needs the key `gradient`").hint(hint));
            }
        }
        (Kind::Value(Type::Colour), Data::Table(table)) if table.contains_key("gradient") => {
            let hint =
                "a gradient can be a `background`, or the `fill` of a shape or a body; a line takes a `fill` too";
            errors.add(node.span.error(format!("this `{key}` takes one colour, not a gradient")).hint(hint));
        }
        (Kind::Look, _) if is_file_look(node) => audit_entry(node, &fields::FILE_LOOK, errors),
        (Kind::Look, Data::List(shapes)) => audit_list(shapes, &fields::SHAPE, errors),
        (Kind::Look, Data::Table(table)) if table.contains_key("type") => audit_entry(node, &fields::SHAPE, errors),
        (Kind::Entries(section) | Kind::List(section), _) => audit_list(node.one_or_many(), section, errors),
        _ => {}
    }
}

fn audit_list(entries: &[Node], section: &'static Section, errors: &mut ErrorSink) {
    let mut names = HashSet::new();
    for entry in entries {
        audit_entry(entry, section, errors);
        if let Some(name) = entry.get("name")
            && errors.keep(name.text()).is_some_and(|text| !names.insert(text))
        {
            errors.add(name.span.error("another entry of this list has that name").hint("give each its own"));
        }
    }
}

fn unknown_key(key: &str, table: &Table, section: &'static Section, subtype: Option<&'static Subtype>) -> Diagnostic {
    let span = &table[key].key_span;
    let known: IndexSet<_> = section.fields(subtype).map(|field| field.name).collect();
    let known = Vec::from_iter(known);
    let has_key = |subtype: &&Subtype| subtype.fields().any(|field| field.name == key);
    let owners: Vec<_> = section.subtypes.iter().filter(has_key).flat_map(Subtype::words).collect();
    let is_top_level = std::ptr::eq(section, &fields::SCENE);
    let is_force = matches!(key, "acc" | "acceleration" | "force") || fields::FORCE.subtype(key).is_some();
    let hint = match closest(key, &known) {
        _ if !is_top_level && fields::is_setting(key) && span.starts_line() => fields::move_to_top(key),
        _ if is_top_level && let Some(path) = path_to(key, table) => format!("did you mean `{path}`?"),
        _ if is_top_level && fields::OUTPUT.kind_of(key).is_some() => "it belongs under [output]".into(),
        None if !owners.is_empty() => {
            format!("it belongs to the type {}; this one takes {}", listed(&owners), listed(&known))
        }
        None if matches!(fields::SCENE.kind_of(key), Some(Kind::Entries(_))) => {
            format!("it is a section of its own: write [[{key}]]")
        }
        None if is_force && (is_top_level || known.contains(&"mass")) => {
            "a force is an entry of its own: write [[forces]], and under it type = \"gravity\" or another".into()
        }
        None if is_top_level && fields::CHICK.kind_of(key).is_some() => {
            "put it under the body that it describes, such as [chick]".into()
        }
        _ => did_you_mean(key, &known),
    };
    let place = subtype
        .map_or(section.title.into(), |subtype| format!("{} of type `{}`", section.title, subtype.types[0].word()));
    span.error(format!("unknown key `{key}` in {place}")).hint(hint)
}

/// The whole path of the variable or the entry that is called `name`.
fn path_to(name: &str, document: &Table) -> Option<String> {
    let holds = |(key, item): &(&String, &Item)| match fields::SCENE.kind_of(key) {
        Some(Kind::Variables) => item.node.get(name).is_some(),
        Some(Kind::Entries(section)) => entry_names(item.node.one_or_many(), section).contains(&Some(name.into())),
        _ => false,
    };
    document.iter().find(holds).map(|(key, _)| format!("{key}.{name}"))
}
