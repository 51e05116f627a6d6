//! LZW for pixels that may each be written in more than one way.
//!
//! The encoder follows whichever choice extends the string that it is matching, and tells the caller
//! which it took. Long runs of one entry are crossed a whole code at a time.

use std::cell::RefCell;
use std::hint::select_unpredictable as select;

use crate::encode::bits::Bits;
use crate::encode::palette::{CAPACITY, Choice, TRANSPARENT};

const MOST_CODES: usize = 4096;
const WIDEST_CODE: u32 = MOST_CODES.ilog2();
/// A full dictionary is judged after each block of this many codes. It is kept if they hold this share of the pixels
/// that as many held while it filled.
const BLOCK_CODES: usize = 512;
const PERCENT_TO_KEEP: usize = 96;
/// A row has a cache line to spare, so that the same code does not fall into the same set of the cache in each.
const ROW_LENGTH: usize = MOST_CODES + 32;

/// For each entry and code, the code of the longer string, or 0. The entry comes first, since it is known sooner, and
/// since a few entries are most of a frame.
type LongerCodes = [u16; CAPACITY * ROW_LENGTH];

/// Kept from image to image, and left empty, because making it would cost more than a small image.
struct Dictionary {
    longer: Box<LongerCodes>,
    /// The rows that have been written to. Fresh memory that is read first is mapped twice, which halts every thread.
    touched_rows: usize,
    /// For each string that was ended, its code and, from bit 16, the next entry. So this
    /// is the output, and it also undoes the learning. Past `MOST_CODES`, nothing was learnt.
    places: Box<[u32; 2 * MOST_CODES]>,
    /// For each entry, the codes of 1, 2, 3 ... of it, as far as they have been looked for.
    runs: Vec<Vec<u16>>,
    /// For each code in `runs`, its length. For any other, anything.
    run_lengths: Box<[u16; MOST_CODES]>,
}

thread_local! {
    static DICTIONARY: RefCell<Dictionary> = RefCell::new(Dictionary {
        longer: bytemuck::zeroed_slice_box(CAPACITY * ROW_LENGTH).try_into().expect("it has that length"),
        touched_rows: 0,
        places: Box::new([0; _]),
        runs: vec![Vec::new(); CAPACITY],
        run_lengths: Box::new([0; _]),
    });
}

/// An LZW encoder, part of the way through its pixels.
pub struct Lzw<'a> {
    longer: &'a mut LongerCodes,
    places: &'a mut [u32; 2 * MOST_CODES],
    runs: &'a mut [Vec<u16>],
    run_lengths: &'a mut [u16; MOST_CODES],
    out: Bits,
    has_filled: bool,
    entry_bits: u32,
    /// The string matched so far. The clear code has no longer strings, so it stands for the empty one.
    code: usize,
    /// The next place in `places`, which is also the next code if there is room for one.
    next_code: usize,
    /// The value of `next_code` at which the dictionary is judged.
    block_end: usize,
    /// The changed pixels that were written: in all, before this block, and while the dictionary filled.
    pixels: usize,
    pixels_before_block: usize,
    pixels_to_fill: usize,
}

/// Where some pixels lie in their image.
#[derive(Clone, Copy)]
pub struct PiecePlace {
    pub is_first: bool,
    pub is_last: bool,
}

/// Compresses the pixels that `feed` gives. An image's data is the bits of all its pieces.
pub fn compress(entry_bits: u8, place: PiecePlace, feed: impl FnOnce(&mut Lzw)) -> Bits {
    DICTIONARY.with_borrow_mut(|Dictionary { longer, touched_rows, places, runs, run_lengths }| {
        let clear = 1 << entry_bits;
        if *touched_rows < clear {
            longer[*touched_rows * ROW_LENGTH..clear * ROW_LENGTH].fill(0);
            *touched_rows = clear;
        }
        let mut lzw = Lzw {
            longer,
            places,
            runs: &mut runs[..clear],
            run_lengths,
            out: if place.is_first { start(entry_bits.into()) } else { Bits::default() },
            has_filled: false,
            entry_bits: entry_bits.into(),
            code: clear,
            // Ending the empty string takes up a place that is never written.
            next_code: clear + 1,
            block_end: MOST_CODES,
            pixels: 0,
            pixels_before_block: 0,
            pixels_to_fill: 0,
        };
        feed(&mut lzw);
        lzw.finish(place)
    })
}

