//! The library's error type, and the diagnostics that it holds.

use super::source::Span;

/// More diagnostics than this in one error would bury the first.
pub const MOST_REPORTED: usize = 20;

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub(super) message: String,
    pub(super) span: Option<Span>,
    pub(super) hints: Vec<String>,
}

/// Where the text that a [`Diagnostic`] is about starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The file's path as it was given, an option such as `--set`, or `scene` for text that was parsed.
    pub file: &'a str,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

impl Diagnostic {
    /// A problem that has no place in a file.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: None, hints: Vec::new() }
    }

    /// Adds a way to mend it.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// The same problem at a place, unless it has one.
    #[must_use]
    pub(crate) fn or_at(self, span: &Span) -> Self {
        Self { span: self.span.or_else(|| Some(span.in_file())), ..self }
    }

    /// Puts some words before its message.
    #[must_use]
    pub(crate) fn led_by(mut self, words: &str) -> Self {
        self.message.insert_str(0, words);
        self
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The ways to mend it.
    pub fn hints(&self) -> &[String] {
        &self.hints
    }

    /// Where it is, if it has a place in a file or an option.
    pub fn location(&self) -> Option<Location<'_>> {
        let Span { source, range } = self.span.as_ref()?;
        let before = &source.text[..source.text.floor_char_boundary(range.start)];
        let on_its_line = before.rsplit('\n').next().unwrap_or_default();
        Some(Location {
            file: &source.name,
            line: 1 + before.matches('\n').count(),
            column: 1 + on_its_line.chars().count(),
        })
    }
}

impl Span {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span: Some(self.in_file()), ..Diagnostic::new(message) }
    }
}

/// Why a scene could not be loaded or rendered. It displays as the whole report, carets and all.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// At least one.
    pub(super) diagnostics: Vec<Diagnostic>,
}

/// The result of loading or rendering.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Each thing that is wrong, in the order of the file. There is at least one.
    ///
    /// ```
    /// let error = chickrender::Scene::parse("[chick]\nsise = 80").err().unwrap();
    /// let [mistake] = error.diagnostics() else { panic!("one key is wrong") };
    ///
    /// assert_eq!(mistake.message(), "unknown key `sise` in [chick]");
    /// assert_eq!(mistake.hints(), ["did you mean `size`?"]);
    /// assert_eq!(mistake.location().map(|location| location.line), Some(2));
    /// ```
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Puts some words before the first message.
    #[must_use]
    pub(crate) fn led_by(mut self, words: &str) -> Self {
        self.diagnostics[0].message.insert_str(0, words);
        self
    }

    /// Adds a hint to every diagnostic.
    #[must_use]
    pub(crate) fn hint(self, hint: &str) -> Self {
        Self { diagnostics: self.diagnostics.into_iter().map(|diagnostic| diagnostic.hint(hint)).collect() }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        use std::io::ErrorKind::{FileTooLarge, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        Self::from(Diagnostic::new(cause.to_string()).hint(match cause.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => "free some space, and run it again",
            PermissionDenied | ReadOnlyFilesystem => "make the folder writable, or choose another with -o",
            _ => "check the destination, or choose another with -o",
        }))
    }
}

impl std::error::Error for Error {}
