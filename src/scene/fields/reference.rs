//! The field tables as the manual's page of keys.

use std::fmt::Write;

use super::bodies::{BODIES, CHICK, EDGES, EMITTERS, TARGETS};
use super::charts::{BAR, SERIES};
use super::figure::{CAMERA, CAPTION, MOUSE, OUTPUT, PANEL, SCENE};
use super::mechanics::{LINK, PHYSICS, WALL};
use super::paint::{FILE_LOOK, GRADIENT};
use super::physics::{CHECK, COLLISION, FORCE, RULE};
use super::shapes::SHAPE;
use super::sketch::{PROBES, SKETCH};
use super::table::{Field, Kind, Section};
use super::timeline::TIMELINE;
use crate::diagnostic::listed;
use crate::formula::Type;

/// Every key of a scene file, as Markdown.
pub fn reference() -> String {
    let mut page =
        String::from("# Keys\n\nEvery key of a scene file. [Scenes](scenes.md) explains how they work together.\n");
    page += "This page is made from the table that reads scenes; `make bless` writes it again.\n";
    write_section(&mut page, "Top level", &SCENE);
    write_bodies(&mut page);
    let sections = [
        ("`edges`", &EDGES),
        ("`[[forces]]`", &FORCE),
        ("`[physics]`", &PHYSICS),
        ("`[[walls]]`", &WALL),
        ("`[[links]]`", &LINK),
        ("`[[collisions]]`", &COLLISION),
        ("`[[rules]]`", &RULE),
        ("`[[checks]]`", &CHECK),
        ("`[sketch]`", &SKETCH),
        ("`[[probes]]`", &PROBES),
        ("`[mouse]`", &MOUSE),
        ("`[camera]`", &CAMERA),
        ("`[[draw]]` and looks", &SHAPE),
        ("A plot's `series`", &SERIES),
        ("The `series` of `bars`", &BAR),
        ("Gradients", &GRADIENT),
        ("A look from a file", &FILE_LOOK),
        ("`[[timeline]]`", &TIMELINE),
        ("`[[panels]]`", &PANEL),
        ("`[defaults.caption]`", &CAPTION),
        ("`[output]`", &OUTPUT),
    ];
    sections.into_iter().for_each(|(heading, section)| write_section(&mut page, heading, section));
    page
}

fn write_section(page: &mut String, heading: &str, section: &Section) {
    let _ = write!(page, "\n## {heading}\n\n{}\n", section.doc);
    write_fields(page, section.fields(None), |field| code(field.default));
    for subtype in section.subtypes {
        let _ = write!(page, "\n### {}\n\n{}\n", listed(&subtype.words()), subtype.doc);
        write_fields(page, subtype.fields(), |field| code(field.default));
    }
}

/// The four sections share their keys, so one table serves.
fn write_bodies(page: &mut String) {
    let sections =
        [("[chick]", &CHICK), ("[[targets]]", &TARGETS), ("[[bodies]]", &BODIES), ("[[emitters]]", &EMITTERS)];
    page.push_str("\n## Bodies\n\n");
    for (heading, section) in sections {
        let _ = writeln!(
            page,
            "- `{heading}`, named `{}` by default. {}",
            section.default_name.unwrap_or_default(),
            section.doc
        );
    }
    page.push_str("\nWhere the defaults differ, they are given in that order. Only emitters take `rate` and `when`.\n");
    write_fields(page, EMITTERS.fields(None), |field| {
        let own =
            |section: &Section| section.fields(None).find(|own| own.name == field.name).map(|own| code(own.default));
        let defaults: Vec<_> = sections.iter().filter_map(|section| own(section.1)).collect();
        if defaults.iter().all(|default| *default == defaults[0]) { defaults[0].clone() } else { defaults.join(", ") }
    });
}

fn write_fields(page: &mut String, fields: impl Iterator<Item = &'static Field>, default: impl Fn(&Field) -> String) {
    page.push_str("\n| key | takes | default | meaning |\n|---|---|---|---|\n");
    for field in fields {
        let _ = writeln!(page, "| `{}` | {} | {} | {} |", field.name, takes(field.kind), default(field), field.doc);
    }
}

fn code(text: Option<&str>) -> String {
    text.map_or(String::new(), |text| format!("`{text}`"))
}

fn takes(kind: Kind) -> String {
    String::from(match kind {
        Kind::Choice(words) | Kind::Word(words) => return listed(&words),
        Kind::Words(words) => return format!("any of {}", listed(&words)),
        Kind::Number(least, most) if most > 1e9 => return format!("{least:e} to {most:e}"),
        Kind::Number(least, most) => return format!("{least} to {most}"),
        Kind::Whole(least, most) => return format!("{least} to {most}"),
        Kind::Value(Type::Number) => "number",
        Kind::Value(Type::Vector) => "vector",
        Kind::Value(Type::Bool) => "condition",
        Kind::Value(Type::Colour) => "colour",
        Kind::Value(Type::Text) | Kind::Prose => "text",
        Kind::Paint => "colour or [gradient](#gradients)",
        Kind::Colours => "colours",
        Kind::Shares => "numbers",
        Kind::Extent => "number or pair",
        Kind::Flag => "`true`, `false`",
        Kind::Text => "string",
        Kind::Texts => "strings",
        Kind::Ordinals => "whole numbers",
        Kind::Dimensions => "two whole numbers",
        Kind::Frames => "frames",
        Kind::FrameOrCondition => "frame or condition",
        Kind::Points => "vectors",
        Kind::Target => "group or vector",
        Kind::Script => "JavaScript",
        Kind::Replacements => "pairs of strings",
        Kind::Look => "look",
        Kind::WordOrSection(_) => "word or table",
        Kind::Entries(_) | Kind::List(_) => "list of tables",
        Kind::Section(_) | Kind::HouseStyle(..) | Kind::Variables | Kind::Looks | Kind::Keys | Kind::Changes => "table",
    })
}
