//! Writes a formula on one line of plain text, to be searched or read aloud: `F_g = (Gm_1 m_2)/r^2`.

use ratex_parser::parse_node::AtomFamily;
use ratex_parser::{Mode, ParseNode};

use super::parsed::FilledMaths;

impl FilledMaths {
    /// A formula with a part that has no plain form reads as its TeX.
    pub fn reading(&self) -> String {
        let line = read_all(&self.maths.nodes).unwrap_or_else(|| self.maths.tex.clone());
        let mut reading = String::new();
        for letter in line.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
            match self.maths.insert_for(letter) {
                Some(number) => reading.push_str(self.words_of(&self.maths.inserts[number])),
                None => reading.push(letter),
            }
        }
        reading
    }
}

fn read_all(nodes: &[ParseNode]) -> Option<String> {
    let mut line = String::new();
    let mut ends_in_script = false;
    for node in nodes {
        let part = read(node)?;
        // A sign that has nothing to its left is unary.
        let is_unary = matches!(node, ParseNode::Atom { family: AtomFamily::Bin, .. })
            && (line.is_empty() || line.ends_with([' ', '(', '[']));
        if ends_in_script && part.starts_with(|first: char| first.is_alphanumeric() || first > '\u{e000}') {
            line.push(' ');
        }
        line += if is_unary { part.trim() } else { &part };
        ends_in_script = matches!(node, ParseNode::SupSub { .. } | ParseNode::GenFrac { .. } | ParseNode::Sqrt { .. });
    }
    Some(line)
}

fn read(node: &ParseNode) -> Option<String> {
    use ParseNode::{
        Accent, Array, Atom, Color, Cr, DelimSizing, Enclose, Font, GenFrac, HorizBrace, HtmlMathMl, Kern, LeftRight,
        MClass, MathChoice, MathOrd, Middle, Op, OperatorName, OrdGroup, Overline, Phantom, Sizing, SpacingNode, Sqrt,
        Styling, SupSub, Text, TextOrd, Underline,
    };
    Some(match node {
        Atom { family: AtomFamily::Bin | AtomFamily::Rel, text, mode, .. } => format!(" {} ", symbol(text, *mode)),
        Atom { family: AtomFamily::Punct, text, mode, .. } => symbol(text, *mode) + " ",
        Atom { text, mode, .. } | MathOrd { text, mode, .. } | TextOrd { text, mode, .. } => symbol(text, *mode),
        DelimSizing { delim, .. } | Middle { delim, .. } => delimiter(delim),
        Kern { dimension, .. } if dimension.number <= 0.0 => String::new(),
        SpacingNode { .. } | Kern { .. } | Phantom { .. } | Cr { .. } => " ".into(),
        // `{,}` is a decimal comma.
        OrdGroup { body, mode: Mode::Math, .. } if body.len() == 1 => read_all(body)?.trim().into(),
        MClass { mclass, body, .. } if mclass == "mrel" => format!(" {} ", read_all(body)?.trim()),
        OrdGroup { body, .. }
        | Text { body, .. }
        | Color { body, .. }
        | Styling { body, .. }
        | Sizing { body, .. }
        | MClass { body, .. }
        | HtmlMathMl { mathml: body, .. }
        | MathChoice { text: body, .. } => read_all(body)?,
        Font { body, .. } | Underline { body, .. } | Enclose { body, .. } | HorizBrace { base: body, .. } => {
            read(body)?
        }
        Op { body: Some(body), .. } | OperatorName { body, .. } => format!(" {} ", read_all(body)?),
        Op { name: Some(name), .. } => format!(" {} ", symbol(name, Mode::Math)),
        SupSub { base, sub, sup, .. } => {
            let mut line = base.as_deref().map_or(Some(String::new()), read)?.trim_end().to_owned();
            for (sign, script) in [("_", sub), ("^", sup)] {
                let Some(script) = script else { continue };
                match operand(script)?.as_str() {
                    "∘" => line += "°",
                    "′" => line += "′",
                    script => line += &format!("{sign}{script}"),
                }
            }
            line
        }
        GenFrac { numer, denom, has_bar_line: true, .. } => format!("{}/{}", operand(numer)?, operand(denom)?),
        Sqrt { body, index: None, .. } => format!("√{}", operand(body)?),
        Accent { label, base, .. } => operand(base)? + combining_accent(label)?,
        Overline { body, .. } => operand(body)? + "\u{305}",
        LeftRight { body, left, right, .. } => delimiter(left) + read_all(body)?.trim() + &delimiter(right),
        Array { body: rows, .. } => {
            let row = |cells: &Vec<ParseNode>| Some(cells.iter().map(read).collect::<Option<Vec<_>>>()?.join(" "));
            rows.iter().map(row).collect::<Option<Vec<_>>>()?.join("; ")
        }
        _ => return None,
    })
}

/// In brackets, unless it is one thing.
fn operand(node: &ParseNode) -> Option<String> {
    let line = read(node)?.trim().to_owned();
    let is_number = line.chars().all(|letter| letter.is_ascii_digit() || letter == '.');
    Some(if is_number || is_single(node) { line } else { format!("({line})") })
}

fn is_single(node: &ParseNode) -> bool {
    match node {
        ParseNode::OrdGroup { body, .. } => {
            matches!(&body[..], [only] | [ParseNode::Kern { .. }, only] if is_single(only))
        }
        ParseNode::GenFrac { .. } => false,
        _ => true,
    }
}

/// The character that a name such as `\alpha` stands for. A name such as `\sin` stands for its letters.
fn symbol(name: &str, mode: Mode) -> String {
    let known = if mode == Mode::Math { ratex_font::get_math_symbol(name) } else { ratex_font::get_text_symbol(name) };
    known.and_then(|symbol| symbol.codepoint).map_or_else(|| name.trim_start_matches('\\').into(), String::from)
}

fn delimiter(name: &str) -> String {
    if name == "." { String::new() } else { symbol(name, Mode::Math) }
}

fn combining_accent(command: &str) -> Option<&'static str> {
    Some(match command {
        "\\vec" | "\\overrightarrow" => "\u{20d7}",
        "\\hat" | "\\widehat" | "\\^" => "\u{302}",
        "\\tilde" | "\\widetilde" | "\\~" => "\u{303}",
        "\\bar" | "\\=" => "\u{304}",
        "\\dot" | "\\." => "\u{307}",
        "\\ddot" | "\\\"" => "\u{308}",
        "\\acute" | "\\'" => "\u{301}",
        "\\grave" | "\\`" => "\u{300}",
        _ => return None,
    })
}
