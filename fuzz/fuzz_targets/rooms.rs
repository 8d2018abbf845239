#![no_main]

use viewrig::selftest::kit::FuzzRng;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    properties::rooms::check(&mut FuzzRng::from_bytes(bytes));
});
