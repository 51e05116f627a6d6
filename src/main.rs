//! The `chickrender` command.

mod cli;

/// Stages free on one thread what they made on another, and the system's allocator spent a fifth of a short run on that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
