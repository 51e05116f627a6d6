//! One frame as numbers: all that a CSV file needs.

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
