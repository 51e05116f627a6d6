//! Keeps linked balls at their distances, by finding the pull along each link.
//!
//! A link first pulls as it did in the last steps, along the way that it lay when this one began. That does no work, so
//! a pendulum keeps its energy. What is left over is corrected along the way that it lies now, which is always stable.
//! A whole chain is corrected at once, since its equations are tridiagonal, so a long rope is as stiff as one rod.

use std::collections::HashMap;
use std::ops::Range;

use super::ball::Balls;
use super::chains::chains;
use crate::formula::Body;
use crate::sim::store::{Link, Store};
use crate::vector::{Vec2, vec2};

/// A recalled pull may move the ends by at most this share of the length. A stronger one would set a rope zigzagging.
const MOST_RECALLED: f64 = 0.5;
/// In the first pass, a rope within this share of its length counts as taut, so that a jerk runs down all of it at once.
const NEARLY_TAUT: f64 = 1e-3;
/// A chain that is stretched straight between two anchors would need an infinite pull. This keeps it finite.
const LEAST_GIVE: f64 = 1e-9;
/// A length that is out by less than this share is left.
const ALLOWED: f64 = 1e-5;
/// The corrections of single links that a step may take. Few links get many passes, and many get the fewest.
const CORRECTIONS: usize = 8192;
const PASSES: [usize; 2] = [4, 16];

/// All the links of a model, chain by chain.
#[derive(Default)]
pub struct Rods {
    rods: Vec<Rod>,
    chains: Vec<Range<usize>>,
    /// Where each ball is before it is shifted.
    places: Vec<Vec2>,
    equations: Vec<RodEquation>,
}

/// One link. A pull is a mass times the distance that it is moved in a step.
#[derive(Clone, Copy, Default)]
struct Rod {
    balls: [usize; 2],
    inverse_masses: [f64; 2],
    is_slack: bool,
    /// The distance that the present passes work towards.
    goal: f64,
    pull: f64,
    length: f64,
    /// Its length at the end of the frame.
    final_length: f64,
    /// Its entry, and the ids of its ends there.
    key: (usize, [u64; 2]),
    /// The group of each ball, and its place among that group's balls.
    turns: [(usize, usize); 2],
    /// In the last two steps, the later first.
    last_pulls: [f64; 2],
    /// Over the frame so far.
    total_pull: f64,
}

/// One row of a chain's equations, once the row before has been taken out of it.
#[derive(Clone, Copy, Default)]
struct RodEquation {
    way: Vec2,
    /// How a pull on the link before changes this one's length.
    coupling: f64,
    /// 0 for a rope that hangs loose.
    inverse_diagonal: f64,
    excess: f64,
}

impl Rod {
    #[inline]
    fn apply(&self, pull: Vec2, shifts: &mut [Vec2]) {
        shifts[self.balls[0]] += pull * self.inverse_masses[0];
        shifts[self.balls[1]] += pull * -self.inverse_masses[1];
    }

    /// The lesser of its last two pulls, so that a jerk is not repeated.
    fn steady_pull(&self) -> f64 {
        let [last, earlier] = self.last_pulls;
        let most = MOST_RECALLED * self.length / (self.inverse_masses[0] + self.inverse_masses[1]);
        if last * earlier > 0.0 { last.abs().min(earlier.abs()).min(most).copysign(last) } else { 0.0 }
    }
}

impl Rods {
    pub fn is_empty(&self) -> bool {
        self.rods.is_empty()
    }

    pub fn most_passes(&self) -> usize {
        (CORRECTIONS / self.rods.len().max(1)).clamp(PASSES[0], PASSES[1])
    }

    /// Takes the store's links. Those that it had already keep their pulls.
    pub fn relink(&mut self, store: &Store, balls: &Balls) {
        let known: HashMap<_, _> = self.rods.iter().map(|rod| (rod.key, *rod)).collect();
        let mut rods = Vec::new();
        for (number, linkage) in store.model().mechanics.linkages.iter().enumerate() {
            for link in store.links(number) {
                let Some(ends) = store.ends_of(number, link) else { continue };
                let key = (number, link.ids);
                let turns = ends.map(|body| (body.group, store.turn_order(body.group, body.index)));
                let fresh = Rod { key, length: link.length, is_slack: linkage.is_slack, ..Rod::default() };
                rods.push(Rod { turns, final_length: link.length, ..*known.get(&key).unwrap_or(&fresh) });
            }
        }

        let ends: Vec<_> = rods.iter().map(|rod| rod.turns.map(|turn| balls.number_of(turn))).collect();
        let kind = |rod: usize| (rods[rod].key.0, ends[rod][0].abs_diff(ends[rod][1]));
        self.rods.clear();
        self.chains.clear();
        for chain in chains(&ends, balls.all.len(), kind, |ball| balls.all[ball].inverse_mass > 0.0) {
            self.chains.push(self.rods.len()..self.rods.len() + chain.len());
            for (number, is_reversed) in chain {
                let mut rod = rods[number];
                rod.turns.rotate_left(is_reversed.into());
                self.rods.push(rod);
            }
        }
        self.equations.resize(self.rods.len(), RodEquation::default());
    }

    /// Aims each link at the distance that it began the step with. An older error is not for a pull to undo, or it
    /// would throw the balls about. `steps_left` counts this one.
    pub fn begin_step(&mut self, balls: &Balls, steps_left: f64) {
        for rod in &mut self.rods {
            rod.balls = rod.turns.map(|turn| balls.number_of(turn));
            let [a, b] = rod.balls.map(|ball| &balls.all[ball]);
            rod.inverse_masses = [a.inverse_mass, b.inverse_mass];
            let growth = (rod.final_length - rod.length) / steps_left;
            rod.length += growth;
            rod.goal = (a.start.dist(b.start) + growth).max(if rod.is_slack { rod.length } else { 0.0 });
        }
    }

