//! Writes a matched rectangle as the zlib stream of a PNG's rows.

use bytemuck::Pod;

use crate::encode::bits::Bits;
use crate::encode::lz::{Bucket, HuffmanCode, Matched, PackedLengths, PixelValue};

/// The limits of a copy, in bytes.
const SHORTEST: usize = 3;
pub const LONGEST: usize = 258;
pub const FURTHEST: usize = 32_768;
/// The first alphabet holds the bytes, then the end of the block, and then the lengths of copies.
const END_OF_BLOCK: usize = 256;
const FIRST_LENGTH: usize = 257;
const LENGTH_SYMBOLS: usize = 29;
const DISTANCE_SYMBOLS: usize = 30;
const LENGTH_ORDER: [u8; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
/// A window of 32 KiB, and then the bits that start the last block, which has codes of its own.
const ZLIB_HEADER: u32 = 0x5e78;
const LAST_DYNAMIC_BLOCK: u32 = 0b101;
const COLOUR_HASH_BITS: u32 = 12;

/// One thing that the stream says.
#[derive(Clone, Copy)]
enum DeflateSymbol {
    Byte(u8),
    Copy { length: u16, distance: u16 },
}

/// What has been done to the values of every row.
#[derive(Clone, Copy, PartialEq)]
pub enum RowFilter {
    None = 0,
    Paeth = 4,
}

pub fn compress<T: PixelValue + Pod>(matched: &Matched<T>, filter: RowFilter) -> Vec<u8> {
    let rows = Rows::of(matched, filter);
    let symbols = rows.symbols(matched);
    let mut bits = Bits::default();
    bits.reserve(2 * symbols.len());
    bits.push(ZLIB_HEADER, 16);
    write_block(&symbols, &mut bits);
    let mut stream = bits.into_bytes();
    stream.extend(zlib_rs::adler32::adler32(1, &rows.bytes).to_be_bytes());
    stream
}

/// A rectangle as a decoder inflates it, with a byte before each row that names its filter.
struct Rows {
    bytes: Vec<u8>,
    width: usize,
    pixel_bytes: usize,
    filter: RowFilter,
}

impl Rows {
    fn of<T: PixelValue + Pod>(matched: &Matched<T>, filter: RowFilter) -> Self {
        let mut bytes = Vec::with_capacity(size_of_val(&matched.values[..]) + matched.height());
        for row in matched.values.chunks(matched.width) {
            bytes.push(filter as u8);
            bytes.extend_from_slice(bytemuck::cast_slice(row));
        }
        Self { bytes, width: matched.width, pixel_bytes: size_of::<T>(), filter }
    }

    /// Where a pixel's bytes start.
    #[inline]
    fn offset(&self, pixel: usize) -> usize {
        pixel * self.pixel_bytes + (pixel as u32 / self.width as u32) as usize + 1
    }

    #[inline]
    fn row_bytes(&self) -> u32 {
        (self.width * self.pixel_bytes + 1) as u32
    }

    /// The pixel that a byte is of, or that follows it.
    #[inline]
    fn pixel_at(&self, offset: usize) -> usize {
        let [row, column] = [offset as u32 / self.row_bytes(), offset as u32 % self.row_bytes()].map(|n| n as usize);
        row * self.width + column.saturating_sub(1) / self.pixel_bytes
    }

    fn symbols<T: PixelValue>(&self, matched: &Matched<T>) -> Vec<DeflateSymbol> {
        let mut symbols = Vec::with_capacity(2 * matched.literal_count());
        let are_colours = self.pixel_bytes >= SHORTEST && self.filter == RowFilter::None;
        let mut last_seen = vec![0; if are_colours { 1 << COLOUR_HASH_BITS } else { 0 }];
        let mut done = 0;
        for (literals, copied, distance) in matched.steps() {
            for pixel in literals {
                let start = self.offset(pixel);
                symbols.extend((done < start).then_some(DeflateSymbol::Byte(self.filter as u8)));
                done = start + self.pixel_bytes;
                // A colour has enough bytes to be worth copying alone.
                let hash = matched.values[pixel].into().wrapping_mul(0x9e37_79b1) >> (32 - COLOUR_HASH_BITS);
                let earlier = last_seen.get_mut(hash as usize).map_or(0, |seen| std::mem::replace(seen, start as u32));
                let distance = start - earlier as usize;
                let own = &self.bytes[start..start + size_of::<T>()];
                if earlier > 0 && distance <= FURTHEST && *own == self.bytes[start - distance..][..size_of::<T>()] {
                    self.push_copy(start, own.len(), distance, &mut symbols);
                } else {
                    symbols.extend(own.iter().copied().map(DeflateSymbol::Byte));
                }
            }
            if !copied.is_empty() {
                let end = self.offset(copied.end - 1) + self.pixel_bytes;
                self.copy(done, end, distance, &mut symbols);
                done = end;
            }
        }
        symbols
    }

    /// The byte before each row may break a copy of pixels into several of bytes.
    fn copy(&self, mut start: usize, end: usize, pixels_back: usize, symbols: &mut Vec<DeflateSymbol>) {
        while start < end {
            let pixel = self.pixel_at(start);
            let across_rows = self.offset(pixel) - self.offset(pixel - pixels_back);
            let mut distance = pixels_back * self.pixel_bytes;
            let mut length = self.common_length(start, distance, end);
            if across_rows != distance && length < end - start {
                let other = self.common_length(start, across_rows, end);
                if other > length {
                    distance = across_rows;
                    length = other;
                }
            }
            if length < SHORTEST {
                symbols.push(DeflateSymbol::Byte(self.bytes[start]));
                start += 1;
                continue;
            }
            self.push_copy(start, length, distance, symbols);
            start += length;
        }
    }

    /// It takes in the literals before it that it can, such as an opaque pixel's alpha.
    #[inline]
    fn push_copy(&self, mut start: usize, mut length: usize, distance: usize, symbols: &mut Vec<DeflateSymbol>) {
        while let Some(&DeflateSymbol::Byte(byte)) = symbols.last()
            && start > distance
            && self.bytes[start - distance - 1] == byte
        {
            symbols.pop();
            start -= 1;
            length += 1;
        }
        while length > 0 {
            let part = if length <= LONGEST { length } else { LONGEST.min(length - SHORTEST) };
            symbols.push(DeflateSymbol::Copy { length: part as u16, distance: distance as u16 });
            length -= part;
        }
    }

    /// How many of the bytes from `start` to `end` a copy can give.
    #[inline]
    fn common_length(&self, start: usize, distance: usize, end: usize) -> usize {
        if distance > start.min(FURTHEST) {
            return 0;
        }
        let own = &self.bytes[start..end];
        let source = &self.bytes[start - distance..end - distance];
        let pairs = own.as_chunks::<32>().0.iter().zip(source.as_chunks::<32>().0);
        let whole = 32 * pairs.take_while(|(a, b)| a == b).count();
        whole + own[whole..].iter().zip(&source[whole..]).take_while(|(a, b)| a == b).count()
    }
}

#[inline]
fn length_bucket(length: u16) -> Bucket {
    if usize::from(length) == LONGEST {
        return Bucket::alone(LENGTH_SYMBOLS as u8 - 1);
    }
    Bucket::of(u32::from(length) - SHORTEST as u32, 2)
}

#[inline]
fn distance_bucket(distance: u16) -> Bucket {
    Bucket::of(u32::from(distance) - 1, 1)
}

fn write_block(symbols: &[DeflateSymbol], bits: &mut Bits) {
    let mut counts = [0; FIRST_LENGTH + LENGTH_SYMBOLS];
    let mut distance_counts = [0; DISTANCE_SYMBOLS];
    counts[END_OF_BLOCK] = 1;
    for symbol in symbols {
        match *symbol {
            DeflateSymbol::Byte(byte) => counts[usize::from(byte)] += 1,
            DeflateSymbol::Copy { length, distance } => {
                counts[FIRST_LENGTH + length_bucket(length).symbol()] += 1;
                distance_counts[distance_bucket(distance).symbol()] += 1;
            }
        }
    }
    let code = HuffmanCode::complete(&mut counts);
    let distances = HuffmanCode::complete(&mut distance_counts);
    bits.push(LAST_DYNAMIC_BLOCK, 3);
    bits.push((code.used_lengths().len() - FIRST_LENGTH) as u32, 5);
    bits.push(distances.used_lengths().len() as u32 - 1, 5);
    let lengths = PackedLengths::new(&[code.used_lengths(), distances.used_lengths()].concat());
    lengths.write_code(&LENGTH_ORDER, bits);
    lengths.write_items(bits);
    for symbol in symbols {
        match *symbol {
            DeflateSymbol::Byte(byte) => code.write(byte.into(), bits),
            DeflateSymbol::Copy { length, distance } => {
                code.write_bucket(FIRST_LENGTH, length_bucket(length), bits);
                distances.write_bucket(0, distance_bucket(distance), bits);
            }
        }
    }
    code.write(END_OF_BLOCK, bits);
}
