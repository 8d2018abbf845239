#![no_main]

use viewrig_fuzz::properties::snapshot::RefusedOrSound;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| viewrig_fuzz::on_any_rig::<RefusedOrSound>(bytes));
