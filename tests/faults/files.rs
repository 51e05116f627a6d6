//! Files, signals and the shell.
