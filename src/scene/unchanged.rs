//! Tells whether a later save of a lesson has left one of its figures as it was.

use std::sync::Arc;

use super::loaded::Scene;
use crate::diagnostic::Source;
use crate::lesson::{CodeLanguage, LessonScene, LinkedFigure};

impl Scene {
    /// Whether a comment says what its own did, below the same code. JavaScript that it does not run may differ.
    pub(crate) fn is_unchanged_in(&self, newer: &LessonScene) -> bool {
        let Some(own) = self.origin.comment.as_deref() else { return false };
        let is_run = |block: &Arc<Source>| self.blocks_run.iter().any(|run| Arc::ptr_eq(run, block));
        let scripts_now = code_above(newer, CodeLanguage::JavaScript);
        let mut scripts_then = own.code_above(CodeLanguage::JavaScript).enumerate();
        (own.kind, &own.toml.text) == (newer.kind, &newer.toml.text)
            && own.figures.iter().map(link_of).eq(newer.figures.iter().map(link_of))
            && code_above(own, CodeLanguage::Toml) == code_above(newer, CodeLanguage::Toml)
            && scripts_then.all(|(place, block)| !is_run(block) || scripts_now.get(place) == Some(&&block.text[..]))
    }
}

fn code_above(comment: &LessonScene, language: CodeLanguage) -> Vec<&str> {
    comment.code_above(language).map(|block| &block.text[..]).collect()
}

fn link_of(figure: &LinkedFigure) -> (&str, Option<&str>) {
    (&figure.name, figure.alt.as_deref())
}
