#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifuforge_fuzz::othello(b"(;FF[4]GM[2]", data));
