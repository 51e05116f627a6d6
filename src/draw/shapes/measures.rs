//! Draws the shapes that run from one point to another and name what lies between: `line`, `brace` and `dimension`.

use std::f64::consts::FRAC_PI_2;

use crate::draw::arrow::{self, ArrowHead};
use crate::draw::labels::site::{LabelSite, LabelledLine};
use crate::draw::pass::DrawPass;
use crate::draw::projection::Projection;
use crate::draw::reader::ValueReader;
use crate::formula::Expr;
use crate::pen::{Bounds, Stroke, length};
use crate::scene::{LabelAt, LabelFormulas, Measure, StyleFormulas};
use crate::vector::{Vec2, vec2};

/// The straight pieces in each of a brace's four curls.
const CURL_PIECES: u32 = 12;
/// The width of a brace's stems and of its points, for each unit of its weight.
const STEM_WIDTH: f64 = 2.1;
const POINT_WIDTH: f64 = 0.6;
/// How far a dimension's side lines go past its arrows.
const OVERSHOOT: f64 = 5.0;
/// Between a dimension's side lines and the points that they come from.
const CLEARANCE: f64 = 2.0;

/// A measure's line, once it has been moved aside.
struct OffsetLine {
    ends: [Vec2; 2],
    /// The unit vector from its start to its end.
    along: Vec2,
    /// The unit vector away from what it measures.
    outwards: Vec2,
    /// How far it has been moved that way.
    distance: f64,
    /// Which of its sides is outwards.
    side: LabelAt,
}

impl OffsetLine {
    /// There is none if its ends meet.
    fn read(read: &mut ValueReader, measure: &Measure, projection: Projection) -> Option<Self> {
        let [from, to] = [&measure.from, &measure.to].map(|end| projection.read_point(read, end));
        let offset = projection.read_length(read, &measure.offset);
        let along = arrow::direction(from, to)?;
        let left = -along.quarter_turn();
        let (outwards, side) = if offset < 0.0 { (-left, LabelAt::Right) } else { (left, LabelAt::Left) };
        Some(Self { ends: [from, to].map(|end| end + left * offset), along, outwards, distance: offset.abs(), side })
    }

    fn length(&self) -> f64 {
        length(self.ends[1] - self.ends[0])
    }

    /// The point that is `x` along it and `y` outwards.
    fn point(&self, Vec2 { x, y }: Vec2) -> Vec2 {
        self.ends[0] + self.along * x + self.outwards * y
    }

    /// The other side, where a label that may choose goes if it has no room outside.
    fn inner_site(&self, pass: &DrawPass, at: LabelAt, weight: f64) -> Option<LabelSite> {
        let inner = if self.place_of(LabelAt::Auto, pass) == LabelAt::Left { LabelAt::Right } else { LabelAt::Left };
        site_beside(pass, inner, self.ends, weight).filter(|_| at == LabelAt::Auto)
    }

    /// Where a label goes that is `at` this place. A look that is flipped has its sides swapped.
    fn place_of(&self, at: LabelAt, pass: &DrawPass) -> LabelAt {
        let transform = pass.pen.transform();
        let is_flipped = transform.across.quarter_turn().dot(transform.down) < 0.0;
        match (at, self.side) {
            (LabelAt::Auto, LabelAt::Left) if is_flipped => LabelAt::Right,
            (LabelAt::Auto, LabelAt::Right) if is_flipped => LabelAt::Left,
            (LabelAt::Auto, side) => side,
            _ => at,
        }
    }
}

pub fn line(
    pass: &mut DrawPass,
    read: &mut ValueReader,
    ends: [&Expr; 2],
    label: Option<&LabelFormulas>,
    style: &StyleFormulas,
) {
    let ends = ends.map(|end| pass.projection.read_point(read, end));
    let Some(stroke) = read.line(style, pass.context.theme.ink) else { return };
    pass.pen.line(&ends, false, &stroke);
    pass.avoid_line(ends, Some(stroke));
    if let Some((label, site)) =
        label.and_then(|label| Some((label, site_beside(pass, label.at, ends, stroke.weight)?)))
    {
        pass.add_label(read, label, stroke.ink, site);
    }
}

fn site_beside(pass: &DrawPass, at: LabelAt, ends: [Vec2; 2], weight: f64) -> Option<LabelSite> {
    let ends = ends.map(|end| pass.pen.transform().map_point(end));
    let line = LabelledLine { ends, half_width: weight / 2.0, body_reach: 0.0, prefers_tip: false };
    LabelSite::beside_line(&line, at, pass.context.model.size)
}

