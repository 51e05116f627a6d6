//! What the command says. Everything but data goes to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use chickrender::Error;

/// A scene, a check or a write failed.
pub const FAILED: u8 = 1;
/// The command line makes no sense. It is clap's status too.
const MISUSED: u8 = 2;

/// A command's end: nothing more to say, or an exit status.
pub type CommandResult = Result<(), u8>;

/// There is nowhere left to report that standard error is closed.
pub fn say(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn report(error: &Error) {
    say(format_args!("{}\n", error.styled()));
}

pub fn fail(error: impl Into<Error>) -> u8 {
    say(error.into().styled());
    FAILED
}

pub fn misuse(error: impl Into<Error>) -> u8 {
    say(error.into().styled());
    MISUSED
}

/// Writes data to standard output. A reader that stops early has all that it wants.
pub fn print(data: &[u8]) -> CommandResult {
    match io::stdout().write_all(data).and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(fail(cause)),
        _ => Ok(()),
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A command as a shell would need it typed.
pub fn command_line(words: impl IntoIterator<Item = String>) -> String {
    let quoted = if cfg!(windows) { quoted_for_windows } else { quoted_for_unix };
    words.into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}

fn quoted_for_unix(word: String) -> String {
    shlex::try_quote(&word).map_or(word.clone(), |quoted| quoted.into_owned())
}

/// `cmd` has only double quotes, and a backslash is an escape only before one of them.
fn quoted_for_windows(word: String) -> String {
    if !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || r"-_./\:=".contains(letter)) {
        return word;
    }
    let before_quote = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
    format!("\"{}\"", word.split('"').map(before_quote).collect::<Vec<_>>().join("\"\""))
}
