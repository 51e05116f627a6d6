//! The natives under `drawingContext`: its path, its gradients, its dashes and its shadows.

use std::f64::consts::{PI, TAU};
use std::rc::Rc;

use tiny_skia::Transform;

use super::call::{Call, NativeMethod, Reply};
use super::colours::{blend_mode, css_text};
use super::shapes::{CAPS, JOINS, named_setting};
use crate::colour::Rgba;
use crate::pen::{Affine, Bounds, Curves};
use crate::picture::{FillRule, Gradient, GradientCourse};
use crate::sketch::graphics::{DrawState, Graphics, PaintStyle, ShapePart, TextBox};
use crate::vector::{Vec2, vec2};

const MOST_DASHES: usize = 1000;
const MOST_STOPS: usize = 1000;

/// Each sets a property of the context, or gives it if there is no argument.
pub const PROPERTIES: &[NativeMethod] = &[
    ("lineWidth", |graphics, call| number(call, &mut graphics.state.weight, |width| width > 0.0)),
    ("miterLimit", |graphics, call| number(call, &mut graphics.state.miter_limit, |limit| limit > 0.0)),
    ("lineDashOffset", |graphics, call| number(call, &mut graphics.state.dash_offset, |_| true)),
    ("globalAlpha", |graphics, call| number(call, &mut graphics.state.alpha, |alpha| (0.0..=1.0).contains(&alpha))),
    ("shadowBlur", |graphics, call| number(call, &mut graphics.state.shadow.blur, |blur| blur >= 0.0)),
    ("shadowOffsetX", |graphics, call| number(call, &mut graphics.state.shadow.offset.x, |_| true)),
    ("shadowOffsetY", |graphics, call| number(call, &mut graphics.state.shadow.offset.y, |_| true)),
    ("blur", |graphics, call| number(call, &mut graphics.state.blur, |blur| blur >= 0.0)),
    ("lineCap", |graphics, call| named_setting(call, &mut graphics.state.cap, &CAPS)),
    ("lineJoin", |graphics, call| named_setting(call, &mut graphics.state.join, &JOINS)),
    ("globalCompositeOperation", blend_mode),
    ("shadowColor", |graphics, call| {
        let old = css_text(graphics.state.shadow.colour);
        call.setting(&mut graphics.state.shadow.colour, Rgba::from_css(&call.text(0)), old)
    }),
    ("imageSmoothingEnabled", |graphics, call| {
        let old = graphics.state.smooths_images;
        call.setting(&mut graphics.state.smooths_images, (call.count() > 0).then(|| call.flag(0)), old)
    }),
    ("fillStyle", |graphics, call| style(graphics, call, ShapePart::Fill)),
    ("strokeStyle", |graphics, call| style(graphics, call, ShapePart::Stroke)),
    ("lineDash", |graphics, call| {
        if call.count() == 0 {
            return call.give(graphics.state.dashes.as_deref().unwrap_or_default().to_vec());
        }
        let lengths = call.numbers(0, MOST_DASHES);
        if lengths.iter().all(|length| length.is_finite() && *length >= 0.0) {
            let pattern = lengths.repeat(1 + lengths.len() % 2);
            graphics.state.dashes = (lengths.iter().sum::<f64>() > 0.0).then(|| pattern.into());
        }
        call.done()
    }),
    // In the canvas's pixels, as a browser has it.
    ("matrix", |graphics, call| {
        let density = graphics.size().density;
        if call.count() > 0 {
            let [across, down, origin] = [0, 2, 4].map(|place| call.point(place) / density);
            graphics.set_transform(Affine { across, down, origin });
        }
        let Affine { across, down, origin } = graphics.state.transform;
        call.give([across.x, across.y, down.x, down.y, origin.x, origin.y].map(|part| part * density).to_vec())
    }),
];

