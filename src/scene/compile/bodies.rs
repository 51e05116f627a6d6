//! Builds the model of each group of bodies, once its keys have compiled: its role, its count and its edges.

use super::compiler::Compiler;
use super::context::FormulaContext;
use super::declared_group::{GroupKind, WORLD};
use super::watching::WatchedWhen;
use crate::diagnostic::{Checked, Reported, Result, Span};
use crate::formula::{Expr, GroupId, Reads, Type};
use crate::scene::document::{Item, Table};
use crate::scene::entry::Entry;
use crate::scene::fields::{self, EdgeType, Side};
use crate::scene::model::{EdgeKind, Edges, Emission, EntryKind, Force, Group, Role};

impl Compiler<'_> {
    pub fn groups(&mut self) -> Result<Vec<Group>, Reported> {
        let forces = self.forces().into_iter().enumerate();
        // Each is attempted, even after a failure.
        let groups: Vec<_> = forces.map(|(id, forces)| self.attempt(|compiler| compiler.group(id, forces))).collect();
        groups.into_iter().collect()
    }

    fn group(&mut self, id: GroupId, forces: Vec<Force>) -> Checked<Group> {
        let entry = self.groups[id].entry.clone();
        let name = self.groups[id].name.clone();
        if id == WORLD {
            return Ok(Group::world(name, entry.span));
        }

        if self.groups[id].kind == GroupKind::Probes {
            return self.probe_group(id, &entry);
        }
        let role = self.attempt(|compiler| compiler.role(id, &entry));
        let count = self.attempt(|compiler| compiler.count(id, &entry));
        let edges = self.attempt(|compiler| compiler.edges(id, &entry));
        let appearance = Some(self.appearance(id)?);
        let role = role?;
        let count = count?;
        let edges = edges?;
        let mass = self.own_key(id, "mass")?.expr;
        if mass.as_constant().is_some_and(|mass| mass.number() <= 0.0) {
            let hint = "forces are divided by it; a body that never moves is a target";
            return Err(entry.span_of("mass").error("a mass must be above 0").hint(hint).into());
        }
        let size = self.own_key(id, "size")?;
        Ok(Group {
            name,
            role,
            stride: 0,
            count,
            count_span: entry.span_of("count"),
            birth: Vec::new(),
            points: self.groups[id].points.unwrap_or(1),
            pos_span: entry.span_of("pos"),
            mass,
            mass_span: entry.span_of("mass"),
            size_reads_world: size.reads.any(Reads::WORLD),
            size: size.expr,
            max_speed: self.guarded_key(id, "max_speed")?,
            damping: self.guarded_key(id, "damping")?,
            decay: self.guarded_key(id, "decay")?,
            edges,
            moves_in_turn: self.moves_in_turn(id),
            last_step: self.groups[id].last_step,
            reactions: None,
            forces,
            appearance,
            span: entry.span,
        })
    }

    fn moves_in_turn(&self, id: GroupId) -> bool {
        let names = ["max_speed", "damping", "decay", "size", "edges.margin", "edges.restitution", "edges.clamp"];
        let keys = names.into_iter().filter_map(|name| self.find_key(id, name));
        let mut formulas = keys.filter_map(|key| self.keys[key].formula());
        formulas.any(|formula| formula.reads.any(Reads::WORLD) && !formula.expr.is_leaf())
    }

    pub fn guarded_key(&mut self, id: GroupId, name: &str) -> Checked<Expr> {
        let span = self.keys[self.groups[id].keys[name]].span.clone();
        Ok(self.own_key(id, name)?.guarded(name, &span))
    }

    /// Fills in what is known only when every formula has claimed its slots.
    pub fn finish_groups(&self, groups: &mut [Group]) {
        for (id, group) in groups.iter_mut().enumerate() {
            group.stride = self.groups[id].stride;
            group.reactions = self.reaction_slots(id);
            for force in &mut group.forces {
                let key = force.name.as_ref().and_then(|name| self.find_key(id, &format!("forces.{name}")));
                force.record = key.and_then(|key| self.keys[key].slot);
            }
        }
    }

    fn role(&mut self, id: GroupId, entry: &Entry) -> Checked<Role> {
        Ok(match self.groups[id].kind {
            GroupKind::World | GroupKind::Probes => unreachable!("these groups are built apart"),
            GroupKind::Movers => Role::Mover,
            GroupKind::Targets => {
                if let Some(node) = ["vel", "edges", "damping", "max_speed"].iter().find_map(|key| entry.written(key)) {
                    let hint = "move it with a formula or keyframes in `pos`, or make it one of the [[bodies]]";
                    return Err(node.span.error("a target is placed, never pushed").hint(hint).into());
                }
                let pos = &self.keys[self.groups[id].keys["pos"]];
                let follows = pos.formula().filter(|formula| !pos.is_assigned && formula.expr.as_constant().is_none());
                let follows = follows.map(|formula| formula.expr.clone());
                let [placed, displaced] = [Type::Vector; 2].map(|kind| self.groups[id].allocate(kind));
                Role::Target { placed, displaced, follows }
            }
            GroupKind::Emitters => {
                let declared = &self.groups[id];
                let is_idle = entry.given("rate").is_none()
                    && (entry.given("count").is_some() || declared.is_emitted || declared.points.is_some());
                let mut scope = self.at(FormulaContext::event(WORLD));
                let rate = if is_idle { Expr::constant(0.0) } else { scope.expr(entry, "rate") };
                if rate.as_constant().is_some_and(|rate| rate.number() < 0.0) {
                    let hint = "give births a frame, such as 2 or 0.5";
                    return Err(entry.span_of("rate").error("a rate cannot be negative").hint(hint).into());
                }
                let WatchedWhen { when, id: watch, .. } = scope.watched_when(entry, EntryKind::Emitter);
                Role::Emitter(Emission { rate, when, watch, span: entry.span_of("rate") })
            }
        })
    }

    fn count(&mut self, id: GroupId, entry: &Entry) -> Checked<Expr> {
        let mut scope = self.at(FormulaContext::event(WORLD));
        let count = scope.typed(entry, "count")?;
        self.groups[id].count_needs = scope.needs;
        let span = entry.span_of("count");
        if count.reads.any(Reads::CLOCK) {
            let hint = "to add bodies as time goes by, use one of the [[emitters]]";
            return Err(span.error("`count` is read only once, at the start").hint(hint).into());
        }
        let given = count.expr.as_constant().map(|count| count.number());
        match self.groups[id].points {
            Some(_) if entry.given("count").is_none() && entry.given("rate").is_some() => Ok(count.expr),
            Some(points) if entry.given("count").is_none() => Ok(Expr::constant(points)),
            Some(points) if given != Some(points as f64) && self.groups[id].kind != GroupKind::Emitters => Err(span
                .error(format!("`pos` lists {points} points, with one member at each"))
                .hint("leave `count` out")
                .into()),
            _ if given.is_some_and(|count| count < 0.0) => {
                Err(span.error("a count cannot be negative").hint("give 0 or more").into())
            }
            _ if given.is_some_and(|count| count.fract() != 0.0) => {
                Err(span.error("a count must be a whole number").hint("round it with `floor(...)`").into())
            }
            _ => Ok(count.expr),
        }
    }

    fn edges(&mut self, id: GroupId, body: &Entry) -> Checked<Option<Edges>> {
        let node = body.require("edges")?;
        let short = Table::from([("type".into(), Item { key_span: node.span.clone(), node: node.as_ref().clone() })]);
        let entry = Entry::new(node.as_table().or(Some(&short)), &fields::EDGES, &node.span);
        let kind = match entry.word("type")? {
            EdgeType::None => return Ok(None),
            EdgeType::Bounce => EdgeKind::Bounce,
            EdgeType::Wrap => EdgeKind::Wrap,
            EdgeType::Stop => EdgeKind::Stop,
            EdgeType::Remove => EdgeKind::Remove,
        };
        let size = self.own_key(id, "size")?;
        let mut given = |key| entry.given(key).map(|_| self.guarded_key(id, &format!("edges.{key}"))).transpose();
        let margin = given("margin")?;
        let restitution = given("restitution")?;
        let clamp = given("clamp")?;
        let margin = margin.unwrap_or_else(|| match kind {
            EdgeKind::Wrap => Expr::constant(0.0),
            EdgeKind::Remove => self.in_columns(size.scaled(-0.5)).expr,
            EdgeKind::Bounce | EdgeKind::Stop => self.in_columns(size.scaled(0.5)).expr,
        });
        let mut sides = [[false; 2]; 2];
        for side in entry.words("sides")? {
            match side {
                Side::Left => sides[0][0] = true,
                Side::Right => sides[0][1] = true,
                Side::Top => sides[1][0] = true,
                Side::Bottom => sides[1][1] = true,
            }
        }
        let mut defaults = self.at(FormulaContext::event(id));
        let restitution = restitution.unwrap_or_else(|| defaults.expr(&entry, "restitution"));
        let clamp = clamp.unwrap_or_else(|| defaults.expr(&entry, "clamp"));
        Ok(Some(Edges { kind, sides, margin, restitution, clamp }))
    }
}

impl Group {
    pub(super) fn world(name: String, span: Span) -> Self {
        let nothing = || Expr::constant(0.0);
        Self {
            name,
            role: Role::World,
            stride: 0,
            count: Expr::constant(1.0),
            count_span: span.clone(),
            birth: Vec::new(),
            points: 1,
            pos_span: span.clone(),
            mass: nothing(),
            mass_span: span.clone(),
            size: nothing(),
            size_reads_world: false,
            max_speed: nothing(),
            damping: nothing(),
            decay: nothing(),
            edges: None,
            moves_in_turn: false,
            last_step: None,
            reactions: None,
            forces: Vec::new(),
            appearance: None,
            span,
        }
    }
}
