//! Orders the formulas that run at set-up and at each birth: as written, but what is needed comes first.

use super::compiler::Compiler;
use super::declared_group::WORLD;
use super::declared_key::Need;
use crate::diagnostic::{Checked, Span};
use crate::formula::{Expr, GroupId, KeyId, with_stack};
use crate::scene::model::{Group, Init, Setup};

/// How far the placing of a key or a group in the order has got.
#[derive(Clone, Copy, PartialEq)]
enum Planned {
    Waiting,
    Started,
    Done,
}

/// Walks what keys and groups need, depth first, to put them in order.
struct Planner<'a, 'd> {
    compiler: &'a Compiler<'d>,
    groups: &'a [Group],
    keys: Vec<Planned>,
    /// Whether everything that a key's value depends on, in any group, has been planned.
    supplied: Vec<bool>,
    members: Vec<Planned>,
    births: Vec<Vec<Init>>,
    setup: Vec<Setup>,
}

impl Compiler<'_> {
    /// Gives each group its order of birth, and returns the order of set-up.
    pub fn order_births(&self, groups: &mut [Group]) -> Checked<Vec<Setup>> {
        let mut planner = Planner {
            compiler: self,
            groups,
            keys: vec![Planned::Waiting; self.keys.len()],
            supplied: vec![false; self.keys.len()],
            members: vec![Planned::Waiting; groups.len()],
            births: vec![Vec::new(); groups.len()],
            setup: Vec::new(),
        };
        (0..groups.len()).try_for_each(|group| planner.group(group))?;
        let Planner { births, setup, .. } = planner;
        groups.iter_mut().zip(births).for_each(|(group, birth)| group.birth = birth);
        Ok(setup)
    }
}

impl Planner<'_, '_> {
    fn group(&mut self, group: GroupId) -> Checked<()> {
        if self.members[group] == Planned::Waiting {
            self.members[group] = Planned::Started;
            self.supply(&self.compiler.groups[group].count_needs, group, &self.groups[group].count_span)?;
            self.compiler.groups[group].keys.values().try_for_each(|key| self.key(*key))?;
            self.setup.extend((group != WORLD).then_some(Setup::Members(group)));
            self.members[group] = Planned::Done;
        }
        Ok(())
    }

    fn key(&mut self, key: KeyId) -> Checked<()> {
        if self.keys[key] != Planned::Waiting {
            return Ok(());
        }
        self.keys[key] = Planned::Started;
        let declared = &self.compiler.keys[key];
        // A formula that is only evaluated later, or a group that starts empty, holds nobody up.
        let starts_empty = self.groups[declared.group].count.as_constant().is_some_and(|count| count.number() == 0.0);
        if !starts_empty && declared.inits.iter().any(|init| !init.is_self_contained()) {
            self.supply_key(key, declared.group, &declared.span)?;
        }
        for need in &declared.needs {
            if let Need::Key(needed) = *need
                && self.compiler.keys[needed].group == declared.group
            {
                with_stack(|| self.key(needed))?;
            }
        }
        match declared.group {
            WORLD => self.setup.extend(declared.inits.iter().cloned().map(Setup::Variable)),
            group => self.births[group].extend(declared.inits.iter().cloned()),
        }
        self.keys[key] = Planned::Done;
        Ok(())
    }

    fn supply_key(&mut self, key: KeyId, own_group: GroupId, asker: &Span) -> Checked<()> {
        if std::mem::replace(&mut self.supplied[key], true) {
            return Ok(());
        }
        self.supply(&self.compiler.keys[key].needs, own_group, asker)
    }

    /// Sets up, ahead of a formula of `own_group`, the variables and the other groups that it needs.
    fn supply(&mut self, needs: &[Need], own_group: GroupId, asker: &Span) -> Checked<()> {
        for need in needs {
            let is_ready = match *need {
                Need::Members(group) => {
                    with_stack(|| self.group(group))?;
                    group == own_group || self.members[group] == Planned::Done
                }
                Need::Key(needed) => {
                    let declared = &self.compiler.keys[needed];
                    if declared.slot.is_none() {
                        with_stack(|| self.supply_key(needed, own_group, asker))?;
                    }
                    if declared.group == WORLD {
                        with_stack(|| self.key(needed))?;
                    }
                    declared.group != WORLD || declared.inits.is_empty() || self.keys[needed] == Planned::Done
                }
            };
            if !is_ready {
                let hint = "each waits for the other at the start; give one of them a plain value";
                return Err(asker.error("this needs something that needs it in turn: a cycle").hint(hint).into());
            }
        }
        Ok(())
    }
}

impl Init {
    /// Whether it plainly reads nothing: a constant, or dice with constant bounds.
    fn is_self_contained(&self) -> bool {
        match &self.expr {
            Expr::Roll(_, bounds) => bounds.iter().all(|bound| bound.as_constant().is_some()),
            expr => expr.as_constant().is_some(),
        }
    }
}
