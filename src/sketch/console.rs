//! Hands what a sketch prints to its monitor, with the frame that printed it.

use std::cell::Cell;

use super::program::Program;
use crate::monitor::PrintedLine;

/// A longer line is cut.
const MOST_CHARACTERS: usize = 500;

/// Counts the steps of one run, and the lines that it has printed in the present one.
#[derive(Default)]
pub struct Console {
    step: Cell<u32>,
    frame: Cell<u32>,
    lines: Cell<u32>,
}

impl Console {
    pub fn start_step(&self, starts_lap: bool) {
        self.step.update(|step| step + 1);
        self.frame.update(|frame| if starts_lap { 1 } else { frame + 1 });
        self.lines.set(0);
    }

    pub fn print(&self, program: &Program, text: &str) {
        let Some(monitor) = &program.monitor else { return };
        let text = match text.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.into(),
        };
        let number = self.lines.replace(self.lines.get().saturating_add(1));
        monitor.print(PrintedLine {
            step: self.step.get(),
            frame: self.frame.get(),
            panel: program.panel,
            number,
            text,
        });
    }
}
