//! The keys of `[sketch]` and of `[[probes]]`.

use super::bodies::APPEARANCE;
use super::paint::ALPHA;
use super::table::{Kind, NAME, NUMBER, Section, field, section};
use crate::limits;

#[rustfmt::skip]
pub static SKETCH: Section = section("[sketch]", "A p5.js sketch to run. The rest of the scene is drawn over it.", &[&[
    field("files", Kind::Texts, "", "A script or a list of them, which run in order; or an HTML page, whose scripts are run."),
    field("blocks", Kind::Ordinals, "", "In a lesson: `js` blocks to run after the files, counted upwards from the comment. After `chickrender sketch`, by default the nearest."),
    field("code", Kind::Text, "", "JavaScript to run after the files and the blocks."),
    field("replace", Kind::Replacements, "", "Pairs of old and new text. Each old text must occur exactly once in all the code."),
    field("time_limit", Kind::Number(0.01, limits::SKETCH_SECONDS), "15", "Seconds that one frame may take, or the set-up."),
]]);

#[rustfmt::skip]
pub static PROBES: Section = Section {
    default_name: Some("probe"),
    ..section("a probe", "Makes a sketch's objects into a group. Its JavaScript is read after each `draw()`.", &[&[
        NAME,
        field("each", Kind::Text, "", "An array: one member for each item, which the other keys call `it`. Without it, there is one member."),
        field("pos", Kind::Script, "", "Anything with `x` and `y`, or a pair: `\"it.position\"`, `[\"x\", \"y\"]`. By default, [0, 0]."),
        field("vel", Kind::Script, "", "As `pos`. By default, its last displacement."),
        field("acc", Kind::Script, "", "As `pos`. By default, [0, 0]."),
        field("life", Kind::Script, "255", "A number."),
        field("size", Kind::Script, "20", "A number: its diameter."),
        field("mass", Kind::Script, "1", "A number."),
        field("vars", Kind::Variables, "", "Named numbers, in JavaScript. A pair makes a vector."),
        field("look", Kind::Look, "\"none\"", "What is drawn for each member, as for a body."),
        ALPHA,
        field("z", NUMBER, "10", "Higher is on top; ties go by file order."),
    ], APPEARANCE])
};
