//! Encodes some whole rows of macroblocks, which need nothing from the rest of their picture.

use super::cabac::{BinSink, Cabac};
use super::choice::CodingChoice;
use super::deblock::deblock;
use super::headers::{PicturePlace, slice_header};
use super::macroblock::{AdjacentMacroblocks, Macroblock};
use super::quantiser::Quantiser;
use super::reference::ReferencePicture;
use super::residual::{Coding, ResidualCoder};
use super::samples::MacroblockSamples;
use super::syntax::MacroblockSyntax;

/// An error in what does not change would stay, so there a bit is worth as little as at a quantiser this much finer.
const STILL_FINER: u8 = 10;

/// What all the slices of a picture share.
pub struct PictureTask<'a> {
    pub wanted: [&'a [u8]; 3],
    pub columns: usize,
    pub place: PicturePlace,
    /// The usual quantiser, and that of each macroblock that has changed.
    pub quantiser: u8,
    pub quantisers: &'a [Option<u8>],
    pub reference: &'a ReferencePicture,
    /// How the last picture was coded.
    pub earlier: &'a [Macroblock],
}

/// One slice's share of what is written.
pub struct SliceRows<'a> {
    pub first_row: usize,
    /// They start as the last picture.
    pub decoded: [&'a mut [u8]; 3],
    pub macroblocks: &'a mut [Macroblock],
    /// Whether each macroblock may have come to differ from the last picture.
    pub touched: &'a mut [bool],
}

impl SliceRows<'_> {
    /// Gives the slice's unit.
    pub fn encode(mut self, task: &PictureTask) -> Vec<u8> {
        let PictureTask { columns, place, quantiser, .. } = *task;
        let first = self.first_row * columns;
        let mut cabac = Cabac::new(slice_header(place, first, quantiser), place.is_key(), quantiser);
        let mut last_quantiser = quantiser;
        let mut has_stepped = false;
        let places =
            (0..self.macroblocks.len() / columns).flat_map(|row| (0..columns).map(move |column| [column, row]));
        for (number, at) in places.enumerate() {
            if number > 0 {
                cabac.put_no_end();
            }
            let around = AdjacentMacroblocks::after(&self.macroblocks[..number], at[0], columns);
            let syntax = MacroblockSyntax { around, is_key: place.is_key(), last_quantiser, has_stepped };
            let mut own = Macroblock::STILL;
            if task.quantisers[first + number].is_none() && around.skip_vector() == [0; 2] {
                syntax.write_skip(true, &mut cabac);
            } else {
                let coding = self.choose(task, syntax, &cabac, at);
                own = coding.macroblock;
                syntax.write_header(&own, &mut cabac);
                syntax.write_levels(&own, &coding.levels, &mut cabac);
                coding.decode().write(&mut self.decoded, columns, at);
            }
            if !own.has_levels() {
                own.quantiser = last_quantiser;
            }
            has_stepped = std::mem::replace(&mut last_quantiser, own.quantiser) != own.quantiser;
            self.touched[number] = !own.is_still();
            self.macroblocks[number] = own;
        }
        deblock(&mut self.decoded, self.macroblocks, columns, self.touched);
        cabac.finish()
    }

    fn choose(
        &self,
        task: &PictureTask,
        syntax: MacroblockSyntax,
        cabac: &Cabac,
        [column, row_in_slice]: [usize; 2],
    ) -> Coding {
        let columns = task.columns;
        let at = [column, self.first_row + row_in_slice];
        let place = at[1] * columns + column;
        let quantiser = task.quantisers[place];
        let choice = CodingChoice {
            syntax,
            coder: ResidualCoder {
                wanted: &MacroblockSamples::read(task.wanted, columns, at),
                quantiser: Quantiser::get(quantiser.unwrap_or(task.quantiser.saturating_sub(STILL_FINER))),
                odds: &cabac.odds,
            },
            reference: task.reference,
            at,
            decoded: [self.decoded[0], self.decoded[1], self.decoded[2]],
            columns,
            row_in_slice,
            earlier_vectors: [0, 1, columns]
                .map(|step| task.earlier.get(place + step).map_or([[0; 2]; 4], |other| other.vectors)),
        };
        if quantiser.is_some() { choice.best() } else { choice.stay() }
    }

    /// Takes its first rows away.
    pub fn split_off(&mut self, rows: usize, columns: usize) -> Self {
        fn take<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            items.split_off_mut(..count).expect("the slices share the picture")
        }
        let count = rows * columns;
        let [luma, blue, red] = &mut self.decoded;
        self.first_row += rows;
        Self {
            first_row: self.first_row - rows,
            decoded: [take(luma, 256 * count), take(blue, 64 * count), take(red, 64 * count)],
            macroblocks: take(&mut self.macroblocks, count),
            touched: take(&mut self.touched, count),
        }
    }
}
