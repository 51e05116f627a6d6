//! p5's shapes. Each has a quick way for the usual settings, and is otherwise a path.

use std::f64::consts::{PI, TAU};

use tiny_skia::{LineCap, LineJoin, StrokeDash};

use super::canvas::Graphics;
use super::state::{PaintStyle, ShapePart};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::pen::{Bounds, Curves, Stroke, Whereabouts};
use crate::picture::FillRule;
use crate::vector::{Vec2, vec2};
use crate::words::word_enum;

/// The dashes of one path, and the straight pieces that one which reaches far off the canvas may become.
const MOST_DASHES: f64 = 100_000.0;
const MOST_STEPS: usize = 1_000_000;
/// About what a step of a path holds once it is stroked.
const BYTES_FOR_A_STEP: usize = 200;
/// Angles that are nearer than this are the same.
const SAME_ANGLE: f64 = 1e-5;

word_enum! {
    /// How the ends of an arc are joined.
    pub enum ArcMode {
        Open = "open",
        Chord = "chord",
        Pie = "pie",
    }
}

/// What drawing a shape gives: nothing, or why it is past a limit.
pub type Drawn = Result<(), Diagnostic>;

impl Graphics {
    /// Whether shapes are drawn with unbroken lines, and so may take their quick ways.
    #[inline]
    fn is_usual(&self) -> bool {
        self.clip_path.is_none() && self.state.dashes.is_none()
    }

    /// Fills and strokes a path, or adds it to the clip that is being made.
    pub fn draw_path(&mut self, path: &Curves) -> Drawn {
        self.draw_parts(path, path)
    }

    fn draw_parts(&mut self, inside: &Curves, outline: &Curves) -> Drawn {
        if let Some(clip) = &mut self.clip_path {
            clip.append(inside, |point| self.state.transform.map_point(point));
            self.took(inside.step_count() * Curves::STEP_BYTES);
            return Ok(());
        }
        if self.state.fill.is_on {
            self.fill_path(inside, FillRule::NonZero)?;
        }
        if self.state.stroke.is_on { self.stroke_path(outline) } else { Ok(()) }
    }

    pub fn fill_path(&mut self, path: &Curves, rule: FillRule) -> Drawn {
        self.count_steps(path)?;
        self.paint(ShapePart::Fill, |pen, ink| pen.fill_curves(path, rule, ink));
        Ok(())
    }

    pub fn stroke_path(&mut self, path: &Curves) -> Drawn {
        // A line of no length has no caps either.
        if path.points().all(|point| Some(point) == path.end()) {
            return Ok(());
        }
        let dashed = self.dashed(path)?;
        let path = dashed.as_ref().unwrap_or(path);
        self.count_steps(path)?;
        let line = self.state.line();
        self.paint(ShapePart::Stroke, |pen, ink| pen.stroke_curves(path, &Stroke { ink, ..line }));
        Ok(())
    }

    fn count_steps(&mut self, path: &Curves) -> Drawn {
        let is_far = || self.pen.whereabouts(Bounds::around(path.points()), self.state.weight) == Whereabouts::Far;
        let pieces = path.flattened_count();
        let steps = if pieces > MOST_STEPS && is_far() { pieces } else { path.step_count() };
        if steps > MOST_STEPS {
            let message = format!("this shape is past the limit of {} pieces", limits::grouped(MOST_STEPS));
            return Err(Diagnostic::new(message).hint("draw it in parts, and leave out what is far off the canvas"));
        }
        self.took(steps * BYTES_FOR_A_STEP);
        Ok(())
    }

    /// The dashes of a path, if the line has any.
    fn dashed(&self, path: &Curves) -> Result<Option<Curves>, Diagnostic> {
        let Some(lengths) = &self.state.dashes else { return Ok(None) };
        let unit = self.pen.pixels_per_unit();
        let in_pixels = lengths.iter().map(|length| (length * unit) as f32).collect();
        let Some(pattern) = StrokeDash::new(in_pixels, (self.state.dash_offset * unit) as f32) else { return Ok(None) };
        // A Bézier is no longer than the lines between its points, and closing a path at most doubles that.
        let length: f64 = path.points().zip(path.points().skip(1)).map(|(from, to)| from.dist(to)).sum();
        if length / lengths.iter().sum::<f64>() * lengths.len() as f64 > MOST_DASHES {
            let message = format!("this line is past the limit of {} dashes and gaps", limits::grouped(MOST_DASHES));
            return Err(Diagnostic::new(message).hint("make the line shorter, or its dashes longer"));
        }
        let dashes = path.to_path(|point| point * unit).and_then(|path| path.dash(&pattern, 1.0));
        Ok(Some(dashes.map_or_else(Curves::default, |dashes| Curves::from_path(&dashes, |point| point / unit))))
    }

