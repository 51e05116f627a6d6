//! Notes what the scene of one revision reads and prints, and stops it when the revision is dropped from the list.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use chickrender::{Monitor, PrintedLine};

use super::changes::{ChangeCounter, locked};
use super::printout::Printout;
use super::stamps::FileStamps;

/// The monitor of one revision's scene.
pub struct RevisionMonitor {
    pub files: Mutex<FileStamps>,
    pub printout: Mutex<Printout>,
    pub changes: Arc<ChangeCounter>,
    is_stopped: AtomicBool,
}

impl RevisionMonitor {
    pub fn new(changes: Arc<ChangeCounter>) -> Self {
        Self { files: Mutex::default(), printout: Mutex::default(), changes, is_stopped: false.into() }
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }
}

impl Monitor for RevisionMonitor {
    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    fn will_read(&self, path: &Path) {
        locked(&self.files).add(path);
    }

    fn print(&self, line: PrintedLine) {
        if locked(&self.printout).add(line) {
            self.changes.add_one();
        }
    }

    fn take_back_first_step(&self, panel: usize) {
        locked(&self.printout).take_back_first_step(panel);
        self.changes.add_one();
    }
}
