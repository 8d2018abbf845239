#![no_main]

use viewrig::selftest::kit::FuzzRng;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| properties::split::check(&mut FuzzRng::from_bytes(
    bytes
)));
