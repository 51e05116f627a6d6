//! Turns whatever stopped a sketch into an error with the author's own line, the frame and a cure.

use super::code::{JsToken, JsTokenKind, Script, callees_around, expression_around, tokens_of};
use super::modules::constant_names;
use super::names::{VECTOR_METHODS, all_names};
use super::natives::Thrown;
use super::program::Program;
use crate::diagnostic::{Diagnostic, Span, closest};
use crate::limits;

/// Processing's names, with p5's.
const FROM_PROCESSING: [(&str, &str); 5] = [
    ("size", "createCanvas"),
    ("println", "print"),
    ("pushMatrix", "push"),
    ("popMatrix", "pop"),
    ("PVector", "p5.Vector"),
];

/// Why a frame was not finished.
pub enum Failed {
    Threw(Thrown),
    Refused(Thrown),
    /// With what the engine threw when it was stopped, if it could be.
    TooSlow(Option<Thrown>),
    OutOfMemory,
    /// The engine's thread ended without a word.
    Crashed,
    /// It lacks only the frame.
    Explained(Diagnostic),
}

/// What the engine calls one of a program's scripts in a stack.
pub fn script_name(number: usize) -> String {
    format!("<script {number}>")
}

/// A place in a script.
struct Culprit<'p> {
    script: &'p Script,
    offset: usize,
}

impl<'p> Culprit<'p> {
    /// The innermost place in a stack that is the author's, or failing that a library's.
    fn in_stack(stack: &str, program: &'p Program) -> Option<Self> {
        let place = |line: &str| {
            let (number, place) = line.rsplit_once("<script ")?.1.split_once(">:")?;
            let mut numbers = place.trim_end_matches(')').split(':').map(|number| number.parse().ok());
            let script = program.all_scripts().nth(number.parse().ok()?)?;
            Some(Self { script, offset: script.offset_of(numbers.next()??, numbers.next().flatten().unwrap_or(1)) })
        };
        stack.lines().filter_map(place).min_by_key(|culprit| culprit.script.is_minified())
    }

    /// The name there, with any that dots join to it.
    fn expression(&self) -> Span {
        self.script.locate(expression_around(self.script.text(), self.offset))
    }

    /// The engine points at the last name in a call's arguments, which may lie in several calls. Of those, this is the
    /// innermost whose function's name `is_likely`, or else the innermost.
    fn callee(&self, is_likely: impl Fn(&str) -> bool) -> Span {
        let code = self.script.text();
        let callees = callees_around(code, self.offset);
        let likely = callees.iter().find(|callee| is_likely(last_name(&code[(*callee).clone()])));
        likely.or(callees.first()).map_or_else(|| self.expression(), |callee| self.script.locate(callee.clone()))
    }

    /// The nearest use of a name on its line.
    fn name(&self, name: &str) -> Span {
        let code = self.script.text();
        let line = code[..self.offset].rfind('\n').map_or(0, |end| end + 1);
        let uses = tokens_of(code).into_iter().filter(|token| token.text == name && token.start >= line);
        let nearest = uses.min_by_key(|token| token.start.abs_diff(self.offset));
        nearest.map_or_else(|| self.expression(), |token| self.script.locate(token.start..token.end()))
    }
}

/// Where in the author's code an error was made.
pub fn place_of(thrown: &Thrown, program: &Program) -> Option<Span> {
    let culprit = Culprit::in_stack(&thrown.stack, program)?;
    // An error of ours comes from a call, as does one with our code on top of its stack.
    let is_call = !thrown.cures.is_empty() || thrown.stack.lines().next().is_some_and(|top| !top.contains("<script "));
    Some(if is_call {
        culprit.callee(|name| thrown.message.contains(&format!("`{name}")))
    } else {
        culprit.expression()
    })
}

/// `add`, of `ball.pos.add`.
fn last_name(callee: &str) -> &str {
    callee.rsplit('.').next().unwrap_or_default().trim()
}

/// Whether a name is a function of p5's, or one that the author has written.
fn is_function(name: &str, program: &Program) -> bool {
    let defines = |tokens: Vec<JsToken>| {
        let has_body = |open: &JsToken| tokens.get(open.partner + 1).is_some_and(|next| next.text == "{");
        tokens.windows(2).any(|pair| pair[0].text == name && pair[1].text == "(" && has_body(&pair[1]))
    };
    all_names().chain(VECTOR_METHODS.split(' ')).any(|own| own == name)
        || program.scripts.iter().map(|script| tokens_of(script.text())).any(defines)
}

