//! Compiles each entry of `[[links]]`, for the solver and as a shape to draw.

use super::compiler::Compiler;
use super::context::FormulaContext;
use super::declared_group::GroupKind;
use super::watching::WatchedWhen;
use crate::diagnostic::{Checked, Span};
use crate::formula::{Expr, GroupId, Reads};
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::fields::EdgeType;
use crate::scene::model::{EntryKind, Form, Layer, LinkEnd, LinkPattern, Linkage};

impl Compiler<'_> {
    /// Adds an entry to the model, and gives the layer that draws its links.
    pub fn linkage(&mut self, entry: &Entry) -> Checked<Layer> {
        let (pattern, span) = self.link_pattern(entry)?;
        let [first, second] = pattern.groups();
        if !self.groups[first].is_pushed() && !self.groups[second].is_pushed() {
            let error = span.error("this links only targets, which are placed and never pushed");
            return Err(error.hint("make one end one of the [[bodies]], or draw a `line`").into());
        }
        for group in [first, second] {
            self.refuse_wrapping(group)?;
            self.hold(group);
        }

        let mut scope = self.at(FormulaContext { others: vec![second], ..FormulaContext::watching(first) });
        let when = scope.watched_when(entry, EntryKind::Link);
        let length = scope.optional(entry, "length");
        if length.as_ref().and_then(Expr::as_constant).is_some_and(|length| length.number() <= 0.0) {
            let error = entry.span_of("length").error("a link's `length` must be above 0");
            return Err(error.hint("leave it out to keep the distance at the start").into());
        }
        let form = Form::Links { linkage: self.linkages.len() };
        let is_slack = entry.flag("slack")?;
        self.linkages.push(Linkage { pattern, length, is_slack, when: when.when, watch: when.id, span });
        self.line_layer(entry, form, WatchedWhen { when: Expr::constant(true), reads: Reads::WORLD, id: when.id }, 1)
    }

    fn link_pattern(&self, entry: &Entry) -> Checked<(LinkPattern, Span)> {
        const FORMS: &str = "write between = [\"pivot\", \"bob\"], or chain = \"rope\"";
        match (entry.given("between"), entry.given("chain")) {
            (Some(between), None) => Ok((self.between(entry, between)?, between.span.clone())),
            (None, Some(chain)) => {
                let group = self.group_named(chain)?;
                if self.groups[group].is_lone() {
                    let message = format!("`{}` has one member, and a chain needs several", self.groups[group].name);
                    let hint = "give it a `count`, or link it to another group with `between`";
                    return Err(chain.span.error(message).hint(hint).into());
                }
                let columns = entry.whole_if_given("columns")?;
                Ok((LinkPattern::Chain { group, columns, is_closed: entry.flag("closed")? }, chain.span.clone()))
            }
            (Some(_), Some(chain)) => {
                let error = chain.span.error("a link takes `between` or `chain`, and not both");
                Err(error.hint("give each a [[links]] entry of its own").into())
            }
            (None, None) => Err(entry.span.error("this link does not say what it joins").hint(FORMS).into()),
        }
    }

    fn between(&self, entry: &Entry, between: &Node) -> Checked<LinkPattern> {
        if let Some(key) = ["columns", "closed"].into_iter().find(|key| entry.written(key).is_some()) {
            let error = entry.span_of(key).error(format!("`{key}` is only for a `chain`"));
            return Err(error.hint("leave it out, or write chain = \"GROUP\" in place of `between`").into());
        }
        let [first, second] = between.one_or_many() else {
            let hint = "write [\"pivot\", \"bob\"]; a longer row of groups takes an entry for each link";
            return Err(between.span.error("a link is between two groups").hint(hint).into());
        };
        let ends = [self.link_end(first)?, self.link_end(second)?];
        if (ends[0].group, ends[0].member) == (ends[1].group, ends[1].member) {
            let hint =
                format!("to link each member to the next, write chain = \"{}\"", self.groups[ends[0].group].name);
            return Err(between.span.error("this would link each body to itself").hint(hint).into());
        }
        Ok(LinkPattern::Between(ends))
    }

    /// `rope`, or `rope[0]`.
    fn link_end(&self, node: &Node) -> Checked<LinkEnd> {
        let text = node.text()?.trim();
        let indexed = text.strip_suffix(']').and_then(|text| text.split_once('['));
        let Some((name, index)) = indexed.filter(|_| !self.group_ids.contains_key(text)) else {
            let group = self.group_named(node)?;
            let is_single = self.groups[group].kind == GroupKind::Probes && self.groups[group].is_lone();
            return Ok(LinkEnd { group, member: is_single.then_some(-1) });
        };
        let group = *self.group_ids.get(name).ok_or_else(|| self.unknown_group(name, &node.span))?;
        let member = index.trim().parse().map_err(|_| {
            let hint = format!(
                "write `{name}[0]` for the first, or `{name}[-1]` for the last; `when` can choose by a formula"
            );
            node.span.error("a member's number here must be a plain whole number").hint(hint)
        })?;
        Ok(LinkEnd { group, member: Some(member) })
    }

    fn refuse_wrapping(&self, group: GroupId) -> Checked<()> {
        let Some(edges) = self.groups[group].entry.given("edges").filter(|_| self.groups[group].is_pushed()) else {
            return Ok(());
        };
        if edges.get("type").unwrap_or(edges).word("type") != Ok(EdgeType::Wrap) {
            return Ok(());
        }
        let message = format!("`{}` is linked, and a link cannot follow it round the canvas", self.groups[group].name);
        Err(edges.span.error(message).hint("use edges = \"bounce\" or \"stop\", or [[walls]]").into())
    }
}
