//! GIF: as few colours as hold the fidelity, and only the pixels that change.
//!
//! The palette gives each changed pixel one or two entries that are good enough, and [`lzw`] picks whichever compress best.

mod clear;
mod container;
mod lzw;
mod row_group;
mod screen;
#[cfg(test)]
mod tests;

use std::io;

use self::clear::ClearCanvas;
use self::container::Container;
use self::screen::Screen;
use super::encoder::{AnimationInfo, Encoder, Frame, Sink};
use super::palette::{Choice, Fitter, Palette};

/// The encoder of GIF files.
pub struct Gif<'a> {
    fitter: Fitter,
    /// Only a clear canvas has one.
    clear_canvas: Option<ClearCanvas>,
    /// They are compressed while the next are mapped, since compressing can use only one thread for a small frame.
    waiting: Vec<MappedFrames>,
    screen: Screen,
    container: Container<'a>,
}

/// Frames that share a palette, with the choices for each of their strips.
struct MappedFrames {
    frames: Vec<Frame>,
    choices: Vec<Vec<Vec<Choice>>>,
    palette: Palette,
}

impl<'a> Gif<'a> {
    pub fn new(info: AnimationInfo, out: Sink<'a>) -> Self {
        Self {
            fitter: Fitter::new(&info),
            clear_canvas: info.is_clear.then(|| ClearCanvas::new(&info)),
            waiting: Vec::new(),
            screen: Screen::new(&info),
            container: Container::new(info, out),
        }
    }
}

impl Encoder for Gif<'_> {
    fn encode(&mut self, mut frames: Vec<Frame>) -> io::Result<()> {
        let Self { fitter, clear_canvas, waiting, screen, container } = self;
        let written;
        let earlier = std::mem::take(waiting);
        (written, *waiting) = rayon::join(
            || write(earlier, screen, container),
            || {
                if let Some(clear_canvas) = clear_canvas {
                    frames.iter_mut().for_each(|frame| clear_canvas.cut(&mut frame.patch));
                }
                map(frames, fitter)
            },
        );
        written
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        write(self.waiting, &mut self.screen, &mut self.container)?;
        self.container.finish()
    }
}

fn map(mut rest: Vec<Frame>, fitter: &mut Fitter) -> Vec<MappedFrames> {
    let mut mapped = Vec::new();
    while !rest.is_empty() {
        let choices = fitter.map_some(&rest);
        let frames = rest.drain(..choices.len()).collect();
        mapped.push(MappedFrames { frames, choices, palette: fitter.palette().clone() });
    }
    mapped
}

fn write(mapped: Vec<MappedFrames>, screen: &mut Screen, container: &mut Container) -> io::Result<()> {
    for MappedFrames { frames, choices, palette } in mapped {
        container.use_palette(&palette);
        for (frame, choices) in frames.iter().zip(&choices) {
            container.add(screen.show(&frame.patch, choices, &palette), frame.until)?;
        }
    }
    Ok(())
}
