#![no_main]

use viewrig_fuzz::properties::batch::EqualsSingles;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| viewrig_fuzz::on_any_rig::<EqualsSingles>(bytes));
