//! Keeps level and upright edges on whole pixels at any scale, so that shapes which abut show no seam.

use crate::picture::whole_pixel;
use crate::vector::Vec2;

/// Moves each level or upright edge that lies on a whole unit of the canvas onto a whole pixel. `corners` are in pixels.
pub fn snap_edges(corners: &mut [Vec2], scale: f64) {
    if scale.fract() == 0.0 || corners.is_empty() {
        return;
    }
    for axis in 0..2 {
        let snapped = |place: usize| {
            let at = corners[place][axis];
            let neighbours = [place + 1, place + corners.len() - 1].map(|other| corners[other % corners.len()]);
            let is_on_edge =
                neighbours.iter().any(|other| other[axis] == at && other[1 - axis] != corners[place][1 - axis]);
            whole_pixel(at, scale).filter(|_| is_on_edge).unwrap_or(at)
        };
        let snapped: Vec<_> = (0..corners.len()).map(snapped).collect();
        // A shape that is thinner than a pixel would vanish.
        if snapped.iter().any(|at| *at != snapped[0]) {
            corners.iter_mut().zip(snapped).for_each(|(corner, at)| corner[axis] = at);
        }
    }
}
