//! Finds the name that a writer probably meant.

use unicode_normalization::UnicodeNormalization;

/// Names from p5.js, other tools and plain English, with ours.
const GUESSES: &[(&str, &[&str])] = &[
    ("color", &["fill", "stroke", "background", "rgb"]),
    ("colour", &["fill", "stroke", "background", "rgb"]),
    ("velocity", &["vel"]),
    ("speed", &["vel", "max_speed"]),
    ("acceleration", &["acc"]),
    ("position", &["pos"]),
    ("location", &["pos"]),
    ("center", &["pos"]),
    ("centre", &["center", "pos"]),
    ("x", &["pos"]),
    ("y", &["pos"]),
    ("kind", &["type"]),
    ("shape", &["look", "type"]),
    ("shapes", &["draw"]),
    ("particles", &["emitters"]),
    ("diameter", &["size"]),
    ("r", &["radius"]),
    ("width", &["weight", "size"]),
    ("height", &["size"]),
    ("canvas", &["size"]),
    ("bg", &["background"]),
    ("duration", &["frames"]),
    ("framerate", &["fps"]),
    ("framecount", &["frame", "frames"]),
    ("time", &["frame"]),
    ("strokeweight", &["weight"]),
    ("thickness", &["weight"]),
    ("textsize", &["size"]),
    ("fontsize", &["size"]),
    ("opacity", &["alpha"]),
    ("rotation", &["angle"]),
    ("lifespan", &["life"]),
    ("lifetime", &["life"]),
    ("friction", &["damping"]),
    ("limit", &["max_speed"]),
    ("force", &["vector", "strength", "forces"]),
    ("direction", &["vector"]),
    ("condition", &["when"]),
    ("if", &["when"]),
    ("then", &["do"]),
    ("action", &["do"]),
    ("triangle", &["polygon"]),
    ("quad", &["polygon"]),
    ("ellipse", &["circle"]),
    ("square", &["rect"]),
    ("rectangle", &["rect"]),
    ("label", &["text"]),
    ("graph", &["plot"]),
    ("chart", &["plot", "bars"]),
    ("stacked", &["stack"]),
    ("xrange", &["range"]),
    ("yrange", &["range"]),
    ("mouseispressed", &["mouse_pressed"]),
    ("magnitude", &["mag"]),
    ("length", &["mag", "count"]),
    ("distance", &["dist"]),
    ("clamp", &["constrain", "stop"]),
    ("lerpcolor", &["lerp"]),
    ("title", &["label", "caption"]),
    ("bounce", &["restitution", "edges"]),
    ("bounciness", &["restitution"]),
    ("elasticity", &["restitution"]),
    ("click", &["pressed"]),
    ("clicks", &["pressed"]),
    ("remove", &["eat"]),
    ("easein", &["in"]),
    ("easeout", &["out"]),
    ("easeinout", &["in-out"]),
    ("additive", &["add"]),
];

/// Cyrillic and Greek letters that look like Latin ones.
const LOOK_ALIKES: [&str; 2] = ["асеорхуіјѕкАВСЕНКМОРТХοΑΒΕΚΜΝΟΡΤΧ", "aceopxyijskABCEHKMOPTXoABEKMNOPTX"];

fn latinised(name: &str) -> String {
    if name.is_ascii() {
        return name.into();
    }
    let twin = |letter| LOOK_ALIKES[0].chars().zip(LOOK_ALIKES[1].chars()).find(|pair| pair.0 == letter);
    // Compatibility forms are such as the wide letters of a Korean keyboard.
    name.nfkc().map(|letter| twin(letter).map_or(letter, |pair| pair.1)).collect()
}

/// The known name that `wrong` most likely stands for.
pub fn closest<'a>(wrong: &str, known: &[&'a str]) -> Option<&'a str> {
    // A suggestion is not worth a wait, however many or long the names are.
    const MOST_NAMES: usize = 2000;
    const MOST_LETTERS: usize = 64;
    let plain = |name: &str| {
        latinised(&name.chars().take(MOST_LETTERS).collect::<String>()).to_lowercase().replace(['_', '-', ' '], "")
    };
    let wrong = plain(wrong);
    let known = &known[..known.len().min(MOST_NAMES)];
    let guesses = GUESSES.iter().filter(|guess| guess.0 == wrong).flat_map(|guess| guess.1);
    let guessed = || guesses.filter_map(|ours| known.iter().find(|name| *name == ours)).next().copied();
    let distance = |name: &str| strsim::osa_distance(&wrong, &plain(name));
    let nearest = known.iter().map(|name| (distance(name), *name)).min_by_key(|pair| pair.0)?;
    match nearest.0 {
        0 => Some(nearest.1),
        edits => guessed()
            .or((edits <= wrong.chars().count().div_ceil(4) && edits < wrong.chars().count()).then_some(nearest.1)),
    }
}

/// A hint for a name that is not one of `known`.
pub fn did_you_mean(wrong: &str, known: &[&str]) -> String {
    match closest(wrong, known) {
        Some(name) if name != wrong && latinised(name) == latinised(wrong) => {
            let twins = wrong.chars().zip(name.chars()).find(|pair| pair.0 != pair.1).unwrap_or_default();
            let [typed, meant] = [twins.0, twins.1].map(|letter| format!("`{letter}` (U+{:04X})", u32::from(letter)));
            format!("did you mean `{name}`? {typed} only looks like {meant}: check the keyboard layout")
        }
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "the scene names none yet; declare it first".into(),
        None => format!("choose from {}", listed(known)),
    }
}

/// Names in backticks, as a list in a sentence.
pub fn listed(names: &[&str]) -> String {
    const MOST: usize = 40;
    let quoted: Vec<_> = names.iter().take(MOST).map(|name| format!("`{name}`")).collect();
    quoted.join(", ") + if names.len() > MOST { " and more" } else { "" }
}
