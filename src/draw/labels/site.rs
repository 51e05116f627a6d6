//! Lists the spots where a label may stand: beside a line or an arrow, or in the angle of an arc.

use std::f64::consts::FRAC_PI_4;
use std::sync::LazyLock;

use crate::draw::arrow::direction;
use crate::pen::{Affine, Bounds};
use crate::scene::LabelAt;
use crate::vector::Vec2;

/// Between a label and what it names, in the model's units.
const GAP: f64 = 3.0;
/// How much further off a label may stand.
const FURTHER_OFF: f64 = 12.0;
/// The drawback of standing on the inner side of a brace or a dimension.
const WRONG_SIDE: f64 = 0.6;
/// How far past upright a line leans before a label along it turns over. A line that trembles must not make it flip.
const UPRIGHT_SLACK: f64 = 0.02;

/// What a label names, and where it may stand.
pub struct LabelSite {
    /// The point that it moves with, such as an arrow's tip.
    pub pivot: Vec2,
    /// The arrow or the line that it must be nearer to than to any other arrow.
    pub arrow: Option<[Vec2; 2]>,
    /// Best first. As a rule they are the same spots in every frame, moved with what they are beside.
    pub spots: Vec<LabelSpot>,
}

/// A place for a label: it lies wholly beyond `anchor`, in the direction of the unit vector `away`.
#[derive(Clone, Copy)]
pub struct LabelSpot {
    pub anchor: Vec2,
    pub away: Vec2,
    /// How much worse it is than an ideal spot, where 1 is as bad as hiding something.
    pub drawback: f64,
}

impl LabelSpot {
    /// The centre of a label here that reaches `half` to either side of it.
    pub fn centre_for(self, half: Vec2) -> Vec2 {
        let lean = |part: f64| (part * 2.0).clamp(-1.0, 1.0);
        let offset = Vec2 { x: half.x * lean(self.away.x), y: half.y * lean(self.away.y) };
        let needed = half.x * self.away.x.abs() + half.y * self.away.y.abs();
        self.anchor + offset + self.away * (needed - offset.dot(self.away))
    }
}

/// Something straight that has a label, on the canvas.
pub struct LabelledLine {
    pub ends: [Vec2; 2],
    pub half_width: f64,
    /// How far the body that it starts from reaches, if there is one.
    pub body_reach: f64,
    /// Whether its label is best beyond its tip, rather than beside its middle.
    pub prefers_tip: bool,
}

/// A spot beside a line, before the line is known.
#[derive(Clone, Copy)]
struct LineSpot {
    /// Of the way along the line.
    share: f64,
    /// How far it is turned from the line's direction, in eighths of a circle, clockwise.
    eighths: f64,
    /// The same, as a unit vector.
    turn: Vec2,
    gap: f64,
    drawback: f64,
}

impl LineSpot {
    fn new(share: f64, eighths: f64, gap: f64, drawback: f64) -> Self {
        Self { share, eighths, turn: Vec2::from_angle(eighths * FRAC_PI_4), gap, drawback }
    }
}

static MIDDLE_FIRST: LazyLock<Vec<LineSpot>> = LazyLock::new(|| line_spots(false));
static TIP_FIRST: LazyLock<Vec<LineSpot>> = LazyLock::new(|| line_spots(true));

/// The spots on both sides of a line and beyond its tip, best first.
fn line_spots(prefers_tip: bool) -> Vec<LineSpot> {
    let (at_tip, at_middle) = if prefers_tip { (0.0, 0.38) } else { (0.4, 0.0) };
    let near_tip = at_tip / 4.0;
    let beside = [
        (0.5, 2.0, 0.0, at_middle),
        (1.0, 1.0, 0.0, 0.3 + near_tip),
        (1.0, 2.0, 0.0, 0.32 + near_tip),
        (0.75, 2.0, 0.0, 0.34),
        (0.25, 2.0, 0.0, 0.4),
        (1.0, 3.0, 0.0, 0.44 + near_tip),
        (0.0, 2.0, 0.0, 0.5),
        (0.0, 3.0, 0.0, 0.6),
        // Further off, a label can stand beyond a line that runs beside its own.
        (1.0, 1.0, FURTHER_OFF, 0.55),
        (1.0, 2.0, FURTHER_OFF, 0.55),
        (0.5, 2.0, FURTHER_OFF, 0.55),
    ];
    let on_both_sides = |(share, eighths, gap, drawback): (f64, f64, f64, f64)| {
        [-eighths, eighths].map(|eighths| LineSpot::new(share, eighths, gap, drawback))
    };
    let beyond = |(gap, drawback)| LineSpot::new(1.0, 0.0, gap, drawback);
    let mut spots: Vec<_> = beside.into_iter().flat_map(on_both_sides).collect();
    spots.extend([(0.0, at_tip), (FURTHER_OFF, 0.5)].map(beyond));
    spots.sort_by(|a, b| a.drawback.total_cmp(&b.drawback));
    spots
}

