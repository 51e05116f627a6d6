//! Why an SVG cannot be drawn, and where in its text.

use std::ops::Range;

/// An element, or any other node of the XML.
pub type XmlNode<'a> = roxmltree::Node<'a, 'a>;

/// A problem in an SVG, with its cure.
pub struct SvgFault {
    pub range: Range<usize>,
    pub message: String,
    pub cure: &'static str,
}

/// What is read from an SVG, or why it cannot be.
pub type SvgResult<T> = Result<T, SvgFault>;

/// The cure for a file that is damaged, or that no editor would write.
pub const SAVE_AGAIN: &str = "mend it, or open the file in an editor such as Inkscape and save it as a plain SVG";
/// The cure that always works.
pub const SIMPLIFY: &str = "simplify the drawing, or export it as a PNG";

impl SvgFault {
    /// At the name of an element.
    pub fn at(element: XmlNode, message: impl Into<String>, cure: &'static str) -> Self {
        let start = element.range().start;
        let tag = &element.document().input_text()[start..];
        let length = tag.find(|letter: char| letter.is_whitespace() || matches!(letter, '>' | '/')).unwrap_or(0);
        Self { range: start..start + length, message: message.into(), cure }
    }

    /// At some text of an element, if that stands in the file just as it was read. If not, at the element.
    pub fn in_text(element: XmlNode, text: &str, message: impl Into<String>, cure: &'static str) -> Self {
        let file = element.document().input_text();
        let start = text.as_ptr().addr().wrapping_sub(file.as_ptr().addr());
        let fault = Self::at(element, message, cure);
        if start < file.len() { Self { range: start..start + text.len(), ..fault } } else { fault }
    }
}
