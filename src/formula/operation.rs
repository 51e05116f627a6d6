//! A function of values alone, which can be applied once or to whole columns.

use std::fmt;
use std::sync::Arc;

use super::value::Value;

/// The most that any function takes: `map` with its flag.
pub const MOST_ARGUMENTS: usize = 6;

/// An operator, or a function that reads nothing but its arguments.
#[derive(Clone)]
pub struct Operation(Arc<dyn Apply>);

impl Operation {
    /// `function` may be given more values than it takes.
    pub fn new(function: impl Fn(&[Value]) -> Value + Send + Sync + 'static) -> Self {
        Self(Arc::new(function))
    }

    #[inline]
    pub fn apply(&self, arguments: &[Value], result: &mut Value) {
        self.0.once(arguments, result);
    }

    /// `columns` has `length` values of each argument, end to end. The results replace the first column.
    pub fn apply_to_columns(&self, columns: &mut [Value], length: usize) {
        self.0.to_columns(columns, length);
    }
}

impl fmt::Debug for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Operation")
    }
}

/// Gives each function a loop of its own, into which it is inlined.
trait Apply: Send + Sync {
    fn once(&self, arguments: &[Value], result: &mut Value);
    fn to_columns(&self, columns: &mut [Value], length: usize);
}

impl<F: Fn(&[Value]) -> Value + Send + Sync> Apply for F {
    fn once(&self, arguments: &[Value], result: &mut Value) {
        *result = self(arguments);
    }

    fn to_columns(&self, columns: &mut [Value], length: usize) {
        for place in 0..length {
            let mut arguments = [Value::default(); MOST_ARGUMENTS];
            for (column, argument) in arguments.iter_mut().enumerate() {
                *argument = columns.get(column * length + place).copied().unwrap_or_default();
            }
            columns[place] = self(&arguments);
        }
    }
}
