//! The clock of the simulation, its walls and its links.

use super::watched::WatchId;
use crate::diagnostic::Span;
use crate::formula::{Expr, GroupId, Slot};

/// What `[physics]`, `[[walls]]` and `[[links]]` compile to.
pub struct Mechanics {
    pub clock: StepClock,
    pub walls: Vec<Wall>,
    pub linkages: Vec<Linkage>,
}

impl Mechanics {
    pub fn has_walls_or_links(&self) -> bool {
        !self.walls.is_empty() || !self.linkages.is_empty()
    }

    /// Whether the scene is as a p5 lesson is, so that its lengths are pixels and a step is a frame.
    pub fn is_plain(&self) -> bool {
        self.clock == StepClock::FRAMES && !self.has_walls_or_links()
    }
}

/// How long a frame lasts, and how many equal steps it is taken in.
#[derive(Clone, Copy, PartialEq)]
pub struct StepClock {
    pub dt: f64,
    pub substeps: u32,
    /// How long each lasts.
    pub step: f64,
}

impl StepClock {
    pub const FRAMES: Self = Self::new(1.0, 1);

    pub const fn new(dt: f64, substeps: u32) -> Self {
        Self { dt, substeps, step: dt / substeps as f64 }
    }
}

/// One entry of `[[walls]]`. Its formulas are the world's, and may read `n`.
pub struct Wall {
    pub points: Vec<Expr>,
    pub is_closed: bool,
    pub count: usize,
    /// The groups that it stops, ascending.
    pub on: Vec<GroupId>,
    pub when: Expr,
    pub restitution: Expr,
    pub friction: Expr,
    /// Whether all of those are the same at every frame.
    pub is_still: bool,
    pub span: Span,
}

impl Wall {
    /// In each of its repeats.
    pub fn segment_count(&self) -> usize {
        self.points.len() - usize::from(!self.is_closed)
    }
}

/// One entry of `[[links]]`. Its formulas run as one end of a link, with the other end as `other`.
pub struct Linkage {
    pub pattern: LinkPattern,
    /// By default, the distance between its ends when a link is made.
    pub length: Option<Expr>,
    pub is_slack: bool,
    pub when: Expr,
    pub watch: WatchId,
    pub span: Span,
}

/// Which bodies an entry links. Members go by their order of birth, so removing one cuts its links and makes no others.
#[derive(Clone, Copy)]
pub enum LinkPattern {
    Between([LinkEnd; 2]),
    /// Each member to the next in its row, and to the one below. With no `columns`, all are in one row.
    Chain {
        group: GroupId,
        columns: Option<u32>,
        is_closed: bool,
    },
}

impl LinkPattern {
    pub const fn groups(self) -> [GroupId; 2] {
        match self {
            Self::Between([first, second]) => [first.group, second.group],
            Self::Chain { group, .. } => [group; 2],
        }
    }
}

/// One name in `between`: a group, or one member of it.
#[derive(Clone, Copy)]
pub struct LinkEnd {
    pub group: GroupId,
    /// Under 0, it counts back from the last.
    pub member: Option<i64>,
}

/// Where a body that walls or links hold keeps what they do to it.
#[derive(Clone, Copy)]
pub struct ReactionSlots {
    /// The impulses so far in this frame.
    pub normal_sum: Slot,
    pub grip_sum: Slot,
    /// What all contacts and links have added to its velocity in this frame.
    pub change_sum: Slot,
    /// `forces.normal`, `forces.grip` and `forces.tension`, if any formula reads them.
    pub normal: Option<Slot>,
    pub grip: Option<Slot>,
    pub tension: Option<Slot>,
}
