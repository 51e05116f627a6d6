//! The functions that a sketch calls in Rust. Each file has a table of them, under the names that JavaScript sees.

mod call;
pub mod colours;
pub mod context;
pub mod files;
mod host;
pub mod numbers;
pub mod pixels;
pub mod shapes;
pub mod text;
pub mod transforms;

pub use call::{NativeFunction, NativeMethod, add_functions, add_methods, add_methods_by_id, vector_of};
pub use host::{SketchDice, SketchHost, Thrown, text_of};
