#![no_main]

use viewrig::selftest::kit::Dice;
use viewrig_fuzz::properties::dynamic;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| dynamic::check(&mut Dice::loaded(bytes)));
