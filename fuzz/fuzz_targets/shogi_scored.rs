#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifuforge_fuzz::shogi_scored(data));
