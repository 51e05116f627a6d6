//! Rewrites what SVG and PDF cannot express, such as added light, as images and plain shapes.

use tiny_skia::{PathBuilder, Transform};

use super::flatten::{image_mark, paint};
use super::vector_marks::{bake_tints, clip_erasures, embedded_count, simplify};
use super::vector_text::{keep_shown_texts, unseen_texts};
use crate::colour::Rgba;
use crate::picture::{Area, Blend, Geometry, Mark, Outline, Pane, Picture};
use crate::raster::Shortcuts;

/// The resolution of what must be embedded as pixels, when its width on paper is known.
const PRINT_DOTS_PER_MM: f64 = 300.0 / 25.4;
/// A poster is seen from afar, and needs no more across than this.
const ENOUGH_DOTS: f64 = 4096.0;

/// How many times finer a still must be drawn for what it embeds as pixels to print sharply.
pub fn fineness(picture: &Picture, has_trails: bool, width_mm: f64) -> f64 {
    if !has_trails && !picture.panes.iter().any(needs_pixels) {
        return 1.0;
    }
    let [width, height] = picture.size.map(f64::from);
    (width_mm * PRINT_DOTS_PER_MM / width).min(ENOUGH_DOTS / width.max(height / 2.0)).ceil()
}

fn needs_pixels(pane: &Pane) -> bool {
    let mut pane = pane.clone();
    simplify(&mut pane);
    embedded_count(&pane.marks) > 0
}

/// Rewrites what a vector file cannot say as something that it can.
pub fn adapt(picture: &mut Picture, shortcuts: Shortcuts) {
    let mut clear_areas = Vec::new();
    for pane in picture.panes.iter_mut().rev() {
        simplify(pane);
        keep_shown_texts(pane);
        embed_pixels(pane, shortcuts);
        join_coats(pane);
        clip_erasures(pane);
        bake_tints(&mut pane.marks);
        if pane.background.alpha() == 0 {
            clear_areas.push(pane.area);
        } else {
            cut_holes(pane, &clear_areas);
        }
        if let Some(backdrop) = pane.backdrop.take() {
            let paper = std::mem::replace(&mut pane.background, Rgba::CLEAR);
            pane.marks.insert(0, Mark::cover(pane.area.size(), paper, Blend::Over).shaded(Some(backdrop)));
        }
    }
}

/// Vector files cannot add light, for one, so everything up to the last such mark becomes an image.
fn embed_pixels(pane: &mut Pane, shortcuts: Shortcuts) {
    let count = embedded_count(&pane.marks);
    if count == 0 {
        return;
    }
    let size = pane.area.size();
    let texts = unseen_texts(&pane.marks[..count]);
    let mut under = Pane::wiped(Area::of_size(size), pane.background, pane.marks.drain(..count).collect());
    under.backdrop = pane.backdrop.take();
    let pixels = paint(Picture { size, panes: vec![under] }, shortcuts);
    // The background is in the image, and must not show where it has been erased.
    if pixels.data.iter().any(|pixel| pixel >> 24 < 255) {
        pane.background = Rgba::CLEAR;
    }
    pane.marks.splice(..0, [image_mark(&pixels)].into_iter().chain(texts));
}

/// Nor can they paint several paths as one.
fn join_coats(pane: &mut Pane) {
    let coats = pane.marks.chunk_by(Mark::shares_coat_with);
    pane.marks =
        coats.filter_map(|coat| if let [only] = coat { Some(only.clone()) } else { Mark::joined(coat) }).collect();
}

/// Nor can they erase, so a page is given a hole for each clear canvas that lies on it.
fn cut_holes(page: &mut Pane, clear_areas: &[Area]) {
    let holes: Vec<_> = clear_areas.iter().filter(|area| area.union(page.area) == page.area).collect();
    if holes.is_empty() {
        return;
    }
    let mut path = PathBuilder::new();
    let mut trace = |corners: [[f32; 2]; 4]| {
        path.move_to(corners[0][0], corners[0][1]);
        corners[1..].iter().for_each(|[x, y]| path.line_to(*x, *y));
        path.close();
    };
    let corners = |area: &Area| {
        let left = area.left - page.area.left;
        let top = area.top - page.area.top;
        let right = left + area.width;
        let bottom = top + area.height;
        [[left, top], [right, top], [right, bottom], [left, bottom]].map(|corner| corner.map(|pixels| pixels as f32))
    };
    trace(corners(&page.area));
    // An outline that runs the other way round is a hole.
    holes.into_iter().map(corners).for_each(|[a, b, c, d]| trace([d, c, b, a]));
    let outline = Outline::new(path.finish().expect("a pane has an area"));
    let paper = std::mem::replace(&mut page.background, Rgba::CLEAR);
    let mark = Mark::solid(Geometry::Path(outline, Transform::identity()), paper);
    page.marks.insert(0, mark.shaded(page.backdrop.take()));
}
