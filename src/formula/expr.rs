//! A checked formula, with every name resolved.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::dice::Dice;
use super::keyframes::Ease;
use super::operation::Operation;
use super::value::{Type, Value};
use crate::diagnostic::{Reported, Span};

/// A group of bodies, by its place in the model.
pub type GroupId = usize;
/// A key of some group, by its place in the model.
pub type KeyId = usize;
/// A place where a costly value is remembered until the world changes.
pub type MemoId = usize;
/// A place where a formula's values for a run of bodies are remembered until the world changes.
pub type ColumnId = usize;

/// One member of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    pub group: GroupId,
    pub index: usize,
}

impl Body {
    /// The `[vars]` are the keys of a hidden body, so one mechanism serves both.
    pub const WORLD: Self = Self { group: 0, index: 0 };
}

/// Where a value lies in a body's row of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub offset: usize,
    pub width: usize,
}

/// A formula that is ready to evaluate.
#[derive(Clone, Debug)]
pub enum Expr {
    Constant(Value),
    /// A stored value of the body in focus.
    Own(Slot),
    /// A stored value of the world.
    World(Slot),
    /// Any key of any body.
    Key(Box<Access>),
    Frame,
    /// How far the timeline's entry with this number has got.
    Timeline(usize),
    /// The frame, less the share of it that is still to come after the present substep.
    Instant,
    /// A repeated shape's `n`.
    Counter,
    /// A curve's `t`, or a field's `pos`.
    Sample,
    /// Whether the frame lies in one of these ascending spans.
    During(Arc<[RangeInclusive<u32>]>),
    Call(Operation, Vec<Expr>),
    Roll(fn(&mut Dice, &[Value]) -> Value, Vec<Expr>),
    Noise(Vec<Expr>),
    /// The option that the first gives the index of; false is 0 and true is 1.
    Pick(Box<Expr>, Vec<Expr>),
    /// What a text stands for, by the text's index.
    Lookup(Box<Lookup>),
    Keyframes(Box<Keyframes>),
    Count(GroupId),
    Total(Box<Total>),
    Memo(MemoId, Box<Expr>),
    /// A formula that is evaluated ahead, for the bodies that are likely to be asked next.
    Columns(ColumnId, Box<Expr>),
    Guarded(Box<Guarded>),
    Kept(Box<Kept>),
    /// A formula whose mistake has been reported. It lets the checking go on, and is never evaluated.
    Invalid(Reported),
}

/// The formula of a key that must not be NaN.
#[derive(Clone, Debug)]
pub struct Guarded {
    pub number: Expr,
    pub key: String,
    pub span: Span,
}

/// A value from birth that may have had none then, and so is stored as NaN. Only reading that is a fault.
#[derive(Clone, Debug)]
pub struct Kept {
    pub stored: Expr,
    pub span: Span,
}

/// A read of one key of one body.
#[derive(Clone, Debug)]
pub struct Access {
    pub who: Who,
    /// The key, in each group that the body may belong to.
    pub keys: Vec<(GroupId, KeyId)>,
    /// See [`Expr::is_named`].
    pub is_named: bool,
    pub span: Span,
}

/// How a formula finds the body that it reads.
#[derive(Clone, Debug)]
pub enum Who {
    Own,
    World,
    Other,
    Member(GroupId, Expr),
    /// The member nearest to a point.
    Nearest(GroupId, Expr),
}

/// A formula that gives a text, with the value that each possible text stands for.
#[derive(Clone, Debug)]
pub struct Lookup {
    pub text: Expr,
    pub meanings: Vec<(usize, Value)>,
    pub span: Span,
}

/// Formulas at ascending frames, and the easing between them.
#[derive(Clone, Debug)]
pub struct Keyframes {
    pub frames: Vec<f64>,
    pub values: Vec<Expr>,
    pub ease: Ease,
    pub kind: Type,
}

/// A sum or a mean over a group, with each member as `other`.
#[derive(Clone, Debug)]
pub struct Total {
    pub group: GroupId,
    pub term: Expr,
    pub is_mean: bool,
    pub span: Span,
}

impl Expr {
    pub fn constant(value: impl Into<Value>) -> Self {
        Self::Constant(value.into())
    }

    pub fn as_constant(&self) -> Option<Value> {
        match self {
            Self::Constant(value) => Some(*value),
            _ => None,
        }
    }

    /// Whether it only ever chooses among values that the scene spells out.
    pub fn is_named(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Lookup(_) => true,
            Self::Key(access) => access.is_named,
            Self::Pick(_, options) => options.iter().all(Self::is_named),
            _ => false,
        }
    }

    /// Whether it costs no more to evaluate than to look up.
    pub fn is_leaf(&self) -> bool {
        matches!(self, Self::Constant(_) | Self::Own(_) | Self::World(_) | Self::Frame)
    }
}

impl Slot {
    /// The x (0) or y (1) of a vector.
    pub const fn part(self, lane: usize) -> Self {
        Self { offset: self.offset + lane, width: 1 }
    }
}
