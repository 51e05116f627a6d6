//! Compares the end of a seamless scene's shown lap with its start.

use super::store::Store;
use crate::formula::{Body, GroupId};
use crate::outcome::{Duty, Outcome};
use crate::scene::row;
use crate::vector::Vec2;

/// A body that has moved, or changed its velocity, by fewer pixels than this looks the same.
const UNSEEN_PIXELS: f64 = 0.5;

/// Each group at one moment.
pub struct Snapshot(Vec<GroupSnapshot>);

/// One group at one moment.
struct GroupSnapshot {
    /// The position and the velocity of each member.
    motions: Vec<[Vec2; 2]>,
    born: u64,
}

impl Snapshot {
    pub fn of(store: &Store) -> Self {
        let motion = |body| [store.vector(body, row::POS), store.vector(body, row::VEL)];
        let group =
            |id| GroupSnapshot { motions: store.members(id).map(motion).collect(), born: store.group(id).born() };
        Self((0..store.model().groups.len()).map(group).collect())
    }

    /// The name of a body that is visibly not as it was, or of a group with another count.
    pub fn changed_in(&self, store: &Store) -> Option<String> {
        let differs = |(a, b): (&[Vec2; 2], &[Vec2; 2])| a.iter().zip(b).any(|(a, b)| a.dist(*b) > UNSEEN_PIXELS);
        let now = Self::of(store);
        let changed = |group: GroupId| {
            let [before, now] = [self, &now].map(|snapshot| &snapshot.0[group].motions);
            if before.len() != now.len() {
                return Some(store.model().groups[group].name.clone());
            }
            let index = before.iter().zip(now).position(differs)?;
            Some(store.name_of(Body { group, index }))
        };
        (0..now.0.len()).find_map(changed)
    }

    /// A group that has lost members, and bears none in the shown lap, does something that the loop leaves out.
    pub fn outcomes(&self, store: &Store) -> Vec<Outcome> {
        let outcome = |id: GroupId| {
            let group = &store.model().groups[id];
            let members = store.group(id);
            let is_spent = members.born() == self.0[id].born && (members.living() as u64) < members.born();
            let message = format!(
                "`{}` loses members for good, so they would be there only in the lap that `seamless` runs unseen",
                group.name
            );
            let error = group.span.error(message);
            let cure =
                "leave `seamless` out, or bear its members in every lap: with a `rate`, or with `emit` in a rule";
            is_spent.then(|| Outcome { part: group.span.clone(), duty: Duty::Last, idleness: Some(error.hint(cure)) })
        };
        (1..self.0.len()).filter_map(outcome).collect()
    }
}
