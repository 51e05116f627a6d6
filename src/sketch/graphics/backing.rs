//! What is on one canvas: its marks, and their pixels once something has asked for them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use image::RgbaImage;
use tiny_skia::Transform;

use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::picture::{Geometry, Mark};
use crate::raster::Offscreen;
use crate::sketch::artwork::{Artwork, MarkBatch, Seen};

/// A sheet of sprites has no more parts than this. If more are cut from an image, it is being panned.
const MOST_CROPS: usize = 256;

/// The marks on a canvas, which are painted on demand.
pub struct Backing {
    size: [u32; 2],
    /// How much sharper than the canvas the figure is.
    scale: f64,
    artwork: Artwork,
    /// What its marks and their images hold.
    mark_bytes: usize,
    images_held: HashSet<u64>,
    /// As the sketch sees it.
    plain: PaintedCopy,
    /// As the figure shows it, if that is sharper.
    sharp: PaintedCopy,
}

/// The artwork as pixels, at one scale.
#[derive(Default)]
struct PaintedCopy {
    offscreen: Option<Offscreen>,
    painted: Seen,
    bitmap: Option<(Seen, Arc<Bitmap>)>,
    /// Parts of that bitmap, by their left, top, width and height.
    crops: HashMap<[u32; 4], Arc<Bitmap>>,
}

impl PaintedCopy {
    fn offscreen(&mut self, artwork: &Artwork, size: [u32; 2], scale: f64) -> &Offscreen {
        let offscreen = self.offscreen.get_or_insert_with(|| Offscreen::new(scaled(size, scale)));
        artwork.catch_up(&mut self.painted).paint_on(offscreen, scale);
        offscreen
    }

    fn fresh_bitmap(&self, artwork: &Artwork) -> Option<&Arc<Bitmap>> {
        self.bitmap.as_ref().filter(|(seen, _)| *seen == artwork.all_seen()).map(|(_, bitmap)| bitmap)
    }

    fn bitmap(&mut self, artwork: &Artwork, size: [u32; 2], scale: f64) -> Arc<Bitmap> {
        if let Some(bitmap) = self.fresh_bitmap(artwork) {
            return bitmap.clone();
        }
        let bitmap = bitmap_of(self.offscreen(artwork, size, scale).to_image());
        self.keep(artwork, &bitmap);
        bitmap
    }

    fn keep(&mut self, artwork: &Artwork, bitmap: &Arc<Bitmap>) {
        self.bitmap = Some((artwork.all_seen(), bitmap.clone()));
        self.crops.clear();
    }
}

/// The image must have a pixel.
pub fn bitmap_of(pixels: RgbaImage) -> Arc<Bitmap> {
    Arc::new(Bitmap::new(pixels).expect("it has a pixel"))
}

fn scaled(size: [u32; 2], scale: f64) -> [u32; 2] {
    size.map(|side| (f64::from(side) * scale).round().max(1.0) as u32)
}

impl Backing {
    /// It has at least one pixel.
    pub fn new(size: [u32; 2], scale: f64) -> Self {
        Self {
            size: size.map(|side| side.max(1)),
            scale,
            artwork: Artwork::default(),
            mark_bytes: 0,
            images_held: HashSet::new(),
            plain: PaintedCopy::default(),
            sharp: PaintedCopy::default(),
        }
    }

