//! What the compiler knows about one group of bodies while its keys compile.

use indexmap::IndexMap;

use super::declared_key::Need;
use crate::formula::{Body, GroupId, KeyId, Slot, Type};
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::model::{ReactionSlots, StepSlots, row};

/// The hidden group whose one member holds the `[vars]`.
pub const WORLD: GroupId = Body::WORLD.group;

/// The keys that describe the group as a whole, rather than each member.
pub const GROUP_KEYS: [&str; 5] = ["name", "count", "edges", "rate", "when"];

/// The kind of section that a group is written in.
#[derive(Clone, Copy, PartialEq)]
pub enum GroupKind {
    World,
    Targets,
    Probes,
    Movers,
    Emitters,
}

/// A group whose name and keys are known, though its formulas may not have compiled.
pub struct DeclaredGroup<'d> {
    pub name: String,
    /// The top-level key that it stands under. The world has none.
    pub section: Option<&'d str>,
    pub kind: GroupKind,
    pub entry: Entry<'d>,
    /// In the order written, which is the order in which they roll their dice.
    pub keys: IndexMap<String, KeyId>,
    /// Whether an action emits from it, and the groups whose members run such an action.
    pub is_emitted: bool,
    pub emitted_by: Vec<GroupId>,
    /// The length of its `pos`, if that is a list of points.
    pub points: Option<usize>,
    /// What its `count` reads.
    pub count_needs: Vec<Need>,
    pub last_step: Option<StepSlots>,
    pub reactions: Option<ReactionSlots>,
    pub stride: usize,
}

impl<'d> DeclaredGroup<'d> {
    pub fn new(name: String, section: Option<&'d str>, kind: GroupKind, entry: Entry<'d>) -> Self {
        Self {
            name,
            section,
            kind,
            entry,
            keys: IndexMap::new(),
            is_emitted: false,
            emitted_by: Vec::new(),
            points: None,
            count_needs: Vec::new(),
            last_step: None,
            reactions: None,
            stride: row::FIXED,
        }
    }

    /// Whether forces can act on it.
    pub fn is_pushed(&self) -> bool {
        matches!(self.kind, GroupKind::Movers | GroupKind::Emitters)
    }

    pub fn allocate(&mut self, kind: Type) -> Slot {
        self.stride += kind.width();
        Slot { offset: self.stride - kind.width(), width: kind.width() }
    }

    /// Has its members record each step that they take.
    pub fn record_steps(&mut self) {
        if self.last_step.is_none() {
            let [start, stride, has_jumped] = [Type::Vector, Type::Vector, Type::Bool].map(|kind| self.allocate(kind));
            self.last_step = Some(StepSlots { start, stride, has_jumped });
        }
    }

    pub fn key_names(&self) -> impl Iterator<Item = &str> {
        let radius = (self.kind != GroupKind::World).then_some("radius");
        self.keys.keys().map(String::as_str).filter(|name| !name.contains('.')).chain(radius)
    }

    /// The items of its `pos`, if that is a list.
    pub fn pos_items(&self) -> &[Node] {
        self.entry.given("pos").and_then(Node::as_list).unwrap_or_default()
    }

    /// Whether it has exactly one member. Of a list of formulas in `pos`, that is known only once they have compiled.
    pub fn is_lone(&self) -> bool {
        let has_points = self.points.is_some() || self.pos_items().iter().any(|item| item.as_list().is_some());
        match self.kind {
            GroupKind::Probes => self.entry.given("each").is_none(),
            GroupKind::Emitters => false,
            _ => self.entry.given("count").is_none() && !has_points,
        }
    }
}
