//! Joins the stages: a scene goes in, and a file's bytes come out.

mod animation;
mod api;
mod blank;
mod cues;
mod dry_run;
mod flatten;
mod formats;
mod legibility;
mod lockstep;
mod numbers;
mod playback;
mod request;
mod run;
mod schedule;
mod shown_texts;
mod still;
#[cfg(test)]
mod tests;
mod trails;
mod validate;
mod vector;
mod vector_marks;
mod vector_text;
mod window;

pub use api::{Placement, SpeedChange, Timeline, WorldView};
pub use dry_run::DryRun;
pub use playback::Playback;
pub use request::{Render, Rendered};
