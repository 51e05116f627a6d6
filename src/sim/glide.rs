//! The bodies between two frames, for slow motion. It works on a copy, so it changes no number of the run.

use super::evaluator::Cache;
use super::store::Store;
use super::targets::is_too_far;
use super::view::StateView;
use crate::formula::{Body, Slot};
use crate::scene::row;
use crate::vector::Vec2;

/// The numbers that change evenly within a step. A velocity turns at a stroke, so it keeps its value.
const STEADY: [Slot; 2] = [row::LIFE, row::AGE];

/// A frame whose bodies can be moved part of the way to the next.
pub struct Glide<'m> {
    store: Store<'m>,
    cache: Cache,
    courses: Vec<BodyCourse>,
}

/// Where one body is at two frames in a row.
struct BodyCourse {
    body: Body,
    pos: [Vec2; 2],
    steady: [[f64; 2]; STEADY.len()],
}

impl<'m> Glide<'m> {
    /// `store` is a copy of a frame, and `next` is the frame after it.
    pub fn new(store: Store<'m>, next: &Store) -> Self {
        let mut courses = Vec::new();
        for group in 1..store.model().groups.len() {
            let mut later = next.members(group).peekable();
            for body in store.members(group) {
                while later.next_if(|other| next.id(*other) < store.id(body)).is_some() {}
                let same = later.next_if(|other| next.id(*other) == store.id(body));
                courses.extend(same.and_then(|same| BodyCourse::between((&store, body), (next, same))));
            }
        }
        Self { cache: Cache::new(store.model()), store, courses }
    }

    /// Puts the clock and the bodies at a share of the way.
    pub fn move_to(&mut self, share: f64) {
        self.store.set_lag(-share);
        self.cache.begin_frame();
        for BodyCourse { body, pos, steady } in &self.courses {
            self.store.set(*body, row::POS, pos[0].lerp(pos[1], share));
            for (slot, [from, to]) in STEADY.into_iter().zip(steady).filter(|(_, [from, to])| (to - from).is_finite()) {
                self.store.set(*body, slot, from + (to - from) * share);
            }
        }
    }

    pub fn view(&mut self) -> StateView<'_> {
        StateView::new(&self.store, &mut self.cache, None)
    }

    /// See [`Store::set_timeline`].
    pub fn set_timeline(&mut self, progress: &[f64]) {
        self.store.set_timeline(progress);
    }
}

impl BodyCourse {
    /// There is none for a body that jumps, as across an edge that wraps. That stays where it is until it does.
    fn between((now, body): (&Store, Body), (next, same): (&Store, Body)) -> Option<Self> {
        let pos = [now.vector(body, row::POS), next.vector(same, row::POS)];
        let speed =
            now.vector(body, row::VEL).mag().max(next.vector(same, row::VEL).mag()) * now.model().mechanics.clock.dt;
        let steps = now.model().groups[body.group].last_step;
        let has_jumped = steps.is_some_and(|steps| next.get(same, steps.has_jumped).is_true());
        let steady = STEADY.map(|slot| [now.get(body, slot).number(), next.get(same, slot).number()]);
        (!has_jumped && !is_too_far(pos[0].dist(pos[1]), speed)).then_some(Self { body, pos, steady })
    }
}
