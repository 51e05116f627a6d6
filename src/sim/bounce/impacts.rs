//! Follows the balls through a step, from one impact to the next in the order of time.

use std::ops::{ControlFlow, Range};

use super::ball::{Ball, Balls, Pair};
use super::geometry::{ends_near, is_deep, time_to_edge, time_to_touch};
use super::segment::{Course, WallSegment};
use super::terms::Terms;
use super::timetable::{Impact, Obstruction, Timetable};
use super::wall_impacts;
use super::walls::Walls;
use crate::diagnostic::Result;
use crate::formula::{Env, GroupId};
use crate::sim::circle::Circle;
use crate::sim::contacts::Contacts;
use crate::sim::state::State;
use crate::vector::Vec2;

/// After this many turns in a step a ball waits for the next, which bounds the work in a crush.
const MOST_TURNS: u32 = 48;
/// One that waits may still be met by moving walls, until it has turned this often.
const MOST_TURNS_BY_WALLS: u32 = 4 * MOST_TURNS;
/// So many in one frame show that a ball is pressed among others.
const IMPACTS_IN_A_CRUSH: u32 = 3;

/// More neighbours of its own size than this can touch a ball only in a heap of overlaps, which parts over frames.
const MOST_NEIGHBOURS: usize = 24;

/// One entry, as the members of one of its groups see it.
#[derive(Clone, Copy)]
struct Partners {
    entry: u32,
    group: GroupId,
    /// Whether they are the entry's first group.
    are_first: bool,
}

/// For each group that is searched, what its members can still reach.
pub type Reaches = Vec<Option<Contacts>>;

/// One step's impacts, while they are being found.
pub struct Sweep<'a, 'c, 'm> {
    balls: &'a mut Balls,
    terms: &'a mut Terms<'c>,
    state: &'a mut State<'m>,
    walls: &'a Walls,
    /// For each ball, the segment that it was last foreseen to hit, as that will lie then.
    segments_ahead: Vec<Option<WallSegment>>,
    /// For each group, those that it collides with.
    partners: Vec<Vec<Partners>>,
    reaches: Reaches,
    turns: Vec<u32>,
    foreseen: Timetable,
    touched: Vec<Pair>,
    near: Vec<Pair>,
}

impl<'a, 'c, 'm> Sweep<'a, 'c, 'm> {
    pub fn new(balls: &'a mut Balls, terms: &'a mut Terms<'c>, walls: &'a Walls, state: &'a mut State<'m>) -> Self {
        let mut partners = vec![Vec::new(); balls.groups.len()];
        for (entry, collision) in (0..).zip(terms.collisions) {
            let [first, second] = collision.between;
            partners[first].push(Partners { entry, group: second, are_first: false });
            // A target never turns, and so never looks again.
            if first != second && !state.model().groups[second].is_target() {
                partners[second].push(Partners { entry, group: first, are_first: true });
            }
        }

        let colliding = if terms.collisions.is_empty() { &[] } else { &balls.all[..] };
        let circles: Vec<_> = colliding.iter().map(|ball| ball.reach_from(0.0)).collect();
        let mut seekers: Vec<Vec<Circle>> = vec![Vec::new(); partners.len()];
        for (seeking, sought) in
            partners.iter().enumerate().flat_map(|(group, own)| own.iter().map(move |sought| (group, sought)))
        {
            seekers[sought.group].extend(&circles[balls.groups[seeking].clone()]);
        }
        let index = |(members, seekers): (&Range<usize>, Vec<Circle>)| {
            (!seekers.is_empty()).then(|| Contacts::new(circles[members.clone()].to_vec(), &seekers))
        };
        let reaches = balls.groups.iter().zip(seekers).map(index).collect();

        let turns = vec![0; balls.all.len()];
        let has_walls = !state.model().mechanics.walls.is_empty();
        Self {
            segments_ahead: vec![None; if has_walls { turns.len() } else { 0 }],
            walls,
            balls,
            terms,
            state,
            partners,
            reaches,
            turns,
            foreseen: Timetable::new(has_walls),
            touched: Vec::new(),
            near: Vec::new(),
        }
    }

    /// Gives the pairs that have hit, and those that end the step in contact or nearly. Its search is left in `kept`.
    pub fn run(mut self, kept: &mut Reaches) -> Result<(Vec<Pair>, Vec<Pair>)> {
        self.refuse_a_crowd()?;
        for group in 0..self.partners.len() {
            let has_edges = self.state.model().groups[group].edges.is_some();
            if has_edges || !self.partners[group].is_empty() || self.walls.stop(group) {
                self.balls.groups[group].clone().try_for_each(|ball| self.look_ahead(ball, 0.0, Search::First))?;
            }
        }
        while let Some(Impact { time, against, turns }) = self.foreseen.take_next() {
            match against {
                Obstruction::Edge { ball, axis } if self.turns[ball as usize] == turns[0] => {
                    self.hit_edge(ball as usize, axis.into(), time)?;
                }
                Obstruction::Ball(pair) if self.turns_of(pair) == turns => self.hit_ball(pair, time)?,
                Obstruction::Wall { ball } if self.turns[ball as usize] == turns[0] => {
                    self.hit_wall(ball as usize, time)?
                }
                _ => {}
            }
        }
        let Self { mut near, balls, touched, reaches, .. } = self;
        *kept = reaches;
        near.retain(|pair| ends_near(balls.of(*pair)));
        near.sort_unstable();
        near.dedup();
        Ok((touched, near))
    }

