//! Says when a still's lettering is too small to read at its width on paper, and what would make it large enough.

use super::shown_texts::{lettering_size, shown_texts};
use crate::encode::pdf::POINTS_PER_MM;
use crate::picture::{Picture, TextWriter};
use crate::scene::Scene;

/// The smallest size that is easy to read in print, in points.
const LEGIBLE: f64 = 7.0;
/// Sizes are told to a tenth of a point, so one that is nearer than this passes.
const ROUNDING: f64 = 0.05;
const MOST_TEXT_SCALE: f64 = 10.0;
/// Text of fewer pixels to the em is not meant to be read, as when it is shrinking away.
const SPECK: f64 = 1.0;

/// At most one note on the scene's lettering, and one on a sketch's own.
pub fn notes(scene: &Scene, picture: &Picture) -> Vec<String> {
    let Some(width_mm) = scene.output.print_width_mm else { return Vec::new() };
    let points_per_pixel = width_mm * POINTS_PER_MM / f64::from(picture.size[0]);
    let [of_scene, of_sketch] = smallest_sizes(picture)
        .map(|pixels| Some(pixels * points_per_pixel).filter(|points| *points < LEGIBLE - ROUNDING));
    let start = format!("at {}mm wide, the", (width_mm * 10.0).round() / 10.0);
    let wider = |points: f64| format!("print it {}mm wide", rounded_up(width_mm * LEGIBLE / points, 1.0));
    let on_scene = of_scene.map(|points| {
        let cure = larger_text_scale(scene, LEGIBLE / points)
            .unwrap_or_else(|| format!("give that text a larger size, or {}", wider(points)));
        format!("{start} smallest lettering is {points:.1} pt; to reach {LEGIBLE} pt, {cure}")
    });
    let on_sketch = of_sketch.map(|points| {
        let cure = format!("multiply its textSize() by {}, or {}", rounded_up(LEGIBLE / points, 100.0), wider(points));
        format!("{start} sketch's smallest text is {points:.1} pt, and `text_scale` does not change it; to reach {LEGIBLE} pt, {cure}")
    });
    on_scene.into_iter().chain(on_sketch).collect()
}

/// Of the scene's texts and of a sketch's own, in pixels. It is infinite where there are none.
fn smallest_sizes(picture: &Picture) -> [f64; 2] {
    let [mut of_scene, mut of_sketch] = [f64::INFINITY; 2];
    for pane in &picture.panes {
        for marks in shown_texts(pane).into_iter().map(|range| &pane.marks[range]) {
            let (smallest, size) = match marks[0].text().map(|text| text.writer) {
                Some(TextWriter::Scene { size }) => (&mut of_scene, size),
                _ => (&mut of_sketch, lettering_size(marks)),
            };
            if size >= SPECK {
                *smallest = smallest.min(size);
            }
        }
    }
    [of_scene, of_sketch]
}

/// How to enlarge the lettering by a factor, unless `text_scale` does not go so far.
fn larger_text_scale(scene: &Scene, factor: f64) -> Option<String> {
    let scales = || scene.models.iter().map(|model| model.typography.scale);
    let largest = scales().fold(0.0, f64::max);
    let wanted = rounded_up(largest * factor, 100.0);
    let cure = if scales().all(|scale| scale == largest) {
        format!("set text_scale = {wanted}")
    } else {
        format!("multiply each panel's `text_scale` by {}", rounded_up(factor, 100.0))
    };
    (wanted <= MOST_TEXT_SCALE).then_some(cure)
}

/// To a whole number of `parts`ths. What single precision has added to a round number does not count.
fn rounded_up(number: f64, parts: f64) -> f64 {
    (number * parts - 1e-3).ceil() / parts
}
