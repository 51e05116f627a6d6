//! The last picture as a decoder has it, with its half-pixel samples, from which the next is predicted.

use rayon::prelude::*;

use super::macroblock::MotionVector;
use super::samples::{MacroblockSamples, Square, read_square, set_part, write_square};

/// Each plane of luma has a margin of so many repeats of its edge, and each of chroma half as many.
const MARGIN: usize = 16;
/// How far a block may reach into it.
const MOST_OUTSIDE: i32 = 7;
/// In pixels. Every level allows more.
const LONGEST_VECTOR: i32 = 250;

/// A picture that blocks can be copied from, at any quarter of a pixel.
pub struct ReferencePicture {
    /// In macroblocks.
    size: [usize; 2],
    stride: usize,
    /// The samples at whole pixels, and half a pixel right, down, and both.
    luma: [Vec<u8>; 4],
    chroma: [Vec<u8>; 2],
}

impl ReferencePicture {
    pub fn new(size: [usize; 2]) -> Self {
        let [stride, height] = size.map(|side| 16 * side + 2 * MARGIN);
        let plane = |share: usize| vec![0; stride * height / share];
        Self { size, stride, luma: [1; 4].map(plane), chroma: [4; 2].map(plane) }
    }

    /// Takes the macroblocks of `planes` that are `touched`.
    pub fn update(&mut self, planes: &[Vec<u8>; 3], touched: &[bool]) {
        let columns = self.size[0];
        for place in (0..touched.len()).filter(|place| touched[*place]) {
            let at = [place % columns, place / columns];
            let samples = MacroblockSamples::read([&planes[0], &planes[1], &planes[2]], columns, at);
            store(&samples.luma, &mut self.luma[0], self.size, at);
            self.chroma.iter_mut().zip(&samples.chroma).for_each(|(plane, square)| store(square, plane, self.size, at));
        }
        self.interpolate(touched);
    }

    /// Works in squares that are centred on the corners of macroblocks, since a filter reaches a little way out of one.
    fn interpolate(&mut self, touched: &[bool]) {
        const SQUARES_FOR_A_THREAD: usize = 256;
        let Self { size: [columns, rows], stride, .. } = *self;
        let [whole, halves @ ..] = &mut self.luma;
        let [right, down, both] =
            halves.each_mut().map(|plane| plane[(MARGIN - 8) * stride..].par_chunks_mut(16 * stride));
        let threads = touched.iter().filter(|touched| **touched).count() / SQUARES_FOR_A_THREAD;
        let bands = (0..rows + 1, right, down, both).into_par_iter().with_min_len((rows + 1) / threads.max(1));
        bands.for_each(|(row, right, down, both)| {
            let near = &touched[row.saturating_sub(1) * columns..(row + 1).min(rows) * columns];
            let [upper, lower] = [&near[..columns], &near[near.len() - columns..]];
            let is_touched = |column: usize| column < columns && upper[column] | lower[column];
            for column in (0..=columns).filter(|column| is_touched(*column) || is_touched(column.wrapping_sub(1))) {
                let left = MARGIN - 8 + 16 * column;
                let squares = half_samples(&whole[(MARGIN - 10 + 16 * row) * stride + left - 2..], stride);
                for (square, plane) in squares.iter().zip([&mut *right, &mut *down, &mut *both]) {
                    write_square(square, &mut plane[left..], stride);
                }
            }
        });
    }

    /// The lowest and the highest vector that a macroblock may have. Both are whole pixels.
    #[inline]
    pub fn reach(&self, at: [usize; 2]) -> [MotionVector; 2] {
        let room = |macroblocks: usize| 4 * (16 * macroblocks as i32 + MOST_OUTSIDE).min(LONGEST_VECTOR) as i16;
        [at.map(|place| -room(place)), [0, 1].map(|axis| room(self.size[axis] - 1 - at[axis]))]
    }

    /// The square whose corner is at a pixel, moved.
    #[inline(always)]
    pub fn luma<const N: usize>(&self, corner: [usize; 2], vector: MotionVector) -> Square<N> {
        let [x, y] = in_quarters(corner, vector);
        if (x | y) % 2 == 0 {
            return self.at_half_pixel::<N>(x / 2, y / 2);
        }
        // It is the mean of the two nearest half-pixel samples. On a diagonal, they are those on the pixel's sides.
        let [left, right, top, bottom] = [x / 2, x.div_ceil(2), y / 2, y.div_ceil(2)];
        let [first, second] = if (left + top) % 2 == 0 { [bottom, top] } else { [top, bottom] };
        let mut square = self.at_half_pixel::<N>(left, first);
        for (sample, other) in
            square.as_flattened_mut().iter_mut().zip(self.at_half_pixel::<N>(right, second).as_flattened())
        {
            *sample = ((u16::from(*sample) + u16::from(*other) + 1) >> 1) as u8;
        }
        square
    }

    #[inline(always)]
    fn at_half_pixel<const N: usize>(&self, x: usize, y: usize) -> Square<N> {
        read_square(&self.luma[x % 2 + 2 * (y % 2)][y / 2 * self.stride + x / 2..], self.stride)
    }

