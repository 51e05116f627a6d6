//! Reads HTML as tags, comments and text, for lessons and for the pages of sketches.

use html5gum::emitters::default::DefaultEmitter;
use html5gum::{StartTag, Token, Tokenizer};

/// Each knows its bytes in the text. What a `<script>` holds is only text.
pub fn html_tokens(text: &str) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(text, emitter).flatten()
}

/// Its value, without any spaces around it.
pub fn attribute(tag: &StartTag<usize>, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(tag.attributes.get(name.as_bytes())?).trim().to_owned())
}

/// An address up to its `?` or `#`.
pub fn without_options(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default()
}

/// Whether an address names another machine.
pub fn is_remote(address: &str) -> bool {
    address.contains("://") || address.starts_with("//") || address.starts_with("\\\\")
}
