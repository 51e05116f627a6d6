//! The keys of shapes, in `[[draw]]` and in looks.

use super::charts;
use super::code::CODE;
use super::paint::{ALPHA, BLEND, DASH, IMAGE_FILE, SOFT, STROKE, weight};
use super::table::{BOOL, Field, Kind, NAME, NUMBER, Section, VECTOR, field, section, subtype};
use crate::limits::FRAMES;
use crate::scene::model::LabelAt;
use crate::text::{Align, VerticalAlign};
use crate::words::{WordList, word_enum};

word_enum! {
    /// The `type` of a shape.
    pub enum ShapeType {
        Circle = "circle",
        Rect = "rect",
        Line = "line",
        Spring = "spring",
        Polygon = "polygon",
        Curve = "curve",
        Arc = "arc",
        Arrow = "arrow",
        Brace = "brace",
        Dimension = "dimension",
        Text = "text",
        Trail = "trail",
        Grid = "grid",
        Field = "field",
        Axes = "axes",
        Plot = "plot",
        Bars = "bars",
        Histogram = "histogram",
        Image = "image",
        Code = "code",
    }
}

const CENTRE: Field = field("pos", VECTOR, "", "Its centre. By default the body's, or the canvas's.");
const FROM: Field = field("from", VECTOR, "", "Where it starts. By default at the body, or at the centre.");
const ENDS: &[Field] = &[FROM, field("to", VECTOR, "", "Where it ends.")];

const ANGLE: Field = field("angle", NUMBER, "", "Turns it clockwise about its `pos`, in radians.");
pub const MARKUP: Field =
    field("markup", Kind::Flag, "false", "Reads `**bold**`, `*italic*` and `` `code` `` in its text or its labels.");

#[rustfmt::skip]
pub const LETTERS: &[Field] = &[
    field("bold", BOOL, "false", "Bold letters."),
    field("italic", BOOL, "false", "Italic letters."),
    field("mono", BOOL, "false", "Letters of one width, as for code."),
    field("font", Kind::Text, "", "A font file to try first."),
];

#[rustfmt::skip]
const LABEL: &[Field] = &[
    field("label", Kind::Prose, "", "Text beside it, kept clear of it and inside the canvas."),
    field("label_size", NUMBER, "14", "The height of the label's letters."),
    field("label_at", Kind::Word(WordList::of::<LabelAt>()), "\"auto\"", "Where the label stands. `left` and `right` are as seen on the way from its start to its end, and `along` turns the label too."),
];