/// The size of an image's smallest code, and its first clear code.
fn start(entry_bits: u32) -> Bits {
    let mut bits = Bits::default();
    bits.push(entry_bits, 8);
    bits.push(1 << entry_bits, entry_bits + 1);
    bits
}

/// Writes the codes that were ended from `next_code` on.
fn write_codes(places: &[u32], mut next_code: usize, code_of: impl Fn(u32) -> u32, out: &mut Bits) {
    let mut rest = places;
    while !rest.is_empty() {
        let width = code_width(next_code);
        let count = if width == WIDEST_CODE { rest.len() } else { rest.len().min((1 << width) + 1 - next_code) };
        out.push_all(&rest[..count], width, &code_of);
        rest = &rest[count..];
        next_code += count;
    }
}

/// A decoder widens its codes as soon as the next string that it learns might need it.
fn code_width(next_code: usize) -> u32 {
    (usize::BITS - (next_code - 1).leading_zeros()).min(WIDEST_CODE)
}

#[inline(always)]
fn slot_of(code: usize, entry: u8) -> usize {
    usize::from(entry) * ROW_LENGTH + code % MOST_CODES
}

#[inline(always)]
fn look_up(longer: &LongerCodes, code: usize, entry: u8) -> u16 {
    longer[slot_of(code, entry)]
}

fn code_of(place: u32) -> u32 {
    place & 0xffff
}

