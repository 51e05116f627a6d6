//! Tucks a subscript under a letter with an accent, as TeX does in `\vec F_g`. The layout does so only for a bare letter.

use ratex_font::{FontId, get_char_metrics};
use ratex_parser::parse_node::Measurement;
use ratex_parser::{Mode, ParseNode};

pub fn tuck(node: &mut ParseNode) {
    use ParseNode::{Array, Color, Enclose, GenFrac, HorizBrace, LeftRight, OrdGroup, Sizing, Sqrt, Styling, SupSub};
    match node {
        OrdGroup { body, .. }
        | Color { body, .. }
        | Styling { body, .. }
        | Sizing { body, .. }
        | LeftRight { body, .. } => body.iter_mut().for_each(tuck),
        Sqrt { body, .. } | Enclose { body, .. } | HorizBrace { base: body, .. } => tuck(body),
        GenFrac { numer, denom, .. } => [numer, denom].into_iter().for_each(|part| tuck(part)),
        Array { body: rows, .. } => rows.iter_mut().flatten().for_each(tuck),
        SupSub { base: Some(base), sub, .. } => {
            tuck(base);
            if let (ParseNode::Accent { base: letter, .. }, Some(sub)) = (&**base, sub) {
                let dimension = Measurement { number: -overhang(letter), unit: "em".into() };
                let kern = ParseNode::Kern { mode: Mode::Math, dimension, loc: None };
                **sub = OrdGroup { mode: Mode::Math, body: vec![kern, (**sub).clone()], semisimple: None, loc: None };
            }
        }
        _ => {}
    }
}

/// How far an italic letter leans past its foot, in ems.
fn overhang(node: &ParseNode) -> f64 {
    match node {
        ParseNode::OrdGroup { body, .. } if body.len() == 1 => overhang(&body[0]),
        ParseNode::MathOrd { text, .. } => {
            let letter = ratex_font::get_math_symbol(text).and_then(|symbol| symbol.codepoint).or(text.parse().ok());
            letter
                .and_then(|letter| get_char_metrics(FontId::MathItalic, letter.into()))
                .map_or(0.0, |size| size.italic)
        }
        _ => 0.0,
    }
}
