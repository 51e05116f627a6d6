//! The parts of an H.264 stream that are plain bits: the parameter sets, each slice's header, and the units around them.

use super::tables::INTER_CONTEXT_SET;

/// Chroma has a quantiser that is this much finer than that of luma.
pub const CHROMA_FINER: u8 = 2;
const MAIN_PROFILE: u32 = 77;
const FRAME_NUMBER_BITS: u32 = 8;
/// The first byte of each kind of unit. All are needed as references.
const INTER_SLICE: u8 = 0x41;
const KEY_SLICE: u8 = 0x65;
const SEQUENCE_PARAMETERS: u8 = 0x67;
const PICTURE_PARAMETERS: u8 = 0x68;

/// Bits, from the highest of each byte down.
#[derive(Default)]
struct HeaderBits {
    bytes: Vec<u8>,
    count: u32,
}

impl HeaderBits {
    fn bits(&mut self, value: u32, count: u32) -> &mut Self {
        for bit in (0..count).rev() {
            self.bytes.resize(self.count as usize / 8 + 1, 0);
            self.bytes[self.count as usize / 8] |= (value >> bit & 1) as u8 * (0x80 >> (self.count % 8));
            self.count += 1;
        }
        self
    }

    fn flag(&mut self, flag: bool) -> &mut Self {
        self.bits(flag.into(), 1)
    }

    /// As an Exp-Golomb code.
    fn unsigned(&mut self, number: u32) -> &mut Self {
        self.bits(number + 1, 2 * (number + 1).ilog2() + 1)
    }

    fn signed(&mut self, number: i32) -> &mut Self {
        self.unsigned(zigzag(number))
    }
}

/// Counts 0, 1, -1, 2, -2 and so on.
pub fn zigzag(number: i32) -> u32 {
    2 * number.unsigned_abs() - u32::from(number > 0)
}

/// Adds a unit after a start code, and breaks up whatever in it would look like one.
pub fn write_unit(unit: &[u8], out: &mut Vec<u8>) {
    out.extend([0, 0, 0, 1]);
    for &byte in unit {
        if byte <= 3 && out.ends_with(&[0, 0]) {
            out.push(3);
        }
        out.push(byte);
    }
}

/// What a decoder needs before a key picture. `level` is ten times its number.
pub fn parameter_sets(size: [u32; 2], level: u8) -> Vec<u8> {
    let mut out = Vec::new();
    write_unit(&sequence_parameters(size, level), &mut out);
    write_unit(&picture_parameters(), &mut out);
    out
}

fn sequence_parameters(size: [u32; 2], level: u8) -> Vec<u8> {
    let mut unit = HeaderBits::default();
    unit.bits(SEQUENCE_PARAMETERS.into(), 8).bits(MAIN_PROFILE, 8).bits(0x40, 8).bits(level.into(), 8).unsigned(0);
    // Pictures are shown in the order that they come, and each refers only to the last.
    unit.unsigned(FRAME_NUMBER_BITS - 4).unsigned(2).unsigned(1).flag(false);
    let [columns, rows] = size.map(|side| side.div_ceil(16));
    unit.unsigned(columns - 1).unsigned(rows - 1).flag(true).flag(true);
    // It is cropped on the right and at the bottom, in pairs of pixels.
    unit.flag(true).unsigned(0).unsigned((16 * columns - size[0]) / 2).unsigned(0).unsigned((16 * rows - size[1]) / 2);
    // Its pixels are square, and its colours are BT.709's, in the limited range.
    unit.flag(true).flag(true).bits(1, 8).flag(false);
    unit.flag(true).bits(5, 3).flag(false).flag(true).bits(1, 8).bits(1, 8).bits(1, 8);
    // It has no other place for chroma, no timing, no buffer model and no fields.
    unit.bits(0, 5);
    // A decoder need hold no picture back.
    unit.flag(true).flag(true).unsigned(0).unsigned(0).unsigned(15).unsigned(15).unsigned(0).unsigned(1);
    unit.flag(true);
    unit.bytes
}

fn picture_parameters() -> Vec<u8> {
    let mut unit = HeaderBits::default();
    // It uses CABAC, one group of slices, one reference, and no weights.
    unit.bits(PICTURE_PARAMETERS.into(), 8).unsigned(0).unsigned(0).flag(true).flag(false);
    unit.unsigned(0).unsigned(0).unsigned(0).bits(0, 3);
    unit.signed(0).signed(0).signed(-i32::from(CHROMA_FINER));
    // Slices say how they are deblocked.
    unit.flag(true).flag(false).flag(false);
    unit.flag(true);
    unit.bytes
}

/// Where a picture lies in its video.
#[derive(Clone, Copy)]
pub struct PicturePlace {
    /// How many key pictures came before the last.
    pub keys_before: u32,
    /// It is 0 for a key picture, which refers to no other.
    pub since_key: u32,
}

impl PicturePlace {
    pub fn is_key(self) -> bool {
        self.since_key == 0
    }
}

pub fn slice_header(place: PicturePlace, first_macroblock: usize, quantiser: u8) -> Vec<u8> {
    let mut unit = HeaderBits::default();
    let (kind, slice_type) = if place.is_key() { (KEY_SLICE, 2) } else { (INTER_SLICE, 0) };
    unit.bits(kind.into(), 8).unsigned(first_macroblock as u32).unsigned(slice_type).unsigned(0);
    unit.bits(place.since_key, FRAME_NUMBER_BITS);
    if place.is_key() {
        unit.unsigned(place.keys_before % 2).bits(0, 2);
    } else {
        // The list of references is the usual one.
        unit.bits(0, 3).unsigned(INTER_CONTEXT_SET);
    }
    unit.signed(i32::from(quantiser) - 26);
    // Deblocking stays within the slice, so that slices need not wait for each other.
    unit.unsigned(2).signed(0).signed(0);
    let padding = unit.count.next_multiple_of(8) - unit.count;
    unit.bits(u32::MAX, padding);
    unit.bytes
}
