//! The `viewrig` command.

fn main() {}
