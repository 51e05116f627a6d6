//! The program embeds `scenes/` and its own JavaScript. The compiler notices a changed file there, but not a new one.

fn main() {
    println!("cargo::rerun-if-changed=scenes");
    println!("cargo::rerun-if-changed=src/sketch/js");
    println!("cargo::rerun-if-changed=src/cli/watch/page");
}
