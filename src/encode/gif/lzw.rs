//! LZW for pixels that may each be written in more than one way.
//!
//! The encoder follows whichever choice extends the string that it is matching, and tells the caller
//! which it took. Long runs of one entry are crossed a whole code at a time.

use std::cell::RefCell;
use std::hint::select_unpredictable as select;

use crate::encode::bits::Bits;
use crate::encode::palette::{CAPACITY, Choice, TRANSPARENT};

const MOST_CODES: usize = 4096;
const TABLE_LENGTH: usize = MOST_CODES * CAPACITY;

/// An image's data, as far as its first clear code.
pub fn start(entry_bits: u8) -> Bits {
    let mut bits = Bits::default();
    bits.push(entry_bits.into(), 8);
    bits.push(1 << entry_bits, u32::from(entry_bits) + 1);
    bits
}

/// Kept from image to image, and left empty, because making it would cost more than a small image.
struct Dictionary {
    /// For each code and entry, the code of the longer string, or 0.
    longer: Box<[u16; TABLE_LENGTH]>,
    /// For each code since the last clear, the place in `longer` that names it. That holds the
    /// code which was ended to learn it, so this is also the output, and undoes the learning.
    places: Box<[u32; MOST_CODES]>,
    /// For each entry, the codes of 1, 2, 3 ... of it, as far as they have been looked for.
    runs: Vec<Vec<u16>>,
    /// For each code in `runs`, its length. For any other, anything.
    run_lengths: Box<[u16; MOST_CODES]>,
}

thread_local! {
    static DICTIONARY: RefCell<Dictionary> = RefCell::new(Dictionary {
        longer: bytemuck::zeroed_slice_box(TABLE_LENGTH).try_into().expect("it has that length"),
        places: Box::new([0; MOST_CODES]),
        runs: vec![Vec::new(); CAPACITY],
        run_lengths: Box::new([0; MOST_CODES]),
    });
}

/// An LZW encoder, part of the way through its pixels.
pub struct Lzw<'a> {
    longer: &'a mut [u16; TABLE_LENGTH],
    places: &'a mut [u32; MOST_CODES],
    runs: &'a mut [Vec<u16>],
    run_lengths: &'a mut [u16; MOST_CODES],
    out: Bits,
    entry_bits: u32,
    next_code: usize,
    /// The string matched so far. The clear code has no longer strings, so it stands for the empty one.
    code: usize,
}

/// Compresses the pixels that `feed` gives. The bits end with a clear code, so that more can follow,
/// or with the end code if this `is_last`.
pub fn compress(entry_bits: u8, is_last: bool, feed: impl FnOnce(&mut Lzw)) -> Bits {
    DICTIONARY.with_borrow_mut(|Dictionary { longer, places, runs, run_lengths }| {
        let clear = 1 << entry_bits;
        let runs = &mut runs[..clear];
        let out = Bits::default();
        let mut lzw = Lzw {
            longer,
            places,
            runs,
            run_lengths,
            out,
            entry_bits: entry_bits.into(),
            next_code: clear + 2,
            code: clear,
        };
        feed(&mut lzw);
        lzw.flush(lzw.code, clear + usize::from(is_last));
        lzw.out
    })
}

impl Lzw<'_> {
    /// Writes every code since the last clear, then `last` and `ending`, and forgets what was learnt.
    fn flush(&mut self, last: usize, ending: usize) {
        let first = (1 << self.entry_bits) + 2;
        // A decoder widens its codes as soon as the next string that it learns might need it.
        let width = |next_code: usize| (usize::BITS - (next_code - 1).leading_zeros()).min(12);
        self.out.reserve(2 * (self.next_code - first) + 8);
        for (next_code, &place) in (first..).zip(&self.places[first..self.next_code]) {
            self.out.push(place >> self.entry_bits, width(next_code));
            self.longer[place as usize % TABLE_LENGTH] = 0;
        }
        self.out.push(last as u32, width(self.next_code));
        self.out.push(ending as u32, width(self.next_code + 1));
        self.runs.iter_mut().for_each(Vec::clear);
        self.next_code = first;
    }

    #[inline(always)]
    fn place(&self, code: usize, entry: u8) -> usize {
        (code << self.entry_bits | usize::from(entry)) % TABLE_LENGTH
    }

    #[inline(always)]
    fn longer(&self, code: usize, entry: u8) -> usize {
        self.longer[self.place(code, entry)].into()
    }

    /// Ends the string `code`, learns it with `entry` added, and gives the string that `entry` starts.
    #[inline(always)]
    fn restart(&mut self, code: usize, entry: u8) -> usize {
        let clear = 1 << self.entry_bits;
        if self.next_code >= MOST_CODES {
            self.flush(code, clear);
        } else if code != clear {
            let place = self.place(code, entry);
            self.longer[place] = self.next_code as u16;
            self.places[self.next_code] = place as u32;
            self.next_code += 1;
        }
        entry.into()
    }

    /// Writes pixels that have changed, and notes in `shown` what each then shows.
    #[inline]
    pub fn changed(&mut self, choices: &[Choice], shown: &mut [u8]) {
        let mut code = self.code;
        for (pixel, (&[first, second], shown)) in choices.iter().zip(shown).enumerate() {
            let by_first = self.longer(code, first);
            let by_second = self.longer(code, second);
            if by_first | by_second != 0 {
                code = select(by_first != 0, by_first, by_second);
                *shown = select(by_first != 0, first, second);
                continue;
            }
            let by_staying = select((*shown == first) | (*shown == second), self.longer(code, TRANSPARENT), 0);
            if by_staying != 0 {
                code = by_staying;
                continue;
            }
            // A new string starts with the second choice only if that alone is known to go on.
            let [next_first, next_second] = choices[(pixel + 1).min(choices.len() - 1)];
            let goes_on =
                |entry: u8| self.longer(entry.into(), next_first) | self.longer(entry.into(), next_second) != 0;
            *shown = if goes_on(second) & !goes_on(first) { second } else { first };
            code = self.restart(code, *shown);
        }
        self.code = code;
    }

    /// Writes a few pixels just as they are.
    #[inline]
    pub fn exactly(&mut self, entries: &[u8]) {
        for &entry in entries {
            self.code = match self.longer(self.code, entry) {
                0 => self.restart(self.code, entry),
                longer => longer,
            };
        }
    }

    /// Writes a run of one entry.
    #[inline]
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
                code = self.restart(code, entry);
                count -= 1;
                length = 1;
            }
        }
        self.code = code;
    }

    /// The codes of 1, 2, 3 ... of an entry: all that have been learnt, or at least `wanted`.
    #[inline]
    fn known_run(&mut self, entry: u8, wanted: usize) -> &[u16] {
        let run = usize::from(entry);
        while self.runs[run].len() < wanted {
            let code = match self.runs[run].last().map(|longest| self.longer((*longest).into(), entry)) {
                None => run,
                Some(0) => break,
                Some(longer) => longer,
            };
            self.runs[run].push(code as u16);
            self.run_lengths[code % MOST_CODES] = self.runs[run].len() as u16;
        }
        &self.runs[run]
    }
}
