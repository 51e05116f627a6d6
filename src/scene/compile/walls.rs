//! Compiles each entry of `[[walls]]`, for the solver and as a polygon to draw.

use super::compiler::Compiler;
use super::context::FormulaContext;
use super::declared_group::WORLD;
use super::scope::FormulaScope;
use super::watching::WatchedWhen;
use crate::diagnostic::Checked;
use crate::formula::{Expr, Reads};
use crate::limits;
use crate::scene::entry::Entry;
use crate::scene::fields;
use crate::scene::model::{EntryKind, Form, Layer, Wall};

impl Compiler<'_> {
    /// Adds a wall to the model, and gives the layer that draws it.
    pub fn wall(&mut self, entry: &Entry) -> Checked<Layer> {
        let on = self.attempt(|compiler| compiler.pushed_groups(entry));
        let mut scope = self.at(FormulaContext::watching(WORLD));
        let count = scope.wall_count(entry)?;
        scope.context.repeats = entry.given("count").is_some();
        let when = scope.watched_when(entry, EntryKind::Wall);
        let restitution = scope.coefficient(entry, "restitution");
        let friction = scope.coefficient(entry, "friction");
        let points = scope.corners(entry, "a wall")?;
        let reads = scope.reads;
        let is_still = reads.without(Reads::SHAPE) == Reads::NOTHING;
        let is_closed = entry.flag("closed")?;
        let mut on = on?;
        on.sort_unstable();
        on.iter().for_each(|group| self.hold(*group));

        let form = Form::Polygon { points: points.clone(), closed: Expr::constant(is_closed) };
        let layer = self.line_layer(entry, form, WatchedWhen { when: when.when.clone(), reads, id: when.id }, count);
        let span = entry.span_of("points");
        let wall = Wall { points, is_closed, count, on, when: when.when, restitution, friction, is_still, span };
        self.wall_segments = self.wall_segments.saturating_add(wall.segment_count().saturating_mul(count));
        if self.wall_segments > limits::WALL_SEGMENTS {
            let message = format!("this is past the limit of {} wall segments", limits::grouped(limits::WALL_SEGMENTS));
            return Err(entry.span_of("count").error(message).hint("use fewer points, or a lower `count`").into());
        }
        self.walls.push(wall);
        layer
    }
}

impl FormulaScope<'_, '_> {
    fn wall_count(&mut self, entry: &Entry) -> Checked<usize> {
        let Some(node) = entry.given("count") else { return Ok(1) };
        let count = self.value(node, fields::NUMBER)?.expr.as_constant().map(|count| count.number());
        let count = count.filter(|count| *count >= 1.0 && count.fract() == 0.0).ok_or_else(|| {
            let error = node.span.error("a wall's `count` must be a whole number from 1, which never changes");
            error.hint("to make some of its repeats come and go, give it a `when` that reads `n`")
        })?;
        Ok(count as usize)
    }

    fn coefficient(&mut self, entry: &Entry, key: &str) -> Expr {
        let expr = self.expr(entry, key);
        if expr.as_constant().is_some_and(|value| value.number() < 0.0) {
            let error = entry.span_of(key).error(format!("a wall's `{key}` cannot be negative"));
            self.compiler.errors.add(error.hint("give 0 for none, or a share such as 0.3"));
        }
        expr
    }
}
