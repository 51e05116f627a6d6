//! Paints images, with tiny-skia.

use std::ops::Range;

use tiny_skia::{BlendMode, FilterQuality, Pattern, PixmapMut, Point, Rect, SpreadMode, Transform};

use super::surface::Surface;
use crate::bitmap::Bitmap;
use crate::picture::{Blend, Mark};

pub fn fill(
    surface: &mut Surface,
    bitmap: &Bitmap,
    at: &Transform,
    mark: &Mark,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    let source = bitmap.at_least(Point::from_xy(at.sx, at.ky).length(), Point::from_xy(at.kx, at.sy).length());
    let [width, height] = [source.width() - 2, source.height() - 2].map(|side| side as f32);
    let placed = at.pre_scale(1.0 / width, 1.0 / height).pre_translate(-1.0, -1.0);
    let is_aligned =
        !at.has_skew() && [at.sx, at.sy] == [width, height] && at.tx.fract() == 0.0 && at.ty.fract() == 0.0;
    let quality = if is_aligned { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    let opacity = f32::from(mark.paint.colour().alpha()) / 255.0;
    // The pixmap starts at the pane's left edge, so a pixel's place never depends on `columns`.
    let top = surface.rows.start;
    let stride = surface.stride;
    let placed = placed.post_translate(0.0, -(top as f32));
    let shader = Pattern::new(source.as_ref(), SpreadMode::Pad, quality, opacity, placed);
    let blend_mode = match mark.blend {
        Blend::Over => BlendMode::SourceOver,
        Blend::Add => BlendMode::Plus,
    };
    let paint = tiny_skia::Paint { shader, blend_mode, anti_alias: false, ..Default::default() };
    let bytes = bytemuck::cast_slice_mut(&mut surface.pixels[..stride * surface.rows.len()]);
    let part =
        Rect::from_ltrb(columns.start as f32, (rows.start - top) as f32, columns.end as f32, (rows.end - top) as f32);
    if let Some((mut band, part)) = PixmapMut::from_bytes(bytes, stride as u32, surface.rows.len() as u32).zip(part) {
        band.fill_rect(part, &paint, Transform::identity(), None);
    }
}
