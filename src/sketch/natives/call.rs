//! One call from JavaScript: its arguments, read as leniently as a browser would, and its result or its error.

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::convert::Coerced;
use rquickjs::function::{IntoJsFunc, ParamRequirement, Params};
use rquickjs::{Ctx, Exception, FromJs, Function, IntoJs, Object, Value};

use super::host::{SketchHost, Thrown, text_of};
use crate::diagnostic::Diagnostic;
use crate::sketch::graphics::Graphics;
use crate::vector::{Vec2, vec2};
use crate::words::Word;

/// What a native gives back.
pub type Reply<'js> = Result<Value<'js>, Complaint>;
/// A function, with its name in JavaScript.
pub type NativeFunction = (&'static str, for<'js> fn(&Call<'_, 'js>) -> Reply<'js>);
/// The same for one that works on a canvas.
pub type NativeMethod = (&'static str, for<'js> fn(&mut Graphics, &Call<'_, 'js>) -> Reply<'js>);

/// Why a native failed.
pub enum Complaint {
    /// p5 would throw here too, and the sketch may catch it.
    Mistake(Diagnostic),
    /// It asks for what we cannot do, or is past a limit.
    Refusal(Diagnostic),
    Engine(rquickjs::Error),
}

impl From<Diagnostic> for Complaint {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refusal(diagnostic)
    }
}

impl From<rquickjs::Error> for Complaint {
    fn from(error: rquickjs::Error) -> Self {
        Self::Engine(error)
    }
}

pub fn mistake(message: impl Into<String>, cure: &str) -> Complaint {
    Complaint::Mistake(Diagnostic::new(message).hint(cure))
}

pub fn refusal(message: impl Into<String>, cure: &str) -> Complaint {
    Complaint::Refusal(Diagnostic::new(message).hint(cure))
}

/// The arguments of one call.
pub struct Call<'a, 'js> {
    params: Params<'a, 'js>,
    /// How many come before the native's own.
    skipped: usize,
    pub host: &'a Rc<SketchHost>,
}

impl<'js> Call<'_, 'js> {
    pub fn ctx(&self) -> &Ctx<'js> {
        self.params.ctx()
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.params.len().saturating_sub(self.skipped)
    }

    /// Nothing if it is missing or `undefined`.
    #[inline]
    pub fn value(&self, place: usize) -> Option<Value<'js>> {
        self.params.arg(self.skipped + place).filter(|value| !value.is_undefined())
    }

    #[inline]
    pub fn optional(&self, place: usize) -> Option<f64> {
        self.value(place).map(|value| number_of(&value))
    }

    /// NaN if it is missing.
    #[inline]
    pub fn number(&self, place: usize) -> f64 {
        self.optional(place).unwrap_or(f64::NAN)
    }

    /// Nothing unless it is finite, since a canvas ignores a call with any other.
    #[inline]
    pub fn finite(&self, place: usize) -> Option<f64> {
        Some(self.number(place)).filter(|number| number.is_finite())
    }

    #[inline]
    pub fn point(&self, place: usize) -> Vec2 {
        vec2(self.number(place), self.number(place + 1))
    }

    /// Points from the first argument on, unless any is not finite. With a z each, there are half as many again.
    #[inline]
    pub fn points<const N: usize>(&self) -> Option<[Vec2; N]> {
        let stride = if self.count() >= 3 * N { 3 } else { 2 };
        let points: [Vec2; N] = std::array::from_fn(|number| self.point(number * stride));
        points.iter().all(|point| point.is_finite()).then_some(points)
    }

    /// Two numbers, or a vector or an array in their place.
    #[inline]
    pub fn point_or_vector(&self) -> Vec2 {
        self.value(0).filter(Value::is_object).and_then(|value| vector_of(&value)).unwrap_or_else(|| self.point(0))
    }

    pub fn flag(&self, place: usize) -> bool {
        self.value(place).is_some_and(|value| Coerced::<bool>::from_js(self.ctx(), value).is_ok_and(|flag| flag.0))
    }

    /// Empty if it is missing.
    pub fn text(&self, place: usize) -> String {
        self.value(place).map(|value| text_of(&value)).unwrap_or_default()
    }

    /// What a constant of p5's stands for. As in p5, any other value is ignored.
    pub fn one_of<T: Copy>(&self, place: usize, options: impl IntoIterator<Item = (&'static str, T)>) -> Option<T> {
        let word = self.value(place)?.into_string()?.to_cstring().ok()?;
        options.into_iter().find(|option| option.0.as_bytes() == word.as_bytes()).map(|option| option.1)
    }

    pub fn word<W: Word>(&self, place: usize) -> Option<W> {
        self.one_of(place, W::WORDS.iter().copied().zip(W::VARIANTS.iter().copied()))
    }

    /// The numbers in an array, up to `most` of them.
    pub fn numbers(&self, place: usize, most: usize) -> Vec<f64> {
        let Some(array) = self.value(place).and_then(Value::into_object) else { return Vec::new() };
        let length = property(&array, "length").map_or(0.0, |length| number_of(&length));
        let item = |place: u32| property(&array, place).map_or(f64::NAN, |item| number_of(&item));
        (0..(length as usize).min(most) as u32).map(item).collect()
    }

    /// The canvas behind a `p5.Image`, a `p5.Graphics` or the sketch's own canvas.
    pub fn canvas(&self, place: usize) -> Option<Rc<RefCell<Graphics>>> {
        self.host.canvas(number_of(&property(self.value(place)?.as_object()?, "_id")?) as u32)
    }

    #[inline]
    pub fn give(&self, value: impl IntoJs<'js>) -> Reply<'js> {
        Ok(value.into_js(self.ctx())?)
    }

    /// p5's calls give their sketch, so that they can be chained. In global mode, the global object stands for it.
    #[inline]
    pub fn done(&self) -> Reply<'js> {
        let receiver = self.params.this();
        Ok(if receiver.is_undefined() { self.ctx().globals().into_value() } else { receiver })
    }

    /// Changes a setting, or gives it if there are no arguments.
    pub fn setting<T>(&self, slot: &mut T, new: Option<T>, old: impl IntoJs<'js>) -> Reply<'js> {
        if let Some(new) = new {
            *slot = new;
        }
        if self.count() == 0 { self.give(old) } else { self.done() }
    }

    pub fn record(&self, fields: &[(&str, f64)]) -> Reply<'js> {
        let record = Object::new(self.ctx().clone())?;
        fields.iter().try_for_each(|(key, number)| record.set(*key, *number))?;
        self.give(record)
    }

    #[cold]
    fn throw(&self, complaint: Complaint) -> rquickjs::Error {
        let (diagnostic, ends_run) = match complaint {
            Complaint::Mistake(diagnostic) => (diagnostic, false),
            Complaint::Refusal(diagnostic) => (diagnostic, true),
            Complaint::Engine(error) => return error,
        };
        let error = Exception::from_message(self.ctx().clone(), diagnostic.message()).and_then(|error| {
            error.set("cure", diagnostic.hints().join("\n"))?;
            Ok(error.into_value())
        });
        if ends_run && let Ok(error) = &error {
            let thrown = Thrown::from_value(error);
            self.host.refusal.borrow_mut().get_or_insert(thrown);
        }
        error.map_or_else(|failure| failure, |error| self.ctx().throw(error))
    }
}