    #[inline]
    pub fn ellipse(&mut self, bounds: Bounds) -> Drawn {
        let centre = bounds.centre();
        let radii = bounds.size() / 2.0;
        // The two sides of a circle's box may differ in their last digits.
        let is_circle = (radii.x - radii.y).abs() <= 1e-9 * radii.x && self.pen.is_uniform();
        if !is_circle || !self.is_usual() {
            return self.draw_path(&Curves::ellipse(centre, radii));
        }
        if self.state.fill.is_on {
            self.paint(ShapePart::Fill, |pen, ink| pen.disc(centre, radii.x, 0.0, ink));
        }
        if self.state.stroke.is_on && radii.x > 0.0 {
            let half = self.state.weight / 2.0;
            self.paint(ShapePart::Stroke, |pen, ink| pen.disc(centre, radii.x + half, (radii.x - half).max(0.0), ink));
        }
        Ok(())
    }

    /// The angles are those that the eye sees, however flat the ellipse. Without a mode, only the inside is a pie.
    pub fn arc(&mut self, bounds: Bounds, [start, stop]: [f64; 2], mode: Option<ArcMode>) -> Drawn {
        if (stop - start).abs() < SAME_ANGLE {
            return Ok(());
        }
        let gap = (stop - start).rem_euclid(TAU);
        if gap.min(TAU - gap) < SAME_ANGLE {
            return self.ellipse(bounds);
        }
        let radii = bounds.size() / 2.0;
        let on_circle = |angle: f64| libm::atan2(radii.x * libm::sin(angle), radii.y * libm::cos(angle));
        let sweep = (on_circle(stop) - on_circle(start) + 2.0 * PI).rem_euclid(TAU);
        let mut open = Curves::default();
        open.arc(bounds.centre(), radii, on_circle(start), sweep);
        let mut closed = open.clone();
        // In a clip, p5 2 closes every arc with a chord.
        if matches!(mode, None | Some(ArcMode::Pie)) && (!self.is_clipping() || self.shared.is_version_1.get()) {
            closed.line_to(bounds.centre());
        }
        closed.close();
        self.draw_parts(&closed, if matches!(mode, None | Some(ArcMode::Open)) { &open } else { &closed })
    }

    #[inline]
    pub fn rect(&mut self, bounds: Bounds) -> Drawn {
        let state = &self.state;
        let is_sharp = state.join == LineJoin::Miter && state.miter_limit >= 1.5;
        let half = state.weight / 2.0;
        let has_room = bounds.size().x.min(bounds.size().y) > state.weight;
        if !self.is_usual() || (state.stroke.is_on && !(is_sharp && has_room)) {
            return self.draw_path(&Curves::polygon(&bounds.corners(), true));
        }
        if state.stroke.is_on && state.covers(ShapePart::Stroke) && state.covers(ShapePart::Fill) {
            self.fill_rect(bounds.grown(half), ShapePart::Stroke);
            self.fill_rect(bounds.grown(-half), ShapePart::Fill);
            return Ok(());
        }
        if state.fill.is_on {
            self.fill_rect(bounds, ShapePart::Fill);
        }
        if self.state.stroke.is_on {
            let mut frame = Curves::polygon(&bounds.grown(half).corners(), true);
            let [a, b, c, d] = bounds.grown(-half).corners();
            frame.append(&Curves::polygon(&[d, c, b, a], true), |corner| corner);
            self.paint(ShapePart::Stroke, |pen, ink| pen.fill_curves(&frame, FillRule::NonZero, ink));
        }
        Ok(())
    }

    /// One that hides the whole canvas is a background, so that what it hides costs nothing.
    #[inline]
    pub fn fill_rect(&mut self, bounds: Bounds, part: ShapePart) {
        let style = self.state.style(part);
        match style.paint {
            PaintStyle::Colour(colour) if self.is_covered_by(bounds) && style.erasure.is_none() => {
                self.background(colour)
            }
            _ => self.paint(part, |pen, ink| pen.fill_rect(bounds, ink)),
        }
    }

    #[inline]
    pub fn line(&mut self, from: Vec2, to: Vec2) -> Drawn {
        if !self.is_usual() {
            return self.draw_parts(&Curves::default(), &Curves::polygon(&[from, to], false));
        }
        if self.state.stroke.is_on && from != to {
            let line = self.state.line();
            self.paint(ShapePart::Stroke, |pen, ink| pen.segment(from, to, &Stroke { ink, ..line }));
        }
        Ok(())
    }

    /// In p5 2 it is a line of next to no length, and so has the shape of two caps.
    #[inline]
    pub fn point(&mut self, pos: Vec2) {
        if !self.state.stroke.is_on || self.is_clipping() {
            return;
        }
        let radius = self.state.weight / 2.0;
        match if self.shared.is_version_1.get() { LineCap::Round } else { self.state.cap } {
            LineCap::Round => self.paint(ShapePart::Stroke, |pen, ink| pen.disc(pos, radius, 0.0, ink)),
            LineCap::Square => self.fill_rect(Bounds::at(pos, vec2(0.0, 0.0)).grown(radius), ShapePart::Stroke),
            LineCap::Butt => {}
        }
    }
}
