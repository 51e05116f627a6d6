//! The field tables as a JSON Schema, for completion in editors.

use serde_json::{Map, Value, json};

use super::figure::SCENE;
use super::paint::{FILE_LOOK, GRADIENT};
use super::shapes::SHAPE;
use super::table::{COLOUR, Field, Kind, Section, Subtype};
use crate::formula::{Ease, Type};

/// A JSON Schema (draft 7) for scene files, with a description of every key.
pub fn json_schema() -> String {
    let mut schema = table(&SCENE, None);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("chickrender scene");
    schema["properties"]["variants"]["additionalProperties"] = json!({ "$ref": "#/definitions/changes" });
    schema["properties"]["panels"]["items"]["properties"]["set"]["allOf"] =
        json!([{ "$ref": "#/definitions/changes" }]);
    schema["definitions"] = json!({
        "shape": entry(&SHAPE),
        "gradient": table(&GRADIENT, None),
        "file": table(&FILE_LOOK, None),
        "changes": changes(),
        "keyframes": {
            "type": "object",
            "properties": { "ease": word(&Ease::NAMES) },
            "patternProperties": { "^[0-9]+$": {} },
            "additionalProperties": false,
        },
    });
    format!("{schema:#}\n")
}

/// A variant or a panel's `set`. It has the scene's own keys, and may reach a list's entries by name.
fn changes() -> Value {
    let property = |field: &Field| {
        let own = format!("#/properties/{}", field.name);
        let by_name = json!({ "type": "object", "additionalProperties": { "$ref": format!("{own}/items") } });
        let schema = match field.kind {
            Kind::Entries(_) => json!({ "anyOf": [{ "$ref": own }, by_name] }),
            _ => json!({ "$ref": own }),
        };
        (field.name.to_owned(), schema)
    };
    json!({
        "type": "object",
        "properties": SCENE.fields(None).map(property).collect::<Map<_, _>>(),
        // A whole path in quotes, as `--set` takes it.
        "patternProperties": { r"\.": {} },
        "additionalProperties": false,
    })
}

/// An entry whose keys depend on its `type`. Without one it may be changing an inherited entry,
/// so it may have the keys of any type.
fn entry(section: &Section) -> Value {
    if section.subtypes.is_empty() {
        return table(section, None);
    }
    let mut any_key = Map::new();
    for field in section.subtypes.iter().flat_map(|subtype| section.fields(Some(subtype))) {
        // Tombi takes a table to be closed unless it is told otherwise.
        any_key.entry(field.name).or_insert_with(|| json!({ "description": field.doc, "additionalProperties": true }));
    }
    let words = section.type_words();
    any_key["type"]["allOf"] = json!([word(&words)]);
    let by_type = section.subtypes.iter().map(|subtype| {
        json!({ "if": { "properties": { "type": word(&subtype.words()) }, "required": ["type"] }, "then": table(section, Some(subtype)) })
    });
    json!({ "type": "object", "properties": any_key, "additionalProperties": false, "allOf": by_type.collect::<Vec<_>>() })
}

fn table(section: &Section, subtype: Option<&'static Subtype>) -> Value {
    let mut properties = Map::new();
    for field in section.fields(subtype) {
        properties.entry(field.name).or_insert_with(|| described(field));
    }
    let description = subtype.map_or(section.doc, |subtype| subtype.doc);
    json!({ "type": "object", "description": description, "properties": properties, "additionalProperties": false })
}

fn described(field: &Field) -> Value {
    let mut schema = values(field.kind);
    schema["description"] = match field.kind {
        Kind::HouseStyle(_, word) => json!(format!("Keys for every `{word}`.")),
        _ => json!(field.doc),
    };
    // Every default is spelt alike in TOML and in JSON.
    if let Some(Ok(default)) = field.default.map(serde_json::from_str::<Value>) {
        schema["default"] = default;
    }
    schema
}

