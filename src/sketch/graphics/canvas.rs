//! One canvas of a sketch: its settings, its backing, and the way from a pen's marks to finished ones.

use std::collections::VecDeque;
use std::mem::take;
use std::rc::Rc;
use std::sync::Arc;

use tiny_skia::Transform;

use super::allowance::Charge;
use super::backing::Backing;
use super::open_shape::OpenShape;
use super::shadow::{self, Shadow};
use super::shared::SharedState;
use super::state::{DrawState, PaintStyle, ShapePart};
use crate::colour::Rgba;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::pen::{Affine, Bounds, Curves, Ink, Pen};
use crate::picture::{Blend, Clip, Effects, FillRule, Geometry, Gradient, Mark, Outline};
use crate::sketch::frame::CanvasSize;
use crate::vector::{Vec2, vec2};

/// A pixel is held to be painted on, as an image, and as that image premultiplied.
const BYTES_FOR_A_PIXEL: f64 = 12.0;
/// An offscreen canvas has no more pixels than this for the sake of `--scale`.
const MOST_SHARP_PIXELS: f64 = 16e6;
/// A batch ends at this many marks, or when its large shapes and images may hold this many bytes.
const BATCH_MARKS: usize = 4096;
const BATCH_BYTES: usize = 1 << 20;
/// Past this many `push()` without a `pop()`, the oldest are forgotten.
const MOST_SAVED: usize = 1 << 16;
const MOST_CLIPS: usize = 64;

/// The sketch's canvas, a `p5.Graphics` or a `p5.Image`.
pub struct Graphics {
    pub state: DrawState,
    /// The shape after `beginShape()`.
    pub shape: OpenShape,
    /// The path of `drawingContext`, in the canvas's units.
    pub path: Curves,
    /// Its `angleMode`, which `pop()` leaves alone.
    pub is_in_degrees: bool,
    pub shared: Rc<SharedState>,
    size: CanvasSize,
    saved: VecDeque<DrawState>,
    pub(super) pen: Pen,
    /// The shapes after `beginClip()`, in the canvas's units.
    pub(super) clip_path: Option<Curves>,
    backing: Backing,
    /// What has been taken since the charge was last brought up to date.
    uncounted_bytes: usize,
    for_pixels: Charge,
    for_shapes: Charge,
}

impl Graphics {
    pub fn new(size: CanvasSize, shared: &Rc<SharedState>) -> Result<Self, Diagnostic> {
        Ok(Self {
            for_pixels: shared.charge(bytes_for(size)?)?,
            for_shapes: shared.charge(0)?,
            state: DrawState::default(),
            shape: OpenShape::default(),
            path: Curves::default(),
            is_in_degrees: false,
            shared: shared.clone(),
            size,
            saved: VecDeque::new(),
            pen: Pen::new(size.pixels(), size.density),
            clip_path: None,
            backing: Backing::new(size.pixels(), sharpness(size, shared)),
            uncounted_bytes: 0,
        })
    }

    pub fn size(&self) -> CanvasSize {
        self.size
    }

    /// Clears it and its transform, and keeps its other settings.
    pub fn resize(&mut self, size: CanvasSize) -> Result<(), Diagnostic> {
        self.for_pixels.set(bytes_for(size)?)?;
        self.size = size;
        self.pen = Pen::new(size.pixels(), size.density);
        self.backing.resize(size.pixels(), sharpness(size, &self.shared));
        self.state.clip = None;
        self.set_transform(Affine::IDENTITY);
        Ok(())
    }

    /// p5 1 keeps the settings that are its own, and not the canvas's.
    pub fn reset_settings(&mut self, keeps_modes: bool) {
        let DrawState { rect_mode, ellipse_mode, image_mode, tint, colours, curves, text, .. } = take(&mut self.state);
        if keeps_modes {
            self.state =
                DrawState { rect_mode, ellipse_mode, image_mode, tint, colours, curves, text, ..DrawState::default() };
        }
        self.set_transform(Affine::IDENTITY);
    }

    /// With all that has been drawn so far.
    pub fn backing(&mut self) -> &mut Backing {
        if !self.pen.marks().is_empty() {
            self.backing.add(self.pen.take_marks());
        }
        &mut self.backing
    }

    pub fn end_frame(&mut self) -> Result<(), Diagnostic> {
        self.count_memory()?;
        self.pen.finish();
        Ok(())
    }

    /// Notes memory that a call has taken besides its marks.
    #[inline]
    pub fn took(&mut self, bytes: usize) {
        self.uncounted_bytes += bytes;
    }

    /// Must follow each call, to keep its memory within bounds.
    #[inline]
    pub fn settle(&mut self) -> Result<(), Diagnostic> {
        if self.pen.marks().len() >= BATCH_MARKS || self.uncounted_bytes >= BATCH_BYTES {
            self.count_memory()
        } else {
            Ok(())
        }
    }

