//! The built-in chick, seed and cat. Each is drawn around (0, 0) with a radius of 1, facing right.

use std::sync::{Arc, LazyLock};

use tiny_skia::PathBuilder;

use crate::colour::Rgba;
use crate::formula::{Body, Focus};
use crate::pen::shapes::circle;
use crate::pen::{Ink, Pen, Stroke, Style};
use crate::picture::Outline;
use crate::scene::Look;
use crate::sim::Evaluator;
use crate::vector::{Vec2, vec2};

const DARK: Rgba = Rgba::opaque(48, 32, 24);
const ORANGE: Rgba = Rgba::opaque(255, 140, 0);
const PINK: Rgba = Rgba::opaque(244, 150, 160);
const CAT_EYE: Rgba = Rgba::opaque(214, 232, 92);
const WHISKER: Rgba = Rgba::opaque(228, 228, 228);

/// Under this radius in pixels, small features would only muddy the face.
const LEAST_FOR_DETAIL: f64 = 5.0;
/// The same for the faintest ones, which a flock of small chicks is quicker without.
const LEAST_FOR_SHADING: f64 = 10.0;

/// How far a beak or an ear reaches, in radii.
const FEATURE_REACH: f64 = 1.35;

/// How far from its centre a body's look reaches.
pub fn reach_of(evaluator: &mut Evaluator, body: Body) -> f64 {
    let group = &evaluator.store().model().groups[body.group];
    let Some(appearance) = &group.appearance else { return 0.0 };
    let focus = &Focus::on(body);
    let radius = evaluator.number(&group.size, focus) / 2.0;
    match &appearance.looks[evaluator.value(&appearance.look, focus).index()] {
        Look::Chick | Look::Cat | Look::Square => radius * FEATURE_REACH,
        Look::Shapes(shapes) if shapes.is_empty() => 0.0,
        Look::Circle | Look::Seed | Look::Shapes(_) | Look::File(_) => radius,
    }
}

/// Closed curves, each as a start and then pairs of a control point and an end.
fn outline(curves: &[&[[f32; 2]]], is_mirrored: bool) -> Arc<Outline> {
    let mut path = PathBuilder::new();
    for side in if is_mirrored { &[1.0, -1.0][..] } else { &[1.0] } {
        for points in curves {
            path.move_to(points[0][0] * side, points[0][1]);
            points[1..]
                .chunks(2)
                .for_each(|pair| path.quad_to(pair[0][0] * side, pair[0][1], pair[1][0] * side, pair[1][1]));
            path.close();
        }
    }
    Outline::new(path.finish().expect("a built-in look has points"))
}

macro_rules! outlines {
    ($($name:ident, $is_mirrored:literal: $($curve:tt),+;)+) => {
        $(static $name: LazyLock<Arc<Outline>> = LazyLock::new(|| outline(&[$(&$curve),+], $is_mirrored));)+
    };
}

outlines! {
    TUFT, false: [[-0.2, -0.93], [-0.44, -1.02], [-0.44, -1.22], [-0.2, -1.22], [-0.07, -1.06], [-0.06, -1.32], [0.17, -1.37], [0.28, -1.14], [0.16, -0.94]];
    BEAK, false: [[0.84, -0.26], [1.2, -0.24], [1.4, -0.04], [1.18, 0.15], [0.84, 0.16], [0.76, -0.05], [0.84, -0.26]];
    WING, false: [[-0.78, 0.06], [-0.42, 0.0], [-0.14, 0.2], [-0.06, 0.56], [-0.4, 0.57], [-0.7, 0.5], [-0.78, 0.06]];
    GRAIN, false: [[0.92, -0.92], [1.16, 0.06], [0.6, 0.62], [0.0, 1.18], [-0.76, 0.76], [-1.18, 0.0], [-0.62, -0.6], [-0.06, -1.16], [0.92, -0.92]];
    CREASE, false: [[0.74, -0.7], [0.62, 0.4], [-0.5, 0.66], [0.34, 0.14], [0.74, -0.7]];
    SHINE, false: [[-0.68, 0.2], [-0.62, -0.6], [0.22, -0.72], [-0.3, -0.32], [-0.68, 0.2]];
    EARS, true: [[0.16, -0.92], [0.5, -1.3], [0.88, -1.36], [1.04, -0.9], [0.9, -0.32]];
    INNER_EARS, true: [[0.44, -0.88], [0.6, -1.08], [0.8, -1.14], [0.87, -0.9], [0.82, -0.6], [0.66, -0.78], [0.44, -0.88]];
    CAT_EYES, true: [[0.16, -0.08], [0.36, -0.52], [0.72, -0.26], [0.54, 0.12], [0.16, -0.08]];
    PUPILS, true: [[0.43, -0.34], [0.56, -0.17], [0.43, 0.0], [0.3, -0.17], [0.43, -0.34]];
    NOSE, false: [[-0.14, 0.2], [0.0, 0.14], [0.14, 0.2], [0.1, 0.32], [0.0, 0.38], [-0.1, 0.32], [-0.14, 0.2]];
    MOUTH, true: [[0.0, 0.34], [0.12, 0.58], [0.32, 0.46], [0.12, 0.68], [0.0, 0.46]];
    WHISKERS, true: [[0.44, 0.28], [0.9, 0.1], [1.34, 0.12], [0.9, 0.19], [0.44, 0.28]], [[0.44, 0.4], [0.9, 0.38], [1.28, 0.54], [0.88, 0.47], [0.44, 0.4]];
}

