//! Draws an `arc` shape, which marks an angle: round, or as a corner for a right angle.

use std::f64::consts::{SQRT_2, TAU};

use crate::colour::Rgba;
use crate::draw::labels::site::LabelSite;
use crate::draw::pass::{DrawContext, DrawPass};
use crate::draw::reader::ValueReader;
use crate::pen::shapes::polygon;
use crate::pen::{Bounds, Style};
use crate::scene::{ArcFormulas, StyleFormulas, is_right_angle};
use crate::vector::{Vec2, vec2};

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, arc: &ArcFormulas, style: &StyleFormulas) {
    let DrawContext { model, theme, .. } = pass.context;
    let projection = pass.projection;
    let centre = projection.read_point(read, &arc.pos);
    let radius = projection.read_length(read, &arc.radius);
    let from = projection.angle(read.number(&arc.from));
    let to = projection.angle(read.number(&arc.to)).clamp(from - TAU, from + TAU);
    let plain_ink = if read.number(&style.alpha) < 1.0 { Rgba::CLEAR } else { theme.ink };
    let style = read.area(style, theme.ink);
    if radius <= 0.0 {
        return;
    }
    let is_square = arc.is_square && is_right_angle(to - from);
    let rim = if is_square {
        let [first, last] = [from, to].map(|angle| Vec2::from_angle(angle) * radius);
        vec![centre + first, centre + first + last, centre + last]
    } else {
        pass.pen.arc_points(centre, vec2(radius, radius), from, to)
    };
    polygon(pass.pen, &[&rim[..], &[centre]].concat(), true, &Style { stroke: None, ..style });
    polygon(pass.pen, &rim, false, &Style { fill: None, ..style });

    let transform = pass.pen.transform();
    let (reach, angles) = if is_square {
        // The corner lies in the smaller of the two angles between the sides.
        let turn = (rim[2] - centre).rotate(-from).heading();
        (radius * SQRT_2, [from, from + turn])
    } else {
        (radius, [from, to])
    };
    pass.avoid_line(rim, style.stroke);

    let centre = transform.map_point(centre);
    let is_in_view = Bounds::at(Vec2::ZERO, model.size).grown(reach).contains(centre);
    let Some(label) = arc.label.as_ref().filter(|_| is_in_view) else { return };
    let site = LabelSite::of_arc(centre, reach, angles, label.at, &transform);
    pass.add_label(read, label, style.stroke.map_or(plain_ink.into(), |stroke| stroke.ink), site);
}
