//! Wakes the requests that wait for news.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Counts the changes to what the page should show.
#[derive(Default)]
pub struct Bell {
    rings: Mutex<u64>,
    sound: Condvar,
}

impl Bell {
    pub fn ring(&self) {
        *locked(&self.rings) += 1;
        self.sound.notify_all();
    }

    /// The count of rings, once it is no longer `heard` or the time is up.
    pub fn wait(&self, heard: Option<u64>, longest: Duration) -> u64 {
        let waited = self.sound.wait_timeout_while(locked(&self.rings), longest, |rings| Some(*rings) == heard);
        *waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

/// A panic in one figure's thread need not end the preview of the others.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
