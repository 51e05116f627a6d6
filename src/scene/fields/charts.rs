//! The keys of charts and of `axes`.

use super::table::{BOOL, COLOUR, Field, Kind, NUMBER, Section, VECTOR, field, section};
use crate::limits::BINS;
use crate::scene::model::{BarPattern, YDirection};
use crate::words::WordList;

#[rustfmt::skip]
const PLACE: &[Field] = &[
    field("pos", VECTOR, "", "Its top left corner. By default, it sits in the top right of the canvas."),
    field("size", VECTOR, "[190, 120]", "Its width and height, with its lettering."),
    field("title", Kind::Prose, "", "Stands above it."),
];

#[rustfmt::skip]
const TITLES_AND_GRID: &[Field] = &[
    field("x_label", Kind::Prose, "", "The title of the level axis, with its unit."),
    field("y_label", Kind::Prose, "", "The title of the upright axis, with its unit."),
    field("label_size", NUMBER, "", "The height of its letters; numerals are a little smaller. By default 14, or 12 on a chart under 150 high."),
    field("grid", BOOL, "false", "Draws a faint line across it at each tick."),
];

const RANGE: Field =
    field("range", VECTOR, "", "The lowest and highest value. By default it fits the whole run, in every panel.");

#[rustfmt::skip]
pub static PLOT: &[&[Field]] = &[&[
    field("series", Kind::List(&SERIES), "", "The lines: `[{ y = \"chick.vel.y\", label = \"speed\" }]`."),
    RANGE,
    field("x_range", VECTOR, "", "The same for the level axis: frames, or the series' `x`."),
    field("same_scale", Kind::Flag, "false", "Makes a unit as long on both axes, so that a circle is round."),
    field("weight", NUMBER, "2", "The width of the lines."),
], PLACE, TITLES_AND_GRID];

#[rustfmt::skip]
pub static BARS: &[&[Field]] = &[&[
    field("series", Kind::List(&BAR), "", "The bars: `[{ y = \"mag(chick.vel)\", label = \"speed\" }]`."),
    field("stack", Kind::Flag, "false", "Piles them up in one column. Negative values pile downwards."),
    RANGE,
], PLACE, TITLES_AND_GRID];

#[rustfmt::skip]
pub static HISTOGRAM: &[&[Field]] = &[&[
    field("value", NUMBER, "", "What is measured of each member: `\"mag(vel)\"`."),
    field("bins", Kind::Whole(1, BINS), "", "How many bars it has. By default, up to about 25 of a round width."),
    field("range", VECTOR, "", "The lowest and highest value that is counted. By default it fits the whole run, in every panel."),
    field("cumulative", Kind::Flag, "false", "Counts each member once, in its first frame, and keeps it."),
    field("y_range", VECTOR, "", "The lowest and highest count. By default it fits the whole run, in every panel."),
    field("bar_fill", COLOUR, "", "The colour of the bars."),
], PLACE, TITLES_AND_GRID];

#[rustfmt::skip]
pub static AXES: &[&[Field]] = &[&[
    field("pos", VECTOR, "", "The origin. By default the body's centre, or the canvas's, or under a camera the world's origin."),
    field("x_range", VECTOR, "", "The lowest and highest x, from the origin. By default, it reaches across the canvas."),
    field("y_range", VECTOR, "", "The same for y."),
    field("step", Kind::Extent, "", "The units from tick to tick; 0 draws none. By default, a round number."),
    field("unit", Kind::Extent, "1", "The length of one unit, in pixels, or under a camera in the world's units."),
    field("y", Kind::Word(WordList::of::<YDirection>()), "", "The way in which y grows. By default the camera's, or down."),
    field("numerals", BOOL, "true", "Writes the numbers at the ticks."),
    field("weight", NUMBER, "1.5", "The width of the axes."),
    field("z", NUMBER, "0", "It lies under the bodies."),
], TITLES_AND_GRID];

const COLOUR_IN_TURN: Field =
    field("stroke", COLOUR, "", "By default, the next of a set that colour-blind readers can tell apart.");

#[rustfmt::skip]
pub static SERIES: Section = section("a series", "One line of a plot.", &[&[
    field("y", NUMBER, "", "The value at each frame."),
    field("x", NUMBER, "", "What it is plotted against. By default, the frame."),
    field("label", Kind::Prose, "", "Its name in the legend."),
    COLOUR_IN_TURN,
    field("dash", Kind::Extent, "", "Its dashes; 0 is a solid line. By default, each series has others."),
]]);

#[rustfmt::skip]
pub static BAR: Section = section("a bar", "One bar, or one part of a stack.", &[&[
    field("y", NUMBER, "", "Its height."),
    field("label", Kind::Prose, "", "Its name, under it or in the legend."),
    COLOUR_IN_TURN,
    field("fill", COLOUR, "", "Its inside. By default, a shade of its `stroke`."),
    field("pattern", Kind::Word(WordList::of::<BarPattern>()), "", "Tells it apart in black and white. By default, the next of these."),
    field("dash", Kind::Extent, "", "Dashes its outline."),
]]);
