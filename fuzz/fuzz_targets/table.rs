#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifuforge_fuzz::othello(
    b"black,date,moves\nA,2020,f5d6c3\n",
    data
));
