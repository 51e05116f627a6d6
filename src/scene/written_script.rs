//! A script as its author wrote it, for a `code` shape to show.

use std::path::Path;

use crate::diagnostic::Span;
use crate::listing::NumberedCode;
use crate::paths::is_page;
use crate::sketch::{Script, tokens_of};

/// A script after `sketch.replace`, and before it is made ready to run.
#[derive(Clone)]
pub struct WrittenScript {
    pub script: Script,
    /// Where it starts.
    pub origin: Span,
}

impl From<Script> for WrittenScript {
    fn from(script: Script) -> Self {
        Self { origin: script.locate(0..0), script }
    }
}

impl WrittenScript {
    /// A page's lines are numbered as in the page. A lesson's block and a scene's string count from 1.
    pub fn numbered(&self) -> NumberedCode<'_> {
        let Span { source, range } = &self.origin;
        let before =
            if is_page(Path::new(&source.name)) { source.text[..range.start].matches('\n').count() } else { 0 };
        NumberedCode { text: self.script.text(), first_number: before + 1 }
    }

    /// The last that declares or assigns `draw`, or else the last. Minified libraries are passed over.
    pub fn main_of<'a>(scripts: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let rank = |written: &&Self| {
            let is_own = !written.script.is_minified();
            (is_own, is_own && written.defines_draw())
        };
        scripts.into_iter().max_by_key(rank)
    }

    fn defines_draw(&self) -> bool {
        let tokens = tokens_of(self.script.text());
        tokens.windows(2).any(|pair| matches!([pair[0].text, pair[1].text], ["function", "draw"] | ["draw", "="]))
    }
}
