//! Compiles `[[timeline]]`, and reads `timeline.NAME`.

use super::compiler::Compiler;
use super::context::{FormulaContext, Timing};
use super::declared_group::{DeclaredGroup, WORLD};
use super::scope::FormulaScope;
use crate::diagnostic::{Checked, Span, did_you_mean};
use crate::formula::{Expr, Reads, Type, Typed};
use crate::limits;
use crate::scene::document::{Data, Node};
use crate::scene::entry::Entry;
use crate::scene::fields;
use crate::scene::model::{EntryLength, TimelineEntry, Trigger, TriggerKind};

impl<'d> Compiler<'d> {
    fn timeline_entries(&self) -> Vec<Entry<'d>> {
        Entry::list(self.document, "timeline", &fields::TIMELINE)
    }

    pub fn timeline(&mut self) -> Vec<TimelineEntry> {
        let entries = self.timeline_entries();
        if let Some(extra) = entries.get(limits::TIMELINE_ENTRIES) {
            let message =
                format!("this is past the limit of {} timeline entries", limits::grouped(limits::TIMELINE_ENTRIES));
            self.errors.add(extra.span.error(message).hint("split the figure"));
            return Vec::new();
        }
        entries.iter().filter_map(|entry| self.attempt(|compiler| compiler.timeline_entry(entry)).ok()).collect()
    }

    fn timeline_entry(&mut self, entry: &Entry) -> Checked<TimelineEntry> {
        let start = self.start(entry)?;
        let length = self.length(entry)?;
        let speed = entry.number("speed")?;
        if speed != 1.0 {
            // A body that has wrapped must not glide back across the canvas.
            self.groups[WORLD + 1..].iter_mut().for_each(DeclaredGroup::record_steps);
        }
        if let (Some(Trigger { kind: TriggerKind::Frame(first), .. }), EntryLength::Until(end)) = (&start, &length)
            && matches!(end.kind, TriggerKind::Frame(last) if last < *first)
        {
            let hint = format!("give a frame from {first} on; for a number of frames, write `frames`");
            return Err(end.span.error("this entry would end before it starts").hint(hint).into());
        }
        Ok(TimelineEntry { start, length, speed, ease: entry.word("ease")?, span: entry.span.clone() })
    }

    fn start(&mut self, entry: &Entry) -> Checked<Option<Trigger>> {
        match (entry.given("frame"), entry.given("when")) {
            (_, Some(when)) if when.flag().is_ok_and(|is_on| !is_on) => Ok(None),
            (Some(frame), None) => frame_trigger(frame).map(Some),
            (None, Some(when)) => self.condition(when).map(Some),
            (Some(_), Some(when)) => {
                let hint = "keep one of them, or join them, as in when = \"frame >= 40 and chick.vel.y < 0\"";
                Err(when.span.error("`frame` and `when` both say when this happens").hint(hint).into())
            }
            (None, None) => {
                let hint = "write frame = 40, or when = \"chick.vel.y < 0\"";
                Err(entry.span.error("this timeline entry does not say when it happens").hint(hint).into())
            }
        }
    }

    fn length(&mut self, entry: &Entry) -> Checked<EntryLength> {
        let given: Vec<_> =
            ["pause", "until", "frames", "speed"].into_iter().filter(|key| entry.given(key).is_some()).collect();
        Ok(match given[..] {
            [] => EntryLength::Pause(0.0),
            ["pause"] => EntryLength::Pause(entry.number("pause")?),
            ["pause", other, ..] => {
                let error =
                    entry.span_of(other).error(format!("nothing moves during a `pause`, so it has no `{other}`"));
                return Err(error.hint("make the pause one entry, and what follows it another").into());
            }
            ["until", "frames", ..] => {
                let error = entry.span_of("frames").error("`until` and `frames` both say when this ends");
                return Err(error.hint("keep one of them").into());
            }
            ["until", ..] => {
                let until = entry.require("until")?;
                EntryLength::Until(if let Data::Number(_) = until.data {
                    frame_trigger(&until)?
                } else {
                    self.condition(&until)?
                })
            }
            ["frames", ..] => EntryLength::Frames(entry.whole("frames")?),
            _ => EntryLength::Frames(self.frames),
        })
    }

    fn condition(&mut self, node: &Node) -> Checked<Trigger> {
        let holds = self.at(FormulaContext::watching(WORLD)).value(node, fields::BOOL)?;
        Ok(Trigger { kind: TriggerKind::When(holds.expr), span: node.span.clone() })
    }
}

fn frame_trigger(node: &Node) -> Checked<Trigger> {
    Ok(Trigger { kind: TriggerKind::Frame(node.whole_within(1, limits::FRAMES)?), span: node.span.clone() })
}

impl FormulaScope<'_, '_> {
    /// Nothing if `timeline` is a name of the author's.
    pub fn timeline_progress(&self, name: &str, span: &Span) -> Checked<Option<Typed>> {
        if self.knows("timeline") {
            return Ok(None);
        }
        let entries = self.compiler.timeline_entries();
        let Some(number) = entries.iter().position(|entry| entry.name.as_deref() == Some(name)) else {
            let known: Vec<_> = entries.iter().filter_map(|entry| entry.name.as_deref()).collect();
            let hint = match known[..] {
                [] => format!("add one: [[timeline]], with name = \"{name}\", a `frame` and a `pause`"),
                _ => did_you_mean(name, &known),
            };
            return Err(span.error(format!("unknown timeline entry `{name}`")).hint(hint).into());
        };
        if self.context.timing != Timing::Drawing {
            let error =
                span.error("only shapes, captions and the camera may read the timeline, so that it changes no number");
            return Err(error.hint("read it in [[draw]], in the shapes of a look, or in [camera]").into());
        }
        Ok(Some(Typed::new(Expr::Timeline(number), Type::Number, Reads::WORLD)))
    }
}
