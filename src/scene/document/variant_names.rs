//! Reads a name such as `print+dark` as the variants that it combines.

use crate::diagnostic::{Diagnostic, did_you_mean};

const COMBINE: &str = "join variants with `+`, as in print+dark";

/// The variants that `asked` names, in order. One whose own name holds `+` wins over its parts.
pub fn combined<'a>(asked: &str, known: &[&'a str], scene: &str) -> Result<Vec<&'a str>, Diagnostic> {
    let parts = NameParts::of(asked, known);
    let mut names = Vec::new();
    let mut rest = Some(asked);
    while let Some(text) = rest {
        let name = parts.first_in(text).ok_or_else(|| unknown(text, asked, known, scene))?;
        if names.contains(&name) {
            return Err(Diagnostic::new(format!("`{asked}` names the variant `{name}` twice")).hint("name it once"));
        }
        names.push(name);
        rest = text[name.len()..].strip_prefix('+');
    }
    Ok(names)
}

/// The ways to cut one name into known ones.
struct NameParts<'a, 'k> {
    known: &'k [&'a str],
    /// The lengths of its endings that are made of known names alone, from the shortest.
    sound_endings: Vec<usize>,
}

impl<'a, 'k> NameParts<'a, 'k> {
    fn of(asked: &str, known: &'k [&'a str]) -> Self {
        let mut parts = Self { known, sound_endings: Vec::new() };
        for (plus, _) in asked.rmatch_indices('+') {
            let ending = &asked[plus + 1..];
            if parts.first_in(ending).is_some_and(|name| parts.leaves_known_names(name, ending)) {
                parts.sound_endings.push(ending.len());
            }
        }
        parts
    }

    /// The longest name that an ending starts with, and if possible one after which the rest is known too.
    fn first_in(&self, ending: &str) -> Option<&'a str> {
        let is_first =
            |name: &&str| ending.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('+'));
        let names = self.known.iter().copied().filter(is_first);
        names.max_by_key(|name| (self.leaves_known_names(name, ending), name.len()))
    }

    fn leaves_known_names(&self, name: &str, ending: &str) -> bool {
        name == ending || self.sound_endings.binary_search(&(ending.len() - name.len() - 1)).is_ok()
    }
}

/// Says why no variant starts `rest`, which is an ending of `asked`.
fn unknown(rest: &str, asked: &str, known: &[&str], scene: &str) -> Diagnostic {
    let name = rest.split('+').next().unwrap_or_default();
    if name.is_empty() && !asked.is_empty() {
        return Diagnostic::new(format!("`{asked}` has a `+` with no variant on one side")).hint(COMBINE);
    }
    let within = if name == asked { String::new() } else { format!(", which `{asked}` names") };
    let error = Diagnostic::new(format!("{scene} has no variant `{name}`{within}"));
    let listed: Vec<_> = name.split([',', ' ', '.']).filter(|word| !word.is_empty()).collect();
    if listed.len() > 1 && listed.iter().all(|word| known.contains(word)) {
        return error
            .hint(format!("write {} to combine them, or repeat --variant for a figure of each", listed.join("+")));
    }
    error.hint(did_you_mean(name, known))
}
