//! SVG stills.

use std::collections::BTreeSet;
use std::io::{self, Write};

use tiny_skia::{Path, PathSegment, Point, Transform};

use super::svg_image;
use super::vector_still::VectorStill;
use crate::colour::Rgba;
use crate::picture::{Area, Disc, Geometry, Mark, Paint};
use crate::xml::escape;

pub fn write(still: &VectorStill, out: &mut impl Write) -> io::Result<()> {
    let picture = still.picture;
    let [width, height] = still.size;
    let size = match still.width_mm {
        Some(mm) => format!(
            r#"width="{}mm" height="{}mm""#,
            short(mm as f32, 3),
            short((mm * f64::from(height) / f64::from(width)) as f32, 3)
        ),
        None => format!(r#"width="{width}" height="{height}""#),
    };
    let namespaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
    writeln!(out, r#"<svg {namespaces} {size} viewBox="0 0 {} {}" role="img">"#, picture.size[0], picture.size[1])?;
    for (tag, text) in [("title", still.title), ("desc", still.description)] {
        if let Some(text) = text {
            writeln!(out, "<{tag}>{}</{tag}>", escape(text))?;
        }
    }
    let mut defined = BTreeSet::new();
    for pane in &picture.panes {
        // An inner `svg` moves and clips what it holds.
        let Area { left, top, width, height } = pane.area;
        writeln!(out, r#"<svg x="{left}" y="{top}" width="{width}" height="{height}">"#)?;
        if pane.background.alpha() > 0 {
            writeln!(out, r#"<rect width="{width}" height="{height}" {}/>"#, paint("fill", pane.background))?;
        }
        pane.marks.iter().try_for_each(|mark| write_mark(mark, &mut defined, out))?;
        writeln!(out, "</svg>")?;
    }
    writeln!(out, "</svg>")
}

/// Shared outlines and images are defined once. Their names come from their content, so figures
/// that are pasted into one page cannot take each other's.
fn write_mark(mark: &Mark, defined: &mut BTreeSet<u64>, out: &mut impl Write) -> io::Result<()> {
    let Mark { paint: Paint::Solid { colour, .. }, .. } = *mark;
    let (name, at, paint) = match &mark.geometry {
        &Geometry::Disc(Disc { x, y, radius, hole }) => {
            let ring = || {
                format!(
                    r#"r="{}" fill="none" {} stroke-width="{}""#,
                    short((radius + hole) / 2.0, 3),
                    paint("stroke", colour),
                    short(radius - hole, 3)
                )
            };
            let rest =
                if hole > 0.0 { ring() } else { format!(r#"r="{}" {}"#, short(radius, 3), paint("fill", colour)) };
            return writeln!(out, r#"<circle cx="{}" cy="{}" {rest}/>"#, short(x, 3), short(y, 3));
        }
        Geometry::Path(outline, at) if at.is_identity() => {
            return writeln!(out, r#"<path d="{}" {}/>"#, path_data(&outline.path, 3), paint("fill", colour));
        }
        Geometry::Path(outline, at) => {
            if defined.insert(outline.fingerprint) {
                writeln!(
                    out,
                    r#"<defs><path id="s{:x}" d="{}"/></defs>"#,
                    outline.fingerprint,
                    path_data(&outline.path, 4)
                )?;
            }
            (outline.fingerprint, *at, paint("fill", colour))
        }
        Geometry::Image(bitmap, at) => {
            let (width, height) = bitmap.pixels.dimensions();
            if defined.insert(bitmap.fingerprint) {
                write!(out, r#"<defs><g id="s{:x}">"#, bitmap.fingerprint)?;
                svg_image::write(bitmap, out)?;
                writeln!(out, "</g></defs>")?;
            }
            let at = Transform {
                sx: at.sx / width as f32,
                ky: at.ky / width as f32,
                kx: at.kx / height as f32,
                sy: at.sy / height as f32,
                ..*at
            };
            (bitmap.fingerprint, at, format!(r#"opacity="{}""#, opacity(colour)))
        }
    };
    // An image's scale is multiplied by its thousands of pixels.
    let decimals = if matches!(mark.geometry, Geometry::Image(..)) { 8 } else { 5 };
    let matrix = [at.sx, at.ky, at.kx, at.sy, at.tx, at.ty].map(|number| short(number, decimals)).join(" ");
    writeln!(out, r##"<use xlink:href="#s{name:x}" transform="matrix({matrix})" {paint}/>"##)
}

fn opacity(colour: Rgba) -> String {
    short(f32::from(colour.alpha()) / 255.0, 3)
}

fn paint(part: &str, colour: Rgba) -> String {
    let Rgba([r, g, b, alpha]) = colour;
    let opacity = if alpha == 255 { String::new() } else { format!(r#" {part}-opacity="{}""#, opacity(colour)) };
    format!(r##"{part}="#{r:02x}{g:02x}{b:02x}"{opacity}"##)
}

fn path_data(path: &Path, decimals: u32) -> String {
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
fn short(number: f32, decimals: u32) -> String {
    let unit = f64::from(10_u32.pow(decimals));
    (((f64::from(number) * unit).round() / unit) as f32 + 0.0).to_string()
}
