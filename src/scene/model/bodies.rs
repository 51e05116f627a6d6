//! The model of a group of bodies: how its members are stored, born, moved and drawn.

use super::mechanics::ReactionSlots;
use super::paint::Sprite;
use super::physics::{Force, Law};
use super::shapes::{Shape, StyleFormulas};
use super::watched::WatchId;
use crate::diagnostic::Span;
use crate::formula::{Expr, MemoId, Reach, Slot};
use crate::vector::Vec2;

/// Each body is a row of numbers. These come first, then whatever its group's keys store.
pub mod row {
    use crate::formula::Slot;

    pub const POS: Slot = Slot { offset: 0, width: 2 };
    pub const VEL: Slot = Slot { offset: 2, width: 2 };
    pub const ACC: Slot = Slot { offset: 4, width: 2 };
    pub const LIFE: Slot = Slot { offset: 6, width: 1 };
    pub const AGE: Slot = Slot { offset: 7, width: 1 };
    /// Its `i`.
    pub const NUMBER: Slot = Slot { offset: 8, width: 1 };
    pub const FIXED: usize = 9;
}

/// Where a key's value comes from.
pub enum Key {
    Stored(Slot),
    /// Cheap enough to evaluate at each use.
    Plain(Expr),
    /// Evaluated once for each state of the world, however many formulas read it.
    Derived(Expr, MemoId),
}

/// How a group's members come to be, and what moves them.
pub enum Role {
    World,
    Target {
        /// Where it last took its place, and how far it had moved or jumped to get there.
        placed: Slot,
        displaced: Slot,
        /// Its `pos`, if that can change.
        follows: Option<Expr>,
    },
    /// Its members are a sketch's objects.
    Probe {
        /// Where each of the values that it reads is stored.
        slots: Vec<Slot>,
        /// How far it last moved or jumped.
        displaced: Slot,
    },
    Mover,
    Emitter(Emission),
}

/// When an emitter makes new members, and how many.
pub struct Emission {
    pub rate: Expr,
    pub when: Expr,
    pub watch: WatchId,
    pub span: Span,
}

/// A value that is worked out at birth and stored.
#[derive(Clone)]
pub struct Init {
    pub slot: Slot,
    pub expr: Expr,
    /// In a list of points, the place of the point that it belongs to, and the length of the list.
    pub only: Option<(usize, usize)>,
    /// Whether the formula that it was taken out of is sure to need it. If not, it may have no value.
    pub reach: Reach,
    pub span: Span,
}

impl Init {
    /// Whether it applies to the member with this `i`.
    pub fn is_for(&self, number: usize) -> bool {
        self.only.is_none_or(|(place, points)| number % points == place)
    }
}

/// Bodies that share their formulas: one entry of `[chick]`, `[[bodies]]`, `[[targets]]` or `[[emitters]]`.
pub struct Group {
    pub name: String,
    pub span: Span,
    pub role: Role,
    /// The length of each member's row.
    pub stride: usize,
    pub count: Expr,
    pub count_span: Span,
    /// In the order that dice are rolled.
    pub birth: Vec<Init>,
    /// How many points its `pos` lists, or 1. Newborns take them in turn.
    pub points: usize,
    pub pos_span: Span,
    pub mass: Expr,
    pub mass_span: Span,
    pub size: Expr,
    /// Whether a member's size can change through something other than its own values.
    pub size_reads_world: bool,
    pub max_speed: Expr,
    pub damping: Expr,
    pub decay: Expr,
    pub edges: Option<Edges>,
    /// Whether a member must finish its move before the next starts, because the keys of that move may read another.
    pub moves_in_turn: bool,
    /// Only a group that the solver moves, or that has a trail, records its steps.
    pub last_step: Option<StepSlots>,
    /// Only a moving group that walls or links act on has any.
    pub reactions: Option<ReactionSlots>,
    pub forces: Vec<Force>,
    /// The world has none.
    pub appearance: Option<Appearance>,
}

impl Group {
    /// An emitter's members are drawn and visited newest first, as the lessons' backward loop does.
    pub fn runs_backwards(&self) -> bool {
        matches!(self.role, Role::Emitter(_))
    }

    /// Whether it is placed, and never pushed.
    pub fn is_target(&self) -> bool {
        matches!(self.role, Role::Target { .. }) || self.is_probe()
    }

    /// The `vector` of the first gravity on it that never changes.
    pub fn steady_gravity(&self) -> Option<Vec2> {
        self.forces.iter().find_map(|force| match &force.law {
            Law::Gravity(vector) => vector.as_constant().map(|vector| vector.vector()),
            _ => None,
        })
    }

    pub fn is_probe(&self) -> bool {
        matches!(self.role, Role::Probe { .. })
    }
}

/// Where a body records its last step.
#[derive(Clone, Copy)]
pub struct StepSlots {
    pub start: Slot,
    /// How far it went, before any edge acted.
    pub stride: Slot,
    /// Whether it wrapped, or as a target jumped.
    pub has_jumped: Slot,
}

/// What the canvas's edges do to a group.
pub struct Edges {
    pub kind: EdgeKind,
    /// Whether the low and the high side act, along x and along y.
    pub sides: [[bool; 2]; 2],
    pub margin: Expr,
    pub restitution: Expr,
    pub clamp: Expr,
}

/// What an edge does to a body that has passed it.
#[derive(Clone, Copy, PartialEq)]
pub enum EdgeKind {
    Bounce,
    Wrap,
    Stop,
    Remove,
}

/// How a group's members are drawn.
pub struct Appearance {
    /// An index into `looks`.
    pub look: Expr,
    pub looks: Vec<Look>,
    pub style: StyleFormulas,
    pub angle: Expr,
    pub flip: Expr,
}

/// What a body is drawn as.
pub enum Look {
    Circle,
    Square,
    Chick,
    Seed,
    Cat,
    Shapes(Vec<Shape>),
    File(Sprite),
}

impl Look {
    /// Those that the scene writes for it. A built-in look has none.
    pub fn shapes(&self) -> &[Shape] {
        if let Self::Shapes(shapes) = self { shapes } else { &[] }
    }
}
