//! Rewrites what MkDocs and Quarto accept beyond CommonMark, so that a CommonMark parser sees the same lesson.
//!
//! Each byte keeps its place, so whatever is found in the rewritten text can be read from the author's own.

use std::ops::Range;

pub fn as_commonmark(text: &str) -> String {
    let mut rewritten = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let start = rewritten.len();
        rewritten.push_str(line);
        let mut replace =
            |range: Range<usize>, new: &str| rewritten.replace_range(start + range.start..start + range.end, new);
        if let Some(marker) = box_marker(line) {
            // The content of such a list item is indented by four spaces too.
            replace(marker.clone(), &"-   x"[..marker.len()]);
        }
        for link in bare_links(line) {
            replace(link.clone(), &line[link].replace(' ', "_"));
        }
    }
    rewritten
}

/// What starts one of MkDocs's admonitions or tabs, with the space after it.
fn box_marker(line: &str) -> Option<Range<usize>> {
    let words = line.trim_start_matches([' ', '\t']);
    let start = line.len() - words.len();
    let marker = ["!!! ", "??? ", "???+ ", "=== ", "===+ ", "===! "].into_iter().find(|it| words.starts_with(it))?;
    let has_title = !words[marker.len()..].trim().is_empty();
    has_title.then_some(start..start + marker.len())
}

/// The links of images that are written with no `<>` and no escapes. In CommonMark, these cannot hold a space.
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
        (!link.contains(['<', '\\', '&'])).then_some(start..start + link.trim_end().len())
    })
}
