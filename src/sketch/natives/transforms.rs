//! The natives that move, turn and scale what is drawn, and `push` and `pop`.

use super::call::{Call, NativeMethod, Reply, number_of, refusal};
use crate::pen::Affine;
use crate::sketch::graphics::Graphics;
use crate::vector::{Vec2, vec2};

pub const TRANSFORMS: &[NativeMethod] = &[
    ("push", |graphics, call| {
        graphics.push();
        call.done()
    }),
    ("pop", |graphics, call| {
        graphics.pop();
        call.done()
    }),
    ("translate", |graphics, call| {
        apply(graphics, call, Affine { origin: call.point_or_vector(), ..Affine::IDENTITY })
    }),
    ("rotate", |graphics, call| apply(graphics, call, Affine::rigid(Vec2::ZERO, angle(graphics, call), false))),
    ("scale", |graphics, call| {
        let factors = match call.value(0).filter(|factor| !factor.is_object()) {
            Some(factor) => vec2(number_of(&factor), call.optional(1).unwrap_or_else(|| number_of(&factor))),
            None => call.point_or_vector(),
        };
        apply(graphics, call, Affine::upright(Vec2::ZERO, factors))
    }),
    ("shearX", |graphics, call| {
        apply(graphics, call, Affine { down: vec2(libm::tan(angle(graphics, call)), 1.0), ..Affine::IDENTITY })
    }),
    ("shearY", |graphics, call| {
        apply(graphics, call, Affine { across: vec2(1.0, libm::tan(angle(graphics, call))), ..Affine::IDENTITY })
    }),
    ("applyMatrix", |graphics, call| {
        const MOST: usize = 16;
        let given = || (0..call.count().min(MOST)).map(|place| call.number(place)).collect();
        match (if call.count() == 1 { call.numbers(0, MOST) } else { given() })[..] {
            [a, b, c, d, e, f] => {
                apply(graphics, call, Affine { across: vec2(a, b), down: vec2(c, d), origin: vec2(e, f) })
            }
            _ => Err(refusal("`applyMatrix` takes six numbers in 2D", "give a, b, c, d, e and f, or an array of them")),
        }
    }),
    ("resetMatrix", |graphics, call| {
        graphics.set_transform(Affine::IDENTITY);
        call.done()
    }),
];

fn angle(graphics: &Graphics, call: &Call) -> f64 {
    graphics.radians(call.number(0))
}

#[inline]
fn apply<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>, map: Affine) -> Reply<'js> {
    graphics.transform_by(&map);
    call.done()
}
