//! Predicts a whole macroblock from the samples that have been decoded left of it and above it, by clause 8.3.

use super::samples::Square;

/// How a whole macroblock's plane is predicted. Luma and chroma number these differently.
#[derive(Clone, Copy, PartialEq)]
pub enum WholeMode {
    Downwards,
    Rightwards,
    Mean,
    Plane,
}

pub const LUMA_MODES: [WholeMode; 4] = [WholeMode::Downwards, WholeMode::Rightwards, WholeMode::Mean, WholeMode::Plane];
pub const CHROMA_MODES: [WholeMode; 4] =
    [WholeMode::Mean, WholeMode::Rightwards, WholeMode::Downwards, WholeMode::Plane];

/// The samples along two sides of a square, where there are any.
#[derive(Clone, Copy)]
pub struct Border<const N: usize> {
    pub left: Option<[u8; N]>,
    pub above: Option<[u8; N]>,
    /// It means something only if there are both.
    pub corner: u8,
}

impl<const N: usize> Border<N> {
    /// Of the square at a place in a plane. A slice is whole rows, so all that is left or above is in it.
    pub fn read(plane: &[u8], stride: usize, [x, y]: [usize; 2]) -> Self {
        Self {
            left: (x > 0).then(|| std::array::from_fn(|down| plane[(y + down) * stride + x - 1])),
            above: (y > 0).then(|| std::array::from_fn(|right| plane[(y - 1) * stride + x + right])),
            corner: if x > 0 && y > 0 { plane[(y - 1) * stride + x - 1] } else { 0 },
        }
    }

    /// There is none if the mode needs a side that is missing.
    pub fn predict(&self, mode: WholeMode) -> Option<Square<N>> {
        Some(match mode {
            WholeMode::Downwards => [self.above?; N],
            WholeMode::Rightwards => self.left?.map(|sample| [sample; N]),
            WholeMode::Mean if N == 16 => [[mean(self.left.as_ref(), self.above.as_ref()); N]; N],
            WholeMode::Mean => self.chroma_means(),
            WholeMode::Plane => self.plane(self.left?, self.above?),
        })
    }

    /// Each 4 x 4 block has its own mean. Those off the diagonal take it from the nearer side alone.
    fn chroma_means(&self) -> Square<N> {
        let half = |side: Option<[u8; N]>, half: usize| side.map(|side| side.as_chunks::<4>().0[half]);
        let means = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| {
            let [left, above] = [half(self.left, y), half(self.above, x)];
            mean(
                left.filter(|_| x <= y || above.is_none()).as_ref(),
                above.filter(|_| y <= x || left.is_none()).as_ref(),
            )
        });
        std::array::from_fn(|y| std::array::from_fn(|x| means[y / 4 % 2 * 2 + x / 4 % 2]))
    }

    fn plane(&self, left: [u8; N], above: [u8; N]) -> Square<N> {
        let middle = N / 2 - 1;
        let slope = |side: [u8; N]| {
            let before = |reach: usize| middle.checked_sub(reach).map_or(self.corner, |at| side[at]);
            let rise = |reach: usize| reach as i32 * (i32::from(side[middle + reach]) - i32::from(before(reach)));
            ((if N == 16 { 5 } else { 34 } * (1..=N / 2).map(rise).sum::<i32>() + 32) >> 6) as i16
        };
        let [across, down] = [slope(above), slope(left)];
        let base = 16 * (i16::from(left[N - 1]) + i16::from(above[N - 1])) + 16 - (across + down) * middle as i16;
        let sample = |x: usize, y: usize| ((base + across * x as i16 + down * y as i16) >> 5).clamp(0, 255) as u8;
        std::array::from_fn(|y| std::array::from_fn(|x| sample(x, y)))
    }
}

/// Of the sides that there are.
pub fn mean<const N: usize>(left: Option<&[u8; N]>, above: Option<&[u8; N]>) -> u8 {
    let sum = |side: Option<&[u8; N]>| side.map_or(0, |side| side.iter().map(|sample| usize::from(*sample)).sum());
    let count = N * (usize::from(left.is_some()) + usize::from(above.is_some()));
    (sum(left) + sum(above) + count / 2).checked_div(count).map_or(128, |mean| mean as u8)
}
