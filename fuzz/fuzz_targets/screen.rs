#![no_main]

use viewrig::selftest::kit::Dice;
use viewrig_fuzz::properties::screen;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| screen::check(&mut Dice::loaded(bytes)));
