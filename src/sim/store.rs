//! Holds every body's numbers and the frame, and counts each change to them.

use super::batch::{BodyBatch, TurnOrder};
use super::members::Members;
use super::numbers::ColumnsMut;
use super::substep::Substep;
use crate::diagnostic::{Diagnostic, Span};
use crate::formula::{Body, GroupId, Slot, Value};
use crate::scene::Model;
use crate::vector::Vec2;

/// The bodies of one panel at one moment.
#[derive(Clone)]
pub struct Store<'m> {
    model: &'m Model,
    frame: u32,
    /// How far the clock has been put back from the frame, to look between two.
    lag: f64,
    /// How far each entry of the timeline has got.
    timeline: Vec<f64>,
    substep: Substep,
    groups: Vec<Members>,
    /// For each entry of `[[links]]`.
    links: Vec<Vec<Link>>,
    version: u64,
}

/// One rod or rope.
#[derive(Clone, Copy)]
pub struct Link {
    /// The id of each end, in the group that its entry gives.
    pub ids: [u64; 2],
    pub length: f64,
}

impl<'m> Store<'m> {
    /// A store that holds only the hidden body of the `[vars]`.
    pub(super) fn new(model: &'m Model) -> Self {
        let mut groups: Vec<_> = model.groups.iter().map(|group| Members::new(group.stride)).collect();
        model.groups_counted_for_good().for_each(|group| groups[group].keep_short_lived());
        let timeline = vec![0.0; model.timeline.len()];
        let links = vec![Vec::new(); model.mechanics.linkages.len()];
        let mut store = Self { model, frame: 0, lag: 0.0, timeline, substep: Substep::ONLY, groups, links, version: 0 };
        store.add_hidden(Body::WORLD.group);
        store.reveal(Body::WORLD.group);
        store
    }

