//! Turns the options of `watch` into a way to load each scene, and refuses those that a preview cannot honour.

use chickrender::{Diagnostic, Loader};

use crate::cli::arguments::Watch;

/// The keys of `[output]` that change only a file, each with its option and its cure.
const FOR_FILES: [(&str, &str, &str); 3] = [
    ("quality", "--quality", "leave it out; to judge the quality, render a .gif or an .mp4 with -o"),
    ("print_width", "--print-width", "leave it out; to judge the size on paper, render a .pdf with -o"),
    ("formats", "output.formats", "leave it out; to write the files, run the command without `watch`"),
];

/// What the command line says about every figure.
pub struct RevisionOptions {
    pub loader: Loader,
    /// Whether it has an option that only a still heeds.
    pub asks_for_still: bool,
}

impl RevisionOptions {
    pub fn new(watch: &Watch) -> Result<Self, Diagnostic> {
        let overrides = &watch.overrides;
        if let Some((_, option, cure)) = FOR_FILES.iter().find(|(key, ..)| overrides.changes_output(key)) {
            return Err(Diagnostic::new(format!("{option} is for files, and `watch` writes none")).hint(*cure));
        }
        let loader = match &overrides.languages[..] {
            [] => overrides.loader(),
            [lang] => overrides.loader().set_from("--lang", &format!("lang={lang}")),
            _ => {
                let problem = Diagnostic::new("`watch` takes one language");
                return Err(problem.hint("give --lang just one, and start a preview for each"));
            }
        };
        Ok(Self {
            loader: watch.variant.iter().fold(loader, |loader, variant| loader.variant(variant)),
            asks_for_still: ["frame", "strobe", "sheet"].iter().any(|key| overrides.changes_output(key)),
        })
    }
}
