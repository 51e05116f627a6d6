//! Spreads out a job that is done again and again, so that even in a large book it takes little of a core.

use std::time::{Duration, Instant};

/// A job rests this many times as long as it takes.
const REST_FACTOR: u32 = 30;
const LONGEST_REST: Duration = Duration::from_secs(2);

/// When a job is next due.
pub struct Pace {
    least_rest: Duration,
    last_cost: Duration,
    due: Instant,
}

impl Pace {
    pub fn new(least_rest: Duration) -> Self {
        Self { least_rest, last_cost: Duration::ZERO, due: Instant::now() }
    }

    pub fn run<T>(&mut self, job: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = job();
        let cost = start.elapsed();
        // Once may be chance, on a busy machine.
        let usual_cost = cost.min(std::mem::replace(&mut self.last_cost, cost));
        self.due = Instant::now() + (usual_cost * REST_FACTOR).clamp(self.least_rest, LONGEST_REST);
        result
    }

    pub fn rest_left(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }
}
