//! Tells a comment that holds a scene from any other, and takes its TOML out.

use std::sync::Arc;

use crate::diagnostic::{Result, Source, Span, closest};

const OUR_NAME: &str = "chickrender";

/// The word after `chickrender`.
#[derive(Clone, Copy, PartialEq)]
pub enum CommentKind {
    /// It runs JavaScript from the lesson.
    Sketch,
    Scene,
}

/// A comment that holds a scene.
pub struct SceneComment {
    pub kind: CommentKind,
    /// Its first two words.
    pub heading: Span,
    pub toml: Arc<Source>,
}

/// Whether a text is worth reading as a lesson. This is quick, and errs towards yes.
pub fn may_hold_scenes(text: &str) -> bool {
    text.split("<!--").skip(1).any(|comment| is_our_name(first_word(comment).1))
}

/// Nothing, if it is some other comment. One that is nearly ours is an error, or its figure would never be checked.
pub fn scene_comment(comment: &Span) -> Option<Result<SceneComment>> {
    let part =
        |start: usize, end: usize| Span::new(&comment.source, comment.range.start + start..comment.range.start + end);
    let text = comment.text();
    let (after_name, name) = first_word(text.strip_prefix("<!--")?);
    let (rest, word) = first_word(after_name);
    if !is_our_name(name) {
        return None;
    }
    let heading = part(text.len() - after_name.len() - name.len(), text.len() - rest.len());
    let Some(meant) = closest(word, &["sketch", "scene"]) else {
        let more = after_name.lines().next().unwrap_or_default().trim_end_matches("-->");
        let is_prose = more.split_whitespace().count() > 1 && !more.contains('=');
        let error = heading.error("this comment does not say what it holds");
        let hint = "start it with `chickrender sketch` to run the code above, or with `chickrender scene`";
        return (!is_prose).then(|| Err(error.hint(hint).into()));
    };
    if !name.eq_ignore_ascii_case(OUR_NAME) || !word.eq_ignore_ascii_case(meant) {
        let error = heading.error(format!("`{name} {word}` does not start a figure"));
        return Some(Err(error.hint(format!("did you mean `{OUR_NAME} {meant}`?")).into()));
    }
    let Some(toml) = rest.strip_suffix("-->") else {
        let hint = "end it with `-->`; in a list or a quotation, start each of its lines as the first starts";
        return Some(Err(heading.error("this comment is never closed").hint(hint).into()));
    };
    let start = heading.range.end - comment.range.start;
    Some(Ok(SceneComment {
        kind: if meant == "sketch" { CommentKind::Sketch } else { CommentKind::Scene },
        // Some close a comment with three dashes.
        toml: Source::joined(vec![part(start, start + toml.trim_end_matches('-').len())]),
        heading,
    }))
}

fn is_our_name(word: &str) -> bool {
    closest(word, &[OUR_NAME]).is_some()
}

/// What follows the first word, and that word.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(|letter: char| letter.is_whitespace() || matches!(letter, '-' | ':'));
    let (word, rest) = text.split_at(text.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(text.len()));
    (rest, word)
}