impl Lzw<'_> {
    fn first_code(&self) -> usize {
        (1 << self.entry_bits) + 2
    }

    fn write_block(&mut self) {
        let start = if self.block_end == MOST_CODES { self.first_code() } else { MOST_CODES };
        write_codes(&self.places[start..self.next_code], start, code_of, &mut self.out);
    }

    /// A piece ends with a clear code, so that more can follow, and the last with the end code.
    fn finish(mut self, place: PiecePlace) -> Bits {
        self.places[self.next_code] = self.code as u32;
        self.next_code += 1;
        if place.is_first && place.is_last && !self.has_filled {
            self.out = self.with_fewest_bits();
        } else {
            self.write_block();
            self.out.push((1 << self.entry_bits) + u32::from(place.is_last), code_width(self.next_code));
        }
        self.forget();
        self.out
    }

    /// A whole image that uses only early entries can start with shorter codes.
    fn with_fewest_bits(&self) -> Bits {
        let places = &self.places[self.first_code()..self.next_code];
        let clear = 1 << self.entry_bits;
        let codes = places.iter().map(|place| code_of(*place));
        let highest = codes.fold(0, |highest, code| highest.max(if code < clear { code } else { 0 }));
        let new_clear = (highest + 1).next_power_of_two().max(4);
        let renumber = |place: u32| match code_of(place) {
            code if code < clear => code,
            code => code - (clear - new_clear),
        };
        let mut out = start(new_clear.ilog2());
        let first_code = new_clear as usize + 2;
        write_codes(places, first_code, renumber, &mut out);
        out.push(new_clear + 1, code_width(first_code + places.len()));
        out
    }

    fn forget(&mut self) {
        for &place in &self.places[self.first_code() - 1..self.next_code.min(MOST_CODES)] {
            self.longer[slot_of(place as usize, (place >> 16) as u8)] = 0;
        }
        self.runs.iter_mut().for_each(Vec::clear);
        self.next_code = self.first_code();
        self.block_end = MOST_CODES;
    }

    #[cold]
    fn end_block(&mut self, pixels: usize) {
        self.write_block();
        self.has_filled = true;
        let in_block = pixels - std::mem::replace(&mut self.pixels_before_block, pixels);
        let codes_to_fill = MOST_CODES - self.first_code();
        if self.block_end == MOST_CODES {
            self.pixels_to_fill = in_block;
        } else if 100 * in_block * codes_to_fill <= PERCENT_TO_KEEP * self.pixels_to_fill * BLOCK_CODES {
            self.out.push(1 << self.entry_bits, WIDEST_CODE);
            return self.forget();
        }
        self.next_code = MOST_CODES;
        self.block_end = MOST_CODES + BLOCK_CODES;
    }

    #[inline(always)]
    fn longer(&self, code: usize, entry: u8) -> usize {
        look_up(self.longer, code, entry).into()
    }

    /// Ends the string `code`, learns it with `entry` added, and gives the string that `entry` starts.
    /// So many `pixels` have been written besides those that are counted.
    #[inline(always)]
    fn restart(&mut self, code: usize, entry: u8, pixels: usize) -> usize {
        if self.next_code < MOST_CODES {
            self.longer[slot_of(code, entry)] = self.next_code as u16;
        }
        self.places[self.next_code % self.places.len()] = u32::from(entry) << 16 | code as u32;
        self.next_code += 1;
        if self.next_code == self.block_end {
            self.end_block(self.pixels + pixels);
        }
        entry.into()
    }

    /// Writes pixels that have changed, and notes in `shown` what each then shows. One that shows a good enough entry
    /// already may be transparent: as a last resort, or if it `PREFERS_TRANSPARENT`, as the first.
    #[inline(always)]
    pub fn changed<const PREFERS_TRANSPARENT: bool>(&mut self, choices: &[Choice], shown: &mut [u8]) {
        let shown = &mut shown[..choices.len()];
        let may_stay = |[first, second]: Choice, shown: u8| (shown == first) | (shown == second);
        let mut code = self.code;
        let mut pixel = 0;
        while let Some(&choice @ [first, second]) = choices.get(pixel) {
            let [by_first, by_second, by_transparent] =
                [first, second, TRANSPARENT].map(|entry| look_up(self.longer, code, entry));
            let by_staying = |shown: u8| select(may_stay(choice, shown), by_transparent, 0);
            if PREFERS_TRANSPARENT && by_staying(shown[pixel]) != 0 {
                code = by_transparent.into();
            } else if by_first | by_second != 0 {
                code = select(by_first != 0, by_first, by_second).into();
                shown[pixel] = select(by_first != 0, first, second);
            } else if !PREFERS_TRANSPARENT && by_staying(shown[pixel]) != 0 {
                code = by_transparent.into();
            } else {
                let next = (pixel + 1).min(choices.len() - 1);
                let goes_on = |entry: u8| {
                    let [first, second] = choices[next];
                    look_up(self.longer, entry.into(), first) | look_up(self.longer, entry.into(), second) != 0
                };
                // A new string starts with the second choice only if that alone is known to go on.
                let entry = select(goes_on(second) & !goes_on(first), second, first);
                let stays = PREFERS_TRANSPARENT & may_stay(choice, shown[pixel]) & may_stay(choices[next], shown[next]);
                shown[pixel] = select(stays, shown[pixel], entry);
                code = self.restart(code, select(stays, TRANSPARENT, entry), pixel);
            }
            pixel += 1;
        }
        self.pixels += choices.len();
        self.code = code;
    }

    /// Writes a run of one entry.
    #[inline(always)]
    pub fn fill(&mut self, entry: u8, mut count: usize) {
        let mut code = self.code;
        let mut length = usize::from(self.run_lengths[code % MOST_CODES]);
        // A string that began with something else is followed pixel by pixel, to its end.
        if self.runs[usize::from(entry)].get(length.wrapping_sub(1)) != Some(&(code as u16)) {
            while count > 0
                && let longer @ 1.. = self.longer(code, entry)
            {
                code = longer;
                count -= 1;
            }
            length = 0;
        }
        while count > 0 {
            if length > 0 {
                let run = self.known_run(entry, length + count);
                let reached = run.len().min(length + count);
                code = run[reached - 1].into();
                count -= reached - length;
            }
            if count > 0 {
                code = self.restart(code, entry, 0);
                count -= 1;
                length = 1;
            }
        }
        self.code = code;
    }

    /// The codes of 1, 2, 3 ... of an entry: all that have been learnt, or at least `wanted`.
    #[inline(always)]
    fn known_run(&mut self, entry: u8, wanted: usize) -> &[u16] {
        let run = &mut self.runs[usize::from(entry)];
        while run.len() < wanted {
            let longer = |longest: &u16| look_up(self.longer, (*longest).into(), entry);
            let code = match run.last().map(longer) {
                None => entry.into(),
                Some(0) => break,
                Some(longer) => longer,
            };
            run.push(code);
            self.run_lengths[usize::from(code) % MOST_CODES] = run.len() as u16;
        }
        run
    }
}
