//! Writes the objects that a PDF needs for gradients, for holes, and for the images that lie under holes.

use std::collections::BTreeMap;

use pdf_writer::types::{FunctionShadingType, MaskType};
use pdf_writer::writers::FormXObject;
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref};
use tiny_skia::Transform;

use super::path;
use crate::colour::Rgba;
use crate::encode::vector_still::holes;
use crate::fingerprint::mix;
use crate::picture::{Clip, Geometry, Gradient, GradientCourse, Mark, SoftDisc};

/// A PDF's stops must each lie past the one before.
const LEAST_GAP: f32 = 1e-5;
/// The graphics state in which a mask's second fade is laid over its first.
const MULTIPLY: Name = Name(b"B");
/// The one that gives the first the mask's alpha.
const ALPHA: Name = Name(b"A");

/// How much paint gets through, where a clip path cannot say it. Only one holds at a time, so it has every part.
pub struct SoftMask<'a> {
    size: [u32; 2],
    /// Of which only the alpha counts.
    gradient: Option<&'a Gradient>,
    /// Of which only the holes count.
    clip: Option<&'a Clip>,
    disc: Option<SoftDisc>,
    /// It stands for the paint's own, which MuPDF would apply to the mask as well, and so twice.
    alpha: u8,
}

/// What of a gradient a shading shows.
#[derive(Clone, Copy)]
pub enum ShadingPart {
    Colour,
    /// As a grey.
    Alpha,
}

impl<'a> SoftMask<'a> {
    /// For a pane of this size.
    pub fn of_holes(clip: Option<&'a Clip>, size: [u32; 2]) -> Self {
        Self { size, gradient: None, clip, disc: None, alpha: 255 }
    }

    /// The mask that a mark needs to itself, if any, and where its units lie in the pane.
    pub fn of_mark(mark: &'a Mark, size: [u32; 2]) -> Option<(Self, Transform)> {
        let alpha = mark.paint.colour().alpha();
        let gradient = mark.gradient().filter(|gradient| gradient.stops.iter().any(|(_, colour)| colour.alpha() < 255));
        let has_holes = holes(mark.clip()).next().is_some();
        let disc = match mark.geometry {
            Geometry::Image(..) => return None,
            // In units of their own, all soft discs of one softness and alpha share a mask. It has a margin, since
            // poppler leaks along its edges.
            Geometry::SoftDisc(disc) if gradient.is_none() && !has_holes => {
                let unit = SoftDisc { at: Transform::from_translate(2.0, 2.0), ..disc };
                let mask = Self { disc: Some(unit), alpha, ..Self::of_holes(None, [4, 4]) };
                return Some((mask, disc.at.pre_translate(-2.0, -2.0)));
            }
            Geometry::SoftDisc(disc) => Some(disc),
            Geometry::Disc(_) | Geometry::Path(..) => None,
        };
        let is_needed = gradient.is_some() || disc.is_some() || (has_holes && alpha < 255);
        is_needed.then(|| (Self { size, gradient, clip: mark.clip(), disc, alpha }, Transform::identity()))
    }

    pub fn fingerprint(&self) -> u64 {
        let parts = [self.gradient.map_or(0, Gradient::fingerprint), self.clip.map_or(0, Clip::fingerprint)];
        let disc = self.disc.map(|disc| Geometry::SoftDisc(disc).fingerprint());
        self.size.into_iter().map(u64::from).chain(parts).chain(disc).fold(self.alpha.into(), mix)
    }
}

/// A shading is placed where it is used, so gradients that differ only in that have one key.
pub fn shading_key(gradient: &Gradient) -> u64 {
    Gradient { at: Transform::identity(), ..gradient.clone() }.fingerprint()
}

