#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazehost::fuzzing::config("config.toml", bytes));