/// The words for completion, and any spelling of them with capitals.
fn word(words: &[&str]) -> Value {
    let either_case = |word: &&str| {
        word.chars().map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase())).collect::<String>()
    };
    let pattern = format!("^({})$", words.iter().map(either_case).collect::<Vec<_>>().join("|"));
    json!({ "anyOf": [{ "enum": words }, { "type": "string", "pattern": pattern }] })
}

fn values(kind: Kind) -> Value {
    let live =
        |literal: Value| json!({ "anyOf": [literal, { "type": "string" }, { "$ref": "#/definitions/keyframes" }] });
    let list = |items: &Value| json!({ "type": "array", "items": items });
    let one_or_many = |item: Value| json!({ "anyOf": [item, list(&item)] });
    let parts = |least: u8, most: u8| json!({ "type": "array", "items": { "type": ["number", "string"] }, "minItems": least, "maxItems": most });
    let number = json!({ "type": "number" });
    let text = json!({ "type": "string" });
    let shape = json!({ "$ref": "#/definitions/shape" });
    let look = || json!({ "anyOf": [one_or_many(shape.clone()), { "$ref": "#/definitions/file" }] });
    let frames = || one_or_many(json!({ "type": ["integer", "string"] }));
    match kind {
        Kind::Value(Type::Number | Type::Text) => live(number),
        Kind::Value(Type::Bool) => live(json!({ "type": "boolean" })),
        Kind::Value(Type::Vector) | Kind::Target => live(parts(2, 2)),
        Kind::Value(Type::Colour) => live(json!({ "anyOf": [number, parts(2, 4)] })),
        Kind::Paint => json!({ "anyOf": [values(COLOUR), { "$ref": "#/definitions/gradient" }] }),
        Kind::Colours => json!({ "type": "array", "items": values(COLOUR), "minItems": 2 }),
        Kind::Shares => list(&values(Kind::Number(0.0, 1.0))),
        Kind::Extent => live(json!({ "anyOf": [number, parts(2, 2)] })),
        Kind::Points => live(json!({ "anyOf": [parts(2, 2), list(&live(parts(2, 2)))] })),
        Kind::Choice(words) => live(json!({ "enum": *words })),
        Kind::Word(words) => word(&words),
        Kind::Words(words) => one_or_many(word(&words)),
        Kind::Number(least, most) => json!({ "type": "number", "minimum": least, "maximum": most }),
        Kind::Whole(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Text => text,
        Kind::Texts => one_or_many(text),
        Kind::Ordinals => one_or_many(json!({ "type": "integer", "minimum": 1 })),
        Kind::Script => one_or_many(json!({ "type": ["string", "number"] })),
        Kind::Replacements => {
            json!({ "type": "array", "items": { "type": "array", "items": text, "minItems": 2, "maxItems": 2 } })
        }
        Kind::Prose => json!({ "type": ["string", "number", "object"], "additionalProperties": text }),
        Kind::Dimensions => {
            json!({ "type": "array", "items": { "type": "integer", "minimum": 1 }, "minItems": 2, "maxItems": 2 })
        }
        Kind::Frames => frames(),
        Kind::FrameOrCondition => json!({ "anyOf": [{ "type": "integer", "minimum": 1 }, text] }),
        Kind::Look => live(look()),
        Kind::Section(section) => table(section, None),
        Kind::WordOrSection(section) => json!({ "anyOf": [section.kind_of("type").map(values), table(section, None)] }),
        Kind::HouseStyle(section, word) => table(section, section.subtype(word)),
        Kind::Entries(section) if std::ptr::eq(section, &SHAPE) => list(&shape),
        Kind::Entries(section) => list(&entry(section)),
        Kind::List(section) => one_or_many(entry(section)),
        Kind::Looks => json!({ "type": "object", "additionalProperties": look() }),
        Kind::Keys => {
            json!({ "type": "object", "properties": { "show": { "type": "boolean" } }, "additionalProperties": frames() })
        }
        Kind::Variables | Kind::Changes => json!({ "type": "object", "additionalProperties": true }),
    }
}
