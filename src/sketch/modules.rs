//! Our JavaScript, which is built into the program, and the only modules that the engine can import.

use include_dir::{Dir, include_dir};
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Error, Module, Object};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/sketch/js");

/// Finds and loads the files of `js` by their names.
pub struct BuiltInModules;

impl Resolver for BuiltInModules {
    fn resolve(&mut self, _: &Ctx, base: &str, name: &str, _: Option<ImportAttributes>) -> rquickjs::Result<String> {
        let file = name.trim_start_matches("./");
        // A sketch's own `import()` is no way in.
        let is_ours = FILES.contains(file) && (base == ENTRANCE || FILES.contains(base));
        if is_ours { Ok(file.into()) } else { Err(Error::new_resolving_message(base, name, "a sketch cannot import")) }
    }
}

impl Loader for BuiltInModules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        let file = FILES.get_file(name).ok_or_else(|| Error::new_loading(name))?;
        Module::declare(ctx.clone(), name, file.contents())
    }
}

/// p5's constants, for suggestions: the words in capitals that `constants.js` gives a value.
pub fn constant_names() -> impl Iterator<Item = &'static str> {
    let code = FILES.get_file("constants.js").and_then(|file| file.contents_utf8()).unwrap_or_default();
    let words = code.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.filter(|word| {
        word.len() > 1 && word.starts_with(|first: char| first.is_ascii_uppercase()) && *word == word.to_uppercase()
    })
}

/// The name of a module that does nothing but import another.
const ENTRANCE: &str = "<entrance>";

/// Runs a module unless it has run, and gives what it exports. Unlike `import()`, it does not wait for a promise.
pub fn exports_of<'js>(ctx: &Ctx<'js>, file: &str) -> rquickjs::Result<Object<'js>> {
    let (entrance, outcome) =
        Module::declare(ctx.clone(), ENTRANCE, format!("export * as all from {file:?}"))?.eval()?;
    outcome.result::<()>().transpose()?;
    entrance.get("all")
}
