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
use super::palette::Fitter;

/// The encoder of GIF files.
pub struct Gif<'a> {
    fitter: Fitter,
    screen: Screen,
    /// Only a clear canvas has one.
    clear_canvas: Option<ClearCanvas>,
    container: Container<'a>,
}

impl<'a> Gif<'a> {
    pub fn new(info: AnimationInfo, out: Sink<'a>) -> Self {
        Self {
            fitter: Fitter::new(&info),
            screen: Screen::new(&info),
            clear_canvas: info.is_clear.then(|| ClearCanvas::new(&info)),
            container: Container::new(info, out),
        }
    }
}

impl Encoder for Gif<'_> {
    fn encode(&mut self, mut frames: Vec<Frame>) -> io::Result<()> {
        if let Some(clear_canvas) = &mut self.clear_canvas {
            frames.iter_mut().for_each(|frame| clear_canvas.cut(&mut frame.patch));
        }
        let mut rest = &frames[..];
        while !rest.is_empty() {
            let mapped = self.fitter.map_some(rest);
            let palette = self.fitter.palette();
            self.container.use_palette(palette);
            for (frame, choices) in rest.iter().zip(&mapped) {
                self.container.add(self.screen.show(&frame.patch, choices, palette), frame.until)?;
            }
            rest = &rest[mapped.len()..];
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.container.finish()
    }
}
