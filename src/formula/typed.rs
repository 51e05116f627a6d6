//! What the checker knows about an expression: its type, what it reads, and the texts that it may give.

use std::ops::BitOr;

use indexmap::IndexMap;

use super::expr::{Body, Expr, GroupId, Guarded, Slot};
use super::operation::Operation;
use super::value::{Type, Value};
use crate::colour::{Colour, Rgba};
use crate::diagnostic::Span;
use crate::vector::vec2;

/// What an expression depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reads(u16);

impl Reads {
    pub const NOTHING: Self = Self(0);
    /// The frame or the input, which go on whatever the bodies do.
    pub const CLOCK: Self = Self(1);
    /// A value of the body in focus.
    pub const OWN: Self = Self(2);
    pub const OTHER: Self = Self(4);
    /// Variables or bodies that may change.
    pub const WORLD: Self = Self(8);
    pub const DICE: Self = Self(16);
    /// `n`, `t` or a field's `pos`.
    pub const SHAPE: Self = Self(32);
    /// `acc` or `forces.NAME`, which change while forces are summed.
    pub const FORCES: Self = Self(64);

    pub const fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    #[must_use]
    pub const fn without(self, some: Self) -> Self {
        Self(self.0 & !some.0)
    }
}

impl BitOr for Reads {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// An expression, with its type and what it depends on.
#[derive(Clone, Debug)]
pub struct Typed {
    pub expr: Expr,
    pub kind: Type,
    pub reads: Reads,
    /// The texts that it may give.
    pub texts: Vec<usize>,
}

impl Typed {
    pub fn new(expr: Expr, kind: Type, reads: Reads) -> Self {
        Self { expr, kind, reads, texts: Vec::new() }
    }

    pub fn constant(value: impl Into<Value>, kind: Type) -> Self {
        Self::new(Expr::constant(value), kind, Reads::NOTHING)
    }

    pub fn colour(colour: Rgba) -> Self {
        Self::constant(Colour::from(colour), Type::Colour)
    }

    /// What a group stores in a slot, as one of its own formulas reads it.
    pub fn stored(group: GroupId, slot: Slot, kind: Type) -> Self {
        if group == Body::WORLD.group {
            Self::new(Expr::World(slot), kind, Reads::WORLD)
        } else {
            Self::new(Expr::Own(slot), kind, Reads::OWN)
        }
    }

    /// A number or a vector times a factor, such as a radius as a size.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        let kind = self.kind;
        Self::call(|v| (v[0].vector() * v[1].number()).into(), vec![self, Self::constant(factor, Type::Number)], kind)
    }

    /// A number as both parts of a vector.
    #[must_use]
    pub fn splat(self) -> Self {
        Self::call(|v| vec2(v[0].number(), v[0].number()).into(), vec![self], Type::Vector)
    }

    /// Joins `parts` into one expression, which reads whatever they read.
    pub fn join(parts: Vec<Self>, kind: Type, join: impl FnOnce(Vec<Expr>) -> Expr) -> Self {
        let reads = parts.iter().fold(Reads::NOTHING, |reads, part| reads | part.reads);
        let mut texts = Vec::new();
        if kind == Type::Text {
            texts.extend(parts.iter().flat_map(|part| &part.texts));
            texts.sort_unstable();
            texts.dedup();
        }
        Self { expr: join(parts.into_iter().map(|part| part.expr).collect()), kind, reads, texts }
    }

    /// A call of `function`, made at once if its arguments are constant.
    pub fn call(
        function: impl Fn(&[Value]) -> Value + Send + Sync + 'static,
        arguments: Vec<Self>,
        kind: Type,
    ) -> Self {
        Self::operate(Operation::new(function), arguments, kind)
    }

    /// As [`Typed::call`].
    pub(super) fn operate(operation: Operation, arguments: Vec<Self>, kind: Type) -> Self {
        Self::join(arguments, kind, |arguments| {
            match arguments.iter().map(Expr::as_constant).collect::<Option<Vec<_>>>() {
                Some(values) => {
                    let mut result = Value::default();
                    operation.apply(&values, &mut result);
                    Expr::Constant(result)
                }
                None => Expr::Call(operation, arguments),
            }
        })
    }

    /// The one of `options` that `index` names. The others are not evaluated.
    pub fn pick(index: Self, mut options: Vec<Self>) -> Self {
        if let Some(index) = index.expr.as_constant() {
            return options.swap_remove(index.index());
        }
        let kind = options[0].kind;
        Self::join(options, kind, |options| Expr::Pick(Box::new(index.expr), options)).reading(index.reads)
    }

    /// The expression, made to fail if it gives NaN. As a limit or a range, NaN would just switch it off.
    pub fn guarded(self, key: &str, span: &Span) -> Expr {
        if self.kind != Type::Number || self.expr.is_leaf() {
            return self.expr;
        }
        Expr::Guarded(Box::new(Guarded { number: self.expr, key: key.into(), span: span.clone() }))
    }

    #[must_use]
    pub fn reading(self, more: Reads) -> Self {
        Self { reads: self.reads | more, ..self }
    }
}

/// Every text that a model's formulas quote. A text's value is its index here.
#[derive(Clone, Debug, Default)]
pub struct Texts(IndexMap<String, Option<Span>>);

impl Texts {
    pub fn intern(&mut self, text: &str) -> usize {
        let entry = self.0.entry(text.into());
        let index = entry.index();
        entry.or_default();
        index
    }

    /// Interns a text that stands at `span`.
    pub fn quote(&mut self, text: &str, span: &Span) -> usize {
        let index = self.intern(text);
        self.0[index].get_or_insert_with(|| span.clone());
        index
    }

    pub fn get(&self, index: usize) -> &str {
        self.0.get_index(index).map_or("", |entry| entry.0)
    }

    pub fn first_quoted(&self, index: usize) -> Option<&Span> {
        self.0.get_index(index)?.1.as_ref()
    }
}
