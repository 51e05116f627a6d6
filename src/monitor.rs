//! How a preview follows a scene as it loads and runs, and stops it early.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Result};

/// Is told what a scene reads and prints, and can stop it. [`Loader::monitor`](crate::Loader::monitor) attaches one.
///
/// A scene may run several times, even at once, so it may be told the same thing again.
pub trait Monitor: Send + Sync {
    /// Whether the work is no longer wanted. Loading and rendering then fail at once, even in a sketch's endless loop.
    fn is_stopped(&self) -> bool;

    /// A file is about to be read. It may not exist.
    fn will_read(&self, path: &Path);

    /// A sketch has called `print` or `console.log`.
    fn print(&self, line: PrintedLine);

    /// What a panel's sketch has printed at step 1 does not count. Loading guessed wrongly where the mouse would be.
    fn take_back_first_step(&self, panel: usize);
}

/// What one call of `print` or `console.log` says, and when.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrintedLine {
    /// The frames run so far, in all laps. The set-up is 0.
    pub step: u32,
    /// As `step`, but it starts again in the second lap of a `seamless` scene.
    pub frame: u32,
    /// From 0.
    pub panel: usize,
    /// How many lines the sketch has printed before it in this step.
    pub number: u32,
    /// It is cut short if it is long.
    pub text: String,
}

/// Fails if there is a monitor, and it has stopped the work.
pub fn require_wanted(monitor: Option<&dyn Monitor>) -> Result<()> {
    if monitor.is_some_and(Monitor::is_stopped) {
        return Err(Diagnostic::new("the scene was stopped by its monitor").hint("load it again to run it").into());
    }
    Ok(())
}