    /// Fails at once if the first look at each pair is sure to pass the limit on pair tests.
    fn refuse_a_crowd(&mut self) -> Result<()> {
        for collision in self.terms.collisions {
            let [first, second] = collision.between;
            let Some(sought) = &self.reaches[second] else { continue };
            let seekers = &self.balls.all[self.balls.groups[first].clone()];
            let reaches = seekers.iter().map(|ball| ball.reach_from(0.0));
            if let Some(tests) = sought.tests_past_limit(reaches, first == second) {
                self.state.view().require(|evaluator| evaluator.spend(tests, &collision.span))?;
            }
        }
        Ok(())
    }

    fn turns_of(&self, pair: Pair) -> [u32; 2] {
        pair.balls.map(|ball| self.turns[ball as usize])
    }

    /// As `edges` has it, the ball stays on the edge for the rest of the step.
    fn hit_edge(&mut self, number: usize, axis: usize, time: f64) -> Result<()> {
        let ball = &mut self.balls.all[number];
        let inside = ball.edges.inside;
        ball.origin[axis] = if ball.stride[axis] < 0.0 { inside.low[axis] } else { inside.high[axis] };
        if ball.vel[axis] * ball.stride[axis] > 0.0 {
            ball.vel[axis] *= -ball.edges.restitution;
        }
        ball.stride[axis] = 0.0;
        ball.is_changed |= ball.is_held;
        self.turns[number] += 1;
        self.look_ahead(number, time, Search::Again { besides: None })
    }

    fn hit_wall(&mut self, number: usize, time: f64) -> Result<()> {
        let segment = self.segments_ahead[number].expect("it was kept when the impact was foreseen");
        let ball = &mut self.balls.all[number];
        let reaction = &mut self.balls.reactions[number];
        wall_impacts::rebound(ball, reaction, &segment, time);
        ball.turn(time, if self.turns[number] < MOST_TURNS { ball.vel } else { reaction.refuge });
        ball.is_changed = true;
        self.turns[number] += 1;
        self.walls.spend(self.state)?;
        self.look_ahead(number, time, Search::Again { besides: None })
    }

    fn foresee_wall(&mut self, number: usize, now: f64) {
        let ball = &self.balls.all[number];
        let turns = self.turns[number];
        let course = Course { from: ball.at(now), stride: ball.stride, duration: 1.0 - now };
        let resting_speed = match turns {
            ..MOST_TURNS => wall_impacts::resting_speed(ball, &self.balls.reactions[number]),
            _ => f64::INFINITY,
        };
        let hit = self.walls.first_hit(ball, course, now, resting_speed).filter(|_| turns < MOST_TURNS_BY_WALLS);
        if let Some((later, segment)) = hit {
            self.segments_ahead[number] = Some(segment);
            let against = Obstruction::Wall { ball: number as u32 };
            self.foreseen.add(Impact { time: now + later, against, turns: [turns, 0] });
        }
    }

    fn hit_ball(&mut self, pair: Pair, time: f64) -> Result<()> {
        let Some(restitution) = self.terms.restitution(self.state, self.balls, pair)? else { return Ok(()) };
        let [own, other] = self.balls.of(pair);
        let normal = (other.at(time) - own.at(time)).normalize();
        let change = change_of_speed([own, other], normal, restitution, time);
        let is_a_kick = [own, other].iter().any(|ball| ball.inverse_mass == 0.0 && ball.vel != Vec2::ZERO);
        let inverse_masses = own.inverse_mass + other.inverse_mass;
        self.touched.extend((change > 0.0).then_some(pair));

        let mut turned = [false; 2];
        for (side, away) in [-normal, normal].into_iter().enumerate() {
            let number = pair.balls[side] as usize;
            let ball = &mut self.balls.all[number];
            if ball.inverse_mass == 0.0 {
                continue;
            }
            let share = ball.inverse_mass / inverse_masses;
            ball.vel += away * (change * share);
            ball.is_changed = true;
            ball.was_kicked |= is_a_kick;
            ball.impacts += 1;
            ball.is_pressed |= ball.impacts >= IMPACTS_IN_A_CRUSH;
            let stride = match self.turns[number] {
                ..MOST_TURNS => ball.vel,
                // A heavy ball in a swarm of light ones can keep its course.
                _ if share < 0.25 => ball.stride,
                _ => self.balls.reactions.get(number).map_or(Vec2::ZERO, |reaction| reaction.refuge),
            };
            turned[side] = stride != ball.stride;
            ball.turn(time, stride);
            self.turns[number] += u32::from(turned[side]);
        }
        for side in (0..2).filter(|side| turned[*side]) {
            self.look_ahead(pair.balls[side] as usize, time, Search::Again { besides: Some(pair.balls[1 - side]) })?;
        }
        Ok(())
    }