    #[inline]
    pub fn model(&self) -> &'m Model {
        self.model
    }

    #[inline]
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The frame, as formulas see it.
    #[inline]
    pub(super) fn clock(&self) -> f64 {
        f64::from(self.frame) - self.lag
    }

    pub(super) fn set_lag(&mut self, lag: f64) {
        self.version += 1;
        self.lag = lag;
    }

    pub fn timeline(&self, entry: usize) -> f64 {
        self.timeline[entry]
    }

    /// Takes the share of each entry that has played. Only drawing reads it.
    pub(super) fn set_timeline(&mut self, progress: &[f64]) {
        self.version += 1;
        for ((own, entry), share) in self.timeline.iter_mut().zip(&self.model.timeline).zip(progress) {
            *own = entry.ease.apply(*share);
        }
    }

    /// Outside the steps of a frame, the clock stands at its end.
    #[inline]
    pub(super) fn substep(&self) -> Substep {
        self.substep
    }

    pub(super) fn set_substep(&mut self, substep: Substep) {
        self.version += 1;
        self.substep = substep;
    }

    /// Those of one entry. An end may have been removed since they were made.
    pub fn links(&self, linkage: usize) -> &[Link] {
        &self.links[linkage]
    }

    pub(super) fn set_links(&mut self, linkage: usize, links: Vec<Link>) {
        self.links[linkage] = links;
    }

    /// The bodies that a link joins, if both are still there.
    pub fn ends_of(&self, linkage: usize, link: &Link) -> Option<[Body; 2]> {
        let [first, second] = self.model.mechanics.linkages[linkage].pattern.groups();
        Some([self.find(first, link.ids[0])?, self.find(second, link.ids[1])?])
    }

    /// The living member that has this id.
    pub(super) fn find(&self, group: GroupId, id: u64) -> Option<Body> {
        self.groups[group].find(id).map(|index| Body { group, index })
    }

    /// Differs after any change that a remembered value could depend on.
    #[inline]
    pub(super) fn version(&self) -> u64 {
        self.version
    }

    #[inline]
    pub(super) fn group(&self, group: GroupId) -> &Members {
        &self.groups[group]
    }

    /// A group's living members, oldest first.
    pub fn members(&self, group: GroupId) -> impl DoubleEndedIterator<Item = Body> {
        let members = &self.groups[group];
        (0..members.len()).filter(|index| members.is_alive(*index)).map(move |index| Body { group, index })
    }

    /// The members that were born and removed in the last step. Only a group that a cumulative histogram counts has any.
    pub fn short_lived(&self, group: GroupId) -> impl Iterator<Item = Body> + use<> {
        self.groups[group].hidden().map(move |index| Body { group, index })
    }

    /// How many members a group has ever had. The next will have this id.
    pub fn born(&self, group: GroupId) -> u64 {
        self.groups[group].born()
    }

    /// A group's members in the order that they are drawn and visited, with any that were removed
    /// in the present step. It does not borrow the store.
    pub fn in_turn(&self, group: GroupId) -> impl ExactSizeIterator<Item = Body> + use<> {
        self.whole(group).in_turn()
    }

    /// The members that [`Store::in_turn`] gives, as one batch.
    pub(super) fn whole(&self, group: GroupId) -> BodyBatch {
        BodyBatch {
            group,
            indices: 0..self.groups[group].len(),
            runs_backwards: self.model.groups[group].runs_backwards(),
        }
    }

    /// The batches in which a group moves.
    pub(super) fn batches_to_move(&self, group: GroupId) -> impl Iterator<Item = BodyBatch> + use<> {
        self.whole(group).split(if self.model.groups[group].moves_in_turn {
            TurnOrder::OneByOne
        } else {
            TurnOrder::Any
        })
    }

    /// The index of the member that has a turn, or the turn of the member that has an index.
    pub(super) fn turn_order(&self, group: GroupId, place: usize) -> usize {
        if self.model.groups[group].runs_backwards() { self.groups[group].len() - 1 - place } else { place }
    }

    /// A number that is this body's for life. Younger members have larger ones.
    pub fn id(&self, body: Body) -> u64 {
        self.groups[body.group].id(body.index)
    }

    pub(super) fn is_alive(&self, body: Body) -> bool {
        self.groups[body.group].is_alive(body.index)
    }

    #[inline(always)]
    pub fn get(&self, body: Body, slot: Slot) -> Value {
        self.groups[body.group].get(body.index, slot)
    }

    #[inline]
    pub fn vector(&self, body: Body, slot: Slot) -> Vec2 {
        self.groups[body.group].vector(body.index, slot)
    }

    /// What a message calls a body.
    pub(super) fn name_of(&self, body: Body) -> String {
        let group = &self.model.groups[body.group];
        let is_alone = body.index == 0 && self.groups[body.group].held() <= 1 && !group.runs_backwards();
        if is_alone { group.name.clone() } else { format!("{}[{}]", group.name, body.index) }
    }

    /// An error at the present frame.
    pub fn error(&self, span: &Span, message: &str) -> Diagnostic {
        span.error(format!("at frame {}, {message}", self.frame))
    }

    /// The way to change a group, so that no change goes uncounted.
    #[inline]
    fn change(&mut self, group: GroupId) -> &mut Members {
        self.version += 1;
        &mut self.groups[group]
    }

    #[inline]
    pub(super) fn set(&mut self, body: Body, slot: Slot, value: impl Into<Value>) {
        self.change(body.group).set(body.index, slot, value.into());
    }

    /// The columns of a batch, for changing anything but positions.
    #[inline]
    pub(super) fn columns_mut(&mut self, batch: &BodyBatch) -> ColumnsMut<'_> {
        self.change(batch.group).columns_mut(batch.indices.clone())
    }

    /// The same, for changing positions too.
    #[inline]
    pub(super) fn columns_to_move(&mut self, batch: &BodyBatch) -> ColumnsMut<'_> {
        self.groups[batch.group].note_moves();
        self.columns_mut(batch)
    }

    /// The same, for storing only forces and accelerations. That counts as a change only if a remembered value may read
    /// them, or else a mean over the group would be worked out again for each batch.
    #[inline]
    pub(super) fn columns_for_forces(&mut self, batch: &BodyBatch) -> ColumnsMut<'_> {
        self.version += u64::from(self.model.memos_read_forces);
        self.groups[batch.group].columns_mut(batch.indices.clone())
    }

    /// Adds a row of zeros, which formulas cannot find until it is revealed.
    pub(super) fn add_hidden(&mut self, group: GroupId) -> Body {
        Body { group, index: self.change(group).push() }
    }

    pub(super) fn reveal(&mut self, group: GroupId) {
        self.change(group).reveal();
    }

    /// Takes a body away. The others keep their indices until the group is swept.
    pub(super) fn remove(&mut self, body: Body) {
        self.change(body.group).remove(body.index);
    }

    /// Gives a probe the index of the member at each place of its array.
    pub(super) fn set_places(&mut self, group: GroupId, indices: Vec<usize>) {
        self.change(group).places = indices;
    }

    pub(super) fn sweep(&mut self, group: GroupId) {
        self.change(group).sweep();
    }

    /// Ends an entry's work: removed bodies go, and newborns appear.
    pub(super) fn apply_births_and_removals(&mut self) {
        for group in 0..self.groups.len() {
            self.sweep(group);
            self.reveal(group);
        }
    }

    pub(super) fn end_step(&mut self) {
        self.version += 1;
        self.groups.iter_mut().for_each(Members::end_step);
    }

    /// Ends the last frame, whose dying bodies have now been drawn, and starts the next.
    pub(super) fn begin_frame(&mut self) {
        let model = self.model;
        self.groups.iter_mut().for_each(Members::begin_step);
        // A probe's members last as long as the sketch keeps them.
        for group in (0..self.groups.len()).filter(|group| !model.groups[*group].is_probe()) {
            self.change(group).remove_dead();
        }
        self.apply_births_and_removals();
        self.set_frame(self.frame + 1);
    }

    pub(super) fn set_frame(&mut self, frame: u32) {
        self.version += 1;
        self.frame = frame;
    }
}