/// As `Number(value)`, but NaN where that would throw.
#[inline]
pub fn number_of(value: &Value) -> f64 {
    #[cold]
    fn coerced(value: &Value) -> f64 {
        Coerced::<f64>::from_js(value.ctx(), value.clone()).map(|number| number.0).unwrap_or_else(|_| {
            value.ctx().catch();
            f64::NAN
        })
    }
    value.as_number().unwrap_or_else(|| coerced(value))
}

/// Nothing if it is `undefined`, or if its getter throws.
pub fn property<'js>(object: &Object<'js>, key: impl rquickjs::IntoAtom<'js>) -> Option<Value<'js>> {
    let value = object.get::<_, Value>(key).inspect_err(|_| drop(object.ctx().catch()));
    value.ok().filter(|value| !value.is_undefined())
}

/// Anything with an `x` and a `y`, or a pair.
pub fn vector_of(value: &Value) -> Option<Vec2> {
    let object = value.as_object()?;
    let [x, y] = if value.is_array() {
        [0, 1].map(|axis| property(object, axis))
    } else {
        ["x", "y"].map(|axis| property(object, axis))
    };
    Some(vec2(number_of(&x?), number_of(&y?)))
}

/// Some Rust, as a function that the engine can call with any arguments.
struct Native<F> {
    host: Rc<SketchHost>,
    skipped: usize,
    work: F,
}

