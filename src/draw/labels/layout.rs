//! Chooses where labels stand: nearest their own arrows, off whatever else is drawn, and inside the canvas.
//!
//! Each label has some spots to choose from. It keeps its spot until another is clearly better,
//! and then glides there, so it neither flickers nor hops.

use std::collections::BTreeMap;

use super::cost::Surroundings;
use super::label::Label;
use super::obstacles::{CROWD, Obstacle};
use crate::draw::reader::Instance;
use crate::pen::Bounds;
use crate::vector::{Vec2, vec2};

/// More labels than this take turns to look for a better spot, about eight in each step.
const FEW_LABELS: usize = 24;
/// Between a label and the canvas's edge.
const MARGIN: f64 = 2.0;
/// How much cheaper another spot must be before a label leaves its own.
const HYSTERESIS: f64 = 0.2;
/// The cost of each unit that a label must travel to a spot that is not ideal.
const TRAVEL_COST: f64 = 0.003;
/// The cost of a spot that cannot be reached in a straight line.
const DETOUR_COST: f64 = 0.3;
/// The share of the way that a gliding label covers in a step, and the most units.
const GLIDE: f64 = 0.4;
const TOP_SPEED: f64 = 9.0;
/// A label keeps room for its widest text unless it is this many ems narrower.
const MOST_SLACK: f64 = 1.5;

/// Where a label stands, which it remembers from step to step.
#[derive(Clone, Copy, Default)]
struct LabelPosition {
    spot: usize,
    /// From the spot to where the label has got to.
    lag: Vec2,
    /// The room kept for its text, so that the words stay put when a number loses a digit or a sign.
    width: f64,
    /// From its pivot to its top left corner.
    offset: Vec2,
    /// From its arrow's tail to its tip.
    arrow: Vec2,
}

impl LabelPosition {
    /// Unless it `may_move`, a label that has a spot keeps it.
    fn choose(label: &Label, before: Option<&Self>, may_move: bool, obstacles: &[Obstacle], canvas: Vec2) -> Self {
        let kept = before.map(|before| before.width).filter(|width| width - label.extent.x < MOST_SLACK * label.size());
        let width = kept.unwrap_or(0.0).max(label.extent.x);
        let arrow = label.site.arrow.map_or(Vec2::ZERO, |[from, to]| to - from);
        let at = |spot| Self { spot, width, arrow, ..Self::default() };
        if let Some(before) = before.filter(|_| !may_move) {
            let gliding = Self { lag: before.lag - (before.lag * GLIDE).limit(TOP_SPEED), ..at(before.spot) };
            return Self { offset: gliding.room(label, canvas).low - label.site.pivot, ..gliding };
        }
        let rooms: Vec<_> = (0..label.site.spots.len()).map(|spot| at(spot).room(label, canvas)).collect();

        // It moves with its pivot, and beyond that only as far as its arrow has changed, and a glide.
        let within_reach = |before: &Self, corner: Vec2| {
            let carried = label.site.pivot + before.offset;
            carried + (corner - carried).limit(TOP_SPEED + arrow.dist(before.arrow))
        };
        let here =
            before.map(|before| (before.spot, within_reach(before, Self { width, ..*before }.room(label, canvas).low)));
        let surroundings = Surroundings::of(label, &rooms, obstacles);
        // When an arrow changes at a stroke, as at a bounce, its label chooses afresh and goes with it.
        let is_sudden = before.is_some_and(|before| arrow.dist(before.arrow) > 3.0 * TOP_SPEED);
        let mut best = at(best_spot(label, &rooms, here.filter(|_| !is_sudden), &surroundings));

        if let Some((before, (_, here))) = before.zip(here) {
            let goal = rooms[best.spot].low;
            let waypoint = surroundings.waypoint(here, goal);
            let way = waypoint - here;
            let slows_down = waypoint == goal && way.mag() > 0.5;
            let step = if slows_down { way * GLIDE } else { way }.limit(TOP_SPEED);
            best.lag = within_reach(before, if is_sudden { goal } else { here + step }) - goal;
        }
        Self { offset: best.room(label, canvas).low - label.site.pivot, ..best }
    }

    fn room(self, label: &Label, canvas: Vec2) -> Bounds {
        let half = vec2(self.width.max(label.extent.x), label.extent.y) / 2.0;
        let inside = Bounds::at(half, canvas - half * 2.0).grown(-MARGIN);
        let centre = inside.nearest_to(inside.nearest_to(label.site.spots[self.spot].centre_for(half)) + self.lag);
        Bounds { low: centre - half, high: centre + half }
    }
}

/// `rooms` are those of the spots. `here` is the label's spot and its corner, unless it is new.
fn best_spot(label: &Label, rooms: &[Bounds], here: Option<(usize, Vec2)>, surroundings: &Surroundings) -> usize {
    let present = here.map_or(0, |(spot, _)| spot);
    let mut best = (present, f64::INFINITY);
    for spot in [present].into_iter().chain(0..rooms.len()) {
        let drawback = label.site.spots[spot].drawback;
        let mut cost = drawback;
        if let Some((present, corner)) = here {
            let travel = if drawback > 0.0 { TRAVEL_COST * corner.dist(rooms[spot].low) } else { 0.0 };
            cost += if spot == present { -HYSTERESIS } else { travel };
        }
        if cost < best.1 {
            cost += surroundings.cost_of_standing(rooms[spot]);
        }
        if cost < best.1
            && here
                .is_some_and(|(present, corner)| spot != present && !surroundings.is_way_clear(corner, rooms[spot].low))
        {
            cost += DETOUR_COST;
        }
        if cost < best.1 {
            best = (spot, cost);
        }
    }
    best.0
}

/// Where each of a panel's labels stands.
#[derive(Default)]
pub struct LabelLayout {
    positions: BTreeMap<Instance, LabelPosition>,
    steps: usize,
}

impl LabelLayout {
    /// Moves each label on by one step. Earlier labels choose first.
    pub fn step(&mut self, labels: &[Label], mut obstacles: Vec<Obstacle>, canvas: Vec2) {
        let earlier = std::mem::take(&mut self.positions);
        let arranged = &labels[..labels.len().min(CROWD)];
        let period = if arranged.len() > FEW_LABELS { arranged.len() / 8 } else { 1 };
        self.steps += 1;
        for (number, label) in arranged.iter().enumerate() {
            let may_move = (self.steps + number).is_multiple_of(period);
            let place = LabelPosition::choose(label, position_of(label, &earlier), may_move, &obstacles, canvas);
            obstacles.push(Obstacle::Writing(LabelPosition { lag: Vec2::ZERO, ..place }.room(label, canvas)));
            self.positions.insert(label.id, place);
        }
    }

    /// The room that a label has. One in a crowd, which is not arranged, takes its first spot.
    pub fn room_for(&self, label: &Label, canvas: Vec2) -> Bounds {
        position_of(label, &self.positions).copied().unwrap_or_default().room(label, canvas)
    }
}

/// A label that has changed sides, as when its brace turns over, may have lost its spot.
fn position_of<'a>(label: &Label, positions: &'a BTreeMap<Instance, LabelPosition>) -> Option<&'a LabelPosition> {
    positions.get(&label.id).filter(|position| position.spot < label.site.spots.len())
}
