//! All that a sketch is given before it runs: its scripts, its probes, and the facts of its world.

use std::sync::Arc;
use std::time::Duration;

use super::code::{JsToken, JsTokenKind, PageElement, Script, tokens_of};
use super::sandbox::Sandbox;
use crate::diagnostic::Span;
use crate::monitor::Monitor;
use crate::text::{Face, Fonts};
use crate::vector::Vec2;

/// A sketch that is ready to run.
pub struct Program {
    pub scripts: Vec<Script>,
    pub probes: Vec<ProbeCode>,
    /// The place to blame when no line of the code is at fault.
    pub span: Span,
    /// The tags of its page, if it has one.
    pub elements: Option<Vec<PageElement>>,
    pub is_version_1: bool,
    /// Whether it runs blocks of a lesson, where what it lacks may be in another block.
    pub has_blocks: bool,
    pub window: Vec2,
    pub seed: u32,
    /// The scene's, which serve for the characters that a sketch's own font lacks.
    pub fonts: Fonts,
    /// Those that `textFont` can ask for, each with its file's name.
    pub named_faces: Vec<(String, Arc<Face>)>,
    pub sandbox: Sandbox,
    /// For one frame.
    pub time_limit: Duration,
    /// How many sketches may share the limits on memory.
    pub panels: usize,
    /// The one that it runs in, from 0.
    pub panel: usize,
    /// Without one, what it prints goes nowhere.
    pub monitor: Option<Arc<dyn Monitor>>,
}

/// The JavaScript of one entry of `[[probes]]`. Each script is a function of `it`.
pub struct ProbeCode {
    pub name: String,
    pub each: Option<Script>,
    pub values: Vec<ProbedValue>,
}

/// One of the values that a probe reads from each member.
pub struct ProbedValue {
    pub key: String,
    pub script: Script,
    pub is_vector: bool,
}

impl Program {
    /// Every script that is run, in order. An error finds its script by the place that it has here.
    pub fn all_scripts(&self) -> impl Iterator<Item = &Script> {
        let probes = self.probes.iter();
        let of_probes =
            probes.flat_map(|probe| probe.each.iter().chain(probe.values.iter().map(|value| &value.script)));
        self.scripts.iter().chain(of_probes)
    }

    pub fn is_stopped(&self) -> bool {
        self.monitor.as_ref().is_some_and(|monitor| monitor.is_stopped())
    }

    /// The author's own scripts that hold some word, as tokens.
    fn tokens_with(&self, words: &[&str]) -> impl Iterator<Item = Vec<JsToken<'_>>> {
        let own = self.scripts.iter().filter(|script| !script.is_minified()).map(Script::text);
        own.filter(|code| words.iter().any(|word| code.contains(word))).map(tokens_of)
    }

    /// Whether its code could take paint off the canvas.
    pub fn may_erase(&self) -> bool {
        const WORDS: [&str; 6] = ["clear", "erase", "REMOVE", "REPLACE", "clearRect", "globalCompositeOperation"];
        self.tokens_with(&WORDS).flatten().any(|token| WORDS.contains(&token.text))
    }

    /// The files that its code spells out to a loader, whenever it may come to load them.
    pub fn named_files(&self) -> Vec<String> {
        let name_in = |call: &[JsToken]| {
            let is_loader =
                call[0].text.starts_with("load") && call[1].text == "(" && call[2].kind == JsTokenKind::Quoted;
            is_loader.then(|| call[2].text.trim_matches(['"', '\'', '`']).to_owned())
        };
        self.tokens_with(&["load"])
            .flat_map(|tokens| tokens.windows(3).filter_map(name_in).collect::<Vec<_>>())
            .collect()
    }
}