    fn count_memory(&mut self) -> Result<(), Diagnostic> {
        self.uncounted_bytes = 0;
        let as_pixels = bytes_for(self.size)?;
        let allowance = self.shared.allowance.clone();
        let most = if allowance.is_half_used() { BATCH_BYTES } else { allowance.limit() / 4 };
        if self.backing().mark_bytes() > as_pixels + most {
            self.backing.flatten();
        }
        let steps = self.path.step_count() + self.clip_path.as_ref().map_or(0, Curves::step_count);
        let settings = self.saved.len() * size_of::<DrawState>();
        // An image of its own pixels has been charged with them.
        let marks = self.backing.mark_bytes().saturating_sub(as_pixels);
        self.for_shapes.set(marks + settings + self.shape.bytes() + 2 * steps * Curves::STEP_BYTES)
    }

    #[inline]
    pub fn push(&mut self) {
        if self.saved.len() == MOST_SAVED {
            self.saved.pop_front();
        }
        if self.saved.len() == self.saved.capacity() {
            self.took(self.saved.len() * size_of::<DrawState>());
        }
        self.saved.push_back(self.state.clone());
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(state) = self.saved.pop_back() {
            self.state = state;
            self.pen.set_transform(self.state.transform);
        }
    }

    /// As a canvas does, it ignores a map that is not finite.
    #[inline]
    pub fn set_transform(&mut self, transform: Affine) {
        if transform.is_finite() {
            self.state.transform = transform;
            self.pen.set_transform(transform);
        }
    }

    #[inline]
    pub fn transform_by(&mut self, inner: &Affine) {
        self.set_transform(self.state.transform.after(inner));
    }

    /// Runs `work` with other settings, and then goes back to these.
    pub fn with_settings<T>(&mut self, change: impl FnOnce(&mut DrawState), work: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.state.clone();
        change(&mut self.state);
        self.pen.set_transform(self.state.transform);
        let result = work(self);
        self.state = own;
        self.pen.set_transform(self.state.transform);
        result
    }

    /// One of the sketch's angles, in radians.
    #[inline]
    pub fn radians(&self, angle: f64) -> f64 {
        if self.is_in_degrees { angle.to_radians() } else { angle }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::at(Vec2::ZERO, self.size.units)
    }

    pub fn wipe(&mut self, colour: Rgba) {
        self.pen.undo_to(0);
        self.backing.wipe(colour);
    }

    pub fn background(&mut self, colour: Rgba) {
        let ink = self.state.ink(colour);
        let colour = ink.paint.colour();
        if !self.state.is_plain() || ink.blend != Blend::Over {
            let whole = self.bounds();
            let fill = |graphics: &mut Self| graphics.paint_with(ink, None, |pen, ink| pen.fill_rect(whole, ink));
            self.with_settings(|state| state.transform = Affine::IDENTITY, fill);
        } else if colour.alpha() == 255 {
            self.wipe(colour);
        } else if colour.alpha() > 0 {
            self.pen.repeat(&[Mark::cover(self.size.pixels(), colour, Blend::Fade)]);
        }
    }

    /// Makes a rectangle clear, within the clip.
    pub fn clear_rect(&mut self, rect: Bounds) {
        if self.state.clip.is_none() && self.is_covered_by(rect) {
            return self.wipe(Rgba::CLEAR);
        }
        let bare = |state: &mut DrawState| {
            *state = DrawState { transform: state.transform, clip: state.clip.take(), ..DrawState::default() };
        };
        let ink = Ink { paint: Rgba::WHITE.into(), blend: Blend::Erase };
        self.with_settings(bare, |graphics| graphics.paint_with(ink, None, |pen, ink| pen.fill_rect(rect, ink)));
    }

    /// Whether an upright rectangle lies over every pixel.
    pub(super) fn is_covered_by(&self, rect: Bounds) -> bool {
        let Affine { across, down, .. } = self.state.transform;
        let pixels = Bounds::around([self.pen.pixel(rect.low), self.pen.pixel(rect.high)]);
        across.y == 0.0 && down.x == 0.0 && pixels.contains(Vec2::ZERO) && pixels.contains(self.pen.view().high)
    }

    /// Draws with the fill's or the stroke's paint, whether or not it is on.
    #[inline]
    pub fn paint(&mut self, part: ShapePart, draw: impl FnOnce(&mut Pen, Ink)) {
        let style = self.state.style(part);
        let (ink, gradient) = match (style.erasure, &style.paint) {
            (Some(alpha), _) => (Ink { blend: Blend::Erase, ..self.state.ink(Rgba::WHITE.with_alpha(alpha)) }, None),
            (None, PaintStyle::Colour(colour)) => (self.state.ink(*colour), None),
            (None, PaintStyle::Gradient(_, gradient)) => {
                let Some(at) = self.pen.placement(Vec2::ZERO, vec2(1.0, 1.0)).to_transform() else { return };
                let gradient = Some(Arc::new(Gradient { at, ..Gradient::clone(gradient) }));
                (self.state.ink(Rgba::WHITE), Some(Effects { gradient, ..Effects::default() }))
            }
        };
        self.paint_with(ink, gradient, draw);
    }

