//! Leaves no temporary file behind when a render is stopped, and then dies of the same signal.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{io, process, thread};

use signal_hook::consts::signal;

/// The signal that has asked the program to stop, or 0.
#[derive(Clone, Default)]
pub struct StopSignal(Arc<AtomicUsize>);

impl StopSignal {
    pub fn listen() -> io::Result<Self> {
        let stop = Self::default();
        stop.install_handlers()?;
        // A handler may do little more than raise a flag, so a thread watches for it.
        let watched = stop.clone();
        thread::Builder::new().spawn(move || {
            loop {
                watched.obey();
                thread::sleep(Duration::from_millis(10));
            }
        })?;
        Ok(stop)
    }

    /// A signal that is ignored already, as under `nohup`, stays so.
    #[cfg(unix)]
    fn install_handlers(&self) -> io::Result<()> {
        for signal in [signal::SIGINT, signal::SIGTERM, signal::SIGHUP].into_iter().filter(|it| !is_ignored(*it)) {
            signal_hook::flag::register_usize(signal, self.0.clone(), signal as usize)?;
        }
        Ok(())
    }

    /// Ctrl-C and Ctrl-Break come from the console. The C runtime's imitation of signals crashes under Wine.
    #[cfg(windows)]
    fn install_handlers(&self) -> io::Result<()> {
        let flag = self.0.clone();
        ctrlc::set_handler(move || flag.store(signal::SIGINT as usize, Relaxed)).map_err(io::Error::other)
    }

    /// Ends the program if a signal has come. A shell leaves its loop only if the signal itself is the cause of death.
    pub fn obey(&self) {
        let signal = self.0.load(Relaxed) as c_int;
        if signal == 0 {
            return;
        }
        chickrender::batch::remove_temporary_files();
        // The first process of a container cannot die of its own signal, and on Windows one that did would exit with 3.
        if cfg!(unix) && process::id() != 1 {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        process::exit(128 + signal);
    }
}

/// Safe Rust cannot call `sigaction`, so Linux's `/proc` is asked, or else a child.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    ignored_signals().map_or_else(|| child_survives(signal), |mask| mask >> (signal - 1) & 1 == 1)
}

/// A bit for each signal, from 1.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// A child ignores the signals that its parent does.
#[cfg(unix)]
fn child_survives(signal: c_int) -> bool {
    let script = format!("kill -{signal} $$");
    process::Command::new("/bin/sh").args(["-c", &script]).output().is_ok_and(|output| output.status.success())
}