/// The context's own methods of these names.
pub const PATHS: &[NativeMethod] = &[
    ("beginPath", |graphics, call| {
        graphics.path = Curves::default();
        call.give(())
    }),
    ("closePath", |graphics, call| extend(graphics, call, |path, _| path.close())),
    ("moveTo", |graphics, call| extend(graphics, call, |path, map| path.move_to(map.map_point(call.point(0))))),
    ("lineTo", |graphics, call| extend(graphics, call, |path, map| path.line_to(map.map_point(call.point(0))))),
    ("quadraticCurveTo", |graphics, call| {
        extend(graphics, call, |path, map| path.quad_to(map.map_point(call.point(0)), map.map_point(call.point(2))))
    }),
    ("bezierCurveTo", |graphics, call| {
        extend(graphics, call, |path, map| path.cubic_to([0, 2, 4].map(|place| map.map_point(call.point(place)))))
    }),
    ("arc", |graphics, call| ellipse(graphics, call, vec2(call.number(2), call.number(2)), 0.0, 3)),
    ("ellipse", |graphics, call| ellipse(graphics, call, call.point(2), call.number(4), 5)),
    ("arcTo", |graphics, call| {
        extend(graphics, call, |path, map| {
            let corner = call.point(0);
            let from = path.end().zip(map.inverse()).map_or(corner, |(end, back)| back.map_point(end));
            path.join(&rounded_corner(from, corner, call.point(2), call.number(4)), |point| map.map_point(point));
        })
    }),
    ("rect", |graphics, call| {
        extend(graphics, call, |path, map| path.append(&rectangle(call), |point| map.map_point(point)))
    }),
    ("roundRect", |graphics, call| {
        let radii = match call.numbers(4, 4)[..] {
            [all] => [all; 4],
            [first, second] => [first, second, first, second],
            [first, second, third] => [first, second, third, second],
            [first, second, third, fourth] => [first, second, third, fourth],
            _ => [call.optional(4).unwrap_or(0.0); 4],
        };
        let rounded =
            Curves::rounded_rect(bounds(call).unwrap_or(Bounds::around([])), radii.map(|radius| radius.max(0.0)));
        extend(graphics, call, |path, map| path.append(&rounded, |point| map.map_point(point)))
    }),
    ("fill", |graphics, call| {
        graphics.fill_path(&own_path(graphics), rule(call))?;
        call.give(())
    }),
    ("stroke", |graphics, call| {
        graphics.stroke_path(&own_path(graphics))?;
        call.give(())
    }),
    ("clip", |graphics, call| {
        graphics.clip_to(&graphics.path.clone(), rule(call))?;
        call.give(())
    }),
    ("fillRect", |graphics, call| {
        bounds(call).into_iter().for_each(|bounds| graphics.fill_rect(bounds, ShapePart::Fill));
        call.give(())
    }),
    ("strokeRect", |graphics, call| {
        graphics.stroke_path(&rectangle(call))?;
        call.give(())
    }),
    ("clearRect", |graphics, call| {
        bounds(call).into_iter().for_each(|bounds| graphics.clear_rect(bounds));
        call.give(())
    }),
    ("fillText", |graphics, call| write(graphics, call, ShapePart::Fill)),
    ("strokeText", |graphics, call| write(graphics, call, ShapePart::Stroke)),
];

fn number<'js>(call: &Call<'_, 'js>, slot: &mut f64, is_allowed: fn(f64) -> bool) -> Reply<'js> {
    let old = *slot;
    call.setting(slot, call.finite(0).filter(|number| is_allowed(*number)), old)
}

/// A colour's text, or a gradient: its number, the numbers of its course, and the place and the bytes of each stop.
fn style<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>, part: ShapePart) -> Reply<'js> {
    let new = match (call.count(), &graphics.state.style(part).paint) {
        (0, PaintStyle::Colour(colour)) => return call.give(css_text(*colour)),
        (0, PaintStyle::Gradient(id, _)) => return call.give(*id),
        (1, _) => Rgba::from_css(&call.text(0)).map(PaintStyle::Colour),
        _ => gradient(call).map(|gradient| PaintStyle::Gradient(call.number(0) as u32, Rc::new(gradient))),
    };
    if let Some(new) = new {
        graphics.state.style_mut(part).paint = new;
    }
    call.done()
}

