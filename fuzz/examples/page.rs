//! Fuzzes HTML pages, and the JavaScript in them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| chickrender::fuzzing::page(&String::from_utf8_lossy(bytes)));
