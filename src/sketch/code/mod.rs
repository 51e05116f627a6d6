//! A sketch's source code: its scripts, the page that lists them, and the way back to the author's own lines.

mod page;
mod powers;
mod script;
mod tokens;

pub use page::{HtmlPage, PageElement, PageScript};
pub use powers::with_portable_powers;
pub use script::Script;
pub use tokens::{JsToken, JsTokenKind, callees_around, expression_around, tokens_of};
