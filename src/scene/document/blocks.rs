//! Finds the blocks of code that a scene in a lesson names, by counting upwards from its comment.

use std::sync::Arc;

use super::node::Node;
use crate::diagnostic::{Result, Source, Span};
use crate::lesson::{CodeLanguage, LessonScene};

/// How mdBook, MkDocs and Quarto include a file.
const INCLUDES: [&str; 3] = ["{{#include ", "--8<-- ", "{{< include "];

/// The blocks that a `blocks` key names, in its order.
pub fn named_blocks(key: &Node, language: CodeLanguage, lesson: Option<&LessonScene>) -> Result<Vec<Arc<Source>>> {
    let Some(lesson) = lesson else {
        let error = key.span.error("only a comment in a Markdown lesson has blocks of code above it");
        return Err(error.hint("name files instead, in `sketch.files` or `extends`").into());
    };
    let block = |number: &Node| block_above(lesson, language, number.whole_within(1, u32::MAX)?, &number.span);
    key.one_or_many().iter().map(block).collect()
}

/// The block that a comment takes if it names none.
pub fn nearest_block(lesson: &LessonScene, language: CodeLanguage) -> Result<Arc<Source>> {
    block_above(lesson, language, 1, &lesson.heading)
}

/// A site generator fills these in, and we do not.
fn refuse_includes(code: &Arc<Source>) -> Result<()> {
    let Some((at, mark)) = INCLUDES.iter().find_map(|mark| code.text.match_indices(mark).next()) else { return Ok(()) };
    let error = Span::new(code, at..at + mark.len()).error("this block takes its code from another file");
    Err(error
        .hint("start the comment with `chickrender scene`, and name that file in `sketch.files` or `extends`")
        .into())
}

fn block_above(lesson: &LessonScene, language: CodeLanguage, number: u32, asker: &Span) -> Result<Arc<Source>> {
    if let Some(code) = lesson.code_above(language).nth(number as usize - 1) {
        return refuse_includes(code).map(|()| code.clone());
    }
    let (name, other_use) = match language {
        CodeLanguage::JavaScript => ("js", "a scene with no code starts with `chickrender scene`"),
        CodeLanguage::Toml => ("toml", "JavaScript is run by `chickrender sketch`, and named by `sketch.blocks`"),
    };
    let error = match lesson.code_above(language).count() {
        0 => asker
            .error(format!("there is no `{name}` block above this comment"))
            .hint(format!("put the code above it, in a fence that starts ```{name}"))
            .hint(other_use),
        count => asker
            .error(format!("there is no `{name}` block {number} above this comment"))
            .hint(format!("the nearest is 1, and the furthest is {count}")),
    };
    Err(error.into())
}
