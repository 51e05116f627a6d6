//! A source that is no simulation, and that decides in each frame whether to wipe, gets true animations and stills.

use std::sync::Mutex;

use image::RgbaImage;

use crate::colour::Rgba;
use crate::draw::Projection;
use crate::encode::{Clock, png};
use crate::pen::Pen;
use crate::picture::{OldPaint, Pane, Viewport};
use crate::plot_ranges::PlotRanges;
use crate::raster::Shortcuts;
use crate::render::run::Run;
use crate::render::trails::{Medium, TrailCanvas};
use crate::render::{Render, animation, flatten};
use crate::rows::GroupRows;
use crate::source::{Findings, PanelDrawing, PanelInfo, PictureSource};
use crate::vector::vec2;
use crate::{Diagnostic, Result, Scene};

const FRAMES: u32 = 12;

/// Leaves one more white dot at each frame, and at every fourth wipes first, with the frame as its red.
struct Dots {
    frame: u32,
    viewport: Viewport,
    ranges: PlotRanges,
}

impl PictureSource for Dots {
    fn info(&self) -> PanelInfo<'_> {
        PanelInfo {
            may_be_flat: false,
            size: vec2(130.0, 10.0),
            background: Rgba::opaque(0, 0, 0),
            least_fade: Some(0),
            sample_caption: None,
            needs_rehearsal: false,
        }
    }

    fn restart(&mut self, viewport: Viewport, _: &PlotRanges) -> Result<()> {
        self.frame = 0;
        self.viewport = viewport;
        Ok(())
    }

    fn step(&mut self, _: bool) -> Result<()> {
        self.frame += 1;
        Ok(())
    }

    fn start_lap(&mut self) {
        self.frame = 0;
    }

    fn observe(&mut self, _: crate::pacing::Moment, _: &[f64]) -> Result<()> {
        Ok(())
    }

    fn draw(&mut self) -> Result<PanelDrawing<'_>> {
        let Viewport { area, scale, .. } = self.viewport;
        let mut pen = Pen::new(area.size(), scale);
        pen.disc(vec2(f64::from(10 * self.frame + 5), 5.0), 3.0, 0.0, Rgba::WHITE.into());
        let old_paint = if self.frame.is_multiple_of(4) { OldPaint::Wipe } else { OldPaint::Keep { fade: 0 } };
        let background = Rgba::opaque(self.frame as u8, 0, 0);
        Ok(PanelDrawing {
            canvas: Pane { area, background, backdrop: None, old_paint, marks: pen.finish(), lasting: 1 },
            caption: None,
        })
    }

    fn leave_ghosts(&mut self, _: f64, _: Projection) -> Result<()> {
        Ok(())
    }

    fn rows(&self) -> Vec<GroupRows<'_>> {
        Vec::new()
    }

    fn findings(&self) -> Findings<'_> {
        Findings { plot_ranges: &self.ranges, changed_in_lap: None, outcomes: Vec::new() }
    }

    fn must_run_on(&self) -> bool {
        false
    }

    fn explain_blank(&self) -> Result<Diagnostic> {
        Ok(Diagnostic::new("there are no dots"))
    }
}

fn run_of_dots(scene: &Scene) -> Run<'_> {
    let dots = Dots { frame: 0, viewport: Viewport::EMPTY, ranges: PlotRanges::default() };
    Run::new(scene, vec![Box::new(dots)], 1.0, false, &|| ()).unwrap()
}

#[track_caller]
fn assert_shows_frame(picture: &RgbaImage, frame: u32) {
    let wiped_at = frame - frame % 4;
    for dot in 0..=FRAMES {
        let expected = if (wiped_at..=frame).contains(&dot) { [255; 4] } else { [wiped_at as u8, 0, 0, 255] };
        assert_eq!(picture.get_pixel(10 * dot + 5, 5).0, expected, "dot {dot} at frame {frame}");
    }
}

#[test]
fn an_animation_shows_what_its_unshown_frames_wiped_and_left() {
    let scene = Scene::parse(&format!("frames = {FRAMES}\noutput.every = 3\n[chick]")).unwrap();
    let seen = Mutex::new(Vec::new());
    let keep = |number: usize, file: &[u8]| {
        let frame = scene.shown_frames().nth(number - 1).unwrap();
        assert_shows_frame(&image::load_from_memory(file).unwrap().into_rgba8(), frame);
        seen.lock().unwrap().push(frame);
        Ok(())
    };
    let open = |info| Ok(Box::new(png::Sequence::new(info, &keep)) as _);
    animation::write(&Render::new(&scene), run_of_dots(&scene), Clock::None, open).unwrap();
    assert_eq!(seen.into_inner().unwrap().len(), 4);
}

#[test]
fn stills_show_what_earlier_frames_wiped_and_left_even_after_a_restart() {
    let scene = Scene::parse(&format!("frames = {FRAMES}\n[chick]")).unwrap();
    let mut run = run_of_dots(&scene);
    for frames in [[2, 4, 7, 12], [0, 1, 8, 9]] {
        let mut trails = TrailCanvas::new(run.page(), Medium::Pixels, Shortcuts::default());
        for frame in frames {
            let pixels = flatten::paint(trails.advance_to(&mut run, frame).unwrap(), Shortcuts::default());
            assert_shows_frame(&RgbaImage::from_raw(130, 10, pixels.to_bytes()).unwrap(), frame);
        }
        run.restart().unwrap();
    }
}
