//! Evaluates checked formulas. It allocates nothing and looks up no names.

use std::ops::RangeInclusive;

use super::dice::Dice;
use super::expr::{Access, Body, ColumnId, Expr, GroupId, Guarded, Kept, KeyId, Lookup, MemoId, Slot, Total, Who};
use super::noise::Noise;
use super::operation::MOST_ARGUMENTS;
use super::value::Value;
use crate::diagnostic::Span;
use crate::vector::Vec2;

/// Whom and what a formula is evaluated for.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    pub own: Body,
    pub other: Option<Body>,
    /// A repeated shape's `n`.
    pub counter: f64,
    /// A curve's `t`, in x, or a field's `pos`.
    pub sample: Vec2,
}

impl Focus {
    pub const WORLD: Self = Self::on(Body::WORLD);

    pub const fn on(own: Body) -> Self {
        Self { own, other: None, counter: 0.0, sample: Vec2::ZERO }
    }

    #[must_use]
    pub const fn with(self, other: Body) -> Self {
        Self { other: Some(other), ..self }
    }
}

/// Why a formula has no value. It is handed to [`Env::fail`], and evaluation goes on with zeros.
#[derive(Clone, Debug)]
pub enum Fault {
    MissingBody(Span),
    /// A text that stands for nothing here, such as a look that does not exist.
    Meaningless(Span, usize),
    /// This key is NaN for this body.
    NotANumber(Span, String, Body),
    /// A value that is kept from birth had none then.
    NotKept(Span),
    /// A text would show NaN or infinity.
    Unprintable(Span),
    /// This force throws this body back faster than it came.
    BlowsUp(Span, Body),
    TooDeep(Span),
    TooManyPairs(Span),
}

/// The world that formulas read.
pub trait Env {
    /// It is whole, but for a look at what lies between two frames.
    fn frame(&self) -> f64;
    /// How far an entry of the timeline has got, from 0 to 1.
    fn timeline(&self, entry: usize) -> f64;
    /// See [`Expr::Instant`].
    fn instant(&self) -> f64 {
        self.frame()
    }
    fn stored(&self, body: Body, slot: Slot) -> Value;
    fn key(&mut self, body: Body, key: KeyId, access: &Access) -> Value;
    fn dice(&mut self) -> &mut Dice;
    fn noise(&mut self) -> &Noise;
    /// How many members are alive.
    fn count(&self, group: GroupId) -> usize;
    /// The living member with `place` living ones before it.
    fn member(&mut self, group: GroupId, place: usize, span: &Span) -> Option<Body>;
    /// The first living member at `index` or after it.
    fn member_from(&self, group: GroupId, index: usize) -> Option<Body>;
    fn nearest(&mut self, group: GroupId, to: Vec2, except: Body, span: &Span) -> Option<Body>;
    fn remembered(&mut self, memo: MemoId, expr: &Expr) -> Value;
    /// See [`Expr::Columns`].
    fn in_column(&mut self, column: ColumnId, expr: &Expr, body: Body) -> Value;
    /// Counts pair tests, and says whether they may be made.
    fn spend(&mut self, tests: usize, span: &Span) -> bool;
    fn fail(&mut self, fault: Fault);
}

impl Expr {
    #[inline(always)]
    pub fn eval(&self, env: &mut impl Env, focus: &Focus) -> Value {
        match self {
            Self::Constant(value) => *value,
            Self::Own(slot) => env.stored(focus.own, *slot),
            _ => {
                let mut value = Value::default();
                self.compute(env, focus, &mut value);
                value
            }
        }
    }

    /// Writes the value in its place, because copying one that has only just been written stalls the processor.
    /// Most formulas are constants or stored values, so those two are handled where they are asked for.
    #[inline(always)]
    fn eval_into(&self, env: &mut impl Env, focus: &Focus, value: &mut Value) {
        match self {
            Self::Constant(_) | Self::Own(_) => *value = self.eval(env, focus),
            _ => self.compute(env, focus, value),
        }
    }

