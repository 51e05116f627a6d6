//! The keys of `[physics]`, of walls and of links.

use super::paint::{ALPHA, BLEND, DASH, STROKE, weight};
use super::table::{BOOL, Field, Kind, NAME, NUMBER, Section, field, section};
use crate::limits;

#[rustfmt::skip]
pub static PHYSICS: Section = section("[physics]", "The clock. Each step does `vel += acc * h` and `pos += vel * h`, where `h` is `dt / substeps`.", &[&[
    field("dt", Kind::Number(1e-30, 1e30), "1", "How long a frame lasts: 0.02 for seconds, at 50 frames a second. `time` is `frame * dt`."),
    field("substeps", Kind::Whole(1, limits::SUBSTEPS), "1", "The steps in a frame. More are more exact."),
]]);

const LINE_STYLE: &[Field] =
    &[STROKE, weight("2"), DASH, ALPHA, BLEND, field("z", NUMBER, "8", "It lies under the bodies.")];

#[rustfmt::skip]
pub static WALL: Section = section("a wall", "Solid lines, which nothing passes from either side.", &[&[
    NAME,
    field("points", Kind::Points, "", "Its corners. If they move, it pushes and carries bodies."),
    field("closed", Kind::Flag, "false", "Joins the last point to the first."),
    field("on", Kind::Texts, "", "The group that it stops, or a list of them. By default, all moving bodies."),
    field("restitution", NUMBER, "1", "The share of its speed towards the wall that a body keeps."),
    field("friction", NUMBER, "0", "Coulomb's coefficient, for sliding and for rest."),
    field("when", BOOL, "true", "It is there only while this holds."),
    field("count", NUMBER, "", "Repeats it, with `n` running from 0."),
    field("fill", Kind::Paint, "", "Paints its inside. Then it has a line only if it has a `stroke`."),
], LINE_STYLE]);

#[rustfmt::skip]
pub static LINK: Section = section("a link", "Rods or ropes, of no mass, between the centres of bodies.", &[&[
    NAME,
    field("between", Kind::Texts, "", "Two groups, or members such as `\"rope[0]\"` and `\"rope[-1]\"`. A single body is linked to each of the others; two groups pair off in order."),
    field("chain", Kind::Text, "", "A group, each of whose members is linked to the next."),
    field("columns", Kind::Whole(1, limits::LINKS as u32), "", "Makes a `chain` a net with rows of this many, in which each member is also linked to the one below."),
    field("closed", Kind::Flag, "false", "Links the last member of a `chain`, or of each row, to the first."),
    field("length", NUMBER, "", "By default, the distance between its ends when it is made."),
    field("slack", Kind::Flag, "false", "Makes it a rope, which pulls and never pushes."),
    field("when", BOOL, "true", "A link is there only while this holds. Like `length`, it reads the first end, and the second as `other`."),
], LINE_STYLE]);
