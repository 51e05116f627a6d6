//! The `chickrender` command: reads its arguments, and hands over to the file for each command.

mod arguments;
mod examples;
mod messages;
mod new;
mod render;
mod signals;
mod summary;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let status = match arguments.command {
        None => render::run(&arguments.render),
        Some(Command::Validate(validate)) => render::validate(&validate),
        Some(Command::Watch(watch)) => watch::run(&watch),
        Some(Command::New(new)) => new::run(&new),
        Some(Command::Schema) => messages::print(chickrender::json_schema().as_bytes()),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "chickrender", &mut script);
            messages::print(&script)
        }
    };
    status.err().map_or(ExitCode::SUCCESS, ExitCode::from)
}
