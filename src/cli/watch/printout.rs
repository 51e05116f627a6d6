//! Keeps the first and the last lines that a figure's sketches print, each once however often they run.

use std::collections::BTreeMap;

use chickrender::PrintedLine;
use serde_json::{Value, json};

const FIRST_LINES: usize = 1500;
/// These are what a sketch said just before it threw.
const LAST_LINES: usize = 500;

/// Lines by their step, their panel and their number.
type LinesInOrder = BTreeMap<(u32, usize, u32), PrintedLine>;

/// What has been printed so far.
#[derive(Default)]
pub struct Printout {
    first: LinesInOrder,
    last: LinesInOrder,
    /// Whether any lines between the two are lost.
    has_gap: bool,
    /// Goes up at each change.
    pub version: u64,
}

impl Printout {
    /// Says whether that changed it.
    pub fn add(&mut self, line: PrintedLine) -> bool {
        let key = (line.step, line.panel, line.number);
        if self.first.contains_key(&key) || self.last.contains_key(&key) {
            return false;
        }
        self.first.insert(key, line);
        if self.first.len() > FIRST_LINES {
            self.last.extend(self.first.pop_last());
        }
        if self.last.len() > LAST_LINES {
            let lost = self.last.pop_first().map(|(key, _)| key);
            if std::mem::replace(&mut self.has_gap, true) && lost == Some(key) {
                return false;
            }
        }
        self.version += 1;
        true
    }

    pub fn take_back_first_step(&mut self, panel: usize) {
        for lines in [&mut self.first, &mut self.last] {
            lines.retain(|_, line| (line.step, line.panel) != (1, panel));
        }
        self.version += 1;
    }

    /// Its lines in order, with `null` for the gap.
    pub fn to_json(&self) -> Value {
        let to_json = |line: &PrintedLine| json!({ "frame": line.frame, "panel": line.panel, "text": line.text });
        let gap = self.has_gap.then_some(Value::Null);
        self.first.values().map(to_json).chain(gap).chain(self.last.values().map(to_json)).collect()
    }
}