pub fn dimension(pass: &mut DrawPass, read: &mut ValueReader, measure: &Measure, style: &StyleFormulas) {
    let Some((line, stroke)) =
        OffsetLine::read(read, measure, pass.projection).zip(read.line(style, pass.context.theme.ink))
    else {
        return;
    };
    let span = line.length();
    let thin = Stroke { weight: stroke.weight * 0.75, dash: None, ..stroke };
    for x in [0.0, span] {
        let side = [-(line.distance - CLEARANCE).max(OVERSHOOT), OVERSHOOT].map(|y| line.point(vec2(x, y)));
        pass.pen.line(&[side[0], pass.progress.during(0.0, 0.25).front(side[0], side[1])], false, &thin);
        pass.avoid_line(side, Some(thin));
    }
    let head = ArrowHead { length: arrow::head_for(stroke.weight) + 1.0, shrink: 1.0 };
    // With no room between the side lines, the arrows point at them from outside, as on a technical drawing.
    let is_narrow = span < 2.5 * head.length;
    let head = pass.progress.head(head, span, 2.5);
    let ends = [line.ends[0], pass.progress.front(line.ends[0], line.ends[1])];
    let span = span * pass.progress.share();
    let inwards = if is_narrow { -head.length } else { head.length };
    let ends_at = |inset: f64| [inset, span - inset].map(|x| line.point(vec2(x, 0.0)));
    let shaft = ends_at(if is_narrow { 2.0 * inwards } else { 0.8 * inwards });
    pass.pen.line(&shaft, false, &stroke);
    pass.avoid_line(shaft, Some(stroke));
    for (tail, tip) in ends_at(inwards / 2.0).into_iter().zip(ends) {
        arrow::draw(pass.pen, tail, tip, head, &stroke);
    }
    let Some(label) = &measure.label else { return };
    let clearance = if is_narrow { 2.0 * OVERSHOOT } else { stroke.weight };
    if let Some(site) = site_beside(pass, line.place_of(label.at, pass), line.ends, clearance) {
        pass.add_label(read, label, stroke.ink, site.or_else(line.inner_site(pass, label.at, clearance)));
    }
}

pub fn brace(pass: &mut DrawPass, read: &mut ValueReader, measure: &Measure, width: &Expr, style: &StyleFormulas) {
    let Some((line, stroke)) =
        OffsetLine::read(read, measure, pass.projection).zip(read.line(style, pass.context.theme.ink))
    else {
        return;
    };
    let span = line.length();
    // A short brace is also flatter, or it would be all point.
    let width = read.number(width).clamp(0.0, span / 2.5);
    let mut spine = brace_spine(span * pass.progress.share(), width.min(span * pass.progress.share() / 2.5));
    // It grows outwards from its middle.
    spine.iter_mut().for_each(|point| point.at.x += span * (1.0 - pass.progress.share()) / 2.0);
    let middle: Vec<_> = spine.iter().map(|point| line.point(point.at)).collect();
    if stroke.dash.is_some() {
        pass.pen.line(&middle, false, &stroke.rounded());
    } else {
        let edge = |point: &SpinePoint, side: f64| line.point(point.at + point.to_edge * (side * stroke.weight));
        let outer = spine.iter().map(|point| edge(point, 1.0));
        let inner = spine.iter().rev().map(|point| edge(point, -1.0));
        pass.pen.fill_polygon(&outer.chain(inner).collect::<Vec<_>>(), stroke.ink);
    }
    pass.avoid_line(middle, Some(stroke));

    let Some(label) = &measure.label else { return };
    let outer_side = line.place_of(LabelAt::Auto, pass);
    let transform = pass.pen.transform();
    let tip = transform.map_point(line.point(vec2(span / 2.0, width)));
    let site = if matches!(label.at, LabelAt::Left | LabelAt::Right) && label.at != outer_side {
        site_beside(pass, label.at, line.ends, stroke.weight)
    } else {
        let is_in_view = Bounds::at(Vec2::ZERO, pass.context.model.size).grown(width).contains(tip);
        let at_tip = LabelSite::beyond(tip, transform.map_vector(line.outwards));
        is_in_view.then(|| at_tip.or_else(line.inner_site(pass, label.at, stroke.weight)))
    };
    if let Some(site) = site {
        pass.add_label(read, label, stroke.ink, site);
    }
}

/// A point on the middle line of a brace that runs along x and points along y.
struct SpinePoint {
    at: Vec2,
    /// From there to its outer edge, at a weight of 1.
    to_edge: Vec2,
}

/// Four quarter ellipses. It is thin where it runs across, and thick where it runs along, as if written with a broad pen.
fn brace_spine(span: f64, width: f64) -> Vec<SpinePoint> {
    let radii = vec2((0.8 * width).min(span / 4.0), width / 2.0);
    // A curl from a point of the brace to a stem. `way` gives the signs of its course.
    let curl = move |start: Vec2, way: Vec2| {
        (0..=CURL_PIECES).map(move |piece| {
            let turn = Vec2::from_angle(FRAC_PI_2 * f64::from(piece) / f64::from(CURL_PIECES));
            let at = start + vec2(way.x * radii.x * (1.0 - turn.x), way.y * radii.y * turn.y);
            let normal = vec2(-way.x * way.y * radii.y * turn.x, radii.x * turn.y).normalize();
            SpinePoint { at, to_edge: normal * ((POINT_WIDTH + (STEM_WIDTH - POINT_WIDTH) * turn.y * turn.y) / 2.0) }
        })
    };
    let tip = vec2(span / 2.0, width);
    let first_half = curl(Vec2::ZERO, vec2(1.0, 1.0)).chain(curl(tip, vec2(-1.0, -1.0)).rev());
    let second_half = curl(tip, vec2(1.0, -1.0)).chain(curl(vec2(span, 0.0), vec2(-1.0, 1.0)).rev());
    first_half.chain(second_half).collect()
}
