//! Hints for the names and symbols that people bring from JavaScript or from typeset lessons.

use super::functions;
use crate::diagnostic::{closest, did_you_mean};

/// A foreign symbol at the start of `text`, and the cure.
pub fn symbol(text: &str) -> Option<(&str, &'static str)> {
    const SYMBOLS: &[(&[&str], &str)] = &[
        (&["&&", "&"], "write `and`"),
        (&["||", "|"], "write `or`"),
        (&["==="], "write `==`"),
        (&["!==", "≠", "<>"], "write `!=`"),
        (&["**"], "write `^` for a power"),
        (&["++"], "write `+= 1`"),
        (&["°"], "angles are in radians: write `radians(90)`"),
        (&["?"], "write `if(condition, yes, no)`"),
        (&[";"], "give several actions as a list: do = [\"a = 1\", \"b = 2\"]"),
        (&["//"], "a comment goes after the closing quote, and starts with #"),
        (&["#"], "a colour inside a formula goes in single quotes: '#ff8c00'"),
        (&["−", "–", "—"], "this is a typographic dash; type a plain minus, `-`"),
        (&["‘", "’", "“", "”", "„", "«", "»", "`"], "this is a typographic quote; type a plain one, '"),
        (&["×", "·"], "write `*`"),
        (&["÷"], "write `/`"),
        (&["≤"], "write `<=`"),
        (&["≥"], "write `>=`"),
        (&["²"], "write `^2`"),
    ];
    if text.starts_with('!') && !text.starts_with("!=") {
        return Some(("!", "write `not`"));
    }
    let mut cures = SYMBOLS.iter().flat_map(|(wrongs, cure)| wrongs.iter().map(move |wrong| (*wrong, *cure)));
    cures.find(|(wrong, _)| text.starts_with(wrong))
}

/// The cure for a foreign name or function that has no one-word counterpart.
pub fn name(name: &str) -> Option<&'static str> {
    Some(match name {
        "mouseX" => "write `mouse.x`",
        "mouseY" => "write `mouse.y`",
        "x" => "write `pos.x`",
        "y" => "write `pos.y`",
        "vx" => "write `vel.x`",
        "vy" => "write `vel.y`",
        "speed" => "write `mag(vel)`",
        "TWO_PI" | "TAU" => "write `2 * pi`",
        "HALF_PI" => "write `pi / 2`",
        "π" => "write `pi`",
        "createVector" | "vec" | "vector" => "write a vector as `[x, y]`",
        "pow" => "write `a ^ b`",
        "sq" => "write `x ^ 2`",
        "add" | "sub" | "mult" | "div" => "vectors take `+`, `-`, `*` and `/`",
        "copy" | "set" => "a vector is a plain value: assign it, as in `vel = [0, 0]`",
        "int" => "write `floor(x)`",
        "millis" => "time is counted in steps: write `frame`",
        "Math" | "p5" => "call the function by its bare name: `sin(x)`, `dist(a, b)`",
        "this" => "a body's own values need no prefix: `pos`, `life`",
        "key" | "keyIsDown" | "keyIsPressed" => "list the key's frames under [keys], and read it as `keys.space`",
        "nan" | "NaN" | "inf" | "Infinity" => "numbers must be finite",
        _ => return None,
    })
}

/// The cure for a call of a function that does not exist.
pub fn function(wrong: &str) -> String {
    name(wrong).map_or_else(|| did_you_mean(wrong, &functions::names()), String::from)
}

/// The cure for `owner.method(...)`.
pub fn method(owner: &str, method: &str) -> String {
    let is_library = matches!(owner, "Math" | "p5" | "p5.Vector");
    match closest(method, &functions::names()).filter(|_| name(method).is_none()) {
        Some(ours) if is_library => format!("write `{ours}(...)`, without `{owner}.`"),
        Some(ours @ ("mag" | "heading" | "normalize")) => format!("write `{ours}({owner})`"),
        Some(ours) => format!("write `{ours}({owner}, ...)`"),
        None => function(method),
    }
}
