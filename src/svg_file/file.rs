//! Turns the bytes of an SVG file into XML, and a fault in it into an error with a place.

use std::path::Path;

use roxmltree::{Document, ParsingOptions};

use super::drawing::SvgDrawing;
use super::fault::{SAVE_AGAIN, SIMPLIFY, SvgFault, SvgResult};
use super::walk::drawing_of;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::limits;

const GZIP: &[u8] = b"\x1f\x8b";

/// By its content, as for other images. Only a compressed one is known by its name.
pub fn is_svg(path: &Path, bytes: &[u8]) -> bool {
    let is_svgz = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svgz"));
    is_svgz || text_of(&bytes[..bytes.len().min(1024)]).trim_start_matches('\u{feff}').trim_start().starts_with('<')
}

/// `path` is only for naming it in an error.
pub fn read(path: &Path, bytes: &[u8]) -> Result<SvgDrawing, Diagnostic> {
    if bytes.starts_with(GZIP) {
        return Err(Diagnostic::new("this SVG is compressed").hint("save it as a plain .svg file"));
    }
    if bytes.len() > limits::SVG_BYTES {
        return Err(Diagnostic::new(too_large()).hint(SIMPLIFY));
    }
    let source = Source::new(path.display().to_string(), "", &text_of(bytes));
    parse(&source.text).map_err(|SvgFault { range, message, cure }| Span::new(&source, range).error(message).hint(cure))
}

fn too_large() -> String {
    format!("this SVG is past the limit of {} MiB", limits::SVG_BYTES >> 20)
}

/// In an older encoding, only names and metadata can be other than ASCII, and those are not drawn.
fn text_of(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect::<Vec<_>>())
    };
    match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into(),
    }
}

fn parse(text: &str) -> SvgResult<SvgDrawing> {
    refuse_large_entities(text)?;
    refuse_crowded_tags(text)?;
    // With no resolver, an entity in another file is never read.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    drawing_of(&Document::parse_with_options(text, options).map_err(|error| malformed(text, &error))?)
}

fn malformed(text: &str, error: &roxmltree::Error) -> SvgFault {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    let place = error.pos();
    let line_start: usize = text.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum();
    let column = text[line_start..].char_indices().nth(place.col as usize - 1).map_or(0, |(column, _)| column);
    let is_cut_short = matches!(error, UnclosedRootNode | UnexpectedEndOfStream);
    let start = if is_cut_short { text.trim_end().len() } else { line_start + column };
    let cause = error.to_string().replace(&format!(" at {place}"), "");
    SvgFault { range: start..start, message: format!("this SVG is not well-formed XML: {cause}"), cure: SAVE_AGAIN }
}

/// The parser compares each of a tag's attributes with all the others. No value may hold a `<`, so a tag ends before the next.
fn refuse_crowded_tags(text: &str) -> SvgResult<()> {
    let is_crowded = |tag: &str| {
        let values = tag.split('=').filter(|value| value.trim_start().starts_with(['"', '\'']));
        !tag.starts_with('!') && values.count() > limits::SVG_ATTRIBUTES
    };
    let tag_at = |start: &usize| text[start + 1..].split('<').next().is_some_and(is_crowded);
    let Some(start) = text.match_indices('<').map(|(start, _)| start).find(tag_at) else { return Ok(()) };
    let message = format!("this element is past the limit of {} attributes", limits::SVG_ATTRIBUTES);
    Err(SvgFault { range: start..start + 1, message, cure: SAVE_AGAIN })
}

/// Illustrator names styles and namespaces with entities. One that holds others could grow without bound.
fn refuse_large_entities(text: &str) -> SvgResult<()> {
    const DECLARATION: &str = "<!ENTITY";
    let references = text.matches('&').count();
    for (earlier, (start, _)) in text.match_indices(DECLARATION).enumerate() {
        let fault = |message: String| {
            let cure = "write its text out where it is used, or save the file again as a plain SVG";
            Err(SvgFault { range: start..start + DECLARATION.len(), message, cure })
        };
        let declaration = &text[start + DECLARATION.len()..];
        let (head, quoted) = declaration.split_at(declaration.find(['"', '\'', '<']).unwrap_or(0));
        let value =
            quoted.strip_prefix(['"', '\'']).and_then(|rest| rest.split(&quoted[..1]).next()).unwrap_or_default();
        if head.split_whitespace().skip(1).any(|word| ["SYSTEM", "PUBLIC"].contains(&word)) {
            return fault("this entity is in another file, and an SVG may read no other".into());
        }
        if value.contains(['&', '<']) {
            return fault("this entity holds other entities or elements".into());
        }
        // Each reference may pass over the earlier entities, and then copy this one.
        if references.saturating_mul(earlier + value.len()) > limits::SVG_BYTES {
            return fault(format!("with its entities written out, {}", too_large()));
        }
    }
    Ok(())
}
