//! Remembers a formula's values for a run of bodies, and chooses the run to evaluate next.

use std::ops::Range;

use crate::formula::{Body, GroupId, Value};

/// A longer run would gain little, and would not stay in the cache.
const LONGEST: usize = 64;

/// One formula's values for neighbouring members, which hold for one version of the store.
#[derive(Default)]
pub struct Column {
    version: u64,
    group: GroupId,
    first: usize,
    values: Vec<Value>,
}

impl Column {
    #[inline]
    pub fn get(&self, version: u64, body: Body) -> Option<Value> {
        let value = self.values.get(body.index.wrapping_sub(self.first))?;
        (self.version == version && self.group == body.group).then_some(*value)
    }

    /// The run to evaluate for `body`, in a group of `count`. It doubles while the members are asked for in order and
    /// nothing changes, so work that goes unused is never much more than the rest.
    pub fn next_run(&self, version: u64, body: Body, count: usize) -> Range<usize> {
        let length = if self.version == version { (2 * self.values.len()).clamp(1, LONGEST) } else { 1 };
        let after = body.index + 1;
        if body.index == self.first + self.values.len() {
            body.index..(body.index + length).min(count).max(after)
        } else if after == self.first {
            after.saturating_sub(length)..after
        } else {
            body.index..after
        }
    }

    pub fn hold(&mut self, version: u64, first: Body, values: &[Value]) {
        self.version = version;
        self.group = first.group;
        self.first = first.index;
        self.values.clear();
        self.values.extend(values);
    }
}
