//! Fuzzes Markdown lessons.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| chickrender::fuzzing::lesson(&String::from_utf8_lossy(bytes)));
