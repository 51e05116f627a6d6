//! Evaluates a formula for a run of bodies at once, which walks its tree once and not for each.

use std::iter::repeat_n;
use std::ops::Range;

use super::eval::{Env, Focus};
use super::expr::{Body, Expr, GroupId, Who};
use super::typed::{Reads, Typed};
use super::value::Value;

impl Typed {
    /// Whether it differs from body to body, and may be evaluated for bodies whose turn has not come.
    pub fn suits_columns(&self) -> bool {
        self.reads.any(Reads::OWN)
            && !self.reads.any(Reads::FORCES)
            && matches!(self.expr, Expr::Call(..) | Expr::Noise(_))
            && self.expr.suits_columns()
    }
}

impl Expr {
    /// Whether it rolls no dice, and can fail only for all bodies alike.
    fn suits_columns(&self) -> bool {
        match self {
            Self::Call(_, arguments) | Self::Noise(arguments) => arguments.iter().all(Self::suits_columns),
            Self::Columns(..) => true,
            _ => self.is_same_for_all() || self.never_fails(),
        }
    }

    fn is_same_for_all(&self) -> bool {
        match self {
            Self::Constant(_) | Self::World(_) | Self::Frame | Self::Memo(..) => true,
            Self::Key(access) => matches!(access.who, Who::World | Who::Member(_, Self::Constant(_))),
            _ => false,
        }
    }

    fn never_fails(&self) -> bool {
        match self {
            Self::Call(_, arguments) | Self::Noise(arguments) => arguments.iter().all(Self::never_fails),
            Self::Pick(index, options) => index.never_fails() && options.iter().all(Self::never_fails),
            Self::Instant | Self::Timeline(_) | Self::During(_) => true,
            _ => self.is_leaf(),
        }
    }

    /// Pushes its value for each of these members. See [`Typed::suits_columns`].
    pub fn push_column(&self, env: &mut impl Env, group: GroupId, indices: Range<usize>, stack: &mut Vec<Value>) {
        let focus = |index| Focus::on(Body { group, index });
        let start = stack.len();
        let length = indices.len();
        match self {
            Self::Columns(_, expr) => expr.push_column(env, group, indices, stack),
            Self::Own(slot) => stack.extend(indices.map(|index| env.stored(Body { group, index }, *slot))),
            Self::Call(operation, arguments) => {
                arguments.iter().for_each(|argument| argument.push_column(env, group, indices.clone(), stack));
                operation.apply_to_columns(&mut stack[start..], length);
            }
            Self::Noise(arguments) => {
                arguments.iter().for_each(|argument| argument.push_column(env, group, indices.clone(), stack));
                let noise = env.noise();
                for place in start..start + length {
                    let along = |axis: usize| stack.get(place + axis * length).map_or(0.0, |value| value.number());
                    stack[place] = noise.at([along(0), along(1), along(2)]).into();
                }
            }
            _ if self.is_same_for_all() => stack.extend(repeat_n(self.eval(env, &focus(indices.start)), length)),
            _ => stack.extend(indices.map(|index| self.eval(env, &focus(index)))),
        }
        stack.truncate(start + length);
    }
}
