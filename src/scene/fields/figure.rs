//! The keys of the top level, of input, of panels and of output.

use super::bodies::{BODIES, CHICK, EMITTERS, TARGETS};
use super::mechanics::{LINK, PHYSICS, WALL};
use super::physics::{CHECK, COLLISION, FORCE, ForceType, RULE};
use super::shapes::{LETTERS, MARKUP, SHAPE, ShapeType};
use super::sketch::{PROBES, SKETCH};
use super::table::{COLOUR, Field, Kind, NAME, NUMBER, Section, VECTOR, field, section};
use super::timeline::TIMELINE;
use crate::diagnostic::{Diagnostic, Span};
use crate::format::Format;
use crate::limits::FRAMES;
use crate::scene::model::YDirection;
use crate::text::Align;
use crate::words::WordList;

#[rustfmt::skip]
const SETTINGS: &[Field] = &[
    field("title", Kind::Prose, "", "The figure's name, for the gallery and for metadata."),
    field("description", Kind::Prose, "", "What the figure shows, for alt text. For a sketch, by default its `describe()`."),
    field("extends", Kind::Texts, "", "A scene file, or a list of them, to start from."),
    field("blocks", Kind::Ordinals, "", "In a lesson: `toml` blocks to start from, counted upwards from the comment, and joined in the order given."),
    field("size", Kind::Dimensions, "[400, 400]", "The canvas, in pixels. For a sketch it is the window, by default [720, 400]."),
    field("frames", Kind::Whole(1, FRAMES), "150", "Steps simulated. Each is one picture."),
    field("fps", Kind::Number(0.01, 1000.0), "50", "Playback rate. It never changes the numbers. For a sketch, by default its frame rate, at most 50."),
    field("seed", Kind::Whole(0, u32::MAX), "1", "As p5's `randomSeed` and `noiseSeed`."),
    field("background", Kind::Paint, "[135, 206, 235]", "A constant colour or gradient. With alpha it leaves trails; `\"none\"` gives a clear canvas. Under a sketch, by default none."),
    field("lang", Kind::Text, "", "The language of texts that are given in several. By default, the first."),
    field("fonts", Kind::Texts, "", "Font files to try before the built-in ones."),
    field("text_scale", Kind::Number(0.1, 10.0), "1", "Multiplies the size of all lettering, as print often needs. A sketch's own text stays as it is."),
    field("decimal", Kind::Prose, "\".\"", "The decimal mark: `{ en = \".\", ru = \",\" }`. A language that is not listed has a point."),
    field("columns", Kind::Whole(1, 1000), "", "Panels in a row. By default, all of them."),
];

#[rustfmt::skip]
static SECTIONS: &[Field] = &[
    field("vars", Kind::Variables, "", "Named values that any formula can read."),
    field("sketch", Kind::Section(&SKETCH), "", "A p5.js sketch to run, under the rest."),
    field("probes", Kind::Entries(&PROBES), "", "Groups that stand for the sketch's objects."),
    field("mouse", Kind::Section(&MOUSE), "", "The scripted pointer."),
    field("keys", Kind::Keys, "", "For each key, the frames when it is down: `space = [40, \"100..160\"]`. `show = true` draws key caps."),
    field("chick", Kind::Section(&CHICK), "", "The hero: a moving body."),
    field("targets", Kind::Entries(&TARGETS), "", "Bodies that are placed, never pushed."),
    field("bodies", Kind::Entries(&BODIES), "", "Bodies that forces move."),
    field("emitters", Kind::Entries(&EMITTERS), "", "Sources of moving bodies."),
    field("forces", Kind::Entries(&FORCE), "", "What pushes the bodies."),
    field("physics", Kind::Section(&PHYSICS), "", "How long a frame lasts, and how finely it is followed."),
    field("walls", Kind::Entries(&WALL), "", "Solid lines: floors, ramps and boxes."),
    field("links", Kind::Entries(&LINK), "", "Rods and ropes between bodies."),
    field("collisions", Kind::Entries(&COLLISION), "", "What happens when bodies touch."),
    field("rules", Kind::Entries(&RULE), "", "Actions that run when a condition holds."),
    field("checks", Kind::Entries(&CHECK), "", "Claims that fail the render if they are false."),
    field("camera", Kind::Section(&CAMERA), "", "What part of the world the canvas shows."),
    field("draw", Kind::Entries(&SHAPE), "", "Shapes on the canvas."),
    field("timeline", Kind::Entries(&TIMELINE), "", "Pauses and slow motion, with time to explain."),
    field("looks", Kind::Looks, "", "Named lists of shapes, or files, for bodies to wear."),
    field("panels", Kind::Entries(&PANEL), "", "Versions of the scene, side by side."),
    field("defaults", Kind::Section(&DEFAULTS), "", "A house style, such as `[defaults.arrow]`."),
    field("variants", Kind::Changes, "", "Named changes, such as `[variants.print]`, that `--variant` asks for."),
    field("output", Kind::Section(&OUTPUT), "", "What the command line would say."),
];

pub static SCENE: Section = section("the scene", "The top of the file.", &[SETTINGS, SECTIONS]);

