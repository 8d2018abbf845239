#![no_main]

use viewrig::selftest::kit::Dice;
use viewrig_fuzz::properties::fit;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fit::check(&mut Dice::loaded(bytes)));
