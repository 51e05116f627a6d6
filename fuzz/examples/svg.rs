//! Fuzzes SVG looks.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| chickrender::fuzzing::svg(bytes));
