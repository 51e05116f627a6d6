//! The keys of the four sections that make bodies.

use super::paint::{BLEND, SOFT};
use super::table::{BOOL, COLOUR, Field, Kind, NAME, NUMBER, Section, VECTOR, field, section};
use crate::words::{WordList, word_enum};

word_enum! {
    /// The `type` of a body's `edges`.
    pub enum EdgeType {
        None = "none",
        Bounce = "bounce",
        Wrap = "wrap",
        Stop = "stop",
        Remove = "remove",
    }
}

word_enum! {
    /// One edge of the canvas.
    pub enum Side {
        Left = "left",
        Right = "right",
        Top = "top",
        Bottom = "bottom",
    }
}

#[rustfmt::skip]
static BODY: &[Field] = &[
    NAME,
    field("pos", Kind::Points, "\"center\"", "Where it starts. A list of points puts one member at each; an emitter takes them in turn."),
    field("vel", VECTOR, "[0, 0]", "Its velocity at the start. A target's is its last displacement."),
    field("mass", NUMBER, "1", "Above 0."),
    field("radius", NUMBER, "", "Half the `size`; give one or the other."),
    field("max_speed", NUMBER, "", "The limit on its speed. By default, none."),
    field("damping", NUMBER, "1", "Multiplies its velocity at each step."),
    field("life", NUMBER, "255", "Once this is under 0, it is removed at the end of the frame."),
    field("edges", Kind::WordOrSection(&EDGES), "\"none\"", "What the canvas's edges do to it."),
    field("vars", Kind::Variables, "", "Its own named values."),
];

#[rustfmt::skip]
pub static APPEARANCE: &[Field] = &[
    field("fill", Kind::Paint, "", "By default, the look's own colour. Plain looks are white, or slate on a white background."),
    SOFT,
    field("stroke", COLOUR, "\"none\"", "Its outline."),
    field("weight", NUMBER, "1", "The width of its outline."),
    field("angle", NUMBER, "0", "Turns its look, in radians."),
    field("flip", BOOL, "false", "Mirrors its look."),
    BLEND,
];

/// The keys whose defaults differ from section to section.
#[rustfmt::skip]
const fn by_section([count, look, size, decay, alpha, z]: [&'static str; 6]) -> [Field; 6] {[
    field("count", NUMBER, count, "Members at the start."),
    field("look", Kind::Look, look, "`circle`, `square`, `chick`, `seed`, `cat`, `none`, a name from `[looks]`, a list of shapes, or `{ file = \"hen.svg\" }`."),
    field("size", NUMBER, size, "Its diameter, for drawing and for contact."),
    field("decay", NUMBER, decay, "Taken from its `life` at each step."),
    field("alpha", NUMBER, alpha, "Used by each colour that gives no alpha of its own."),
    field("z", NUMBER, z, "Higher is on top; ties go by file order."),
]}

#[rustfmt::skip]
const BIRTHS: &[Field] = &[
    field("rate", NUMBER, "1", "Births a frame. It is 0 by default if `count` is given or an action emits from it."),
    field("when", BOOL, "true", "Whether it is on."),
];

pub static CHICK: Section = Section {
    default_name: Some("chick"),
    ..section(
        "[chick]",
        "The hero: a moving body.",
        &[&by_section(["1", "\"chick\"", "40", "0", "255", "40"]), BODY, APPEARANCE],
    )
};

pub static TARGETS: Section = Section {
    default_name: Some("target"),
    ..section(
        "a target",
        "Placed, never pushed: `pos` is followed at every frame.",
        &[&by_section(["1", "\"seed\"", "14", "0", "255", "10"]), BODY, APPEARANCE],
    )
};

pub static BODIES: Section = Section {
    default_name: Some("body"),
    ..section(
        "a body",
        "Moved by forces.",
        &[&by_section(["1", "\"circle\"", "20", "0", "255", "20"]), BODY, APPEARANCE],
    )
};

pub static EMITTERS: Section = Section {
    default_name: Some("particles"),
    ..section(
        "an emitter",
        "Bears moving bodies as it goes. Its keys describe each newborn.",
        &[&by_section(["0", "\"circle\"", "16", "4", "\"life\"", "30"]), BIRTHS, BODY, APPEARANCE],
    )
};

#[rustfmt::skip]
pub static EDGES: Section = section("`edges`", "An edge acts when a body's centre is strictly past its limit.", &[&[
    field("type", Kind::Word(WordList::of::<EdgeType>()), "", "What an edge does."),
    field("sides", Kind::Words(WordList::of::<Side>()), "[\"left\", \"right\", \"top\", \"bottom\"]", "The edges that act."),
    field("margin", NUMBER, "", "How far inside the canvas the limit lies. By default `radius`; 0 for `wrap`; `-radius` for `remove`."),
    field("restitution", NUMBER, "1", "The share of its speed that a bounce keeps."),
    field("clamp", BOOL, "true", "Puts the body back on the limit, and reverses it only if it heads out. `false` only reverses."),
]]);
