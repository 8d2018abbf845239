//! Nothing that any view sees is ever culled, by the frame's volume or by the predicted one.

#![no_main]

#[path = "../../tests/views/cull_case.rs"]
mod cull_case;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cull_case::check(
    bytes,
    &mut cull_case::Tally::default()
));
