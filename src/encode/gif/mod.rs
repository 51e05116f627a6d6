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
use std::sync::Arc;

use self::clear::ClearCanvas;
use self::container::Container;
use self::screen::{Image, Screen};
use super::encoder::{AnimationInfo, Encoder, Frame, OtherWork, Sink};
use super::palette::{Choice, Fitter, Palette};

/// The encoder of GIF files.
pub struct Gif<'a> {
    fitter: Fitter,
    /// Only a clear canvas has one.
    clear_canvas: Option<ClearCanvas>,
    /// They are compressed while the next are mapped.
    waiting: Vec<MappedFrame>,
    screen: Screen,
    container: Container<'a>,
}

/// A frame whose strips have given up their pixels for choices.
struct MappedFrame {
    frame: Frame,
    choices: Vec<Vec<Choice>>,
    palette: Arc<Palette>,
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
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()> {
        self.encode_beside(frames, &mut || ())
    }

    fn encode_beside(&mut self, mut frames: Vec<Frame>, other: OtherWork) -> io::Result<()> {
        let Self { fitter, clear_canvas, waiting, screen, container } = self;
        let mapped = std::mem::take(waiting);
        let map_next = || {
            if let Some(clear_canvas) = clear_canvas {
                frames.iter_mut().for_each(|frame| clear_canvas.cut(&mut frame.patch));
            }
            *waiting = map(frames, fitter);
        };
        let images = compress(&mapped, screen, map_next, other);
        for (MappedFrame { frame, palette, .. }, image) in mapped.iter().zip(images) {
            container.use_palette(palette);
            container.add(image, frame.until)?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.encode(Vec::new())?;
        self.container.finish()
    }
}

fn map(mut rest: Vec<Frame>, fitter: &mut Fitter) -> Vec<MappedFrame> {
    let mut mapped = Vec::new();
    while !rest.is_empty() {
        let choices = fitter.map_some(&rest);
        let palette = Arc::new(fitter.palette().clone());
        let frames = rest.drain(..choices.len()).zip(choices);
        for (mut frame, choices) in frames {
            frame.patch.strips.iter_mut().for_each(|strip| strip.pixels = Vec::new());
            mapped.push(MappedFrame { frame, choices, palette: palette.clone() });
        }
    }
    mapped
}

/// Each frame depends on the one before, so to use two threads, the second half starts from what can be foreseen.
/// Neither half can be shared out, so each thread starts with one, and takes up the two other jobs afterwards.
fn compress(
    frames: &[MappedFrame],
    screen: &mut Screen,
    job: impl FnOnce() + Send,
    other_job: OtherWork,
) -> Vec<Option<Image>> {
    let show = |frames: &[MappedFrame], screen: &mut Screen| -> Vec<_> {
        frames.iter().map(|mapped| screen.show(&mapped.frame.patch, &mapped.choices, &mapped.palette)).collect()
    };
    let (first, second) = frames.split_at(frames.len() / 2);
    if !screen.is_worth_copying(first.len(), first.iter().map(|mapped| screen::pixel_count(&mapped.choices)).sum()) {
        return rayon::join(|| rayon::join(|| show(frames, screen), job).0, other_job).0;
    }
    let mut copy = screen.clone();
    let show_second = || {
        first.iter().for_each(|mapped| screen.pass_over(&mapped.frame.patch, &mapped.choices, &mapped.palette));
        show(second, screen)
    };
    let (mut images, later_images) =
        rayon::join(|| rayon::join(|| show(first, &mut copy), job).0, || rayon::join(show_second, other_job).0);
    screen.fill_in_from(&copy);
    images.extend(later_images);
    images
}
