//! The samples of a macroblock, and of the planes that it is cut from.

/// A square of one plane, row by row.
pub type Square<const N: usize> = [[u8; N]; N];

/// A macroblock's luma, and its two planes of chroma.
#[derive(Clone, Copy)]
pub struct MacroblockSamples {
    pub luma: Square<16>,
    pub chroma: [Square<8>; 2],
}

impl MacroblockSamples {
    pub const ZERO: Self = Self { luma: [[0; 16]; 16], chroma: [[[0; 8]; 8]; 2] };

    /// `at` counts macroblocks, and so does `columns`.
    #[inline]
    pub fn read(planes: [&[u8]; 3], columns: usize, [column, row]: [usize; 2]) -> Self {
        let chroma = |plane: &[u8]| read_square(&plane[8 * (row * 8 * columns + column)..], 8 * columns);
        Self {
            luma: read_square(&planes[0][16 * (row * 16 * columns + column)..], 16 * columns),
            chroma: [chroma(planes[1]), chroma(planes[2])],
        }
    }

    #[inline]
    pub fn write(&self, [luma, blue, red]: &mut [&mut [u8]; 3], columns: usize, [column, row]: [usize; 2]) {
        write_square(&self.luma, &mut luma[16 * (row * 16 * columns + column)..], 16 * columns);
        for (square, plane) in self.chroma.iter().zip([blue, red]) {
            write_square(square, &mut plane[8 * (row * 8 * columns + column)..], 8 * columns);
        }
    }
}

#[inline(always)]
pub fn read_square<const N: usize>(samples: &[u8], stride: usize) -> Square<N> {
    let samples = &samples[..(N - 1) * stride + N];
    let mut square = [[0; N]; N];
    for (y, row) in square.iter_mut().enumerate() {
        row.copy_from_slice(&samples[y * stride..][..N]);
    }
    square
}

#[inline(always)]
pub fn write_square<const N: usize>(square: &Square<N>, samples: &mut [u8], stride: usize) {
    for (y, row) in square.iter().enumerate() {
        samples[y * stride..][..N].copy_from_slice(row);
    }
}

/// One of the smaller squares of a square, counted row by row.
#[inline(always)]
pub fn part_of<const N: usize, const M: usize>(whole: &Square<N>, part: usize) -> Square<M> {
    read_square(&whole.as_flattened()[M * (part / (N / M) * N + part % (N / M))..], N)
}

#[inline(always)]
pub fn set_part<const N: usize, const M: usize>(whole: &mut Square<N>, part: usize, square: &Square<M>) {
    write_square(square, &mut whole.as_flattened_mut()[M * (part / (N / M) * N + part % (N / M))..], N);
}

/// The sum of the absolute differences. Compiled on its own, it becomes the processor's instruction for that.
#[inline(never)]
pub fn absolute_error<const N: usize>(a: &Square<N>, b: &Square<N>) -> u32 {
    let [a, b] = [a.as_flattened(), b.as_flattened()];
    let mut sum = 0;
    for at in 0..N * N {
        sum += (i32::from(a[at]) - i32::from(b[at])).abs();
    }
    sum as u32
}

#[inline(never)]
pub fn squared_error<const N: usize>(a: &Square<N>, b: &Square<N>) -> f32 {
    let [a, b] = [a.as_flattened(), b.as_flattened()];
    let mut sum = 0;
    for at in 0..N * N {
        let difference = i32::from(i16::from(a[at]) - i16::from(b[at]));
        sum += difference * difference;
    }
    sum as f32
}
