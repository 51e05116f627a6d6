//! Joins the stages: a scene goes in, and a file's bytes come out.

mod animation;
mod api;
mod blank;
mod flatten;
mod formats;
mod lockstep;
mod numbers;
mod request;
mod run;
mod schedule;
mod still;
#[cfg(test)]
mod tests;
mod trails;
mod validate;
mod vector;
mod vector_marks;
mod window;

pub use api::Placement;
pub use request::{Render, Rendered};
