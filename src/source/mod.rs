//! Where a panel's pictures come from. The later stages see a panel only as a [`PictureSource`].

mod blank;
mod interface;
mod simulated;

pub use interface::{Findings, PanelDrawing, PanelInfo, PictureSource, Sources};

use self::simulated::SimulatedSource;
use crate::scene::Scene;

/// A source for each of a scene's panels, not yet started.
pub fn open(scene: &Scene) -> Sources<'_> {
    scene.models.iter().map(|model| Box::new(SimulatedSource::new(model)) as _).collect()
}
