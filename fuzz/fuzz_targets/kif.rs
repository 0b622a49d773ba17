#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifuforge_fuzz::shogi("手合割：平手\n", data));
