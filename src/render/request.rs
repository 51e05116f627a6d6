//! What a render is given, and what it reports when it is done.

use crate::raster::Shortcuts;
use crate::scene::Scene;

/// What is called after each step.
pub type Progress<'a> = &'a (dyn Fn() + Sync);

/// One scene on its way to one file.
pub struct Render<'a> {
    pub scene: &'a Scene,
    pub progress: Progress<'a>,
    pub shortcuts: Shortcuts,
}

impl<'a> Render<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, progress: &|| (), shortcuts: Shortcuts::default() }
    }
}

/// What a render made.
#[derive(Clone, Debug, Default)]
pub struct Rendered {
    /// The width and height in pixels. CSV has none.
    pub size: Option<[u32; 2]>,
    /// How many pictures it shows.
    pub pictures: usize,
    /// How long one play lasts, if it plays.
    pub seconds: Option<f64>,
    /// What its author should know, though the figure is right.
    pub notes: Vec<String>,
}
