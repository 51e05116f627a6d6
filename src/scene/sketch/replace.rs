//! Carries out `sketch.replace`.

use super::scripts::script_in;
use crate::diagnostic::{Diagnostic, Result};
use crate::scene::document::Node;
use crate::sketch::Script;

/// Replaces each pair in turn.
pub fn apply(scripts: &mut [Script], pairs: &Node) -> Result<()> {
    replacements(pairs)?.into_iter().try_for_each(|pair| replace(scripts, pair))
}

fn replacements(node: &Node) -> Result<Vec<[&Node; 2]>> {
    const FORM: &str = "write replace = [[\"old text\", \"new text\"]]";
    let pairs = node.as_list().ok_or_else(|| node.expected("a list of pairs", FORM))?;
    let pairs = pairs.iter().map(|pair| match pair.as_list() {
        Some([old, new]) => Ok([old, new]),
        _ => Err(pair.span.error("this is not a pair of an old text and a new one").hint(FORM).into()),
    });
    pairs.collect()
}

fn replace(scripts: &mut [Script], [old, new]: [&Node; 2]) -> Result<()> {
    let wanted = old.text()?.replace("\r\n", "\n");
    let places_in = |(number, script): (usize, &Script)| {
        // Places may overlap, as those of `aa` do in `aaa`.
        let code = script.text();
        let after = |at: &usize| {
            code.get(code.ceil_char_boundary(at + 1)..)?
                .find(&wanted)
                .map(|next| code.ceil_char_boundary(at + 1) + next)
        };
        std::iter::successors(code.find(&wanted), after).take(2).map(|at| (number, at)).collect::<Vec<_>>()
    };
    let places: Vec<_> = scripts.iter().enumerate().flat_map(places_in).collect();
    let line_of = |&(number, at): &(usize, usize)| {
        let error = scripts[number].locate(at..at).error("");
        error.location().map_or_else(String::new, |place| format!("{}:{}", place.file, place.line))
    };
    match &places[..] {
        _ if wanted.is_empty() => {
            Err(old.span.error("there is nothing here to replace").hint("give the old text").into())
        }
        [] => {
            let error = old.span.error("the sketch's code does not hold this text");
            let nearest = nearest_line(scripts, &wanted)
                .map(|(line, place)| format!("the nearest is `{line}`, at {}", line_of(&place)));
            Err(nearest
                .into_iter()
                .fold(error, Diagnostic::hint)
                .hint("copy it from the code as it is now, spaces and all")
                .into())
        }
        &[(number, at)] => {
            scripts[number] = scripts[number].edited([(at..at + wanted.len(), script_in(new)?)]);
            Ok(())
        }
        [first, second, ..] => {
            let message = format!("this text occurs more than once: at {} and at {}", line_of(first), line_of(second));
            Err(old.span.error(message).hint("give more of the line that is meant").into())
        }
    }
}

/// The line of the author's code that is most like a text, with the number of its script and its offset there.
fn nearest_line<'s>(scripts: &'s [Script], wanted: &str) -> Option<(&'s str, (usize, usize))> {
    const LONGEST: usize = 200;
    const LEAST_LIKENESS: f64 = 0.4;
    let own = scripts.iter().enumerate().filter(|(_, script)| !script.is_minified());
    let lines = own.flat_map(|(number, script)| {
        let offset = move |line: &str| line.as_ptr().addr() - script.text().as_ptr().addr();
        script.text().lines().map(str::trim).map(move |line| (line, (number, offset(line))))
    });
    let wanted = &wanted[..wanted.floor_char_boundary(LONGEST)];
    let scored = lines.filter(|line| line.0.len() <= LONGEST).map(|line| (strsim::sorensen_dice(line.0, wanted), line));
    scored.filter(|scored| scored.0 >= LEAST_LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0)).map(|scored| scored.1)
}
