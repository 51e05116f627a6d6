//! Panes that change their minds at every frame, held against a painter that takes no shortcuts at all.

use fastrand::Rng;
use tiny_skia::{PathBuilder, Rect, Transform};

use crate::colour::Rgba;
use crate::picture::{Area, Geometry, Mark, OldPaint, Outline, Pane, Picture};
use crate::raster::{Canvas, PaintJob, Pixel, Pixels, Shortcuts, pixel_of};

const SIZE: [u32; 2] = [90, 40];
/// A page, and two canvases on it that share a tile.
const AREAS: [Area; 3] = [
    Area::of_size(SIZE),
    Area { left: 3, top: 2, width: 37, height: 33 },
    Area { left: 42, top: 9, width: 48, height: 20 },
];

/// A rectangle of whole pixels, whose blending can be worked out by hand.
#[derive(Clone, Copy)]
struct Block {
    area: Area,
    colour: Rgba,
}

impl Block {
    fn any(dice: &mut Rng) -> Self {
        let area = Area { left: dice.u32(..45), top: dice.u32(..30), width: dice.u32(1..25), height: dice.u32(1..20) };
        Self { area, colour: Rgba([dice.u8(..), dice.u8(..), dice.u8(..), if dice.bool() { 255 } else { 60 }]) }
    }

    fn mark(self) -> Mark {
        let Area { left, top, width, height } = self.area;
        let rect = Rect::from_xywh(left as f32, top as f32, width as f32, height as f32).unwrap();
        Mark::solid(Geometry::Path(Outline::new(PathBuilder::from_rect(rect)), Transform::identity()), self.colour)
    }

    fn paint_on(self, pixels: &mut Pixels) {
        let weight = (u32::from(self.colour.alpha()) * 256 + 127) / 255;
        for (place, pixel) in pixels.data.iter_mut().enumerate() {
            let width = pixels.size[0] as usize;
            if self.area.columns().contains(&(place % width)) && self.area.rows().contains(&(place / width)) {
                let own = pixel_of(self.colour.with_alpha(255));
                *pixel = by_channel(*pixel, own, |below, own| (own * weight + below * (256 - weight) + 128) / 256);
            }
        }
    }
}

fn by_channel(a: Pixel, b: Pixel, combine: impl Fn(u32, u32) -> u32) -> Pixel {
    [0, 8, 16, 24].iter().map(|shift| combine(a >> shift & 255, b >> shift & 255) << shift).sum()
}

/// One pane through time, with the whole of what it keeps.
struct PlainPane {
    pane: Pane,
    blocks: Vec<Block>,
    kept: Option<Pixels>,
}

impl PlainPane {
    /// Changes one thing or none, since what is missed shows only if nothing else changes.
    fn change(&mut self, dice: &mut Rng) {
        match dice.u8(..9) {
            0 => self.pane.background = dice.choice([Rgba::CLEAR, Rgba::WHITE, Rgba::opaque(9, 80, 200)]).unwrap(),
            1 => self.pane.old_paint = OldPaint::Wipe,
            2 => self.pane.old_paint = OldPaint::Keep { fade: dice.choice([0, 0, 30, 200]).unwrap() },
            3 => self.pane.lasting = dice.usize(..=self.blocks.len()),
            4 => self.blocks.insert(dice.usize(..=self.blocks.len()), Block::any(dice)),
            5 => _ = self.blocks.pop(),
            _ => {}
        }
        self.pane.lasting = self.pane.lasting.min(self.blocks.len());
        self.pane.marks = self.blocks.iter().map(|block| block.mark()).collect();
    }

    /// Takes a step, and gives what the pane then shows.
    fn paint(&mut self) -> Pixels {
        let blank = Pixels::blank(self.pane.area.size(), self.pane.background);
        let kept = self.kept.get_or_insert(blank.clone());
        match self.pane.old_paint {
            OldPaint::Wipe => *kept = blank,
            OldPaint::Keep { fade: 0 } => {}
            OldPaint::Keep { fade } => {
                let faded = |old: u32, goal: u32| {
                    let step = ((old.abs_diff(goal) * u32::from(fade) + 127) / 255).max(1).min(old.abs_diff(goal));
                    if old < goal { old + step } else { old - step }
                };
                kept.data.iter_mut().for_each(|pixel| *pixel = by_channel(*pixel, blank.data[0], faded));
            }
        }
        let (lasting, overlaid) = self.blocks.split_at(self.pane.lasting);
        lasting.iter().for_each(|block| block.paint_on(kept));
        let mut shown = kept.clone();
        overlaid.iter().for_each(|block| block.paint_on(&mut shown));
        shown
    }
}

/// The next picture, and its pixels.
fn next(panes: &mut [PlainPane], dice: &mut Rng) -> (Picture, Pixels) {
    let mut pixels = Pixels::blank(SIZE, Rgba::CLEAR);
    for plain in &mut *panes {
        plain.change(dice);
        let area = plain.pane.area;
        for (y, row) in area.rows().zip(plain.paint().data.chunks(area.width as usize)) {
            pixels.data[y * SIZE[0] as usize..][area.columns()].copy_from_slice(row);
        }
    }
    (Picture { size: SIZE, panes: panes.iter().map(|plain| plain.pane.clone()).collect() }, pixels)
}

#[test]
fn a_pane_may_wipe_keep_fade_or_change_its_background_at_any_frame() {
    for seed in 0..40 {
        let dice = &mut Rng::with_seed(seed);
        let plain = |area| PlainPane { pane: Pane::wiped(area, Rgba::WHITE, vec![]), blocks: vec![], kept: None };
        let mut panes = AREAS.map(plain);
        let mut canvas = Canvas::new(SIZE, Rgba::WHITE, Shortcuts::default());
        let mut shown = Pixels::blank(SIZE, Rgba::WHITE);
        for frame in 0..80 {
            let (picture, expected) = next(&mut panes, dice);
            for patch in canvas.paint(&[PaintJob { picture, is_shown: dice.u8(..4) > 0 }]) {
                let changed = shown.data.iter().zip(&expected.data).filter(|(old, new)| old != new).count();
                shown.apply(&patch);
                assert!(shown == expected, "seed {seed}, frame {frame}");
                assert_eq!(patch.pixel_count(), changed, "seed {seed}, frame {frame}");
            }
        }
    }
}
