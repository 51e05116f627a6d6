//! Reads the JavaScript of `[[probes]]`.

use super::scripts::{runnable, script_in};
use crate::diagnostic::{ErrorSink, Result};
use crate::scene::document::{Data, Document, Node};
use crate::scene::entry::Entry;
use crate::scene::fields;
use crate::sketch::{ProbeCode, ProbedValue, Script};

/// The keys of a probe that are read from the sketch, each with whether it is a vector.
const PROBED_KEYS: [(&str, bool); 6] =
    [("pos", true), ("vel", true), ("acc", true), ("life", false), ("size", false), ("mass", false)];

/// One key or variable that a probe reads.
pub struct ProbedKey<'d> {
    pub name: &'d str,
    pub node: &'d Node,
    pub is_vector: bool,
}

/// What a probe reads, in the order of its numbers.
pub fn probed_keys<'d>(entry: &Entry<'d>) -> Vec<ProbedKey<'d>> {
    let own = PROBED_KEYS
        .iter()
        .filter_map(|&(name, is_vector)| Some(ProbedKey { name, node: entry.given(name)?, is_vector }));
    let variables = entry.given("vars").and_then(Node::as_table).into_iter().flatten();
    let variables =
        variables.map(|(name, item)| ProbedKey { name, node: &item.node, is_vector: item.node.as_list().is_some() });
    own.chain(variables).collect()
}

pub fn read(document: &Document) -> Result<Vec<ProbeCode>> {
    let mut errors = ErrorSink::default();
    let mut probe = |entry: Entry| {
        let each = entry.given("each").and_then(|each| errors.keep(script_in(each).and_then(as_function)));
        let mut value = |key: ProbedKey| {
            let script = errors.keep(expression(&key).and_then(as_function))?;
            Some(ProbedValue { key: key.name.into(), script, is_vector: key.is_vector })
        };
        let values = probed_keys(&entry).into_iter().filter_map(&mut value).collect();
        ProbeCode { name: entry.name.unwrap_or_default(), each, values }
    };
    let probes = Entry::list(document, "probes", &fields::PROBES).into_iter().map(&mut probe).collect();
    errors.finish().map(|()| probes)
}

/// The line break ends any comment.
fn as_function(expression: Script) -> Result<Script> {
    runnable(expression.wrapped("(function (it) { return (", "\n); })"))
}

fn expression(key: &ProbedKey) -> Result<Script> {
    let single = |node: &Node| match node.data {
        Data::Number(number) => Ok(Script::at(node.span.clone()).made_up(number.to_string(), 0)),
        Data::Text(_) => script_in(node),
        _ => Err(node.expected("JavaScript in quotes", "write it as in \"ball.pos\", or as a pair: [\"x\", \"y\"]")),
    };
    match key.node.as_list() {
        Some([x, y]) if key.is_vector => {
            let first = single(x)?.wrapped("[", "\n,");
            let end = first.text().len();
            Ok(first.edited([(end..end, single(y)?.wrapped("", "\n]"))]))
        }
        _ => single(key.node),
    }
}
