//! An H.264 encoder for figures, whose cost follows what changes: Main profile, CABAC, and one reference picture.
//!
//! It is told which macroblocks have changed and how finely to keep each. The others are skipped unseen. For each that
//! has, [`choice`] weighs predictions from the last picture and from its neighbours, [`residual`] codes what they leave,
//! and [`syntax`] spells that for [`cabac`]. All that a decoder does is done here too, since the next picture is
//! predicted from the result.

mod block_canvas;
mod cabac;
mod choice;
mod deblock;
mod headers;
mod intra;
mod level;
mod macroblock;
mod quantiser;
mod reference;
mod residual;
mod samples;
mod search;
mod slice;
mod syntax;
mod tables;
#[cfg(test)]
mod tests;
mod transform;

use rayon::prelude::*;

use self::headers::write_unit;
pub use self::headers::{PicturePlace, parameter_sets};
pub use self::level::VideoLoad;
use self::macroblock::Macroblock;
use self::reference::ReferencePicture;
use self::slice::{PictureTask, SliceRows};

/// A picture is encoded in parallel slices of about so many changed macroblocks.
const SLICE_MACROBLOCKS: usize = 200;
/// The second slice halves the time, so it is worth its bytes sooner.
const MACROBLOCKS_FOR_TWO_SLICES: usize = 100;

/// The encoder, between two pictures.
pub struct H264 {
    columns: usize,
    /// The last picture as a player shows it, and the same prepared for prediction.
    decoded: [Vec<u8>; 3],
    reference: ReferencePicture,
    /// How it was coded, and room for how the next is.
    earlier: Vec<Macroblock>,
    macroblocks: Vec<Macroblock>,
}

impl H264 {
    /// `size` counts macroblocks.
    pub fn new(size: [usize; 2]) -> Self {
        let count = size[0] * size[1];
        Self {
            columns: size[0],
            decoded: [256, 64, 64].map(|samples| vec![0; samples * count]),
            reference: ReferencePicture::new(size),
            earlier: vec![Macroblock::STILL; count],
            macroblocks: vec![Macroblock::STILL; count],
        }
    }

    /// Gives a picture's units. A macroblock with no quantiser of its own has not changed; in a key picture all have one.
    pub fn encode(
        &mut self,
        wanted: [&[u8]; 3],
        place: PicturePlace,
        quantiser: u8,
        quantisers: &[Option<u8>],
    ) -> Vec<u8> {
        let Self { columns, decoded, reference, earlier, macroblocks } = self;
        let columns = *columns;
        let task = PictureTask { wanted, columns, place, quantiser, quantisers, reference, earlier };
        let mut touched = vec![false; macroblocks.len()];
        let mut rest = SliceRows {
            first_row: 0,
            decoded: decoded.each_mut().map(|plane| &mut plane[..]),
            macroblocks,
            touched: &mut touched,
        };
        let slices: Vec<_> =
            slice_heights(quantisers, columns).into_iter().map(|rows| rest.split_off(rows, columns)).collect();
        let units: Vec<_> = slices.into_par_iter().with_max_len(1).map(|slice| slice.encode(&task)).collect();
        self.reference.update(&self.decoded, &touched);
        std::mem::swap(&mut self.earlier, &mut self.macroblocks);
        let mut sample = Vec::new();
        units.iter().for_each(|unit| write_unit(unit, &mut sample));
        sample
    }
}

/// The rows of each slice. They depend on the picture alone, and not on the number of threads.
fn slice_heights(quantisers: &[Option<u8>], columns: usize) -> Vec<usize> {
    let total = quantisers.iter().flatten().count();
    let count = (total / SLICE_MACROBLOCKS).max(if total < MACROBLOCKS_FOR_TWO_SLICES { 1 } else { 2 });
    let mut heights = vec![0];
    let mut taken = 0;
    for row in quantisers.chunks(columns) {
        if heights.len() < count && taken * count >= total * heights.len() {
            heights.push(0);
        }
        *heights.last_mut().expect("it starts with one") += 1;
        taken += row.iter().flatten().count();
    }
    heights
}
