//! Fonts and images, each read once however many panels use it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::document::{Files, Node, Wanted};
use crate::bitmap::Bitmap;
use crate::diagnostic::{Result, Source};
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
    /// The `js` blocks of a lesson that its sketches run.
    pub blocks_run: Vec<Arc<Source>>,
    faces: HashMap<PathBuf, Arc<Face>>,
    bitmaps: HashMap<PathBuf, Arc<Bitmap>>,
    bytes_held: u64,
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

    pub fn image(&mut self, node: &Node) -> Result<Arc<Bitmap>> {
        let wanted = Wanted::by(node)?;
        if !self.bitmaps.contains_key(&wanted.path) {
            let bitmap = image_file::decode(self.read(&wanted, "image", node)?).map_err(|cause| {
                node.span
                    .error(format!("cannot use this image: {cause}"))
                    .hint("give a PNG or JPEG file of ordinary size")
            })?;
            self.hold(bitmap.pixels.len() + bitmap.original.length(), node)?;
            self.bitmaps.insert(wanted.path.clone(), Arc::new(bitmap));
        }
        Ok(self.bitmaps[&wanted.path].clone())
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