fn gradient(call: &Call) -> Option<Gradient> {
    let course = match call.numbers(1, 6)[..] {
        [angle, x, y] => GradientCourse::Conic { centre: vec2(x, y), angle },
        [x0, y0, x1, y1] => GradientCourse::Linear { from: vec2(x0, y0), to: vec2(x1, y1) },
        [x0, y0, r0, x1, y1, r1] => GradientCourse::Radial { centres: [vec2(x0, y0), vec2(x1, y1)], radii: [r0, r1] },
        _ => return None,
    };
    let numbers = call.numbers(2, 2 * MOST_STOPS);
    let stop = |[place, bytes]: &[f64; 2]| (*place as f32, Rgba((*bytes as i32).to_le_bytes()));
    let mut stops: Vec<_> = numbers.as_chunks().0.iter().map(stop).collect();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    if stops.is_empty() {
        stops.push((0.0, Rgba::CLEAR));
    }
    Some(Gradient { course, at: Transform::identity(), stops })
}

/// Adds to the path, which is kept as the transform of the moment places it.
fn extend<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>, add: impl FnOnce(&mut Curves, Affine)) -> Reply<'js> {
    let before = graphics.path.step_count();
    add(&mut graphics.path, graphics.state.transform);
    graphics.took((graphics.path.step_count() - before) * Curves::STEP_BYTES);
    call.give(())
}

/// The path, in the units that the present transform starts from.
fn own_path(graphics: &Graphics) -> Curves {
    let mut own = Curves::default();
    if let Some(back) = graphics.state.transform.inverse() {
        own.append(&graphics.path, |point| back.map_point(point));
    }
    own
}

fn rule(call: &Call) -> FillRule {
    call.one_of(0, [("evenodd", FillRule::EvenOdd)]).unwrap_or_default()
}

fn bounds(call: &Call) -> Option<Bounds> {
    let corners = [call.point(0), call.point(0) + call.point(2)];
    corners[1].is_finite().then(|| Bounds::around(corners))
}

/// With a negative side, it runs the other way round.
fn rectangle(call: &Call) -> Curves {
    let corners = Bounds::at(call.point(0), call.point(2)).corners();
    if corners[2].is_finite() { Curves::polygon(&corners, true) } else { Curves::default() }
}

/// Its two angles, and whether it runs against the clock, are the arguments from `angles` on.
fn ellipse<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>, radii: Vec2, turn: f64, angles: usize) -> Reply<'js> {
    let way = if call.flag(angles + 2) { -1.0 } else { 1.0 };
    let start = call.number(angles);
    let ahead = (call.number(angles + 1) - start) * way;
    // Browsers draw a whole turn against the clock too, though its ends are the same.
    let sweep = if ahead >= TAU || ahead == -TAU { TAU } else { ahead.rem_euclid(TAU) };
    let mut arc = Curves::default();
    if sweep.is_finite() {
        arc.arc(Vec2::ZERO, radii, start, sweep * way);
    }
    let placed = Affine::rigid(call.point(0), turn, false);
    extend(graphics, call, |path, map| path.join(&arc, |point| map.after(&placed).map_point(point)))
}

/// The arc that touches the lines from a corner to two points. If there is none, it is just the corner.
fn rounded_corner(from: Vec2, corner: Vec2, to: Vec2, radius: f64) -> Curves {
    let [back, ahead] = [from, to].map(|point| (point - corner).normalize());
    let turn = back.quarter_turn().dot(ahead);
    if turn == 0.0 || radius == 0.0 {
        return Curves::polygon(&[corner], false);
    }
    let angle = libm::acos(back.dot(ahead).clamp(-1.0, 1.0));
    let start = corner + back * (radius / libm::tan(angle / 2.0));
    let centre = corner + (back + ahead).normalize() * (radius / libm::sin(angle / 2.0));
    let mut arc = Curves::default();
    arc.arc(centre, vec2(radius, radius), (start - centre).heading(), (angle - PI) * turn.signum());
    arc
}

fn write<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>, part: ShapePart) -> Reply<'js> {
    let only_this = |state: &mut DrawState| {
        state.fill.is_on = part == ShapePart::Fill;
        state.stroke.is_on = part == ShapePart::Stroke;
        state.style_mut(part).is_chosen = true;
    };
    let place = TextBox { pos: call.point(1), width: None, height: None };
    graphics.with_settings(only_this, |graphics| graphics.text(&call.text(0).replace('\n', " "), place))?;
    call.give(())
}
