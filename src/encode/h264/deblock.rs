//! Smooths the edges between a slice's blocks exactly as a decoder does, by clause 8.7.

use super::macroblock::Macroblock;
use super::quantiser;
use super::tables::{CLIP_LIMITS, EDGE_LIMITS, SIDE_LIMITS};

/// Marks as `touched` each macroblock that it may have changed.
pub fn deblock(planes: &mut [&mut [u8]; 3], macroblocks: &[Macroblock], columns: usize, touched: &mut [bool]) {
    for (row, first) in (0..macroblocks.len()).step_by(columns).enumerate() {
        for (column, place) in (first..first + columns).enumerate() {
            let own = &macroblocks[place];
            let before = [(column > 0).then(|| place - 1), place.checked_sub(columns)];
            if !touched[place] && before.iter().flatten().all(|other| !touched[*other]) {
                continue;
            }
            // First the upright edges, and then the level ones.
            for (axis, edge) in (0..2).flat_map(|axis| (0..4).map(move |edge| (axis, edge))) {
                let Some(other) = (if edge == 0 { before[axis] } else { Some(place) }) else { continue };
                if edge > 0 && own.is_still() {
                    continue;
                }
                let strengths = strengths(own, &macroblocks[other], axis, edge);
                if strengths == [0; 4] {
                    continue;
                }
                touched[place] = true;
                touched[other] = true;
                let quantisers = [own.quantiser, macroblocks[other].quantiser];
                let edge = BlockEdge { columns, at: [column, row], axis, offset: 4 * edge, strengths };
                edge.filter::<16>(planes[0], quantisers);
                if edge.offset.is_multiple_of(8) {
                    planes[1..]
                        .iter_mut()
                        .for_each(|plane| edge.filter::<8>(plane, quantisers.map(quantiser::of_chroma)));
                }
            }
        }
    }
}

/// From 0 to 4, for each of the four blocks along an edge. `other` is on its far side.
fn strengths(own: &Macroblock, other: &Macroblock, axis: usize, edge: usize) -> [u8; 4] {
    if own.is_intra() || other.is_intra() {
        return [if edge == 0 { 4 } else { 3 }; 4];
    }
    std::array::from_fn(|along| {
        let block = |across: usize| if axis == 0 { 4 * along + across } else { 4 * across + along };
        let [near, far] = [block(edge), block((edge + 3) % 4)];
        let quarter = |block: usize| block / 8 * 2 + block / 2 % 2;
        let [a, b] = [own.vectors[quarter(near)], other.vectors[quarter(far)]];
        if (own.coded_luma >> near | other.coded_luma >> far) & 1 == 1 {
            2
        } else {
            (a[0].abs_diff(b[0]) >= 4 || a[1].abs_diff(b[1]) >= 4).into()
        }
    })
}

/// An edge that runs right through a macroblock.
struct BlockEdge {
    columns: usize,
    at: [usize; 2],
    /// The one that it lies across, and how many pixels along that.
    axis: usize,
    offset: usize,
    strengths: [u8; 4],
}

impl BlockEdge {
    /// In a plane that has `N` samples to a macroblock's side.
    fn filter<const N: usize>(&self, plane: &mut [u8], quantisers: [u8; 2]) {
        let index = usize::from(quantisers[0] + quantisers[1]).div_ceil(2);
        let edge_limit = i32::from(EDGE_LIMITS[index]);
        let side_limit = i32::from(SIDE_LIMITS[index]);
        let stride = N * self.columns;
        let [across, along] = if self.axis == 0 { [1, stride] } else { [stride, 1] };
        let start = N * (self.at[1] * stride + self.at[0]) + self.offset * N / 16 * across;
        for step in (0..N).filter(|_| edge_limit > 0) {
            let strength = self.strengths[step * 4 / N];
            let place = start + step * along;
            let places = |depth: usize| [place - (depth + 1) * across, place + depth * across];
            let pair = |depth: usize| places(depth).map(|place| i32::from(plane[place]));
            let [[p0, q0], [p1, q1]] = [pair(0), pair(1)];
            if strength == 0 || (p0 - q0).abs() >= edge_limit || (p1 - p0).abs().max((q1 - q0).abs()) >= side_limit {
                continue;
            }
            let [[p2, q2], [p3, q3]] = [pair(2), pair(3)];
            let sides = [[p0, p1, p2, p3], [q0, q1, q2, q3]];
            let is_flat = sides.map(|side| N == 16 && (side[2] - side[0]).abs() < side_limit);
            let filtered = if strength == 4 {
                let is_faint = (p0 - q0).abs() < (edge_limit >> 2) + 2;
                [0, 1].map(|side| strongly(sides[side], sides[1 - side], is_flat[side] && is_faint))
            } else {
                let limit = i32::from(CLIP_LIMITS[index][usize::from(strength) - 1]);
                let most = limit + if N == 16 { i32::from(is_flat[0]) + i32::from(is_flat[1]) } else { 1 };
                let shift = ((4 * (q0 - p0) + p1 - q1 + 4) >> 3).clamp(-most, most);
                [(0, shift), (1, -shift)].map(|(side, shift)| {
                    let [first, second, third, _] = sides[side];
                    let pull = ((third + ((p0 + q0 + 1) >> 1) - 2 * second) >> 1).clamp(-limit, limit);
                    [(first + shift).clamp(0, 255), second + if is_flat[side] { pull } else { 0 }, third]
                })
            };
            for depth in 0..3 {
                places(depth).into_iter().zip(filtered).for_each(|(place, side)| plane[place] = side[depth] as u8);
            }
        }
    }
}

/// The three samples on one side of an edge of an intra macroblock.
#[inline(always)]
fn strongly([p0, p1, p2, p3]: [i32; 4], [q0, q1, ..]: [i32; 4], is_smooth: bool) -> [i32; 3] {
    if !is_smooth {
        return [(2 * p1 + p0 + q1 + 2) >> 2, p1, p2];
    }
    let near = p1 + p0 + q0;
    [(p2 + 2 * near + q1 + 4) >> 3, (p2 + near + 2) >> 2, (2 * p3 + 3 * p2 + near + 4) >> 3]
}
