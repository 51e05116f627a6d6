//! Reads a probe's members from a running sketch.

use rquickjs::function::This;
use rquickjs::{Function, Value};

use super::code::Script;
use super::natives::{text_of, vector_of};
use super::program::{ProbeCode, ProbedValue};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::rows::ProbeRows;

/// A probe's scripts, as functions in the engine.
pub struct ProbeReader<'js> {
    each: Option<Function<'js>>,
    values: Vec<Function<'js>>,
}

impl<'js> ProbeReader<'js> {
    /// Takes its functions, in the order of `Program::all_scripts`.
    pub fn new(code: &ProbeCode, functions: &mut impl Iterator<Item = Value<'js>>) -> Self {
        let mut next = || functions.next().and_then(Value::into_function);
        Self {
            each: code.each.as_ref().and_then(|_| next()),
            values: code.values.iter().filter_map(|_| next()).collect(),
        }
    }

    /// `identify` gives a lasting number to each item of an array. The inner error is a value of the wrong kind.
    pub fn read(
        &self,
        code: &ProbeCode,
        sketch: &Value<'js>,
        identify: impl FnOnce(Value<'js>) -> rquickjs::Result<Vec<f64>>,
    ) -> rquickjs::Result<Result<ProbeRows, Diagnostic>> {
        let mut rows = ProbeRows { ids: vec![0], numbers: Vec::new() };
        let mut items = None;
        if let Some((each, script)) = self.each.as_ref().zip(code.each.as_ref()) {
            let given: Value = each.call((This(sketch.clone()),))?;
            let length = given.as_array().map(|array| array.as_object().get::<_, f64>("length")).transpose()?;
            match length {
                None => {
                    return Ok(Err(
                        wrong(script, "each", &given, "an array").hint("for a Set or a Map, write [...items.values()]")
                    ));
                }
                Some(length) if length > limits::BODIES as f64 => {
                    let error = script
                        .whole()
                        .error(format!("this is past the limit of {} members", limits::grouped(limits::BODIES)));
                    return Ok(Err(error.hint("probe fewer, with slice()")));
                }
                Some(_) => rows.ids = identify(given.clone())?.into_iter().map(|id| id as u64).collect(),
            }
            items = given.into_array();
        }
        for place in 0..rows.ids.len() {
            let item: Option<Value> = items.as_ref().map(|items| items.get(place)).transpose()?;
            for (function, value) in self.values.iter().zip(&code.values) {
                let given: Value = function.call((This(sketch.clone()), item.clone()))?;
                if let Err(error) = add_value(&mut rows.numbers, value, &given) {
                    let which = items.is_some().then(|| format!("this is for item {place} of `{}`", code.name));
                    return Ok(Err(which.into_iter().fold(error, Diagnostic::hint)));
                }
            }
        }
        Ok(Ok(rows))
    }
}

fn add_value(numbers: &mut Vec<f64>, value: &ProbedValue, given: &Value) -> Result<(), Diagnostic> {
    const ABSENT: &str = "for something that is not always there, write each = \"thing ? [thing] : []\"";
    let ProbedValue { key, script, is_vector } = value;
    if *is_vector {
        let vector = vector_of(given).filter(|vector| vector.is_finite());
        let cure = if given.is_number() { "give both, as a pair: [\"x\", \"y\"]" } else { ABSENT };
        let vector = vector.ok_or_else(|| wrong(script, key, given, "a finite x and y").hint(cure))?;
        numbers.extend([vector.x, vector.y]);
    } else {
        let number = given.as_number().or(given.as_bool().map(f64::from)).filter(|number| number.is_finite());
        let cure = if vector_of(given).is_some() { "a vector is a pair: [\"thing.x\", \"thing.y\"]" } else { ABSENT };
        numbers.push(number.ok_or_else(|| wrong(script, key, given, "a finite number").hint(cure))?);
    }
    Ok(())
}

fn wrong(script: &Script, key: &str, given: &Value, wanted: &str) -> Diagnostic {
    let shown = match vector_of(given) {
        Some(vector) => format!("[{}, {}]", vector.x, vector.y),
        None if given.is_object() => "another kind of object".into(),
        None if given.is_string() => "text".into(),
        None => text_of(given),
    };
    script.whole().error(format!("`{key}` needs {wanted}, but this is {shown}"))
}
