//! Adds palette entries where sampled pixels need them.
//!
//! An entry is split while the pixels that it stands for are, on average, beyond their tolerance.
//! Their misfit is that average: the mean squared error, with the tolerance as the unit.
//! The rule is local: a small label is served as well beside a storm as alone, at any canvas size.

use super::colour_needs::Sample;
use super::table::{CAPACITY, Palette, channels_of};
use crate::raster::Pixel;

/// A picture that needs more colours than this is busy, and busy pictures hide error. So further
/// entries must be earned by up to [`MOST_ALLOWANCE`] times the misfit.
const BUSY: f32 = 48.0;
const MOST_ALLOWANCE: f32 = 3.0;
/// A single pixel may be this many times its tolerance from its entry.
pub const WORST_ALONE: f32 = 3.0;
/// A palette this long is full, but for flat colours that the last entries have drawn away.
pub const FULL: usize = CAPACITY - 3;

/// The samples that are nearest to one entry.
#[derive(Clone, Copy, Default)]
struct Cluster {
    count: f32,
    /// The sum of their squared errors, in tolerances.
    misfit: f32,
    /// Their weighted red, green and blue, and the sum of the weights.
    sums: [f32; 4],
    /// The one that has most to gain from an entry of its own, and how much.
    neediest: (f32, Pixel),
    /// The largest squared error of any one of them, in tolerances.
    worst: f32,
}

/// Adds entries until the samples are served or the palette is full, and moves each new one to
/// the middle of its cluster. Returns the mean misfit that is left, or 1 if that is less.
pub fn refine(palette: &mut Palette, samples: &[Sample]) -> f32 {
    const ROUNDS_TO_SETTLE: usize = 2;
    const MOST_ROUNDS: usize = 40;
    let first_new = palette.len();
    let mut rounds_settled = 0;
    let mut misfit = 0.0;
    for _ in 0..MOST_ROUNDS {
        let mut clusters = cluster(palette, samples);
        let total = |part: fn(&Cluster) -> f32| clusters.iter().map(part).sum::<f32>();
        misfit = total(|cluster| cluster.misfit) / total(|cluster| cluster.count).max(1.0);
        for (entry, Cluster { sums: [r, g, b, weight], .. }) in clusters.iter().enumerate().skip(first_new) {
            if *weight > 0.0 {
                palette.set(entry, [r, g, b].map(|sum| (sum / weight + 0.5) as i32));
            }
        }
        let allowance = (1.0 + (palette.len() as f32 - BUSY) / 16.0).clamp(1.0, MOST_ALLOWANCE);
        // A few pixels a little beyond their tolerance may be chance.
        clusters.retain(|cluster| {
            cluster.worst > allowance * WORST_ALONE * WORST_ALONE
                || cluster.misfit > allowance * cluster.count + 1.5 * cluster.count.sqrt()
        });
        clusters.sort_by(|a, b| b.misfit.total_cmp(&a.misfit));
        // Each split relieves its neighbours too, so only the worse half are split at once.
        clusters.truncate(clusters.len().div_ceil(2).min(FULL.saturating_sub(palette.len())));
        clusters.iter().for_each(|cluster| palette.push(cluster.neediest.1));
        rounds_settled = if clusters.is_empty() { rounds_settled + 1 } else { 0 };
        if palette.len() == first_new || rounds_settled == ROUNDS_TO_SETTLE {
            break;
        }
    }
    misfit.max(1.0)
}

fn cluster(palette: &Palette, samples: &[Sample]) -> Vec<Cluster> {
    let mut clusters = vec![Cluster::default(); palette.len()];
    for sample in samples {
        let [nearest, _] = palette.nearest(sample.pixel);
        let cluster = &mut clusters[usize::from(nearest.entry)];
        let misfit = nearest.error as f32 * sample.weight;
        let [r, g, b] = channels_of(sample.pixel);
        cluster.sums.iter_mut().zip([r, g, b, 1]).for_each(|(sum, value)| *sum += sample.weight * value as f32);
        cluster.count += sample.count;
        cluster.misfit += misfit;
        cluster.worst = cluster.worst.max(misfit / sample.count);
        if misfit > cluster.neediest.0 {
            cluster.neediest = (misfit, sample.pixel);
        }
    }
    clusters
}
