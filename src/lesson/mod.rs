//! Finds the scenes in a Markdown lesson: each comment, the code above it, and the images below it.

mod comment;
mod dialects;
mod figures;
mod link;
mod markdown;

pub use comment::{CommentKind, may_hold_scenes};
pub use figures::{LessonScene, scenes_in};
pub use link::LinkedFigure;
pub use markdown::CodeLanguage;
