//! Finds the texts of a pane that a reader can see, and each of them once.

use std::collections::HashSet;
use std::ops::Range;

use crate::pen::Bounds;
use crate::picture::{Blend, Clip, Geometry, Mark, Pane};
use crate::vector::{Vec2, vec2};

/// Of the rectangles that lie over a text, only so many of the topmost are asked whether they hide it.
const MOST_COVERS: usize = 256;
/// The same words within about this many ems are a shadow or a second coat.
const ECHO_REACH: f64 = 0.2;

/// The marks of each such text, from the top down.
pub fn shown_texts(pane: &Pane) -> Vec<Range<usize>> {
    let view = Bounds::at(Vec2::ZERO, vec2(pane.area.width.into(), pane.area.height.into()));
    let mut shown = Vec::new();
    let mut covers = Vec::new();
    let mut places = HashSet::new();
    let mut end = pane.marks.len();
    for marks in pane.marks.chunk_by(Mark::shares_text_with).rev() {
        let range = end - marks.len()..end;
        end = range.start;
        let Some(text) = marks[0].text() else {
            // What a fade lies over is the trail of earlier frames.
            if marks.iter().any(|mark| mark.blend == Blend::Fade) {
                break;
            }
            let room = MOST_COVERS - covers.len();
            covers.extend(marks.iter().rev().filter(|mark| is_cover(mark)).map(Bounds::of_mark).take(room));
            continue;
        };
        let Some([column, row]) = cell_of(marks) else { continue };
        let mut neighbours = (-1..=1).flat_map(|across| (-1..=1).map(move |down| [column + across, row + down]));
        let is_echo = neighbours.any(|cell| places.contains(&(&text.words, cell)));
        if !is_echo && marks.iter().any(|mark| can_be_seen(mark, view, &covers)) {
            places.insert((&text.words, [column, row]));
            shown.push(range);
        }
    }
    shown
}

/// The size of a text's largest letters, in pixels to the em.
pub fn lettering_size(marks: &[Mark]) -> f64 {
    let heights = marks.iter().filter_map(Mark::glyph).map(|(_, at)| {
        let [across, down] = [vec2(at.sx.into(), at.ky.into()), vec2(at.kx.into(), at.sy.into())];
        across.normalize().quarter_turn().dot(down).abs()
    });
    heights.fold(0.0, f64::max)
}

/// Where a text starts, in a grid that is as fine as an echo is near. One with no glyph is nowhere.
fn cell_of(marks: &[Mark]) -> Option<[i64; 2]> {
    let (_, at) = marks.iter().find_map(Mark::glyph)?;
    let side = ECHO_REACH * lettering_size(marks);
    Some([at.tx, at.ty].map(|pixels| ((f64::from(pixels) / side).floor() as i32).into()))
}

/// Whether it is an upright rectangle that leaves nothing of what is below it.
fn is_cover(mark: &Mark) -> bool {
    let is_rectangle =
        matches!(&mark.geometry, Geometry::Path(outline, at) if outline.is_unit_square() && !at.has_skew());
    let is_plain = mark.paint.is_opaque() && mark.gradient().is_none() && mark.clip().is_none();
    is_rectangle && is_plain && matches!(mark.blend, Blend::Over | Blend::Erase)
}

fn can_be_seen(mark: &Mark, view: Bounds, covers: &[Bounds]) -> bool {
    let bounds = Bounds::of_mark(mark);
    let lets_it_through = |clip: &Clip| {
        let region = Mark { geometry: Geometry::Path(clip.outline.clone(), clip.at), ..mark.clone() };
        clip.is_inverted || Bounds::of_mark(&region).overlaps(bounds)
    };
    bounds.overlaps(view)
        && mark.clip().into_iter().flat_map(Clip::chain).all(lets_it_through)
        && !covers.iter().any(|cover| cover.contains(bounds.low) && cover.contains(bounds.high))
}
