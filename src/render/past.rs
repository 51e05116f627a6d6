//! Paints the trails that earlier frames leave on a still.

use super::flatten::image_mark;
use super::run::{Run, has_trails};
use super::window::Window;
use crate::colour::Rgba;
use crate::diagnostic::Result;
use crate::draw::Page;
use crate::picture::{Disc, Geometry, Mark, Pane, Picture, Trails};
use crate::raster::{Canvas, Pixels, Shortcuts, Step};
use crate::scene::{Background, Scene};

/// The trails that earlier frames have left.
pub struct Past {
    canvas: Canvas,
    blank: Rgba,
    /// What the canvas last showed. It is empty until there is a trail to show.
    pixels: Pixels,
}

impl Past {
    pub fn new(page: &Page, shortcuts: Shortcuts) -> Self {
        Self {
            canvas: Canvas::new(page.size, page.paper, shortcuts),
            blank: page.paper,
            pixels: Pixels::blank([0, 0], page.paper),
        }
    }

    /// Runs on to a frame, and gives a picture of it that needs no earlier one.
    pub fn reach(&mut self, run: &mut Run, frame: u32) -> Result<Picture> {
        paint_up_to(run, frame, &mut [&mut *self])?;
        Ok(self.freeze(run.picture()?))
    }

    /// A past in which the panes of `picture` that keep trails are all one colour.
    fn flooded(page: &Page, picture: &Picture, colour: Rgba, shortcuts: Shortcuts) -> Self {
        let flood =
            Mark { geometry: Geometry::Disc(Disc { x: 0.0, y: 0.0, radius: 32_768.0, hole: 0.0 }), ink: colour.into() };
        let mut past = Self::new(page, shortcuts);
        let step = variation(picture, false, |_, _| (vec![flood.clone()], Trails { fade: 0, lasting: 1 }));
        past.canvas.paint(&[step]);
        past
    }

    /// Takes a step, and gives its picture with the trails as an image under its own marks.
    fn freeze(&mut self, mut picture: Picture) -> Picture {
        if picture.panes.iter().all(|pane| pane.trails.is_none()) {
            return picture;
        }
        if self.pixels.data.is_empty() {
            self.pixels = Pixels::blank(picture.size, self.blank);
        }
        let fading = variation(&picture, true, |_, trails| (Vec::new(), Trails { lasting: 0, ..trails }));
        let marking = variation(&picture, false, |pane, trails| (pane.marks.clone(), Trails { fade: 0, ..trails }));
        self.canvas.paint(&[fading, marking]).iter().for_each(|patch| self.pixels.apply(patch));
        for pane in picture.panes.iter_mut().filter(|pane| pane.trails.is_some()) {
            pane.marks.insert(0, image_mark(&self.pixels.crop(pane.area)));
            pane.trails = None;
        }
        picture
    }
}

/// A step with the same panes, in which only those that keep trails have marks.
fn variation(picture: &Picture, is_shown: bool, change: impl Fn(&Pane, Trails) -> (Vec<Mark>, Trails)) -> Step {
    let vary = |pane: &Pane| {
        let (marks, trails) = pane.trails.map(|trails| change(pane, trails)).unzip();
        Pane { marks: marks.unwrap_or_default(), trails, ..*pane }
    };
    Step { picture: Picture { size: picture.size, panes: picture.panes.iter().map(vary).collect() }, is_shown }
}

/// How many steps before `frame` are likely to settle its trails, if that is far fewer than all.
pub fn telling_stretch(scene: &Scene, frame: u32) -> Option<u32> {
    let stretch = scene.models.iter().map(|model| steps_to_forget(model.background)).max()?;
    (has_trails(scene) && stretch <= frame / 4).then_some(stretch)
}

/// Comfortably more steps than a trail takes to fade.
fn steps_to_forget(background: Background) -> u32 {
    match background {
        Background::Fading(colour) if colour.alpha() == 0 => u32::MAX,
        Background::Fading(colour) => 16 + (12 * 255 / u32::from(colour.alpha())).min(510),
        _ => 0,
    }
}

/// Paints only the last `stretch` steps, once over black and once over white. Whatever earlier frames
/// left lies between the two, so if they end alike it does not matter. If not, there is no picture.
pub fn reach_by_short_cut(run: &mut Run, frame: u32, stretch: u32, shortcuts: Shortcuts) -> Result<Option<Picture>> {
    while run.frame() != Some(frame - stretch) && run.advance()? {}
    let earlier = run.picture()?;
    let mut black = Past::flooded(&run.page, &earlier, Rgba::opaque(0, 0, 0), shortcuts);
    let mut white = Past::flooded(&run.page, &earlier, Rgba::WHITE, shortcuts);
    paint_up_to(run, frame, &mut [&mut black, &mut white])?;
    let picture = run.picture()?;
    white.freeze(picture.clone());
    let picture = black.freeze(picture);
    Ok((black.pixels.data == white.pixels.data).then_some(picture))
}

/// Runs on to a frame, and adds the trails of the steps before it to each past.
fn paint_up_to(run: &mut Run, frame: u32, pasts: &mut [&mut Past]) -> Result<()> {
    let mut next = || {
        while run.frame() != Some(frame) && run.advance()? {
            if run.has_trails() && run.frame() != Some(frame) {
                return Ok(Some(Step { picture: run.picture()?, is_shown: false }));
            }
        }
        Ok(None)
    };
    loop {
        let window = Window::gather(&mut next)?;
        if window.steps.is_empty() {
            return Ok(());
        }
        for past in &mut *pasts {
            past.canvas.paint(&window.steps);
        }
    }
}