    fn compute(&self, env: &mut impl Env, focus: &Focus, value: &mut Value) {
        *value = match self {
            Self::Constant(_) | Self::Own(_) => unreachable!("these need no computing"),
            Self::World(slot) => env.stored(Body::WORLD, *slot),
            Self::Key(access) => match access.find(env, focus) {
                Some((body, key)) => env.key(body, key, access),
                None => Value::default(),
            },
            Self::Frame => env.frame().into(),
            Self::Timeline(entry) => env.timeline(*entry).into(),
            Self::Instant => env.instant().into(),
            Self::Counter => focus.counter.into(),
            Self::Sample => focus.sample.into(),
            Self::During(spans) => is_during(spans, env.frame() as u32).into(),
            Self::Call(operation, arguments) if arguments.len() <= 2 => {
                return with_values::<2, _, _>(arguments, env, focus, |_, values| operation.apply(values, value));
            }
            Self::Call(operation, arguments) => {
                return with_values::<MOST_ARGUMENTS, _, _>(arguments, env, focus, |_, values| {
                    operation.apply(values, value)
                });
            }
            Self::Roll(roll, arguments) => {
                with_values::<2, _, _>(arguments, env, focus, |env, values| roll(env.dice(), values))
            }
            Self::Noise(arguments) => with_values(arguments, env, focus, |env, [x, y, z]| {
                env.noise().at([x.number(), y.number(), z.number()]).into()
            }),
            Self::Pick(index, options) => {
                return options[index.eval(env, focus).index() % options.len()].eval_into(env, focus, value);
            }
            Self::Lookup(lookup) => lookup.eval(env, focus),
            Self::Keyframes(keys) => {
                let frame = env.frame();
                keys.ease.sample(&keys.frames, frame, keys.kind, |key| keys.values[key].eval(env, focus))
            }
            Self::Count(group) => env.count(*group).into(),
            Self::Total(total) => total.eval(env, focus),
            Self::Memo(memo, expr) => env.remembered(*memo, expr),
            Self::Columns(column, expr) => env.in_column(*column, expr, focus.own),
            Self::Guarded(guarded) => return guarded.eval_into(env, focus, value),
            Self::Kept(kept) => kept.eval(env, focus),
            Self::Invalid(reported) => unreachable!("a scene with a mistake is never run: {reported:?}"),
        };
    }
}

impl Guarded {
    fn eval_into(&self, env: &mut impl Env, focus: &Focus, value: &mut Value) {
        self.number.eval_into(env, focus, value);
        if value.number().is_nan() {
            env.fail(Fault::NotANumber(self.span.clone(), self.key.clone(), focus.own));
        }
    }
}

impl Kept {
    fn eval(&self, env: &mut impl Env, focus: &Focus) -> Value {
        let value = self.stored.eval(env, focus);
        if value.number().is_nan() {
            env.fail(Fault::NotKept(self.span.clone()));
            return Value::default();
        }
        value
    }
}

/// Whether a frame lies in one of some ascending spans.
pub fn is_during(spans: &[RangeInclusive<u32>], frame: u32) -> bool {
    spans.get(spans.partition_point(|span| *span.end() < frame)).is_some_and(|span| span.contains(&frame))
}

/// Gives `work` the values of up to `N` arguments, and zeros after them.
#[inline(always)]
fn with_values<const N: usize, E: Env, T>(
    arguments: &[Expr],
    env: &mut E,
    focus: &Focus,
    work: impl FnOnce(&mut E, &[Value; N]) -> T,
) -> T {
    let mut values = [Value::default(); N];
    for (value, argument) in values.iter_mut().zip(arguments) {
        argument.eval_into(env, focus, value);
    }
    work(env, &values)
}

impl Access {
    /// The body and its key. If the body is not there, the fault is reported.
    pub fn find(&self, env: &mut impl Env, focus: &Focus) -> Option<(Body, KeyId)> {
        let body = self.who.find(env, focus, &self.span)?;
        self.keys.iter().find(|(group, _)| *group == body.group).map(|(_, key)| (body, *key))
    }
}

impl Who {
    /// The body meant. If it is not there, the fault is reported.
    pub fn find(&self, env: &mut impl Env, focus: &Focus, span: &Span) -> Option<Body> {
        let body = match self {
            Self::Own => Some(focus.own),
            Self::World => Some(Body::WORLD),
            Self::Other => focus.other,
            Self::Member(group, place) => {
                let place = place.eval(env, focus).number();
                if place >= 0.0 && place == place as usize as f64 {
                    env.member(*group, place as usize, span)
                } else {
                    None
                }
            }
            Self::Nearest(group, point) => {
                let point = point.eval(env, focus).vector();
                env.nearest(*group, point, focus.own, span)
            }
        };
        if body.is_none() {
            env.fail(Fault::MissingBody(span.clone()));
        }
        body
    }
}

impl Lookup {
    fn eval(&self, env: &mut impl Env, focus: &Focus) -> Value {
        let text = self.text.eval(env, focus).index();
        self.meanings.iter().find(|meaning| meaning.0 == text).map(|meaning| meaning.1).unwrap_or_else(|| {
            env.fail(Fault::Meaningless(self.span.clone(), text));
            Value::default()
        })
    }
}

impl Total {
    fn eval(&self, env: &mut impl Env, focus: &Focus) -> Value {
        let count = env.count(self.group);
        let mut sum = Vec2::ZERO;
        if env.spend(count, &self.span) {
            let mut index = 0;
            while let Some(other) = env.member_from(self.group, index) {
                sum += self.term.eval(env, &focus.with(other)).vector();
                index = other.index + 1;
            }
        }
        if self.is_mean {
            match count {
                0 => env.fail(Fault::MissingBody(self.span.clone())),
                _ => sum = sum / count as f64,
            }
        }
        sum.into()
    }
}
