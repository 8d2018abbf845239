#![no_main]

use viewrig::selftest::kit::Dice;
use viewrig_fuzz::properties::snapshot;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| snapshot::check(&mut Dice::loaded(bytes)));
