//! Steps all of a scene's panels together, and draws them when asked.

use crate::diagnostic::{Diagnostic, Result};
use crate::draw::{Artist, Page, Ranges};
use crate::limits;
use crate::picture::{Area, Picture};
use crate::scene::{Background, Scene};
use crate::sim::{Snapshot, State, World};

/// For a run that shows nothing: so small that no page is past the limits.
const UNSEEN_SCALE: f64 = 0.001;

pub type Progress<'a> = &'a (dyn Fn() + Sync);

pub struct Run<'a> {
    scene: &'a Scene,
    progress: Progress<'a>,
    worlds: Vec<World<'a>>,
    /// Empty if nothing will be drawn.
    artists: Vec<Artist<'a>>,
    pub page: Page,
    /// The frame that the worlds are at, once they have been asked for one.
    frame: Option<u32>,
    /// Whether this is the lap that `seamless` runs first.
    is_warming_up: bool,
    /// How the shown lap began, if it should end the same.
    lap_starts: Vec<Snapshot>,
}

impl<'a> Run<'a> {
    pub fn new(scene: &'a Scene, scale: f64, progress: Progress<'a>) -> Result<Self> {
        let page = Page::new(scene, scale)?;
        let ranges = if scene.models.iter().any(Ranges::are_needed) { plot_ranges(scene)? } else { Ranges::default() };
        let artists = scene
            .models
            .iter()
            .zip(&page.cells)
            .map(|(model, cell)| Artist::new(model, cell.canvas, scale, ranges.clone()));
        Self::start(scene, artists.collect(), page, progress)
    }

    /// A run that is only for its numbers.
    pub fn unseen(scene: &'a Scene, progress: Progress<'a>) -> Result<Self> {
        Self::start(scene, Vec::new(), Page::new(scene, UNSEEN_SCALE)?, progress)
    }

    fn start(scene: &'a Scene, artists: Vec<Artist<'a>>, page: Page, progress: Progress<'a>) -> Result<Self> {
        let world = |(number, model)| World::new(model).map_err(|error| scene.in_panel(number, error));
        let worlds = scene.models.iter().enumerate().map(world).collect::<Result<_>>()?;
        Ok(Self {
            scene,
            progress,
            worlds,
            artists,
            page,
            frame: None,
            is_warming_up: scene.output.seamless,
            lap_starts: Vec::new(),
        })
    }

    /// The present frame, unless it belongs to the unseen lap.
    pub fn frame(&self) -> Option<u32> {
        self.frame.filter(|_| !self.is_warming_up)
    }

    pub fn states(&self) -> impl Iterator<Item = &State<'a>> {
        self.worlds.iter().map(|world| &world.state)
    }

    /// Whether every step must be painted, shown or not.
    pub fn has_trails(&self) -> bool {
        has_trails(self.scene)
    }

    /// Goes to the next frame, starting with the set-up, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        let frame = self.frame.map_or(0, |frame| frame + 1);
        if frame > self.scene.frames {
            if std::mem::take(&mut self.is_warming_up) {
                self.lap_starts = self.worlds.iter().map(World::snapshot).collect();
                self.worlds.iter_mut().for_each(World::rewind);
                self.frame = Some(0);
                return Ok(true);
            }
            return Ok(false);
        }
        for (number, world) in self.worlds.iter_mut().enumerate() {
            let in_panel = |error| self.scene.in_panel(number, error);
            if frame > 0 {
                world.step(!self.is_warming_up).map_err(in_panel)?;
            }
            if let Some(artist) = self.artists.get_mut(number) {
                artist.observe(&mut world.state).map_err(in_panel)?;
            }
        }
        self.frame = Some(frame);
        (self.progress)();
        Ok(true)
    }

    pub fn picture(&mut self) -> Result<Picture> {
        let mut panes = Vec::new();
        let mut shapes = 0;
        for (number, (artist, world)) in self.artists.iter_mut().zip(&mut self.worlds).enumerate() {
            let pane = artist.draw(&mut world.state).map_err(|error| self.scene.in_panel(number, error))?;
            shapes += pane.marks.len();
            if shapes > limits::SHAPES {
                let message =
                    format!("the panels are past the limit of {} shapes in a frame", limits::grouped(limits::SHAPES));
                return Err(Diagnostic::new(message).hint("use fewer panels, or a lower `count`").into());
            }
            panes.push(pane);
        }
        self.page.compose(panes.into_iter().zip(self.worlds.iter_mut().map(|world| &mut world.state)))
    }

    /// See [`Artist::leave_ghosts`].
    pub fn leave_ghosts(&mut self, strength: f64) -> Result<()> {
        for (number, (artist, world)) in self.artists.iter_mut().zip(&mut self.worlds).enumerate() {
            artist.leave_ghosts(&mut world.state, strength).map_err(|error| self.scene.in_panel(number, error))?;
        }
        Ok(())
    }

    /// Runs on to the end if anything is still to be checked, and gives any notes for the author.
    pub fn finish(mut self) -> Result<Vec<String>> {
        self.artists.clear();
        let must_end = self.scene.output.seamless || self.scene.models.iter().any(|model| !model.checks.is_empty());
        while must_end && self.advance()? {}
        let jumping = self.worlds.iter().zip(&self.lap_starts).find_map(|(world, start)| world.changed_since(start));
        let note = |body| {
            format!(
                "the loop is not seamless: `{body}` does not end the lap as it began it; make `frames` a multiple of its period"
            )
        };
        Ok(jumping.map(note).into_iter().collect())
    }
}

pub fn has_trails(scene: &Scene) -> bool {
    scene.models.iter().any(|model| matches!(model.background, Background::Fading(_)))
}

/// Runs the scene once without drawing it, to learn what its plots must hold.
fn plot_ranges(scene: &Scene) -> Result<Ranges> {
    let artists = scene.models.iter().map(|model| Artist::new(model, Area::default(), 1.0, Ranges::default()));
    let mut run = Run::start(scene, artists.collect(), Page::new(scene, UNSEEN_SCALE)?, &|| ())?;
    while run.advance()? {}
    let mut ranges = Ranges::default();
    run.artists.iter().for_each(|artist| ranges.join(artist.ranges_seen()));
    Ok(ranges)
}
