//! Where a panel's pictures come from. The later stages see a panel only as a [`PictureSource`].

mod blank;
mod interface;
mod simulated;
mod sketch_backlog;
mod sketch_canvas;
mod sketch_fades;
mod sketch_run;
mod sketch_view;
mod sketched;

pub use interface::{Findings, PanelDrawing, PanelInfo, PictureSource, Sources};

use self::simulated::SimulatedSource;
use self::sketched::SketchSource;
use crate::scene::Scene;

/// A source for each of a scene's panels, not yet started.
pub fn open(scene: &Scene) -> Sources<'_> {
    open_keeping(scene, false)
}

/// As [`open`]. If it `keeps_vectors`, no source turns marks into an image just to save time.
pub fn open_keeping(scene: &Scene, keeps_vectors: bool) -> Sources<'_> {
    let sources = scene.models.iter().map(|model| match &model.sketch {
        Some(sketch) => {
            Box::new(SketchSource::new(model, sketch, &scene.output, keeps_vectors)) as Box<dyn PictureSource>
        }
        None => Box::new(SimulatedSource::new(model)),
    });
    sources.collect()
}
