//! Holds up balls that rest on each other, by finding the push at each contact that keeps it from closing.
//!
//! Contacts, with those of walls and the links, are corrected in turn, over several passes. Each starts from the push
//! that it needed in the last step, so the weight of a tall pile is found over a few steps, and then kept.

use super::ball::{Ball, Balls, Pair};
use super::constraints::Constraints;
use crate::vector::Vec2;

const MOST_PASSES: usize = 16;

/// The share of its last push that a contact starts from. With all of it, a pile would ring.
const RECALLED: f64 = 0.99;
/// The share of their sliding that two balls lose in a frame while one rests on the other. Without it, a loose ball
/// would rock in its hollow for ever.
const RUBBING: f64 = 0.04;

/// The identities of two balls, or of a ball and an edge.
type ContactKey = [u64; 2];

/// What the last step's contacts leave to the next.
#[derive(Default)]
pub struct Supports {
    /// In the order of their keys.
    pushes: Vec<(ContactKey, f64)>,
    /// The identities of the balls under a force that touched another, ascending.
    pressed: Vec<u64>,
}

/// Two balls, or a ball and an edge, that may not come any nearer.
struct Contact {
    /// An edge is the number after the last ball's.
    balls: [usize; 2],
    inverse_masses: [f64; 2],
    /// The mass that a push between them meets.
    mass: f64,
    /// From the first to the second.
    normal: Vec2,
    /// How much nearer they may come than their paths have left them. It is negative if they must give way.
    room: f64,
    push: f64,
    key: ContactKey,
    pair: Option<Pair>,
}

impl Contact {
    fn between(balls: &Balls, pair: Pair) -> Option<Self> {
        let [a, b] = balls.of(pair);
        let offset = b.end() - a.end();
        let distance = offset.mag();
        // An overlap from before this step is not theirs to undo, or it would throw them apart.
        let least = (a.radius + b.radius).min(a.start.dist(b.start));
        (distance > 0.0 && a.inverse_mass + b.inverse_mass > 0.0).then(|| Self {
            balls: pair.balls.map(|ball| ball as usize),
            inverse_masses: [a.inverse_mass, b.inverse_mass],
            mass: 1.0 / (a.inverse_mass + b.inverse_mass),
            normal: offset / distance,
            room: distance - least,
            push: 0.0,
            key: [a.identity, b.identity],
            pair: Some(pair),
        })
    }

    /// With each edge that is within a radius of a ball.
    fn with_edges(ball: &Ball, number: usize, edge: usize) -> impl Iterator<Item = Self> {
        (0..4).filter_map(move |side| {
            let axis = side / 2;
            let mut normal = Vec2::ZERO;
            normal[axis] = [-1.0, 1.0][side % 2];
            let limit = [ball.edges.inside.low, ball.edges.inside.high][side % 2][axis];
            let room = ((limit - ball.end()[axis]) * normal[axis]).max(0.0);
            (room < ball.radius).then_some(Self {
                balls: [number, edge],
                inverse_masses: [ball.inverse_mass, 0.0],
                mass: 1.0 / ball.inverse_mass,
                normal,
                room,
                push: 0.0,
                key: [ball.identity, u64::MAX - side as u64],
                pair: None,
            })
        })
    }

    #[inline]
    fn apply(&self, push: f64, shifts: &mut [Vec2]) {
        shifts[self.balls[0]] += self.normal * (-push * self.inverse_masses[0]);
        shifts[self.balls[1]] += self.normal * (push * self.inverse_masses[1]);
    }

    /// Slows the sliding of two balls that both give way.
    fn rub(&self, balls: &mut [Ball], share: f64) {
        let [first, second] = self.inverse_masses;
        if first > 0.0 && second > 0.0 {
            let along = self.normal.quarter_turn();
            let sliding = (balls[self.balls[1]].vel - balls[self.balls[0]].vel).dot(along);
            let impulse = along * (share * sliding / (first + second));
            balls[self.balls[0]].vel += impulse * first;
            balls[self.balls[1]].vel += impulse * -second;
        }
    }

    /// Pushes just hard enough, and never pulls. Gives how far that moved the two.
    #[inline]
    fn correct(&mut self, shifts: &mut [Vec2]) -> f64 {
        let inverse_mass = self.inverse_masses[0] + self.inverse_masses[1];
        let room = self.room + (shifts[self.balls[1]] - shifts[self.balls[0]]).dot(self.normal);
        let more = (-room * self.mass).max(-self.push);
        self.push += more;
        self.apply(more, shifts);
        more.abs() * inverse_mass
    }
}

impl Supports {
    /// A first meeting always rebounds, however gentle. Only a ball that keeps being touched comes to rest.
    pub fn mark_pressed(&self, balls: &mut Balls) {
        if !self.pressed.is_empty() {
            balls.all.iter_mut().for_each(|ball| ball.is_pressed = self.pressed.binary_search(&ball.identity).is_ok());
        }
    }

