//! Writes the pixels of a lossless WebP image as Huffman-coded symbols: literals, cached colours and copies.

use std::cmp::Reverse;
use std::sync::LazyLock;

use crate::encode::bits::Bits;
use crate::encode::lz::{Bucket, HuffmanCode, Matched, PackedLengths};

pub const LONGEST_COPY: usize = 4096;
pub const FURTHEST_COPY: usize = (1 << 20) - NEARBY;
/// The first alphabet holds the levels of green, then the lengths of copies, and then the slots of the cache.
const FIRST_LENGTH: usize = 256;
const FIRST_SLOT: usize = FIRST_LENGTH + 24;
const DISTANCE_SYMBOLS: usize = 40;
/// So many nearby pixels have short codes for their distance.
const NEARBY: usize = 120;
const LENGTH_ORDER: [u8; 19] = [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// What some pixels are for.
#[derive(Clone, Copy)]
pub enum PixelRole {
    /// A transform's data, such as a palette.
    Table,
    /// The image itself, which ends the transforms. With 0 bits it has no cache.
    Picture { cache_bits: u32 },
}

/// One thing that the stream says.
#[derive(Clone, Copy)]
enum Vp8lSymbol {
    Literal(u32),
    Cached(u16),
    Copy { length: u16, distance_code: u32 },
}

/// The code of each nearby pixel, by its rows up and its columns to the left, from -7. The nearest has the lowest.
static NEARBY_CODES: LazyLock<[[u8; 16]; 8]> = LazyLock::new(|| {
    let all = (0..8_i32).flat_map(|up| (-7..=8).map(move |left| [up, left]));
    let mut offsets: Vec<_> = all.filter(|&[up, left]| up > 0 || left > 0).collect();
    offsets.sort_by_key(|&[up, left]| (up * up + left * left, Reverse(up), Reverse(left)));
    let mut codes = [[0; 16]; 8];
    (0..).zip(offsets).for_each(|(code, [up, left])| codes[up as usize][(left + 7) as usize] = code);
    codes
});

/// From 0.
fn distance_code(distance: usize, width: usize) -> u32 {
    let [up, left] = if distance < width { [0, distance] } else { [distance / width, distance % width] };
    let code = match (up, left) {
        (0..8, 0..=8) => NEARBY_CODES[up][left + 7].into(),
        (0..7, _) if width - left <= 7 => NEARBY_CODES[up + 1][7 - (width - left)].into(),
        _ => NEARBY + distance - 1,
    };
    code as u32
}

/// The colours that a decoder has seen last, by their hashes.
struct ColourCache {
    /// They start as transparent.
    slots: Vec<u32>,
    bits: u32,
}

impl ColourCache {
    /// Puts a pixel in its slot, and gives that if it was there already.
    #[inline]
    fn see(&mut self, pixel: u32) -> Option<u16> {
        let [red, green, blue, alpha] = pixel.to_le_bytes();
        let slot = u32::from_be_bytes([alpha, red, green, blue]).wrapping_mul(0x1e35_a7bd) >> (32 - self.bits);
        (std::mem::replace(&mut self.slots[slot as usize], pixel) == pixel).then_some(slot as u16)
    }
}

/// The symbols of an image, and how often each of the five alphabets uses each of its own.
struct CountedSymbols {
    symbols: Vec<Vp8lSymbol>,
    counts: [Vec<u32>; 5],
}

impl CountedSymbols {
    /// Where it is inlined the kind of symbol is known, which a later pass would have to guess.
    #[inline(always)]
    fn push(&mut self, symbol: Vp8lSymbol) {
        let [green, red, blue, alpha, distances] = &mut self.counts;
        match symbol {
            Vp8lSymbol::Literal(pixel) => {
                let levels = pixel.to_le_bytes().map(usize::from);
                red[levels[0]] += 1;
                green[levels[1]] += 1;
                blue[levels[2]] += 1;
                alpha[levels[3]] += 1;
            }
            Vp8lSymbol::Cached(slot) => green[FIRST_SLOT + usize::from(slot)] += 1,
            Vp8lSymbol::Copy { length, distance_code } => {
                green[FIRST_LENGTH + length_bucket(length).symbol()] += 1;
                distances[Bucket::of(distance_code, 1).symbol()] += 1;
            }
        }
        self.symbols.push(symbol);
    }
}

fn symbols_of(matched: &Matched<u32>, transform: impl Fn(u32) -> u32, cache_bits: u32) -> CountedSymbols {
    let slots = if cache_bits > 0 { 1 << cache_bits } else { 0 };
    let mut cache = (cache_bits > 0).then(|| ColourCache { slots: vec![0; slots], bits: cache_bits });
    let mut symbols = CountedSymbols {
        symbols: Vec::with_capacity(2 * matched.literal_count()),
        counts: [FIRST_SLOT + slots, 256, 256, 256, DISTANCE_SYMBOLS].map(|size| vec![0; size]),
    };
    let mut last_transparent = None;
    for (literals, copied, distance) in matched.steps() {
        for (place, value) in literals.clone().zip(&matched.values[literals]) {
            let pixel = transform(*value);
            let Some(cache) = &mut cache else {
                symbols.push(Vp8lSymbol::Literal(pixel));
                continue;
            };
            let earlier = if pixel == 0 { last_transparent.replace(place) } else { None };
            match (cache.see(pixel), earlier.filter(|earlier| place - earlier <= FURTHEST_COPY)) {
                (Some(slot), _) => symbols.push(Vp8lSymbol::Cached(slot)),
                // One transparent literal would make every other spend a bit on its alpha.
                (None, Some(earlier)) => symbols
                    .push(Vp8lSymbol::Copy { length: 1, distance_code: distance_code(place - earlier, matched.width) }),
                (None, None) => symbols.push(Vp8lSymbol::Literal(pixel)),
            }
        }
        for start in copied.clone().step_by(LONGEST_COPY) {
            let length = (copied.end - start).min(LONGEST_COPY) as u16;
            symbols.push(Vp8lSymbol::Copy { length, distance_code: distance_code(distance, matched.width) });
        }
        // A run's pixel is in the cache already.
        if let Some(cache) = cache.as_mut().filter(|_| distance > 1) {
            matched.values[copied].chunk_by(|a, b| a == b).for_each(|run| _ = cache.see(transform(run[0])));
        }
    }
    symbols
}

/// `transform` gives the pixel that stands for each value.
pub fn write(matched: &Matched<u32>, transform: impl Fn(u32) -> u32, role: PixelRole, bits: &mut Bits) {
    let cache_bits = match role {
        PixelRole::Table => {
            bits.push(0, 1);
            0
        }
        PixelRole::Picture { cache_bits } => {
            // No more transforms, then the cache, and then one set of codes for the whole image.
            bits.push(0, 1);
            bits.push(cache_bits << 1 | u32::from(cache_bits > 0), if cache_bits > 0 { 5 } else { 1 });
            bits.push(0, 1);
            cache_bits
        }
    };
    let CountedSymbols { symbols, counts } = symbols_of(matched, transform, cache_bits);
    let [green, red, blue, alpha, distances] = counts.map(|mut counts| write_code(&mut counts, bits));
    bits.reserve(2 * symbols.len());
    for symbol in symbols {
        match symbol {
            Vp8lSymbol::Literal(pixel) => {
                let levels = pixel.to_le_bytes().map(usize::from);
                green.write(levels[1], bits);
                red.write(levels[0], bits);
                blue.write(levels[2], bits);
                alpha.write(levels[3], bits);
            }
            Vp8lSymbol::Cached(slot) => green.write(FIRST_SLOT + usize::from(slot), bits),
            Vp8lSymbol::Copy { length, distance_code } => {
                green.write_bucket(FIRST_LENGTH, length_bucket(length), bits);
                distances.write_bucket(0, Bucket::of(distance_code, 1), bits);
            }
        }
    }
}

#[inline]
fn length_bucket(length: u16) -> Bucket {
    Bucket::of(u32::from(length) - 1, 1)
}

/// Describes the best code for these counts, and gives it.
fn write_code(counts: &mut [u32], bits: &mut Bits) -> HuffmanCode {
    let used: Vec<u32> = (0..).zip(&*counts).filter(|(_, count)| **count > 0).map(|used| used.0).take(3).collect();
    if used.len() <= 2 && used.iter().all(|symbol| *symbol < 256) {
        list_symbols(used.first().map_or(0, |first| *first), used.get(1).copied(), bits);
        return HuffmanCode::new(counts);
    }
    let code = HuffmanCode::complete(counts);
    let lengths = PackedLengths::new(code.used_lengths());
    bits.push(0, 1);
    lengths.write_code(&LENGTH_ORDER, bits);
    // It says how many items follow, so that the unused symbols at the end need none.
    let count = lengths.item_count() as u32 - 2;
    let pairs = (count | 1).ilog2() / 2;
    bits.push(pairs << 1 | 1, 4);
    bits.push(count, 2 + 2 * pairs);
    lengths.write_items(bits);
    code
}

/// The short form of a code that has one or two symbols.
fn list_symbols(first: u32, second: Option<u32>, bits: &mut Bits) {
    bits.push(1, 1);
    bits.push(second.is_some().into(), 1);
    bits.push((first > 1).into(), 1);
    bits.push(first, if first > 1 { 8 } else { 1 });
    second.into_iter().for_each(|second| bits.push(second, 8));
}
