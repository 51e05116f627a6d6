//! Wakes the requests that wait for news.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Counts the changes to what the page should show.
#[derive(Default)]
pub struct ChangeCounter {
    count: Mutex<u64>,
    changed: Condvar,
}

impl ChangeCounter {
    pub fn add_one(&self) {
        *locked(&self.count) += 1;
        self.changed.notify_all();
    }

    /// The count, once it is no longer `known` or the time is up.
    pub fn wait(&self, known: Option<u64>, longest: Duration) -> u64 {
        let waited = self.changed.wait_timeout_while(locked(&self.count), longest, |count| Some(*count) == known);
        *waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

/// A panic in one figure's thread need not end the preview of the others.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
