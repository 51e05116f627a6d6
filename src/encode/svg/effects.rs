//! Defines gradients, clips and masks in an SVG, each once, under a name that comes from its content.

use std::collections::BTreeSet;
use std::io::{self, Write};

use tiny_skia::Transform;

use super::text::{hex, matrix, opacity, placed_path, short};
use crate::colour::Rgba;
use crate::encode::vector_still::holes;
use crate::fingerprint::mix;
use crate::picture::{Clip, Gradient, GradientCourse, Mark, SoftDisc};

/// Gives what a `fill` says to use it.
pub fn define_gradient(gradient: &Gradient, defined: &mut BTreeSet<u64>, out: &mut impl Write) -> io::Result<String> {
    let name = gradient.fingerprint();
    if defined.insert(name) {
        let mut stops = gradient.stops.clone();
        let (tag, numbers) = match gradient.course {
            GradientCourse::Linear { from, to } => {
                ("linearGradient", vec![("x1", from.x), ("y1", from.y), ("x2", to.x), ("y2", to.y)])
            }
            GradientCourse::Radial { mut centres, mut radii } => {
                // SVG expects the inner circle first, and gives up if the last has no radius.
                if radii[0] >= radii[1] + centres[0].dist(centres[1]) {
                    centres.reverse();
                    radii.reverse();
                    stops = stops.into_iter().rev().map(|(place, colour)| (1.0 - place, colour)).collect();
                }
                let [from, to] = centres;
                let last = radii[1].max(1e-3);
                (
                    "radialGradient",
                    vec![("fx", from.x), ("fy", from.y), ("fr", radii[0]), ("cx", to.x), ("cy", to.y), ("r", last)],
                )
            }
            GradientCourse::Conic { .. } => return Ok("none".into()),
        };
        write!(out, r#"<defs><{tag} id="g{name:x}" gradientUnits="userSpaceOnUse""#)?;
        numbers.into_iter().try_for_each(|(key, number)| write!(out, r#" {key}="{}""#, short(number as f32, 5)))?;
        write!(out, r#" gradientTransform="{}">"#, matrix(&gradient.at, 5))?;
        for (place, colour) in stops {
            write!(
                out,
                r#"<stop offset="{}" stop-color="{}" stop-opacity="{}"/>"#,
                short(place, 5),
                hex(colour),
                opacity(colour)
            )?;
        }
        writeln!(out, "</{tag}></defs>")?;
    }
    Ok(format!("url(#g{name:x})"))
}

/// A circle of radius 1 is moved into place with its fade, so the discs of one colour share a gradient.
pub fn write_soft_disc(
    disc: SoftDisc,
    mark: &Mark,
    defined: &mut BTreeSet<u64>,
    out: &mut impl Write,
) -> io::Result<()> {
    let colour = mark.paint.colour();
    let unit = SoftDisc { at: Transform::identity(), ..disc };
    let fade = unit.to_gradient(if mark.gradient().is_some() { Rgba::WHITE } else { colour });
    let fade = define_gradient(&fade, defined, out)?;
    let circle = format!(r#"circle r="1" transform="{}" fill-opacity="{}""#, matrix(&disc.at, 3), opacity(colour));
    let Some(gradient) = mark.gradient() else { return writeln!(out, r#"<{circle} fill="{fade}"/>"#) };
    // The fill is taken, so the fade becomes a mask.
    let name = mix(0, disc.softness.to_bits().into());
    if defined.insert(name) {
        writeln!(out, r#"<defs><mask id="m{name:x}"><circle r="1" fill="{fade}"/></mask></defs>"#)?;
    }
    let at = gradient.at.post_concat(disc.at.invert().unwrap_or_default());
    let fill = define_gradient(&Gradient { at, ..gradient.clone() }, defined, out)?;
    writeln!(out, r#"<{circle} fill="{fill}" mask="url(#m{name:x})"/>"#)
}

/// Gives the attribute of each of the groups that together apply a clip, in a pane of this size.
pub fn define_clip(
    clip: &Clip,
    size: [u32; 2],
    defined: &mut BTreeSet<u64>,
    out: &mut impl Write,
) -> io::Result<Vec<String>> {
    let mut groups = Vec::new();
    for clip in clip.chain().filter(|clip| !clip.is_inverted) {
        let name = clip.fingerprint();
        if defined.insert(name) {
            let path = placed_path("clip", &clip.outline, &clip.at);
            writeln!(out, r#"<defs><clipPath id="c{name:x}"><path {path}/></clipPath></defs>"#)?;
        }
        groups.push(format!(r#"clip-path="url(#c{name:x})""#));
    }
    // A clip path cannot be turned inside out, but a mask can have holes.
    if holes(Some(clip)).next().is_some() {
        let name = size.into_iter().map(u64::from).fold(clip.fingerprint(), mix);
        if defined.insert(name) {
            let area = format!(r#"x="0" y="0" width="{}" height="{}""#, size[0], size[1]);
            write!(
                out,
                r##"<defs><mask id="m{name:x}" maskUnits="userSpaceOnUse" {area}><rect {area} fill="#fff"/>"##
            )?;
            for hole in holes(Some(clip)) {
                write!(out, r##"<path {} fill="#000"/>"##, placed_path("fill", &hole.outline, &hole.at))?;
            }
            writeln!(out, "</mask></defs>")?;
        }
        groups.push(format!(r#"mask="url(#m{name:x})""#));
    }
    Ok(groups)
}