impl LabelSite {
    /// There is none if nothing of the line shows.
    pub fn beside_line(line: &LabelledLine, at: LabelAt, canvas: Vec2) -> Option<Self> {
        let LabelledLine { ends, half_width, body_reach, .. } = *line;
        let along = direction(ends[0], ends[1])?;
        let [from, to] = Bounds::at(Vec2::ZERO, canvas).segment(ends[0], ends[1])?;
        let prefers_tip = at == LabelAt::Tip || (at == LabelAt::Auto && line.prefers_tip);
        let is_allowed = |spot: &LineSpot| match at {
            LabelAt::Auto => true,
            LabelAt::Tip => spot.share == 1.0 && spot.eighths.abs() <= 1.0,
            LabelAt::Left => spot.eighths == -2.0,
            LabelAt::Right => spot.eighths == 2.0,
            LabelAt::Along => spot.eighths.abs() == 2.0 && spot.gap == 0.0 && spot.share > 0.0 && spot.share < 1.0,
        };
        let place = |spot: LineSpot| {
            let turn = spot.turn;
            let away = along * turn.x + along.quarter_turn() * turn.y;
            // A label along a line keeps off its shaft, and is best above it.
            let half_width = if at == LabelAt::Along { half_width.min(2.0) } else { half_width };
            let is_below = at == LabelAt::Along && away.dot(reading_direction(along).quarter_turn()) > 0.0;
            let drawback = spot.drawback + if is_below { 0.25 } else { 0.0 };
            let gap = spot.gap + GAP + (half_width - 1.5) * turn.y.abs();
            let start = from.lerp(to, spot.share);
            LabelSpot {
                anchor: start + away * gap.max(way_out(start - ends[0], away, body_reach + GAP)),
                away,
                drawback,
            }
        };
        let spots = if prefers_tip { &TIP_FIRST } else { &MIDDLE_FIRST };
        let spots = spots.iter().copied().filter(is_allowed).map(place).collect();
        Some(Self { pivot: if prefers_tip { to } else { from.lerp(to, 0.5) }, arrow: Some(ends), spots })
    }

    /// With the spots of another site, for when none of its own is clear, as at the canvas's edge.
    #[must_use]
    pub fn or_else(mut self, other: Option<Self>) -> Self {
        let others = other.into_iter().flat_map(|other| other.spots);
        self.spots.extend(others.map(|spot| LabelSpot { drawback: spot.drawback + WRONG_SIDE, ..spot }));
        self
    }

    /// For a mark that says where its label belongs: beyond `point`, in the direction of the unit vector `away`.
    pub fn beyond(point: Vec2, away: Vec2) -> Self {
        let spot = |(gap, drawback)| LabelSpot { anchor: point + away * gap, away, drawback };
        Self { pivot: point, arrow: None, spots: [(GAP / 2.0, 0.0), (FURTHER_OFF, 0.7)].map(spot).into() }
    }

    /// `centre` is on the canvas, and `transform` turns the angles to it.
    pub fn of_arc(centre: Vec2, radius: f64, [from, to]: [f64; 2], at: LabelAt, transform: &Affine) -> Self {
        let spot = |angle: f64, gap: f64, drawback| {
            let away = transform.map_vector(Vec2::from_angle(angle));
            LabelSpot { anchor: centre + away * (radius + gap), away, drawback }
        };
        let middle = (from + to) / 2.0;
        let outside = [0.0, 15.0, 30.0, 50.0, 75.0].map(|gap| spot(middle, GAP + gap, gap / 120.0));
        let beside = 0.6_f64.copysign(to - from);
        let past_ends = [spot(from - beside, 0.0, 0.8), spot(to + beside, 0.0, 0.85)];
        let inside = LabelSpot { away: -outside[0].away, ..spot(middle, -GAP, 0.0) };
        let is_clockwise = to >= from;
        let spots = match at {
            // A narrow angle has no room for its label, which then stands further out or beside it.
            LabelAt::Auto => [&outside[..], &past_ends].concat(),
            LabelAt::Tip => {
                let end = spot(to, 0.0, 0.0);
                let onwards = end.away.quarter_turn() * beside.signum();
                return Self::beyond(end.anchor + onwards * GAP, onwards);
            }
            LabelAt::Left if !is_clockwise => vec![inside],
            LabelAt::Right if is_clockwise => vec![inside],
            LabelAt::Left | LabelAt::Right | LabelAt::Along => outside.into(),
        };
        Self { pivot: spots[0].anchor, arrow: None, spots }
    }
}

/// A unit vector or its opposite, whichever a text can run along without being upside down.
pub fn reading_direction(along: Vec2) -> Vec2 {
    if along.x < UPRIGHT_SLACK * along.y { -along } else { along }
}

/// How far it is along the unit vector `away` from a point to the rim of a circle around (0, 0), if it is inside.
fn way_out(point: Vec2, away: Vec2, radius: f64) -> f64 {
    let inside = radius * radius - point.mag_squared();
    if inside > 0.0 { (point.dot(away) * point.dot(away) + inside).sqrt() - point.dot(away) } else { 0.0 }
}
