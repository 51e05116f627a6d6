//! How a scene is shown: its `[output]` table, with the command line laid over it.

use indexmap::IndexSet;

use super::document::{Document, Node};
use super::entry::Entry;
use super::fields;
use crate::diagnostic::{Result, Span};
use crate::format::Format;

/// The settings of `[output]`.
#[derive(Clone, Debug)]
pub struct Output {
    pub formats: Vec<Format>,
    pub scale: f64,
    pub start: u32,
    pub every: u32,
    pub hold_seconds: f64,
    /// Times played; 0 is for ever.
    pub loops: u16,
    pub seamless: bool,
    /// WebP and APNG are exact unless the author gives one.
    pub quality: Option<u8>,
    pub still: Still,
    /// The last frame that a still shows. One past the end is no fault in an animation.
    pub frame: Result<u32>,
    /// Whether the author chose that frame, and so wants it even if it is blank.
    pub is_frame_chosen: bool,
    pub print_width_mm: Option<f64>,
    /// The key to blame if the picture is too large.
    pub size_span: Span,
}

/// Which frames a still shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Still {
    Plain,
    /// Every Nth frame, overlaid.
    Strobe(u32),
    /// N frames in a grid.
    Sheet(u32),
}

impl Output {
    pub fn read(document: &Document, frames: u32) -> Result<Self> {
        let entry = Entry::section(document, "output", &fields::OUTPUT);
        let within_run = |key: &str, frame: u32| -> Result<u32> {
            let hint = format!("give a frame up to {frames}, or raise `frames`");
            let past = || entry.span_of(key).error(format!("frame {frame} is past the end")).hint(hint).into();
            if frame <= frames { Ok(frame) } else { Err(past()) }
        };
        let still = match (entry.whole_if_given("strobe")?, entry.whole_if_given("sheet")?) {
            (Some(_), Some(_)) => {
                let message = "a still cannot be both a strobe and a sheet";
                return Err(entry.span_of("sheet").error(message).hint("keep one of them").into());
            }
            (Some(step), _) => Still::Strobe(step),
            (_, Some(count)) => Still::Sheet(count),
            _ => Still::Plain,
        };
        let formats: IndexSet<Format> = entry.words("formats")?.into_iter().collect();
        let blamed = ["sheet", "scale"].into_iter().find_map(|key| entry.given(key)).or(document.get("size"));
        Ok(Self {
            formats: formats.into_iter().collect(),
            scale: entry.number("scale")?,
            start: within_run("start", entry.whole("start")?)?,
            every: entry.whole("every")?,
            hold_seconds: entry.number("hold")?,
            loops: entry.whole("loops")? as u16,
            seamless: entry.flag("seamless")?,
            quality: entry.whole_if_given("quality")?.map(|quality| quality as u8),
            still,
            frame: within_run("frame", entry.whole_if_given("frame")?.unwrap_or(frames)),
            is_frame_chosen: entry.given("frame").is_some(),
            print_width_mm: entry.given("print_width").map(millimetres).transpose()?,
            size_span: blamed.map_or(&document.span, |node| &node.span).clone(),
        })
    }
}

fn millimetres(node: &Node) -> Result<f64> {
    const UNITS: [(&str, f64); 4] = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("pt", 25.4 / 72.0)];
    let text = node.as_text().unwrap_or_default().trim().to_lowercase();
    let length =
        UNITS.iter().find_map(|(unit, size)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * size));
    let hint = "give from 2mm to 5000mm, in `mm`, `cm`, `in` or `pt`, as in \"80mm\"";
    length
        .filter(|length| (2.0..=5000.0).contains(length))
        .ok_or_else(|| node.span.error("this is not a width on paper").hint(hint).into())
}