    /// Starts each link from the pull that it has been needing.
    pub fn recall(&mut self, balls: &Balls, shifts: &mut [Vec2]) {
        self.note_places(balls);
        for rod in &mut self.rods {
            rod.pull = rod.steady_pull();
            let [a, b] = rod.balls.map(|ball| balls.all[ball].start);
            rod.apply((b - a).set_mag(rod.pull), shifts);
        }
    }

    fn note_places(&mut self, balls: &Balls) {
        self.places.clear();
        if !self.is_empty() {
            self.places.extend(balls.all.iter().map(|ball| ball.end()));
        }
    }

    /// One pass, counted from 0. Gives the largest correction.
    pub fn correct(&mut self, pass: usize, shifts: &mut [Vec2]) -> f64 {
        let leeway = if pass == 0 { NEARLY_TAUT } else { 0.0 };
        let mut largest: f64 = 0.0;
        for chain in &self.chains {
            let rods = &mut self.rods[chain.clone()];
            let equations = &mut self.equations[chain.clone()];
            eliminate(rods, equations, leeway, |ball| self.places[ball] + shifts[ball]);
            largest = largest.max(substitute(rods, equations, shifts));
        }
        largest
    }

    /// Notes the pulls, and then puts any length right that is still wrong. That changes no velocity.
    pub fn end_step(&mut self, balls: &mut Balls) {
        for rod in &mut self.rods {
            rod.last_pulls = [rod.pull, rod.last_pulls[0]];
            rod.total_pull += rod.pull;
            rod.pull = 0.0;
            rod.goal = rod.length;
        }
        self.note_places(balls);
        let mut shifts = vec![Vec2::ZERO; self.places.len()];
        for pass in 0..self.most_passes() / 2 - 1 {
            let is_right = |rod: &Rod| {
                let [a, b] = rod.balls.map(|ball| self.places[ball] + shifts[ball]);
                let excess = a.dist(b) / rod.length - 1.0;
                excess < ALLOWED && (rod.is_slack || excess > -ALLOWED)
            };
            if self.rods.iter().all(is_right) {
                break;
            }
            self.correct(pass, &mut shifts);
        }
        for (ball, shift) in balls.all.iter_mut().zip(shifts).filter(|(_, shift)| *shift != Vec2::ZERO) {
            ball.stop_at(ball.end() + shift);
        }
    }

    /// The numbers of the balls that are linked, perhaps more than once.
    pub fn linked(&self) -> impl Iterator<Item = usize> {
        self.rods.iter().flat_map(|rod| rod.balls)
    }

    /// The ends of each link that is still there, and its mean force over the frame that is ending.
    pub fn take_forces(&mut self, store: &Store) -> Vec<([Body; 2], f64)> {
        let model = store.model();
        let is_read = model.groups.iter().any(|group| group.reactions.is_some_and(|slots| slots.tension.is_some()));
        let clock = model.mechanics.clock;
        let force = |rod: &mut Rod| {
            let force = std::mem::take(&mut rod.total_pull) / (clock.step * clock.dt);
            let (linkage, ids) = Some(rod.key).filter(|_| is_read)?;
            Some((store.ends_of(linkage, &Link { ids, length: rod.length })?, force))
        };
        self.rods.iter_mut().filter_map(force).collect()
    }
}

/// Sets up the equations of a chain, from its first link to its last.
#[inline]
fn eliminate(rods: &[Rod], equations: &mut [RodEquation], leeway: f64, place: impl Fn(usize) -> Vec2) {
    let mut before = RodEquation::default();
    for (rod, equation) in rods.iter().zip(equations) {
        let offset = place(rod.balls[1]) - place(rod.balls[0]);
        let distance = offset.mag();
        let way = if distance > 0.0 { offset * (1.0 / distance) } else { vec2(0.0, 1.0) };
        let excess = distance - rod.goal;
        let is_loose = rod.is_slack && rod.pull <= 0.0 && excess <= -leeway * rod.length;
        // The further out a length is, the less a straight-line correction is trusted.
        let give = 1.0 + LEAST_GIVE + (excess.abs() / rod.length).min(1.0);
        let coupling = -rod.inverse_masses[0] * way.dot(before.way);
        let carried = coupling * before.inverse_diagonal;
        let diagonal = (rod.inverse_masses[0] + rod.inverse_masses[1]) * give - carried * coupling;
        let inverse_diagonal = if is_loose || diagonal <= 0.0 { 0.0 } else { 1.0 / diagonal };
        before = RodEquation { way, coupling, inverse_diagonal, excess: excess - carried * before.excess };
        *equation = before;
    }
}

/// Solves them from the last link to the first, and pulls. Gives the largest correction.
#[inline]
fn substitute(rods: &mut [Rod], equations: &[RodEquation], shifts: &mut [Vec2]) -> f64 {
    let mut from_next = 0.0;
    let mut largest: f64 = 0.0;
    for (rod, equation) in rods.iter_mut().zip(equations).rev() {
        let mut more = (equation.excess - from_next) * equation.inverse_diagonal;
        if rod.is_slack {
            more = more.max(-rod.pull);
        }
        rod.pull += more;
        rod.apply(equation.way * more, shifts);
        from_next = equation.coupling * more;
        largest = largest.max(more.abs() * (rod.inverse_masses[0] + rod.inverse_masses[1]));
    }
    largest
}
