//! What the SVG and PDF writers are given: one picture, with its size and its metadata.

use crate::picture::Picture;

/// A still, for a format that keeps its shapes.
pub struct VectorStill<'a> {
    /// It has no trails and nothing that adds.
    pub picture: &'a Picture,
    /// The size on screen, in CSS pixels. The picture may be finer.
    pub size: [u32; 2],
    pub width_mm: Option<f64>,
    pub title: Option<&'a str>,
    pub description: Option<&'a str>,
}