pub fn explain(failed: Failed, program: &Program, frame: u32) -> Diagnostic {
    let place_of = |thrown: &Thrown| place_of(thrown, program);
    let error = match failed {
        Failed::Threw(thrown)
            if thrown.kind == "SyntaxError" && thrown.stack.trim_start().starts_with("at <script ") =>
        {
            let error = Diagnostic::new(format!("this is not JavaScript: {}", thrown.message));
            let cure = "look for a missing bracket, comma or quote, here or just before";
            return error.hint(cure).or_at(place_of(&thrown).as_ref().unwrap_or(&program.span));
        }
        Failed::Threw(thrown) => of_exception(&thrown, program),
        Failed::Refused(thrown) => with_own_cure(&thrown).or_at(place_of(&thrown).as_ref().unwrap_or(&program.span)),
        Failed::TooSlow(thrown) => {
            let message = format!("the sketch is past the limit of {} s for a frame", program.time_limit.as_secs_f64());
            let error =
                Diagnostic::new(message).hint("look for a loop that never ends, or spread the work over more frames");
            error.or_at(thrown.as_ref().and_then(place_of).as_ref().unwrap_or(&program.span))
        }
        Failed::OutOfMemory => out_of_memory(program),
        Failed::Crashed => {
            Diagnostic::new("the sketch's engine stopped").hint("this is a fault in chickrender; please report it")
        }
        Failed::Explained(error) => error,
    };
    let when = if frame == 0 { "at frame 0 (the set-up), ".into() } else { format!("at frame {frame}, ") };
    error.or_at(&program.span).led_by(&when)
}

fn with_own_cure(thrown: &Thrown) -> Diagnostic {
    thrown.cures.lines().fold(Diagnostic::new(&thrown.message), Diagnostic::hint)
}

fn out_of_memory(program: &Program) -> Diagnostic {
    let limit = limits::SKETCH_HEAP_BYTES / program.panels;
    let error = Diagnostic::new(format!("the sketch is past the limit of {} MiB of memory", limit >> 20));
    error.hint("look for an array or a text that only grows")
}

fn of_exception(thrown: &Thrown, program: &Program) -> Diagnostic {
    let Thrown { kind, message, .. } = thrown;
    let culprit = Culprit::in_stack(&thrown.stack, program);
    let mut span = place_of(thrown, program);
    let error = if !thrown.cures.is_empty() {
        with_own_cure(thrown)
    } else if message == "out of memory" || message == "string too long" || (kind.is_empty() && message == "null") {
        out_of_memory(program)
    } else if message.contains("stack") && (kind == "RangeError" || kind == "InternalError") {
        Diagnostic::new("functions call each other too deeply").hint("look for a recursion that has no end")
    } else if let Some(name) = message.strip_suffix(" is not defined") {
        let is_in_probe = culprit
            .as_ref()
            .is_some_and(|culprit| !program.scripts.iter().any(|own| std::ptr::eq(own, culprit.script)));
        span = culprit.map(|culprit| culprit.name(name));
        let otherwise = if is_in_probe {
            "a probe sees what the scripts declare at their top level, and in instance mode the sketch as `this`"
        } else if program.has_blocks {
            "declare it with `let`, or run the block that does, as in `sketch.blocks = [2, 1]`"
        } else {
            "declare it with `let`, or list the script that does in `sketch.files`"
        };
        Diagnostic::new(format!("`{name}` is not defined"))
            .hint(cure_for_unknown(name, program).unwrap_or(otherwise.into()))
    } else if let Some(culprit) = culprit.filter(|_| message.ends_with("not a function")) {
        let callee = span.insert(culprit.callee(|name| !is_function(name, program))).text();
        let name = last_name(callee);
        let otherwise = "check its spelling, and that no variable of the sketch has taken its name";
        let cure = suggestion(name, program).filter(|_| !is_function(name, program)).unwrap_or(otherwise.into());
        Diagnostic::new(format!("`{callee}` is not a function")).hint(cure)
    } else if message.contains("of undefined") || message.contains("of null") {
        Diagnostic::new(message)
            .hint("give it a value first, in setup(), and check any index against the array's length")
    } else {
        let thrown = if kind.is_empty() { message.clone() } else { format!("{kind}: {message}") };
        Diagnostic::new(format!("the sketch threw {thrown}")).hint("it would stop here in a browser too")
    };
    span.iter().fold(error, Diagnostic::or_at)
}

fn cure_for_unknown(name: &str, program: &Program) -> Option<String> {
    if let Some((_, ours)) = FROM_PROCESSING.iter().find(|names| names.0 == name) {
        return Some(format!("did you mean `{ours}`?"));
    }
    if all_names().chain(constant_names()).any(|own| own == name) {
        let cure =
            "move this into setup(), where p5 has started; in instance mode, write the sketch and a dot before it";
        return Some(cure.into());
    }
    suggestion(name, program)
}

/// The likeliest of p5's names and the author's own.
fn suggestion(wrong: &str, program: &Program) -> Option<String> {
    let own = program.scripts.iter().filter(|script| !script.is_minified()).flat_map(|script| tokens_of(script.text()));
    let own = own.filter(|token| token.kind == JsTokenKind::Word && token.text.starts_with(char::is_alphabetic));
    let of_p5 = all_names().chain(VECTOR_METHODS.split(' ')).chain(constant_names());
    let all = own.map(|token| token.text).chain(of_p5.map(|name| -> &str { name }));
    let known: indexmap::IndexSet<_> = all.filter(|name| *name != wrong).collect();
    closest(wrong, &Vec::from_iter(known)).map(|name| format!("did you mean `{name}`?"))
}