    /// Starts again at another size. A reader of the artwork sees a wipe.
    pub fn resize(&mut self, size: [u32; 2], scale: f64) {
        *self = Self { artwork: std::mem::take(&mut self.artwork), ..Self::new(size, scale) };
        self.wipe(Rgba::CLEAR);
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn artwork(&self) -> &Artwork {
        &self.artwork
    }

    pub fn mark_bytes(&self) -> usize {
        self.mark_bytes
    }

    pub fn wipe(&mut self, background: Rgba) {
        self.artwork.wipe(background);
        self.mark_bytes = 0;
        self.images_held.clear();
    }

    pub fn add(&mut self, marks: Vec<Mark>) {
        let mut bytes = (marks.capacity() - marks.len()) * size_of::<Mark>();
        for mark in &marks {
            bytes += mark.bytes();
            if let Geometry::Image(bitmap, _) = &mark.geometry
                && self.images_held.insert(bitmap.fingerprint)
            {
                // It is kept premultiplied too.
                bytes += 2 * bitmap.pixels.len();
            }
        }
        self.mark_bytes += bytes;
        self.artwork.add(Arc::new(MarkBatch { marks, bytes }));
    }

    /// Makes it show just this image, stretched over it.
    pub fn show(&mut self, bitmap: Arc<Bitmap>) {
        self.wipe(if bitmap.is_opaque() { Rgba::WHITE } else { Rgba::CLEAR });
        let at = Transform::from_scale(self.size[0] as f32, self.size[1] as f32);
        self.add(vec![Mark::solid(Geometry::Image(bitmap.clone(), at), Rgba::WHITE)]);
        if <[u32; 2]>::from(bitmap.pixels.dimensions()) == self.size {
            self.plain.keep(&self.artwork, &bitmap);
        }
        self.sharp.keep(&self.artwork, &bitmap);
    }

    /// Puts one image in the place of all its marks.
    pub fn flatten(&mut self) {
        let plain = self.bitmap(false);
        let sharp = self.bitmap(true);
        let was_painted = [&self.plain, &self.sharp].map(|copy| copy.painted == self.artwork.all_seen());
        self.show(sharp);
        self.plain.keep(&self.artwork, &plain);
        for (copy, was_painted) in [&mut self.plain, &mut self.sharp].into_iter().zip(was_painted) {
            if was_painted {
                copy.painted = self.artwork.all_seen();
            }
        }
    }

    pub fn pixel(&mut self, x: u32, y: u32) -> Rgba {
        match self.plain.fresh_bitmap(&self.artwork) {
            Some(bitmap) => Rgba(bitmap.pixels[(x, y)].0),
            None => self.plain.offscreen(&self.artwork, self.size, 1.0).pixel(x, y),
        }
    }

    pub fn pixels(&mut self) -> RgbaImage {
        match self.plain.fresh_bitmap(&self.artwork) {
            Some(bitmap) => bitmap.pixels.clone(),
            None => self.plain.offscreen(&self.artwork, self.size, 1.0).to_image(),
        }
    }

    pub fn bitmap(&mut self, is_sharp: bool) -> Arc<Bitmap> {
        if is_sharp && self.scale > 1.0 {
            self.sharp.bitmap(&self.artwork, self.size, self.scale)
        } else {
            self.plain.bitmap(&self.artwork, self.size, 1.0)
        }
    }

    /// The whole pixels nearest to a part of it. `shares` are its left, top, right and bottom, from 0 to 1.
    pub fn crop(&mut self, shares: [f64; 4], is_sharp: bool) -> Arc<Bitmap> {
        let whole = self.bitmap(is_sharp);
        let size = <[u32; 2]>::from(whole.pixels.dimensions());
        let edges: [u32; 4] = std::array::from_fn(|edge| (shares[edge] * f64::from(size[edge % 2])).round() as u32);
        let [left, top] = [0, 1].map(|axis| edges[axis].min(size[axis] - 1));
        let part = [left, top, edges[2].saturating_sub(left).max(1), edges[3].saturating_sub(top).max(1)];
        if part == [0, 0, size[0], size[1]] {
            return whole;
        }
        let crops = if is_sharp && self.scale > 1.0 { &mut self.sharp.crops } else { &mut self.plain.crops };
        let held: usize = crops.values().map(|crop| crop.pixels.len()).sum();
        if !crops.contains_key(&part) && (crops.len() == MOST_CROPS || held > whole.pixels.len()) {
            crops.clear();
        }
        let cut = || image::imageops::crop_imm(&whole.pixels, left, top, part[2], part[3]).to_image();
        crops.entry(part).or_insert_with(|| bitmap_of(cut())).clone()
    }
}
