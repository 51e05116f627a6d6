//! The keys of `[[timeline]]`.

use super::table::{BOOL, Kind, NAME, Section, field, section};
use crate::formula::Ease;
use crate::limits::FRAMES;
use crate::words::WordList;

#[rustfmt::skip]
pub static TIMELINE: Section = section("a timeline entry", "Pauses the playing, or changes its speed. Drawing reads `timeline.NAME`, which runs from 0 to 1 through it.", &[&[
    NAME,
    field("frame", Kind::Whole(1, FRAMES), "", "The frame at which it happens; give this or `when`."),
    field("when", BOOL, "", "It happens at the first frame at which this holds. `false` switches it off."),
    field("pause", Kind::Number(0.0, 600.0), "", "Seconds for which the simulation stands still."),
    field("until", Kind::FrameOrCondition, "", "Its last frame, or a condition that first holds then."),
    field("frames", Kind::Whole(1, FRAMES), "", "How many frames it lasts, in place of `until`."),
    field("speed", Kind::Number(0.001, 1000.0), "1", "Of its frames: 0.25 is slow motion. Without an end, it holds for the rest of the run."),
    field("ease", Kind::Word(WordList::of::<Ease>()), "\"linear\"", "How `timeline.NAME` gets from 0 to 1."),
]]);
