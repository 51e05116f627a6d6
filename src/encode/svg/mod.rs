//! SVG stills.

mod effects;
mod image;
mod text;

use std::collections::BTreeSet;
use std::io::{self, Write};

use tiny_skia::Transform;

use self::effects::{define_clip, define_gradient, write_soft_disc};
use self::text::{hex, matrix, opacity, path_data, placed_path, rule, short};
use crate::colour::Rgba;
use crate::encode::vector_still::{VectorStill, blend_names, share_a_group};
use crate::picture::{Area, Disc, Geometry, Mark, Pane};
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
    // An image hides what it holds from a screen reader.
    let has_text = picture.panes.iter().flat_map(|pane| &pane.marks).any(|mark| mark.text().is_some());
    let role = if has_text { "figure" } else { "img" };
    writeln!(out, r#"<svg {namespaces} {size} viewBox="0 0 {} {}" role="{role}">"#, picture.size[0], picture.size[1])?;
    for (tag, text) in [("title", still.title), ("desc", still.description)] {
        if let Some(text) = text {
            writeln!(out, "<{tag}>{}</{tag}>", escape(text))?;
        }
    }
    let mut defined = BTreeSet::new();
    picture.panes.iter().try_for_each(|pane| write_pane(pane, &mut defined, out))?;
    writeln!(out, "</svg>")
}

fn write_pane(pane: &Pane, defined: &mut BTreeSet<u64>, out: &mut impl Write) -> io::Result<()> {
    // An inner `svg` moves and clips what it holds.
    let Area { left, top, width, height } = pane.area;
    writeln!(out, r#"<svg x="{left}" y="{top}" width="{width}" height="{height}">"#)?;
    // Its marks must not mix with the page that the figure is pasted into.
    let mixes = pane.marks.iter().any(|mark| blend_names(mark.blend).is_some());
    in_groups(mixes.then_some(r#"style="isolation:isolate""#.into()).as_slice(), out, |out| {
        if pane.background.alpha() > 0 {
            writeln!(
                out,
                r#"<rect width="{width}" height="{height}" {}/>"#,
                paint("fill", &hex(pane.background), pane.background)
            )?;
        }
        pane.marks
            .chunk_by(Mark::shares_text_with)
            .try_for_each(|marks| write_marks(marks, pane.area.size(), defined, out))
    })?;
    writeln!(out, "</svg>")
}

/// The marks of one text, with its words for a screen reader, or marks that are no text.
fn write_marks(marks: &[Mark], size: [u32; 2], defined: &mut BTreeSet<u64>, out: &mut impl Write) -> io::Result<()> {
    let label = marks[0].text().map(|text| format!(r#"role="img" aria-label="{}""#, escape(&text.words)));
    in_groups(label.as_slice(), out, |out| {
        marks.chunk_by(share_a_group).try_for_each(|marks| write_group(marks, size, defined, out))
    })
}

/// Marks that have the same clip and blend mode.
fn write_group(marks: &[Mark], size: [u32; 2], defined: &mut BTreeSet<u64>, out: &mut impl Write) -> io::Result<()> {
    let mut groups = marks[0].clip().map_or(Ok(Vec::new()), |clip| define_clip(clip, size, defined, out))?;
    let mut at_once = marks.len();
    // A group blends as a whole, and nothing in a clipped one sees what lies below it.
    if let Some([name, _]) = blend_names(marks[0].blend) {
        groups.insert(0, format!(r#"style="mix-blend-mode:{name}""#));
        at_once = 1;
    }
    for marks in marks.chunks(at_once) {
        in_groups(&groups, out, |out| marks.iter().try_for_each(|mark| write_mark(mark, defined, out)))?;
    }
    Ok(())
}

/// Writes something inside a group for each of these attributes, the outermost first.
fn in_groups<W: Write>(groups: &[String], out: &mut W, write: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
    groups.iter().try_for_each(|attribute| writeln!(out, "<g {attribute}>"))?;
    write(out)?;
    groups.iter().try_for_each(|_| writeln!(out, "</g>"))
}

/// Shared outlines and images are defined once. Their names come from their content, so figures
/// that are pasted into one page cannot take each other's.
fn write_mark(mark: &Mark, defined: &mut BTreeSet<u64>, out: &mut impl Write) -> io::Result<()> {
    let colour = mark.paint.colour();
    let ink = mark.gradient().map_or_else(|| Ok(hex(colour)), |gradient| define_gradient(gradient, defined, out))?;
    let paint = |part: &str| paint(part, &ink, colour);
    let (name, at, paint) = match &mark.geometry {
        &Geometry::Disc(Disc { x, y, radius, hole }) => {
            let ring = || {
                format!(
                    r#"r="{}" fill="none" {} stroke-width="{}""#,
                    short((radius + hole) / 2.0, 3),
                    paint("stroke"),
                    short(radius - hole, 3)
                )
            };
            let rest = if hole > 0.0 { ring() } else { format!(r#"r="{}" {}"#, short(radius, 3), paint("fill")) };
            return writeln!(out, r#"<circle cx="{}" cy="{}" {rest}/>"#, short(x, 3), short(y, 3));
        }
        Geometry::SoftDisc(disc) => return write_soft_disc(*disc, mark, defined, out),
        // A placement would move the gradient too.
        Geometry::Path(outline, at) if at.is_identity() || mark.gradient().is_some() => {
            return writeln!(out, r#"<path {} {}/>"#, placed_path("fill", outline, at), paint("fill"));
        }
        Geometry::Path(outline, at) => {
            if defined.insert(outline.fingerprint) {
                writeln!(
                    out,
                    r#"<defs><path id="s{:x}" d="{}"{}/></defs>"#,
                    outline.fingerprint,
                    path_data(&outline.path, 4),
                    rule("fill", outline)
                )?;
            }
            (outline.fingerprint, *at, paint("fill"))
        }
        Geometry::Image(bitmap, at) => {
            let (width, height) = bitmap.pixels.dimensions();
            if defined.insert(bitmap.name()) {
                write!(out, r#"<defs><g id="s{:x}">"#, bitmap.name())?;
                image::write(bitmap, out)?;
                writeln!(out, "</g></defs>")?;
            }
            let at = Transform {
                sx: at.sx / width as f32,
                ky: at.ky / width as f32,
                kx: at.kx / height as f32,
                sy: at.sy / height as f32,
                ..*at
            };
            // Older readers know only the attribute.
            let squares = r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
            (
                bitmap.name(),
                at,
                format!(r#"opacity="{}"{}"#, opacity(colour), if mark.is_pixelated() { squares } else { "" }),
            )
        }
    };
    // An image's scale is multiplied by its thousands of pixels.
    let decimals = if matches!(mark.geometry, Geometry::Image(..)) { 8 } else { 5 };
    writeln!(out, r##"<use xlink:href="#s{name:x}" transform="{}" {paint}/>"##, matrix(&at, decimals))
}

/// `ink` is a colour or a gradient, and only the alpha of `colour` counts.
fn paint(part: &str, ink: &str, colour: Rgba) -> String {
    let opacity =
        if colour.alpha() == 255 { String::new() } else { format!(r#" {part}-opacity="{}""#, opacity(colour)) };
    format!(r#"{part}="{ink}"{opacity}"#)
}
