//! Replaces each pixel with its difference from what its neighbours predict, which is small where colours are smooth.

/// Channel by channel, and wrapping round.
#[inline(always)]
pub fn difference(pixel: u32, other: u32) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| pixel.to_le_bytes()[byte].wrapping_sub(other.to_le_bytes()[byte])))
}

/// `predict` takes a channel of the pixels left, above, and above left. On the rectangle's top and left edges, both
/// formats predict from the one neighbour that there is, and the very first pixel as `first`.
#[inline(always)]
pub fn residuals(colours: &[u32], width: usize, first: u32, predict: impl Fn([i16; 3]) -> i16) -> Vec<u32> {
    let mut residuals = vec![0; colours.len()];
    if let Some(inner) = residuals.get_mut(width + 1..) {
        let inner: &mut [u8] = bytemuck::cast_slice_mut(inner);
        let bytes = |first: usize| &bytemuck::cast_slice::<u32, u8>(&colours[first..])[..inner.len()];
        let [own, left, above, corner] = [bytes(width + 1), bytes(width), bytes(1), bytes(0)];
        for (place, residual) in inner.iter_mut().enumerate() {
            let guess = predict([left[place].into(), above[place].into(), corner[place].into()]);
            *residual = own[place].wrapping_sub(guess as u8);
        }
    }
    residuals[0] = difference(colours[0], first);
    (1..width).for_each(|x| residuals[x] = difference(colours[x], colours[x - 1]));
    for place in (width..colours.len()).step_by(width) {
        residuals[place] = difference(colours[place], colours[place - width]);
    }
    residuals
}
