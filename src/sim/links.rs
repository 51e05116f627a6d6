//! Works out which bodies each entry of `[[links]]` joins, as bodies come and go.

use std::collections::HashMap;

use super::activity::Attempt;
use super::state::State;
use super::store::{Link, Store};
use crate::diagnostic::Result;
use crate::formula::{Body, Focus, GroupId};
use crate::limits;
use crate::scene::{LinkEnd, LinkPattern, Linkage, row};

/// Knows when the links must be worked out again.
#[derive(Default)]
pub struct Linker {
    /// The frame, if that matters, and how many members each linked group had borne and still had.
    census: Vec<u64>,
}

impl Linker {
    /// Brings the store's links up to date, and says whether they may have changed.
    pub fn update(&mut self, state: &mut State) -> Result<bool> {
        let census = census(state.store());
        if census == self.census {
            return Ok(false);
        }
        self.census = census;
        let model = state.model();
        let mut room = limits::LINKS / model.panels;
        for (number, linkage) in model.mechanics.linkages.iter().enumerate() {
            let links = links_of(state, linkage, number)?;
            room = room.checked_sub(links.len()).ok_or_else(|| {
                let shared = if model.panels > 1 { ", which the panels share equally" } else { "" };
                let message = format!("this is past the limit of {} links{shared}", limits::grouped(limits::LINKS));
                state.store().error(&linkage.span, &message).hint("link fewer bodies")
            })?;
            state.store_mut().set_links(number, links);
        }
        Ok(true)
    }
}

fn census(store: &Store) -> Vec<u64> {
    let mut census = Vec::new();
    for linkage in &store.model().mechanics.linkages {
        if linkage.length.iter().chain([&linkage.when]).any(|formula| formula.as_constant().is_none()) {
            census.push(store.frame().into());
        }
        for group in linkage.pattern.groups() {
            census.extend([store.born(group), store.group(group).living() as u64]);
        }
    }
    census
}

fn links_of(state: &mut State, linkage: &Linkage, number: usize) -> Result<Vec<Link>> {
    let known: HashMap<_, _> = state.store().links(number).iter().map(|link| (link.ids, link.length)).collect();
    let mut links = Vec::new();
    for ends in pairs(state.store(), linkage.pattern) {
        let focus = Focus::on(ends[0]).with(ends[1]);
        let asked = state.view().attempt(|evaluator| {
            let is_there = evaluator.value(&linkage.when, &focus).is_true();
            is_there.then(|| linkage.length.as_ref().map(|length| evaluator.number(length, &focus)))
        })?;
        let attempt = match asked {
            Ok(Some(given)) => {
                let store = state.store();
                let ids = ends.map(|body| store.id(body));
                let length = given.or_else(|| known.get(&ids).copied()).unwrap_or_else(|| distance(store, ends));
                require_length(store, linkage, ends, length)?;
                links.push(Link { ids, length });
                Attempt::Acted
            }
            Ok(None) => Attempt::Waited,
            Err(missing) => Attempt::Missed(missing),
        };
        state.activity.note(linkage.watch, attempt);
    }
    Ok(links)
}

/// Between two bodies, before the step that they have just taken.
fn distance(store: &Store, ends: [Body; 2]) -> f64 {
    let [first, second] = ends.map(|body| {
        let step = store.model().groups[body.group].last_step.filter(|_| store.frame() > 0);
        store.vector(body, step.map_or(row::POS, |step| step.start))
    });
    first.dist(second)
}

fn require_length(store: &Store, linkage: &Linkage, ends: [Body; 2], length: f64) -> Result<()> {
    if length > 0.0 && length.is_finite() {
        return Ok(());
    }
    let [first, second] = ends.map(|body| store.name_of(body));
    let (cause, cure) = match linkage.length {
        Some(_) => (format!("has a `length` of {length}"), "keep it above 0, as in `max(x, 0.1)`"),
        None => ("has no length, since they are at one place".into(), "give them each a `pos`, or the link a `length`"),
    };
    Err(store.error(&linkage.span, &format!("the link between `{first}` and `{second}` {cause}")).hint(cure).into())
}

fn pairs(store: &Store, pattern: LinkPattern) -> Vec<[Body; 2]> {
    let mut pairs = match pattern {
        LinkPattern::Between(ends) => pairs_between(store, ends),
        LinkPattern::Chain { group, columns, is_closed } => pairs_in_chain(store, group, columns, is_closed),
    };
    pairs.retain(|[first, second]| first != second);
    pairs
}

fn pairs_between(store: &Store, ends: [LinkEnd; 2]) -> Vec<[Body; 2]> {
    let [first, second] = ends.map(|end| single_id(store, end));
    let pair = |ids: [u64; 2]| Some([store.find(ends[0].group, ids[0])?, store.find(ends[1].group, ids[1])?]);
    if let Some(ids) = first.zip(second) {
        return pair(ids.into()).into_iter().collect();
    }
    let many = ends[usize::from(first.is_some())].group;
    store
        .members(many)
        .map(|body| store.id(body))
        .filter_map(|id| pair([first.unwrap_or(id), second.unwrap_or(id)]))
        .collect()
}

/// The id of the one body that an end stands for, unless it stands for many.
fn single_id(store: &Store, LinkEnd { group, member }: LinkEnd) -> Option<u64> {
    let born = store.born(group);
    match member {
        Some(member) if member < 0 => Some(born.wrapping_add_signed(member)),
        Some(member) => Some(member as u64),
        None => (born == 1 && !store.model().groups[group].runs_backwards()).then_some(0),
    }
}

/// Along the rows, and then down the columns.
fn pairs_in_chain(store: &Store, group: GroupId, columns: Option<u32>, is_closed: bool) -> Vec<[Body; 2]> {
    let width = columns.map_or(store.born(group), u64::from);
    let next = |id: u64| match (id + 1) % width {
        0 => (is_closed && width > 2).then(|| id + 1 - width),
        _ => Some(id + 1),
    };
    let along = store.members(group).filter_map(|body| Some([body, store.find(group, next(store.id(body))?)?]));
    let down = store.members(group).filter_map(|body| Some([body, store.find(group, store.id(body) + width)?]));
    along.chain(down).collect()
}
