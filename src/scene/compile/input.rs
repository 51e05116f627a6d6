//! Compiles `[mouse]` and `[keys]`.

use super::compiler::{Compiler, FrameSpans};
use super::declared_group::WORLD;
use super::declared_key::{DeclaredKey, Origin};
use super::frame_spans::{joined, spans};
use super::text::refuse_missing;
use crate::diagnostic::Checked;
use crate::formula::Type;
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::fields;
use crate::scene::model::{Input, ScriptedKey, ScriptedMouse};

impl Compiler<'_> {
    pub fn declare_input(&mut self) -> Checked<()> {
        let mouse = Entry::section(self.document, "mouse", &fields::MOUSE);
        let origin = Origin::Written(mouse.require("pos")?, fields::VECTOR);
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
