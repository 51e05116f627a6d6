//! The trait through which the checker asks what the names in a formula mean.

use super::expr::{GroupId, MemoId, Who};
use super::typed::{Reads, Texts, Typed};
use crate::diagnostic::{Checked, Span};

/// A body that a formula speaks of.
pub struct Subject {
    pub who: Who,
    /// The groups that it may belong to.
    pub groups: Vec<GroupId>,
    pub reads: Reads,
    pub span: Span,
}

/// Whether evaluating a formula is sure to get to one part of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Always,
    /// It lies behind an `if`, an `and`, an `or` or an index, which may pass it over.
    Maybe,
}

/// What the names in a formula mean where it stands.
pub trait Scope {
    /// The value of a bare name, if there is one.
    fn name(&mut self, name: &str, span: &Span) -> Checked<Option<Typed>>;
    /// The items of a built-in list, if a bare name is one.
    fn list(&mut self, name: &str, span: &Span) -> Checked<Option<Vec<Typed>>>;
    /// Every bare name and group, for suggestions.
    fn names(&self) -> Vec<&str>;
    fn group(&mut self, name: &str) -> Option<GroupId>;
    fn group_names(&self) -> Vec<&str>;
    /// The body that the formula belongs to.
    fn own(&self, span: &Span) -> Checked<Subject>;
    /// The groups that `other` may belong to, outside any sum.
    fn others(&self) -> &[GroupId];
    fn key(&mut self, subject: Subject, name: &str, span: &Span) -> Checked<Typed>;
    /// `forces.NAME`
    fn force(&mut self, subject: Subject, name: &str, span: &Span) -> Checked<Typed>;
    /// `keys.NAME`
    fn keyboard(&mut self, name: &str, span: &Span) -> Checked<Typed>;
    /// `timeline.NAME`, unless `timeline` means something else here.
    fn timeline(&mut self, name: &str, span: &Span) -> Checked<Option<Typed>>;
    /// Settles when a random call is made.
    fn roll(&mut self, call: Typed, reach: Reach, span: &Span) -> Checked<Typed>;
    /// `once(value)`
    fn once(&mut self, value: Typed, reach: Reach, span: &Span) -> Checked<Typed>;
    /// Sees each value that is read from `other` outside any sum.
    fn value_of_other(&mut self, value: Typed, reach: Reach) -> Typed;
    fn memo(&mut self, reads: Reads) -> MemoId;
    fn texts(&mut self) -> &mut Texts;
}
