//! Makes scripts of a scene's strings, and makes any script ready to run.

use crate::diagnostic::Result;
use crate::scene::document::Node;
use crate::sketch::{Script, with_portable_powers};

pub fn script_in(node: &Node) -> Result<Script> {
    Ok(Script::quoted(node.text()?, &node.span))
}

/// The engine would take a zero for the end of the code.
pub fn runnable(script: Script) -> Result<Script> {
    match script.text().find('\0') {
        Some(at) => {
            Err(script.locate(at..at + 1).error("JavaScript cannot hold this character").hint("write it as \\0").into())
        }
        None => Ok(with_portable_powers(script)),
    }
}
