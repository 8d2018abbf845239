//! The properties that the targets check. The tests run the same ones on fixed seeds.

#[path = "../../tests/guarantees/properties/mod.rs"]
pub mod properties;
