//! Follows the formula of a `curve`, and finds where it breaks: at a pole, or where it jumps sideways.

use crate::draw::projection::Projection;
use crate::draw::reader::ValueReader;
use crate::formula::Expr;
use crate::pen::{Pen, Stroke, Style, length};
use crate::vector::{Vec2, vec2};

/// Equal steps of `t`.
const PIECES: u32 = 400;
/// A shorter gap, on the canvas, would not be seen.
const LEAST_GAP: f64 = 1.0;
/// Only at a pole is a gap still this long when it can be halved no more.
const POLE_GAP: f64 = 1e4;
/// How often a piece may be halved, and how many more points it may take in all.
const MOST_HALVINGS: u32 = 24;
const MOST_ADDED: usize = 120;

/// The points of a curve, on the canvas. Some may not be finite.
pub struct Curve {
    points: Vec<Vec2>,
    /// The places of the points that no line leads to, in ascending order.
    breaks: Vec<usize>,
}

/// A point of a curve, and its `t`.
#[derive(Clone, Copy)]
struct CurveSample {
    t: f64,
    point: Vec2,
}

impl Curve {
    pub fn read(read: &mut ValueReader, formula: &Expr, projection: Projection) -> Self {
        let mut sample = |t: f64| CurveSample { t, point: projection.point(read.sampled(formula, vec2(t, 0.0))) };
        let even: Vec<_> = (0..=PIECES).map(|piece| sample(f64::from(piece) / f64::from(PIECES))).collect();
        let steps: Vec<_> = even.windows(2).map(|pair| pair[1].point - pair[0].point).collect();

        let mut curve = Self { points: vec![even[0].point], breaks: Vec::new() };
        for (piece, ends) in even.windows(2).enumerate() {
            let beside = &steps[piece.saturating_sub(1)..steps.len().min(piece + 2)];
            if beside.iter().any(|other| are_unlike(steps[piece], *other)) {
                let most_points = curve.points.len() + MOST_ADDED;
                curve.follow([ends[0], ends[1]], MOST_HALVINGS, most_points, &mut sample);
            } else {
                curve.points.push(ends[1].point);
            }
        }
        read.require_finite(curve.points.iter().any(|point| point.is_finite()));
        curve
    }

    /// Goes on to the second sample, halving the way until it is straight or proves to be a jump.
    fn follow(
        &mut self,
        [from, to]: [CurveSample; 2],
        halvings: u32,
        most_points: usize,
        sample: &mut impl FnMut(f64) -> CurveSample,
    ) {
        let gap = length(to.point - from.point);
        // An upright step, as in a square wave, keeps its riser.
        let is_a_break = gap > POLE_GAP || (to.point.x - from.point.x).abs() > LEAST_GAP;
        if halvings == 0 && is_a_break {
            self.breaks.push(self.points.len());
        } else if halvings > 0 && gap.is_finite() && self.points.len() < most_points {
            let middle = sample((from.t + to.t) / 2.0);
            let sag = length(middle.point - from.point.lerp(to.point, 0.5));
            if sag.is_nan() || sag > (gap / 4.0).max(LEAST_GAP / 2.0) {
                self.follow([from, middle], halvings - 1, most_points, sample);
                return self.follow([middle, to], halvings - 1, most_points, sample);
            }
        }
        self.points.push(to.point);
    }

    /// Its unbroken stretches.
    pub fn runs(&self) -> Vec<&[Vec2]> {
        let cuts: Vec<_> = [0].into_iter().chain(self.breaks.iter().copied()).chain([self.points.len()]).collect();
        cuts.windows(2).flat_map(|cut| self.points[cut[0]..cut[1]].split(|point| !point.is_finite())).collect()
    }

    /// A break parts the line, but not the area that it bounds.
    pub fn draw(&self, pen: &mut Pen, is_closed: bool, style: &Style) {
        pen.count_shapes(self.points.len() as f64);
        if let Some(ink) = style.fill {
            self.points.split(|point| !point.is_finite()).for_each(|run| pen.fill_tile(run, ink));
        }
        let Some(stroke) = style.stroke.map(Stroke::rounded) else { return };
        let closes_each = is_closed && self.breaks.is_empty();
        let ends = [self.points[self.points.len() - 1], self.points[0]];
        pen.in_one_coat(|pen| {
            self.runs().into_iter().for_each(|run| pen.line(run, closes_each, &stroke));
            if is_closed && !closes_each && ends.iter().all(|end| end.is_finite()) {
                pen.line(&ends, false, &stroke);
            }
        });
    }
}

/// Whether two steps that follow each other differ too much for a smooth curve.
fn are_unlike(a: Vec2, b: Vec2) -> bool {
    let change = (a - b).mag_squared();
    !change.is_finite() || (change > LEAST_GAP * LEAST_GAP && change > a.mag_squared().min(b.mag_squared()))
}
