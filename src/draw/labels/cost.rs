//! Weighs a place for a label: what it would hide there, and whether it would be taken for another arrow's.

use super::label::Label;
use super::obstacles::Obstacle;
use crate::pen::Bounds;
use crate::vector::Vec2;

/// An overlap this deep, in the model's units, costs all that it can.
const FULL_OVERLAP: f64 = 6.0;
/// The most that lying on each kind of thing costs. All the lines count as one thing.
const ON_ARROW: f64 = 1.2;
const ON_LINES: f64 = 0.9;
const ON_BODY: f64 = 1.0;
const ON_WRITING: f64 = 2.0;
/// The cost of being nearer to another arrow, which is worse than all of those.
const MISLEADING: f64 = 6.0;
/// The cost of being no nearer to its own. It falls to nothing over this many units, so a label moves in good time.
const AMBIGUOUS: f64 = 0.5;
const CLEAR_LEAD: f64 = 8.0;
/// The cost of a label at its arrow's tip being nearer to another tip, as it may be among arrows on one line.
const AT_OTHER_TIP: f64 = 0.4;

/// What lies near one label's spots.
pub struct Surroundings<'a> {
    label: &'a Label,
    obstacles: Vec<Obstacle>,
    other_arrows: Vec<[Vec2; 2]>,
}

impl<'a> Surroundings<'a> {
    pub fn of(label: &'a Label, rooms: &[Bounds], obstacles: &[Obstacle]) -> Self {
        let all_rooms = Bounds::around(rooms.iter().flat_map(|room| [room.low, room.high]));
        let rival_reach = all_rooms.grown(label.extent.mag() + CLEAR_LEAD);
        let rival = |obstacle: &Obstacle| match *obstacle {
            Obstacle::Arrow { ends, .. }
                if Some(ends) != label.site.arrow && obstacle.bounds().overlaps(rival_reach) =>
            {
                Some(ends)
            }
            _ => None,
        };
        Self {
            label,
            obstacles: obstacles.iter().filter(|obstacle| obstacle.bounds().overlaps(all_rooms)).copied().collect(),
            other_arrows: obstacles.iter().filter_map(rival).collect(),
        }
    }

    pub fn cost_of_standing(&self, room: Bounds) -> f64 {
        let share = |depth: f64| (depth / FULL_OVERLAP).min(1.0);
        let mut on_lines = 0.0;
        let mut cost = 0.0;
        for obstacle in self.obstacles.iter().filter(|obstacle| obstacle.bounds().overlaps(room)) {
            let depth = obstacle.depth_in(room);
            match obstacle {
                Obstacle::Line { .. } => on_lines += depth,
                Obstacle::Arrow { .. } => cost += ON_ARROW * share(depth),
                Obstacle::Body { .. } => cost += ON_BODY * share(depth),
                Obstacle::Writing(_) => cost += ON_WRITING * share(depth),
            }
        }
        let lead = self.lead(room);
        let confusion =
            if lead < -0.5 { MISLEADING - lead / 20.0 } else { AMBIGUOUS * (1.0 - lead / CLEAR_LEAD).clamp(0.0, 1.0) };
        cost + ON_LINES * share(on_lines) + confusion + if self.is_at_other_tip(room) { AT_OTHER_TIP } else { 0.0 }
    }

    /// Whether a label can go straight from one corner to another without seeming to be another arrow's.
    pub fn is_way_clear(&self, from: Vec2, to: Vec2) -> bool {
        let is_own = |share: f64| self.lead(Bounds::at(from.lerp(to, share), self.label.extent)) >= -0.5;
        from.dist(to) < 1.0 || [0.1, 0.25, 0.4, 0.55, 0.7, 0.85].into_iter().all(is_own)
    }

    /// The corner to head for on the way to `to`. Going to its own arrow and then along it, a label never strays.
    pub fn waypoint(&self, from: Vec2, to: Vec2) -> Vec2 {
        let Some(arrow) = self.label.site.arrow.filter(|_| !self.is_way_clear(from, to)) else { return to };
        let half = self.label.extent / 2.0;
        let [near, far] = [from, to].map(|corner| nearest_on(arrow, corner + half) - half);
        let is_on_arrow = from.dist(near) < 4.0;
        if is_on_arrow && from.dist(far) < 4.0 {
            to
        } else if is_on_arrow || self.is_way_clear(from, far) {
            far
        } else {
            near
        }
    }

    /// How much nearer its own arrow is than any other: to its middle, and to its letters, whichever is less.
    fn lead(&self, room: Bounds) -> f64 {
        let Some(own) = self.label.site.arrow.filter(|_| !self.other_arrows.is_empty()) else { return f64::INFINITY };
        let letters = Bounds::at(room.low, self.label.extent).grown(-0.2 * self.label.size());
        let own_to_middle = distance_to(own, letters.centre());
        let own_gap = gap_between(own, letters);
        let letters_reach = letters.size().mag() / 2.0;
        let lead_over = |other: &[Vec2; 2]| {
            let to_middle = distance_to(*other, letters.centre());
            // Most arrows are too far off for their exact gap to matter.
            let least_gap = to_middle - letters_reach;
            let gap = if least_gap > own_gap + CLEAR_LEAD { least_gap } else { gap_between(*other, letters) };
            (to_middle - own_to_middle).min(gap - own_gap)
        };
        self.other_arrows.iter().map(lead_over).fold(f64::INFINITY, f64::min)
    }

    fn is_at_other_tip(&self, room: Bounds) -> bool {
        let Some([_, tip]) = self.label.site.arrow.filter(|[_, tip]| *tip == self.label.site.pivot) else {
            return false;
        };
        let gap = |tip: Vec2| room.nearest_to(tip).dist(tip);
        self.other_arrows.iter().any(|[_, other]| gap(*other) + 1.0 < gap(tip))
    }
}

fn nearest_on([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = (point - from).dot(to - from) / (to - from).mag_squared();
    from.lerp(to, along.clamp(0.0, 1.0))
}

fn distance_to(line: [Vec2; 2], point: Vec2) -> f64 {
    nearest_on(line, point).dist(point)
}

fn gap_between(line: [Vec2; 2], bounds: Bounds) -> f64 {
    if bounds.segment(line[0], line[1]).is_some() {
        return 0.0;
    }
    let from_ends = line.map(|end| bounds.nearest_to(end).dist(end));
    let from_corners = bounds.corners().map(|corner| distance_to(line, corner));
    from_ends.into_iter().chain(from_corners).fold(f64::INFINITY, f64::min)
}
