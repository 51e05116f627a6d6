//! The keys of a gradient and of a look that comes from a file, and those that all styles share.

use super::table::{COLOUR, Field, Kind, NUMBER, Section, VECTOR, field, section};
use crate::scene::model::Blending;
use crate::words::WordList;

#[rustfmt::skip]
pub static GRADIENT: Section = section("a gradient", "A `fill` or a `background` whose colours blend into each other.", &[&[
    field("gradient", Kind::Colours, "", "Its colours, in order. `\"none\"` fades its neighbours out."),
    field("stops", Kind::Shares, "", "Where each colour lies, from 0 to 1. By default they are evenly spaced."),
    field("from", VECTOR, "", "Where it starts. By default the top of the shape, or with a `radius` its centre. On a body, the centre is (0, 0)."),
    field("to", VECTOR, "", "Where it ends. By default, the bottom of the shape."),
    field("radius", NUMBER, "", "Makes it radial, and ends it this far from `from`; give this or `to`."),
    field("alpha", NUMBER, "", "Used by each colour that gives no alpha of its own. In a `background`, it leaves trails."),
]]);

pub const STROKE: Field =
    field("stroke", COLOUR, "", "Its line. By default, a colour that stands out against the background.");
pub const DASH: Field = field("dash", Kind::Extent, "", "The length of each dash and gap, or a pair: `[6, 4]`.");
pub const ALPHA: Field = field("alpha", NUMBER, "255", "Used by each colour that gives no alpha of its own.");
pub const BLEND: Field =
    field("blend", Kind::Choice(WordList::of::<Blending>()), "\"normal\"", "`add` makes overlaps glow.");
pub const SOFT: Field =
    field("soft", NUMBER, "", "The share of a circle's radius over which its fill fades out, from 0 to 1.");

pub const fn weight(default: &'static str) -> Field {
    field("weight", NUMBER, default, "The width of its line; 0 draws none.")
}

#[rustfmt::skip]
pub const IMAGE_FILE: &[Field] = &[
    field("file", Kind::Text, "", "An SVG, PNG or JPEG file."),
    field("cells", Kind::Ordinals, "", "How many equal cells stand side by side in it, or its columns and rows: `[4, 2]`."),
    field("cell", NUMBER, "0", "The cell to show, counting from 0 and round again: `\"frame / 6\"`."),
];

pub static FILE_LOOK: Section = section(
    "a look from a file",
    "A picture that is centred on the body, and whose longer side is its `size`.",
    &[IMAGE_FILE],
);
