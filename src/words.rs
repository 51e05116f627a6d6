//! The `word_enum!` macro, which gives each variant a word, and the one rule that matches a written word.

use std::ops::Deref;

use crate::diagnostic::{Diagnostic, Span, did_you_mean};

/// An enum that [`word_enum`] has declared.
pub trait Word: Copy + 'static {
    /// Every variant, in the order of [`Self::WORDS`].
    const VARIANTS: &'static [Self];
    const WORDS: &'static [&'static str];
}

/// A variant of any [`Word`] enum, for a table that holds those of several.
pub trait AnyWord: Sync {
    fn word(&self) -> &'static str;
}

/// The words of a [`Word`] enum. Nothing else makes one, so a table cannot offer a word that has no variant.
#[derive(Clone, Copy)]
pub struct WordList(&'static [&'static str]);

impl WordList {
    pub const fn of<W: Word>() -> Self {
        Self(W::WORDS)
    }
}

impl Deref for WordList {
    type Target = [&'static str];

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

/// Declares an enum with the word for each variant: `Inverse = "inverse"`.
macro_rules! word_enum {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $name {
            /// Every variant, in the order of [`Self::NAMES`].
            pub const ALL: [Self; [$($word),+].len()] = [$(Self::$variant),+];
            /// The word for each variant.
            pub const NAMES: [&str; Self::ALL.len()] = [$($word),+];
        }

        impl $crate::words::Word for $name {
            const VARIANTS: &'static [Self] = &Self::ALL;
            const WORDS: &'static [&'static str] = &Self::NAMES;
        }

        impl $crate::words::AnyWord for $name {
            fn word(&self) -> &'static str {
                Self::NAMES[*self as usize]
            }
        }
    };
}
pub(crate) use word_enum;

/// The place of a word among `options`. The exact spelling wins; failing that, capitals and outer spaces do not count.
pub fn find(text: &str, options: &[&str]) -> Option<usize> {
    let exact = options.iter().position(|option| *option == text);
    exact.or_else(|| {
        let lowercase = text.trim().to_lowercase();
        options.iter().position(|option| option.trim().to_lowercase() == lowercase)
    })
}

/// As [`find`], with an error that calls the word a `what`.
pub fn choose(text: &str, what: &str, options: &[&str], span: &Span) -> Result<usize, Diagnostic> {
    find(text, options).ok_or_else(|| span.error(format!("unknown {what} `{text}`")).hint(did_you_mean(text, options)))
}
