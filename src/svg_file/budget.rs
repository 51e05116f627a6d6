//! Bounds the time and the memory that reading an SVG takes, since `use` can multiply a small file without end.

use super::fault::{SIMPLIFY, SvgFault, SvgResult, XmlNode};
use crate::limits::{self, grouped};

/// What reading one file has cost so far.
#[derive(Default)]
pub struct SvgBudget {
    elements: usize,
    points: usize,
    steps: usize,
}

fn spend(spent: &mut usize, more: usize, most: usize, what: &str, element: XmlNode) -> SvgResult<()> {
    *spent = spent.saturating_add(more);
    if *spent > most {
        let message = format!("with each `use` written out, this SVG is past the limit of {} {what}", grouped(most));
        return Err(SvgFault::at(element, message, SIMPLIFY));
    }
    Ok(())
}

impl SvgBudget {
    /// Counts an element that is about to be read, with its attributes and its children.
    pub fn visit(&mut self, element: XmlNode) -> SvgResult<()> {
        spend(&mut self.elements, 1, limits::SVG_ELEMENTS, "elements", element)?;
        self.look_at(element)
    }

    /// The same for one that draws nothing itself, such as a gradient.
    pub fn look_at(&mut self, element: XmlNode) -> SvgResult<()> {
        let bytes: usize = element.attributes().map(|attribute| 1 + attribute.value().len()).sum();
        self.add_steps(1 + bytes + element.children().count(), element)
    }

    pub fn add_points(&mut self, count: usize, element: XmlNode) -> SvgResult<()> {
        spend(&mut self.points, count, limits::SVG_POINTS, "points", element)
    }

    pub fn add_steps(&mut self, count: usize, element: XmlNode) -> SvgResult<()> {
        spend(&mut self.steps, count, limits::SVG_STEPS, "steps to read", element)
    }
}
