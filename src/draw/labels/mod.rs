//! The labels of arrows, lines and arcs: where each may stand, what it should keep off, and where it goes.

mod cost;
pub mod label;
pub mod layout;
pub mod obstacles;
pub mod site;
