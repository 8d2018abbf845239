#![no_main]

use viewrig::selftest::kit::Dice;
use viewrig_fuzz::properties::leash;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| leash::check(&mut Dice::loaded(bytes)));
