//! Forces, collisions, rules and checks, each compiled for the group that it acts on.

use super::watched::WatchId;
use crate::diagnostic::Span;
use crate::formula::{Expr, GroupId, Reads, Slot, Who};
use crate::words::word_enum;

/// One entry of `[[forces]]`, for one group that it acts on.
pub struct Force {
    pub name: Option<String>,
    pub law: Law,
    pub when: Expr,
    /// Its `when`, if that asks about the member that acts.
    pub when_other: Expr,
    /// What all its formulas read.
    pub reads: Reads,
    /// Where `forces.NAME` is stored, if any formula reads it.
    pub record: Option<Slot>,
    pub watch: WatchId,
    pub span: Span,
}

/// How a force is worked out, with the formulas that it needs.
pub enum Law {
    Gravity(Expr),
    Wind(Expr),
    Friction(Expr),
    /// Friction that `rests`. It comes after all other forces, since it holds against them.
    RestingFriction(Expr),
    Drag(Expr),
    Flock(Box<Flock>),
    Towards(Target, Box<Pull>),
}

/// What a force is directed at.
pub enum Target {
    Point(Expr),
    Nearest(GroupId),
    All(GroupId),
}

/// What one target does to a body.
pub enum Pull {
    Field { turn: Turn, strength: Expr, falloff: Falloff, min_distance: Expr, max_distance: Expr, range: Expr },
    Spring { stiffness: Expr, length: Expr },
    Seek { max_force: Expr, slow_within: Expr },
}

/// Which way a field pushes, as seen from its target.
#[derive(Clone, Copy)]
pub enum Turn {
    Towards,
    Away,
    Clockwise,
}

word_enum! {
    /// How a field weakens with distance.
    pub enum Falloff {
        None = "none",
        Inverse = "inverse",
        InverseSquare = "inverse-square",
    }
}

/// The keys of a `flock` force.
pub struct Flock {
    pub range: Expr,
    pub spacing: Expr,
    pub separation: Expr,
    pub alignment: Expr,
    pub cohesion: Expr,
    pub max_force: Expr,
}

/// One entry of `[[collisions]]`.
pub struct Collision {
    pub between: [GroupId; 2],
    pub response: Response,
    pub restitution: Expr,
    pub when: Expr,
    pub actions: Vec<Action>,
    pub watch: WatchId,
    pub span: Span,
}

word_enum! {
    /// What a collision does to the two bodies, besides its actions.
    pub enum Response {
        Bounce = "bounce",
        Reverse = "reverse",
        Eat = "eat",
        None = "none",
    }
}

/// The rules and the collisions of a frame, in the order that they run.
#[derive(Default)]
pub struct Events {
    pub rules_before: Vec<Rule>,
    pub collisions: Vec<Collision>,
    pub rules_after: Vec<Rule>,
}

/// A rule, with a part for each group of its `on`, or one for the world.
pub struct Rule {
    pub parts: Vec<RulePart>,
}

/// A condition and its actions, compiled for one group.
pub struct RulePart {
    pub group: GroupId,
    pub when: Expr,
    pub actions: Vec<Action>,
    pub watch: WatchId,
}

/// One statement in the `do` of a rule or a collision.
pub enum Action {
    /// `slots` says where the value goes in each group that the body may belong to.
    Assign {
        who: Who,
        slots: Vec<(GroupId, Slot)>,
        value: Expr,
        span: Span,
    },
    Remove {
        who: Who,
        span: Span,
    },
    Emit {
        group: GroupId,
        count: Expr,
        span: Span,
    },
}

/// One claim of an entry in `[[checks]]`.
pub struct Check {
    pub claim: Claim,
    pub holds: Expr,
    pub when: Expr,
    pub watch: WatchId,
    pub span: Span,
}

/// At which frames a check must hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    Always,
    Ever,
    Finally,
}
