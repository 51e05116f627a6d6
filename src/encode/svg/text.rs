//! Spells numbers, colours, paths and placements as SVG does.

use tiny_skia::{Path, PathSegment, Point, Transform};

use crate::colour::Rgba;
use crate::picture::{FillRule, Outline};

pub fn matrix(at: &Transform, decimals: u32) -> String {
    format!("matrix({})", [at.sx, at.ky, at.kx, at.sy, at.tx, at.ty].map(|number| short(number, decimals)).join(" "))
}

/// The attribute for an outline's rule, unless that is the usual one. `part` is `fill` or `clip`.
pub fn rule(part: &str, outline: &Outline) -> String {
    match outline.rule {
        FillRule::NonZero => String::new(),
        FillRule::EvenOdd => format!(r#" {part}-rule="evenodd""#),
    }
}

/// A path's attributes, in the pane's own pixels.
pub fn placed_path(part: &str, outline: &Outline, at: &Transform) -> String {
    let data = outline.path.clone().transform(*at).map(|path| path_data(&path, 3));
    format!(r#"d="{}"{}"#, data.unwrap_or_default(), rule(part, outline))
}

pub fn hex(Rgba([r, g, b, _]): Rgba) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

pub fn opacity(colour: Rgba) -> String {
    short(f32::from(colour.alpha()) / 255.0, 3)
}

pub fn path_data(path: &Path, decimals: u32) -> String {
    let command = |letter: char, points: &[Point]| {
        let numbers: Vec<_> =
            points.iter().flat_map(|point| [short(point.x, decimals), short(point.y, decimals)]).collect();
        format!("{letter}{}", numbers.join(" "))
    };
    let commands = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => command('M', &[to]),
        PathSegment::LineTo(to) => command('L', &[to]),
        PathSegment::QuadTo(control, to) => command('Q', &[control, to]),
        PathSegment::CubicTo(first, second, to) => command('C', &[first, second, to]),
        PathSegment::Close => command('Z', &[]),
    });
    commands.collect()
}

/// A number with at most this many decimals, and no zeros at its end.
pub fn short(number: f32, decimals: u32) -> String {
    let unit = f64::from(10_u32.pow(decimals));
    (((f64::from(number) * unit).round() / unit) as f32 + 0.0).to_string()
}
