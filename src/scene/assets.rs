//! Fonts and images, each read once however many panels use it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use image::imageops::crop_imm;

use super::document::{Files, Node, Wanted};
use super::model::{BitmapCells, SpriteCells};
use super::written_script::WrittenScript;
use crate::bitmap::Bitmap;
use crate::diagnostic::{Result, Source, Span};
use crate::svg_file::{self, SvgDrawing};
use crate::text::Face;
use crate::{image_file, limits};

/// How the note starts that Git LFS leaves in place of a file that it has not fetched.
pub const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// The fonts and images that a scene has loaded so far.
#[derive(Default)]
pub struct Assets {
    pub files: Files,
    /// The panel that is being compiled, from 0.
    pub panel: usize,
    /// The `js` blocks of a lesson that its sketches run, or its `code` shapes show.
    pub blocks_run: Vec<Arc<Source>>,
    /// Those of the last sketch that was read.
    pub sketch_scripts: Vec<WrittenScript>,
    faces: HashMap<PathBuf, Arc<Face>>,
    images: HashMap<PathBuf, LoadedImage>,
    /// By file, and by columns and rows.
    cells: HashMap<(PathBuf, [u32; 2]), BitmapCells>,
    bytes_held: u64,
}

/// What an image file holds.
#[derive(Clone)]
enum LoadedImage {
    Bitmap(Arc<Bitmap>),
    Drawing(Arc<SvgDrawing>),
}

fn cells_of(bitmap: &Bitmap, [columns, rows]: [u32; 2], cut: &Span) -> Result<BitmapCells> {
    let (width, height) = bitmap.pixels.dimensions();
    if width % columns != 0 || height % rows != 0 {
        let message =
            format!("an image of {width} x {height} pixels does not divide into {columns} x {rows} equal cells");
        return Err(cut.error(message).hint("count its cells again, or crop it so that they are all one size").into());
    }
    let [width, height] = [width / columns, height / rows];
    let cell = |number: u32| {
        let pixels = crop_imm(&bitmap.pixels, number % columns * width, number / columns * height, width, height);
        Arc::new(Bitmap::new(pixels.to_image()).expect("a cell has pixels"))
    };
    Ok((0..columns * rows).map(cell).collect())
}

impl Assets {
    pub fn font(&mut self, node: &Node) -> Result<Arc<Face>> {
        let wanted = Wanted::by(node)?;
        if !self.faces.contains_key(&wanted.path) {
            let unusable = || {
                node.span.error("this is not a font that can be drawn").hint("give a .ttf or .otf file with outlines")
            };
            let bytes = self.read(&wanted, "font", node)?;
            self.hold(bytes.len(), node)?;
            let face = Face::new(bytes).ok_or_else(unusable)?;
            self.faces.insert(wanted.path.clone(), face);
        }
        Ok(self.faces[&wanted.path].clone())
    }

    /// The picture in a file, cut into these columns and rows. `cut` is where they are given.
    pub fn sprite_cells(&mut self, node: &Node, grid: [u32; 2], cut: &Span) -> Result<SpriteCells> {
        let wanted = Wanted::by(node)?;
        let bitmap = match self.image(&wanted, node)? {
            LoadedImage::Drawing(drawing) => return Ok(SpriteCells::Drawing(drawing, grid)),
            LoadedImage::Bitmap(bitmap) if grid == [1, 1] => return Ok(SpriteCells::Bitmaps([bitmap].into())),
            LoadedImage::Bitmap(bitmap) => bitmap,
        };
        let key = (wanted.path, grid);
        if !self.cells.contains_key(&key) {
            self.hold(bitmap.pixels.len(), node)?;
            self.cells.insert(key.clone(), cells_of(&bitmap, grid, cut)?);
        }
        Ok(SpriteCells::Bitmaps(self.cells[&key].clone()))
    }

    fn image(&mut self, wanted: &Wanted, node: &Node) -> Result<LoadedImage> {
        if !self.images.contains_key(&wanted.path) {
            let bytes = self.read(wanted, "image", node)?;
            let image = if svg_file::is_svg(&wanted.path, &bytes) {
                let drawing = svg_file::read(&wanted.path, &bytes).map_err(|error| error.or_at(&node.span))?;
                self.hold(drawing.bytes(), node)?;
                LoadedImage::Drawing(Arc::new(drawing))
            } else {
                let bitmap = image_file::decode(bytes).map_err(|cause| {
                    let error = node.span.error(format!("cannot use this image: {cause}"));
                    error.hint("give an SVG, PNG or JPEG file of ordinary size")
                })?;
                self.hold(bitmap.pixels.len() + bitmap.original.length(), node)?;
                LoadedImage::Bitmap(Arc::new(bitmap))
            };
            self.images.insert(wanted.path.clone(), image);
        }
        Ok(self.images[&wanted.path].clone())
    }

    fn read(&mut self, wanted: &Wanted, kind: &str, node: &Node) -> Result<Vec<u8>> {
        let bytes = self.files.read(wanted, kind, limits::ASSET_BYTES)?;
        if bytes.starts_with(LFS_POINTER) {
            let error = node.span.error(format!("this is a Git LFS pointer, and not the {kind} itself"));
            return Err(error.hint("fetch it with `git lfs pull`").into());
        }
        Ok(bytes)
    }

    fn hold(&mut self, bytes: usize, node: &Node) -> Result<()> {
        self.bytes_held += bytes as u64;
        if self.bytes_held <= limits::ALL_ASSET_BYTES {
            return Ok(());
        }
        let most = limits::ALL_ASSET_BYTES >> 30;
        let message = format!("with this file, the fonts and images are past the limit of {most} GiB in memory");
        Err(node.span.error(message).hint("scale the images down to the size that they are drawn at").into())
    }
}
