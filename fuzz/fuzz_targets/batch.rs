#![no_main]

use viewrig::selftest::kit::Dice;
use viewrig_fuzz::properties::batch;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| batch::check(&mut Dice::loaded(bytes)));
