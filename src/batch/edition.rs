//! The variants and languages in which a batch renders each scene, and what they add to a file's name.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::scene::Loader;

/// One variant in one language. Either may be left to the scene.
#[derive(Clone)]
pub struct Edition {
    pub variant: Option<String>,
    pub lang: Option<String>,
    pub has_other_variants: bool,
    pub has_other_languages: bool,
}

impl Edition {
    /// Each variant in each language.
    pub fn all(variants: &[String], languages: &[String]) -> Result<Vec<Self>, Diagnostic> {
        let languages = distinct(languages)?;
        let mut editions = Vec::new();
        for variant in each_or_none(variants) {
            editions.extend(each_or_none(&languages).into_iter().map(|lang| Self {
                variant: variant.clone(),
                lang,
                has_other_variants: variants.len() > 1,
                has_other_languages: languages.len() > 1,
            }));
        }
        Ok(editions)
    }

    pub fn loader(&self, plain: &Loader) -> Loader {
        let loader = self.variant.iter().fold(plain.clone(), |loader, variant| loader.variant(variant));
        self.lang.iter().fold(loader, |loader, lang| loader.set_from("--lang", &format!("lang={lang}")))
    }

    /// A path with the edition before its extension. It gains a language only if there are several, and likewise a
    /// variant if it `is_named_by_option`.
    pub fn name_of(&self, path: &Path, extension: Option<&OsStr>, is_named_by_option: bool) -> PathBuf {
        let variant = self.variant.as_deref().filter(|_| self.has_other_variants || !is_named_by_option);
        let lang = self.lang.as_deref().filter(|_| self.has_other_languages);
        let mut name = OsString::from(path.file_stem().unwrap_or_default());
        for part in variant.into_iter().chain(lang).map(OsStr::new).chain(extension) {
            name.extend([".".as_ref(), part]);
        }
        path.with_file_name(name)
    }
}

fn each_or_none(names: &[String]) -> Vec<Option<String>> {
    if names.is_empty() { vec![None] } else { names.iter().cloned().map(Some).collect() }
}

/// Each language once. Several become parts of file names, so they must be fit for that.
fn distinct(languages: &[String]) -> Result<Vec<String>, Diagnostic> {
    let mut codes = Vec::<String>::new();
    for code in languages.iter().map(|code| code.trim()) {
        let is_code = !code.is_empty() && code.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        if !is_code && languages.len() > 1 {
            return Err(Diagnostic::new(format!("`{code}` is not a language code"))
                .hint("give codes with commas between them, as in --lang en,pt-BR"));
        }
        if !codes.iter().any(|known| known.eq_ignore_ascii_case(code)) {
            codes.push(code.into());
        }
    }
    Ok(codes)
}