pub fn write_shading(pdf: &mut Pdf, next: &mut Ref, gradient: &Gradient, part: ShadingPart) -> Ref {
    let channels = |Rgba([r, g, b, alpha])| {
        let bytes = match part {
            ShadingPart::Colour => [r, g, b],
            ShadingPart::Alpha => [alpha; 3],
        };
        bytes.map(|byte| f32::from(byte) / 255.0)
    };
    let stops = spread_out(&gradient.stops);
    let mut pieces = Vec::new();
    for ((_, from), (_, to)) in stops.iter().zip(&stops[1..]) {
        let piece = next.bump();
        pdf.exponential_function(piece).domain([0.0, 1.0]).c0(channels(*from)).c1(channels(*to)).n(1.0);
        pieces.push(piece);
    }
    let [function, id] = [next.bump(), next.bump()];
    let domain = [0.0, stops[pieces.len()].0];
    pdf.stitching_function(function)
        .domain(domain)
        .bounds(stops[1..pieces.len()].iter().map(|(place, _)| *place))
        .encode(pieces.iter().flat_map(|_| [0.0, 1.0]))
        .functions(pieces);
    let (kind, numbers) = match gradient.course {
        GradientCourse::Linear { from, to } => (FunctionShadingType::Axial, vec![from.x, from.y, to.x, to.y]),
        GradientCourse::Radial { centres: [from, to], radii } => {
            (FunctionShadingType::Radial, vec![from.x, from.y, radii[0], to.x, to.y, radii[1]])
        }
        GradientCourse::Conic { .. } => (FunctionShadingType::Radial, vec![0.0; 6]),
    };
    let mut shading = pdf.function_shading(id);
    shading.shading_type(kind).color_space().device_rgb();
    shading.coords(numbers.into_iter().map(|number| number as f32)).function(function).extend([true; 2]);
    shading.insert(Name(b"Domain")).array().items(domain);
    id
}

/// The same colours, with stops at both ends and no two at one place.
fn spread_out(stops: &[(f32, Rgba)]) -> Vec<(f32, Rgba)> {
    let mut spread: Vec<_> = stops.first().map(|(_, colour)| (0.0_f32, *colour)).into_iter().collect();
    for (place, colour) in stops.iter().copied().chain(stops.last().map(|(_, colour)| (1.0, *colour))) {
        spread.push((place.min(1.0).max(spread[spread.len() - 1].0 + LEAST_GAP), colour));
    }
    spread
}

/// Gives the graphics state that turns it on. `fades` holds the shadings that earlier masks have written.
pub fn write_mask(pdf: &mut Pdf, next: &mut Ref, mask: &SoftMask, fades: &mut BTreeMap<u64, Ref>) -> Ref {
    let [width, height] = mask.size.map(|side| side as f32);
    let mut content = Content::new();
    // Its fades are multiplied, which needs something opaque under them.
    content.set_fill_gray(0.0).rect(0.0, 0.0, width, height).fill_nonzero();
    let of_disc = mask.disc.map(|disc| disc.to_gradient(Rgba::WHITE));
    let mut shadings = Vec::new();
    for (gradient, (name, state)) in
        of_disc.iter().chain(mask.gradient).zip([(Name(b"S"), ALPHA), (Name(b"T"), MULTIPLY)])
    {
        content.save_state().set_parameters(state).transform(path::matrix(&gradient.at)).shading(name).restore_state();
        let written = fades.entry(shading_key(gradient));
        shadings.push((name, *written.or_insert_with(|| write_shading(pdf, next, gradient, ShadingPart::Alpha))));
    }
    if shadings.is_empty() {
        content.save_state().set_parameters(ALPHA).set_fill_gray(1.0);
        content.rect(0.0, 0.0, width, height).fill_nonzero().restore_state();
    }
    holes(mask.clip).for_each(|hole| path::fill(&mut content, &hole.outline, &hole.at));
    let [form, state] = [next.bump(), next.bump()];
    let commands = content.finish();
    let mut group = start_group(pdf, form, &commands, [width, height]);
    let mut resources = group.resources();
    let mut states = resources.ext_g_states();
    states.insert(ALPHA).dict().pair(Name(b"ca"), f32::from(mask.alpha) / 255.0);
    if shadings.len() > 1 {
        states.insert(MULTIPLY).dict().pair(Name(b"BM"), Name(b"Multiply"));
    }
    states.finish();
    resources.shadings().pairs(shadings);
    resources.finish();
    group.finish();
    pdf.ext_graphics(state).soft_mask().subtype(MaskType::Luminosity).group(form);
    state
}

/// Under a soft mask, an image must be in a group. Its own alpha would replace the mask, and poppler drops `alpha`.
pub fn write_image_group(pdf: &mut Pdf, next: &mut Ref, image: Ref, alpha: u8) -> Ref {
    let [id, state] = [next.bump(), next.bump()];
    pdf.ext_graphics(state).non_stroking_alpha(f32::from(alpha) / 255.0);
    let mut group = start_group(pdf, id, b"/A gs /I Do", [1.0, 1.0]);
    let mut resources = group.resources();
    resources.ext_g_states().pair(Name(b"A"), state);
    resources.x_objects().pair(Name(b"I"), image);
    id
}

fn start_group<'a>(pdf: &'a mut Pdf, id: Ref, commands: &'a [u8], [width, height]: [f32; 2]) -> FormXObject<'a> {
    let mut form = pdf.form_xobject(id, commands);
    form.bbox(Rect::new(0.0, 0.0, width, height)).group().transparency().color_space().device_rgb();
    form
}
