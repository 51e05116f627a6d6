//! One frame as numbers: what probes read from a sketch, and all that a CSV file needs.

use crate::vector::Vec2;

/// The living members of one group, oldest first.
pub struct GroupRows<'a> {
    pub name: &'a str,
    pub bodies: Vec<BodyRow>,
}

/// One body at the end of a frame.
pub struct BodyRow {
    pub pos: Vec2,
    pub vel: Vec2,
    pub life: f64,
}

/// What one probe has read from a sketch in one frame.
#[derive(Default)]
pub struct ProbeRows {
    /// For each member, in the order of its array, a number that lasts as long as its object does.
    pub ids: Vec<u64>,
    /// The values of each member in turn. A vector takes two.
    pub numbers: Vec<f64>,
}
