//! Turns panes into a PDF's drawing commands, and notes the resources that those name.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use pdf_writer::{Content, Name};
use tiny_skia::{PathBuilder, Transform};

use super::effects::{SoftMask, shading_key};
use super::fonts::PageFonts;
use super::{image, path};
use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::encode::vector_still::{blend_names, holes, share_a_group};
use crate::picture::{Clip, Geometry, Gradient, Mark, Pane};

/// The page's drawing commands, and the resources that they name.
pub struct PageContent<'a> {
    pub content: Content,
    pub named: PageResources<'a>,
    pub fonts: PageFonts<'a>,
    /// What the graphics state holds now.
    colour: Option<Rgba>,
}

/// Each is named by a letter, and then its value or its place in the list.
#[derive(Default)]
pub struct PageResources<'a> {
    /// `A`.
    pub alphas: BTreeSet<u8>,
    /// `B`.
    pub blends: BTreeSet<&'static str>,
    /// `I`, by fingerprint and by whether it is pixelated.
    pub images: IndexMap<(u64, bool), &'a Bitmap>,
    /// `G`: the images that are needed in a group, each with the alpha that it has there.
    pub image_groups: IndexSet<(usize, u8)>,
    /// `S`.
    pub gradients: IndexMap<u64, &'a Gradient>,
    /// `M`.
    pub masks: IndexMap<u64, SoftMask<'a>>,
}

impl PageResources<'_> {
    /// Whether anything may be mixed with what lies below it.
    pub fn has_transparency(&self) -> bool {
        let has_clear_image = self.images.values().any(|bitmap| !bitmap.is_opaque());
        !self.alphas.is_empty() || !self.blends.is_empty() || !self.masks.is_empty() || has_clear_image
    }
}

impl<'a> PageContent<'a> {
    pub fn new(pixels_to_points: [f32; 6], fonts: PageFonts<'a>) -> Self {
        let mut content = Content::new();
        content.transform(pixels_to_points);
        Self { content, named: PageResources::default(), fonts, colour: None }
    }

    pub fn pane(&mut self, pane: &'a Pane) {
        let [left, top, width, height] =
            [pane.area.left, pane.area.top, pane.area.width, pane.area.height].map(|pixels| pixels as f32);
        self.in_own_state(|page| {
            page.content
                .transform([1.0, 0.0, 0.0, 1.0, left, top])
                .rect(0.0, 0.0, width, height)
                .clip_nonzero()
                .end_path();
            if pane.background.alpha() > 0 {
                page.use_colour(pane.background);
                page.content.rect(0.0, 0.0, width, height).fill_nonzero();
            }
            for marks in pane.marks.chunk_by(Mark::shares_text_with) {
                match marks[0].text() {
                    Some(text) => page.text(marks, &text.words, pane.area.size()),
                    None => page.shapes(marks, pane.area.size()),
                }
            }
        });
    }

    fn in_own_state(&mut self, draw: impl FnOnce(&mut Self)) {
        let colour = self.colour;
        self.content.save_state();
        draw(self);
        self.content.restore_state();
        self.colour = colour;
    }

    fn shapes(&mut self, marks: &'a [Mark], size: [u32; 2]) {
        for group in marks.chunk_by(share_a_group) {
            self.in_group_of(&group[0], size, |page| group.iter().for_each(|mark| page.mark(mark, size)));
        }
    }

    /// Draws with a mark's clip and blend mode.
    pub(super) fn in_group_of(&mut self, mark: &'a Mark, size: [u32; 2], draw: impl FnOnce(&mut Self)) {
        let clip = mark.clip();
        let blend = blend_names(mark.blend);
        if clip.is_none() && blend.is_none() {
            return draw(self);
        }
        self.in_own_state(|page| {
            for clip in clip.into_iter().flat_map(Clip::chain).filter(|clip| !clip.is_inverted) {
                path::clip(&mut page.content, &clip.outline, &clip.at);
            }
            if holes(clip).next().is_some() {
                page.use_mask(SoftMask::of_holes(clip, size));
            }
            if let Some([_, name]) = blend {
                page.named.blends.insert(name);
                page.content.set_parameters(Name(format!("B{name}").as_bytes()));
            }
            draw(page);
        });
    }

    fn use_mask(&mut self, mask: SoftMask<'a>) {
        let number = self.named.masks.insert_full(mask.fingerprint(), mask).0;
        self.content.set_parameters(Name(format!("M{number}").as_bytes()));
    }

    pub(super) fn use_colour(&mut self, colour: Rgba) {
        let before = self.colour.replace(colour);
        if before.is_none_or(|before| before.0[..3] != colour.0[..3]) {
            let [r, g, b, _] = colour.0.map(|channel| f32::from(channel) / 255.0);
            self.content.set_fill_rgb(r, g, b);
        }
        if before.map_or(255, Rgba::alpha) != colour.alpha() {
            self.named.alphas.insert(colour.alpha());
            self.content.set_parameters(Name(format!("A{}", colour.alpha()).as_bytes()));
        }
    }

    pub(super) fn mark(&mut self, mark: &'a Mark, size: [u32; 2]) {
        let Some((mask, at)) = SoftMask::of_mark(mark, size) else {
            self.use_colour(mark.paint.colour());
            return self.paint(mark);
        };
        self.use_colour(mark.paint.colour().with_alpha(255));
        self.in_own_state(|page| {
            // A mask stays where the units were when it was turned on.
            page.content.transform(path::matrix(&at));
            page.use_mask(mask);
            page.content.transform(path::matrix(&at.invert().unwrap_or_default()));
            page.paint(mark);
        });
    }

    fn paint(&mut self, mark: &'a Mark) {
        if let Some(gradient) = mark.gradient() {
            return self.in_own_state(|page| page.shade(mark, gradient));
        }
        match &mark.geometry {
            Geometry::Disc(disc) => {
                let mut rims = PathBuilder::new();
                [disc.radius, disc.hole]
                    .into_iter()
                    .filter(|radius| *radius > 0.0)
                    .for_each(|radius| rims.push_circle(disc.x, disc.y, radius));
                if let Some(rims) = rims.finish() {
                    path::trace(&mut self.content, &rims, &Transform::identity());
                    self.content.fill_even_odd();
                }
            }
            Geometry::SoftDisc(_) => {
                mark.geometry.to_outline().iter().for_each(|(rim, at)| path::fill(&mut self.content, rim, at));
            }
            Geometry::Path(outline, at) => path::fill(&mut self.content, outline, at),
            Geometry::Image(bitmap, at) => self.image(mark, bitmap, at),
        }
    }

    fn shade(&mut self, mark: &'a Mark, gradient: &'a Gradient) {
        let Some((outline, at)) = mark.geometry.to_outline() else { return };
        path::clip(&mut self.content, &outline, &at);
        let number = self.named.gradients.insert_full(shading_key(gradient), gradient).0;
        self.content.transform(path::matrix(&gradient.at)).shading(Name(format!("S{number}").as_bytes()));
    }

    fn image(&mut self, mark: &Mark, bitmap: &'a Bitmap, at: &Transform) {
        let number = self.named.images.insert_full((bitmap.fingerprint, mark.is_pixelated()), bitmap).0;
        let name = if holes(mark.clip()).next().is_some() {
            self.use_colour(Rgba::WHITE);
            format!("G{}", self.named.image_groups.insert_full((number, mark.paint.colour().alpha())).0)
        } else {
            format!("I{number}")
        };
        let at = at.pre_concat(image::placement(bitmap));
        self.content.save_state().transform(path::matrix(&at)).x_object(Name(name.as_bytes())).restore_state();
    }
}
