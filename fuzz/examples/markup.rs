//! Fuzzes texts with emphasis, live values and TeX.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| chickrender::fuzzing::markup(&String::from_utf8_lossy(bytes)));
