//! Reads lists of frames, such as `[40, "100..160"]`, for input and for conditions.

use std::ops::RangeInclusive;

use super::compiler::FrameSpans;
use crate::diagnostic::Checked;
use crate::limits;
use crate::scene::document::{Data, Node};

/// Whether a value is a span of frames, or a list with one in it, and so not a formula.
pub fn lists_frames(node: &Node) -> bool {
    let is_span =
        |text: &str| text.contains("..") && text.chars().all(|letter| matches!(letter, '0'..='9' | '.' | ' '));
    node.one_or_many().iter().any(|item| item.as_text().is_some_and(is_span))
}

/// Reads `[40, "100..160"]`.
pub fn spans(node: &Node) -> Checked<Vec<RangeInclusive<u32>>> {
    let span = |item: &Node| {
        let ends = match &item.data {
            Data::Number(_) => item.whole_within(0, limits::FRAMES).map(|frame| Some((frame, frame)))?,
            Data::Text(text) => {
                let (first, last) = text.split_once("..").unwrap_or((text, text));
                first.trim().parse().ok().zip(last.trim().parse().ok()).filter(|(first, last)| first <= last)
            }
            _ => None,
        };
        let (first, last) = ends.ok_or_else(|| {
            let hint = "list frames, and spans from the first to the last: [40, \"100..160\"]";
            item.span.error("this is not a frame or a span of frames").hint(hint)
        })?;
        if last == 0 {
            let error = item.span.error("nothing happens at frame 0, the set-up");
            return Err(error.hint("the first step is frame 1").into());
        }
        // No step would see a click at frame 0.
        Ok(first.max(1)..=last)
    };
    node.one_or_many().iter().map(span).collect()
}

/// The same frames, in spans that ascend and do not overlap.
pub fn joined(mut spans: Vec<RangeInclusive<u32>>) -> FrameSpans {
    spans.sort_by_key(|span| *span.start());
    spans.dedup_by(|later, earlier| {
        let overlaps = later.start() <= earlier.end();
        if overlaps {
            *earlier = *earlier.start()..=*earlier.end().max(later.end());
        }
        overlaps
    });
    spans.into()
}
