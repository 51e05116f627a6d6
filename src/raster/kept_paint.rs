//! The paint that a pane keeps from frame to frame, within one band: wiping it, fading it and adding to it.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::damage::Damage;
use super::fade::fade;
use super::ground::Ground;
use super::index::BandMark;
use super::painter::Painter;
use super::patch::Pixel;
use super::side_plane::SidePlane;
use super::surface::{LANES, Surface};
use super::tiles::{columns_in, columns_of, tiles_of};
use crate::picture::{Area, OldPaint, Pane};

/// What lies under a pane's overlaid marks. While that is all one colour, it takes no memory.
pub struct KeptPaint {
    area: Area,
    /// The pane's rows that lie in the band.
    rows: Range<usize>,
    /// What every tile shows that holds no paint.
    ground: Ground,
    painted: Option<PaintedTiles>,
}

/// The pixels of a pane on which something has been left.
struct PaintedTiles {
    pixels: Vec<Pixel>,
    remainders: SidePlane,
    /// For each tile of the band, up to the pane's last, whether it may be other than the background.
    has_paint: Vec<bool>,
}

impl KeptPaint {
    pub fn new(pane: &Pane, rows: Range<usize>, simd: Level) -> Self {
        let ground = Ground::of(pane, rows.clone(), stride_of(pane.area), simd);
        Self { area: pane.area, rows, ground, painted: None }
    }

    /// Does to the old paint what the pane asks for.
    #[inline]
    pub fn wipe_or_fade(&mut self, pane: &Pane, damage: &mut Damage, simd: Level) {
        match pane.old_paint {
            OldPaint::Wipe => self.wipe(pane, damage, simd),
            OldPaint::Keep { fade: 0 } => {}
            OldPaint::Keep { fade } => self.fade(pane, fade, damage, simd),
        }
    }

    #[inline]
    fn wipe(&mut self, pane: &Pane, damage: &mut Damage, simd: Level) {
        if let Some(painted) = self.painted.take() {
            self.tiles().filter(|tile| painted.has_paint[*tile]).for_each(|tile| damage.add(tile..tile + 1));
        }
        if !self.ground.is_that_of(pane) {
            self.ground = Ground::of(pane, self.rows.clone(), self.stride(), simd);
            damage.add(self.tiles());
        }
    }

    fn fade(&mut self, pane: &Pane, amount: u8, damage: &mut Damage, simd: Level) {
        if !self.ground.is_that_of(pane) {
            // The old background is now paint like any other.
            self.surface().1.fill(true);
            self.ground = Ground::of(pane, self.rows.clone(), self.stride(), simd);
        }
        if self.painted.is_none() {
            return;
        }
        let area = self.area;
        let tiles = self.tiles();
        let (mut surface, has_paint, ground) = self.surface();
        // A fade moves each channel by whole levels. It must leave no trace of the past, or a still would need all of it.
        surface.remainders.forget();
        for tile in tiles {
            if has_paint[tile] {
                let columns = columns_in(area, &columns_of(tile..tile + 1));
                has_paint[tile] = dispatch!(simd, simd => fade(simd, &mut surface, columns, ground, amount));
                damage.add(tile..tile + 1);
            }
        }
    }

    /// Paints a pane's lasting marks for good.
    pub fn add(&mut self, pane: &Pane, marks: &[BandMark], painter: &mut Painter, damage: &mut Damage, simd: Level) {
        if marks.is_empty() {
            return;
        }
        let (mut surface, has_paint, _) = self.surface();
        painter.paint(&mut surface, pane.area, &pane.marks, marks, |tiles| tiles, simd);
        for mark in marks {
            has_paint[mark.tiles()].fill(true);
            damage.add(mark.tiles());
        }
    }

    /// Starts some columns of the pane as the paint that it keeps there.
    #[inline]
    pub fn copy_to(&self, surface: &mut Surface, columns: Range<usize>) {
        match (&self.painted, &self.ground) {
            (Some(PaintedTiles { pixels, .. }), _) | (None, Ground::Shaded(_, pixels)) => {
                surface.copy(columns, pixels.chunks_exact(self.stride()))
            }
            (None, Ground::Flat(pixel)) => surface.fill(columns, *pixel),
        }
    }

    fn tiles(&self) -> Range<usize> {
        tiles_of(self.area.columns())
    }

    fn stride(&self) -> usize {
        stride_of(self.area)
    }

    /// The pixels to paint on, which tiles hold paint, and what the others show.
    fn surface(&mut self) -> (Surface<'_>, &mut [bool], &Ground) {
        let stride = self.stride();
        let tiles = self.tiles().end;
        let PaintedTiles { pixels, remainders, has_paint } = self.painted.get_or_insert_with(|| PaintedTiles {
            pixels: self.ground.to_pixels(stride * self.rows.len()),
            remainders: SidePlane::default(),
            has_paint: vec![false; tiles],
        });
        (
            Surface { pixels, remainders, stride, rows: self.rows.clone(), pane_width: self.area.width as usize },
            has_paint,
            &self.ground,
        )
    }
}

fn stride_of(area: Area) -> usize {
    (area.width as usize).next_multiple_of(LANES) + LANES
}
