//! Chooses where labels stand: clear of arrows, of bodies and of each other, and inside the canvas.
//!
//! Each label has a few spots to choose from. It keeps its spot until another is clearly better,
//! and then glides there, so it neither flickers nor hops.

use std::collections::BTreeMap;

use super::label::Label;
use super::reader::Instance;
use crate::pen::Bounds;
use crate::vector::{Vec2, vec2};

/// More labels, members or repeats than this are a crowd. It is not arranged, so that it costs no
/// more than its size.
pub const CROWD: usize = 24;
/// Between a label and the canvas's edge.
const MARGIN: f64 = 2.0;
/// An overlap this deep, in the model's units, costs 1, which is the most that one can cost.
const FULL_OVERLAP: f64 = 6.0;
/// The cost of a spot that is not ideal.
const SECOND_BEST: f64 = 0.3;
/// How much cheaper another spot must be before a label leaves its own.
const HYSTERESIS: f64 = 0.2;
/// The cost of each unit that a label must travel to a second-best spot.
const TRAVEL_COST: f64 = 0.002;
/// The share of the way that a gliding label covers in a step, and the most units.
const GLIDE: f64 = 0.35;
const TOP_SPEED: f64 = 10.0;
/// A label keeps room for its widest text unless it is this many ems narrower.
const MOST_SLACK: f64 = 1.5;

/// Something that a label should not hide.
pub enum Obstacle {
    Shaft { ends: [Vec2; 2], half_width: f64 },
    Body { centre: Vec2, radius: f64 },
    Label(Bounds),
}

impl Obstacle {
    fn cost_of_covering(&self, plate: Bounds) -> f64 {
        let depth = match *self {
            Self::Shaft { ends: [from, to], half_width } => {
                plate.grown(half_width).segment(from, to).map_or(0.0, |[from, to]| from.dist(to))
            }
            Self::Body { centre, radius } => radius - plate.nearest_to(centre).dist(centre),
            Self::Label(other) => {
                let one_way = plate.high - other.low;
                let other_way = other.high - plate.low;
                2.0 * one_way.x.min(one_way.y).min(other_way.x).min(other_way.y)
            }
        };
        (depth / FULL_OVERLAP).clamp(0.0, 1.0)
    }
}

/// Where a label stands, which it remembers from step to step.
#[derive(Clone, Copy, Default)]
struct LabelPosition {
    spot: usize,
    /// From the spot to where the label has got to.
    lag: Vec2,
    /// The room kept for its text, so that the words stay put when a number loses a digit or a sign.
    width: f64,
    /// The direction of its first spot.
    facing: Vec2,
}

impl LabelPosition {
    fn choose(label: &Label, before: Option<&Self>, obstacles: &[Obstacle], canvas: Vec2) -> Self {
        let kept = before.map(|before| before.width).filter(|width| width - label.extent.x < MOST_SLACK * label.size);
        let width = kept.unwrap_or(0.0).max(label.extent.x);
        let facing = label.spots[0].away;
        let at = |spot| Self { spot, lag: Vec2::ZERO, width, facing };
        let corner = before.map(|before| Self { width, ..*before }.plate(label, canvas).low);
        let way_back = |plate: Bounds| corner.map_or(Vec2::ZERO, |corner| corner - plate.low);
        let cost = |spot: usize| {
            let plate = at(spot).plate(label, canvas);
            let hiding: f64 = obstacles.iter().map(|obstacle| obstacle.cost_of_covering(plate)).sum();
            let straying =
                if label.spots[spot].is_ideal { 0.0 } else { SECOND_BEST + TRAVEL_COST * way_back(plate).mag() };
            let is_there_already = before.is_some_and(|before| before.spot == spot);
            hiding + straying - if is_there_already { HYSTERESIS } else { 0.0 }
        };
        let costs = (0..label.spots.len()).map(|spot| (spot, cost(spot)));
        let best = at(costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |cheapest| cheapest.0));
        let lag = way_back(best.plate(label, canvas));
        Self { lag: if lag.mag() > 0.2 { lag - (lag * GLIDE).limit(TOP_SPEED) } else { Vec2::ZERO }, ..best }
    }

    fn plate(self, label: &Label, canvas: Vec2) -> Bounds {
        let half = vec2(self.width.max(label.extent.x), label.extent.y) / 2.0;
        let inside = Bounds::at(half, canvas - half * 2.0).grown(-MARGIN);
        let centre = inside.nearest_to(inside.nearest_to(label.spots[self.spot].centre_for(half)) + self.lag);
        Bounds { low: centre - half, high: centre + half }
    }
}

/// Where each of a panel's labels stands.
#[derive(Default)]
pub struct LabelLayout(BTreeMap<Instance, LabelPosition>);

impl LabelLayout {
    /// Moves each label on by one step. Earlier labels choose first.
    pub fn step(&mut self, labels: &[Label], mut obstacles: Vec<Obstacle>, canvas: Vec2) {
        let earlier = std::mem::take(&mut self.0);
        for label in labels.iter().take(CROWD) {
            // When an arrow turns round in one step, its label starts afresh at the new tip.
            let before = earlier.get(&label.id).filter(|before| before.facing.dot(label.spots[0].away) > 0.0);
            let place = LabelPosition::choose(label, before, &obstacles, canvas);
            obstacles.push(Obstacle::Label(LabelPosition { lag: Vec2::ZERO, ..place }.plate(label, canvas)));
            self.0.insert(label.id, place);
        }
    }

    /// The room that a label has. One in a crowd, which is not arranged, takes its first spot.
    pub fn room_for(&self, label: &Label, canvas: Vec2) -> Bounds {
        self.0.get(&label.id).copied().unwrap_or_default().plate(label, canvas)
    }
}
