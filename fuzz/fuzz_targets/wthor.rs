#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifuforge_fuzz::othello(b"\x14\x00\x01\x01", data));
