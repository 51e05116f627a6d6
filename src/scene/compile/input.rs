//! Compiles `[mouse]` and `[keys]`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::keys::{DeclaredKey, Origin};
use super::{Compiler, WORLD};
use crate::diagnostic::{Error, Result};
use crate::formula::Type;
use crate::limits;
use crate::scene::document::{Data, Node};
use crate::scene::entry::Entry;
use crate::scene::{Input, fields};

/// Spans of frames that ascend and do not overlap.
pub type Spans = Arc<[RangeInclusive<u32>]>;

impl Compiler<'_> {
    pub fn declare_input(&mut self) -> Result<()> {
        let mouse = Entry::section(self.document, "mouse", &fields::MOUSE);
        let origin = Origin::Written(mouse.require("pos")?, fields::VECTOR);
        let slot = self.groups[WORLD].allocate(Type::Vector);
        self.add_key(DeclaredKey::new(WORLD, "mouse", mouse.span_of("pos"), origin, Some(Type::Vector), Some(slot)));
        let presses = spans(&*mouse.require("pressed")?)?;
        self.clicks = joined(presses.iter().map(|press| *press.start()..=*press.start()).collect());
        self.presses = joined(presses);
        let keys = self.document.get("keys").and_then(Node::as_table).into_iter().flatten();
        for (name, item) in keys.filter(|(name, _)| *name != "show") {
            if fields::is_setting(name) {
                return Err(fields::misplaced(name, "[keys]", &item.key_span).into());
            }
            self.keyboard.insert(name.clone(), joined(spans(&item.node)?));
        }
        Ok(())
    }

    pub fn input(&mut self) -> Result<Input> {
        let shows_keys = self.document.get("keys").and_then(|keys| keys.get("show")).map_or(Ok(false), Node::flag)?;
        let keys = self.document.get("keys").and_then(Node::as_table).filter(|_| shows_keys);
        keys.into_iter()
            .flatten()
            .try_for_each(|(name, item)| super::text::refuse_missing(&self.fonts, name, &item.key_span))?;
        let mouse = &self.keys[self.groups[WORLD].keys["mouse"]];
        let (slot, formula) = mouse.slot.zip(mouse.formula()).ok_or_else(Error::default)?;
        Ok(Input {
            mouse: (slot, formula.expr.clone(), mouse.span.clone()),
            presses: self.presses.to_vec(),
            keys: self.keyboard.iter().map(|(name, spans)| (name.clone(), spans.to_vec())).collect(),
            shows_mouse: Entry::section(self.document, "mouse", &fields::MOUSE).flag("show")?,
            shows_keys,
        })
    }
}

/// Reads `[40, "100..160"]`.
fn spans(node: &Node) -> Result<Vec<RangeInclusive<u32>>> {
    let span = |item: &Node| {
        let ends = match &item.data {
            Data::Number(_) => item.whole_within(0, limits::FRAMES).map(|frame| Some((frame, frame)))?,
            Data::Text(text) => {
                let (first, last) = text.split_once("..").unwrap_or((text, text));
                first.trim().parse().ok().zip(last.trim().parse().ok()).filter(|(first, last)| first <= last)
            }
            _ => None,
        };
        let (first, last) = ends.ok_or_else(|| {
            let hint = "list frames, and spans from the first to the last: [40, \"100..160\"]";
            item.span.error("this is not a frame or a span of frames").hint(hint)
        })?;
        if last == 0 {
            return Err(item
                .span
                .error("nothing happens at frame 0, the set-up")
                .hint("the first step is frame 1")
                .into());
        }
        // No step would see a click at frame 0.
        Ok(first.max(1)..=last)
    };
    node.one_or_many().iter().map(span).collect()
}

fn joined(mut spans: Vec<RangeInclusive<u32>>) -> Spans {
    spans.sort_by_key(|span| *span.start());
    spans.dedup_by(|later, earlier| {
        let overlaps = later.start() <= earlier.end();
        if overlaps {
            *earlier = *earlier.start()..=*earlier.end().max(later.end());
        }
        overlaps
    });
    spans.into()
}
