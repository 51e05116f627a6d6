//! Draws a picture from a file, or one cell of it, as a look or an `image`.

use crate::colour::Rgba;
use crate::draw::reader::ValueReader;
use crate::pen::{Affine, Bounds, Ink, Pen};
use crate::picture::{Mark, Outline};
use crate::scene::{Sprite, SpriteCells, StyleFormulas};
use crate::svg_file::{SvgDrawing, SvgPart};
use crate::vector::vec2;

/// Stretches it over `place`. `ink` stands in for the `fill`, which is an SVG's `currentColor`.
pub fn draw(pen: &mut Pen, read: &mut ValueReader, sprite: &Sprite, place: Bounds, style: &StyleFormulas, ink: Rgba) {
    let count = sprite.cells.count();
    let cell = (read.number(&sprite.cell).floor().rem_euclid(count as f64) as usize).min(count - 1);
    let white = read.ink_or(style, None, Rgba::WHITE);
    match &sprite.cells {
        SpriteCells::Bitmaps(bitmaps) => pen.image(&bitmaps[cell], place.low, place.size(), white),
        SpriteCells::Drawing(drawing, [columns, _]) => {
            let size = sprite.cells.size();
            let [column, row] = [cell as u32 % columns, cell as u32 / columns].map(f64::from);
            let cell = Bounds::at(vec2(column * size.x, row * size.y), size);
            let current = read.ink_or(style, style.fill.as_ref(), ink);
            draw_vectors(pen, drawing, cell, place, white, current);
        }
    }
}

/// `white` has the alpha and the blend mode of the whole.
fn draw_vectors(pen: &mut Pen, drawing: &SvgDrawing, cell: Bounds, place: Bounds, white: Ink, current: Ink) {
    let has_area = place.size().x > 0.0 && place.size().y > 0.0;
    let shows = has_area && place.mapped(&pen.to_pixels()).overlaps(pen.view());
    if !shows || !pen.has_room(drawing.parts.len() as f64) {
        return;
    }
    let from_cell = Affine::upright(cell.low, cell.size()).inverse();
    let to_pixels =
        from_cell.and_then(|from_cell| pen.placement(place.low, place.size()).after(&from_cell).to_transform());
    let Some(to_pixels) = to_pixels else { return };
    for part in drawing.parts.iter().filter(|part| part.bounds.overlaps(cell)) {
        let own_alpha = part.mark.paint.colour().alpha();
        let paint = match part.has_current_colour {
            true if own_alpha == 255 => current.paint,
            true => current.paint.map_colours(|colour| colour.faded(own_alpha)),
            false => part.mark.paint.map_colours(|colour| colour.faded(white.paint.colour().alpha())),
        };
        if !paint.is_invisible() {
            pen.repeat(&[Mark { paint, blend: white.blend, ..cut_to(part, cell).transformed(&to_pixels) }]);
        }
    }
}

/// A clip is slow to paint, so a part that lies within the cell gets none.
fn cut_to(part: &SvgPart, cell: Bounds) -> Mark {
    let mut mark = part.mark.clone();
    if let Some(at) = Affine::upright(cell.low, cell.size()).to_transform().filter(|_| !part.lies_within(cell)) {
        mark.add_clip(Outline::unit_square().clone(), at, false);
    }
    mark
}