impl<'js, F: Fn(&Call<'_, 'js>) -> Reply<'js>> IntoJsFunc<'js, Native<()>> for Native<F> {
    fn param_requirements() -> ParamRequirement {
        ParamRequirement::any()
    }

    #[inline]
    fn call(&self, params: Params<'_, 'js>) -> rquickjs::Result<Value<'js>> {
        let call = Call { params, skipped: self.skipped, host: &self.host };
        (self.work)(&call).map_err(|complaint| call.throw(complaint))
    }
}

fn add<'js>(
    target: &Object<'js>,
    name: &str,
    native: Native<impl Fn(&Call<'_, 'js>) -> Reply<'js> + 'js>,
) -> rquickjs::Result<()> {
    target.set(name, Function::new(target.ctx().clone(), native)?)
}

pub fn add_functions<'js>(
    target: &Object<'js>,
    host: &Rc<SketchHost>,
    table: &[NativeFunction],
) -> rquickjs::Result<()> {
    table.iter().try_for_each(|&(name, work)| add(target, name, Native { host: host.clone(), skipped: 0, work }))
}

/// Adds functions that all work on one canvas.
pub fn add_methods<'js>(
    target: &Object<'js>,
    host: &Rc<SketchHost>,
    canvas: &Rc<RefCell<Graphics>>,
    table: &[NativeMethod],
) -> rquickjs::Result<()> {
    table.iter().try_for_each(|&method| {
        let canvas = canvas.clone();
        let work = move |call: &Call<'_, 'js>| run_on(&canvas, method, call);
        add(target, method.0, Native { host: host.clone(), skipped: 0, work })
    })
}

/// Adds functions whose first argument is the number of the canvas to work on.
pub fn add_methods_by_id<'js>(
    target: &Object<'js>,
    host: &Rc<SketchHost>,
    table: &[NativeMethod],
) -> rquickjs::Result<()> {
    table.iter().try_for_each(|&method| {
        let work = move |call: &Call<'_, 'js>| {
            let canvas = call.params.arg(0).and_then(|id| call.host.canvas(number_of(&id) as u32));
            let canvas = canvas
                .ok_or_else(|| mistake("this has no canvas", "call it on a sketch, an image or a p5.Graphics"))?;
            run_on(&canvas, method, call)
        };
        add(target, method.0, Native { host: host.clone(), skipped: 1, work })
    })
}

#[inline]
fn run_on<'js>(canvas: &RefCell<Graphics>, (_, method): NativeMethod, call: &Call<'_, 'js>) -> Reply<'js> {
    let mut graphics = canvas.try_borrow_mut().map_err(|_| busy())?;
    let reply = method(&mut graphics, call)?;
    graphics.settle()?;
    Ok(reply)
}

/// An argument's getter or `valueOf` can call back into the canvas that is reading it.
#[cold]
pub fn busy() -> Complaint {
    refusal("a canvas is drawn on while it reads the arguments of another call", "work the arguments out first")
}