#[rustfmt::skip]
pub static MOUSE: Section = section("[mouse]", "The scripted pointer.", &[&[
    field("pos", VECTOR, "\"center\"", "Where it is. Keyframes move it. For a sketch, by default it glides on a figure of eight."),
    field("pressed", Kind::Frames, "[]", "The frames when its button is down: `[40, \"100..160\"]`, ends included."),
    field("show", Kind::Flag, "false", "Draws a pointer, with a ring at each click."),
]]);

#[rustfmt::skip]
pub static CAMERA: Section = section("[camera]", "What part of the world the canvas shows. It never changes the numbers.", &[&[
    field("center", VECTOR, "\"center\"", "The point of the world that is at the canvas's centre."),
    field("zoom", NUMBER, "1", "The pixels in one unit of the world."),
    field("y", Kind::Word(WordList::of::<YDirection>()), "\"down\"", "The way in which y grows. With `up`, angles run anticlockwise."),
]]);

#[rustfmt::skip]
pub static PANEL: Section = section("a panel", "The scene again, from the same seed, with changes.", &[&[
    NAME,
    field("caption", Kind::Prose, "", "The text under the panel. It may hold formulas in braces."),
    field("set", Kind::Changes, "", "Changes to the scene, with the paths of `--set`."),
    field("scene", Kind::Text, "", "Another scene file to show instead."),
]]);

#[rustfmt::skip]
pub static CAPTION: Section = section("[defaults.caption]", "The style of the panels' captions.", &[&[
    field("size", NUMBER, "16", "The height of the letters."),
    field("fill", COLOUR, "", "By default, dark on a light page and light on a dark one."),
    field("background", Kind::Paint, "", "The page around the panels. By default white, or nearly black beside dark panels."),
    field("align", Kind::Choice(WordList::of::<Align>()), "\"center\"", "Where it stands under the panel."),
    MARKUP,
], LETTERS]);

#[rustfmt::skip]
pub static OUTPUT: Section = section("[output]", "What the command line would say. The command line wins.", &[&[
    field("formats", Kind::Words(WordList::of::<Format>()), "[\"gif\"]", "What to write into a folder."),
    field("scale", Kind::Number(0.001, 1000.0), "1", "Redraws at this many times the size."),
    field("start", Kind::Whole(0, FRAMES), "1", "The first frame that an animation shows."),
    field("every", Kind::Whole(1, FRAMES), "1", "Shows every Nth step, at the same speed."),
    field("hold", Kind::Number(0.0, 600.0), "0", "Seconds to rest on the last frame."),
    field("loops", Kind::Whole(0, 65_535), "0", "Times played; 0 is for ever."),
    field("seamless", Kind::Flag, "false", "Runs one lap unseen, so that a steady effect loops without a jump."),
    field("quality", Kind::Whole(1, 100), "75", "Size against fidelity. WebP and APNG are exact unless one under 100 is given."),
    field("frame", Kind::Whole(0, FRAMES), "", "The frame that a still shows; 0 is the set-up. By default, the last."),
    field("strobe", Kind::Whole(1, FRAMES), "", "Overlays every Nth frame in a still."),
    field("sheet", Kind::Whole(1, 1000), "", "Lays this many frames out in a labelled grid, as a still."),
    field("print_width", Kind::Text, "", "A still's width on paper, in `mm`, `cm`, `in` or `pt`: `\"80mm\"`."),
]]);

const fn house_style(word: &'static str, section: &'static Section) -> Field {
    field(word, Kind::HouseStyle(section, word), "", "A house style.")
}

/// A house style for each type of a section.
const fn house_styles<const N: usize>(words: [&'static str; N], section: &'static Section) -> [Field; N] {
    let mut styles = [NAME; N];
    let mut place = 0;
    while place < N {
        styles[place] = house_style(words[place], section);
        place += 1;
    }
    styles
}

static SECTION_STYLES: [Field; 9] = [
    house_style("chick", &CHICK),
    house_style("targets", &TARGETS),
    house_style("bodies", &BODIES),
    house_style("emitters", &EMITTERS),
    house_style("caption", &CAPTION),
    house_style("mouse", &MOUSE),
    house_style("collisions", &COLLISION),
    house_style("walls", &WALL),
    house_style("links", &LINK),
];

/// `spring` is both a shape and a force. The first field of a name counts, so its style is the shape's.
static DEFAULTS: Section = section(
    "[defaults]",
    "A house style. It fills in keys, and creates nothing.",
    &[
        &[field("markup", Kind::Flag, "false", "Turns `markup` on for every text.")],
        &SECTION_STYLES,
        &house_styles(ShapeType::NAMES, &SHAPE),
        &house_styles(ForceType::NAMES, &FORCE),
    ],
);

/// Whether a key belongs at the top of a file, where TOML ends it at the first section.
pub fn is_setting(key: &str) -> bool {
    SETTINGS.iter().any(|field| field.name == key)
}

/// The cure for a setting that stands under a section.
pub fn move_to_top(setting: &str) -> String {
    format!("`{setting}` belongs to the whole scene: move it to the top of the file, above the first [section]")
}

/// A setting in a table whose keys are the author's own names.
pub fn misplaced(setting: &str, table: &str, span: &Span) -> Diagnostic {
    span.error(format!("`{setting}` has landed in {table}")).hint(move_to_top(setting))
}
