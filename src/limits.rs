//! The limits past which a scene is refused. `docs/limits.md` lists them for users.

use std::ops::RangeInclusive;

/// Bytes in one scene file.
pub const SCENE_BYTES: u64 = 4 << 20;
/// Bytes in one Markdown lesson, which may hold images as text.
pub const LESSON_BYTES: u64 = 64 << 20;
/// Bytes in one script or page of a sketch.
pub const SCRIPT_BYTES: u64 = 16 << 20;
/// Seconds that one frame of a sketch may take, or its set-up.
pub const SKETCH_SECONDS: f64 = 15.0;
/// Pixels on a sketch's own canvas. Several frames of it are under way at once, each perhaps with an image as large.
pub const SKETCH_PIXELS: u32 = 4096 * 4096;
/// Bytes in a sketch's own objects. Panels have equal shares.
pub const SKETCH_HEAP_BYTES: usize = 512 << 20;
/// Bytes in a sketch's canvases, images and fonts, at about 12 a pixel. Panels have equal shares.
pub const SKETCH_CANVAS_BYTES: usize = 512 << 20;
/// Bytes in one font or image file.
pub const ASSET_BYTES: u64 = 256 << 20;
/// Bytes that a scene's fonts and decoded images take together.
pub const ALL_ASSET_BYTES: u64 = 1 << 30;
/// Bytes in a scene if each part were written out for every group, panel and variant that it serves.
pub const EXPANDED_BYTES: usize = 32 << 20;
/// Groups of bodies in a scene.
pub const GROUPS: usize = 1000;
/// Entries in a timeline.
pub const TIMELINE_ENTRIES: usize = 1000;
/// Panels in a scene.
pub const PANELS: usize = 100;
/// Pixels along either side of a picture.
pub const PICTURE_SIDE: u32 = 16_384;
/// Pixels in a picture.
pub const PICTURE_PIXELS: u64 = 128_000_000;
/// Steps in a run.
pub const FRAMES: u32 = 1_000_000;
/// Bodies alive at once. Panels have equal shares.
pub const BODIES: usize = 2_000_000;
/// Numbers that the living bodies store: nine each, and their own variables and dice.
pub const STORED_NUMBERS: usize = 100_000_000;
/// Shapes in one frame. Each dash, grid line and letter counts.
pub const SHAPES: usize = 10_000_000;
/// A camera's pixels for each unit of the world.
pub const ZOOMS: RangeInclusive<f64> = 1e-30..=1e30;
/// The same over a sketch, whose marks keep only seven digits.
pub const SKETCH_ZOOMS: RangeInclusive<f64> = 1e-3..=1e3;
/// Bins of one histogram.
pub const BINS: u32 = 1000;
/// Pairs of bodies looked at in one frame.
pub const PAIR_TESTS: u64 = 100_000_000;
/// Steps in a frame.
pub const SUBSTEPS: u32 = 10_000;
/// Links at once. Panels have equal shares.
pub const LINKS: usize = 1_000_000;
/// Segments of all a scene's walls, with each repeat.
pub const WALL_SEGMENTS: usize = 100_000;
/// Depth of a formula's tree, and of keys that use keys.
pub const FORMULA_DEPTH: usize = 256;
/// Bytes of TeX between two dollars.
pub const MATHS_BYTES: usize = 10_000;
/// Bytes in the lines that one `code` shape shows.
pub const SHOWN_CODE_BYTES: usize = 100_000;
/// Colours in one of a scene's gradients.
pub const GRADIENT_COLOURS: usize = 256;
/// Columns, and rows, of cells in a picture from a file.
pub const CELLS: u32 = 256;
/// Bytes in one SVG file, with its entities written out.
pub const SVG_BYTES: usize = 16 << 20;
/// Elements in one SVG file, with each `use` written out.
pub const SVG_ELEMENTS: usize = 100_000;
/// Points in the outlines of one SVG file, with its strokes and dashes.
pub const SVG_POINTS: usize = 4_000_000;
/// Depth of an SVG's elements, through each `use` and clip path.
pub const SVG_DEPTH: usize = 64;
/// Attributes of one element of an SVG.
pub const SVG_ATTRIBUTES: usize = 500;
/// Steps in reading one SVG file: bytes of attributes, and tries of a selector, with each `use` written out.
pub const SVG_STEPS: usize = 100_000_000;
/// Clip paths on one shape of an SVG. In a translucent group, each later shape that overlaps it counts as one.
pub const SVG_CLIPS: usize = 30;
/// Depth of `extends`.
pub const EXTENDS_DEPTH: usize = 16;

/// Says why a picture of this size cannot be made, if it cannot.
pub fn check_picture(width: f64, height: f64) -> Result<(), String> {
    if width.max(height) > f64::from(PICTURE_SIDE) {
        Err(format!("{width} x {height} pixels is past the limit of {} a side", grouped(PICTURE_SIDE)))
    } else if width * height > PICTURE_PIXELS as f64 {
        Err(format!("{width} x {height} is past the limit of {} pixels", grouped(PICTURE_PIXELS)))
    } else {
        Ok(())
    }
}

/// A count with commas between its thousands.
pub fn grouped(count: impl ToString) -> String {
    let mut text = count.to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}
