//! The keys of the `code` shape.

use super::table::{Field, Kind, NUMBER, VECTOR, field};

#[rustfmt::skip]
pub const CODE: &[Field] = &[
    field("code", Kind::Text, "", "The JavaScript itself. With no `code`, `file` or `block`, it shows the scene's sketch."),
    field("file", Kind::Text, "", "A script, or a page that holds one."),
    field("block", Kind::Whole(1, u32::MAX), "", "In a lesson, a `js` block, counted upwards from the comment."),
    field("lines", Kind::Text, "", "The lines to show, as numbered in their file: `\"12..20\"`, `\"12..\"` or `\"12\"`. By default, all."),
    field("highlight", NUMBER, "", "The number of a line to mark. A fraction lies between two lines, and 0 marks none."),
    field("pos", VECTOR, "[10, 10]", "Its top left corner, in the canvas's pixels."),
    field("size", NUMBER, "13", "The height of the letters, which cannot change."),
    field("line_numbers", Kind::Flag, "true", "Writes each line's number before it."),
    field("tab_size", Kind::Whole(1, 8), "2", "The columns from one tab stop to the next."),
];
