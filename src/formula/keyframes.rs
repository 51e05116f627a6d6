//! Values that are given at some frames and eased between them.

use super::value::{Type, Value};
use crate::colour::Colour;
use crate::words::word_enum;

word_enum! {
    /// How a value passes from one keyframe to the next.
    pub enum Ease {
        Linear = "linear",
        In = "in",
        Out = "out",
        InOut = "in-out",
        Step = "step",
        Spline = "spline",
    }
}

impl Ease {
    /// The share of the way that is done at `t`, which is held within 0 to 1.
    pub fn apply(self, t: f64) -> f64 {
        let t = t.clamp(0.0, 1.0);
        match self {
            Self::Linear | Self::Spline => t,
            Self::In => t * t,
            Self::Out => 1.0 - (1.0 - t) * (1.0 - t),
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Step => t.floor(),
        }
    }

    /// The value at `frame`, given the ascending `frames` of the keys and a way to get each key.
    pub(super) fn sample(self, frames: &[f64], frame: f64, kind: Type, mut key: impl FnMut(usize) -> Value) -> Value {
        let next = frames.partition_point(|start| *start <= frame);
        if next == 0 || next == frames.len() || self == Self::Step {
            return key(next.saturating_sub(1));
        }
        let t = self.apply((frame - frames[next - 1]) / (frames[next] - frames[next - 1]));
        let a = key(next - 1);
        let b = key(next);
        if self != Self::Spline && kind == Type::Colour {
            return a.colour().lerp(b.colour(), t).into();
        }
        if self != Self::Spline {
            return Value(std::array::from_fn(|lane| a.0[lane] + (b.0[lane] - a.0[lane]) * t));
        }
        let before = key(next.saturating_sub(2));
        let after = key((next + 1).min(frames.len() - 1));
        let value = Value(std::array::from_fn(|lane| catmull_rom([before, a, b, after].map(|key| key.0[lane]), t)));
        if kind == Type::Colour {
            let [red, green, blue, _] = value.0;
            return Colour::new([red, green, blue], a.colour().lerp(b.colour(), t).alpha()).into();
        }
        value
    }
}

fn catmull_rom([before, a, b, after]: [f64; 4], t: f64) -> f64 {
    let cubic = 3.0 * (a - b) + after - before;
    let square = 2.0 * before - 5.0 * a + 4.0 * b - after;
    a + 0.5 * t * (b - before + t * (square + t * cubic))
}
