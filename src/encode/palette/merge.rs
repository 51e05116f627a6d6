//! Finds one palette that can stand for several, since an APNG has only one.

use std::collections::BTreeMap;

use super::table::{CAPACITY, Palette};
use crate::raster::Pixel;

/// The most levels that the colour of an edge or a fade may move.
const WORST_ON_EDGES: u8 = 24;

/// There is none if 256 entries cannot keep each colour within its leeway.
pub fn merge(palettes: &[Palette]) -> Option<Palette> {
    if let [only] = palettes {
        return Some(only.clone());
    }
    let mut leeways = BTreeMap::<Pixel, u8>::new();
    for (colour, leeway) in palettes.iter().flat_map(|palette| palette.pixels().zip(palette.leeways)) {
        let least = leeways.entry(colour).or_insert(WORST_ON_EDGES);
        *least = leeway.min(*least);
    }
    leeways.remove(&0);
    let mut merged = palettes.first()?.emptied();
    loop {
        // In 256ths of its leeway.
        let strain = |(colour, leeway): (&Pixel, &u8)| {
            let levels = merged.levels_from(merged.nearest(*colour)[0].entry, *colour);
            (256 * u32::from(levels) * 256 / (256 * u32::from(*leeway)).max(1), *colour)
        };
        let (worst, neediest) = leeways.iter().map(strain).max()?;
        if worst == 0 || merged.len() == CAPACITY {
            return (worst <= 256).then_some(merged);
        }
        merged.push(neediest);
    }
}
