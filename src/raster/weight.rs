//! Estimates the bytes that a picture and its patch take, so that a window of them can be bounded.

use super::index::extent;
use super::patch::Pixel;
use crate::picture::{OldPaint, Pane, Picture};

/// About how many bytes a picture and its patch take, at most, when it follows `previous`.
pub fn weight(picture: &Picture, previous: Option<&Picture>) -> usize {
    let before = |number: usize| previous.map(|previous| &previous.panes[number]);
    picture.panes.iter().enumerate().map(|(number, pane)| pane_weight(pane, before(number))).sum()
}

fn pane_weight(pane: &Pane, before: Option<&Pane>) -> usize {
    const BYTES_FOR_A_MARK: usize = 160;
    let all = pane.area.width as usize * pane.area.height as usize;
    let keeps = |pane: &Pane| pane.old_paint != OldPaint::Wipe;
    let may_all_change =
        keeps(pane) || before.is_some_and(|before| keeps(before) || before.background != pane.background);
    let mut touched = if may_all_change { all } else { 0 };
    for mark in &pane.marks {
        if touched >= all {
            break;
        }
        // It changes the pixels where it was, and those where it is.
        let [width, height] = extent(mark, pane.area).map(|[from, to]| usize::from(to - from));
        touched += 2 * width * height;
    }
    pane.marks.len() * BYTES_FOR_A_MARK + touched.min(all) * size_of::<Pixel>()
}