#[rustfmt::skip]
pub static SHAPE: Section = Section {
    subtypes: &[
        subtype(&[&ShapeType::Circle], "A circle or an ellipse.", &[&[
            CENTRE,
            field("size", Kind::Extent, "", "Its diameter; a pair gives an ellipse. By default the body's, or 20."),
            field("radius", Kind::Extent, "", "Half the `size`; give one or the other."),
            ANGLE,
            SOFT,
        ]]),
        subtype(&[&ShapeType::Rect], "A rectangle.", &[&[
            field("pos", VECTOR, "", "Its top left corner."),
            field("size", Kind::Extent, "", "Its width and height."),
            field("round", NUMBER, "0", "The radius of its corners."),
            ANGLE,
        ]]),
        subtype(&[&ShapeType::Line], "A straight line.", &[ENDS, LABEL]),
        subtype(&[&ShapeType::Spring], "A coil, whose turns spread as it stretches.", &[ENDS, &[
            field("coils", Kind::Whole(1, 40), "9", "Its number of turns. A short spring looks better with few."),
            field("width", NUMBER, "14", "How wide the coil is."),
        ]]),
        subtype(&[&ShapeType::Polygon], "Straight lines through points.", &[&[
            field("points", Kind::Points, "", "Its corners."),
            field("closed", BOOL, "true", "Joins the last point to the first."),
        ]]),
        subtype(&[&ShapeType::Curve], "The path of a formula.", &[&[
            field("point", VECTOR, "", "A formula of `t`, which runs from 0 to 1."),
            field("closed", BOOL, "false", "Joins its end to its start."),
        ]]),
        subtype(&[&ShapeType::Arc], "Part of a circle, to mark an angle. A `fill` makes it a wedge.", &[&[
            CENTRE,
            field("radius", NUMBER, "30", "Its distance from the centre."),
            field("from", NUMBER, "0", "The angle where it starts."),
            field("to", NUMBER, "", "The angle where it ends; under `from`, it runs anticlockwise."),
            field("square", Kind::Flag, "false", "Marks a right angle with a corner. Then `to` is by default a quarter turn on, and `radius` 12."),
        ], LABEL]),
        subtype(&[&ShapeType::Arrow], "A vector. One of no length draws nothing.", &[&[
            FROM,
            field("to", VECTOR, "", "The point that it reaches; give this or `vector`."),
            field("vector", VECTOR, "", "The vector that it shows."),
            field("scale", NUMBER, "1", "Multiplies its length."),
            field("head", NUMBER, "", "The length of its head. By default, in proportion to `weight`."),
            field("weight", NUMBER, "2.5", "The width of its shaft."),
        ], LABEL]),
        subtype(&[&ShapeType::Brace], "A curly brace beside two points, with its label at its tip.", &[ENDS, &[
            field("offset", NUMBER, "4", "How far it stands to the left of the way from `from` to `to`: above, if that runs rightwards. Under 0, it stands and points to the right."),
            field("width", NUMBER, "12", "From its ends to its tip."),
        ], LABEL]),
        subtype(&[&ShapeType::Dimension], "The distance between two points, as on a technical drawing.", &[ENDS, &[
            field("offset", NUMBER, "0", "How far its arrows stand to the left of the way from `from` to `to`. Under 0, to the right."),
        ], LABEL]),
        subtype(&[&ShapeType::Text], "Text, in one line or several.", &[&[
            field("text", Kind::Prose, "", "It may hold formulas in braces, `\"length {mag(vel):.2}\"`, and TeX between dollars."),
            field("pos", VECTOR, "", "Where it stands. By default, it is centred above the body of `on`."),
            field("size", NUMBER, "12", "The height of the letters."),
            field("align", Kind::Choice(WordList::of::<Align>()), "\"left\"", "Which part of each line stands at `pos`."),
            field("valign", Kind::Choice(WordList::of::<VerticalAlign>()), "\"baseline\"", "Which height of it stands at `pos`. The baseline is the first line's."),
            field("width", NUMBER, "", "Wraps its lines at this width."),
            ANGLE,
        ], LETTERS]),
        subtype(&[&ShapeType::Trail], "The path of each member of `on`, which by default is the chick.", &[&[
            field("length", Kind::Whole(1, FRAMES), "", "How many steps back it reaches. By default, all."),
            field("every", Kind::Whole(1, FRAMES), "", "Draws a dot at every Nth step, instead of a line."),
            field("weight", NUMBER, "2", "The width of the line; dots are two and a half times as wide."),
            field("z", NUMBER, "5", "It lies under the bodies."),
        ]]),
        subtype(&[&ShapeType::Grid], "Squared paper.", &[&[
            field("step", Kind::Extent, "50", "The distance between lines."),
            field("labels", BOOL, "false", "Writes the coordinates along the top and left edges."),
            field("label_size", NUMBER, "12", "The height of their digits."),
            field("z", NUMBER, "0", "It lies under the bodies."),
        ]]),
        subtype(&[&ShapeType::Field], "Arrows on a grid.", &[&[
            field("vector", VECTOR, "", "A formula of `pos`."),
            field("step", Kind::Extent, "40", "The distance between arrows."),
            field("scale", NUMBER, "", "Multiplies their lengths. By default, the longer ones just fit."),
            field("weight", NUMBER, "1.5", "The width of their shafts."),
            field("z", NUMBER, "0", "It lies under the bodies."),
        ]]),
        subtype(&[&ShapeType::Axes], "Two arrows from an origin, with ticks, numerals and titles.", charts::AXES),
        subtype(&[&ShapeType::Plot], "Values against time, or against each other. `fill` is its paper and `stroke` its ink.", charts::PLOT),
        subtype(&[&ShapeType::Bars], "A bar for each present value. `fill` is its paper and `stroke` its ink.", charts::BARS),
        subtype(&[&ShapeType::Histogram], "One chart of how a value is spread over the members of `on`. `fill` is its paper and `stroke` its ink.", charts::HISTOGRAM),
        subtype(&[&ShapeType::Image], "A picture from a file. `fill` is an SVG's `currentColor`.", &[IMAGE_FILE, &[
            field("pos", VECTOR, "[0, 0]", "Its top left corner."),
            field("size", Kind::Extent, "", "Its width and height, or its width alone. By default, the file's."),
            ANGLE,
        ]]),
        subtype(&[&ShapeType::Code], "Coloured JavaScript on a card. `fill` is the card and `stroke` its border.", &[CODE]),
    ],
    ..section("a shape", "Drawn on the canvas, or in a look, around (0, 0).", &[&[
        field("type", Kind::Text, "", "What it is."),
        NAME,
        field("on", Kind::Texts, "", "Draws it for each member of this group, with the member's values in scope."),
        field("fill", Kind::Paint, "", "Its inside. A shape with a `fill` has no outline unless it has a `stroke`."),
        STROKE,
        weight("1"),
        DASH,
        ALPHA,
        BLEND,
        field("when", BOOL, "true", "It is drawn only while this holds."),
        field("reveal", NUMBER, "", "The share of it that is drawn, from 0 to 1: a line traces itself, an arrow grows, and text fades in."),
        field("z", NUMBER, "50", "Higher is on top. From 50 up, it leaves no trail."),
        field("count", NUMBER, "", "Repeats it, with `n` running from 0."),
        field("fixed", Kind::Flag, "", "Puts it in the canvas's pixels, whatever the camera does. Charts and `code` always are."),
        MARKUP,
    ]])
};
