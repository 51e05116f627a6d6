//! Notes what the scene of one take reads and prints, and stops it when the take is dropped from the board.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use chickrender::{Monitor, PrintedLine};

use super::bell::{Bell, locked};
use super::printout::Printout;
use super::stamps::FileStamps;

/// The monitor of one take's scene.
pub struct TakeMonitor {
    pub files: Mutex<FileStamps>,
    pub printout: Mutex<Printout>,
    pub bell: Arc<Bell>,
    is_stopped: AtomicBool,
}

impl TakeMonitor {
    pub fn new(bell: Arc<Bell>) -> Self {
        Self { files: Mutex::default(), printout: Mutex::default(), bell, is_stopped: false.into() }
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }
}

impl Monitor for TakeMonitor {
    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    fn will_read(&self, path: &Path) {
        locked(&self.files).add(path);
    }

    fn print(&self, line: PrintedLine) {
        if locked(&self.printout).add(line) {
            self.bell.ring();
        }
    }

    fn take_back_first_step(&self, panel: usize) {
        locked(&self.printout).take_back_first_step(panel);
        self.bell.ring();
    }
}
