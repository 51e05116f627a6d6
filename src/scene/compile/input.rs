//! Compiles `[mouse]` and `[keys]`.

use std::borrow::Cow;

use super::compiler::{Compiler, FrameSpans};
use super::declared_group::WORLD;
use super::declared_key::{DeclaredKey, Origin};
use super::frame_spans::{joined, spans};
use super::text::refuse_missing;
use crate::diagnostic::{Checked, did_you_mean};
use crate::formula::Type;
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::fields;
use crate::scene::model::{Input, ScriptedKey, ScriptedMouse};
use crate::sketch::{key_named, key_names};

/// Where a sketch's pointer is unless the scene says: once round in 240 frames, from the centre.
const FIGURE_OF_EIGHT: &str =
    "center + [0.3 * width * sin((frame - 1) * pi / 120), 0.2 * height * sin((frame - 1) * pi / 60)]";

impl Compiler<'_> {
    pub fn declare_input(&mut self) -> Checked<()> {
        let mouse = Entry::section(self.document, "mouse", &fields::MOUSE);
        let has_sketch = self.document.get("sketch").is_some();
        let glides = has_sketch && mouse.given("pos").is_none();
        let pos = if glides { Cow::Owned(mouse.implied(FIGURE_OF_EIGHT)) } else { mouse.require("pos")? };
        let origin = Origin::Written(pos, fields::VECTOR);
        let slot = self.groups[WORLD].allocate(Type::Vector);
        self.add_key(DeclaredKey::new(WORLD, "mouse", mouse.span_of("pos"), origin, Some(Type::Vector), Some(slot)))?;
        let presses = spans(&*mouse.require("pressed")?)?;
        self.input.clicks = joined(presses.iter().map(|press| *press.start()..=*press.start()).collect());
        self.input.presses = joined(presses);
        let keys = self.document.get("keys").and_then(Node::as_table).into_iter().flatten();
        for (name, item) in keys.filter(|(name, _)| *name != "show") {
            if fields::is_setting(name) {
                return Err(fields::misplaced(name, "[keys]", &item.key_span).into());
            }
            if has_sketch && key_named(name).is_none() {
                let error = item.key_span.error(format!("a sketch knows no key `{name}`"));
                return Err(error
                    .hint(did_you_mean(name, &key_names()))
                    .hint("a letter or a digit stands for itself")
                    .into());
            }
            self.input.keyboard.insert(name.clone(), joined(spans(&item.node)?));
        }
        Ok(())
    }

    pub fn input(&mut self) -> Checked<Input> {
        let shows_keys = self.document.get("keys").and_then(|keys| keys.get("show")).map_or(Ok(false), Node::flag)?;
        let keys = self.document.get("keys").and_then(Node::as_table).filter(|_| shows_keys);
        for (name, item) in keys.into_iter().flatten() {
            refuse_missing(&self.fonts, name, &item.key_span)?;
        }
        let mouse = self.groups[WORLD].keys["mouse"];
        self.compile_key(mouse)?;
        let mouse = &self.keys[mouse];
        let mouse = ScriptedMouse {
            slot: mouse.slot.expect("it is declared with a slot"),
            pos: mouse.formula().expect("it has just compiled").expr.clone(),
            span: mouse.span.clone(),
        };
        let key =
            |(name, presses): (&String, &FrameSpans)| ScriptedKey { name: name.clone(), presses: presses.to_vec() };
        Ok(Input {
            mouse,
            presses: self.input.presses.to_vec(),
            keys: self.input.keyboard.iter().map(key).collect(),
            shows_mouse: Entry::section(self.document, "mouse", &fields::MOUSE).flag("show")?,
            shows_keys,
        })
    }
}
