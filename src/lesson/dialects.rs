//! Rewrites what MkDocs and Quarto accept beyond CommonMark, so that a CommonMark parser sees the same lesson.
//!
//! Each byte keeps its place, so whatever is found in the rewritten text can be read from the author's own.

use std::ops::Range;

pub fn as_commonmark(text: &str) -> String {
    let mut rewritten = text.to_owned();
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        let words = line.trim_start_matches([' ', '\t', '>']);
        let start = end - words.len();
        let words = words.trim_end();
        for link in bare_links(words) {
            rewritten.replace_range(start + link.start..start + link.end, &words[link].replace(' ', "_"));
        }
        if let Some(new) = list_marker(words).map(String::from).or_else(|| comment_for_wrapper(words)) {
            rewritten.replace_range(start..start + new.len(), &new);
        }
    }
    rewritten
}

/// For a line that starts one of MkDocs's admonitions or tabs, or a lettered item: a marker with the same indent.
fn list_marker(line: &str) -> Option<&'static str> {
    match line.as_bytes() {
        [b'?', b'?', b'?', b'+', b' ', ..] | [b'=', b'=', b'=', b'+' | b'!', b' ', ..] => Some("-   x"),
        [b'!', b'!', b'!', b' ' | b'a'..=b'z', _, ..]
        | [b'?', b'?', b'?', b' ' | b'a'..=b'z', _, ..]
        | [b'=', b'=', b'=', b' ', _, ..] => Some("-   "),
        [b'a'..=b'z' | b'#', b'.' | b')', b' ', ..] => Some("1."),
        _ => None,
    }
}

/// For a line that only wraps more Markdown: what CommonMark would pass over in its place.
fn comment_for_wrapper(line: &str) -> Option<String> {
    let is_one_tag = line.starts_with('<') && line.find('>') == Some(line.len() - 1) && !line.starts_with("<!");
    if line.starts_with(":::") {
        Some(" ".repeat(line.len()))
    } else if (is_one_tag && line.contains(" markdown"))
        || (line.starts_with("<summary") && line.ends_with("</summary>"))
    {
        Some(format!("<!--{}-->", " ".repeat(line.len() - "<!---->".len())))
    } else {
        None
    }
}

/// The links that are written with no `<>`, escapes or entities. In CommonMark, these cannot hold a space.
fn bare_links(line: &str) -> impl Iterator<Item = Range<usize>> {
    const LONGEST: usize = 1024;
    line.match_indices("](").filter_map(|(at, opening)| {
        let rest = line[at + opening.len()..].trim_start_matches(' ');
        let start = line.len() - rest.len();
        let mut depth = 1;
        let end = rest.bytes().take(LONGEST).position(|byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth == 0
        })?;
        let link = [" \"", " '"].iter().fold(&rest[..end], |link, title| link.split(title).next().unwrap_or(link));
        (!link.contains(['<', '\\', ';'])).then_some(start..start + link.trim_end().len())
    })
}
