#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifuforge_fuzz::othello(b"{\"moves\":[\"f5\"]}\n", data));