    /// Foresees all that a ball will hit on its present path, and notes the balls that it will end beside.
    fn look_ahead(&mut self, number: usize, now: f64, search: Search) -> Result<()> {
        let group = self.balls.all[number].body.group;
        if self.walls.stop(group) {
            self.foresee_wall(number, now);
        }
        let ball = &self.balls.all[number];
        let reach = ball.reach_from(now);
        if let (Search::Again { .. }, Some(own)) = (search, &mut self.reaches[group]) {
            own.update(number - self.balls.groups[group].start, reach);
        }
        if let Some((time, axis)) = time_to_edge(ball, now) {
            let against = Obstruction::Edge { ball: number as u32, axis };
            self.foreseen.add(Impact { time, against, turns: [self.turns[number], 0] });
        }
        for place in 0..self.partners[group].len() {
            let partners = self.partners[group][place];
            if search != Search::First || !partners.are_first {
                self.look_among(partners, number, reach, now, search)?;
            }
        }
        Ok(())
    }

    fn look_among(&mut self, partners: Partners, number: usize, reach: Circle, now: f64, search: Search) -> Result<()> {
        let Some(reaches) = &mut self.reaches[partners.group] else { return Ok(()) };
        let ball = &self.balls.all[number];
        let first = self.balls.groups[partners.group].start;
        let is_own_group = partners.group == ball.body.group;
        let from = if is_own_group && search == Search::First { number - first + 1 } else { 0 };
        let resting_speed = ball.resting_speed().max(self.terms.least_resting_speed(partners.entry));
        let mut neighbours = 0;
        let mut soonest = 1.0;
        let mut impacts = 0;

        let _ = reaches.visit(reach, from, |place| {
            let other_number = first + place;
            if other_number == number {
                return ControlFlow::Continue(());
            }
            let both = [ball, &self.balls.all[other_number]];
            let is_peer = 2.0 * both[1].radius >= ball.radius;
            let is_first = if is_own_group { number < other_number } else { !partners.are_first };
            let balls = if is_first { [number, other_number] } else { [other_number, number] };
            let pair = Pair { entry: partners.entry, balls: balls.map(|ball| ball as u32) };

            if ends_near(both) {
                self.near.push(pair);
                neighbours += usize::from(is_peer && is_deep(both, now));
            }
            if let Some(time) = time_to_touch(both, now, resting_speed.max(both[1].resting_speed()))
                && search.may_hit(other_number, is_deep(both, now))
                && (!is_peer || impacts < MOST_NEIGHBOURS || time < soonest)
            {
                soonest = time.min(soonest);
                impacts += usize::from(is_peer);
                let turns = balls.map(|ball| self.turns[ball]);
                self.foreseen.add(Impact { time, against: Obstruction::Ball(pair), turns });
            }
            if neighbours < MOST_NEIGHBOURS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });

        let tests = reaches.take_test_count();
        let span = &self.terms.collisions[partners.entry as usize].span;
        self.state.view().require(|evaluator| evaluator.spend(tests, span)).map(drop)
    }
}

/// How much an impact takes from the speed at which two balls close along `normal`.
fn change_of_speed([a, b]: [&Ball; 2], normal: Vec2, restitution: f64, time: f64) -> f64 {
    let closing = (a.vel - b.vel).dot(normal);
    if closing <= 0.0 {
        return 0.0;
    }
    // A step's velocity is that of its middle. Using the one at the impact keeps the height of a bounce.
    let mut at_impact = closing + (a.acc - b.acc).dot(normal) * (time - 0.5);
    // A target adds its speed once a step. At each rebound, it would drive a ball that it squeezes without limit.
    for (ball, other, towards) in [(a, b, normal), (b, a, -normal)] {
        if ball.was_kicked && other.inverse_mass == 0.0 {
            at_impact = at_impact.min(ball.vel.dot(towards));
        }
    }
    ((1.0 + restitution) * at_impact).max(closing)
}

/// Why a ball looks ahead.
#[derive(Clone, Copy, PartialEq)]
enum Search {
    /// The frame is starting, and each pair need be seen from only one side.
    First,
    /// It has turned, perhaps off another ball.
    Again { besides: Option<u32> },
}

impl Search {
    /// Balls that lie in each other get one turn, or a heap of them would never be done.
    fn may_hit(self, other: usize, lies_in_it: bool) -> bool {
        match self {
            Self::First => true,
            Self::Again { besides } => !lies_in_it && besides != Some(other as u32),
        }
    }
}
