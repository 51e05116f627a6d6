//! Runs a sketch up to the end of frame 1, since its canvas decides what a scene's formulas mean.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::colour::Rgba;
use crate::diagnostic::Result;
use crate::picture::Mark;
use crate::raster::Offscreen;
use crate::scene::assets::Assets;
use crate::scene::model::{HeadStart, Opening, Sketch};
use crate::sketch::{Artwork, FrameInput, Program, Seen, Session};
use crate::vector::Vec2;

/// The commonest colour is looked for among about this many pixels along each side.
const SAMPLES: u32 = 32;

/// `first_input` is what frame 1 will be given, on a canvas of some size.
pub fn open(
    program: Program,
    scale: f64,
    first_input: impl FnOnce(Vec2, &mut Assets) -> Result<FrameInput>,
    assets: &mut Assets,
) -> Result<Sketch> {
    let program = Arc::new(program);
    let mut session = Session::start(&program, scale)?;
    let begun = session.next().and_then(|set_up| {
        let input = first_input(set_up.size.units, assets)?;
        session.ask(input.clone());
        Ok((VecDeque::from([set_up, session.next()?]), input))
    });
    session.files().iter().for_each(|path| assets.files.note(path));
    let (frames, input) = begun?;
    let first = &frames[1];
    let size = first.size;
    let [width, height] = size.pixels();
    if width == 0 || height == 0 {
        let message = format!("the sketch's canvas is {width} x {height} pixels");
        return Err(program.span.error(message).hint("give createCanvas() a width and a height of 1 or more").into());
    }
    let mut artwork = Artwork::default();
    artwork.apply(&frames[0].additions);
    let is_opaque_at_start = artwork.is_surely_opaque();
    artwork.apply(&first.additions);
    let (paper, is_opaque) = paper_of(&artwork, size.pixels());
    let opening = Opening {
        size,
        frame_rate: first.frame_rate,
        description: first.description.clone(),
        paper,
        is_opaque: [is_opaque_at_start, is_opaque],
    };
    Ok(Sketch {
        program,
        opening,
        head_start: Some(HeadStart { session, scale, input, frames }).into(),
        timeout: None.into(),
    })
}

/// The colour that lettering must stand out against, and whether the artwork covers every pixel.
fn paper_of(artwork: &Artwork, size: [u32; 2]) -> (Option<Rgba>, bool) {
    let is_backdrop = |mark: &Mark| {
        let [left, top, right, bottom] = mark.geometry.bounds();
        2.0 * (right - left) * (bottom - top) > size[0] as f32 * size[1] as f32
    };
    if artwork.is_surely_opaque() && !artwork.marks().any(is_backdrop) {
        return (Some(artwork.background()), true);
    }
    let mut offscreen = Offscreen::new(size);
    artwork.catch_up(&mut Seen::default()).paint_on(&mut offscreen, 1.0);
    let mut counts = BTreeMap::new();
    let [columns, rows] = size.map(|side| (0..side).step_by(side.div_ceil(SAMPLES) as usize));
    for y in rows {
        columns.clone().for_each(|x| *counts.entry(offscreen.pixel(x, y)).or_insert(0) += 1);
    }
    let commonest = counts.into_iter().max_by_key(|counted| counted.1).map(|counted| counted.0);
    (commonest.filter(|colour| colour.alpha() == 255), offscreen.is_opaque())
}