/// A pen that draws one character.
struct CharacterPen<'a> {
    pen: &'a mut Pen,
    radius: f64,
    fill: Ink,
    stroke: Option<Stroke>,
}

impl<'a> CharacterPen<'a> {
    fn new(pen: &'a mut Pen, radius: f64, style: &Style) -> Self {
        Self { pen, radius, fill: style.fill.unwrap_or(Rgba::CLEAR.into()), stroke: style.stroke }
    }

    fn is_detailed(&self) -> bool {
        self.radius * self.pen.pixels_per_unit() >= LEAST_FOR_DETAIL
    }

    /// A feature fades and blends as the body does.
    fn ink(&self, colour: Rgba) -> Ink {
        Ink { paint: self.fill.paint.map_colours(|own| colour.with_alpha(own.alpha())), ..self.fill }
    }

    fn part(&mut self, outline: &Arc<Outline>, colour: Rgba) {
        self.pen.fill_outline(outline, Vec2::ZERO, self.radius, self.ink(colour));
    }

    /// A part of the silhouette, which takes the body's outline.
    fn limb(&mut self, outline: &Arc<Outline>, ink: Ink) {
        self.pen.fill_outline(outline, Vec2::ZERO, self.radius, ink);
        if let Some(stroke) = &self.stroke {
            self.pen.stroke_outline(outline, Vec2::ZERO, self.radius, &stroke.as_edge(self.radius));
        }
    }

    fn dot(&mut self, x: f64, y: f64, radius: f64, colour: Rgba) {
        self.pen.disc(vec2(x, y) * self.radius, radius * self.radius, 0.0, self.ink(colour));
    }
}

pub fn chick(pen: &mut Pen, radius: f64, style: &Style) {
    let mut character = CharacterPen::new(pen, radius, style);
    let down = character.fill.paint.colour();
    if character.is_detailed() {
        character.limb(&TUFT, character.fill);
    }
    circle(character.pen, Vec2::ZERO, radius, style);
    character.limb(&BEAK, character.ink(ORANGE));
    character.dot(0.44, -0.3, 0.14, DARK);
    if radius * character.pen.pixels_per_unit() >= LEAST_FOR_SHADING {
        character.part(&WING, down.mix(ORANGE, 0.4));
        character.dot(0.48, -0.35, 0.05, Rgba::WHITE);
        character.dot(0.46, 0.17, 0.15, down.mix(PINK, 0.65));
    }
}

pub fn seed(pen: &mut Pen, radius: f64, style: &Style) {
    let mut character = CharacterPen::new(pen, radius, style);
    let husk = character.fill.paint.colour();
    character.limb(&GRAIN, character.fill);
    character.part(&SHINE, husk.mix(Rgba::WHITE, 0.5));
    if character.is_detailed() {
        character.part(&CREASE, husk.mix(DARK, 0.45));
    }
}

pub fn cat(pen: &mut Pen, radius: f64, style: &Style) {
    let mut character = CharacterPen::new(pen, radius, style);
    character.limb(&EARS, character.fill);
    circle(character.pen, Vec2::ZERO, radius, style);
    character.part(&CAT_EYES, CAT_EYE);
    if character.is_detailed() {
        for (outline, colour) in
            [(&INNER_EARS, PINK), (&PUPILS, DARK), (&MOUTH, DARK), (&NOSE, PINK), (&WHISKERS, WHISKER)]
        {
            character.part(outline, colour);
        }
    }
}
