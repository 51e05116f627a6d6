//! Tells cargo which embedded folders to watch, and the linker how much stack the command needs on Windows.

use std::env;

/// What Linux and macOS give the main thread. Windows gives 1 MiB, so there each formula would need a new stack.
const MAIN_STACK: usize = 8 << 20;

fn main() {
    // The compiler notices a changed file there, but not a new one.
    println!("cargo::rerun-if-changed=scenes");
    println!("cargo::rerun-if-changed=src/sketch/js");
    println!("cargo::rerun-if-changed=src/cli/watch/page");

    let target = env::var("TARGET").expect("cargo names the target");
    if target.ends_with("-windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{MAIN_STACK}");
    } else if target.contains("-windows-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{MAIN_STACK}");
    }
}
