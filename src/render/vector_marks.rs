//! Says a pane's marks in the terms that SVG and PDF have, where that needs no pixels.

use std::collections::HashMap;
use std::sync::Arc;

use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::picture::{Blend, Clip, Effects, Geometry, GradientCourse, Mark, Pane, SoftDisc};

/// Each erasure is written once for every mark before it, so more than this are left to pixels.
const MOST_ERASURES: usize = 64;
/// Each clip is a group within a group, and librsvg refuses 50 of them.
const MOST_CLIPS: usize = 32;

/// Leaves out what cannot be seen, and puts what was painted under the rest where it shows.
pub fn simplify(pane: &mut Pane) {
    pane.marks.retain(is_writable);
    drop_faded(pane);
    sink_unders(pane);
}

/// How many marks, from the bottom, can only be embedded as pixels.
pub fn embedded_count(marks: &[Mark]) -> usize {
    let mut erasures = 0;
    let needs_pixels = |mark: &Mark| {
        erasures += usize::from(mark.blend == Blend::Erase);
        let lacks_blend = match mark.blend {
            Blend::Erase => erasures > MOST_ERASURES || hole_of(mark).is_none(),
            blend => matches!(blend, Blend::Add | Blend::Under | Blend::Atop | Blend::Xor),
        };
        let is_conic = mark.gradient().is_some_and(|gradient| matches!(gradient.course, GradientCourse::Conic { .. }));
        lacks_blend || is_conic || mark.clip().is_some_and(|clip| clip.chain().count() > MOST_CLIPS)
    };
    marks.iter().rposition(needs_pixels).map_or(0, |last| last + 1)
}

/// Whether it has a place, an area and any colours. librsvg gives up on a whole file for a placement with no area.
fn is_writable(mark: &Mark) -> bool {
    let is_placed = match &mark.geometry {
        Geometry::Disc(disc) => (disc.x + disc.y + disc.radius + disc.hole).is_finite(),
        Geometry::SoftDisc(SoftDisc { at, .. }) | Geometry::Path(_, at) | Geometry::Image(_, at) => {
            at.is_finite() && at.sx * at.sy != at.kx * at.ky
        }
    };
    let has_clips = mark.clip().is_none_or(|clip| clip.chain().all(|clip| clip.at.is_finite()));
    is_placed && has_clips && !mark.gradient().is_some_and(|gradient| gradient.is_void())
}

/// Leaves out the marks of which later fades leave less than half a level.
fn drop_faded(pane: &mut Pane) {
    let mut levels = 255.0;
    let hides_all = |mark: &Mark| {
        if mark.blend == Blend::Fade {
            levels *= 1.0 - f64::from(mark.paint.colour().alpha()) / 255.0;
        }
        levels < 0.5
    };
    if let Some(first) = pane.marks.iter().rposition(hides_all) {
        pane.marks.drain(..first);
        // A reader that rounds each layer would never get all the way from the background to this colour.
        pane.marks[0].paint = pane.marks[0].paint.map_colours(|colour| colour.with_alpha(255));
    }
}

/// To paint under marks that only cover is to have been painted before them.
fn sink_unders(pane: &mut Pane) {
    let covers = |mark: &&Mark| matches!(mark.blend, Blend::Over | Blend::Fade | Blend::Under);
    let count = pane.marks.iter().take_while(covers).count();
    let unders: Vec<_> = pane.marks.extract_if(..count, |mark| mark.blend == Blend::Under).collect();
    if pane.background.alpha() == 0 {
        pane.marks.splice(..0, unders.into_iter().rev().map(|mark| Mark { blend: Blend::Over, ..mark }));
    }
}

/// The clip that has the effect of an erasure, if that leaves nothing of what it covers.
fn hole_of(mark: &Mark) -> Option<Clip> {
    let is_hard = !matches!(mark.geometry, Geometry::SoftDisc(_));
    let is_plain = is_hard && mark.paint.is_opaque() && mark.gradient().is_none() && mark.clip().is_none();
    let (outline, at) = mark.geometry.to_outline().filter(|_| is_plain)?;
    Some(Clip { outline, at, is_inverted: true, within: None })
}

/// Turns each erasure into a hole in the marks before it, and in the background.
pub fn clip_erasures(pane: &mut Pane) {
    if pane.marks.iter().all(|mark| mark.blend != Blend::Erase) {
        return;
    }
    let paper = std::mem::replace(&mut pane.background, Rgba::CLEAR);
    if paper.alpha() > 0 {
        pane.marks.insert(0, Mark::cover(pane.area.size(), paper, Blend::Over));
    }
    let mut holes = None;
    for mark in pane.marks.iter_mut().rev() {
        if mark.blend == Blend::Erase {
            holes = hole_of(mark).iter().fold(holes, nested);
        } else if holes.is_some() {
            let effects = mark.effects.as_deref().cloned().unwrap_or_default();
            let clip = effects.clips().fold(holes.clone(), nested);
            mark.effects = Some(Arc::new(Effects { clip, ..effects }));
        }
    }
    pane.marks.retain(|mark| mark.blend != Blend::Erase);
}

fn nested(within: Option<Arc<Clip>>, clip: &Clip) -> Option<Arc<Clip>> {
    Some(Arc::new(Clip { outline: clip.outline.clone(), within, ..*clip }))
}

/// Gives each tinted image a bitmap that has the tint in it.
pub fn bake_tints(marks: &mut [Mark]) {
    let mut baked = HashMap::new();
    for mark in marks {
        let colour = mark.paint.colour();
        let tint = colour.with_alpha(255);
        if let Geometry::Image(bitmap, _) = &mut mark.geometry
            && tint != Rgba::WHITE
        {
            *bitmap = baked.entry((bitmap.fingerprint, tint)).or_insert_with(|| tinted(bitmap, tint)).clone();
            mark.paint = Rgba::WHITE.with_alpha(colour.alpha()).into();
        }
    }
}

fn tinted(bitmap: &Bitmap, tint: Rgba) -> Arc<Bitmap> {
    let mut pixels = bitmap.pixels.clone();
    for (channel, share) in pixels.iter_mut().zip(tint.0.into_iter().cycle()) {
        *channel = ((u32::from(*channel) * u32::from(share) + 127) / 255) as u8;
    }
    Arc::new(Bitmap::new(pixels).expect("a bitmap has pixels"))
}
