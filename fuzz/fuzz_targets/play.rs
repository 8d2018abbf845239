#![no_main]

use properties::play::{Repertoire, check};
use viewrig::selftest::kit::FuzzRng;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(&mut FuzzRng::from_bytes(bytes), Repertoire::Whole);
});
