//! What the compiler knows about one key of a group, or one variable, before and after its formula compiles.

use std::borrow::Cow;

use crate::diagnostic::{Reported, Span};
use crate::formula::{GroupId, KeyId, MemoId, Reads, Slot, Type, Typed, Value};
use crate::scene::document::Node;
use crate::scene::fields::Kind;
use crate::scene::model::{Init, Key};

/// A key of a group, or a variable, whose formula may not have compiled yet.
pub struct DeclaredKey<'d> {
    pub group: GroupId,
    pub name: String,
    pub span: Span,
    pub origin: Origin<'d>,
    /// Its type, unless it is a variable, whose formula decides.
    pub kind: Option<Type>,
    /// Where it is stored. A key that the simulation changes has a slot; an action gives it one.
    pub slot: Option<Slot>,
    pub is_assigned: bool,
    /// The texts that actions assign to it.
    pub assigned_texts: Vec<usize>,
    /// The keys whose values actions copy into it.
    pub assigned_from: Vec<KeyId>,
    pub is_read: bool,
    /// What its formula reads.
    pub needs: Vec<Need>,
    /// What it works out at birth.
    pub inits: Vec<Init>,
    /// The length of the longest chain of keys that ends in it.
    pub depth: usize,
    pub status: KeyStatus,
}

/// Where a key's formula comes from.
#[derive(Clone)]
pub enum Origin<'d> {
    Written(Cow<'d, Node>, Kind),
    /// `size`, written as `radius`.
    Radius(&'d Node),
    Variable(&'d Node),
    /// `fill`, when the look decides it.
    LookColour,
    Fixed(Value),
    /// The simulation fills it in.
    Simulated,
}

/// Something that a formula reads, and that must therefore be set up before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Key(KeyId),
    Members(GroupId),
}

/// How far a key's formula has got in compiling.
pub enum KeyStatus {
    Waiting,
    Compiling,
    Failed(Reported),
    /// Its formula, and where its value is remembered if that is worth it.
    Done(Typed, Option<MemoId>),
}

impl<'d> DeclaredKey<'d> {
    pub fn new(
        group: GroupId,
        name: &str,
        span: Span,
        origin: Origin<'d>,
        kind: Option<Type>,
        slot: Option<Slot>,
    ) -> Self {
        Self {
            group,
            name: name.into(),
            span,
            origin,
            kind,
            slot,
            is_assigned: false,
            assigned_texts: Vec::new(),
            assigned_from: Vec::new(),
            is_read: false,
            needs: Vec::new(),
            inits: Vec::new(),
            depth: 0,
            status: KeyStatus::Waiting,
        }
    }

    pub fn is_variable(&self) -> bool {
        matches!(self.origin, Origin::Variable(_))
    }

    /// Whether its formula is being compiled now.
    pub fn is_open(&self) -> bool {
        matches!(self.status, KeyStatus::Compiling)
    }

    pub fn formula(&self) -> Option<&Typed> {
        match &self.status {
            KeyStatus::Done(formula, _) => Some(formula),
            _ => None,
        }
    }

    /// The length of the formula that a copy of it stands for. A stored key has none, since it is read from its slot.
    pub fn bytes_to_copy(&self) -> usize {
        match &self.origin {
            _ if self.slot.is_some() => 0,
            Origin::Written(node, _) => node.span.range.len(),
            Origin::Radius(node) | Origin::Variable(node) => node.span.range.len(),
            Origin::LookColour | Origin::Fixed(_) | Origin::Simulated => 0,
        }
    }

    /// The texts that its formula may give, and those that actions assign to it.
    pub fn own_texts(&self) -> impl Iterator<Item = usize> {
        self.formula().into_iter().flat_map(|formula| &formula.texts).chain(&self.assigned_texts).copied()
    }

    /// What the simulation changes it with, if it is stored.
    pub fn changes_with(&self) -> Reads {
        match self.name.as_str() {
            _ if self.is_variable() => Reads::NOTHING,
            "mouse" => Reads::CLOCK,
            name if name == "acc" || name.starts_with("forces.") => Reads::FORCES,
            _ => Reads::NOTHING,
        }
    }

    pub fn finish(self) -> Key {
        match (self.slot, self.status) {
            (Some(slot), _) => Key::Stored(slot),
            (None, KeyStatus::Done(formula, Some(memo))) => Key::Derived(formula.expr, memo),
            (None, KeyStatus::Done(formula, None)) => Key::Plain(formula.expr),
            _ => unreachable!("a model is finished only when every key has compiled"),
        }
    }
}
