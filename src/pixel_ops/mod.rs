//! What p5 does to whole images: filters, resizing, masks and blurs, on pixels that are not premultiplied.

mod filters;
mod gaussian;
mod neighbours;
mod peaked_blur;
mod stretch;
#[cfg(test)]
mod tests;

pub use filters::{Filter, filter, filter_canvas};
pub use gaussian::gaussian_blur;
pub use stretch::{mask, resize};