    /// Draws, and gives the marks the canvas's blur, shadow and clip.
    #[inline]
    pub(super) fn paint_with(&mut self, ink: Ink, effects: Option<Effects>, draw: impl FnOnce(&mut Pen, Ink)) {
        if effects.is_none() && self.state.is_plain() {
            return draw(&mut self.pen, ink);
        }
        if self.state.replaces {
            self.clear();
        }
        let first = self.pen.marks().len();
        let view = self.pen.view();
        self.pen.set_view(self.state.shadow.casters(view).grown(shadow::reach_of(self.state.blur)));
        draw(&mut self.pen, ink);
        self.pen.set_view(view);
        self.finish_marks(first, effects);
    }

    fn finish_marks(&mut self, first: usize, effects: Option<Effects>) {
        let mut marks = self.pen.marks()[first..].to_vec();
        self.pen.undo_to(first);
        let text = marks.first().and_then(Mark::text).cloned();
        let shared = effects.map(Arc::new);
        marks.iter_mut().for_each(|mark| mark.effects = shared.clone());
        let view = self.pen.view();
        // Two blurs in a row are one, whose variance is the sum of theirs.
        let blur = vec2(self.state.shadow.blur, 2.0 * self.state.blur).mag();
        let shadow = Some(self.state.shadow).filter(Shadow::shows).map(|shadow| Shadow { blur, ..shadow });
        let mut shadows = shadow.map_or_else(Vec::new, |shadow| shadow.of(&marks, view));
        if text.is_some() {
            shadows.iter_mut().for_each(Mark::forget_glyph);
            shadows.iter_mut().chain(&mut marks).for_each(|mark| mark.set_text(text.as_ref()));
        }
        if self.state.blur > 0.0 {
            marks = shadow::blurred(&marks, self.state.blur, view, None);
        }
        marks.splice(..0, shadows);
        if let Some(clip) = &self.state.clip {
            for mark in &mut marks {
                let effects = mark.effects.as_deref().cloned().unwrap_or_default();
                mark.effects = Some(Arc::new(Effects { clip: Some(clip.clone()), ..effects }));
            }
        }
        self.pen.repeat(&marks);
        if self.state.blur > 0.0 || self.state.shadow.blur > 0.0 {
            self.took(BATCH_BYTES / 16);
        }
    }

    pub fn clear(&mut self) {
        let whole = self.bounds();
        self.with_settings(|state| state.transform = Affine::IDENTITY, |graphics| graphics.clear_rect(whole));
    }

    /// The shapes that follow are not drawn, and make up a clip.
    pub fn begin_clip(&mut self, is_inverted: bool) {
        // As in p5, the shapes are holes in a frame that runs the other way round.
        let mut around = self.bounds().grown(self.size.units.mag()).corners();
        around.reverse();
        self.clip_path = Some(if is_inverted { Curves::polygon(&around, true) } else { Curves::default() });
    }

    pub fn is_clipping(&self) -> bool {
        self.clip_path.is_some()
    }

    pub fn end_clip(&mut self) -> Result<(), Diagnostic> {
        self.clip_path.take().map_or(Ok(()), |path| self.clip_to(&path, FillRule::NonZero))
    }

    /// `path` is in the canvas's units.
    pub fn clip_to(&mut self, path: &Curves, rule: FillRule) -> Result<(), Diagnostic> {
        let mut pen = Pen::new(self.size.pixels(), self.size.density);
        pen.fill_curves(path, rule, Rgba::WHITE.into());
        let (outline, at) = match pen.finish().pop().map(|mark| mark.geometry) {
            Some(Geometry::Path(outline, at)) => (outline, at),
            // Nothing of it is on the canvas.
            _ => (Outline::unit_square().clone(), Transform::from_translate(-2.0, -2.0)),
        };
        self.took(path.step_count() * Curves::STEP_BYTES);
        let within = self.state.clip.clone();
        let earlier = || within.iter().flat_map(|clip| clip.chain());
        // A sketch may set the same clip in every frame.
        if earlier().any(|clip| clip.outline.fingerprint == outline.fingerprint) {
            return Ok(());
        }
        if earlier().count() == MOST_CLIPS {
            let error = Diagnostic::new(format!("this is past the limit of {MOST_CLIPS} clips, each inside the last"));
            return Err(error.hint("put push() before each clip, and pop() after what it clips"));
        }
        self.state.clip = Some(Arc::new(Clip { outline, at, is_inverted: false, within }));
        Ok(())
    }
}

fn bytes_for(size: CanvasSize) -> Result<usize, Diagnostic> {
    let [width, height] = [size.units.x, size.units.y].map(|side| (side * size.density).trunc());
    limits::check_picture(width, height).map_err(|cause| Diagnostic::new(cause).hint("make the canvas smaller"))?;
    Ok((width * height * BYTES_FOR_A_PIXEL) as usize + size_of::<Graphics>() * 4)
}

fn sharpness(size: CanvasSize, shared: &SharedState) -> f64 {
    let [width, height] = size.pixels().map(f64::from);
    let most = (MOST_SHARP_PIXELS / (width * height)).sqrt().min(f64::from(limits::PICTURE_SIDE) / width.max(height));
    (shared.scale / size.density).min(most).max(1.0)
}
