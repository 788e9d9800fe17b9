#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazehost::fuzzing::maze(Some("csv"), bytes));