    /// The same for chroma, where a vector counts eighths of a sample. `corner` is still that of luma.
    #[inline(always)]
    pub fn chroma<const N: usize>(&self, plane: usize, corner: [usize; 2], vector: MotionVector) -> Square<N> {
        let [x, y] = in_quarters(corner, vector);
        let stride = self.stride / 2;
        let samples = &self.chroma[plane][y / 8 * stride + x / 8..];
        let [right, down] = [x as u16 % 8, y as u16 % 8];
        let weights = [(8 - right) * (8 - down), right * (8 - down), (8 - right) * down, right * down];
        let mut square = read_square::<N>(samples, stride);
        if right | down != 0 {
            let others = [
                read_square::<N>(&samples[1..], stride),
                read_square(&samples[stride..], stride),
                read_square(&samples[stride + 1..], stride),
            ];
            for (at, sample) in square.as_flattened_mut().iter_mut().enumerate() {
                let share = |other: usize| weights[1 + other] * u16::from(others[other].as_flattened()[at]);
                *sample = ((weights[0] * u16::from(*sample) + share(0) + share(1) + share(2) + 32) >> 6) as u8;
            }
        }
        square
    }

    /// A macroblock, with each quarter moved by its own vector.
    pub fn moved(&self, at: [usize; 2], vectors: [MotionVector; 4]) -> MacroblockSamples {
        let corner = at.map(|place| 16 * place);
        if vectors == [vectors[0]; 4] {
            let chroma = [self.chroma(0, corner, vectors[0]), self.chroma(1, corner, vectors[0])];
            return MacroblockSamples { luma: self.luma(corner, vectors[0]), chroma };
        }
        let mut samples = MacroblockSamples::ZERO;
        for (quarter, vector) in vectors.into_iter().enumerate() {
            let corner = quarter_corner(at, quarter);
            set_part(&mut samples.luma, quarter, &self.luma::<8>(corner, vector));
            (0..2).for_each(|plane| {
                set_part(&mut samples.chroma[plane], quarter, &self.chroma::<4>(plane, corner, vector))
            });
        }
        samples
    }
}

/// Where a pixel is moved to, in quarters of a pixel from the margin's corner.
#[inline(always)]
fn in_quarters([x, y]: [usize; 2], [right, down]: MotionVector) -> [usize; 2] {
    [(4 * (x + MARGIN)).wrapping_add_signed(right.into()), (4 * (y + MARGIN)).wrapping_add_signed(down.into())]
}

/// The pixel at which a quarter of a macroblock starts.
#[inline(always)]
pub fn quarter_corner([column, row]: [usize; 2], quarter: usize) -> [usize; 2] {
    [16 * column + 8 * (quarter % 2), 16 * row + 8 * (quarter / 2)]
}

/// Writes a macroblock's square into a plane whose margin is as wide, and repeats it into any margin beside it.
fn store<const N: usize>(square: &Square<N>, plane: &mut [u8], [columns, rows]: [usize; 2], [column, row]: [usize; 2]) {
    let stride = N * (columns + 2);
    let [left, top] = [N * (column + 1), N * (row + 1)];
    write_square(square, &mut plane[top * stride + left..], stride);
    let start = if column == 0 { 0 } else { left };
    let end = if column + 1 == columns { stride } else { left + N };
    if end - start > N {
        for (samples, own) in plane[top * stride..].chunks_mut(stride).zip(square) {
            samples[start..left].fill(own[0]);
            samples[left + N..end].fill(own[N - 1]);
        }
    }
    for (is_edge, edge, margin) in [(row == 0, top, 0), (row + 1 == rows, top + N - 1, top + N)] {
        for y in (margin..margin + N).filter(|_| is_edge) {
            plane.copy_within(edge * stride + start..edge * stride + end, y * stride + start);
        }
    }
}

#[inline(always)]
fn six_taps(at: impl Fn(usize) -> i32) -> i32 {
    at(0) + at(5) - 5 * (at(1) + at(4)) + 20 * (at(2) + at(3))
}

/// The samples half a pixel right, down and both, for a square that starts two rows and two columns into `samples`.
fn half_samples(samples: &[u8], stride: usize) -> [Square<16>; 3] {
    const WIDE: usize = 24;
    let row = |y: usize| -> &[u8; WIDE] { samples[y * stride..].first_chunk().expect("the margin holds it") };
    let [mut right, mut down, mut both] = [[[0; 16]; 16]; 3];
    for y in 0..16 {
        let rows = [row(y), row(y + 1), row(y + 2), row(y + 3), row(y + 4), row(y + 5)];
        let mut between_rows = [0_i16; WIDE];
        for x in 0..WIDE {
            between_rows[x] = six_taps(|tap| rows[tap][x].into()) as i16;
        }
        for x in 0..16 {
            right[y][x] = ((six_taps(|tap| rows[2][x + tap].into()) as i16 + 16) >> 5).clamp(0, 255) as u8;
            down[y][x] = ((between_rows[x + 2] + 16) >> 5).clamp(0, 255) as u8;
            both[y][x] = (((six_taps(|tap| between_rows[x + tap].into()) + 512) >> 10) as i16).clamp(0, 255) as u8;
        }
    }
    [right, down, both]
}