    pub fn note_pressed(&mut self, balls: &Balls, touched: &[Pair]) {
        let mut was_touched = vec![false; balls.all.len()];
        touched.iter().flat_map(|pair| pair.balls).for_each(|ball| was_touched[ball as usize] = true);
        let pressed = balls.all.iter().zip(was_touched).filter(|(ball, was_touched)| *was_touched && ball.creep > 0.0);
        self.pressed = pressed.map(|(ball, _)| ball.identity).collect();
        self.pressed.sort_unstable();
    }

    /// Changes the steps of the balls so that no pair closes, and gives the pairs that had to push.
    pub fn hold(&mut self, balls: &mut Balls, pairs: &[Pair], constraints: &mut Constraints) -> Vec<Pair> {
        let mut contacts = contacts_of(balls, pairs, constraints);
        if contacts.is_empty() && constraints.are_idle() {
            self.pushes.clear();
            return Vec::new();
        }
        self.recall(&mut contacts);
        let mut shifts = solve(&mut contacts, balls, constraints, RECALLED);
        // If the old pushes throw the balls about, they were for a load that has gone.
        if !contacts.is_empty() && adds_energy(balls, &shifts) {
            contacts.iter_mut().for_each(|contact| contact.push = 0.0);
            shifts = solve(&mut contacts, balls, constraints, 0.0);
        }

        for (ball, shift) in balls.all.iter_mut().zip(shifts).filter(|(_, shift)| *shift != Vec2::ZERO) {
            ball.vel += shift;
            ball.stop_at(ball.end() + shift);
        }
        contacts.retain(|contact| contact.push > 0.0);
        let rubbing = RUBBING / balls.scale.steps_a_frame;
        contacts.iter().for_each(|contact| contact.rub(&mut balls.all, rubbing));
        self.pushes = contacts.iter().map(|contact| (contact.key, contact.push)).collect();
        contacts.into_iter().filter_map(|contact| contact.pair).collect()
    }

    fn recall(&self, contacts: &mut [Contact]) {
        let mut known = self.pushes.iter().peekable();
        for contact in contacts {
            while known.next_if(|(key, _)| *key < contact.key).is_some() {}
            contact.push = known.next_if(|(key, _)| *key == contact.key).map_or(0.0, |(_, push)| push * RECALLED);
        }
    }
}

/// In the order of their keys.
fn contacts_of(balls: &Balls, pairs: &[Pair], constraints: &Constraints) -> Vec<Contact> {
    let mut contacts: Vec<_> = pairs.iter().filter_map(|pair| Contact::between(balls, *pair)).collect();
    if contacts.is_empty() && constraints.rods.is_empty() {
        return contacts;
    }
    let mut has_contact = vec![false; balls.all.len()];
    contacts.iter().flat_map(|contact| contact.balls).for_each(|ball| has_contact[ball] = true);
    constraints.rods.linked().for_each(|ball| has_contact[ball] = true);
    for (number, ball) in balls.all.iter().enumerate() {
        if has_contact[number] && ball.inverse_mass > 0.0 {
            contacts.extend(Contact::with_edges(ball, number, balls.all.len()));
        }
    }
    contacts.sort_by_key(|contact| contact.key);
    contacts
}

/// How far each ball must be shifted, and after them the edges, which never are. Walls start from the `recalled` share of their last pushes.
fn solve(contacts: &mut [Contact], balls: &Balls, constraints: &mut Constraints, recalled: f64) -> Vec<Vec2> {
    let settled = balls.scale.settled;
    let mut shifts = vec![Vec2::ZERO; balls.all.len() + 1];
    contacts.iter().for_each(|contact| contact.apply(contact.push, &mut shifts));
    constraints.rods.recall(balls, &mut shifts);
    constraints.wall_contacts.recall(recalled, &mut shifts);
    for pass in 0..MOST_PASSES {
        let mut is_settled = true;
        // Contacts in a row share a ball, and each would wait for the last. Those of different stretches need not.
        let stretch = contacts.len().div_ceil(4);
        for first in 0..stretch {
            for contact in contacts[first..].iter_mut().step_by(stretch) {
                is_settled &= contact.correct(&mut shifts) < settled;
            }
        }
        is_settled &= constraints.correct(pass, &mut shifts) <= settled;
        if is_settled {
            break;
        }
    }
    shifts
}

/// Whether the shifted balls would, taken together, gain more energy than a tremor has.
fn adds_energy(balls: &Balls, shifts: &[Vec2]) -> bool {
    let excess = |(ball, shift): (&Ball, &Vec2)| {
        let tremor = 4.0 * ball.creep * ball.creep;
        (shift.dot(ball.vel + *shift / 2.0) - tremor) / ball.inverse_mass
    };
    let shifted = balls.all.iter().zip(shifts).filter(|(ball, shift)| ball.inverse_mass > 0.0 && **shift != Vec2::ZERO);
    shifted.map(excess).sum::<f64>() > 0.0
}
