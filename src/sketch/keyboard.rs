//! What a browser calls each key that `[keys]` may name.

/// One key of a keyboard.
pub struct KeyboardKey {
    /// p5's `key`.
    pub key: String,
    /// p5's `code`.
    pub code: String,
    /// p5's `keyCode`.
    pub number: u32,
}

/// Ours, and then the browser's `key`, `code` and `keyCode`.
const NAMED: [(&str, &str, &str, u32); 27] = [
    ("space", " ", "Space", 32),
    ("left", "ArrowLeft", "ArrowLeft", 37),
    ("up", "ArrowUp", "ArrowUp", 38),
    ("right", "ArrowRight", "ArrowRight", 39),
    ("down", "ArrowDown", "ArrowDown", 40),
    ("enter", "Enter", "Enter", 13),
    ("return", "Enter", "Enter", 13),
    ("escape", "Escape", "Escape", 27),
    ("esc", "Escape", "Escape", 27),
    ("tab", "Tab", "Tab", 9),
    ("backspace", "Backspace", "Backspace", 8),
    ("delete", "Delete", "Delete", 46),
    ("shift", "Shift", "ShiftLeft", 16),
    ("control", "Control", "ControlLeft", 17),
    ("ctrl", "Control", "ControlLeft", 17),
    ("alt", "Alt", "AltLeft", 18),
    ("minus", "-", "Minus", 189),
    ("plus", "+", "Equal", 187),
    ("equals", "=", "Equal", 187),
    ("comma", ",", "Comma", 188),
    ("period", ".", "Period", 190),
    ("slash", "/", "Slash", 191),
    ("semicolon", ";", "Semicolon", 186),
    ("[", "[", "BracketLeft", 219),
    ("]", "]", "BracketRight", 221),
    ("home", "Home", "Home", 36),
    ("end", "End", "End", 35),
];

pub fn key_names() -> Vec<&'static str> {
    NAMED.iter().map(|named| named.0).collect()
}

/// One of [`key_names`], a browser's name for it, or any one character.
pub fn key_named(name: &str) -> Option<KeyboardKey> {
    let named = NAMED.iter().find(|named| name.eq_ignore_ascii_case(named.0) || name.eq_ignore_ascii_case(named.1));
    if let Some(&(_, key, code, number)) = named {
        return Some(KeyboardKey { key: key.into(), code: code.into(), number });
    }
    let letter = name.parse::<char>().ok()?.to_ascii_uppercase();
    let (code, number) = match letter {
        'A'..='Z' => (format!("Key{letter}"), letter.into()),
        '0'..='9' => (format!("Digit{letter}"), letter.into()),
        _ => (String::new(), 0),
    };
    Some(KeyboardKey { key: name.into(), code, number })
}
